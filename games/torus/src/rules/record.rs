//! Wins, kills and deaths, and what they are worth.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::Settings;

/// What a player has done, in one game or many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub wins: u32,
    /// Other snakes that died on this player's.
    pub kills: u32,
    pub deaths: u32,
}

impl Record {
    /// The points that it comes to.
    pub fn score(self, settings: &Settings) -> i64 {
        let points = |count: u32, each: i32| i64::from(count) * i64::from(each);
        points(self.wins, settings.win_score)
            + points(self.kills, settings.kill_score)
            + points(self.deaths, settings.death_score)
    }
}

impl Add for Record {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins.saturating_add(other.wins),
            kills: self.kills.saturating_add(other.kills),
            deaths: self.deaths.saturating_add(other.deaths),
        }
    }
}
