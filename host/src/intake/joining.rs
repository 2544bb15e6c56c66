//! A stranger's mail, which matters only if it asks to join an open game.

use junkbot_mail::{Letter, Token};
use junkbot_report::notices;
use junkbot_report::receipt::{Receipt, receipt};
use junkbot_rules::{Name, Request};
use junkbot_state::Source;

use super::Intake;
use super::text::orders_in;
use crate::Result;
use crate::actions::filing::file;
use crate::actions::membership::{self, By};
use crate::layout::MailKind;
use crate::store::applicants::Applicant;
use crate::store::outbox::Mail;

impl Intake<'_> {
    /// Returns a line for the moderator, if the mail was acted on.
    pub(super) fn handle_stranger(&mut self, letter: &Letter) -> Result<Option<String>> {
        if !self.game.settings.open || self.game.record.is_over() {
            return Ok(None);
        }
        let from = &letter.from;
        let (text, reading) = orders_in(&self.game, letter);
        let asked = reading.requests.iter().find_map(|request| match request {
            Request::Join(name) => Some(name.clone()),
            _ => None,
        });
        let pending = self.game.applicants.get(from).cloned();
        let is_proven =
            pending.as_ref().is_some_and(|pending| letter.tokens.contains(&pending.ticket));
        let may_answer =
            is_proven || (pending.is_none() && self.game.applicants.has_room(self.game.now));
        let agrees = is_proven && (asked.is_some() || reading.requests.contains(&Request::Confirm));
        let wanted = match (asked, &pending) {
            (Some(asked), _) if may_answer => asked,
            (None, Some(pending)) if is_proven => {
                pending.name.as_ref().map(Name::to_string).unwrap_or_default()
            }
            _ => return Ok(None),
        };

        let name = wanted.parse::<Name>().map_err(|error| error.to_string());
        let name = name.and_then(|name| {
            membership::require_free_name(&self.game, &name)
                .map(|()| name)
                .map_err(|e| e.to_string())
        });
        let name = name.and_then(|name| match name.as_str().contains('@') {
            true => Err("names are public, so an address cannot be one".into()),
            false => Ok(name),
        });
        if let (Ok(name), true) = (&name, agrees) {
            self.game.applicants.remove(from);
            self.game.roster.add(name.clone(), vec![from.clone()], None);
            membership::admit(&mut self.game, std::slice::from_ref(name), By::Player)?;
            if !reading.steps.is_empty() || !reading.faults.is_empty() {
                let mut reading = reading;
                reading.requests.retain(|request| matches!(request, Request::Say(_)));
                let nweek = self.game.record.frontier();
                let filing = file(&mut self.game, name, nweek, &text, &reading, Source::Mail)?;
                let content =
                    Receipt { name, reading: &reading, filing: &filing, warnings: Vec::new() };
                self.answer(
                    from,
                    Mail::new(MailKind::Receipt, receipt(&self.game.info(), &content)),
                )?;
            }
            return Ok(Some(format!("{name} joined.")));
        }
        let ticket =
            pending.map_or(Token::ticket(self.game.record.frontier()), |pending| pending.ticket);
        let page = notices::please_confirm_join(
            &self.game.info(),
            name.as_ref(),
            !reading.steps.is_empty(),
        );
        let applicant = Applicant {
            address: from.clone(),
            name: name.ok(),
            ticket: ticket.clone(),
            asked: self.game.now,
        };
        self.game.applicants.insert(applicant);
        let answers = letter.message_id.clone();
        self.answer(
            from,
            Mail::new(MailKind::Confirm, page).with_ticket(ticket).answering(answers),
        )?;
        Ok(Some(format!("{from} asked to join, and was asked to confirm.")))
    }
}
