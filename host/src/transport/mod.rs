//! Carries mail between the game folder and the servers. The game is never locked while a
//! server is being waited for.

mod batch;
mod doctor;
mod fetch;
mod imap;
mod maildir;
mod send;

pub use fetch::fetch;
