//! A mail whose From line is on the roster.

use junkbot_mail::{Letter, Token};
use junkbot_report::notices;
use junkbot_report::page::Page;
use junkbot_report::prose::count;
use junkbot_report::receipt::{Filing, Receipt, Warning, receipt};
use junkbot_rules::{Name, Reading, Request};
use junkbot_state::Source;

use super::proof::{SECOND_COPY, answer, good_keys, has_key, went_to_others};
use super::text::orders_in;
use crate::Result;
use crate::actions::filing::{Submission, file};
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
    let (text, reading) = orders_in(game, letter);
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
        let (text, mut reading) = orders_in(self.game, self.letter);
        let mut confirmed = None;
        match (self.asked_about()?, reading.requests.contains(&Request::Confirm)) {
            (Some(held), true) => {
                self.proof = Proof::Proven;
                self.game.orders.edit(self.game.record.frontier())?.release(held.id);
                let said = held.reading(|text| self.game.read_orders(text));
                if !said.requests.contains(&Request::Quit) {
                    confirmed = Some((self.file(&held.text, &said, held.arrival())?, said));
                } else if reading.steps.is_empty() {
                    membership::dismiss(self.game, self.name, By::Player)?;
                    self.reply(notices::farewell(self.name))?;
                    return Ok("left the game".into());
                }
            }
            // An answer such as "that was me" confirms nothing, and is asked again.
            (Some(held), false) if reading.is_only_chat() => {
                self.ask(&held.reading(|text| self.game.read_orders(text)), held.ticket)?;
                return Ok("still held, as the answer does not say confirm".into());
            }
            (None, true) => self.warnings.push(Warning::NothingToConfirm),
            _ => {}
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
        self.add_warnings(&text, &reading, &filing);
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
        self.reply(receipt(&self.game.info(), &content))?;
        Ok(match reading.faults.len() {
            0 => filing.summary(),
            faults => format!("{}; {}", filing.summary(), count(faults, "fault", "faults")),
        })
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
        if reading.is_only_chat() || !self.game.read_orders(&typed.doubtful).steps.is_empty() {
            self.warnings.extend(
                typed.cut_at.as_deref().map(junkbot_mail::without_tokens).map(Warning::Cut),
            );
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
