//! Puts mail in the outbox.

use std::sync::atomic::Ordering;

use junkbot_mail::{Address, Draft, Token};
use rayon::prelude::*;

use super::{Game, Member};
use crate::failure::Outcome;
use crate::page::Page;
use crate::progress::Progress;
use crate::settings::Auth;
use crate::words::{self, Scene};

/// What a mail is, as its file name says.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Welcome,
    Receipt,
    Confirm,
    Reminder,
    Deadline,
    Report(u32),
    Copy(u32),
    Public(u32),
    Digest(u32),
    Correction,
    Notice,
}

impl Kind {
    fn word(self) -> &'static str {
        match self {
            Kind::Welcome => "welcome",
            Kind::Receipt => "receipt",
            Kind::Confirm => "confirm",
            Kind::Reminder => "reminder",
            Kind::Deadline => "deadline",
            Kind::Report(_) => "report",
            Kind::Copy(_) => "copy",
            Kind::Public(_) => "public",
            Kind::Digest(_) => "digest",
            Kind::Correction => "correction",
            Kind::Notice => "notice",
        }
    }
}

/// What the name of a queued mail tells: `00000012-report-n3-p7.eml`.
pub struct Queued<'a> {
    pub kind: &'a str,
    pub nweek: u32,
    /// The member's id, or 0 for anyone else.
    pub member: u32,
}

impl Queued<'_> {
    pub fn named(file: &str) -> Option<Queued<'_>> {
        let mut words = file.strip_suffix(".eml")?.split('-').skip(1);
        let kind = words.next()?;
        let mut number = |letter| words.next()?.strip_prefix(letter)?.parse().ok();
        Some(Queued { kind, nweek: number('n')?, member: number('p')? })
    }
}

pub struct Mail {
    pub kind: Kind,
    pub page: Page,
    pub ticket: Option<Token>,
    /// The `Message-ID` of the mail that it answers.
    pub answers: Option<String>,
}

impl Mail {
    pub fn new(kind: Kind, page: Page) -> Mail {
        Mail { kind, page, ticket: None, answers: None }
    }
}

impl Game {
    /// What every mail needs to know of the game.
    pub fn scene(&self) -> Scene<'_> {
        let deadline = self.is_running().then_some(self.ledger.clock.deadline);
        Scene::new(&self.state, &self.settings, self.frontier(), deadline)
    }

    /// Queues a mail. One for a member carries their key.
    pub fn post(&self, to: &Address, member: Option<&Member>, mut mail: Mail) -> Outcome {
        let key = member.map(|member| member.secret.key(self.frontier()));
        let shown_key = key.as_ref().filter(|_| self.settings.auth == Auth::Key);
        words::sign(&mut mail.page, shown_key, mail.ticket.as_ref());
        let tokens: Vec<Token> = mail.ticket.into_iter().chain(key).collect();
        let draft = Draft {
            sender_name: &self.settings.title,
            from: &self.settings.address,
            to,
            date: self.now,
            subject: &format!("{}: {}", self.settings.title, mail.page.title),
            tokens: &tokens,
            answers: mail.answers.as_deref(),
            is_answer: mail.answers.is_some() || matches!(mail.kind, Kind::Receipt | Kind::Confirm),
            text: mail.page.mail_text(),
            html: mail.page.mail_html(),
            picture: mail.page.picture(),
        };
        let nweek = match mail.kind {
            Kind::Report(nweek) | Kind::Copy(nweek) | Kind::Public(nweek) | Kind::Digest(nweek) => {
                nweek
            }
            _ => self.frontier(),
        };
        let number = self.next_mail.fetch_add(1, Ordering::Relaxed) + 1;
        let (kind, id) = (mail.kind.word(), member.map_or(0, |member| member.id));
        Ok(self
            .files
            .write(&format!("outbox/{number:08}-{kind}-n{nweek}-p{id}.eml"), &draft.build())?)
    }

    /// Queues a mail to each of these members who has an address, on every core.
    pub fn post_to_each(
        &self,
        members: &[&Member],
        write: impl Fn(&Member) -> Mail + Sync,
    ) -> Outcome {
        let progress = Progress::start("Writing mail", members.len());
        members.par_iter().with_min_len(8).try_for_each(|member| {
            progress.tick();
            member.addresses.first().map_or(Ok(()), |to| self.post(to, Some(member), write(member)))
        })
    }

    /// Queues a mail to one player.
    pub fn post_to(&self, name: &junkbot_rules::Name, mail: Mail) -> Outcome {
        let addressed = self.roster.get(name).and_then(|m| Some((m, m.addresses.first()?)));
        addressed.map_or(Ok(()), |(member, to)| self.post(to, Some(member), mail))
    }
}
