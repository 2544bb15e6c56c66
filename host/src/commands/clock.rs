//! Pausing, resuming and extending.

use chrono::{DateTime, Utc};

use crate::actions::deadline;
use crate::game::Game;
use crate::{Error, Host, Result};

#[derive(Debug)]
pub enum Extension {
    /// A length as typed, such as "2 days".
    By(String),
    Until(DateTime<Utc>),
}

fn open(host: &Host) -> Result<Game<'_>> {
    let game = Game::open(host)?;
    if game.record.is_over() {
        return Err(Error::OverForClock);
    }
    if game.record.is_reopened() {
        return Err(Error::Reopened(game.record.nweek()));
    }
    Ok(game)
}

fn announce(mut game: Game, why: Option<String>) -> Result<String> {
    deadline::announce(&mut game, why.as_deref())?;
    let deadline = game.info().deadline_sentence();
    game.commit()?;
    Ok(format!("{deadline} A notice is queued for each player."))
}

pub fn pause(host: &Host, why: Option<String>) -> Result<String> {
    let mut game = open(host)?;
    if !game.clock.pause(game.now) {
        return Ok("The game is paused already.".into());
    }
    announce(game, why)
}

pub fn resume(host: &Host, why: Option<String>) -> Result<String> {
    let mut game = open(host)?;
    if !game.clock.resume(game.settings, game.now) {
        return Ok("The game is not paused.".into());
    }
    announce(game, why)
}

pub fn extend(host: &Host, extension: Extension, why: Option<String>) -> Result<String> {
    let mut game = open(host)?;
    let when_resumed = match extension {
        Extension::By(span) => {
            game.clock.extend_by(span.parse().map_err(Error::Value)?, game.settings, game.now);
            "will have that much more time".into()
        }
        Extension::Until(time) if time <= game.now => return Err(Error::TimePassed),
        Extension::Until(time) => {
            game.clock.extend_until(time);
            format!("its deadline will be {}", game.settings.schedule.show(time))
        }
    };
    if game.clock.is_paused() {
        game.commit()?;
        return Ok(format!("The game is paused, and {when_resumed} when it resumes."));
    }
    announce(game, why)
}
