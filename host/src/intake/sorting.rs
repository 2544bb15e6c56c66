//! Keeps each mail, and decides by its sender who deals with it. Nothing is rendered before that.

use std::collections::HashSet;
use std::path::Path;

use junkbot_mail::{Address, Incoming, Letter, Origin, Unreadable};
use junkbot_report::notices;

use super::proof::{answer, has_key};
use super::{joining, player_mail};
use crate::game::Game;
use crate::layout::{self, MailKind};
use crate::store::answers::Proof;
use crate::store::arrival::Arrival;
use crate::store::outbox::Mail;
use crate::{Host, Result};

/// What became of a mail.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It was for the game, and is kept in `private/inbox`.
    Taken,
    /// It was a stranger's or could not be read, and is kept in `private/aside`.
    SetAside,
    /// It was dealt with before, or is spam.
    Skipped,
}

/// Why a mail was not acted on.
enum Unwanted {
    Stranger(Address),
    Unreadable(Unreadable),
}

impl From<Unreadable> for Unwanted {
    fn from(why: Unreadable) -> Unwanted {
        Unwanted::Unreadable(why)
    }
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
        if is_spam && !head.as_ref().is_ok_and(|letter| self.is_keyed(letter)) {
            return Ok(Fate::Skipped);
        }
        let id = incoming.fingerprint();
        let [inbox, aside] = [layout::INBOX, layout::ASIDE].map(|dir| layout::kept_mail(dir, &id));
        let is_kept = |name| self.game.folder.path(name).exists();
        let was_aside = is_kept(&aside);
        if is_kept(&inbox) || (was_aside && !self.is_by_hand) || !self.seen.insert(id) {
            if self.is_by_hand {
                self.log.push("A mail that was already dealt with: nothing changed.".into());
            }
            return Ok(Fate::Skipped);
        }
        let handled = match head {
            Ok(letter) => self.hand_on(&incoming, letter, arrival)?,
            Err(why) => Err(why.into()),
        };
        let (player, line) = match handled {
            Ok(line) => {
                self.game.files.write(&inbox, raw)?;
                self.log.push(line);
                return Ok(Fate::Taken);
            }
            Err(Unwanted::Stranger(from)) => {
                (None, format!("{from} is not on the roster, and got no answer"))
            }
            Err(Unwanted::Unreadable(why)) => {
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
                (player, format!("A mail{whose} cannot be read, because {why}"))
            }
        };
        self.game.files.write(&aside, raw)?;
        self.log.push(format!("{line}. It is kept as {aside}."));
        self.game.notes.add(player.as_ref(), format!("{line}: {aside}"));
        Ok(Fate::SetAside)
    }

    /// Whether it holds a key or a ticket that its sender was given, however old.
    fn is_keyed(&self, letter: &Letter) -> bool {
        let member = self.game.roster.owner(&letter.from);
        member.is_some_and(|member| letter.tokens.iter().any(|token| member.secret.made(token)))
            || self.game.applicants.proven(&letter.from, &letter.tokens).is_some()
    }

    /// Returns a line for the moderator, if the mail was for the game.
    fn hand_on(
        &mut self,
        incoming: &Incoming,
        mut letter: Letter,
        arrival: Arrival,
    ) -> Result<Result<String, Unwanted>> {
        let game = &mut self.game;
        let from = letter.from.clone();
        let player = game.roster.owner(&from).map(|member| member.name.clone());
        let passed_over = || format!("An automatic mail from {from}: passed over.");
        let is_person =
            letter.origin == Origin::Person && (player.is_some() || from != game.settings.address);
        match (&letter.origin, &player) {
            (Origin::Bounce { addresses, reason }, _) => {
                return Ok(Ok(note_bounce(game, addresses, reason)));
            }
            (_, Some(name)) if is_person || has_key(game, name, &letter) => {}
            (_, None) if is_person && game.settings.open && !game.record.is_over() => {}
            (_, None) if is_person => return Ok(Err(Unwanted::Stranger(from))),
            _ => return Ok(Ok(passed_over())),
        }
        match incoming.add_text(&mut letter) {
            Err(why) if is_person => return Ok(Err(why.into())),
            Err(_) => return Ok(Ok(passed_over())),
            Ok(()) => {}
        }
        Ok(match player {
            Some(name) if is_person => {
                Ok(format!("{name}: {}.", player_mail::handle(game, &name, &letter, arrival)?))
            }
            Some(name) => Ok(match player_mail::handle_automatic(game, &name, &letter, arrival)? {
                Some(words) => format!("{name}: {words}."),
                None => passed_over(),
            }),
            None => joining::handle(game, &letter, arrival)?.ok_or(Unwanted::Stranger(from)),
        })
    }
}

fn harm_note(sequence: u64) -> String {
    let file = layout::harmful_mail(sequence);
    format!(
        "junkbot broke down while reading a mail, which is set aside as {file}. If it holds orders, file them with `junkbot submit`."
    )
}

fn note_bounce(game: &mut Game, addresses: &[Address], reason: &str) -> String {
    let reason = junkbot_mail::without_tokens(reason);
    let owner = addresses.iter().find_map(|address| game.roster.owner(address));
    let player = owner.map(|member| member.name.clone());
    let whom = match &player {
        Some(name) => {
            game.roster.set_bounce(name, Some(reason.clone()));
            name.to_string()
        }
        None => addresses.first().map_or("someone".into(), Address::to_string),
    };
    let line = format!("Mail to {whom} bounced: {reason}");
    game.notes.add(player.as_ref(), line.clone());
    line
}
