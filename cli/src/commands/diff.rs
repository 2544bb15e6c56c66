use std::path::Path;

use junkbot_engine::World;
use junkbot_rules::Pos;
use junkbot_state::{Difference, State, differences};
use serde::Serialize;

use crate::console;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::view::{CHANGED, View, Window};

const SIDE: u32 = 30;

#[derive(clap::Args)]
pub struct Args {
    /// An nweek's number, or a state file
    a: String,
    /// The same, to compare it with
    b: String,
    /// What git adds when it runs this as a diff driver
    #[arg(hide = true, allow_hyphen_values = false)]
    from_git: Vec<String>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

/// `None` stands for the missing side of a file that git sees added or deleted.
fn load(context: &Context, source: &str) -> Outcome<Option<State>> {
    match source.parse() {
        Ok(nweek) if context.has_game() || !Path::new(source).is_file() => {
            super::show::load(context, Some(nweek)).map(Some)
        }
        _ if source == "/dev/null" => Ok(None),
        _ => {
            let in_game = context.dir.join(source);
            Ok(Some(State::load(if Path::new(source).exists() || !in_game.exists() {
                source.as_ref()
            } else {
                &in_game
            })?))
        }
    }
}

/// What a new file is compared with: the nweek before it, if that is at hand.
fn predecessor(state: &State, name: &str) -> State {
    let earlier = Path::new(name).with_file_name(format!("{:04}.toml", state.world.nweek - 1));
    State::load(&earlier).unwrap_or_else(|_| {
        let mut world = World::new(state.world.grid.clone());
        world.nweek = state.world.nweek;
        State::new(world, state.rules.clone(), state.commitment.clone())
    })
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let progress = Progress::start("Comparing", 0);
        // git gives: path, old file, old hash, old mode, new file, and more.
        let (old, new) = match &self.from_git[..] {
            [] => (&self.a, &self.b),
            [_, _, new, _, _, ..] => (&self.b, new),
            _ => return Err(Failure::new("diff compares two states").hint("junkbot diff A B")),
        };
        let is_for_git = !self.from_git.is_empty();
        if is_for_git {
            say!("== {}", self.a);
        }
        let (a, b) = match load(context, old).and_then(|a| Ok((a, load(context, new)?))) {
            Ok((Some(a), Some(b))) => (a, b),
            Ok((None, Some(b))) => (predecessor(&b, if is_for_git { &self.a } else { new }), b),
            Ok((_, None)) => {
                say!("The state is gone.");
                return Ok(());
            }
            // git would give up on every other file too.
            Err(failure) if is_for_git => {
                say!("{}", failure.message);
                return Ok(());
            }
            Err(failure) => return Err(failure),
        };
        let changes = differences(&a, &b);
        drop(progress);
        if self.json {
            #[derive(Serialize)]
            struct Diff<'a> {
                from: u32,
                to: u32,
                changes: Vec<Worded<'a>>,
            }
            #[derive(Serialize)]
            struct Worded<'a> {
                #[serde(flatten)]
                change: &'a Difference,
                text: String,
            }
            let changes =
                changes.iter().map(|change| Worded { change, text: change.to_string() }).collect();
            console::json(&Diff { from: a.world.nweek, to: b.world.nweek, changes });
        } else {
            say!("{}", in_words(&a, &b, &changes));
        }
        Ok(())
    }
}

pub fn in_words(a: &State, b: &State, changes: &[Difference]) -> String {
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
