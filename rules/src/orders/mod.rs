//! Reads what a player wrote: text → words → sentences → steps, faults and chat.

mod fault;
mod grammar;
mod meaning;
mod reader;
mod request;
mod sentence;
mod vocabulary;
mod words;

use crate::{Action, Costs, Currency, Effects, Name, Ruleset, Step};

pub use reader::read_orders;
pub use request::Request;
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

/// A price that a player stated for an order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Price {
    pub line: usize,
    pub amount: u32,
    pub currency: Currency,
    pub actions: Vec<Action>,
    /// How many steps come before the order. They may change the bot's Parts.
    pub steps_before: usize,
}

impl Price {
    /// The true price for a bot with no Parts, if the stated one is wrong.
    pub fn correction(&self, rules: &Ruleset) -> Option<u32> {
        self.correction_for(rules.costs(Effects::default()))
    }

    /// The true price, if the stated one is neither that of the whole order nor of each step.
    pub fn correction_for(&self, costs: Costs) -> Option<u32> {
        let each = self.actions.iter().map(|action| costs.of(action, self.currency));
        let each: Vec<u32> = each.collect::<Option<_>>()?;
        let total = each.iter().sum();
        (total != self.amount && each.iter().any(|&cost| cost != self.amount)).then_some(total)
    }
}

impl Reading {
    /// Whether the text held no order, sound or faulty, and no request.
    pub fn is_only_chat(&self) -> bool {
        self.steps.is_empty() && self.faults.is_empty() && self.requests.is_empty()
    }

    /// Whether acting on the text changes something, so that its writer must be proven.
    pub fn needs_key(&self) -> bool {
        !self.steps.is_empty() || self.requests.iter().any(Request::needs_key)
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
