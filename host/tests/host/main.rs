//! The host, in this process. All players and mails here are made up.

mod club;
mod commands;
mod fetching;
mod last_orders;
mod offers;
mod reasons;
mod scripted;
mod sending;
mod soak;
mod stalling;
