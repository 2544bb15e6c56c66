//! A game run on this machine: the clock, the high scores, and any guests.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use junkbot_snake::console::Outcome;

use crate::net::Host;
use crate::scorekeeper::Scorekeeper;
use crate::scores::Scores;
use crate::ui::{Command, Place, Source};
use crate::view::View;
use crate::{Game, Phase, WormId};

/// The longest wait between looks at the keyboard and the network.
pub const POLL: Duration = Duration::from_millis(10);
const COUNTDOWN: Duration = Duration::from_secs(3);

pub struct Session {
    pub game: Game,
    /// The worms of the people at this keyboard.
    pub locals: Vec<WormId>,
    pub host: Option<Host>,
    /// The round ends when this runs out.
    pub ticks_left: Option<u64>,
    keeper: Arc<Mutex<Scorekeeper>>,
    next_tick: Instant,
}

fn lock(keeper: &Mutex<Scorekeeper>) -> MutexGuard<'_, Scorekeeper> {
    keeper.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    pub fn new(game: Game, locals: Vec<WormId>, scores: Scores) -> Self {
        let keeper = Arc::new(Mutex::new(Scorekeeper::new(scores, &game)));
        let game = game.with_countdown(COUNTDOWN);
        Self { game, locals, host: None, ticks_left: None, keeper, next_tick: Instant::now() }
    }

    pub fn keeper(&self) -> MutexGuard<'_, Scorekeeper> {
        lock(&self.keeper)
    }

    /// For a closed window, or Ctrl-C on a host without a screen.
    pub fn save_scores_on_termination(&self) {
        let keeper = self.keeper.clone();
        junkbot_snake::on_termination(move || {
            let mut keeper = lock(&keeper);
            keeper.save_round();
            // Never unlocked, so that the round cannot be saved again.
            std::mem::forget(keeper);
        });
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
        let mut keeper = lock(&self.keeper);
        keeper.follow(&self.game);
        if let Some(host) = &mut self.host {
            let leavers = host.serve(&mut self.game, &keeper.records, now);
            keeper.save_leavers(&leavers);
            keeper.follow(&self.game);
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
        Ok((View::new(&self.game, &self.keeper().records, &self.locals), self.idle_time()))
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
