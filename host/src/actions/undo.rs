//! Reopens the last resolved nweek.

use std::collections::HashSet;

use junkbot_state::{Change, Entry, Folder};

use super::{Game, Kind, Mail, Order, Queued};
use crate::failure::Outcome;
use crate::words;

/// What an undo did about the reports.
pub struct Undone {
    pub withdrawn: usize,
    pub corrected: usize,
}

impl Game {
    pub fn undo(&mut self, why: &str) -> Outcome<Undone> {
        let (left, nweek) = (self.nweek(), self.nweek() - 1);
        let (state, advance, entry) = self.last_resolved()?;
        self.carry_changes_of(left, entry as usize)?;
        self.record(Change::Undo { why: why.into() })?;
        let undone = std::mem::replace(&mut self.state, state);
        self.files.remove(&Folder::state_name(left));

        let mut sent = std::mem::take(&mut self.book(nweek)?.orders);
        for filed in advance.orders {
            let text = sent.remove(&filed.player).map(|order| order.text).unwrap_or_default();
            let filing = self.ledger.next_filing();
            let order = Order { filing, source: filed.source, steps: filed.steps, text };
            self.book(nweek)?.orders.insert(filed.player, order);
        }
        self.book(nweek)?.corrections.push(why.into());

        let withdrawn = self.withdraw_mail_after(nweek)?;
        let was_told = |id, name| !withdrawn.contains(&id) && undone.world.find(name).is_some();
        let told: Vec<_> = self.roster.people().filter(|m| was_told(m.id, &m.name)).collect();
        let scene = self.scene();
        let correction =
            |name| Mail::new(Kind::Correction, words::correction(&scene, &undone, name, why));
        self.post_to_each(&told, |member| correction(Some(member.name.clone())))?;
        if let Some(list) = self.settings.public_report.as_ref().filter(|_| !withdrawn.contains(&0))
        {
            self.post(list, None, correction(None))?;
        }
        Ok(Undone { withdrawn: withdrawn.len(), corrected: told.len() })
    }

    /// Keeps the joins, removals, rulings and amendments of the nweek that is being left.
    fn carry_changes_of(&mut self, left: u32, since: usize) -> Outcome {
        let mut carried = Vec::new();
        for name in self.folder.history()?.iter().skip(since) {
            if ["-join", "-leave", "-ruling", "-amend"].iter().any(|kind| name.contains(kind)) {
                let entry: Entry = self.folder.read_json(name)?;
                carried.extend((entry.nweek == left).then_some(entry.change));
            }
        }
        let book = self.book(left)?;
        book.carried.splice(..0, carried);
        book.notices.clear();
        Ok(())
    }

    /// Removes unsent mail that tells of an nweek's results. Returns whose reports they were.
    fn withdraw_mail_after(&mut self, nweek: u32) -> Outcome<HashSet<u32>> {
        let mut readers = HashSet::new();
        for dir in ["outbox", "failed"] {
            for file in self.folder.list(dir)? {
                let Some(mail) = Queued::named(&file) else { continue };
                match mail.kind {
                    "report" | "public" if mail.nweek == nweek => drop(readers.insert(mail.member)),
                    "copy" if mail.nweek == nweek => {}
                    "reminder" | "deadline" if mail.nweek > nweek => {}
                    _ => continue,
                }
                self.files.remove(&format!("{dir}/{file}"));
                self.files.remove(&format!("{dir}/{file}.why"));
            }
        }
        Ok(readers)
    }
}
