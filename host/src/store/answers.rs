//! The cap on answers to one address, which ends any loop between two programs.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use junkbot_mail::Address;
use serde::{Deserialize, Serialize};

/// Whether a mail is known to come from the address that it names.
#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    Proven,
    Unproven,
}

type Times = HashMap<Address, Vec<DateTime<Utc>>>;

/// When each address was answered, within the last hour.
#[derive(Default, Serialize, Deserialize)]
pub struct AnswerQuota {
    answers: Times,
    /// Counted apart, so that forged mail cannot use up the answers to real mail.
    #[serde(default)]
    unproven_answers: Times,
}

impl AnswerQuota {
    pub fn forget_old(&mut self, now: DateTime<Utc>) {
        for all in [&mut self.answers, &mut self.unproven_answers] {
            all.retain(|_, times| {
                // A time in the future is from a clock that was wrong.
                times.retain(|time| (*time - now).abs() < TimeDelta::hours(1));
                !times.is_empty()
            });
        }
    }

    /// Counts an answer, unless the address has had `most` already.
    pub fn spend(&mut self, to: &Address, proof: Proof, now: DateTime<Utc>, most: usize) -> bool {
        let all =
            if proof == Proof::Proven { &mut self.answers } else { &mut self.unproven_answers };
        let times = all.entry(to.clone()).or_default();
        let has_room = times.len() < most;
        if has_room {
            times.push(now);
        }
        has_room
    }
}
