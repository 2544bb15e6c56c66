//! Guesses what a slip of the keys was meant to be.

use super::lexicon::{Role, Token, look_up};

/// What a slip of the keys can be mended to.
const VERBS: [&str; 5] = ["move", "dig", "tunnel", "walk", "goto"];
const BOT_VERBS: [&str; 3] = ["create", "build", "scrap"];
const DIRECTIONS: [&str; 8] =
    ["north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"];

/// What the neighbours of an unknown word call for.
pub enum Wanted {
    Direction,
    Verb,
    BotVerb,
    /// It stands alone.
    WholeOrder,
    Nothing,
}

/// The word that was meant, or the two that were run together.
pub fn guess(typed: &str, wanted: Wanted) -> Vec<&'static str> {
    let word = match wanted {
        Wanted::Direction => nearest(&unstretched(typed), &DIRECTIONS),
        Wanted::Verb => nearest(typed, &VERBS),
        Wanted::BotVerb => nearest(typed, &BOT_VERBS),
        Wanted::WholeOrder => nearest(typed, &["create", "wait"])
            .filter(|word| typed.starts_with(&word[..1]) && typed.len() >= 4),
        Wanted::Nothing => None,
    };
    let halves = || {
        let verb = VERBS.into_iter().chain(["go"]).find(|verb| typed.starts_with(verb))?;
        Some(vec![verb, DIRECTIONS.into_iter().find(|way| **way == typed[verb.len()..])?])
    };
    word.map(|word| vec![word]).or_else(halves).unwrap_or_default()
}

fn nearest(typed: &str, known: &[&'static str]) -> Option<&'static str> {
    let allowed = if typed.len() >= 8 { 2 } else { 1 };
    let alike =
        known.iter().filter(|word| typed.len() >= 3 && word.len().abs_diff(typed.len()) <= allowed);
    let (distance, word) = alike
        .map(|word| (strsim::osa_distance(typed, word), *word))
        .min_by_key(|(distance, _)| *distance)?;
    (distance <= allowed).then_some(word)
}

/// "Eastttt" as "east".
fn unstretched(typed: &str) -> String {
    let mut letters: Vec<char> = typed.chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

pub fn token_for(word: &'static str, typed: &Token) -> Token {
    let (role, value) = look_up(word).unwrap_or((Role::Word, 0));
    Token { role, value, words: typed.words.clone(), mended: Some(word) }
}
