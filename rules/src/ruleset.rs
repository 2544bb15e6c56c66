//! The numbers that a game is played by.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Direction, Name, Part, Pos};

/// The greatest Height that a square can have.
pub const MAX_HEIGHT: u8 = 99;

/// The rules in force. `docs/rules.md` explains each key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ruleset {
    pub adjacency: u8,
    pub turn_order: TurnOrder,
    pub start_points: u32,
    pub start_bandwidth: u32,
    pub points_per_nweek: u32,
    pub bot_points: u32,
    pub bot_bandwidth: u32,
    pub start_energy: u32,
    pub max_energy: u32,
    pub solar_energy: u32,
    pub move_cost: u32,
    pub dig_cost: u32,
    pub shiny_one_in: u32,
    pub shiny_points: u32,

    // Plain Junk has none of the rest, and its files do not mention them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub win_points: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub win_shiny: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_nweek: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub part_slots: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo_slots: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_cost: u32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<Name, Part>,
}

/// How the players' steps are interleaved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TurnOrder {
    Rounds,
    Arrival,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Ruleset {
    /// The directions in which a square has neighbours.
    pub fn directions(&self) -> &'static [Direction] {
        if self.adjacency == 4 { &Direction::ALL[..4] } else { &Direction::ALL }
    }

    /// How many moves part two squares on open ground. Adjacent squares are one apart.
    pub fn distance(&self, a: Pos, b: Pos) -> u32 {
        let (across, along) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
        if self.adjacency == 4 { across.saturating_add(along) } else { across.max(along) }
    }

    /// Whether the game can be won.
    pub fn has_ending(&self) -> bool {
        self.win_points > 0 || self.win_shiny > 0 || self.last_nweek > 0
    }
}
