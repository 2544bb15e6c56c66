//! New Parts, orders and counters, which come with names of their own.

use super::conditions;
use super::effects::{self, Roles};
use super::forms::clause;
use super::names::Names;
use super::phrase::Phrase;
use super::words::{has_capital, look_up};
use crate::rulebook::strict::capitalised;

/// The ideas of a power in any order, others that may go with them, and its strict spelling.
const POWERS: &[(&str, &str, &str)] = &[
    ("move #", "cost|energy|from", "moves cost {#} {more=less}"),
    ("tunnel #", "energy|period|recharge", "tunnels give {#} Energy"),
    ("sun|recharge #", "energy|period", "the sun gives {#} {less=more} Energy"),
    ("shiny chance|times", "find|#|dig", "Shiny Things are 2 times as likely"),
    ("part chance|times", "find|#|dig", "Parts are 2 times as likely"),
    ("dig #", "cost|energy|from", "digs cost {#} {more=less}"),
    ("points #", "period|worth|pay", "each nweek pays {#} {less=more} points"),
    ("energy period #", "", "the sun gives {#} {less=more} Energy"),
    ("energy #", "max|carry", "the bot holds {#} {less=more} Energy"),
    ("save collapse|destroyed", "1|once", "the bot survives one Collapse"),
    ("save|cannot|not hit|struck", "", "hits do nothing"),
    ("hit", "other", "the bot can hit"),
];

fn idea_at(words: &[&str], at: usize) -> Option<&'static str> {
    look_up(words.get(at..at + 1)?).map(|(ideas, _)| ideas)
}

fn is_quoted(word: &str) -> bool {
    word.len() > 2 && word.starts_with(['"', '\''])
}

/// Takes the name of a new thing of a kind out of some words: one in quotes, or else the words next
/// to that for the kind.
pub fn take_name(words: &mut Vec<&str>, kind: &str, names: &Names) -> Option<String> {
    // As in: players can "sell" Energy.
    let is_new_verb = |at: usize| {
        let follows = &words[at + 1..words.len().min(at + 3)];
        kind == "order"
            && idea_at(words, at) == Some("can")
            && follows.iter().any(|word| is_quoted(word))
    };
    let at =
        (0..words.len().min(14)).find(|&at| idea_at(words, at) == Some(kind) || is_new_verb(at))?;
    let is_announced =
        (0..words.len()).any(|at| matches!(idea_at(words, at), Some("new" | "called")));
    let is_name = |at: &usize| {
        let word = words[*at];
        let has_capital = *at > 0 && word.len() > 1 && word.starts_with(char::is_uppercase);
        word.starts_with(char::is_alphabetic) && (has_capital || idea_at(words, *at).is_none())
    };
    let is_lead = |at: &usize| {
        [":", ",", "-", "the", "a"].contains(&words[*at]) || idea_at(words, *at) == Some("called")
    };
    let start = (at + 1..words.len()).find(|at| !is_lead(at)).unwrap_or(words.len());
    let is_called = (at + 1..start).any(|at| idea_at(words, at) == Some("called"));
    let after = start
        ..start
            + (start..words.len())
                .take(4)
                .take_while(is_name)
                .count()
                .max(usize::from(is_called && start < words.len()));
    let before = at - (0..at).rev().take(3).take_while(is_name).count()..at;
    let quoted = words.iter().position(|word| is_quoted(word)).map(|at| at..at + 1);
    let is_capitalised = |range: &std::ops::Range<usize>| {
        words[range.clone()].iter().any(|word| word.starts_with(char::is_uppercase))
    };
    let near = [after, before]
        .into_iter()
        .filter(|range| !range.is_empty())
        .min_by_key(|range| !is_capitalised(range));
    let range =
        quoted.or(near.filter(|range| is_announced || is_capitalised(range) || kind == "order"))?;
    let name = words[range.clone()].join(" ").trim_matches(['"', '\'', ',', '.']).to_string();
    if names.is_part(&name) && !is_announced {
        return None;
    }
    let rest = words.iter().enumerate().filter(|(own, _)| *own != at && !range.contains(own));
    *words = rest.map(|(_, word)| *word).collect();
    Some(name)
}

pub fn part(name: &str, phrase: &mut Phrase) -> Option<String> {
    let one_in = phrase
        .take("find|dig? odds")
        .map(|found| found.fill("{odds}"))
        .unwrap_or_else(|| phrase.guess("30".into()));
    let height = phrase
        .take("height >=? #")
        .map(|found| found.fill(" at Height {#} or more"))
        .map(|text| format!(" {text}"));
    phrase.take("chance ,");
    let mut powers = Vec::new();
    for mut piece in phrase.split("#|save|hit") {
        let said = piece.clone();
        let (_, others, power) = POWERS.iter().find(|(ideas, ..)| piece.take_all(ideas))?;
        piece.drop(others);
        piece.drop("more|less|gain|give|lose|attach|called|create|find|all");
        powers.push(said.fill(power));
        phrase.rejoin(piece);
    }
    let name = name.split(' ').map(capitalised).collect::<Vec<_>>().join(" ");
    Some(format!(
        "New Part \"{name}\", one in {one_in}{}: {}.",
        height.unwrap_or_default(),
        powers.join(" and ")
    ))
}

