//! The rules: pure and seeded, with no clock, process or wording.

mod game;
mod position;
mod record;
mod snake;
#[cfg(test)]
pub(crate) mod tests;

pub use game::{Ending, Game};
pub use position::{Apple, Position, Square};
pub use record::Record;
pub use snake::{Cause, Death, Snake};

/// The most snakes in a game.
pub const MAX_SNAKES: usize = 4;
