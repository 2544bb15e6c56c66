//! A game of Junk on disk: versioned state files, history, diffs and atomic changes.
//!
//! ```
//! use junkbot_engine::{Dice, Grid, World};
//! use junkbot_rules::Ruleset;
//! use junkbot_state::{State, differences};
//!
//! let commitment = Dice::for_nweek("example", 1).commitment();
//! let before = State::new(World::new(Grid::starting()), Ruleset::junk(), commitment);
//! let text = before.to_toml().replace("move_cost = 15", "move_cost = 12");
//! let after = State::from_toml(&text)?;
//! assert_eq!(differences(&before, &after)[0].to_string(), "move_cost 15 → 12");
//! # Ok::<(), junkbot_state::Flaw>(())
//! ```

mod diff;
mod edit;
mod error;
mod folder;
mod format;
mod history;
mod map;
mod replay;
mod state;
mod transaction;

pub use diff::{Difference, differences};
pub use edit::{Edit, PlayerEdit, SquareEdit};
pub use error::{Error, Flaw};
pub use folder::{Folder, Lock};
pub use format::FORMAT;
pub use history::{Advance, Change, Entry, Filed, Remark, Source};
pub use map::read_map;
pub use replay::{Moment, replay, verify};
pub use state::State;
pub use transaction::Transaction;
