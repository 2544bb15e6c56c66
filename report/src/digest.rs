//! What the moderator is told after each nweek.

use std::collections::BTreeMap;

use junkbot_rules::Name;

use super::{Chronicle, Scene, capped, count};
use crate::game::{Queued, Roster};
use crate::page::Page;

const MOST_LINES: usize = 25;

/// `failed` holds the names of the files in `failed/`.
pub fn digest(
    scene: &Scene,
    chronicle: &Chronicle,
    roster: &Roster,
    missed: &BTreeMap<Name, u32>,
    notes: &[String],
    failed: &[String],
) -> Page {
    let mut page = Page::new(format!("Moderator's digest of nweek {}", chronicle.nweek()));
    let next = scene.board.verdict().unwrap_or_else(|| scene.deadline_sentence());
    page.paragraph(format!(
        "Nweek {} is resolved. {}\n{next}",
        chronicle.nweek(),
        chronicle.totals()
    ));

    let mut silent: Vec<_> = missed.iter().collect();
    silent.sort_by_key(|&(_, nweeks)| std::cmp::Reverse(nweeks));
    let silence = |(name, &nweeks): (&Name, &u32)| {
        format!("{name}, for {}", count(nweeks as usize, "nweek", "nweeks"))
    };
    page.section("Silent players", capped(silent.into_iter().map(silence), MOST_LINES));

    let bounced = roster.iter().filter_map(|m| Some(format!("{}: {}", m.name, m.bounce.as_ref()?)));
    let mut undelivered: Vec<String> = bounced.collect();
    let refused: std::collections::HashSet<u32> =
        failed.iter().filter_map(|file| Some(Queued::named(file)?.member)).collect();
    let refusal = |name: &Name| format!("{name}: the server refused a mail, which is in failed/");
    undelivered.extend(roster.iter().filter(|m| refused.contains(&m.id)).map(|m| refusal(&m.name)));
    if !undelivered.is_empty() {
        page.section("Mail that bounced", capped(undelivered.into_iter(), MOST_LINES));
        page.paragraph(
            "To put it right: junkbot player address NAME ADDR, then junkbot resend NAME.",
        );
    }
    let lapsed =
        chronicle.book.held.iter().map(|held| format!("From {}, never confirmed", held.player));
    page.section("Held mail that lapsed", capped(lapsed, MOST_LINES));
    page.section("Also", capped(notes.iter().cloned(), MOST_LINES));
    page
}
