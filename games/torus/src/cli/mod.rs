//! The `torus` command.

mod args;
mod log_folder;
mod names;
mod replay;
mod report;
mod tournament;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use junkbot_snake::Dice;
use junkbot_snake::console::{self, Outcome, say};

use self::args::{Cli, Command, Contest};
use crate::program::strays;
use crate::rules::MAX_SNAKES;
use crate::{Entrant, Referee, log};

const STARTER: &str = include_str!("../../bots/starter.py");

/// Runs the `torus` command with this process's arguments.
pub fn run() -> ExitCode {
    console::finish(match Cli::parse().command {
        Command::Match(options) => play_match(&options),
        Command::Tournament(options) => tournament::play(&options),
        Command::Replay(options) => replay::show(&options),
        Command::Starter => say(STARTER),
    })
}

impl Contest {
    fn entrants(&self) -> Outcome<Vec<Entrant>> {
        let bots: Vec<_> =
            self.bots.iter().map(|bot| Entrant::parse(bot)).collect::<Result<_, _>>()?;
        Ok(names::assign(bots, &self.names)?)
    }

    fn referee(&self, show_stderr: bool) -> Referee {
        let [timeout, startup] = [self.timeout, self.startup].map(Duration::from_millis);
        Referee { settings: self.settings, timeout, startup, show_stderr }
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(Dice::fresh_seed)
    }
}

fn play_match(args::Match { log: path, contest }: &args::Match) -> Outcome {
    let given = contest.bots.len();
    if !(2..=MAX_SNAKES).contains(&given) {
        let advice =
            if given < 2 { "add a rival, such as greedy" } else { "use `torus tournament`" };
        return Err(format!("a match is for 2 to 4 bots, not {given}; {advice}").into());
    }
    let entrants = contest.entrants()?;
    path.as_deref().map(log::check_target).transpose()?;
    let played = strays::swept(|| contest.referee(true).play(&entrants, contest.seed()))?;
    // Neither the log nor the result is lost because the other cannot be written.
    let saved = path.as_deref().map(|path| log::write(path, &played)).transpose();
    report::game(&played, contest.json)?;
    Ok(saved.map(drop)?)
}
