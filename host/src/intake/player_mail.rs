//! A mail whose From line is on the roster.

use junkbot_mail::{Letter, Obstacle, Token};
use junkbot_report::notices;
use junkbot_report::page::Page;
use junkbot_report::prose::count;
use junkbot_report::receipt::{Filing, Receipt, Warning, receipt};
use junkbot_rules::{Name, Reading, Request};
use junkbot_state::Source;

use super::proof::{SECOND_COPY, answer, good_keys, has_key, went_to_others};
use super::text::orders_in;
use crate::Result;
use crate::actions::filing::{Submission, complete, file};
use crate::actions::membership::{self, By};
use crate::game::Game;
use crate::layout::MailKind;
use crate::settings::Auth;
use crate::store::answers::Proof;
use crate::store::arrival::Arrival;
use crate::store::held::Held;
use crate::store::outbox::Mail;

/// The nweek that the mail being answered was asking orders for.
fn answered_nweek(letter: &Letter) -> Option<u32> {
    let in_subject = || {
        let subject = letter.subject.to_lowercase();
        let after = subject.rsplit_once("nweek ")?.1;
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    letter.tokens.first().map(Token::turn).or_else(in_subject)
}

/// The number in a heading such as "Orders for nweek 2:", which pins nothing.
fn headed_nweek(text: &str) -> Option<u32> {
    let lower = text.to_lowercase();
    lower.split("nweek ").skip(1).find_map(|after| after.split_once(':')?.0.parse().ok())
}

/// One mail and its answer.
struct Exchange<'a, 'g> {
    game: &'a mut Game<'g>,
    name: &'a Name,
    letter: &'a Letter,
    arrival: Arrival,
    proof: Proof,
    warnings: Vec<Warning>,
}

/// Acts on a mail and answers it. Returns a few words for the moderator.
pub fn handle(game: &mut Game, name: &Name, letter: &Letter, arrival: Arrival) -> Result<String> {
    let proof = if has_key(game, name, letter) { Proof::Proven } else { Proof::Unproven };
    Exchange { game, name, letter, arrival, proof, warnings: Vec::new() }.run()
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
    if !reading.needs_key() || game.record.is_over() {
        return Ok(None);
    }
    // A program's reply repeats the subject that it answers.
    let has_own_subject = !letter.subject.contains(&format!("{}: ", game.settings.title));
    if letter.is_origin_guessed && has_own_subject && good_keys(game, name, letter).next().is_some()
    {
        return handle(game, name, letter, arrival).map(Some);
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
    fn run(mut self) -> Result<String> {
        if self.game.record.is_over() {
            self.reply(notices::game_over(&self.game.info()))?;
            return Ok("told that the game is over".into());
        }
        self.inspect_keys();
        let (text, mut reading) = orders_in(self.game, Some(self.name), self.letter);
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
                    membership::dismiss(self.game, self.name, By::Player)?;
                    self.reply(notices::farewell(self.name))?;
                    return Ok("left the game".into());
                }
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
                Proof::Unproven => "held until confirmed, as it has no good key".into(),
            });
        }
        let mut filing = self.file(&text, &reading, self.arrival)?;
        if confirmed.is_none() || !reading.is_empty() {
            self.add_warnings(&text, &reading, &filing);
        }
        let ticket = self.make_offer(&text, &reading, &filing)?;
        filing.offered = ticket.is_some();
        // What is typed under "confirm" comes after what it confirms.
        if let Some((earlier, said)) = confirmed {
            filing = earlier.then(filing);
            reading.requests.extend(said.requests);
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
        Ok(match reading.faults.len() {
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
        if reading.offered.is_empty() || filing.wrong_nweek.is_some() || filing.is_overtaken {
            return Ok(None);
        }
        let ticket = Token::ticket(filing.nweek);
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
            let first_word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
            if first_word.is_some_and(|word| word.eq_ignore_ascii_case("no")) {
                self.game
                    .orders
                    .edit(self.game.record.frontier())?
                    .offers
                    .drop_before(self.name, offer.arrival());
            } else if has_ticket {
                // "OK" or "I suppose so" is asked again.
                let Reading { steps, standing, .. } = offer.meaning();
                (reading.offered, reading.offered_standing) = (steps, standing);
            }
        }
        if !reading.requests.iter().any(agrees) {
            return Ok(None);
        }
        self.proof = Proof::Proven;
        reading.requests.retain(|request| !agrees(request));
        let meant = offer.meaning();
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
        file(
            self.game,
            self.name,
            nweek,
            &Submission { text, reading, source: Source::Mail, arrival },
        )
    }

    fn add_warnings(&mut self, text: &str, reading: &Reading, filing: &Filing) {
        let (nweek, typed) = (filing.nweek, &self.letter.typed);
        if filing.filed {
            let late =
                answered_nweek(self.letter).filter(|&old| old < nweek && reading.nweeks.is_empty());
            self.warnings.splice(..0, late.map(Warning::Late));
            self.warnings
                .extend(headed_nweek(text).filter(|&named| named != nweek).map(Warning::Headed));
        }
        if reading.is_empty() || !self.read(&typed.doubtful).steps.is_empty() {
            self.warnings.extend(
                typed.cut_at.as_deref().map(junkbot_mail::without_tokens).map(Warning::Cut),
            );
        }
        let is_all_quote =
            typed.text.trim().is_empty() && typed.has_quote && typed.cut_at.is_none();
        match typed.obstacle {
            Some(Obstacle::CutShort) => self.warnings.push(Warning::CutShort),
            _ if !reading.is_empty() => {}
            Some(Obstacle::Sealed) => self.warnings.push(Warning::Sealed),
            Some(Obstacle::Winmail) => self.warnings.push(Warning::Winmail),
            _ if is_all_quote || !self.read(&typed.beside_own).steps.is_empty() => {
                self.warnings.push(Warning::InQuote)
            }
            _ => {}
        }
    }

    fn ask(&mut self, reading: &Reading, ticket: Token) -> Result {
        let page = notices::please_confirm(&self.game.info(), self.name, reading);
        self.send(Mail::new(MailKind::Confirm, page).with_ticket(ticket))
    }

    fn reply(&mut self, page: Page) -> Result {
        self.send(Mail::new(MailKind::Receipt, page))
    }

    fn send(&mut self, mail: Mail) -> Result {
        answer(
            self.game,
            &self.letter.from,
            self.proof,
            mail.answering(self.letter.message_id.clone()),
        )
    }
}
