//! Keeps each mail once, and records what became of it.

use std::collections::HashSet;
use std::path::Path;

use junkbot_mail::{Incoming, Letter};
use junkbot_report::digest::Stranger;
use junkbot_report::notices;

use super::proof::{answer, is_keyed};
use super::routing::{self, Dealt, Verdict, Writer};
use crate::game::Game;
use crate::layout::{self, MailKind};
use crate::store::answers::Proof;
use crate::store::arrival::Arrival;
use crate::store::outbox::Mail;
use crate::store::received::Entry;
use crate::{Host, Result};

/// What became of a mail.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It was for the game, and is kept in `private/inbox`.
    Taken,
    /// It was a stranger's or could not be read, and is kept in `private/aside`.
    SetAside,
    /// It was dealt with before, is spam, or is another game's.
    Skipped,
}

pub struct Intake<'a> {
    pub game: Game<'a>,
    /// Whether someone handed the mail over, and so hears of repeats and gets a second reading of
    /// what was set aside.
    is_by_hand: bool,
    seen: HashSet<String>,
    /// One line a mail, told once the mails are safe.
    log: Vec<String>,
}

impl<'a> Intake<'a> {
    pub fn open(host: &'a Host) -> Result<Intake<'a>> {
        let mut game = Game::open_as_recorded(host)?;
        // A damaged state file is no reason to lose orders.
        if let Some(damage) = game.record.damage() {
            game.observer.warn(&format!("warning: {damage}"));
        }
        game.answers.forget_old(game.now);
        game.messages.forget_old(game.now);
        Ok(Intake { game, is_by_hand: false, seen: HashSet::new(), log: Vec::new() })
    }

    pub fn open_by_hand(host: &'a Host) -> Result<Intake<'a>> {
        Ok(Intake { is_by_hand: true, ..Intake::open(host)? })
    }

    /// Commits, and then tells of each mail.
    pub fn close(self) -> Result {
        let observer = self.game.observer;
        self.game.commit()?;
        if !self.log.is_empty() {
            observer.done(&self.log.join("\n"));
        }
        Ok(())
    }

    /// Takes a mail that arrives now. Its file, if it has one, is named if it is set aside.
    pub fn take_new(&mut self, raw: &[u8], file: Option<&Path>) -> Result {
        let arrival = self.game.filings.arrive(None);
        if let (Fate::SetAside, Some(file), Some(line)) =
            (self.take(raw, arrival, false)?, file, self.log.last_mut())
        {
            *line = format!("{}: {line}", file.display());
        }
        Ok(())
    }

    /// Keeps a mail that junkbot broke down on, without reading it. Returns the note about it.
    pub fn set_aside_unread(&mut self, raw: &[u8], sequence: u64) -> Result<String> {
        self.game.files.write(&layout::harmful_mail(sequence), raw)?;
        let note = harm_note(sequence);
        self.game.notes.add_urgent(note.clone());
        Ok(note)
    }

    /// Takes back [`Intake::set_aside_unread`], for a mail that has now been read.
    pub fn clear_suspect(&mut self, sequence: u64) {
        self.game.files.remove(&layout::harmful_mail(sequence));
        self.game.notes.withdraw_urgent(&harm_note(sequence));
    }

    pub fn take(&mut self, raw: &[u8], arrival: Arrival, is_spam: bool) -> Result<Fate> {
        let incoming = Incoming::parse(raw);
        let head = incoming.head();
        if is_spam && !head.as_ref().is_ok_and(|letter| is_keyed(&self.game, letter)) {
            return Ok(Fate::Skipped);
        }
        let id = incoming.fingerprint();
        let [inbox, aside] = [layout::INBOX, layout::ASIDE].map(|dir| layout::kept_mail(dir, &id));
        let is_kept = |name| self.game.folder.path(name).exists();
        let was_aside = is_kept(&aside);
        if is_kept(&inbox) || (was_aside && !self.is_by_hand) || !self.seen.insert(id.clone()) {
            if self.is_by_hand {
                self.log.push("A mail that was already dealt with: nothing changed.".into());
            }
            return Ok(Fate::Skipped);
        }
        let verdict = match head {
            Ok(letter) => routing::hand_on(&mut self.game, &incoming, letter, arrival)?,
            Err(why) => Verdict::Unreadable(why),
        };
        let (player, line, quoted) = match verdict {
            Verdict::Dealt(dealt) => return self.keep(raw, id, dealt).map(|()| Fate::Taken),
            Verdict::NotOurs(why) => {
                self.log.extend(self.is_by_hand.then(|| format!("{why}: passed over.")));
                return Ok(Fate::Skipped);
            }
            Verdict::Stranger(from, words) => {
                let line = format!("{from} is not on the roster, and got no answer");
                (None, line, words.map(|words| Stranger { from: from.to_string(), words }))
            }
            Verdict::Unreadable(why) => {
                let from = Letter::sender_of(raw);
                let player = from
                    .as_ref()
                    .and_then(|from| self.game.roster.owner(from))
                    .map(|m| m.name.clone());
                if let (Some(from), Some(_), false) = (&from, &player, was_aside) {
                    let mail = Mail::new(MailKind::Receipt, notices::unreadable(&why.to_string()));
                    answer(&mut self.game, from, Proof::Unproven, mail)?;
                }
                let whose = player.as_ref().map(|name| format!(" from {name}")).unwrap_or_default();
                (player, format!("A mail{whose} cannot be read, because {why}"), None)
            }
        };
        self.game.files.write(&aside, raw)?;
        self.log.push(format!("{line}. It is kept as {aside}."));
        match quoted {
            Some(stranger) => self.game.notes.add_stranger(stranger, format!("{line}: {aside}")),
            None => self.game.notes.add(player.as_ref(), format!("{line}: {aside}")),
        }
        Ok(Fate::SetAside)
    }

    fn keep(&mut self, raw: &[u8], fingerprint: String, dealt: Dealt) -> Result {
        let game = &mut self.game;
        game.files.write(&layout::kept_mail(layout::INBOX, &fingerprint), raw)?;
        let Some(Writer { name, id, is_proven, message_id }) = dealt.player else {
            self.log.push(dealt.words);
            return Ok(());
        };
        self.log.push(format!("{name}: {}.", dealt.words));
        let entry =
            Entry { time: game.now, fingerprint, outcome: dealt.words, is_proven, message_id };
        game.orders.edit(game.record.frontier())?.received.add(id, entry);
        Ok(())
    }
}

fn harm_note(sequence: u64) -> String {
    let file = layout::harmful_mail(sequence);
    format!(
        "junkbot broke down while reading a mail, which is set aside as {file}. If it holds orders, file them with `junkbot submit`."
    )
}
