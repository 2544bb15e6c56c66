//! The order in which things reached the game, which is not always that in which they are read.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Arrival {
    /// Counted when the game first knew of it.
    pub sequence: u64,
    /// By the mail server's clock, if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<DateTime<Utc>>,
}

impl Arrival {
    pub fn is_before(self, other: Arrival) -> bool {
        match (self.time, other.time) {
            (Some(own), Some(theirs)) if own != theirs => own < theirs,
            _ => self.sequence < other.sequence,
        }
    }
}

/// Numbers mails and filings, to keep their order.
#[derive(Default, Serialize, Deserialize)]
pub struct FilingCount(u64);

impl FilingCount {
    pub fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }

    pub fn arrive(&mut self, time: Option<DateTime<Utc>>) -> Arrival {
        Arrival { sequence: self.next(), time }
    }
}
