//! What the moderator is told in `status` and in the next digest.

use serde::{Deserialize, Serialize};

/// So that a flood of junk mail cannot grow the ledger or the digest without end.
const MOST_NOTES: usize = 100;

#[derive(Default, Serialize, Deserialize)]
pub struct Notes(Vec<String>);

impl Notes {
    pub fn add(&mut self, text: String) {
        match self.0.len() {
            MOST_NOTES => self.0.push("There was more: see private/aside/.".into()),
            ..MOST_NOTES if !self.0.contains(&text) => self.0.push(text),
            _ => {}
        }
    }

    pub fn lines(&self) -> Vec<String> {
        self.0.clone()
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(self).lines()
    }
}
