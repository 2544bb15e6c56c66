//! A player's mail.

use junkbot_mail::{Address, Letter, Token};
use junkbot_report::messages::Party;
use junkbot_report::notices;
use junkbot_report::page::Page;
use junkbot_report::prose::count;
use junkbot_report::receipt::{Filing, Receipt, Warning, receipt};
use junkbot_report::seat::confirm_from_elsewhere;
use junkbot_rules::{Name, Reading, Request};
use junkbot_state::Source;

use super::proof::{SECOND_COPY, answer, good_keys, has_key, went_to_others};
use super::text::orders_in;
use super::{list_post, replies, warnings};
use crate::Result;
use crate::actions::filing::{Submission, complete, file};
use crate::actions::membership::{self, By};
use crate::actions::{messages, seat};
use crate::game::Game;
use crate::layout::MailKind;
use crate::settings::Auth;
use crate::store::answers::Proof;
use crate::store::arrival::Arrival;
use crate::store::held::Held;
use crate::store::outbox::Mail;

/// In words. A longer answer to an offer is about something else.
const LONGEST_HESITATION: usize = 8;

fn says_no(text: &str) -> bool {
    let first_word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("no"))
}

/// How a player's mail came.
#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Own,
    /// From an address that is not on the roster, with their key.
    Elsewhere,
    List,
}

/// One mail and its answer.
struct Exchange<'a, 'g> {
    game: &'a mut Game<'g>,
    name: &'a Name,
    letter: &'a Letter,
    arrival: Arrival,
    channel: Channel,
    proof: Proof,
    warnings: Vec<Warning>,
    /// The ticket of an offer that the answer repeats.
    asked_again: Option<Token>,
}

/// Acts on a mail and answers it. Returns a few words for the moderator, unless it is list chat.
pub fn handle(
    game: &mut Game,
    name: &Name,
    letter: &Letter,
    arrival: Arrival,
    channel: Channel,
) -> Result<Option<String>> {
    let is_proven = match channel {
        Channel::Own => has_key(game, name, letter),
        Channel::Elsewhere => false,
        Channel::List => true,
    };
    let proof = if is_proven { Proof::Proven } else { Proof::Unproven };
    let (text, mut reading) = if channel == Channel::Elsewhere && replies::is_reply(letter) {
        replies::as_request(game, name, letter)
    } else {
        orders_in(game, Some(name), letter)
    };
    let mut exchange = Exchange {
        game,
        name,
        letter,
        arrival,
        channel,
        proof,
        warnings: Vec::new(),
        asked_again: None,
    };
    // Whoever else has a key must not be able to void the player's.
    if channel != Channel::Elsewhere && !exchange.game.record.is_over() {
        exchange.inspect_keys();
    }
    if channel == Channel::List {
        let has_personal = list_post::adapt(exchange.game, name, &text, &mut reading)?;
        exchange.warnings.extend(has_personal.then_some(Warning::OnList));
        if reading.is_empty() && exchange.warnings.is_empty() {
            return Ok(None);
        }
    }
    exchange.run(text, reading).map(Some)
}

/// A proven mail that looks automatic. Returns a few words for the moderator if it holds orders.
pub fn handle_automatic(
    game: &mut Game,
    name: &Name,
    letter: &Letter,
    arrival: Arrival,
) -> Result<Option<String>> {
    let (text, mut reading) = orders_in(game, Some(name), letter);
    complete(game, name, game.record.frontier(), &mut reading)?;
    // "I am away until Monday" is what such mail is there to say.
    reading.requests.retain(|request| {
        !matches!(request, Request::Away(_) | Request::AwayUntil(_) | Request::Back)
    });
    if !reading.needs_key() || game.record.is_over() {
        return Ok(None);
    }
    // A program's reply repeats the subject that it answers.
    let has_own_subject = !letter.subject.contains(&format!("{}: ", game.settings.title));
    if letter.is_origin_guessed && has_own_subject && good_keys(game, name, letter).next().is_some()
    {
        return handle(game, name, letter, arrival, Channel::Own);
    }
    // An answer could start a loop, so only the moderator is told.
    if hold(game, name, &text, &reading, arrival)?.is_some() {
        game.notes.add_urgent(format!(
            "A mail from {name} looks automatic but holds orders, so it is held. `junkbot orders` shows it, and `junkbot held accept {}` files it.",
            arrival.sequence
        ));
    }
    Ok(Some("held for the moderator, as it looks automatic".into()))
}

