//! Composes mail and puts it in the outbox.

use std::sync::atomic::{AtomicU64, Ordering};

use chrono::{DateTime, Utc};
use junkbot_mail::{Address, CLOSING_MARK, Draft, OPENING_MARK, PICTURE_URL, Token};
use junkbot_report::notices::add_tokens;
use junkbot_report::page::{MailFrame, Page};
use junkbot_state::Transaction;
use serde::{Deserialize, Serialize};

use super::roster::Member;
use crate::Result;
use crate::layout::{self, MailKind, MailName};
use crate::settings::{Auth, Settings};

const FRAME: MailFrame =
    MailFrame { opening_mark: OPENING_MARK, closing_mark: CLOSING_MARK, picture_url: PICTURE_URL };

pub struct Mail {
    kind: MailKind,
    page: Page,
    /// The resolved nweek that it tells of.
    about: Option<u32>,
    ticket: Option<Token>,
    /// The `Message-ID` of the mail that it answers.
    answers: Option<String>,
}

impl Mail {
    pub fn new(kind: MailKind, page: Page) -> Mail {
        Mail { kind, page, about: None, ticket: None, answers: None }
    }

    pub fn about(self, nweek: u32) -> Mail {
        Mail { about: Some(nweek), ..self }
    }

    pub fn with_ticket(self, ticket: Token) -> Mail {
        Mail { ticket: Some(ticket), ..self }
    }

    pub fn answering(self, message_id: Option<String>) -> Mail {
        Mail { answers: message_id, ..self }
    }
}

/// What all the mails of one change have in common.
pub struct Sender<'a> {
    pub settings: &'a Settings,
    pub now: DateTime<Utc>,
    /// The nweek that keys are made for.
    pub nweek: u32,
}

impl Sender<'_> {
    /// The mail as it goes over the wire. One for a member carries their key.
    pub fn compose(&self, to: &Address, member: Option<&Member>, mut mail: Mail) -> Vec<u8> {
        let settings = self.settings;
        let key = member.map(|member| member.secret.key(self.nweek));
        let shown_key = if settings.auth == Auth::Key { key.as_ref() } else { None };
        add_tokens(
            &mut mail.page,
            shown_key.map(Token::to_string),
            mail.ticket.as_ref().map(Token::to_string),
        );
        let tokens: Vec<Token> = mail.ticket.into_iter().chain(key).collect();
        Draft {
            sender_name: &settings.title,
            from: &settings.address,
            to,
            date: self.now,
            subject: &format!("{}: {}", settings.title, mail.page.title),
            tokens: &tokens,
            answers: mail.answers.as_deref(),
            is_answer: mail.answers.is_some()
                || matches!(mail.kind, MailKind::Receipt | MailKind::Confirm),
            text: mail.page.mail_text(&FRAME),
            html: mail.page.mail_html(&FRAME),
            picture: mail.page.picture(),
        }
        .build()
    }
}

/// Counts the mails that have ever been queued.
#[derive(Default, Serialize, Deserialize)]
pub struct Outbox(AtomicU64);

impl Outbox {
    pub fn has_been_used(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }

    pub fn queue(
        &self,
        sender: &Sender,
        to: &Address,
        member: Option<&Member>,
        mail: Mail,
        files: &Transaction,
    ) -> Result {
        let name = MailName {
            number: self.0.fetch_add(1, Ordering::Relaxed) + 1,
            kind: mail.kind,
            nweek: mail.about.unwrap_or(sender.nweek),
            member: member.map(|member| member.id),
        };
        Ok(files.write(&format!("{}/{name}", layout::OUTBOX), &sender.compose(to, member, mail))?)
    }
}
