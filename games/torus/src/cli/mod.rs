//! The `torus` command.

mod args;
mod report;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use junkbot_snake::console::{self, Outcome, say};
use junkbot_snake::{Dice, Screen};

use self::args::{Cli, Command, Contest};
use crate::program::strays;
use crate::rules::MAX_SNAKES;
use crate::{Entrant, Played, Referee, Tournament, log, replay};

const STARTER: &str = include_str!("../../bots/starter.py");

/// Runs the `torus` command with this process's arguments.
pub fn run() -> ExitCode {
    console::finish(match Cli::parse().command {
        Command::Match(options) => play_match(&options),
        Command::Tournament(options) => play_tournament(&options),
        Command::Replay(options) => watch(&options),
        Command::Starter => say(STARTER),
    })
}

impl Contest {
    /// A bot that is entered again is numbered, to tell the two apart.
    fn entrants(&self) -> Outcome<Vec<Entrant>> {
        let bots: Vec<_> =
            self.bots.iter().map(|bot| Entrant::parse(bot)).collect::<Result<_, _>>()?;
        let numbered = bots.iter().enumerate().map(|(index, bot)| {
            match bots[..index].iter().filter(|earlier| earlier.name() == bot.name()).count() {
                0 => bot.clone(),
                twins => bot.clone().named(format!("{} #{}", bot.name(), twins + 1)),
            }
        });
        Ok(numbered.collect())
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

fn play_tournament(options: &args::Tournament) -> Outcome {
    let args::Tournament { games, seats, threads, logs, contest } = options;
    Tournament::check_entry(contest.bots.len())?;
    let (entrants, referee, seed) = (contest.entrants()?, contest.referee(false), contest.seed());
    let tournament = Tournament::new(&referee, &entrants, *seats, *games)?;
    if let Some(folder) = logs {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: cannot make the folder: {error}", folder.display()))?;
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
    let progress = ProgressBar::new(tournament.games() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    progress.tick();
    let digits = tournament.games().to_string().len();
    let finished = |number: usize, played: &Played| -> Outcome {
        if let Some(folder) = logs {
            let path = folder.join(format!("game-{number:0digits$}.json"));
            log::check_target(&path)?;
            log::write(&path, played)?;
        }
        progress.inc(1);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build()?;
    let standings = strays::swept(|| pool.install(|| tournament.run(seed, finished)))?;
    progress.finish_and_clear();
    report::standings(&standings, tournament.games(), seed, contest.json)
}

fn watch(args::Replay { file, turn, speed }: &args::Replay) -> Outcome {
    let played = log::read(file)?;
    let last = played.game.position().turns_played();
    if let Some(turn) = turn.filter(|&turn| turn > last) {
        return Err(format!("there is no turn {turn}: the game ended on turn {last}").into());
    }
    if Screen::is_available() {
        replay::watch(&played, *speed, *turn)?;
        report::faults(&played);
        return Ok(());
    }
    let turn = turn.unwrap_or(last);
    say(&format!("Turn {turn} of {last}\n{}", replay::board(played.after(turn)?.position())))?;
    report::game(&played, false)
}
