use std::path::PathBuf;

use chrono::{DateTime, Utc};
use junkbot_engine::Grid;
use junkbot_mail::{Address, Secret};
use junkbot_rules::Ruleset;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::{Game, Opening};
use crate::input::{GridChoice, RulesChoice};
use crate::progress::Progress;
use crate::schedule::{Schedule, parse_time, parse_zone};
use crate::settings::{self, Auth, DEFAULT_SCHEDULE, NO_ADDRESS};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    grid: GridChoice,
    #[command(flatten)]
    rules: RulesChoice,
    /// The dice secret [default: random]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The game's own mail address
    #[arg(long, value_name = "ADDR", default_value = NO_ADDRESS)]
    address: String,
    /// When the first nweek opens [default: now]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    start: Option<DateTime<Utc>>,
    /// What proves who wrote a mail
    #[arg(long, value_enum, default_value_t)]
    auth: Auth,
    /// How long an nweek lasts, or when it ends, as in "every Sunday 20:00"
    #[arg(long, default_value = DEFAULT_SCHEDULE)]
    schedule: String,
    /// The zone of the schedule, as in Europe/Berlin
    #[arg(long, value_name = "ZONE", default_value = "UTC")]
    time_zone: String,
}

/// A path as it must be typed in a shell.
pub fn typed(path: &std::path::Path) -> String {
    let path = path.to_string_lossy();
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', "'\\''")) }
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let progress = Progress::start("Laying out the Grid", 0);
        let address: Address = self.address.parse().map_err(Failure::new)?;
        let zone = parse_zone(&self.time_zone).map_err(Failure::new)?;
        let schedule = Schedule::parse(&self.schedule, zone).map_err(Failure::new)?;
        let random = || [Secret::random().expose(), Secret::random().expose()].concat();
        let dice_secret = self.seed.unwrap_or_else(random);
        let start = self.start.unwrap_or(context.now());
        let opening = Opening {
            rules: self.rules.or(Ruleset::junk())?,
            grid: self.grid.or(Grid::starting(), &dice_secret)?,
            settings: settings::template(&address, self.auth, &self.schedule, zone.name()),
            dice_secret,
            start,
        };
        let size = format!("{}x{}", opening.grid.width(), opening.grid.height());
        let dir = if context.dir == std::path::Path::new(".") {
            self.folder
        } else {
            context.dir.join(self.folder)
        };
        Game::create(&context.at(&dir), opening)?;
        drop(progress);
        let dir = typed(&dir);
        say!(
            "Started a game in {dir}, on a Grid of {size}. Nweek 1 ends {}.\n\n\
             Next:\n  cd {dir}\n  \
             edit game.toml                  the game's address, schedule and mail servers\n  \
             junkbot doctor                  tries the servers\n  \
             junkbot player add NAME ADDR    queues a welcome\n  \
             junkbot run --watch             does the rest\n\n\
             If you keep the game in git, this makes `git diff` speak its language:\n  \
             git config diff.junkbot.command 'junkbot diff'",
            schedule.show(schedule.first_deadline(start))
        );
        Ok(())
    }
}
