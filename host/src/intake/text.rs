//! Finds the text of a mail that is meant for the game.

use junkbot_mail::Letter;
use junkbot_rules::{MAX_TEXT_BYTES, Name, Reading, Request};

use crate::game::Game;

/// The text to act on: the body, or else an attached file, or else the subject.
pub fn orders_in(game: &Game, writer: Option<&Name>, letter: &Letter) -> (String, Reading) {
    let read = |text: &str| {
        let text = junkbot_mail::without_tokens(text);
        let reading = game.read_orders(writer, &text);
        (text, reading)
    };
    let body = read(&letter.typed.text);
    let has_orders = |reading: &Reading| {
        !reading.steps.is_empty() || !reading.offered.is_empty() || !reading.faults.is_empty()
    };
    // Each file costs as much to read as a body, so only the first few large ones are read.
    let mut room = MAX_TEXT_BYTES / 2;
    let fitting = letter.attachments.iter().take_while(|file| {
        let has_room = room > 0;
        room = room.saturating_sub(file.text.len());
        has_room
    });
    let mut attached = fitting.map(|typed| read(&typed.text));
    if has_orders(&body.1) {
        return body;
    }
    match attached.find(|(_, reading)| !reading.is_empty()) {
        // The file comes first, so that its lines keep their numbers.
        Some((file, _)) if !body.1.requests.contains(&Request::Cancel) => {
            return read(&format!("{file}\n\n{}", body.0));
        }
        Some((file, _)) => return read(&format!("{}\n\n{file}", body.0)),
        None if !body.1.is_empty() => return body,
        None => {}
    }
    let (subject, mut reading) = read(&letter.subject);
    let is_request = matches!(&reading.requests[..], [only] if !only.needs_key() && !matches!(only, Request::Confirm | Request::Yes));
    if is_request && !has_orders(&reading) {
        return (subject, reading);
    }
    // A reply's subject is the game's own, and may be left over from any earlier mail.
    let is_typed = !letter.subject.contains(&format!("{}: ", game.settings.title));
    if reading.offered.is_empty() && reading.faults.is_empty() {
        (reading.offered, reading.offered_standing) =
            (reading.steps.clone(), reading.standing.clone());
    }
    if !is_typed || reading.offered.is_empty() || body.0.split_whitespace().count() > 3 {
        return body;
    }
    let mut offer = Reading::default();
    (offer.offered, offer.offered_standing, offer.nweeks) =
        (reading.offered, reading.offered_standing, reading.nweeks);
    (subject, offer)
}
