//! What differs for a post to the game's mailing list, where people also just talk.

use junkbot_mail::Letter;
use junkbot_rules::{Name, Reading, Request};

use super::proof::good_keys;
use crate::Result;
use crate::game::Game;

/// A mail to both the game and the list comes twice, and must count once.
pub fn reason_to_pass_over(
    game: &mut Game,
    letter: &Letter,
    is_post: bool,
) -> Result<Option<&'static str>> {
    let Some(list) = &game.settings.list else { return Ok(None) };
    let Some(member) = game.roster.owner(&letter.from) else {
        let is_own = is_post && letter.from == game.settings.address;
        return Ok(is_own.then_some("The game's own post"));
    };
    let has_key = good_keys(game, &member.name, letter).next().is_some();
    if !is_post && !has_key && letter.recipients.contains(list) {
        return Ok(Some("A copy of a post, which counts when it comes from the list"));
    }
    let received = &game.orders.get(game.record.frontier())?.received;
    let is_copy = letter.message_id.as_ref().is_some_and(|id| received.has_acted_on(member.id, id));
    Ok(is_copy.then_some("A copy of a mail that was already dealt with"))
}

/// Makes the post add to earlier ones, and takes out what is meant for people or for the list
/// itself. Returns whether it asked for something that needs a private mail.
pub fn adapt(game: &mut Game, name: &Name, text: &str, reading: &mut Reading) -> Result<bool> {
    let has_earlier = game.orders.get(game.record.frontier())?.filed().contains_key(name);
    let lower = text.to_lowercase();
    let corrects = ["instead", "i meant", "correction"].iter().any(|words| lower.contains(words));
    if !(has_earlier && corrects) || reading.requests.contains(&Request::Cancel) {
        reading.is_addition |=
            has_earlier && !(reading.steps.is_empty() && reading.offered.is_empty());
    } else if reading.offered.is_empty() {
        // It may replace all of the earlier posts, or only the last step.
        reading.offered = std::mem::take(&mut reading.steps);
        reading.offered_standing = std::mem::take(&mut reading.standing);
    }
    let has_personal = reading.requests.iter().any(Request::is_personal);
    let is_terse = text.split_whitespace().nth(1).is_none();
    reading.requests.retain(|request| match request {
        Request::Help | Request::Rules | Request::Status | Request::Ballot => is_terse,
        Request::Quit => false,
        other => other.needs_key() && !other.is_personal(),
    });
    Ok(has_personal)
}
