//! A game run on this machine: the clock, the high scores, and any guests.

use std::time::{Duration, Instant};

use junkbot_snake::console::Outcome;

use crate::net::Host;
use crate::scores::{HighScore, Scores, ScoresError};
use crate::ui::{Command, Place, Source};
use crate::view::View;
use crate::{Game, Phase, WormId};

/// The longest wait between looks at the keyboard and the network.
pub const POLL: Duration = Duration::from_millis(10);

pub struct Session {
    pub game: Game,
    /// The worms of the people at this keyboard.
    pub locals: Vec<WormId>,
    pub host: Option<Host>,
    /// The round ends when this runs out.
    pub ticks_left: Option<u64>,
    /// A game goes on without its high scores; this is told afterwards.
    pub trouble: Option<ScoresError>,
    scores: Scores,
    best: Vec<HighScore>,
    recorded: bool,
    next_tick: Instant,
}

impl Session {
    pub fn new(game: Game, locals: Vec<WormId>, scores: Scores) -> Self {
        let (best, trouble) = match scores.load() {
            Ok(mut tables) => (tables.remove(&game.level().name).unwrap_or_default(), None),
            Err(error) => (Vec::new(), Some(error)),
        };
        let (host, ticks_left, next_tick) = (None, None, Instant::now());
        Self { game, locals, host, ticks_left, trouble, scores, best, recorded: false, next_tick }
    }

    /// Does whatever is due by `now`.
    pub fn advance(&mut self, now: Instant) {
        if self.game.phase() != Phase::Running {
            self.next_tick = now + self.game.interval();
        } else if self.ticks_left == Some(0) {
            self.game.end();
        } else if now >= self.next_tick {
            self.game.tick();
            self.ticks_left = self.ticks_left.map(|left| left - 1);
            // After a stall, carry on from here: a burst of steps would be fatal.
            let interval = self.game.interval();
            self.next_tick = (self.next_tick + interval).max(now + interval / 2);
        }
        if self.game.phase() == Phase::Over {
            self.record_scores();
        } else {
            self.recorded = false;
        }
        if let Some(host) = &mut self.host {
            host.serve(&mut self.game, &self.best, now);
        }
    }

    /// Saves the people's scores, once a round.
    pub fn record_scores(&mut self) {
        if std::mem::replace(&mut self.recorded, true) {
            return;
        }
        let scored = self.game.seats().filter(|(_, seat)| seat.bot.is_none() && seat.score > 0);
        let new: Vec<_> = scored
            .map(|(_, seat)| HighScore { name: seat.name.clone(), score: seat.score })
            .collect();
        if !new.is_empty() {
            match self.scores.record(&self.game.level().name, new) {
                Ok(best) => self.best = best,
                Err(error) => self.trouble = Some(error),
            }
        }
    }

    /// How long there is nothing to do.
    pub fn idle_time(&self) -> Duration {
        self.next_tick.saturating_duration_since(Instant::now()).min(POLL)
    }
}

impl Source for Session {
    fn place(&self) -> Place {
        match &self.host {
            Some(host) => Place::Host(host.address()),
            None => Place::Local,
        }
    }

    fn update(&mut self) -> Outcome<(View, Duration)> {
        self.advance(Instant::now());
        Ok((View::new(&self.game, &self.best, &self.locals), self.idle_time()))
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Steer { player, direction } => {
                if let Some(&id) = self.locals.get(player) {
                    self.game.steer(id, direction);
                }
            }
            Command::Pause(paused) => self.game.set_paused(paused),
            Command::Restart if self.game.phase() == Phase::Over && !self.locals.is_empty() => {
                self.game.restart();
            }
            Command::Restart => {}
        }
    }
}
