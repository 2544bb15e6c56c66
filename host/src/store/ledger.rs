//! The private facts of a game that belong to no one player or nweek.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use junkbot_mail::{Address, Cursor, Token};
use junkbot_rules::Name;
use serde::{Deserialize, Serialize};

use super::clock::Clock;

/// So that a flood of junk mail cannot grow the ledger or the digest without end.
const MOST_NOTES: usize = 100;

/// The `format` key with which every private file begins.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Format(i64);

impl Default for Format {
    fn default() -> Format {
        Format(junkbot_state::FORMAT)
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    pub format: Format,
    pub dice_secret: String,
    /// By the machine's own clock, which is what mailboxes go by.
    pub created: DateTime<Utc>,
    pub nweek: u32,
    pub frontier: u32,
    pub state_hash: String,
    /// How many entries the history has.
    pub entries: u32,
    pub next_mail: u64,
    /// Counts filings, to keep their order.
    pub filings: u64,
    pub clock: Clock,
    pub cursor: Cursor,
    /// When each address was answered, within the last hour.
    pub answers: HashMap<Address, Vec<DateTime<Utc>>>,
    pub applicants: Vec<Applicant>,
    /// For the moderator's next digest.
    pub notes: Vec<String>,
}

/// A stranger who has asked to join and has not confirmed it yet.
#[derive(Clone, Serialize, Deserialize)]
pub struct Applicant {
    pub address: Address,
    /// `None` if the name they asked for cannot be had.
    pub name: Option<Name>,
    pub ticket: Token,
    pub asked: DateTime<Utc>,
}

impl Ledger {
    pub const FILE: &str = "private/ledger.json";

    pub fn note(&mut self, text: String) {
        match self.notes.len() {
            MOST_NOTES => self.notes.push("There was more: see private/aside/.".into()),
            ..MOST_NOTES if !self.notes.contains(&text) => self.notes.push(text),
            _ => {}
        }
    }

    pub fn next_filing(&mut self) -> u64 {
        self.filings += 1;
        self.filings
    }
}
