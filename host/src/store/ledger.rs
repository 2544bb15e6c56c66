//! `private/ledger.json`: the file that holds the parts which belong to no one player or nweek.

use chrono::{DateTime, SubsecRound, Utc};
use junkbot_mail::Cursor;
use junkbot_state::{Folder, Transaction};
use serde::{Deserialize, Serialize};

use super::answers::AnswerQuota;
use super::applicants::Applicants;
use super::clock::Clock;
use super::notes::Notes;
use super::orders::FilingCount;
use super::outbox::Outbox;
use super::record::Position;
use super::version::Format;
use crate::{Result, layout};

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    pub format: Format,
    #[serde(flatten)]
    pub position: Position,
    #[serde(flatten)]
    pub mailbox: Mailbox,
    #[serde(rename = "next_mail")]
    pub outbox: Outbox,
    pub filings: FilingCount,
    pub clock: Clock,
    pub answers: AnswerQuota,
    pub applicants: Applicants,
    pub notes: Notes,
}

/// How far the game's mailbox has been read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mailbox {
    /// By the machine's own clock, which is what mailboxes go by.
    created: DateTime<Utc>,
    cursor: Cursor,
}

impl Mailbox {
    /// Whether a mail that arrived then is from before the game.
    pub fn predates_game(&self, arrived: DateTime<Utc>) -> bool {
        arrived < self.created
    }

    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    pub fn move_to(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }
}

impl Ledger {
    pub fn new(position: Position, clock: Clock) -> Ledger {
        Ledger {
            format: Format::default(),
            position,
            mailbox: Mailbox { created: Utc::now().trunc_subsecs(0), cursor: Cursor::default() },
            outbox: Outbox::default(),
            filings: FilingCount::default(),
            clock,
            answers: AnswerQuota::default(),
            applicants: Applicants::default(),
            notes: Notes::default(),
        }
    }

    pub fn load(folder: &Folder) -> Result<Ledger> {
        Ok(folder.read_json(layout::LEDGER)?)
    }

    pub fn save(&self, files: &Transaction) -> Result {
        Ok(files.write_json(layout::LEDGER, self)?)
    }
}
