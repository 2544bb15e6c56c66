//! The app's rules on top of the World: who plays, what a Prize brings, when a round ends.

use std::collections::BTreeMap;
use std::time::Duration;

use junkbot_snake::{Dice, Direction};
use serde::{Deserialize, Serialize};

use crate::{Bot, Event, Level, Obstacle, State, World, Worm, WormId, placing};

const GROWTH_PER_PRIZE: usize = 2;
/// In steps a second.
const SPEED_PER_PRIZE: f64 = 0.25;
const TOP_SPEED_FACTOR: f64 = 3.0;

/// Where a round stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Time starts when a player first steers.
    Ready,
    Running,
    Paused,
    /// Every player who set off has crashed.
    Over,
}

/// A player or a bot, whose record outlasts any one worm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub name: String,
    /// `None` for a person.
    pub bot: Option<Bot>,
    pub score: u32,
    pub deaths: u32,
}

/// What a player crashed into. A worm is named, since it may have left since.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Crash {
    Edge,
    Wall,
    Itself,
    Worm(String),
}

/// Rounds of Worm on one level. Like the World, it is seeded and has no clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    level: Level,
    world: World,
    seats: BTreeMap<WormId, Seat>,
    crashes: BTreeMap<WormId, Crash>,
    phase: Phase,
    /// How long a round of several players is counted down, and what is left of that.
    lead_in: Duration,
    countdown: Duration,
    first_speed: u8,
    dice: Dice,
}

impl Game {
    /// An empty game that starts at `speed` steps a second.
    pub fn new(level: Level, speed: u8, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self {
            world: placing::new_world(&level, dice.seed()),
            level,
            seats: BTreeMap::new(),
            crashes: BTreeMap::new(),
            phase: Phase::Ready,
            lead_in: Duration::ZERO,
            countdown: Duration::ZERO,
            first_speed: speed.max(1),
            dice,
        }
    }

    /// Makes several players wait for `lead_in` after the first steers, and set off together.
    pub(crate) fn with_countdown(self, lead_in: Duration) -> Self {
        Self { lead_in, ..self }
    }

    /// The time until the worms set off, in a round that has started.
    pub(crate) fn countdown(&self) -> Duration {
        self.countdown
    }

    pub(crate) fn first_speed(&self) -> u8 {
        self.first_speed
    }

    pub(crate) fn crash(&self, player: WormId) -> Option<&Crash> {
        self.crashes.get(&player)
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The Lawn and what is on it.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Where the round stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Everyone who plays.
    pub fn seats(&self) -> impl Iterator<Item = (WormId, &Seat)> {
        self.seats.iter().map(|(&id, seat)| (id, seat))
    }

    /// Steps a second. It rises with the Prizes of the leading player, or of the
    /// leading bot when only bots play.
    pub fn speed(&self) -> f64 {
        let of_players = self.players().map(|(_, worm)| worm.claimed()).max();
        let claimed = of_players.or_else(|| self.world.worms().map(|(_, w)| w.claimed()).max());
        let first = f64::from(self.first_speed);
        (first + SPEED_PER_PRIZE * f64::from(claimed.unwrap_or(0))).min(first * TOP_SPEED_FACTOR)
    }

    /// The time that the next tick stands for.
    pub fn interval(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.speed())
    }

    /// Seats a person, or a bot. `None` if the Lawn has no free square.
    pub fn join(&mut self, name: &str, bot: Option<Bot>) -> Option<WormId> {
        let id = (0..).map(WormId).find(|id| !self.seats.contains_key(id))?;
        self.place(id, self.phase == Phase::Ready)?;
        self.seats.insert(id, Seat { name: name.to_owned(), bot, score: 0, deaths: 0 });
        Some(id)
    }

    /// Takes a seat and its worm away. When the last person goes, the round is reset.
    pub fn leave(&mut self, id: WormId) {
        self.seats.remove(&id);
        self.crashes.remove(&id);
        self.world.remove_worm(id);
        if self.seats.values().all(|seat| seat.bot.is_some()) {
            self.restart();
        }
    }

    /// Steers a player's worm. The first to do so starts the round.
    pub fn steer(&mut self, id: WormId, direction: Direction) {
        self.start();
        match self.phase {
            Phase::Running if self.countdown.is_zero() => self.world.steer(id, direction),
            Phase::Running => self.world.aim(id, direction),
            Phase::Ready | Phase::Paused | Phase::Over => {}
        }
    }

