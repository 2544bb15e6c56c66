//! Changes between advances, which the next report announces.

use junkbot_state::{Change, differences};

use super::Game;
use crate::failure::Outcome;
use crate::words;

impl Game {
    /// Records a change and its notice. Returns what it did to the state, in words.
    pub fn rule(&mut self, change: Change) -> Outcome<Vec<String>> {
        let (before, _) = self.record(change.clone())?;
        let effects: Vec<String> = match change {
            Change::Join { .. } => Vec::new(),
            _ => differences(&before, &self.state).iter().map(ToString::to_string).collect(),
        };
        let (nweek, notice) = (self.nweek(), words::notice(&change, &effects));
        match change {
            // Everyone joins in the first nweek, which is no news.
            Change::Join { .. } if nweek == 1 => {}
            Change::Refile(_) => self.book(nweek)?.refiled.push(notice),
            _ => self.book(nweek)?.notices.push(notice),
        }
        Ok(effects)
    }

    /// Makes again the changes that an undo lifted from the nweek that has just opened.
    pub(super) fn restore_carried(&mut self) -> Outcome<Vec<String>> {
        let (nweek, mut lapsed) = (self.nweek(), Vec::new());
        for change in std::mem::take(&mut self.book(nweek)?.carried) {
            match self.state.after(&change) {
                Ok(_) => drop(self.rule(change)?),
                Err(flaw) => lapsed.push(format!(
                    "Lapsed after the undo, because {flaw}: {}",
                    words::change(&change)
                )),
            }
        }
        self.book(nweek)?.notices.extend(lapsed.clone());
        Ok(lapsed)
    }
}
