//! Which key does what.

use junkbot_snake::Direction;
use junkbot_snake::ratatui::crossterm::event::KeyCode::{self, Char, Down, Enter, Left, Right, Up};

use super::Command;
use crate::Phase;
use crate::view::View;

/// Each player's keys by name, and clockwise from north.
pub const KEY_SETS: [(&str, [KeyCode; 4]); 3] = [
    ("arrows", [Up, Right, Down, Left]),
    ("WASD", [Char('w'), Char('d'), Char('s'), Char('a')]),
    ("hjkl", [Char('k'), Char('l'), Char('j'), Char('h')]),
];

pub fn command(key: KeyCode, view: &View) -> Option<Command> {
    match key {
        Char('p' | ' ') => Some(Command::Pause(view.phase != Phase::Paused)),
        Char('r') | Enter => Some(Command::Restart),
        _ => KEY_SETS.iter().enumerate().find_map(|(set, (_, keys))| {
            let (direction, _) = Direction::ALL.into_iter().zip(keys).find(|(_, k)| **k == key)?;
            // Someone who plays alone may use any set.
            Some(Command::Steer { player: if view.yours.len() == 1 { 0 } else { set }, direction })
        }),
    }
}
