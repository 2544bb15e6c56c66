//! One worm: its body, its score, and the turns that it has been asked to make.

use std::collections::VecDeque;

use junkbot_snake::{Body, Direction, Pos};
use serde::{Deserialize, Serialize};

/// Enough for a U-turn and one more; a longer queue feels like lag.
const QUEUED_TURNS: usize = 3;

/// Tells worms apart. The app chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WormId(pub usize);

/// What a worm is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It has not been steered yet.
    Resting,
    Moving,
    /// It lies where it was before the step that failed.
    Crashed,
}

/// A worm on the Lawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worm {
    body: Body,
    pub(super) state: State,
    pub(super) score: u32,
    pub(super) claimed: u32,
    pub(super) growth: usize,
    /// It has just entered a slow square, and sits out the next tick.
    pub(super) wading: bool,
    turns: VecDeque<Direction>,
}

impl Worm {
    pub(super) fn new(at: Pos, heading: Direction) -> Self {
        Self {
            body: Body::new(at, heading),
            state: State::Resting,
            score: 0,
            claimed: 0,
            growth: 0,
            wading: false,
            turns: VecDeque::new(),
        }
    }

    /// The squares that it lies on.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// The value of the Prizes that it has claimed.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The number of Prizes that it has claimed.
    pub fn claimed(&self) -> u32 {
        self.claimed
    }

    /// The steps for which its tail will stay put.
    pub fn growth(&self) -> usize {
        self.growth
    }

    /// Whether it sits out the next tick in a slow zone.
    pub fn is_wading(&self) -> bool {
        self.wading
    }

    /// The direction of its next step.
    pub(crate) fn next_direction(&self) -> Direction {
        self.turns.front().copied().unwrap_or(self.body.heading())
    }

    pub(super) fn aim(&mut self, direction: Direction) {
        (self.state, self.turns) = (State::Moving, [direction].into());
    }

    pub(super) fn steer(&mut self, direction: Direction) {
        let last = self.turns.back().copied().unwrap_or(self.body.heading());
        let is_turn = direction != last && direction != last.opposite();
        if self.state == State::Resting {
            self.aim(direction);
        } else if is_turn && self.turns.len() < QUEUED_TURNS {
            self.turns.push_back(direction);
        }
    }

    /// The direction of this tick's step, if it takes one.
    pub(super) fn take_turn(&mut self) -> Option<Direction> {
        let sits_out = std::mem::take(&mut self.wading) || self.state != State::Moving;
        (!sits_out).then(|| self.turns.pop_front().unwrap_or(self.body.heading()))
    }

    pub(super) fn step(&mut self, to: Pos, direction: Direction) {
        self.body.extend(to, direction);
        if self.growth > 0 {
            self.growth -= 1;
        } else {
            self.body.retract();
        }
    }
}
