//! Deals with incoming mail. Each goes one way: spool, who is speaking, what they said, filed,
//! answered.

mod joining;
mod list_post;
mod moderator_mail;
mod player_mail;
mod proof;
mod receive;
mod replies;
mod routing;
mod sorting;
pub mod spool;
mod text;
mod warnings;

pub use sorting::{Fate, Intake};
