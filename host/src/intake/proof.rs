//! Whether a mail is its sender's own, and how often an address is answered.

use junkbot_mail::{Address, Letter, Token};
use junkbot_rules::Name;

use super::moderator_mail;
use super::replies::is_slip_of;
use crate::Result;
use crate::game::Game;
use crate::settings::{Auth, NO_ADDRESS};
use crate::store::answers::Proof;
use crate::store::outbox::Mail;
use crate::store::roster::Member;

/// A key is good for its own nweek and for so many after it.
const KEY_LIFE: u32 = 2;

pub const SECOND_COPY: &str = "Another copy of this game seems to be running on the same mailbox, so players \
    get two answers and the games will differ. Stop one. If this one was just put back from a backup, all is well.";

pub fn is_fresh(game: &Game, key: &Token) -> bool {
    key.turn().saturating_add(KEY_LIFE) >= game.record.frontier()
}

/// The player whose good key or return slip a mail from an unknown address holds.
pub fn holder_of_token(game: &Game, letter: &Letter) -> Option<Name> {
    // Each token is tried on every player.
    let mut tokens = letter.tokens.iter().filter(|token| !token.is_ticket()).take(3);
    let is_of = |member: &Member, token| {
        is_slip_of(&member.secret, token) || (is_fresh(game, token) && member.secret.made(token))
    };
    let holder = tokens.find_map(|token| game.roster.people().find(|member| is_of(member, token)));
    holder.map(|member| member.name.clone())
}

/// Whether it holds a token that this game gave out. A player's own may be of any age.
pub fn is_keyed(game: &Game, letter: &Letter) -> bool {
    let is_of =
        |member: &Member, token| member.secret.made(token) || is_slip_of(&member.secret, token);
    let is_players = match game.roster.owner(&letter.from) {
        Some(member) => letter.tokens.iter().any(|token| is_of(member, token)),
        None => holder_of_token(game, letter).is_some(),
    };
    is_players
        || moderator_mail::has_token(game, letter)
        || game.applicants.proven(&letter.from, &letter.tokens).is_some()
}

/// The mail's keys that are the player's and still good.
pub fn good_keys<'a>(
    game: &'a Game,
    name: &Name,
    letter: &'a Letter,
) -> impl Iterator<Item = &'a Token> {
    let member = game.roster.get(name);
    let fresh = letter.tokens.iter().filter(|token| is_fresh(game, token));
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
