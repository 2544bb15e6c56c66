//! Relays private messages. Nothing here touches the public record.

use junkbot_mail::Address;
use junkbot_report::messages::{Party, Relayed, Unsent, relay};
use junkbot_rules::is_moderator;
use junkbot_text::excerpt;

use crate::game::Game;
use crate::layout::MailKind;
use crate::store::message_quota::TO_MODERATOR_PER_DAY;
use crate::store::outbox::Mail;
use crate::store::roster::Member;
use crate::{Error, Result};

pub const LONGEST_MESSAGE: usize = 4000;
/// Stands for the moderator in return slips. Members' ids start at 1.
const MODERATOR_ID: u32 = 0;

/// Who has the id that a return slip names.
pub fn party_with_id(game: &Game, id: u32) -> Option<Party> {
    match id {
        MODERATOR_ID => Some(Party::Moderator),
        _ => game.roster.with_id(id).map(|member| Party::Player(member.name.clone())),
    }
}

fn member<'g>(game: &'g Game, party: &Party) -> Option<&'g Member> {
    match party {
        Party::Moderator => None,
        Party::Player(name) => game.roster.get(name),
    }
}

fn find(game: &Game, typed: &str) -> Result<Party, Unsent> {
    if is_moderator(typed) {
        return Ok(Party::Moderator);
    }
    let unknown = |likely| Unsent::Unknown { typed: excerpt(typed, 60), likely };
    match game.find_player(typed) {
        Ok(name) if game.roster.get(&name).is_some() => Ok(Party::Player(name)),
        Err(Error::UnknownPlayer { likely, .. }) => Err(unknown(likely)),
        _ => Err(unknown(None)),
    }
}

/// Whether a name, as it was typed, is a party's.
pub fn names(game: &Game, typed: &str, party: &Party) -> bool {
    find(game, typed).is_ok_and(|found| found == *party)
}

/// A signature often holds its writer's address.
fn without_addresses(text: &str, own: &[Address]) -> String {
    own.iter().fold(text.into(), |text: String, address| {
        let (folded, sought) = (text.to_ascii_lowercase(), address.as_str().to_ascii_lowercase());
        let (mut clean, mut copied) = (String::new(), 0);
        for (start, _) in folded.match_indices(&sought) {
            clean.extend([&text[copied..start], "(address)"]);
            copied = start + sought.len();
        }
        clean + &text[copied..]
    })
}

/// Sends a message to names as they were typed. If one is wrong, it goes to nobody.
pub fn tell(game: &mut Game, from: &Party, typed: &[String], text: &str) -> Result<Relayed> {
    let mut to = Vec::new();
    for name in typed {
        match find(game, name) {
            Ok(party) if to.contains(&party) => {}
            Ok(party) => to.push(party),
            Err(why) => return Ok(refused(text, why)),
        }
    }
    send(game, from, to, text)
}

pub fn refused(text: &str, why: Unsent) -> Relayed {
    let text = text.chars().take(LONGEST_MESSAGE).collect();
    Relayed { text, sent_to: Vec::new(), unsent: vec![why] }
}

pub fn send(game: &mut Game, from: &Party, mut to: Vec<Party>, text: &str) -> Result<Relayed> {
    if to.is_empty() {
        return Ok(refused(text, Unsent::NoRecipient));
    } else if text.trim().is_empty() {
        return Ok(refused(text, Unsent::NoText));
    } else if text.chars().nth(LONGEST_MESSAGE).is_some() {
        return Ok(refused(text, Unsent::TooLong { limit: LONGEST_MESSAGE }));
    }
    let (id, own) = match member(game, from) {
        Some(sender) => (sender.id, sender.addresses.clone()),
        None => (MODERATOR_ID, game.settings.moderator.iter().cloned().collect()),
    };
    let text = without_addresses(&junkbot_mail::without_tokens(text.trim()), &own);
    let mut unsent = Vec::new();
    to.retain(|party| {
        let obstacle = match member(game, party) {
            Some(reader) if reader.addresses.is_empty() => Unsent::HouseBot(reader.name.clone()),
            Some(reader) if reader.muted.contains(&id) => Unsent::Muted(reader.name.clone()),
            _ => return true,
        };
        unsent.push(obstacle);
        false
    });
    if id != MODERATOR_ID {
        unsent.extend(apply_caps(game, id, &mut to));
    }
    for reader in &to {
        deliver(game, (from, id), &to, reader, &text)?;
    }
    Ok(Relayed { text, sent_to: to, unsent })
}

/// Takes out the readers for whom the sender has no messages left today.
fn apply_caps(game: &mut Game, sender: u32, to: &mut Vec<Party>) -> Vec<Unsent> {
    let (per_day, mut capped) = (game.settings.messages_per_day, Vec::new());
    let players = to.iter().filter(|party| **party != Party::Moderator).count();
    if !game.messages.spend(sender, players, game.now, per_day) {
        to.retain(|party| *party == Party::Moderator);
        capped.push(Unsent::Capped { per_day });
    }
    if to.contains(&Party::Moderator) && !game.messages.spend_on_moderator(sender, game.now) {
        to.retain(|party| *party != Party::Moderator);
        capped.push(Unsent::Capped { per_day: TO_MODERATOR_PER_DAY });
    }
    capped
}

fn deliver(
    game: &mut Game,
    (from, id): (&Party, u32),
    to: &[Party],
    reader: &Party,
    text: &str,
) -> Result {
    let mail = Mail::new(MailKind::Message, relay(from, to, reader, text));
    match (member(game, reader), game.settings.moderator.as_ref().zip(game.desk.secret())) {
        (Some(reader), _) => {
            game.mail(&reader.addresses[0], Some(reader), mail.with_slip(reader.secret.slip(id)))
        }
        (None, Some((address, secret))) => {
            game.mail(address, None, mail.with_slip(secret.slip(id)))
        }
        // With no address to go to, it waits in `status` and the digest.
        (None, None) => {
            let sender = member(game, from).map(|member| member.name.clone());
            let note = format!("{from} writes to you: {}", excerpt(text, LONGEST_MESSAGE));
            game.notes.add(sender.as_ref(), note);
            Ok(())
        }
    }
}
