//! A mail whose From line is on the roster.

use junkbot_mail::{Address, Letter, Token};
use junkbot_report::notices;
use junkbot_report::prose::count;
use junkbot_report::receipt::{Receipt, Warning, receipt};
use junkbot_rules::{Name, Request};
use junkbot_state::Source;

use super::Intake;
use super::text::orders_in;
use crate::Result;
use crate::actions::filing::file;
use crate::actions::membership::{self, By};
use crate::layout::MailKind;
use crate::settings::Auth;
use crate::store::orders::Held;
use crate::store::outbox::Mail;

/// A key is good for its own nweek and for so many after it.
const KEY_LIFE: u32 = 2;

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

impl Intake<'_> {
    /// Acts on the mail and answers it. Returns a few words for the moderator.
    pub(super) fn handle_player(&mut self, name: &Name, letter: &Letter) -> Result<String> {
        let reply = |kind, page| Mail::new(kind, page).answering(letter.message_id.clone());
        if self.game.record.is_over() {
            let page = notices::game_over(&self.game.info());
            self.answer(&letter.from, reply(MailKind::Receipt, page))?;
            return Ok("told that the game is over".into());
        }
        let nweek = self.game.record.frontier();
        let (mut text, mut reading) = orders_in(&self.game, letter);
        let mut warnings = Vec::new();
        let mut is_proven = self.check_key(name, letter, &mut warnings);

        let mut is_confirmed = false;
        if reading.requests.contains(&Request::Confirm) {
            match self.release(name, letter)? {
                // Orders typed beside the word are the later ones.
                Some(_) if !reading.steps.is_empty() => is_proven = true,
                Some(held) if self.is_overtaken(&held)? => warnings.push(Warning::Overtaken),
                Some(held) => {
                    (reading, text) = (self.game.read_orders(&held.text), held.text);
                    (is_proven, is_confirmed) = (true, true);
                }
                None => warnings.push(Warning::NothingToConfirm),
            }
        }
        if let Some(held) = self.asked_about(name, letter)?.filter(|_| reading.is_only_chat()) {
            // An answer such as "yes, that was me" confirms nothing, and is asked again.
            let page = notices::please_confirm(
                &self.game.info(),
                name,
                &self.game.read_orders(&held.text),
            );
            self.answer(&letter.from, reply(MailKind::Confirm, page).with_ticket(held.ticket))?;
            return Ok("still held, as the answer does not say confirm".into());
        }
        let wants_to_quit = reading.requests.contains(&Request::Quit);
        if wants_to_quit && is_confirmed {
            membership::dismiss(&mut self.game, name, By::Player)?;
            self.answer(&letter.from, reply(MailKind::Receipt, notices::farewell(name)))?;
            return Ok("left the game".into());
        }
        if reading.needs_key() && (!is_proven || wants_to_quit) {
            let ticket = self.hold(name, text)?;
            let page = notices::please_confirm(&self.game.info(), name, &reading);
            self.answer(&letter.from, reply(MailKind::Confirm, page).with_ticket(ticket))?;
            return Ok(if is_proven {
                "asked to confirm quitting"
            } else {
                "held until confirmed, as it has no good key"
            }
            .into());
        }

        if is_proven {
            self.game.roster.set_bounce(name, None);
        }
        let filing = file(&mut self.game, name, nweek, &text, &reading, Source::Mail)?;
        let late = answered_nweek(letter)
            .filter(|&old| old < nweek && filing.filed && reading.nweeks.is_empty());
        warnings.splice(..0, late.map(Warning::Late));
        let heading = headed_nweek(&text).filter(|&named| named != nweek && filing.filed);
        warnings.extend(heading.map(Warning::Headed));
        if reading.is_only_chat() || !self.game.read_orders(&letter.typed.doubtful).steps.is_empty()
        {
            warnings.extend(
                letter.typed.cut_at.as_deref().map(junkbot_mail::without_tokens).map(Warning::Cut),
            );
        }
        let page = receipt(
            &self.game.info(),
            &Receipt { name, reading: &reading, filing: &filing, warnings },
        );
        self.answer(&letter.from, reply(MailKind::Receipt, page))?;
        let faults = count(reading.faults.len(), "fault", "faults");
        Ok(if reading.faults.is_empty() {
            filing.summary()
        } else {
            format!("{}; {faults}", filing.summary())
        })
    }

    /// Whether the mail is proven to be the player's. A key that others have seen is replaced.
    fn check_key(&mut self, name: &Name, letter: &Letter, warnings: &mut Vec<Warning>) -> bool {
        if self.game.settings.auth == Auth::From {
            return true;
        }
        let Some(member) = self.game.roster.get(name) else { return false };
        let is_fresh =
            |token: &&Token| token.turn().saturating_add(KEY_LIFE) >= self.game.record.frontier();
        let has_key = letter.tokens.iter().filter(is_fresh).any(|token| member.secret.made(token));
        if has_key && self.went_to_others(name, letter) {
            self.game.roster.replace_secret(name);
            warnings.push(Warning::NewKey);
        }
        has_key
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

    fn hold(&mut self, name: &Name, text: String) -> Result<Token> {
        let (nweek, received) = (self.game.record.frontier(), self.game.now);
        let (id, ticket) = (self.game.filings.next(), Token::ticket(nweek));
        let held = Held { id, player: name.clone(), ticket: ticket.clone(), received, text };
        self.game.orders.edit(nweek)?.hold(held);
        Ok(ticket)
    }

    /// The one held mail whose ticket the letter answers.
    fn asked_about(&mut self, name: &Name, letter: &Letter) -> Result<Option<Held>> {
        let Some(ticket) = letter.tokens.iter().find(|token| token.is_ticket()) else {
            return Ok(None);
        };
        let mut held = self.game.orders.get(self.game.record.frontier())?.held().iter();
        Ok(held.find(|held| held.player == *name && held.ticket == *ticket).cloned())
    }

    fn release(&mut self, name: &Name, letter: &Letter) -> Result<Option<Held>> {
        let released = self.asked_about(name, letter)?;
        if let Some(held) = &released {
            self.game.orders.edit(self.game.record.frontier())?.release(held.id);
        }
        Ok(released)
    }

    /// Whether orders that arrived later than some held ones are on file, and so win.
    fn is_overtaken(&mut self, held: &Held) -> Result<bool> {
        let reading = self.game.read_orders(&held.text);
        let has_orders = !reading.steps.is_empty() || reading.requests.contains(&Request::Cancel);
        let filed = self.game.orders.get(self.game.record.frontier())?.filed().get(&held.player);
        Ok(has_orders && filed.is_some_and(|order| order.filing > held.id))
    }
}
