//! A stranger's mail, which matters only if it asks to join an open game.

use chrono::TimeDelta;
use junkbot_mail::{Letter, Token};
use junkbot_rules::{Name, Request};
use junkbot_state::Source;

use super::Desk;
use crate::failure::Outcome;
use crate::game::{Applicant, Kind, Mail};
use crate::words::{self, Receipt};

/// Forged requests could otherwise turn the game into a source of spam.
const MOST_APPLICANTS_AN_HOUR: usize = 100;

impl Desk {
    /// Returns a line for the moderator, if the mail was acted on.
    pub(super) fn hear_stranger(&mut self, letter: &Letter) -> Outcome<Option<String>> {
        if !self.game.settings.open || self.game.is_over() {
            return Ok(None);
        }
        let from = &letter.from;
        let (text, reading) = self.reading_of(letter);
        let asked = reading.requests.iter().find_map(|request| match request {
            Request::Join(name) => Some(name.clone()),
            _ => None,
        });
        let applicants = &self.game.ledger.applicants;
        let pending = applicants.iter().find(|applicant| applicant.address == *from).cloned();
        let is_proven =
            pending.as_ref().is_some_and(|pending| letter.tokens.contains(&pending.ticket));
        let confirmed = pending.as_ref().filter(|_| is_proven);
        let recent = applicants.iter().filter(|a| a.asked > self.game.now - TimeDelta::hours(1));
        let may_answer =
            is_proven || (pending.is_none() && recent.count() < MOST_APPLICANTS_AN_HOUR);
        let agrees = is_proven && (asked.is_some() || reading.requests.contains(&Request::Confirm));
        let wanted =
            asked.or(confirmed.map(|a| a.name.as_ref().map(Name::to_string).unwrap_or_default()));
        let Some(wanted) = wanted.filter(|_| may_answer) else { return Ok(None) };

        let name = wanted.parse::<Name>().map_err(|error| error.to_string());
        let name = name.and_then(|name| self.game.check_name(&name).map(|()| name));
        let name = name.and_then(|name| match name.as_str().contains('@') {
            true => Err("names are public, so an address cannot be one".into()),
            false => Ok(name),
        });
        self.game.ledger.applicants.retain(|applicant| applicant.address != *from);
        if let Some(name) = name.as_ref().ok().filter(|_| agrees) {
            self.game.roster.add(name.clone(), vec![from.clone()], None);
            self.game.admit(vec![name.clone()], true)?;
            if !reading.steps.is_empty() || !reading.faults.is_empty() {
                let mut reading = reading;
                reading.requests.retain(|request| matches!(request, Request::Say(_)));
                let filing =
                    self.game.file(name, self.game.frontier(), &text, &reading, Source::Mail)?;
                let receipt =
                    Receipt { name, reading: &reading, filing: &filing, asides: Vec::new() };
                self.answer(
                    from,
                    Mail::new(Kind::Receipt, words::receipt(&self.game.scene(), &receipt)),
                )?;
            }
            return Ok(Some(format!("{name} joined.")));
        }
        let ticket = pending.map_or(Token::ticket(self.game.frontier()), |pending| pending.ticket);
        let page = words::please_confirm_join(
            &self.game.scene(),
            name.as_ref(),
            !reading.steps.is_empty(),
        );
        let applicant = Applicant {
            address: from.clone(),
            name: name.ok(),
            ticket: ticket.clone(),
            asked: self.game.now,
        };
        self.game.ledger.applicants.push(applicant);
        let answers = letter.message_id.clone();
        self.answer(
            from,
            Mail { ticket: Some(ticket), answers, ..Mail::new(Kind::Confirm, page) },
        )?;
        Ok(Some(format!("{from} asked to join, and was asked to confirm.")))
    }
}
