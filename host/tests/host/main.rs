//! The host, in this process. All players and mails here are made up.

mod club;
mod commands;
