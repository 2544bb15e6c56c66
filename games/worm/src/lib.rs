//! Worm, the arcade game: steer round a Lawn, claim Prizes, do not crash.
//!
//! [`World`] is the simulation: seeded, with no clock, screen or policy. It reports
//! [`Event`]s, and the app decides what follows from them. [`Game`] is the app that
//! the `worm` binary plays, and [`run`] is that binary.
//!
//! ```
//! use std::time::Duration;
//! use junkbot_worm::{Direction, Event, Level, Pos, World, WormId};
//!
//! let level = Level::parse("strip", "....\n....\n")?;
//! let mut world = World::new(level.lawn, 7);
//! let worm = WormId(0);
//! world.add_worm(worm, Pos::new(0, 0), Direction::East)?;
//! world.add_prize(Pos::new(1, 0))?;
//!
//! world.steer(worm, Direction::East);
//! let events = world.tick(Duration::from_millis(100));
//! assert_eq!(events, [Event::Claimed { worm, value: 9 }]);
//! world.grow(worm, 5); // This app likes long worms.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
#[cfg(test)]
mod cards;
mod cli;
mod game;
mod level;
mod net;
mod placing;
mod scorekeeper;
mod scores;
mod session;
mod sound;
mod ui;
mod view;
mod world;

pub use bot::Bot;
pub use cli::run;
pub use game::{Game, Phase, Seat};
pub use junkbot_snake::{Direction, Pos, Size};
pub use level::{Level, LevelError};
pub use world::{Event, Ground, Lawn, Misplaced, Obstacle, Prize, State, World, Worm, WormId};
