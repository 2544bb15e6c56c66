//! Finds the text of a mail that is meant for the game.

use junkbot_mail::Letter;
use junkbot_rules::{Reading, Request};

use crate::game::Game;

/// The text to act on: the body, or else an attached file, or else a request in the subject.
pub fn orders_in(game: &Game, letter: &Letter) -> (String, Reading) {
    let read = |text: &str| {
        let text = junkbot_mail::without_tokens(text);
        let reading = game.read_orders(&text);
        (text, reading)
    };
    let body = read(&letter.typed.text);
    let has_orders = |reading: &Reading| !reading.steps.is_empty() || !reading.faults.is_empty();
    let mut attached = letter.attachments.iter().map(|typed| read(&typed.text));
    if has_orders(&body.1) {
        return body;
    }
    match attached.find(|(_, reading)| !reading.is_only_chat()) {
        // The file comes first, so that its lines keep their numbers.
        Some((file, _)) if !body.1.requests.contains(&Request::Cancel) => {
            return read(&format!("{file}\n\n{}", body.0));
        }
        Some((file, _)) => return read(&format!("{}\n\n{file}", body.0)),
        None if !body.1.is_only_chat() => return body,
        None => {}
    }
    let in_subject = || {
        let is_request = |(_, r): &(String, Reading)| {
            matches!(&r.requests[..], [only] if !only.needs_key() && *only != Request::Confirm)
                && r.steps.is_empty()
                && r.faults.is_empty()
        };
        Some(read(&letter.subject)).filter(is_request)
    };
    in_subject().unwrap_or(body)
}
