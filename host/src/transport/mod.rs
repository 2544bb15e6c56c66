//! Carries mail between the game folder and the servers. The game is never locked while a
//! server is being waited for.

mod doctor;
mod fetch;
mod send;

pub use fetch::fetch;