    /// Starts time, if the round is ready.
    pub fn start(&mut self) {
        if self.phase == Phase::Ready {
            self.phase = Phase::Running;
            self.lay_prizes();
            self.start_countdown();
        }
    }

    fn start_countdown(&mut self) {
        let players: Vec<_> = self.players().map(|(id, w)| (id, w.body().heading())).collect();
        if players.len() > 1 && !self.lead_in.is_zero() {
            self.countdown = self.lead_in;
            players.into_iter().for_each(|(id, heading)| self.world.aim(id, heading));
        }
    }

    /// Stops or resumes time in a round that is under way.
    pub fn set_paused(&mut self, paused: bool) {
        if matches!(self.phase, Phase::Running | Phase::Paused) {
            self.phase = if paused { Phase::Paused } else { Phase::Running };
        }
    }

    /// Ends the round as it stands.
    pub fn end(&mut self) {
        self.phase = Phase::Over;
    }

    /// Clears the Lawn and the scores for a new round with the same seats.
    pub fn restart(&mut self) {
        self.world = placing::new_world(&self.level, self.dice.seed());
        (self.phase, self.countdown) = (Phase::Ready, Duration::ZERO);
        self.crashes.clear();
        self.seats.values_mut().for_each(|seat| (seat.score, seat.deaths) = (0, 0));
        for id in self.seats.keys().copied().collect::<Vec<_>>() {
            self.place(id, true);
        }
    }

    /// Lets one step of time pass, if the round is running.
    pub fn tick(&mut self) {
        if self.phase != Phase::Running {
            return;
        }
        if !self.countdown.is_zero() {
            self.countdown = self.countdown.saturating_sub(self.interval());
            return;
        }
        self.steer_bots();
        for event in self.world.tick(self.interval()) {
            self.act_on(event);
        }
        self.replace_missing_worms();
        self.lay_prizes();
        let any = |state| self.players().any(|(_, worm)| worm.state() == state);
        if any(State::Crashed) && !any(State::Moving) {
            self.end();
        }
    }

    fn players(&self) -> impl Iterator<Item = (WormId, &Worm)> {
        self.seats()
            .filter(|(_, seat)| seat.bot.is_none())
            .filter_map(|(id, _)| Some((id, self.world.worm(id)?)))
    }

    fn steer_bots(&mut self) {
        for (&id, seat) in &self.seats {
            if let Some(bot) = seat.bot
                && self.world.worm(id).is_some_and(|worm| !worm.is_wading())
                && let Some(direction) = bot.choose(&self.world, id, &mut self.dice)
            {
                self.world.steer(id, direction);
            }
        }
    }

    fn act_on(&mut self, event: Event) {
        let (Event::Claimed { worm, .. } | Event::Crashed { worm, .. }) = event;
        let Some(seat) = self.seats.get_mut(&worm) else { return };
        match event {
            Event::Claimed { value, .. } => {
                seat.score = seat.score.saturating_add(value);
                self.world.grow(worm, GROWTH_PER_PRIZE);
            }
            Event::Crashed { into, .. } => {
                seat.deaths = seat.deaths.saturating_add(1);
                if seat.bot.is_some() {
                    self.world.remove_worm(worm);
                } else {
                    self.crashes.insert(worm, self.name_obstacle(into));
                }
            }
        }
    }

    fn name_obstacle(&self, obstacle: Obstacle) -> Crash {
        match obstacle {
            Obstacle::Edge => Crash::Edge,
            Obstacle::Wall => Crash::Wall,
            Obstacle::Itself => Crash::Itself,
            Obstacle::Worm(other) => Crash::Worm(self.seats[&other].name.clone()),
        }
    }

    /// On a full Lawn a bot waits, and is tried again on each tick.
    fn replace_missing_worms(&mut self) {
        let missing = self.seats.keys().copied().filter(|&id| self.world.worm(id).is_none());
        for id in missing.collect::<Vec<_>>() {
            self.place(id, false);
        }
    }

    /// One Prize for every two seats.
    fn lay_prizes(&mut self) {
        while self.world.prizes().len() < self.seats.len().div_ceil(2)
            && let Some(at) = self.world.free_square()
            && self.world.add_prize(at).is_ok()
        {}
    }

    fn place(&mut self, id: WormId, at_its_start: bool) -> Option<()> {
        let start = self.level.starts.get(id.0).copied().filter(|_| at_its_start);
        placing::place(&mut self.world, id, start)
    }
}
