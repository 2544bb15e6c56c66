//! Tells a faulty order from chat, and says what is wrong in a player's words.

use std::ops::Range;

use super::grammar::{DICTIONARY, Phrase, Rule};
use super::meaning::{self, Unread, Verb};
use super::{Vocabulary, Word};
use crate::suggestion;

/// What is wrong with some words of a sentence.
pub struct Flaw {
    pub words: Range<usize>,
    pub message: String,
}

/// Everyday words that are one slip from an order's, and never meant as one.
const EVERYDAY: &str = "not no never don't dont won't wont can't cannot nor maybe why who what how \
    he she you they his her him me us oh ah on of or an as at be by if is was were had did \
    love more nice good bad big well all any but yes yet far from your some same made went dug \
    moved walked waited passed rested created scrapped built tried heads";

fn is_everyday(word: &str) -> bool {
    EVERYDAY.split(' ').any(|known| known == word)
}

fn is_letters(word: &Word) -> bool {
    word.text.starts_with(char::is_alphabetic)
}

fn is_digits(word: &Word) -> bool {
    word.text.starts_with(|c: char| c.is_ascii_digit())
}

/// The square that a word such as "c4" stands for.
fn letter_form(word: &Word) -> Option<(u8, u32)> {
    let letter = word.text.bytes().next().filter(u8::is_ascii_lowercase)?;
    Some((letter - b'a' + 1, word.text[1..].parse().ok()?))
}

/// The words as a player would type them.
fn spelt(words: &[Word]) -> String {
    let spell = |word: &Word| word.name.as_ref().map_or(word.text.clone(), |name| name.to_string());
    let text = words.iter().map(spell).collect::<Vec<_>>().join(" ");
    let text = text.replace(" , ", ", ").replace(" - ", "-");
    let text = if text.contains("( ") { text.replace(", ", ",") } else { text };
    let text = text.replace("( ", "(").replace(" )", ")");
    junkbot_text::excerpt(&text, 60)
}

/// The fault in a sentence that does not read, or `None` if it is chat.
pub fn diagnose(words: &[Word], verb: Option<Verb>, vocabulary: &Vocabulary) -> Option<Flaw> {
    slip(words, verb, vocabulary).or_else(|| {
        // The trouble may lie in a later clause, after some that read well.
        let sound = Phrase::new(words).reach(Rule::readable_start).filter(|&at| at < words.len());
        let later = sound.filter(|&at| meaning::read(&words[..at], verb).is_ok());
        let in_later = later.and_then(|at| {
            let joined = matches!(words[at - 1].text.as_str(), "," | "and" | "then");
            let Flaw { words: spot, message } =
                clause(&words[at..], vocabulary).filter(|_| joined)?;
            Some(Flaw { words: spot.start + at..spot.end + at, message })
        });
        in_later.or_else(|| clause(words, vocabulary))
    })
}

fn clause(words: &[Word], vocabulary: &Vocabulary) -> Option<Flaw> {
    broken_order(words, vocabulary).or_else(|| unknown_verb(words, vocabulary))
}

/// One mistyped word, in a sentence that reads once it is mended.
fn slip(words: &[Word], verb: Option<Verb>, vocabulary: &Vocabulary) -> Option<Flaw> {
    const MAX_SUSPECTS: usize = 8;
    if words.iter().filter(|word| is_letters(word) || is_digits(word)).count() < 2 {
        return None;
    }
    let lettered = || (0..words.len()).filter(|&at| is_letters(&words[at]));
    let unknown = lettered().find(|&at| !DICTIONARY.contains(words[at].text.as_str()));
    // Any unknown word after the first would have to be part of a reason.
    let suspects: Vec<usize> = match unknown {
        Some(first) => vec![first],
        None => lettered().filter(|&at| words[at].text.len() > 2).take(MAX_SUSPECTS).collect(),
    };
    for at in suspects {
        let typed = words[at].text.as_str();
        if is_everyday(typed) || vocabulary.is_player(typed) || letter_form(&words[at]).is_some() {
            continue;
        }
        for mended in mendings(typed) {
            let mut trial = words.to_vec();
            let as_word = |text: &str| Word { text: text.into(), ..words[at].clone() };
            trial.splice(at..=at, mended.split(' ').map(as_word));
            if !matches!(meaning::read(&trial, verb), Err(Unread::NoOrder)) {
                let fix = if words.len() > 8 { mended } else { spelt(&trial) };
                let message = format!("\"{typed}\" does not fit here. Did you mean \"{fix}\"?");
                return Some(Flaw { words: at..at + 1, message });
            }
        }
    }
    None
}

/// The known words that are one slip away, likeliest first, and pairs that lost their space.
fn mendings(typed: &str) -> Vec<String> {
    if typed.len() > 30 {
        return Vec::new();
    }
    let allowed = if typed.len() >= 8 { 2 } else { 1 };
    let near = DICTIONARY.iter().filter(|known| {
        known.starts_with(char::is_alphabetic)
            && known.len().abs_diff(typed.len()) <= allowed
            && (1..=allowed).contains(&strsim::osa_distance(typed, known))
    });
    let mut found: Vec<String> = near.map(|known| known.to_string()).collect();
    let likeness = |known: &String| strsim::jaro_winkler(typed, known);
    found.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    let halves = (2..typed.len().saturating_sub(1)).filter_map(|at| typed.split_at_checked(at));
    let known = halves.filter(|(a, b)| DICTIONARY.contains(a) && DICTIONARY.contains(b));
    found.extend(known.map(|(a, b)| format!("{a} {b}")));
    found
}

