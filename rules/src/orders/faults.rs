//! Says what is wrong with an order in a player's words, and what was likely meant.

use std::ops::Range;

use junkbot_text::excerpt;

use super::Vocabulary;
use super::lexicon::{Role, Token};
use super::phrase::{Aim, Count, Order, Phrase, Verb};
use super::sentence::Sentence;
use super::words::Text;
use crate::{Action, Target, suggestion};

/// Past this many faults, more would tell the player nothing.
pub const MOST_FAULTS: usize = 20;
pub const NO_IF: &str = "This has no \"if\" just before it. Indent the steps under an \"if\", or write it all on one line.";
pub const WRAPPED: &str = "This may be a new step, or the end of the line above, wrapped. Write each order on a short line of its own, with its verb.";

/// What is wrong with some tokens of a sentence.
pub struct Flaw {
    pub tokens: Range<usize>,
    pub message: String,
}

/// The tokens as a player would type them, with slips mended.
fn spell(tokens: &[Token], text: &Text) -> String {
    let word =
        |token: &Token| token.mended.map_or_else(|| text.quote(token.words.clone()), String::from);
    let words: Vec<String> = tokens.iter().take(20).map(word).collect();
    let joined = words.join(" ").replace(" , ", ", ").replace("( ", "(").replace(" )", ")");
    excerpt(&if joined.contains('(') { joined.replace(", ", ",") } else { joined }, 60)
}

/// The order as it was likely meant, if that can be told, and its fault, if it has one.
pub fn check(
    order: &Order,
    span: Range<usize>,
    hedge: Option<usize>,
    sentence: &Sentence,
    text: &Text,
) -> (Option<Order>, Option<Flaw>) {
    let (tokens, mut mended) = (&sentence.tokens[span.clone()], order.clone());
    let flaw = |tokens: Range<usize>, message: String| Some(Flaw { tokens, message });
    let verb = || spell(&tokens[..1], text).to_lowercase();
    if let Some(at) = hedge {
        let message = format!(
            "\"{}\" is not part of an order. If it is a remark, put it in brackets; if it is another order, give it a line of its own.",
            spell(&sentence.tokens[at..], text)
        );
        return (None, flaw(at..sentence.tokens.len(), message));
    }
    let is_repeatable = match (&order.verb, &order.aim) {
        (Some(Verb::Whole(actions)), _) => {
            matches!(actions[0], Action::Wait | Action::Hit(_) | Action::Custom(_))
        }
        (_, aim) => matches!(aim, Some(Aim::At(Target::Toward(_)))),
    };
    let message = match (&order.verb, &order.aim, order.count) {
        (Some(Verb::Move | Verb::Travel | Verb::Dig | Verb::Tunnel), None, _)
        | (Some(Verb::Move | Verb::Travel | Verb::Tunnel), Some(Aim::Around), _) => {
            let verb = verb();
            return (
                None,
                flaw(
                    span.start..span.start + 1,
                    format!(
                        "\"{verb}\" needs a direction or a square. Write \"{verb} north\" or \"{verb} (3,4)\"."
                    ),
                ),
            );
        }
        (_, Some(Aim::At(Target::At(at))), _) if at.x.max(at.y) >= 1_000_000_000 => {
            return (
                None,
                flaw(span, "No Grid is that large. Write a square such as (3,4).".into()),
            );
        }
        (_, Some(Aim::Rough(guess)), _) => {
            let advice = "A square is two whole numbers with a comma between, east then north, such as (3,4).";
            let Some(square) = guess.filter(|at| at.x.max(at.y) < 1_000_000_000) else {
                return (None, flaw(span, advice.into()));
            };
            mended.aim = Some(Aim::At(Target::At(square)));
            Some(format!("{advice} Did you mean {square}?"))
        }
        (_, _, Some(Count::Times(0))) => {
            return (
                None,
                flaw(
                    span,
                    "A count of zero orders nothing. Give a count from 1 up, or write \"wait\"."
                        .into(),
                ),
            );
        }
        (Some(Verb::Dig), Some(Aim::At(Target::Toward(way))), Some(count))
            if count != Count::Times(1) =>
        {
            mended.verb = Some(Verb::Tunnel);
            // To keep digging one way can only be to tunnel.
            let Count::Times(times) = count else { return (Some(mended), None) };
            let way = way.word();
            Some(format!(
                "A bot digs only the square beside it, so \"dig\" takes no count. To dig and move on, write \"tunnel {way} {times}\"."
            ))
        }
        (_, _, Some(Count::Times(2..))) if !is_repeatable => {
            mended.count = None;
            Some("This can be done only once. Leave the count out.".into())
        }
        _ => None,
    };
    let slip = tokens.iter().position(|token| token.mended.is_some()).and_then(|at| {
        let typed = text.quote(tokens[at].words.clone()).to_lowercase();
        flaw(
            span.start + at..span.start + at + 1,
            format!(
                "\"{typed}\" does not fit here. Did you mean \"{}\"?",
                spell(tokens, text).to_lowercase()
            ),
        )
    });
    (Some(mended), slip.or(message.and_then(|message| flaw(span, message))))
}

