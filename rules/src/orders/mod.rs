//! Reads what a player wrote: text → words → sentences → steps, faults and chat.

mod fault;
mod grammar;
mod meaning;
mod reader;
mod request;
mod sentence;
mod vocabulary;
mod words;

use crate::{Action, Name, Ruleset, Step};

pub use reader::read_orders;
pub use vocabulary::Vocabulary;

/// The most steps that one player can take in an nweek.
pub const MAX_STEPS: usize = 500;
/// The most text that is read for orders.
pub const MAX_TEXT_BYTES: usize = 256 * 1024;

/// Everything that a text was found to hold.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The steps to file: those before the first fault.
    pub steps: Vec<Step>,
    /// Those of `steps` that are to be repeated every nweek.
    pub standing: Vec<Step>,
    /// Sound steps that came after a fault.
    pub unfiled: Vec<Step>,
    pub faults: Vec<Fault>,
    pub chat: Vec<Chat>,
    pub requests: Vec<Request>,
    pub prices: Vec<Price>,
    /// The nweeks that the orders were pinned to.
    pub nweeks: Vec<u32>,
}

/// A sentence that was meant as an order, but does not read as one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    pub line: usize,
    /// The line, or the part of it around the spot.
    pub text: String,
    /// The characters of `text` at fault.
    pub spot: std::ops::Range<usize>,
    pub message: String,
}

/// A sentence that was not taken for an order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chat {
    pub line: usize,
    pub text: String,
    /// Whether it holds an order word, a direction or a square.
    pub resembles_order: bool,
}

/// Something asked of the game rather than of a bot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    Help,
    Rules,
    Status,
    Cancel,
    CancelStanding,
    Confirm,
    Quit,
    /// The name as typed, which may not be a valid one.
    Join(String),
    Say(String),
}

/// What an order is paid in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Currency {
    Energy,
    Points,
    Bandwidth,
}

/// A price that a player stated for an order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Price {
    pub line: usize,
    pub amount: u32,
    pub currency: Currency,
    pub actions: Vec<Action>,
}

impl Price {
    /// The true price, if the stated one is neither that of the whole order nor of each step.
    pub fn correction(&self, rules: &Ruleset) -> Option<u32> {
        let mut costs = Vec::new();
        for action in &self.actions {
            costs.push(match (action, self.currency) {
                (Action::GoTo(_), Currency::Energy) => return None,
                (Action::Move(_), Currency::Energy) => rules.move_cost,
                (Action::Dig(_), Currency::Energy) => rules.dig_cost,
                (Action::Hit(_), Currency::Energy) => rules.hit_cost,
                (Action::Create, Currency::Points) => rules.bot_points,
                (Action::Create, Currency::Bandwidth) => rules.bot_bandwidth,
                _ => 0,
            });
        }
        let total = costs.iter().sum();
        (total != self.amount && costs.iter().any(|&cost| cost != self.amount)).then_some(total)
    }
}

impl Reading {
    /// Whether the text held no order, sound or faulty, and no request.
    pub fn is_only_chat(&self) -> bool {
        self.steps.is_empty() && self.faults.is_empty() && self.requests.is_empty()
    }
}

/// A word or mark of the text, in lower case.
#[derive(Clone, Debug)]
struct Word {
    text: String,
    /// Counted from 0.
    line: usize,
    /// The characters of the line that it came from.
    span: std::ops::Range<usize>,
    /// The Part or player that it stands for.
    name: Option<Name>,
}
