//! A reply to a relayed message, which goes back to its sender and is read for nothing else.

use junkbot_mail::{Letter, Secret, Token};
use junkbot_report::messages::{Party, Relayed, SUBJECT, Unsent, reply_receipt};
use junkbot_report::seat::news_page;
use junkbot_rules::{Name, Reading, Request};

use super::proof::answer;
use crate::Result;
use crate::actions::{messages, seat};
use crate::game::Game;
use crate::layout::MailKind;
use crate::store::answers::Proof;
use crate::store::outbox::Mail;

/// A reply that has lost its slip must not be taken for orders either.
pub fn is_reply(letter: &Letter) -> bool {
    match letter.tokens.first() {
        Some(token) => token.sender().is_some(),
        None => letter.subject.contains(&format!(": {SUBJECT} ")),
    }
}

pub fn is_slip_of(secret: &Secret, token: &Token) -> bool {
    token.sender().is_some_and(|id| secret.slip(id) == *token)
}

/// Whom the reply goes to, if its slip is one of this secret's.
fn addressee(game: &Game, secret: Option<&Secret>, letter: &Letter) -> Option<Party> {
    let slip =
        letter.tokens.first().filter(|slip| secret.is_some_and(|own| is_slip_of(own, slip)))?;
    messages::party_with_id(game, slip.sender()?)
}

fn typed(letter: &Letter) -> String {
    junkbot_mail::without_tokens(letter.typed.text.trim())
}

/// A reply, read once.
pub struct Reply {
    to: Option<Party>,
    text: String,
    requests: Vec<Request>,
}

impl Reply {
    /// `secret` is that of its writer, who was sent the slip.
    pub fn read(game: &Game, secret: Option<&Secret>, letter: &Letter) -> Reply {
        let text = typed(letter);
        let requests = game.read_orders(None, &text).requests;
        Reply { to: addressee(game, secret, letter), text, requests }
    }

    pub fn send_back(self, game: &mut Game, from: &Party) -> Result<Relayed> {
        let Reply { to, text, requests } = self;
        let Some(to) = to else { return Ok(messages::refused(&text, Unsent::Stale)) };
        let is_for_others = |request: &Request| {
            matches!(request, Request::Tell { to: names, .. }
                if !names.iter().any(|name| messages::names(game, name, &to)))
        };
        if requests.iter().any(is_for_others) {
            return Ok(messages::refused(&text, Unsent::ForOthers(to)));
        }
        messages::send(game, from, vec![to], &text)
    }
}

/// The reply as a request, so that it can be held.
pub fn as_request(game: &Game, name: &Name, letter: &Letter) -> (String, Reading) {
    let (text, mut reading) = (typed(letter), Reading::default());
    let to = addressee(game, game.roster.get(name).map(|member| &member.secret), letter);
    reading
        .requests
        .push(Request::Tell { to: to.iter().map(Party::to_string).collect(), text: text.clone() });
    (text, reading)
}

/// Returns a few words for the moderator.
pub fn of_player(game: &mut Game, name: &Name, letter: &Letter) -> Result<String> {
    let reply = Reply::read(game, game.roster.get(name).map(|member| &member.secret), letter);
    let is_proven = reply.to.is_some();
    // Within a reply, "mute Cy" may be advice to its reader.
    let is_meant = |muted: &str, sender: &Party| {
        reply.text.to_lowercase().starts_with("mute") || messages::names(game, muted, sender)
    };
    let muting = match (&reply.requests[..], &reply.to) {
        ([mute @ Request::Mute(muted)], Some(sender)) if is_meant(muted, sender) => {
            seat::change(game, name, mute)?
        }
        _ => None,
    };
    let (page, words) = match muting {
        Some(news) => {
            let mut page = news_page(&news);
            page.small("Nothing in your reply was passed on.");
            (page, "asked to mute a player")
        }
        None => {
            let relayed = reply.send_back(game, &Party::Player(name.clone()))?;
            let words =
                if relayed.sent_to.is_empty() { "a reply not relayed" } else { "a reply relayed" };
            (reply_receipt(&relayed), words)
        }
    };
    let mail = Mail::new(MailKind::Receipt, page).answering(letter.message_id.clone());
    answer(game, &letter.from, if is_proven { Proof::Proven } else { Proof::Unproven }, mail)?;
    Ok(words.into())
}