/// Returns the ticket that confirms it, unless too many are held.
fn hold(
    game: &mut Game,
    name: &Name,
    text: &str,
    reading: &Reading,
    arrival: Arrival,
) -> Result<Option<Token>> {
    let nweek = game.record.frontier();
    let ticket = Token::ticket(nweek);
    if game.orders.edit(nweek)?.hold(Held::new(
        name,
        text,
        reading,
        arrival,
        ticket.clone(),
        game.now,
    )) {
        return Ok(Some(ticket));
    }
    game.notes.add(
        Some(name),
        format!("So many mails in the name of {name} lack a key that no more are held."),
    );
    Ok(None)
}

impl Exchange<'_, '_> {
    fn run(mut self, text: String, mut reading: Reading) -> Result<String> {
        if self.game.record.is_over() {
            self.reply(notices::game_over(&self.game.info()))?;
            return Ok("told that the game is over".into());
        }
        if reading.is_empty()
            && self.letter.typed.is_reaction()
            && !self.letter.tokens.iter().any(Token::is_ticket)
        {
            return Ok("not answered, as it is only a reaction".into());
        }
        let mut confirmed = self.answer_offer(&text, &mut reading)?;
        match (self.asked_about()?, reading.requests.contains(&Request::Confirm)) {
            (Some(held), true) => {
                self.proof = Proof::Proven;
                self.game.orders.edit(self.game.record.frontier())?.release(held.id);
                let said = held.reading(|text| self.read(text));
                if !said.requests.contains(&Request::Quit) {
                    confirmed = Some((self.file(&held.text, &said, held.arrival())?, said));
                } else if reading.steps.is_empty() {
                    let to = self.answer_address();
                    membership::dismiss(self.game, self.name, By::Player)?;
                    let mail = Mail::new(MailKind::Receipt, notices::farewell(self.name));
                    answer(
                        self.game,
                        &to,
                        self.proof,
                        mail.answering(self.letter.message_id.clone()),
                    )?;
                    return Ok("left the game".into());
                }
            }
            (Some(held), false) if reading.is_empty() && says_no(&text) => {
                self.game.orders.edit(self.game.record.frontier())?.release(held.id);
                self.warnings.push(Warning::Dropped);
            }
            // An answer such as "that was me" confirms nothing, and is asked again.
            (Some(held), false) if reading.is_empty() || reading.requests == [Request::Yes] => {
                self.ask(&held.reading(|text| self.read(text)), held.ticket)?;
                return Ok("still held, as the answer does not say confirm".into());
            }
            (None, true) => self.warnings.push(Warning::NothingToConfirm),
            (None, false) if reading.requests.contains(&Request::Yes) => {
                self.warnings.push(Warning::NothingToAccept)
            }
            _ => {}
        }
        if !complete(self.game, self.name, self.game.record.frontier(), &mut reading)? {
            self.warnings.push(Warning::NothingToRepeat);
        }
        let wants_to_quit = reading.requests.contains(&Request::Quit);
        if wants_to_quit || (reading.needs_key() && self.proof == Proof::Unproven) {
            let Some(ticket) = hold(self.game, self.name, &text, &reading, self.arrival)? else {
                return Ok("not held, as too many are".into());
            };
            self.ask(&reading, ticket)?;
            return Ok(match self.proof {
                Proof::Proven => "asked to confirm quitting".into(),
                Proof::Unproven if self.channel == Channel::Elsewhere => {
                    format!("held until confirmed, as it came from {}", self.letter.from)
                }
                Proof::Unproven => "held until confirmed, as it has no good key".into(),
            });
        }
        let mut filing = self.file(&text, &reading, self.arrival)?;
        if confirmed.is_none() || !reading.is_empty() {
            let read = |text: &str| self.game.read_orders(Some(self.name), text);
            warnings::add(&mut self.warnings, self.letter, (&text, &reading), &filing, read);
        }
        let mut ticket = self.make_offer(&text, &reading, &filing)?;
        filing.offered = ticket.is_some();
        if confirmed.is_none() && reading.is_empty() {
            ticket = self.offer_to_pass_on(&text)?;
            filing.may_pass_on = ticket.is_some();
        }
        // What is typed under "confirm" comes after what it confirms.
        if let Some((earlier, said)) = confirmed {
            if earlier.filed && filing.filed && !reading.is_addition && reading.steps != said.steps
            {
                self.warnings.push(Warning::ReplacesConfirmed);
            }
            filing = earlier.then(filing);
            reading.requests.extend(said.requests);
            reading.misread.extend(said.misread);
            if reading.steps.is_empty() {
                reading.faults.extend(said.faults);
                reading.unfiled.extend(said.unfiled);
            }
        }
        if self.proof == Proof::Proven {
            self.game.roster.set_bounce(self.name, None);
        }
        let warnings = std::mem::take(&mut self.warnings);
        let content = Receipt { name: self.name, reading: &reading, filing: &filing, warnings };
        let mail = Mail::new(MailKind::Receipt, receipt(&self.game.info(), &content));
        self.send(ticket.into_iter().fold(mail, Mail::with_ticket))?;
        Ok(match reading.faults.len() + reading.misread.len() {
            0 => filing.summary(),
            faults => format!("{}; {}", filing.summary(), count(faults, "fault", "faults")),
        })
    }

