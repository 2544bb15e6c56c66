//! The five parts that people can play.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A part in the game. One person plays each, so it also says who a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Character {
    /// Eats the dots.
    Pacman,
    /// The red ghost.
    Blinky,
    /// The pink ghost.
    Pinky,
    /// The cyan ghost.
    Inky,
    /// The orange ghost.
    Clyde,
}

/// The two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Wins by eating every dot.
    Pacman,
    /// Wins by tagging Pac-Man.
    Ghost,
}

impl Character {
    /// Pac-Man, then the ghosts.
    pub const ALL: [Character; 5] =
        [Self::Pacman, Self::Blinky, Self::Pinky, Self::Inky, Self::Clyde];

    /// The side that this character is on.
    pub fn role(self) -> Role {
        if self == Self::Pacman { Role::Pacman } else { Role::Ghost }
    }
}

impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pacman => "Pac-Man",
            Self::Blinky => "Blinky",
            Self::Pinky => "Pinky",
            Self::Inky => "Inky",
            Self::Clyde => "Clyde",
        })
    }
}
