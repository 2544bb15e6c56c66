//! `pacman` as its users run it.

#![cfg(feature = "pacman")]

mod browser;
mod commands;

const PACMAN: &str = env!("CARGO_BIN_EXE_pacman");
const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/games/pacman");
