//! Shows the player's own words back to them, as chat or as a fault.

use junkbot_text::excerpt;

use super::faults::Flaw;
use super::lexicon::Role;
use super::phrase::{self, Aim, Meaning, Order, Phrase, Verb};
use super::sentence::Sentence;
use super::words::Text;
use super::{Chat, Fault};

pub fn chat(text: &Text, sentence: &Sentence, phrases: &[Phrase], from: usize) -> Chat {
    use Role::*;
    let nearest =
        phrases.iter().filter(|phrase| phrase.tokens.start >= from).find_map(
            |phrase| match &phrase.meaning {
                Meaning::Order(Order { verb: Some(Verb::Whole(actions)), .. }) => {
                    actions.first().cloned()
                }
                Meaning::Order(Order { verb, aim: Some(Aim::At(target)), .. }) => {
                    phrase::aim(verb.as_ref().unwrap_or(&Verb::Travel), *target).into_iter().next()
                }
                _ => None,
            },
        );
    let nearest = nearest.map(|action| action.to_string());
    let tokens = &sentence.tokens[from..];
    let words = tokens[0].words.start..tokens[tokens.len() - 1].words.end;
    let resembles_order = tokens.iter().enumerate().any(|(at, token)| match token.role {
        Dig | Tunnel | Move | Go | Travel | Create | Scrap | Wait | Compass | Cancel | Confirm
        | Quit | Otherwise | Attach | Detach => true,
        Left => tokens.get(at + 1).is_some_and(|next| next.role == Number),
        Said => at == 0 && text.words[token.words.start].text == "say",
        _ => false,
    });
    Chat {
        line: text.words[words.start].line + 1,
        text: excerpt(&text.quote_with_marks(words), 200),
        resembles_order,
        nearest,
    }
}

pub fn fault(text: &Text, sentence: &Sentence, flaw: &Flaw) -> Fault {
    const SHOWN: usize = 60;
    let tokens = &sentence.tokens[flaw.tokens.clone()];
    let words = &text.words[tokens[0].words.start..tokens[tokens.len() - 1].words.end];
    let first = &words[0];
    let end = words.iter().rfind(|word| word.line == first.line).unwrap_or(first).span.end;
    let from = if end > SHOWN { first.span.start.saturating_sub(SHOWN / 3) } else { 0 };
    Fault {
        line: first.line + 1,
        text: text.lines[first.line].shown.iter().skip(from).take(SHOWN).collect(),
        spot: first.span.start - from..(end - from).min(SHOWN),
        message: flaw.message.clone(),
    }
}
