//! Snakes on a Torus, a contest for bots.
//!
//! [`Game`] is the rules, pure and seeded. A [`Referee`] plays one game between
//! [`Entrant`]s, each a [`Bot`] in Rust or a program that speaks JSON lines, and a
//! [`Tournament`] plays many. [`run`] is the `torus` binary.
//!
//! ```
//! use junkbot_torus::{Bot, Dice, Entrant, Referee, Turn, View};
//!
//! /// Goes straight until something is in the way.
//! struct Cautious;
//!
//! impl Bot for Cautious {
//!     fn choose(&mut self, view: &View, _dice: &mut Dice) -> Turn {
//!         view.open_turns().next().unwrap_or(Turn::Straight)
//!     }
//! }
//!
//! let entrants = [Entrant::new("cautious", || Cautious), Entrant::parse("greedy")?];
//! let played = Referee::default().play(&entrants, 7)?;
//! assert!(played.game.ending().is_some() && played.faults.is_empty());
//! println!("cautious: {:?}", played.game.record(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod cli;
mod entrant;
mod fault;
mod log;
mod program;
mod referee;
mod replay;
mod rules;
mod seat;
mod settings;
mod tournament;
mod words;

pub use bot::{Bot, View};
pub use cli::run;
pub use entrant::Entrant;
pub use fault::{Fault, FaultKind};
pub use junkbot_snake::{Body, Dice, Direction, Grid, Pos, Size, Turn};
pub use program::BadCommand;
pub use referee::{Played, Referee};
pub use rules::{Apple, Cause, Death, Ending, Game, Position, Record, Snake, Square};
pub use settings::{OutOfRange, Settings, Spawn};
pub use tournament::{FaultTally, Standing, Tournament};
