use chrono::{DateTime, TimeDelta, Utc};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::Game;
use crate::schedule::{Span, parse_time};

#[derive(clap::Args)]
pub struct Announcement {
    /// A reason to give the players
    #[arg(long, value_name = "TEXT", value_parser = super::parse_reason)]
    why: Option<String>,
}

#[derive(clap::Args)]
pub struct Extension {
    /// How much more time, as in "2 days"
    #[arg(value_name = "LENGTH", required_unless_present = "until")]
    by: Vec<String>,
    /// The new deadline itself
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "by")]
    until: Option<DateTime<Utc>>,
    #[command(flatten)]
    announcement: Announcement,
}

fn open(context: &Context) -> Outcome<Game> {
    let game = Game::open(context)?;
    if game.is_over() {
        return Err(Failure::new("the game is over, and has no clock"));
    }
    if game.is_reopened() {
        let message = format!("the clock is stopped while nweek {} is reopened", game.nweek());
        return Err(Failure::new(message).hint("`junkbot advance` starts it again"));
    }
    Ok(game)
}

impl Announcement {
    fn finish(&self, mut game: Game) -> Outcome {
        game.announce_deadline(self.why.as_deref())?;
        let deadline = game.scene().deadline_sentence();
        game.commit()?;
        say!("{deadline} A notice is queued for each player.");
        Ok(())
    }

    pub fn pause(self, context: &Context) -> Outcome {
        let mut game = open(context)?;
        if game.ledger.clock.paused.is_some() {
            say!("The game is paused already.");
            return Ok(());
        }
        game.ledger.clock.paused = Some(game.now);
        self.finish(game)
    }

    pub fn resume(self, context: &Context) -> Outcome {
        let mut game = open(context)?;
        let Some(paused) = game.ledger.clock.paused.take() else {
            say!("The game is not paused.");
            return Ok(());
        };
        // However little was left, the players need time to hear that the game is on again.
        let least = game.settings.schedule.period().length() / 5;
        let deadline = &mut game.ledger.clock.deadline;
        *deadline = game.now + (*deadline - paused).max(least);
        self.finish(game)
    }
}

impl Extension {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = open(context)?;
        let (clock, zone) = (&mut game.ledger.clock, game.settings.schedule.zone);
        let from = clock.deadline.max(clock.paused.unwrap_or(game.now));
        let deadline = match self.until {
            Some(time) => time,
            None => self.by.join(" ").parse::<Span>().map_err(Failure::new)?.after(from, zone),
        };
        if self.until.is_some() && deadline - game.now <= TimeDelta::zero() {
            return Err(Failure::new("that time has passed")
                .hint("to end the nweek now, run `junkbot advance`"));
        }
        clock.deadline = deadline;
        if clock.paused.is_some() {
            game.commit()?;
            say!("The game is paused, and will have that much more time when it resumes.");
            return Ok(());
        }
        self.announcement.finish(game)
    }
}
