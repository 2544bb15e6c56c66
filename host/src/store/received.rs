//! Which mails came from each player in an nweek, and what became of them.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

/// Anyone can write in a player's name, so mail without their key has a share of its own.
const MOST_EACH: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub time: DateTime<Utc>,
    /// Names its file in `private/inbox`.
    pub fingerprint: String,
    pub outcome: String,
    pub is_proven: bool,
    /// Kept in games with a list, where one mail can come by two ways.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message_id: Option<String>,
}

/// By the member's id.
#[derive(Default, Serialize, Deserialize)]
pub struct Received(BTreeMap<u32, Vec<Entry>>);

impl Received {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, member: u32) -> &[Entry] {
        self.0.get(&member).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, member: u32, entry: Entry) {
        let all = self.0.entry(member).or_default();
        if all.iter().filter(|other| other.is_proven == entry.is_proven).count() < MOST_EACH {
            all.push(entry);
        }
    }

    pub fn has_acted_on(&self, member: u32, message_id: &str) -> bool {
        let mut proven = self.of(member).iter().filter(|entry| entry.is_proven);
        proven.any(|entry| entry.message_id.as_deref() == Some(message_id))
    }
}
