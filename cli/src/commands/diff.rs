use std::path::Path;

use junkbot_engine::World;
use junkbot_host::Host;
use junkbot_report::changes;
use junkbot_state::{Difference, State, differences};
use serde::Serialize;

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;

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
fn load(host: &Host, source: &str) -> Outcome<Option<State>> {
    match source.parse() {
        Ok(nweek) if host.has_game() || !Path::new(source).is_file() => {
            Ok(Some(host.state(Some(nweek))?))
        }
        _ if source == "/dev/null" => Ok(None),
        _ => {
            let in_game = host.dir().join(source);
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
    pub fn run(self, host: &Host) -> Outcome {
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
        let (a, b) = match load(host, old).and_then(|a| Ok((a, load(host, new)?))) {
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
            say!("{}", changes::diff(&a, &b, &changes));
        }
        Ok(())
    }
}
