//! The cap on answers to one address, which ends any loop between two programs.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use junkbot_mail::Address;
use serde::{Deserialize, Serialize};

/// When each address was answered, within the last hour.
#[derive(Default, Serialize, Deserialize)]
pub struct AnswerQuota(HashMap<Address, Vec<DateTime<Utc>>>);

impl AnswerQuota {
    pub fn forget_old(&mut self, now: DateTime<Utc>) {
        self.0.retain(|_, times| {
            times.retain(|time| *time > now - TimeDelta::hours(1));
            !times.is_empty()
        });
    }

    /// Counts an answer, unless the address has had `most` already.
    pub fn spend(&mut self, to: &Address, now: DateTime<Utc>, most: usize) -> bool {
        let times = self.0.entry(to.clone()).or_default();
        let has_room = times.len() < most;
        if has_room {
            times.push(now);
        }
        has_room
    }
}
