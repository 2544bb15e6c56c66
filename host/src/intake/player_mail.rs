//! A mail whose From line is on the roster.

use junkbot_mail::{Letter, Secret, Token};
use junkbot_rules::{Name, Reading, Request};
use junkbot_state::Source;

use super::Desk;
use crate::failure::Outcome;
use crate::game::{Held, Kind, Mail};
use crate::settings::Auth;
use crate::words::{self, Aside, Receipt};

/// A key is good for its own nweek and for so many after it.
const KEY_LIFE: u32 = 2;
const MOST_HELD: usize = 20;

fn changes_something(reading: &Reading) -> bool {
    let is_change = |r: &Request| {
        matches!(r, Request::Cancel | Request::CancelStanding | Request::Say(_) | Request::Quit)
    };
    !reading.steps.is_empty() || reading.requests.iter().any(is_change)
}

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

impl Desk {
    /// Acts on the mail and answers it. Returns a few words for the moderator.
    pub(super) fn hear_player(&mut self, name: &Name, letter: &Letter) -> Outcome<String> {
        let reply =
            |kind, page| Mail { answers: letter.message_id.clone(), ..Mail::new(kind, page) };
        if self.game.is_over() {
            let page = words::game_over(&self.game.scene());
            self.answer(&letter.from, reply(Kind::Receipt, page))?;
            return Ok("told that the game is over".into());
        }
        let nweek = self.game.frontier();
        let (mut text, mut reading) = self.reading_of(letter);
        let mut asides = Vec::new();
        let mut is_proven = self.check_key(name, letter, &mut asides);

        let mut is_confirmed = false;
        if reading.requests.contains(&Request::Confirm) {
            match self.release(name, letter)? {
                // Orders typed beside the word are the later ones.
                Some(_) if !reading.steps.is_empty() => is_proven = true,
                Some(held) if self.is_overtaken(&held)? => asides.push(Aside::Overtaken),
                Some(held) => {
                    (reading, text) = (self.game.read(&held.text), held.text);
                    (is_proven, is_confirmed) = (true, true);
                }
                None => asides.push(Aside::NothingToConfirm),
            }
        }
        if let Some(held) = self.asked_about(name, letter)?.filter(|_| reading.is_only_chat()) {
            // An answer such as "yes, that was me" confirms nothing, and is asked again.
            let page = words::please_confirm(&self.game.scene(), name, &self.game.read(&held.text));
            self.answer(
                &letter.from,
                Mail { ticket: Some(held.ticket), ..reply(Kind::Confirm, page) },
            )?;
            return Ok("still held, as the answer does not say confirm".into());
        }
        let wants_to_quit = reading.requests.contains(&Request::Quit);
        if wants_to_quit && is_confirmed {
            self.game.dismiss(name, true)?;
            self.answer(&letter.from, reply(Kind::Receipt, words::farewell(name)))?;
            return Ok("left the game".into());
        }
        if changes_something(&reading) && (!is_proven || wants_to_quit) {
            let ticket = self.hold(name, text)?;
            let page = words::please_confirm(&self.game.scene(), name, &reading);
            self.answer(&letter.from, Mail { ticket: Some(ticket), ..reply(Kind::Confirm, page) })?;
            return Ok(if is_proven {
                "asked to confirm quitting"
            } else {
                "held until confirmed, as it has no good key"
            }
            .into());
        }

        if is_proven && self.game.roster.get(name).is_some_and(|member| member.bounce.is_some()) {
            self.game.roster.update(name, |member| member.bounce = None);
        }
        let filing = self.game.file(name, nweek, &text, &reading, Source::Mail)?;
        let late = answered_nweek(letter)
            .filter(|&old| old < nweek && filing.filed && reading.nweeks.is_empty());
        asides.splice(..0, late.map(Aside::Late));
        let heading = headed_nweek(&text).filter(|&named| named != nweek && filing.filed);
        asides.extend(heading.map(Aside::Headed));
        if reading.is_only_chat() || !self.game.read(&letter.typed.doubtful).steps.is_empty() {
            asides.extend(
                letter.typed.cut_at.as_deref().map(junkbot_mail::without_tokens).map(Aside::Cut),
            );
        }
        let page = words::receipt(
            &self.game.scene(),
            &Receipt { name, reading: &reading, filing: &filing, asides },
        );
        self.answer(&letter.from, reply(Kind::Receipt, page))?;
        let faults = words::count(reading.faults.len(), "fault", "faults");
        Ok(if reading.faults.is_empty() {
            filing.summary()
        } else {
            format!("{}; {faults}", filing.summary())
        })
    }

    /// Whether the mail is proven to be the player's. A key that others have seen is replaced.
    fn check_key(&mut self, name: &Name, letter: &Letter, asides: &mut Vec<Aside>) -> bool {
        if self.game.settings.auth == Auth::From {
            return true;
        }
        let Some(member) = self.game.roster.get(name) else { return false };
        let is_fresh =
            |token: &&Token| token.turn().saturating_add(KEY_LIFE) >= self.game.frontier();
        let has_key = letter.tokens.iter().filter(is_fresh).any(|token| member.secret.made(token));
        if has_key && self.went_to_others(name, letter) {
            self.game.roster.update(name, |member| member.secret = Secret::random());
            asides.push(Aside::NewKey);
        }
        has_key
    }

    fn hold(&mut self, name: &Name, text: String) -> Outcome<Token> {
        let (nweek, received) = (self.game.frontier(), self.game.now);
        let (id, ticket) = (self.game.ledger.next_filing(), Token::ticket(nweek));
        let held = &mut self.game.book(nweek)?.held;
        let theirs: Vec<u64> = held.iter().filter(|h| h.player == *name).map(|h| h.id).collect();
        if theirs.len() >= MOST_HELD {
            held.retain(|h| h.id != theirs[0]);
        }
        held.push(Held { id, player: name.clone(), ticket: ticket.clone(), received, text });
        Ok(ticket)
    }

    /// The one held mail whose ticket the letter answers.
    fn asked_about(&mut self, name: &Name, letter: &Letter) -> Outcome<Option<Held>> {
        let Some(ticket) = letter.tokens.iter().find(|token| token.is_ticket()) else {
            return Ok(None);
        };
        let mut held = self.game.book(self.game.frontier())?.held.iter();
        Ok(held.find(|held| held.player == *name && held.ticket == *ticket).cloned())
    }

    fn release(&mut self, name: &Name, letter: &Letter) -> Outcome<Option<Held>> {
        let released = self.asked_about(name, letter)?;
        let id = released.as_ref().map(|held| held.id);
        self.game.book(self.game.frontier())?.held.retain(|held| Some(held.id) != id);
        Ok(released)
    }

    /// Whether orders that arrived later than some held ones are on file, and so win.
    fn is_overtaken(&mut self, held: &Held) -> Outcome<bool> {
        let reading = self.game.read(&held.text);
        let has_orders = !reading.steps.is_empty() || reading.requests.contains(&Request::Cancel);
        let filed = self.game.book(self.game.frontier())?.orders.get(&held.player);
        Ok(has_orders && filed.is_some_and(|order| order.filing > held.id))
    }
}
