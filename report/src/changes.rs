//! Changes to a game in words: for the log, for reports and the site, and for `diff`.

use junkbot_rules::Pos;
use junkbot_state::{Change, Difference, State, differences};

use crate::map::{CHANGED, View, Window};
use crate::prose::{count, listed};

/// The squares each way in the map of a diff.
const SIDE: u32 = 30;

/// A change in one line, as the log has it.
pub fn log_line(change: &Change) -> String {
    match change {
        Change::Join { players } => format!("{} joined.", listed(players, 10)),
        Change::Leave { player } => format!("{player} left."),
        Change::Ruling { edits, why } => {
            format!("Ruling: {}. Reason: \"{why}\"", listed(edits, 10))
        }
        Change::Amend { changes, why } => {
            format!("Amendment: {}. Reason: \"{why}\"", listed(changes, 20))
        }
        Change::Advance(advance) => format!(
            "Advance: resolved, with the orders of {}.",
            count(advance.orders.len(), "player", "players")
        ),
        Change::Undo { why } => format!("Undo: the nweek before was reopened. Reason: \"{why}\""),
        Change::Refile(filed) => {
            format!(
                "The moderator changed the orders of {}, after the dice were public, to: {}.",
                filed.player,
                listed(&filed.steps, 20)
            )
        }
        other => other.kind().into(),
    }
}

/// What differs between two states, a line each.
pub fn effects(before: &State, after: &State) -> Vec<String> {
    differences(before, after).iter().map(ToString::to_string).collect()
}

/// A change between advances, as the report and the site announce it, if it is news.
pub fn announcement(change: &Change, before: &State, after: &State) -> Option<String> {
    match change {
        // Everyone joins in the first nweek.
        Change::Join { .. } if before.world.nweek == 1 => None,
        Change::Ruling { why, .. } => {
            Some(format!("Ruling: {}. Reason: \"{why}\"", listed(effects(before, after), 10)))
        }
        _ => Some(log_line(change)),
    }
}

/// What `junkbot diff` prints.
pub fn diff(a: &State, b: &State, changes: &[Difference]) -> String {
    if changes.is_empty() {
        return "No difference.".into();
    }
    let mut lines = vec![format!("Nweek {} → {}", a.world.nweek, b.world.nweek)];
    let mut squares: Vec<Pos> = Vec::new();
    for change in changes {
        match change {
            // These change with every nweek.
            Difference::Header { field: "nweek" | "commitment" | "previous_seed", .. }
                if a.world.nweek != b.world.nweek =>
            {
                continue;
            }
            Difference::Square { at, .. } => squares.push(*at),
            Difference::Collapse { squares: fallen, .. } => squares.extend(fallen),
            _ => {}
        }
        lines.push(format!("  {change}"));
    }
    if let Some(&first) = squares.first() {
        let mut view = View::of(&b.world.grid, Window::around(&b.world.grid, Some(first), SIDE));
        let unseen = squares.iter().filter(|&&at| !view.mark(at, CHANGED)).count();
        lines.push(format!("\n{}\n{}", view.text(), textwrap::fill(&view.key(false), 72)));
        lines.extend(
            (unseen > 0)
                .then(|| format!("Changed squares outside this part of the Grid: {unseen}.")),
        );
    }
    lines.join("\n")
}
