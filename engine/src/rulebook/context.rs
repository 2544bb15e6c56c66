//! What the words of a sentence stand for, when it is run.

use junkbot_rules::Pos;

use super::Effort;
use crate::{PlayerId, Square};

/// The people, square and numbers of an event. What it lacks stands for nobody, or for zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context<'s> {
    pub player: Option<PlayerId>,
    pub culprit: Option<PlayerId>,
    pub target: Option<PlayerId>,
    pub author: Option<PlayerId>,
    /// If there is none, "the square" is where the player's bot stands.
    pub square: Option<Pos>,
    /// The Height from before the event changed it.
    pub height: Option<u8>,
    pub size: u32,
    pub number: u32,
    pub usual_cost: u32,
    /// These three are sorted.
    pub crushed: &'s [PlayerId],
    pub in_favour: &'s [PlayerId],
    pub opposed: &'s [PlayerId],
    /// On a journey that is being planned: where the bot will stand, and what the square will be.
    pub foreseen: Option<(Pos, Square)>,
}

impl Context<'_> {
    pub fn of(player: PlayerId) -> Context<'static> {
        Context { player: Some(player), ..Context::default() }
    }

    pub fn at(self, square: Pos) -> Self {
        Context { square: Some(square), ..self }
    }

    pub fn aimed_at(self, target: PlayerId) -> Self {
        Context { target: Some(target), ..self }
    }
}

/// One rule, applied to one context.
#[derive(Clone, Copy)]
pub(crate) struct Case<'s> {
    pub rule: u32,
    pub effort: &'s Effort,
    pub context: Context<'s>,
}
