//! A stranger's mail to an open game, which matters only if it asks to join.

use junkbot_mail::{Letter, Token};
use junkbot_report::notices;
use junkbot_report::receipt::{Receipt, receipt};
use junkbot_rules::{Name, Request};
use junkbot_state::Source;

use super::proof::answer;
use super::text::orders_in;
use crate::Result;
use crate::actions::filing::{Submission, file};
use crate::actions::membership::{self, By};
use crate::game::Game;
use crate::layout::MailKind;
use crate::store::answers::Proof;
use crate::store::applicants::Applicant;
use crate::store::arrival::Arrival;
use crate::store::outbox::Mail;

/// The name, or why it cannot be had.
fn free_name(game: &Game, typed: &str) -> Result<Name, String> {
    let name = typed.parse::<Name>().map_err(|error| error.to_string())?;
    membership::require_free_name(game, &name).map_err(|error| error.to_string())?;
    if typed.contains('@') {
        Err("names are public, so an address cannot be one".into())
    } else {
        Ok(name)
    }
}

/// Returns a line for the moderator, if the mail was acted on.
pub fn handle(game: &mut Game, letter: &Letter, arrival: Arrival) -> Result<Option<String>> {
    let from = &letter.from;
    let (text, mut reading) = orders_in(game, None, letter);
    let asked = reading.requests.iter().find_map(|request| match request {
        Request::Join(name) => Some(name.clone()),
        _ => None,
    });
    let proven = game.applicants.proven(from, &letter.tokens).cloned();
    let agrees =
        proven.is_some() && (asked.is_some() || reading.requests.contains(&Request::Confirm));
    let wanted = match (asked, &proven) {
        (Some(asked), _) if proven.is_some() || game.applicants.may_ask(from, game.now) => asked,
        (None, Some(earlier)) => earlier.name.as_ref().map(Name::to_string).unwrap_or_default(),
        _ => return Ok(None),
    };
    let name = free_name(game, &wanted);
    if let (Ok(name), true) = (&name, agrees) {
        game.applicants.remove(from);
        game.roster.add(name.clone(), vec![from.clone()], None);
        membership::admit(game, std::slice::from_ref(name), By::Player)?;
        reading.requests.retain(|request| matches!(request, Request::Say(_)));
        if !reading.is_only_chat() {
            let submission =
                Submission { text: &text, reading: &reading, source: Source::Mail, arrival };
            let filing = file(game, name, game.record.frontier(), &submission)?;
            let content =
                Receipt { name, reading: &reading, filing: &filing, warnings: Vec::new() };
            let mail = Mail::new(MailKind::Receipt, receipt(&game.info(), &content));
            answer(game, from, Proof::Proven, mail)?;
        }
        return Ok(Some(format!("{name} joined.")));
    }
    let page = notices::please_confirm_join(&game.info(), name.as_ref(), !reading.steps.is_empty());
    let ticket = Token::ticket(game.record.frontier());
    game.applicants.add(Applicant {
        address: from.clone(),
        name: name.ok(),
        ticket: ticket.clone(),
        asked: game.now,
    });
    let mail =
        Mail::new(MailKind::Confirm, page).with_ticket(ticket).answering(letter.message_id.clone());
    answer(game, from, if proven.is_some() { Proof::Proven } else { Proof::Unproven }, mail)?;
    Ok(Some(format!("{from} asked to join, and was asked to confirm.")))
}
