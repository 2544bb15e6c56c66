//! Strangers who have asked to join and have not confirmed it yet.

use chrono::{DateTime, TimeDelta, Utc};
use junkbot_mail::{Address, Token};
use junkbot_rules::Name;
use serde::{Deserialize, Serialize};

/// Forged requests could otherwise turn the game into a source of spam.
const MOST_AN_HOUR: usize = 100;
const MOST_A_DAY_EACH: usize = 3;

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
    /// The request whose ticket a mail from this address holds.
    pub fn proven(&self, address: &Address, tokens: &[Token]) -> Option<&Applicant> {
        tokens
            .iter()
            .find_map(|token| self.0.iter().find(|a| a.ticket == *token && a.address == *address))
    }

    /// Whether a request that proves nothing may be answered.
    pub fn may_ask(&self, address: &Address, now: DateTime<Utc>) -> bool {
        let within =
            |hours| self.0.iter().filter(move |a| (a.asked - now).abs() < TimeDelta::hours(hours));
        within(1).count() < MOST_AN_HOUR
            && within(24).filter(|a| a.address == *address).count() < MOST_A_DAY_EACH
    }

    /// Earlier tickets stay good, since the later request may be forged.
    pub fn add(&mut self, applicant: Applicant) {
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
