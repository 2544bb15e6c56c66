//! Decides by a mail's head who deals with it. Nothing is rendered before that.

use junkbot_mail::{Address, Incoming, Letter, Origin, Unreadable};
use junkbot_rules::{Name, Request};
use junkbot_text::excerpt;

use super::player_mail::{self, Channel};
use super::proof::{has_key, holder_of_token, is_keyed};
use super::{joining, list_post, moderator_mail, replies};
use crate::Result;
use crate::actions::seat;
use crate::game::Game;
use crate::store::arrival::Arrival;

pub struct Dealt {
    /// What was done, for the moderator.
    pub words: String,
    pub player: Option<Writer>,
}

/// The player whose mail it was.
pub struct Writer {
    pub name: Name,
    pub id: u32,
    pub is_proven: bool,
    pub message_id: Option<String>,
}

pub enum Verdict {
    Dealt(Dealt),
    /// With how it begins, if the digest has room for that.
    Stranger(Address, Option<String>),
    Unreadable(Unreadable),
    /// It is left as it is, and nobody is told.
    NotOurs(&'static str),
}

fn dealt(words: String) -> Verdict {
    Verdict::Dealt(Dealt { words, player: None })
}

/// Who is speaking.
enum Sender {
    Moderator,
    Player(Name, Channel),
    /// A program that writes in a player's name, with their key.
    Automatic(Name),
    /// A player's new address, which has the ticket that was sent there.
    Moved(Name),
    Stranger,
}

/// Whether it was sent to another plus address of the game's mailbox, and not to the game's.
fn is_for_another_tag(game: &Game, letter: &Letter) -> bool {
    let own = &game.settings.address;
    let is_in_mailbox = |to: &Address| to.shares_mailbox_with(own);
    if letter.recipients.iter().any(is_in_mailbox) {
        return !letter.recipients.contains(own);
    }
    // A server may name the bare mailbox as well, after the address that the mail was sent to.
    letter.delivered_to.iter().find(|to| is_in_mailbox(to)).is_some_and(|to| to != own)
}

pub fn hand_on(
    game: &mut Game,
    incoming: &Incoming,
    mut letter: Letter,
    arrival: Arrival,
) -> Result<Verdict> {
    if is_for_another_tag(game, &letter) && !is_keyed(game, &letter) {
        return Ok(Verdict::NotOurs("A mail to another tag of the game's mailbox"));
    }
    if let Origin::Bounce { addresses, reason } = &letter.origin {
        return Ok(dealt(note_bounce(game, addresses, reason)));
    }
    let author = game.settings.list.as_ref().and_then(|list| incoming.author_on(list));
    if let Some(author) = &author {
        (letter.from, letter.via_list) = (author.clone(), true);
    }
    if let Some(why) = list_post::reason_to_pass_over(game, &letter, author.is_some())? {
        return Ok(Verdict::NotOurs(why));
    }
    let from = letter.from.clone();
    let passed_over = || dealt(format!("An automatic mail from {from}: passed over."));
    let Some(sender) = identify(game, &letter, author.is_some()) else { return Ok(passed_over()) };
    let may_join = game.settings.open && !game.record.is_over();
    if matches!(sender, Sender::Stranger) && !may_join && !game.notes.has_room_for_stranger() {
        return Ok(Verdict::Stranger(from, None));
    }
    match (incoming.add_text(&mut letter), &sender) {
        (Ok(()), _) => {}
        (Err(_), Sender::Automatic(_)) => return Ok(passed_over()),
        (Err(_), Sender::Stranger) if !may_join => return Ok(Verdict::Stranger(from, None)),
        (Err(why), _) => return Ok(Verdict::Unreadable(why)),
    }
    // A friend may answer a forwarded report, to join.
    if may_join
        && matches!(sender, Sender::Stranger | Sender::Player(_, Channel::Elsewhere))
        && let Some(line) = joining::handle(game, &letter, arrival)?
    {
        return Ok(dealt(line));
    }
    let (name, is_proven) = match &sender {
        Sender::Moderator => return moderator_mail::handle(game, &letter).map(dealt),
        Sender::Stranger if author.is_some() => return Ok(Verdict::NotOurs("A post by no player")),
        Sender::Stranger => return Ok(Verdict::Stranger(from, opening_words(game, &letter))),
        Sender::Player(name, Channel::Own) => (name, has_key(game, name, &letter)),
        Sender::Player(name, channel) => (name, *channel == Channel::List),
        Sender::Automatic(name) | Sender::Moved(name) => (name, true),
    };
    let message_id = letter.message_id.clone().filter(|_| game.settings.list.is_some());
    let player = game.roster.get(name).map(|m| Writer {
        name: name.clone(),
        id: m.id,
        is_proven,
        message_id,
    });
    let words = match sender {
        Sender::Player(ref name, Channel::Own) if replies::is_reply(&letter) => {
            Some(replies::of_player(game, name, &letter)?)
        }
        Sender::Player(ref name, channel) => {
            player_mail::handle(game, name, &letter, arrival, channel)?
        }
        Sender::Moved(_) => Some(finish_move(game, name, &letter)?),
        _ => match player_mail::handle_automatic(game, name, &letter, arrival)? {
            None => return Ok(passed_over()),
            words => words,
        },
    };
    Ok(words.map_or(Verdict::NotOurs("A post with no orders"), |words| {
        Verdict::Dealt(Dealt { words, player })
    }))
}

/// Returns nothing for a program's mail, unless it has a player's key.
fn identify(game: &Game, letter: &Letter, is_post: bool) -> Option<Sender> {
    let player = game.roster.owner(&letter.from).map(|member| member.name.clone());
    if letter.origin != Origin::Person || (player.is_none() && letter.from == game.settings.address)
    {
        return player
            .filter(|name| !is_post && has_key(game, name, letter))
            .map(Sender::Automatic);
    }
    if is_post {
        return Some(player.map_or(Sender::Stranger, |name| Sender::Player(name, Channel::List)));
    }
    // A moderator who also plays is known by the mail that they answer.
    let is_from_moderator = game.settings.moderator.as_ref() == Some(&letter.from);
    if moderator_mail::has_token(game, letter) || (is_from_moderator && player.is_none()) {
        return Some(Sender::Moderator);
    }
    let is_awaited = |(address, ticket): &(Address, _)| {
        *address == letter.from && letter.tokens.contains(ticket)
    };
    if letter.tokens.iter().any(|token| token.is_ticket())
        && let Some(member) = game.roster.iter().find(|m| m.moving.as_ref().is_some_and(is_awaited))
    {
        return Some(Sender::Moved(member.name.clone()));
    }
    Some(match player {
        Some(name) => Sender::Player(name, Channel::Own),
        None => holder_of_token(game, letter)
            .map_or(Sender::Stranger, |name| Sender::Player(name, Channel::Elsewhere)),
    })
}

fn opening_words(game: &Game, letter: &Letter) -> Option<String> {
    let typed = Some(letter.typed.text.trim()).filter(|text| !text.is_empty());
    let words = junkbot_mail::without_tokens(&excerpt(typed.unwrap_or(&letter.subject), 200));
    game.notes.has_room_for_stranger().then_some(words)
}

fn finish_move(game: &mut Game, name: &Name, letter: &Letter) -> Result<String> {
    let requests = game.read_orders(Some(name), &letter.typed.text).requests;
    Ok(if !requests.iter().any(|request| matches!(request, Request::Confirm | Request::Yes)) {
        "not moved, as the answer from the new address does not say confirm".into()
    } else if seat::finish_move(game, name, &letter.from)? {
        format!("moved to {}", letter.from)
    } else {
        "not moved, as another player has that address now".into()
    })
}

fn note_bounce(game: &mut Game, addresses: &[Address], reason: &str) -> String {
    let reason = junkbot_mail::without_tokens(reason);
    let owner = addresses.iter().find_map(|address| game.roster.owner(address));
    let player = owner.map(|member| member.name.clone());
    let whom = match &player {
        Some(name) => {
            game.roster.set_bounce(name, Some(reason.clone()));
            name.to_string()
        }
        None => addresses.first().map_or("someone".into(), Address::to_string),
    };
    let line = format!("Mail to {whom} bounced: {reason}");
    game.notes.add(player.as_ref(), line.clone());
    line
}