/// An order word that stands alone, or goes on to a direction or something like a square.
fn broken_order(words: &[Word], vocabulary: &Vocabulary) -> Option<Flaw> {
    let phrase = Phrase::new(words);
    let start = phrase.parse(Rule::verb_start)?;
    let is_verb = |rule| matches!(rule, Rule::aimed_verb | Rule::part_verb | Rule::plain_verb);
    let verb_node = start.clone().into_inner().find(|node| is_verb(node.as_rule()))?;
    let (verb_at, after) = (phrase.range(&verb_node), phrase.range(&start).end);
    let verb = spelt(&words[verb_at.clone()]);
    let rest = &words[after..];
    if verb_node.as_rule() == Rule::part_verb {
        return unknown_name(words, verb_at, vocabulary);
    }
    let alone = rest.first().is_none_or(|word| matches!(word.text.as_str(), "," | "and" | "then"));
    let flaw = |words, message| Some(Flaw { words, message });
    match rest {
        _ if alone && verb_node.as_rule() == Rule::aimed_verb => {
            let order_follows = rest.len() < 2 || meaning::read(&rest[1..], None).is_ok();
            let message = format!(
                "\"{verb}\" needs a direction or a square. Write \"{verb} north\" or \"{verb} (3,4)\"."
            );
            flaw(verb_at, message).filter(|_| order_follows)
        }
        _ if let Some((x, y)) = rest.iter().take(2).find_map(letter_form) => {
            let advice = format!("Did you mean ({x},{y})?");
            flaw(after..words.len(), format!("A square is two numbers, east then north. {advice}"))
        }
        _ if Phrase::new(rest).parse(Rule::place_start).is_some() => {
            let sound = phrase.reach(Rule::readable_start).filter(|&at| at < words.len());
            let Some(at) = sound else {
                let advice = "Write an order such as \"move north\" or \"dig (3,4)\".";
                return flaw(after..words.len(), format!("\"{verb}\" cannot go on so. {advice}"));
            };
            let message = format!(
                "\"{}\" is not part of an order. If it is a remark, put it in brackets; \
                 if it is another order, give it a line of its own.",
                spelt(&words[at..])
            );
            flaw(at..words.len(), message)
        }
        [first, ..] if is_digits(first) || matches!(first.text.as_str(), "(" | "[" | "-" | "x") => {
            let message = "A square is two whole numbers with a comma between, such as (3,4).";
            flaw(after..words.len(), message.into())
                .filter(|_| verb_node.as_rule() == Rule::aimed_verb && rest.iter().any(is_digits))
        }
        _ => None,
    }
}

/// A word such as "attach" or "hit" before a short name that the game does not know.
fn unknown_name(words: &[Word], verb: Range<usize>, vocabulary: &Vocabulary) -> Option<Flaw> {
    vocabulary.parts().next()?;
    let is_article = |word: &&Word| matches!(word.text.as_str(), "the" | "my" | "a");
    let rest = &words[verb.end + words[verb.end..].iter().take_while(is_article).count()..];
    let typed = spelt(rest);
    let likely = suggestion(&typed, vocabulary.parts().map(|name| name.as_str()));
    let names_something = rest.first().is_some_and(|word| word.name.is_some());
    let idiom = |word: &Word| is_everyday(&word.text) || DICTIONARY.contains(word.text.as_str());
    let verb_text = spelt(&words[verb.clone()]);
    let short = rest.len() <= if verb_text.ends_with("tach") { 2 } else { 1 };
    if !(names_something || likely.is_some() || (short && !rest.iter().any(idiom))) {
        return None;
    }
    let message = match (verb_text.as_str(), likely) {
        ("hit", _) => "\"hit\" needs the name of a player in this game, and no more.".into(),
        ("give", _) => "Write \"give PART to PLAYER\", with names from this game.".into(),
        _ if names_something => format!(
            "Each Part needs an order of its own, such as \"{verb_text} {}\".",
            spelt(&rest[..1])
        ),
        (_, Some(part)) => format!("No Part is called that. Did you mean \"{verb_text} {part}\"?"),
        _ => format!("\"{verb_text}\" needs the name of one Part. Send \"rules\" for the list."),
    };
    Some(Flaw { words: verb.start..words.len(), message })
}

/// One unknown word and a compass word or square.
fn unknown_verb(words: &[Word], vocabulary: &Vocabulary) -> Option<Flaw> {
    let at = Phrase::new(words).reach(Rule::padding_start)?;
    let [verb, place @ ..] = &words[at..] else { return None };
    let known = DICTIONARY.contains(verb.text.as_str()) || is_everyday(&verb.text);
    if known || !is_letters(verb) || vocabulary.is_player(&verb.text) {
        return None;
    }
    Phrase::new(place).parse(Rule::lone_place)?;
    let (verb, place) = (junkbot_text::excerpt(&verb.text, 30), spelt(place));
    let message = format!(
        "\"{verb}\" is not something a bot can do. Did you mean \"move {place}\" or \"dig {place}\"?"
    );
    Some(Flaw { words: at..at + 1, message })
}

/// Whether chat holds an order word, a direction or a square.
pub fn resembles_order(words: &[Word]) -> bool {
    const OTHER_FORMS: [&str; 7] =
        ["dug", "moved", "cancel", "confirm", "quit", "stay", "otherwise"];
    words.iter().enumerate().any(|(at, word)| {
        let from_here = &words[at..words.len().min(at + 5)];
        let known = DICTIONARY.contains(word.text.as_str()) || is_digits(word);
        OTHER_FORMS.contains(&word.text.as_str())
            || ["north", "south"].iter().any(|way| word.text.contains(way))
            || (known && Phrase::new(from_here).parse(Rule::order_word).is_some())
    })
}
