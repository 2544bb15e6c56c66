//! Orders that rules have made. Each passes through the reader in the shape of "hit NAME".

use super::lexicon::{Role, look_up, tokens};
use super::words::Word;
use super::{Chat, Vocabulary};
use crate::syntax::{Blank, NewOrder};
use crate::{Action, Argument, CustomOrder, Direction, Pos, Target};

/// Enough for a square, a long name and a number.
const MOST_WORDS: usize = 24;
const REQUEST_WORDS: [&str; 16] = [
    "say", "tell", "ask", "whisper", "message", "mute", "unmute", "away", "propose", "vote",
    "endorse", "abstain", "present", "withdraw", "ballot", "unsay",
];

/// Whether orders or requests give a word a meaning, so that no rule can give it another.
pub fn is_taken_word(word: &str) -> bool {
    use Role::{Common, Later, Other, Past, Said};
    REQUEST_WORDS.contains(&word)
        || look_up(word)
            .is_some_and(|(role, _)| !matches!(role, Common | Later | Other | Past | Said))
}

fn made_by_rule<'a>(word: &str, vocabulary: &'a Vocabulary) -> Option<&'a NewOrder> {
    let mut orders = vocabulary.rules().rulebook.orders();
    orders.find(|(_, order)| order.word.folded() == word).map(|(_, order)| order)
}

/// What fills a blank at the start of some words, and how many of them it takes.
fn fill(
    blank: Blank,
    words: &[Word],
    shown: &[char],
    vocabulary: &Vocabulary,
) -> Option<(Argument, usize)> {
    let read = tokens(words, 0..words.len().min(5));
    let roles: Vec<Role> = read.iter().map(|token| token.role).collect();
    let square = |x: usize, end: usize| {
        let at = Pos::new(read[x].value, read[x + 2].value);
        Some((Argument::Square(Target::At(at)), read[end].words.end))
    };
    match (blank, &roles[..]) {
        (Blank::Square, [Role::Left, Role::Number, Role::Comma, Role::Number, Role::Right]) => {
            square(1, 4)
        }
        (Blank::Square, [Role::Number, Role::Comma, Role::Number, ..]) => square(0, 2),
        (Blank::Square, [way, ..]) if way.is_direction() => {
            let toward = Target::Toward(Direction::ALL[read[0].value as usize]);
            Some((Argument::Square(toward), read[0].words.end))
        }
        (Blank::Number, [Role::Number | Role::Tens, ..]) => {
            Some((Argument::Number(read[0].value), read[0].words.end))
        }
        (Blank::Player, _) => words.iter().take(12).enumerate().rev().find_map(|(index, last)| {
            let typed = String::from_iter(shown.get(words[0].span.start..last.span.end)?);
            Some((Argument::Player(vocabulary.player(&typed)?), index + 1))
        }),
        _ => None,
    }
}

/// The order that some words begin with, and how many of them it takes. Its blanks may come in any
/// order, as in "tip 5 points to Bo".
pub fn find(words: &[Word], shown: &[char], vocabulary: &Vocabulary) -> Option<(Action, usize)> {
    let order = made_by_rule(&words[0].text, vocabulary)?;
    let (words, mut used) = (&words[..words.len().min(MOST_WORDS)], 1);
    let mut filled: Vec<Option<Argument>> = vec![None; order.blanks.len()];
    let role = |at: usize| look_up(&words.get(at)?.text).map(|(role, _)| role);
    while filled.contains(&None) {
        let rest = words.get(used..).filter(|rest| !rest.is_empty())?;
        let mut open = order.blanks.iter().zip(&mut filled).filter(|(_, own)| own.is_none());
        match open.find_map(|(blank, own)| Some((own, fill(*blank, rest, shown, vocabulary)?))) {
            Some((own, (argument, length))) => (*own, used) = (Some(argument), used + length),
            None if role(used).is_some_and(|role| role.is_small() || role == Role::Currency) => {
                used += 1
            }
            None => return None,
        }
    }
    used +=
        usize::from(order.blanks.contains(&Blank::Number) && role(used) == Some(Role::Currency));
    let order =
        CustomOrder { word: order.word.clone(), arguments: filled.into_iter().flatten().collect() };
    Some((Action::Custom(Box::new(order)), used))
}

/// Makes sure that the receipt shows a line which has such an order's word, and was not read as it.
pub fn flag(chat: &mut Chat, vocabulary: &Vocabulary) {
    let text = chat.text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic());
    if let Some(order) = words.find_map(|word| made_by_rule(word, vocabulary)) {
        (chat.resembles_order, chat.nearest) = (true, Some(order.signature()));
    }
}
