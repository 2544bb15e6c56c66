//! Whether a mail is its sender's own, and how often an address is answered.

use junkbot_mail::{Address, Letter, Token};
use junkbot_rules::Name;

use crate::Result;
use crate::game::Game;
use crate::settings::{Auth, NO_ADDRESS};
use crate::store::answers::Proof;
use crate::store::outbox::Mail;

/// A key is good for its own nweek and for so many after it.
const KEY_LIFE: u32 = 2;

pub const SECOND_COPY: &str = "Another copy of this game seems to be running on the same mailbox, so players \
    get two answers and the games will differ. Stop one. If this one was just put back from a backup, all is well.";

/// The mail's keys that are the player's and still good.
pub fn good_keys<'a>(
    game: &'a Game,
    name: &Name,
    letter: &'a Letter,
) -> impl Iterator<Item = &'a Token> {
    let member = game.roster.get(name);
    let fresh = letter
        .tokens
        .iter()
        .filter(|token| token.turn().saturating_add(KEY_LIFE) >= game.record.frontier());
    fresh.filter(move |token| member.is_some_and(|member| member.secret.made(token)))
}

/// Whether the mail is proven to be the player's, by the game's setting.
pub fn has_key(game: &Game, name: &Name, letter: &Letter) -> bool {
    game.settings.auth == Auth::From || good_keys(game, name, letter).next().is_some()
}

/// Whether anyone but the player and the game has seen the mail.
pub fn went_to_others(game: &Game, name: &Name, letter: &Letter) -> bool {
    let is_players =
        |address| game.roster.owner(address).is_some_and(|member| member.name == *name);
    let others =
        letter.recipients.iter().filter(|to| !game.settings.is_own(to) && !is_players(to)).count();
    // A game that does not know its address is one of the recipients.
    let own = &game.settings.address;
    let is_among_them = own.as_str() == NO_ADDRESS && !letter.recipients.contains(own);
    letter.via_list || others > usize::from(is_among_them)
}

/// Queues an answer, unless the address has reached its cap for the hour.
pub fn answer(game: &mut Game, to: &Address, proof: Proof, mail: Mail) -> Result {
    let member = game.roster.owner(to);
    if game.answers.spend(to, proof, game.now, game.settings.answers_per_hour) {
        return game.mail(to, member, mail);
    }
    game.notes.add(
        member.map(|member| &member.name),
        format!("{to} reached the cap on answers in an hour."),
    );
    Ok(())
}
