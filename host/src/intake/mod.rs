//! Deals with incoming mail: keeps it, decides who is speaking, and answers.

mod filing;
mod joining;
mod player_mail;

use std::collections::HashSet;

use chrono::TimeDelta;
use junkbot_mail::{Address, Letter, Origin, fingerprint};
use junkbot_rules::{Name, Reading, Request};

pub use filing::Filing;

use crate::context::Context;
use crate::failure::Outcome;
use crate::game::{Game, Kind, Mail};
use crate::words;

/// What became of a mail.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It was for the game, and is kept in `private/inbox`.
    Taken,
    /// It was a stranger's or could not be read, and is kept in `private/aside`.
    SetAside,
    Repeat,
}

pub struct Desk {
    pub game: Game,
    /// Whether mail that was set aside gets another hearing.
    pub reconsiders: bool,
    seen: HashSet<String>,
    /// One line a mail, printed once the mails are safe.
    log: Vec<String>,
}

impl Desk {
    pub fn open(context: &Context) -> Outcome<Desk> {
        let mut game = Game::open_as_recorded(context)?;
        // A damaged state file is no reason to lose orders.
        game.tampering().into_iter().for_each(|fault| note!("warning: {}", fault.message));
        let hour_ago = game.now - TimeDelta::hours(1);
        game.ledger.answers.retain(|_, times| {
            times.retain(|time| *time > hour_ago);
            !times.is_empty()
        });
        Ok(Desk { game, reconsiders: false, seen: HashSet::new(), log: Vec::new() })
    }

    /// Commits, and then prints a line for each mail.
    pub fn close(self, print: fn(&str)) -> Outcome {
        self.game.commit()?;
        if !self.log.is_empty() {
            print(&self.log.join("\n"));
        }
        Ok(())
    }

    /// Takes a mail from a file, which is named if the mail is set aside.
    pub fn take_from(&mut self, raw: &[u8], file: &std::path::Path) -> Outcome<Fate> {
        let fate = self.take(raw)?;
        if let Some(line) = self.log.last_mut().filter(|_| fate == Fate::SetAside) {
            *line = format!("{}: {line}", file.display());
        }
        Ok(fate)
    }

    pub fn take(&mut self, raw: &[u8]) -> Outcome<Fate> {
        let id = fingerprint(raw);
        let [inbox, aside] = ["inbox", "aside"].map(|dir| format!("private/{dir}/{id}.eml"));
        let is_kept = |name| self.game.folder.path(name).exists();
        let was_aside = is_kept(&aside);
        if is_kept(&inbox) || (!self.reconsiders && was_aside) || !self.seen.insert(id) {
            self.log.extend(
                self.reconsiders
                    .then(|| "A mail that was already dealt with: nothing changed.".into()),
            );
            return Ok(Fate::Repeat);
        }
        let (fate, line) = match Letter::read(raw) {
            Ok(letter) => self.consider(&letter)?,
            Err(why) => {
                let sender = Letter::sender_of(raw);
                let member = sender.as_ref().and_then(|from| self.game.roster.owner(from));
                let name = member.map(|member| member.name.clone());
                if let Some(from) = sender.as_ref().filter(|_| name.is_some() && !was_aside) {
                    self.answer(from, Mail::new(Kind::Receipt, words::unreadable(&why)))?;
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
            self.game.ledger.note(format!("{line}: {aside}"));
        }
        Ok(fate)
    }

    fn consider(&mut self, letter: &Letter) -> Outcome<(Fate, String)> {
        let from = &letter.from;
        let name = self.game.roster.owner(from).map(|member| member.name.clone());
        Ok(match (&letter.origin, name) {
            (Origin::Bounce { addresses, reason }, _) => {
                (Fate::Taken, self.bounced(addresses, reason))
            }
            (Origin::Person, Some(name)) => {
                (Fate::Taken, format!("{name}: {}.", self.hear_player(&name, letter)?))
            }
            (Origin::Person, None) if *from != self.game.settings.address => match self
                .hear_stranger(letter)?
            {
                Some(line) => (Fate::Taken, line),
                None => (Fate::SetAside, format!("{from} is not on the roster, and got no answer")),
            },
            _ => (Fate::Taken, format!("An automatic mail from {from}: passed over.")),
        })
    }

    fn bounced(&mut self, addresses: &[Address], reason: &str) -> String {
        let reason = junkbot_mail::without_tokens(reason);
        let owner = addresses.iter().find_map(|address| self.game.roster.owner(address));
        let whom = match owner.map(|member| member.name.clone()) {
            Some(name) => {
                self.game.roster.update(&name, |member| member.bounce = Some(reason.clone()));
                name.to_string()
            }
            None => addresses.first().map_or("someone".into(), Address::to_string),
        };
        let line = format!("Mail to {whom} bounced: {reason}");
        self.game.ledger.note(line.clone());
        line
    }

    /// The text to act on: the body, or else an attached file, or else a request in the subject.
    fn reading_of(&self, letter: &Letter) -> (String, Reading) {
        let read = |text: &str| {
            let text = junkbot_mail::without_tokens(text);
            let reading = self.game.read(&text);
            (text, reading)
        };
        let body = read(&letter.typed.text);
        let has_orders =
            |reading: &Reading| !reading.steps.is_empty() || !reading.faults.is_empty();
        let mut attached = letter.attachments.iter().map(|typed| read(&typed.text));
        if has_orders(&body.1) {
            return body;
        }
        match attached.find(|(_, reading)| !reading.is_only_chat()) {
            // The file comes first, so that its lines keep their numbers.
            Some((file, _)) if !body.1.requests.contains(&Request::Cancel) => {
                return read(&format!("{file}\n\n{}", body.0));
            }
            Some((file, _)) => return read(&format!("{}\n\n{file}", body.0)),
            None if !body.1.is_only_chat() => return body,
            None => {}
        }
        let is_harmless = |r: &Request| {
            matches!(r, Request::Join(_) | Request::Help | Request::Rules | Request::Status)
        };
        let in_subject = || {
            let is_request = |(_, r): &(String, Reading)| {
                matches!(&r.requests[..], [only] if is_harmless(only))
                    && r.steps.is_empty()
                    && r.faults.is_empty()
            };
            Some(read(&letter.subject)).filter(is_request)
        };
        in_subject().unwrap_or(body)
    }

    /// Queues an answer, unless the address has had its fill this hour.
    fn answer(&mut self, to: &Address, mail: Mail) -> Outcome {
        let game = &mut self.game;
        let times = game.ledger.answers.entry(to.clone()).or_default();
        if times.len() >= game.settings.answers_per_hour {
            game.ledger.note(format!("{to} reached the cap on answers in an hour."));
            return Ok(());
        }
        times.push(game.now);
        game.post(to, game.roster.owner(to), mail)
    }

    /// Whether anyone but the player and the game has seen the mail.
    fn went_to_others(&self, name: &Name, letter: &Letter) -> bool {
        let game = &self.game.settings.address;
        let is_own =
            |address: &Address| self.game.roster.owner(address).is_some_and(|m| m.name == *name);
        let others = letter.recipients.iter().filter(|to| *to != game && !is_own(to)).count();
        // A game that does not know its address is one of the recipients.
        letter.via_list
            || others
                > usize::from(
                    game.as_str() == crate::settings::NO_ADDRESS
                        && !letter.recipients.contains(game),
                )
    }
}
