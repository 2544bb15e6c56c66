//! Deals with incoming mail: keeps it, decides who is speaking, and answers.

mod joining;
mod player_mail;
mod receive;
mod text;

use std::collections::HashSet;

use junkbot_mail::{Address, Incoming, Letter, Origin};
use junkbot_report::notices;

use crate::game::Game;
use crate::layout::{self, MailKind};
use crate::store::outbox::Mail;
use crate::{Host, Result};

/// What became of a mail.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It was for the game, and is kept in `private/inbox`.
    Taken,
    /// It was a stranger's or could not be read, and is kept in `private/aside`.
    SetAside,
    Repeat,
}

pub struct Intake<'a> {
    pub game: Game<'a>,
    /// Whether mail that was set aside is read again.
    reconsiders: bool,
    seen: HashSet<String>,
    /// One line a mail, printed once the mails are safe.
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
        Ok(Intake { game, reconsiders: false, seen: HashSet::new(), log: Vec::new() })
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

    /// Takes a mail from a file, which is named if the mail is set aside.
    pub fn take_from(&mut self, raw: &[u8], file: &std::path::Path) -> Result<Fate> {
        let fate = self.take(raw)?;
        if let Some(line) = self.log.last_mut().filter(|_| fate == Fate::SetAside) {
            *line = format!("{}: {line}", file.display());
        }
        Ok(fate)
    }

    pub fn take(&mut self, raw: &[u8]) -> Result<Fate> {
        let incoming = Incoming::parse(raw);
        let id = incoming.fingerprint();
        let [inbox, aside] = [layout::INBOX, layout::ASIDE].map(|dir| layout::kept_mail(dir, &id));
        let is_kept = |name| self.game.folder.path(name).exists();
        let was_aside = is_kept(&aside);
        if is_kept(&inbox) || (!self.reconsiders && was_aside) || !self.seen.insert(id) {
            self.log.extend(
                self.reconsiders
                    .then(|| "A mail that was already dealt with: nothing changed.".into()),
            );
            return Ok(Fate::Repeat);
        }
        let (fate, line) = match incoming.read() {
            Ok(letter) => self.consider(&letter)?,
            Err(why) => {
                let sender = Letter::sender_of(raw);
                let member = sender.as_ref().and_then(|from| self.game.roster.owner(from));
                let name = member.map(|member| member.name.clone());
                if let Some(from) = sender.as_ref().filter(|_| name.is_some() && !was_aside) {
                    self.answer(
                        from,
                        Mail::new(MailKind::Receipt, notices::unreadable(&why.to_string())),
                    )?;
                }
                let whose = name.map(|name| format!(" from {name}")).unwrap_or_default();
                (Fate::SetAside, format!("A mail{whose} cannot be read, because {why}"))
            }
        };
        self.game.files.write(if fate == Fate::Taken { &inbox } else { &aside }, raw)?;
        if fate == Fate::Taken {
            self.log.push(line);
        } else {
            self.log.push(format!("{line}. It is kept as {aside}."));
            self.game.notes.add(format!("{line}: {aside}"));
        }
        Ok(fate)
    }

    fn consider(&mut self, letter: &Letter) -> Result<(Fate, String)> {
        let from = &letter.from;
        let name = self.game.roster.owner(from).map(|member| member.name.clone());
        Ok(match (&letter.origin, name) {
            (Origin::Bounce { addresses, reason }, _) => {
                (Fate::Taken, self.note_bounce(addresses, reason))
            }
            (Origin::Person, Some(name)) => {
                (Fate::Taken, format!("{name}: {}.", self.handle_player(&name, letter)?))
            }
            (Origin::Person, None) if *from != self.game.settings.address => match self
                .handle_stranger(letter)?
            {
                Some(line) => (Fate::Taken, line),
                None => (Fate::SetAside, format!("{from} is not on the roster, and got no answer")),
            },
            _ => (Fate::Taken, format!("An automatic mail from {from}: passed over.")),
        })
    }

    fn note_bounce(&mut self, addresses: &[Address], reason: &str) -> String {
        let reason = junkbot_mail::without_tokens(reason);
        let owner = addresses.iter().find_map(|address| self.game.roster.owner(address));
        let whom = match owner.map(|member| member.name.clone()) {
            Some(name) => {
                self.game.roster.set_bounce(&name, Some(reason.clone()));
                name.to_string()
            }
            None => addresses.first().map_or("someone".into(), Address::to_string),
        };
        let line = format!("Mail to {whom} bounced: {reason}");
        self.game.notes.add(line.clone());
        line
    }

    /// Queues an answer, unless the address has reached its cap for the hour.
    fn answer(&mut self, to: &Address, mail: Mail) -> Result {
        let game = &mut self.game;
        if !game.answers.spend(to, game.now, game.settings.answers_per_hour) {
            game.notes.add(format!("{to} reached the cap on answers in an hour."));
            return Ok(());
        }
        game.mail(to, game.roster.owner(to), mail)
    }
}
