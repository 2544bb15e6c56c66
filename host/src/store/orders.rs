//! What has come in for one nweek, kept private until it is resolved.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use junkbot_mail::Token;
use junkbot_rules::{Name, Step};
use junkbot_state::{Change, Error, Folder, Remark, Source};
use serde::{Deserialize, Serialize};

use super::ledger::Format;
use crate::failure::{Failure, Outcome};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Book {
    format: Format,
    /// How the nweek before this one ended.
    pub previous: Option<Resolved>,
    pub orders: BTreeMap<Name, Order>,
    pub held: Vec<Held>,
    pub remarks: Vec<Remark>,
    /// Rulings, amendments, joins and departures, for the report.
    pub notices: Vec<String>,
    /// The moderator's changes to its orders once reopened. Unlike notices, no undo lifts them.
    pub refiled: Vec<String>,
    /// Why the nweek, or one before it, was reopened.
    pub corrections: Vec<String>,
    /// Changes that an undo has lifted, to be made again when the nweek opens.
    pub carried: Vec<Change>,
    /// For how many nweeks in a row before this one each silent player has sent nothing.
    pub missed: BTreeMap<Name, u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub filing: u64,
    pub source: Source,
    /// What is resolved. The text is kept beside it, and is never read again.
    pub steps: Vec<Step>,
    pub text: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Resolved {
    /// The number of its advance in the history.
    pub entry: u32,
    pub state_hash: String,
}

/// A mail that waits for its sender to confirm it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Held {
    pub id: u64,
    pub player: Name,
    pub ticket: Token,
    pub received: DateTime<Utc>,
    pub text: String,
}

impl Book {
    pub fn file(nweek: u32) -> String {
        format!("private/orders/{nweek:04}.json")
    }

    pub fn load(folder: &Folder, nweek: u32) -> Outcome<Book> {
        let advice = "take it from a backup; without it, `junkbot restore` starts that nweek's orders afresh";
        folder.read_json(&Book::file(nweek)).map_err(|error| match error {
            Error::Newer { .. } => error.into(),
            _ => Failure::new(error).hint(advice),
        })
    }
}