    fn read(&self, text: &str) -> Reading {
        self.game.read_orders(Some(self.name), text)
    }

    /// Keeps what the mail likely meant. Returns the ticket with which a `yes` files it.
    fn make_offer(
        &mut self,
        text: &str,
        reading: &Reading,
        filing: &Filing,
    ) -> Result<Option<Token>> {
        if !reading.has_offer() || filing.wrong_nweek.is_some() || filing.is_overtaken {
            return Ok(None);
        }
        let ticket = self.asked_again.take().unwrap_or_else(|| Token::ticket(filing.nweek));
        let offer = Held::new(
            self.name,
            text,
            &reading.accepted(),
            self.arrival,
            ticket.clone(),
            self.game.now,
        );
        let is_kept =
            self.game.orders.edit(filing.nweek)?.offers.add(offer, self.proof == Proof::Proven);
        Ok(is_kept.then_some(ticket))
    }

    /// Keeps a mail of prose as a message to the moderator, which only this ticket sends.
    fn offer_to_pass_on(&mut self, text: &str) -> Result<Option<Token>> {
        if text.split_whitespace().nth(2).is_none() || text.len() > 4 * messages::LONGEST_MESSAGE {
            return Ok(None);
        }
        let (nweek, mut reading) = (self.game.record.frontier(), Reading::default());
        let (to, ticket) = (vec![Party::Moderator.to_string()], Token::ticket(nweek));
        reading.requests.push(Request::Tell { to, text: text.trim().into() });
        let offer = Held::new(self.name, "", &reading, self.arrival, ticket.clone(), self.game.now);
        Ok(self.game.orders.edit(nweek)?.offers.add(offer, false).then_some(ticket))
    }