/// The fault in a clause of one unknown word and a direction or a square: "teleport east".
pub fn unknown_verb(phrase: &Phrase, sentence: &Sentence, text: &Text) -> Option<Flaw> {
    let (tokens, span) = (&sentence.tokens, &phrase.tokens);
    let start = span.start
        - tokens[..span.start]
            .iter()
            .rev()
            .take(3)
            .take_while(|token| token.role == Role::To)
            .count();
    let (verb, before) = tokens[..start].split_last()?;
    let mut lead = before.iter().rev().take_while(|token| !token.role.is_boundary());
    let is_alone = lead.all(|token| matches!(token.role, Role::I | Role::Please | Role::Filler))
        && tokens.get(span.end).is_none_or(|next| next.role.is_boundary());
    let place = &tokens[span.start];
    // "Oliver North" signs a mail.
    let is_place = (place.role == Role::Compass && !text.is_capitalised(place.words.start))
        || place.role == Role::Left;
    let is_word = verb.role == Role::Word
        && text.words[verb.words.start].text.starts_with(char::is_alphabetic);
    if !(is_word && is_alone && is_place) {
        return None;
    }
    let (verb, place) =
        (excerpt(&text.words[verb.words.start].text, 30), spell(&tokens[start..span.end], text));
    let message = format!(
        "\"{verb}\" is not something a bot can do. Did you mean \"move {place}\" or \"dig {place}\"?"
    );
    Some(Flaw { tokens: start - 1..start, message })
}

/// The fault in a short sentence of "attach" or "hit" and a name that the game does not know.
pub fn unknown_name(sentence: &Sentence, text: &Text, vocabulary: &Vocabulary) -> Option<Flaw> {
    vocabulary.rules().parts.keys().next()?;
    let at = sentence.tokens.iter().position(|token| !token.role.is_quiet())?;
    let (verb, rest) = sentence.tokens[at..].split_first().filter(|(_, rest)| rest.len() <= 6)?;
    let name = &rest[rest.iter().take_while(|token| token.role == Role::Article).count()..];
    let likely =
        suggestion(&spell(name, text), vocabulary.rules().parts.keys().map(|name| name.as_str()));
    let is_unknown = name.len()
        <= if matches!(verb.role, Role::Attach | Role::Detach) { 2 } else { 1 }
        && name.iter().all(|token| token.role == Role::Word);
    let typed = spell(std::slice::from_ref(verb), text).to_lowercase();
    let is_own_word =
        ["attach", "detach", "drop", "pick up", "give", "hit"].contains(&typed.as_str());
    if !is_own_word
        || !(is_unknown
            || likely.is_some()
            || name.first().is_some_and(|first| matches!(first.role, Role::Part | Role::Player)))
    {
        return None;
    }
    let message = match (verb.role, likely) {
        (Role::Hit, _) => "\"hit\" needs the name of a player in this game, and no more.".into(),
        (Role::Give, _) => "Write \"give PART to PLAYER\", with names from this game.".into(),
        (_, Some(part)) => format!("No Part is called that. Did you mean \"{typed} {part}\"?"),
        _ => format!("\"{typed}\" needs the name of one Part. Send \"rules\" for the list."),
    };
    Some(Flaw { tokens: at..sentence.tokens.len(), message })
}