pub fn order(signature: &str, phrase: &mut Phrase) -> Option<String> {
    let blank = |word: &'_ str| match &*word.to_uppercase() {
        "NAME" | "BOT" | "TARGET" => "PLAYER".to_string(),
        "N" | "AMOUNT" => "NUMBER".into(),
        "DIRECTION" => "SQUARE".into(),
        _ => word.into(),
    };
    let signature = signature.split(' ').map(blank).collect::<Vec<_>>().join(" ");
    phrase.fold("player aforesaid", "victim");
    phrase.fold("move to", "teleport");
    effects::fold(phrase);
    phrase.drop("called|create");
    if phrase.place_of("give") == Some(0) {
        phrase.take("give");
    }
    if phrase.has("to victim") {
        phrase.fold("give", "pay");
    }
    let sums = phrase.tokens.iter().filter(|token| token.is("#")).count();
    let has_other_effect =
        sums > 1 || phrase.has("fill|filled|open|empty|swap|teleport|felled|collapse");
    let price = phrase.take("cost|for|pay 0 $?").map(|_| None).unwrap_or_else(|| {
        let mut patterns = ["cost|for|pay by? # $", "# $"].into_iter().filter(|_| has_other_effect);
        patterns.find_map(|pattern| phrase.take(pattern)).map(|found| found.fill(", for {#} {$}"))
    });
    phrase.fold("to|from|have player|bot", "to|from|have victim");
    let tests = conditions::take(phrase, None);
    let clause = match phrase.drop("collapse") {
        true => " the Mound collapses.".into(),
        false => clause(phrase, &tests, Roles::PLAYER)?,
    };
    let blanks = [
        ("the square", " SQUARE"),
        ("the Mound", " SQUARE"),
        ("the target", " PLAYER"),
        ("the number", " NUMBER"),
    ];
    let is_missing = |(words, blank): &&(&str, &str)| {
        clause.contains(words) && !signature.to_uppercase().contains(blank)
    };
    let missing: String = blanks.iter().filter(is_missing).map(|(_, blank)| *blank).collect();
    Some(format!("New order \"{signature}{missing}\"{}:{clause}", price.unwrap_or_default()))
}

/// The counter that a sentence makes, and the words after its name.
pub fn counter<'w>(words: &'w [&'w str]) -> Option<(String, &'w [&'w str])> {
    let ideas: Vec<_> =
        (0..words.len().min(12)).map(|at| look_up(&words[at..]).map(|(ideas, _)| ideas)).collect();
    let has_counter = ideas.contains(&Some("counter"));
    let is_owned = |at: usize| {
        let known: Vec<&str> = ideas[..at]
            .iter()
            .flatten()
            .copied()
            .filter(|idea| !["-", "per", "new", "number"].contains(idea))
            .collect();
        let ends_clause =
            words.get(at + 1).is_none_or(|next| !next.starts_with(char::is_alphabetic))
                || ideas
                    .get(at + 1)
                    .is_some_and(|next| matches!(next, Some("counter" | "and" | "points" | "if")));
        let is_declared = matches!(
            known[..],
            ["all", "player", "have"] | ["player" | "all" | "bot", "have"] | ["all", "gain"]
        );
        is_declared && ends_clause && !words[..at].iter().any(|word| word.parse::<u32>().is_ok())
    };
    let is_introduced = |at: usize| {
        at > 0 && ideas[at - 1] == Some("new") && words.len() <= at + 2 && has_capital(words[at])
    };
    let is_name = |at: &usize| {
        let word = words[*at];
        let stands_out =
            is_quoted(word) || (*at > 0 && word.len() > 1 && word.starts_with(char::is_uppercase));
        let is_next_to_counter =
            ideas[at.saturating_sub(5)..ideas.len().min(at + 2)].contains(&Some("counter"));
        word.contains(char::is_alphabetic)
            && ideas[*at] != Some("counter")
            && (stands_out || ideas[*at].is_none())
            && (is_owned(*at) || (has_counter && is_next_to_counter) || is_introduced(*at))
    };
    let at = (0..ideas.len())
        .filter(is_name)
        .min_by_key(|&at| words[at].starts_with(char::is_lowercase))?;
    Some((capitalised(words[at].trim_matches(['"', '\''])), &words[at + 1..]))
}
