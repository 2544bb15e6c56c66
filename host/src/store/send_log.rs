//! What sending remembers between runs: the last day's mails, and whom the server keeps putting off.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;

use chrono::{DateTime, Utc};
use junkbot_mail::Address;
use junkbot_state::Folder;
use serde::{Deserialize, Serialize};

use super::side_file;
use super::version::Format;
use crate::error::writing;
use crate::{Result, layout};

const DAY: u64 = 24 * 60 * 60;
const TO_STRANGER: &str = " stranger";

/// A line for each mail of the last 24 hours, for the provider's cap.
pub struct SendLog {
    file: File,
    folder: Folder,
    sent: usize,
    to_strangers: usize,
}

impl SendLog {
    pub fn load(folder: &Folder, now: DateTime<Utc>) -> Result<SendLog> {
        let text = fs::read_to_string(folder.path(layout::SEND_LOG)).unwrap_or_default();
        let is_recent = |line: &&str| {
            let time = line.trim_end_matches(TO_STRANGER).parse::<i64>();
            time.is_ok_and(|time| time.abs_diff(now.timestamp()) < DAY)
        };
        let recent: Vec<&str> = text.lines().filter(is_recent).collect();
        let kept: String = recent.iter().flat_map(|line| [line, "\n"]).collect();
        Ok(SendLog {
            file: side_file::replace(folder, layout::SEND_LOG, kept.as_bytes())?,
            folder: folder.clone(),
            sent: recent.len(),
            to_strangers: recent.iter().filter(|line| line.ends_with(TO_STRANGER)).count(),
        })
    }

    pub fn sent(&self) -> usize {
        self.sent
    }

    pub fn to_strangers(&self) -> usize {
        self.to_strangers
    }

    pub fn add(&mut self, now: DateTime<Utc>, is_to_stranger: bool) -> Result {
        self.sent += 1;
        self.to_strangers += usize::from(is_to_stranger);
        let line =
            format!("{}{}\n", now.timestamp(), if is_to_stranger { TO_STRANGER } else { "" });
        self.file.write_all(line.as_bytes()).map_err(writing(&self.folder.path(layout::SEND_LOG)))
    }
}

/// Since when each waiting mail has been put off, by the name of its file.
#[derive(Default, Serialize, Deserialize)]
pub struct Deferrals {
    format: Format,
    mails: HashMap<String, DateTime<Utc>>,
    /// The same mails' recipients, whose turn comes last.
    recipients: Vec<Address>,
}

impl Deferrals {
    /// A file that is missing or damaged only starts the count again.
    pub fn load(folder: &Folder) -> Deferrals {
        folder.read_json(layout::DEFERRED).unwrap_or_default()
    }

    pub fn save(&self, folder: &Folder) -> Result {
        if self.mails.is_empty() && !folder.path(layout::DEFERRED).exists() {
            return Ok(());
        }
        side_file::replace_json(folder, layout::DEFERRED, self)
    }

    pub fn has_recipient(&self, to: &Address) -> bool {
        self.recipients.contains(to)
    }

    /// Returns since when the mail has been put off.
    pub fn add(&mut self, file: &str, to: &Address, now: DateTime<Utc>) -> DateTime<Utc> {
        if !self.has_recipient(to) {
            self.recipients.push(to.clone());
        }
        self.add_mail(file, now)
    }

    /// The same, for a mail that waits through no fault of its recipient's.
    pub fn add_mail(&mut self, file: &str, now: DateTime<Utc>) -> DateTime<Utc> {
        *self.mails.entry(file.into()).and_modify(|since| *since = now.min(*since)).or_insert(now)
    }

    pub fn remove(&mut self, file: &str, to: &Address) {
        self.mails.remove(file);
        self.recipients.retain(|recipient| recipient != to);
    }

    /// Forgets mail that has left the outbox in another way, as by an undo.
    pub fn keep_only(&mut self, files: &[String]) {
        self.mails.retain(|file, _| files.binary_search(file).is_ok());
    }
}