    /// Files the offer that the mail says yes to, or drops the one that it says no to.
    fn answer_offer(
        &mut self,
        text: &str,
        reading: &mut Reading,
    ) -> Result<Option<(Filing, Reading)>> {
        let agrees = |request: &Request| matches!(request, Request::Yes | Request::Confirm);
        let has_ticket = self.letter.tokens.iter().any(Token::is_ticket);
        let offers = &self.game.orders.get(self.game.record.frontier())?.offers;
        let offer = match self.letter.tokens.iter().find(|token| token.is_ticket()) {
            Some(ticket) => offers.by_ticket(self.name, ticket),
            None => offers.open(self.name).filter(|_| self.proof == Proof::Proven),
        };
        let Some(offer) = offer.cloned() else { return Ok(None) };
        if reading.is_empty() {
            if says_no(text) {
                self.game
                    .orders
                    .edit(self.game.record.frontier())?
                    .offers
                    .drop_before(self.name, offer.arrival());
            } else if has_ticket && text.split_whitespace().nth(LONGEST_HESITATION).is_none() {
                // "OK" or "I suppose so" is asked again, and a yes to either question counts.
                self.asked_again = Some(offer.ticket.clone());
                let Reading { steps, standing, requests, .. } = offer.meaning();
                reading.offered_proposals.extend(requests.into_iter().filter_map(|request| {
                    match request {
                        Request::Propose(proposal) => Some(proposal),
                        _ => None,
                    }
                }));
                (reading.offered, reading.offered_standing) = (steps, standing);
            }
        }
        if !reading.requests.iter().any(agrees) {
            return Ok(None);
        }
        self.proof = Proof::Proven;
        reading.requests.retain(|request| !agrees(request));
        let meant = offer.meaning();
        self.game.orders.edit(self.game.record.frontier())?.offers.close(&offer.ticket);
        Ok(Some((self.file(&offer.text, &meant, offer.arrival())?, meant)))
    }

    /// Replaces a key that others have seen, and notices one that this game has not made yet.
    fn inspect_keys(&mut self) {
        let Some(newest) = good_keys(self.game, self.name, self.letter).map(Token::turn).max()
        else {
            return;
        };
        if newest > self.game.record.frontier() {
            self.game.notes.add_urgent(SECOND_COPY.into());
        }
        if self.game.settings.auth == Auth::Key && went_to_others(self.game, self.name, self.letter)
        {
            self.game.roster.replace_secret(self.name);
            self.warnings.push(Warning::NewKey);
        }
    }

    /// The one held mail whose ticket the letter answers.
    fn asked_about(&mut self) -> Result<Option<Held>> {
        let Some(ticket) = self.letter.tokens.iter().find(|token| token.is_ticket()) else {
            return Ok(None);
        };
        let mut held = self.game.orders.get(self.game.record.frontier())?.held().iter();
        Ok(held.find(|held| held.player == *self.name && held.ticket == *ticket).cloned())
    }

    fn file(&mut self, text: &str, reading: &Reading, arrival: Arrival) -> Result<Filing> {
        let nweek = self.game.record.frontier();
        let submission = Submission { text, reading, source: Source::Mail, arrival };
        let mut filing = file(self.game, self.name, nweek, &submission)?;
        let from = Party::Player(self.name.clone());
        for request in &reading.requests {
            match request {
                Request::Tell { to, text } => {
                    filing.messages.push(messages::tell(self.game, &from, to, text)?)
                }
                other => filing.seat.extend(seat::change(self.game, self.name, other)?),
            }
        }
        Ok(filing)
    }

    fn ask(&mut self, reading: &Reading, ticket: Token) -> Result {
        let info = self.game.info();
        let page =
            if self.channel == Channel::Elsewhere && !reading.requests.contains(&Request::Quit) {
                confirm_from_elsewhere(&info, self.name, reading, self.letter.from.as_str())
            } else {
                notices::please_confirm(&info, self.name, reading)
            };
        self.send(Mail::new(MailKind::Confirm, page).with_ticket(ticket))
    }

    fn reply(&mut self, page: Page) -> Result {
        self.send(Mail::new(MailKind::Receipt, page))
    }

    /// An answer holds a key, so it goes only to an address that is the player's.
    fn answer_address(&self) -> Address {
        let own = self.game.roster.get(self.name).map_or(&[][..], |member| &member.addresses);
        let from = &self.letter.from;
        if own.contains(from) { from } else { own.first().unwrap_or(from) }.clone()
    }

    fn send(&mut self, mail: Mail) -> Result {
        let to = self.answer_address();
        answer(self.game, &to, self.proof, mail.answering(self.letter.message_id.clone()))
    }
}
