//! What the moderator is told in `status` and in the next digest.

use std::collections::BTreeMap;

use junkbot_report::digest::Stranger;
use junkbot_report::prose::count;
use junkbot_rules::Name;
use serde::{Deserialize, Serialize};

/// Anyone can send mail, so each source of notes has a share of its own.
const SHARE: usize = 5;
const MOST_URGENT: usize = 20;

#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    /// These are also mailed, without waiting for the digest.
    #[serde(default)]
    urgent: Vec<String>,
    /// About players' mail.
    notes: Vec<String>,
    #[serde(default)]
    notes_by_player: BTreeMap<Name, usize>,
    /// About anyone else's.
    #[serde(default)]
    stray: Vec<String>,
    /// What strangers wrote, each with the note that `status` gives of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    strangers: Vec<(Stranger, String)>,
    #[serde(default)]
    notes_left_out: usize,
}

impl Notes {
    pub fn add_urgent(&mut self, text: String) {
        if self.urgent.len() >= MOST_URGENT {
            self.notes_left_out += 1;
        } else if !self.urgent.contains(&text) {
            self.urgent.push(text);
        }
    }

    pub fn withdraw_urgent(&mut self, text: &str) {
        self.urgent.retain(|note| note != text);
    }

    /// A note on mail from a player's address, or from another.
    pub fn add(&mut self, player: Option<&Name>, text: String) {
        let Some(name) = player else {
            return if self.has_room_for_stranger() {
                self.stray.push(text)
            } else {
                self.notes_left_out += 1
            };
        };
        let used = self.notes_by_player.entry(name.clone()).or_default();
        if *used >= SHARE {
            self.notes_left_out += 1;
        } else if !self.notes.iter().rev().take(SHARE).any(|note| *note == text) {
            *used += 1;
            self.notes.push(text);
        }
    }

    pub fn has_room_for_stranger(&self) -> bool {
        self.stray.len() + self.strangers.len() < SHARE
    }

    pub fn add_stranger(&mut self, stranger: Stranger, note: String) {
        self.strangers.push((stranger, note));
    }

    pub fn take_strangers(&mut self) -> Vec<Stranger> {
        self.strangers.drain(..).map(|(stranger, _)| stranger).collect()
    }

    pub fn urgent(&self) -> &[String] {
        &self.urgent
    }

    /// The most pressing first.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = [&self.urgent[..], &self.notes, &self.stray].concat();
        lines.extend(self.strangers.iter().map(|(_, note)| note.clone()));
        if self.notes_left_out > 0 {
            let notes = count(self.notes_left_out, "more note", "more notes");
            lines.push(format!("And {notes} of these kinds: see private/aside/."));
        }
        lines
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(self).lines()
    }
}
