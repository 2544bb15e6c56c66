//! Strangers who have asked to join and have not confirmed it yet.

use chrono::{DateTime, TimeDelta, Utc};
use junkbot_mail::{Address, Token};
use junkbot_rules::Name;
use serde::{Deserialize, Serialize};

/// Forged requests could otherwise turn the game into a source of spam.
const MOST_AN_HOUR: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Applicant {
    pub address: Address,
    /// `None` if the name they asked for cannot be had.
    pub name: Option<Name>,
    pub ticket: Token,
    pub asked: DateTime<Utc>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Applicants(Vec<Applicant>);

impl Applicants {
    pub fn get(&self, address: &Address) -> Option<&Applicant> {
        self.0.iter().find(|applicant| applicant.address == *address)
    }

    pub fn has_room(&self, now: DateTime<Utc>) -> bool {
        self.0.iter().filter(|a| a.asked > now - TimeDelta::hours(1)).count() < MOST_AN_HOUR
    }

    pub fn insert(&mut self, applicant: Applicant) {
        self.remove(&applicant.address);
        self.0.push(applicant);
    }

    pub fn remove(&mut self, address: &Address) {
        self.0.retain(|applicant| applicant.address != *address);
    }

    /// A ticket is good for its own nweek and the two after.
    pub fn expire(&mut self, resolved: u32) {
        self.0.retain(|applicant| applicant.ticket.turn() + 2 > resolved);
    }
}
