//! The daily cap on private messages.

use std::collections::BTreeMap;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

/// Counted apart from the rest, so that a player can always reach the moderator.
pub const TO_MODERATOR_PER_DAY: usize = 10;

type Times = BTreeMap<u32, Vec<DateTime<Utc>>>;

/// When each member's messages of the last 24 hours went out, by the member's id.
#[derive(Default, Serialize, Deserialize)]
pub struct MessageQuota {
    to_players: Times,
    to_moderator: Times,
}

impl MessageQuota {
    pub fn is_empty(&self) -> bool {
        self.to_players.is_empty() && self.to_moderator.is_empty()
    }

    pub fn forget_old(&mut self, now: DateTime<Utc>) {
        for all in [&mut self.to_players, &mut self.to_moderator] {
            all.retain(|_, times| {
                times.retain(|time| (*time - now).abs() < TimeDelta::days(1));
                !times.is_empty()
            });
        }
    }

    /// Counts a message to so many players, unless that would pass `most`.
    pub fn spend(&mut self, sender: u32, readers: usize, now: DateTime<Utc>, most: usize) -> bool {
        readers == 0 || spend(self.to_players.entry(sender).or_default(), readers, now, most)
    }

    pub fn spend_on_moderator(&mut self, sender: u32, now: DateTime<Utc>) -> bool {
        spend(self.to_moderator.entry(sender).or_default(), 1, now, TO_MODERATOR_PER_DAY)
    }
}

fn spend(times: &mut Vec<DateTime<Utc>>, number: usize, now: DateTime<Utc>, most: usize) -> bool {
    let has_room = times.len() + number <= most;
    if has_room {
        times.extend(std::iter::repeat_n(now, number));
    }
    has_room
}
