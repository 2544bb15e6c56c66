//! Deals with incoming mail. Each goes one way: spool, who is speaking, what they said, filed,
//! answered.

mod joining;
mod player_mail;
mod proof;
mod receive;
mod sorting;
pub mod spool;
mod text;

pub use sorting::{Fate, Intake};
