//! Resolves the open nweek and queues its reports.

use junkbot_engine::{Dice, Event};
use junkbot_rules::Name;
use junkbot_state::{Advance, Change, Entry, Filed, Source, State};

use super::book::Resolved;
use super::clock::Clock;
use super::{Book, Game, Kind, Mail, recorded_state};
use crate::failure::{Failure, Outcome};
use crate::house;
use crate::page::Page;
use crate::words::{self, Chronicle};

/// An nweek that has been resolved.
pub struct Played {
    pub before: State,
    pub events: Vec<Event>,
    /// What the moderator should know.
    pub digest: Page,
}

impl Game {
    /// The open nweek's orders in the order of filing, with its dice.
    pub fn gather(&mut self) -> Outcome<Advance> {
        if self.is_over() {
            return Err(Failure::new("the game is over").hint(
                "to play on, `junkbot undo` the last nweek and `junkbot amend` the way to win",
            ));
        }
        let nweek = self.nweek();
        self.book(nweek)?;
        let book = &self.books[&nweek];
        let filed = |player: &Name, source, steps| Filed { player: player.clone(), source, steps };
        let sent = book.orders.iter().filter(|(name, _)| self.state.world.find(name).is_some());
        let mut orders: Vec<(u64, Filed)> = sent
            .map(|(name, order)| (order.filing, filed(name, order.source, order.steps.clone())))
            .collect();
        // A reopened nweek has its standing and house orders in the book already.
        for member in self.roster.iter().filter(|_| !self.is_reopened()) {
            if (member.standing.is_none() && member.house.is_none())
                || book.orders.contains_key(&member.name)
            {
                continue;
            }
            let Some(id) = self.state.world.find(&member.name) else { continue };
            if let Some(standing) = &member.standing {
                orders.push((
                    standing.filing,
                    filed(&member.name, Source::Standing, standing.steps.clone()),
                ));
            } else if let Some(style) = member.house {
                orders.push((
                    u64::MAX,
                    filed(&member.name, Source::House, house::steps(&self.state, id, style)),
                ));
            }
        }
        orders.sort_by_cached_key(|(filing, _)| *filing);
        let dice = |nweek| Dice::for_nweek(&self.ledger.dice_secret, nweek);
        Ok(Advance {
            seed: dice(nweek).seed().into(),
            next_commitment: dice(nweek + 1).commitment(),
            orders: orders.into_iter().map(|(_, filed)| filed).collect(),
            remarks: book.remarks.clone(),
        })
    }

    pub fn advance(&mut self) -> Outcome<Played> {
        let (nweek, was_reopened) = (self.nweek(), self.is_reopened());
        let advance = self.gather()?;
        let sources = words::sources(&self.state, &advance);
        self.save_state()?;
        let state_hash = self.ledger.state_hash.clone();
        let (before, events) = self.record(Change::Advance(advance))?;
        self.book(nweek + 1)?.previous = Some(Resolved { entry: self.ledger.entries, state_hash });
        self.ledger.frontier = self.frontier().max(nweek + 1);
        self.restart_clock(was_reopened);

        // The book is finished with, so it need not be written again.
        let book = self.books.remove(&nweek).unwrap_or_default();
        let silent =
            before.world.players().iter().zip(&sources).filter(|(_, source)| source.is_none());
        let missed =
            silent.map(|(p, _)| (p.name.clone(), book.missed.get(&p.name).unwrap_or(&0) + 1));
        self.book(nweek + 1)?.missed = missed.collect();
        let mut notes = self.restore_carried()?;
        notes.append(&mut self.ledger.notes);
        self.ledger.applicants.retain(|applicant| applicant.ticket.turn() + 2 > nweek);

        let scene = self.scene();
        let chronicle = Chronicle::new(&before, &events, &sources, &book);
        let readers = self.roster.people().filter(|m| self.state.world.find(&m.name).is_some());
        let next_book = &self.books[&(nweek + 1)];
        self.post_to_each(&readers.collect::<Vec<_>>(), |member| {
            Mail::new(Kind::Report(nweek), words::report(&scene, &chronicle, member, next_book))
        })?;
        if let Some(list) = &self.settings.public_report {
            self.post(
                list,
                None,
                Mail::new(Kind::Public(nweek), words::public_report(&scene, &chronicle)),
            )?;
        }
        let failed = self.folder.list("failed")?;
        let digest =
            words::digest(&scene, &chronicle, &self.roster, &next_book.missed, &notes, &failed);
        if let Some(moderator) = &self.settings.moderator {
            self.post(moderator, None, Mail::new(Kind::Digest(nweek), digest.clone()))?;
        }
        Ok(Played { before, events, digest })
    }

    fn restart_clock(&mut self, was_reopened: bool) {
        let old = &self.ledger.clock;
        // After an undo, the old deadline was that of a later nweek and is no anchor.
        let anchor = if was_reopened { chrono::DateTime::UNIX_EPOCH } else { old.deadline };
        let deadline = self.settings.schedule.next_deadline(anchor, self.now);
        let paused = old.paused.map(|_| self.now);
        self.ledger.clock = Clock::new(&self.settings, self.now, deadline);
        self.ledger.clock.paused = paused;
    }

    /// The last resolved nweek: its state, its advance, and that entry's number.
    pub(super) fn last_resolved(&mut self) -> Outcome<(State, Advance, u32)> {
        let nweek = self.nweek() - 1;
        let Some(resolved) = self.book(nweek + 1)?.previous.clone() else {
            let message = format!("{} is missing", Book::file(nweek + 1));
            return Err(Failure::new(message).hint("take it from a backup"));
        };
        let name = format!("history/{:06}-advance.json", resolved.entry);
        let Change::Advance(advance) = self.folder.read_json::<Entry>(&name)?.change else {
            return Err(
                Failure::new(format!("{name} is not an advance")).hint("take it from a backup")
            );
        };
        let (state, _) = recorded_state(&self.folder, nweek, &resolved.state_hash)?;
        Ok((state, advance, resolved.entry))
    }

    /// Queues a player's report on the last nweek again, to their address and key of today.
    pub fn post_report_again(&mut self, names: &[Name]) -> Outcome {
        let nweek = self.nweek() - 1;
        let (before, advance, _) = self.last_resolved()?;
        let sources = words::sources(&before, &advance);
        let (_, events) = before.after(&Change::Advance(advance)).map_err(Failure::new)?;
        let (book, next_book) =
            (Book::load(&self.folder, nweek)?, Book::load(&self.folder, nweek + 1)?);
        let (scene, chronicle) = (self.scene(), Chronicle::new(&before, &events, &sources, &book));
        let members: Vec<_> = names.iter().filter_map(|name| self.roster.get(name)).collect();
        self.post_to_each(&members, |member| {
            Mail::new(Kind::Copy(nweek), words::report(&scene, &chronicle, member, &next_book))
        })
    }
}
