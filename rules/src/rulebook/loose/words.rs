//! From typed words to ideas, by the table in `ideas.txt` and the names of the game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Names;
use super::phrase::{Phrase, Token};

const LONGEST_PHRASE: usize = 5;

/// Each phrase, as stems or after `=` as it must be typed, and its ideas.
static IDEAS: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    let lines = include_str!("ideas.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.split_once(": "));
    let key = |phrase: &str| match phrase
        .strip_prefix('=')
        .filter(|form| form.starts_with(char::is_alphabetic))
    {
        Some(_) => phrase.to_string(),
        None => stems(&split(phrase)),
    };
    entries
        .flat_map(|(ideas, phrases)| phrases.split(", ").map(move |phrase| (key(phrase), ideas)))
        .collect()
});

/// Runs of ideas that mean one thing, in the order in which they are tried.
const FOLDS: &[(&str, &str)] = &[
    ("# $? or more", ">= # $"),
    ("# $? or less", "<= # $"),
    ("# square or more", ">= # square"),
    ("# height or more", ">= # height"),
    ("have|height|size end|more #", "have|height|size > #"),
    ("have|height|size less #", "have|height|size < #"),
    ("1 / per? #", "odds=#"),
    ("1 bot|player", "bot|player"),
    ("even if? player? tunnel", ""),
    ("1 dig|times|chance? per? #", "odds=#"),
    ("once per? # dig", "odds=#"),
    ("chance odds", "odds"),
    ("odds chance|times|dig", "odds"),
    ("instead|not #|odds $|percent?", "instead"),
    ("from #|odds $|percent? more|less? to", "instead to"),
    ("per|all # nweek", "period=#"),
    ("if? end|start? per nweek end?", "1 period"),
    ("if? end|start nweek", "1 period"),
    ("if nweek end", "1 period"),
    ("1 period", "period=#"),
    ("end|start|once period", "period"),
    ("points # $", "gain # $"),
    ("cost 0 partname|part", "partname|part"),
    ("gain|lose other #", "gain|lose #"),
    ("first to #", "win to #"),
    ("first # nweek", "early=#"),
    ("nweek #", "date=#"),
    ("@ last", "loser"),
    ("player|bot|all leader|loser|culprit|author", "leader|loser|culprit|author"),
    ("player have leader|loser", "leader|loser"),
    ("leader|loser|culprit player|bot", "leader|loser|culprit"),
    ("counted points|counter", "counted"),
    ("points counted", "counted"),
];

/// Words, numbers, quotations and marks.
pub fn split(text: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let length = match first {
            '"' | '\'' => rest[1..].find(first).map_or(1, |end| end + 2),
            '0'..='9' => until(&|c| !c.is_ascii_digit()),
            _ if first.is_alphabetic() => until(&|c| !c.is_alphabetic() && !"_'".contains(c)),
            ':' | '<' | '>' | '-' | '=' if rest[1..].starts_with(['=', '>']) => 2,
            _ => first.len_utf8(),
        };
        let is_joined = |last: &&str| last.as_bytes().as_ptr_range().end == rest.as_ptr();
        let is_ending = ["st", "nd", "rd", "th"].contains(&&rest[..length]);
        match (first, words.last().is_some_and(is_joined)) {
            // "Last-place" has no minus, "5th" is a number, and "5+" is 5 or more.
            ('-', true) => {}
            (_, true) if is_ending => {}
            ('+', true) => words.extend(["or", "more"]),
            ('-', false) if rest[1..].starts_with(' ') => words.push(","),
            _ => words.push(&rest[..length]),
        }
        rest = rest[length..].trim_start();
    }
    words
}

pub fn has_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

pub fn stem(word: &str) -> String {
    let mut word = word.to_lowercase().trim_end_matches("'s").replace('\'', "");
    if let Some(root) = word.strip_suffix("ies") {
        return format!("{root}y");
    }
    let fits = |ending: &&str| {
        word.len() > ending.len() + 2 && word.ends_with(ending) && !word.ends_with("ss")
    };
    let ending = ["ing", "ed", "es", "s", "e"].into_iter().find(fits).unwrap_or_default();
    word.truncate(word.len() - ending.len());
    if let [.., a, b] = word.as_bytes()
        && a == b
        && b"bgmnpt".contains(b)
    {
        word.pop();
    }
    word
}

fn stems(words: &[&str]) -> String {
    words.iter().map(|word| stem(word)).collect::<Vec<_>>().join(" ")
}

/// The ideas of the phrase that some words begin with, and its length.
pub fn look_up(words: &[&str]) -> Option<(&'static str, usize)> {
    (1..=words.len().min(LONGEST_PHRASE)).rev().find_map(|length| {
        let exact = IDEAS.get(&format!("={}", words[..length].join(" ").to_lowercase()));
        Some((*exact.or_else(|| IDEAS.get(&stems(&words[..length])))?, length))
    })
}

/// The known word that one is a slip of the finger for.
fn mended(word: &str) -> Option<&'static str> {
    let typed = stem(word);
    let first = typed.get(..1).filter(|_| word.len() > 3 && word.is_ascii())?;
    let near = IDEAS.range(first.to_string()..).take_while(|(known, _)| known.starts_with(first));
    let mut near = near.filter(|(known, ideas)| {
        known.len() > 3 && known.len().abs_diff(typed.len()) < 2 && **ideas != "-"
    });
    near.find(|(known, _)| strsim::osa_distance(known, &typed) == 1).map(|(_, ideas)| *ideas)
}

/// One clause of a sentence.
#[derive(Default)]
pub struct Clause {
    pub phrase: Phrase,
    pub unknown_words: i32,
    pub is_reason: bool,
}

/// The sentence's clauses. `mends` says whether to read unknown words as slips.
pub fn clauses(words: &[&str], names: &Names, mends: bool) -> Vec<Clause> {
    let (mut all, mut at) = (vec![Clause::default()], 0);
    while let Some(word) = words.get(at) {
        let known = look_up(&words[at..]);
        let follows_number = at > 0 && words[at - 1].parse::<u32>().is_ok();
        let mut named = names.token(&words[at..], known.map(|(_, length)| length), follows_number);
        let ideas = known.map(|(ideas, _)| ideas).or_else(|| mends.then(|| mended(word)).flatten());
        // A counter that is unknown is refused later, by name.
        let is_new_counter =
            named.is_none() && ideas.is_none() && follows_number && has_capital(word);
        if is_new_counter {
            named = Some((Token { idea: "counted", text: (*word).into() }, 1));
        }
        // In "you gain 5 and they lose 5", they are someone else.
        let is_other = ["they", "them"].contains(word)
            && words.iter().any(|word| ["you", "You", "u"].contains(word));
        let ideas = if is_other { Some("other") } else { ideas };
        let is_break = [",", ":", ";", "(", ")", ".", "!", "?", "–", "—"].contains(word);
        if named.is_none() && (is_break || matches!(ideas, Some("because" | "so"))) {
            let mut bracketed = words[at..].iter().take_while(|word| **word != ")");
            let is_aside = *word == "("
                && bracketed.all(|word| !word.contains(char::is_numeric) && *word != "if");
            all.push(Clause {
                is_reason: is_aside || ideas == Some("because"),
                ..Clause::default()
            });
        }
        let Some(clause) = all.last_mut() else { break };
        clause.unknown_words += i32::from(is_new_counter);
        let tokens = &mut clause.phrase.tokens;
        at += named
            .as_ref()
            .map(|(_, length)| *length)
            .or(known.map(|(_, length)| length))
            .unwrap_or(1);
        match (named, ideas) {
            (Some((token, _)), _) => tokens.push(token),
            (_, Some("-" | "because" | "so")) => {}
            (_, Some(ideas)) => tokens.extend(ideas.split(' ').map(Token::of)),
            _ if word.parse::<u64>().is_ok() => {
                tokens.push(Token { idea: "#", text: (*word).into() })
            }
            _ if *word == "/" => tokens.push(Token::of("/")),
            _ => clause.unknown_words += i32::from(word.contains(char::is_alphabetic)),
        }
    }
    all.retain(|clause| clause.unknown_words > 0 || !clause.phrase.tokens.is_empty());
    for Clause { phrase, .. } in &mut all {
        for (percent, odds) in
            [("50", "1 / 2"), ("25", "1 / 4"), ("20", "1 / 5"), ("10", "1 / 10"), ("5", "1 / 20")]
        {
            phrase.fold(&format!("{percent} percent chance|dig"), odds);
        }
        FOLDS.iter().for_each(|(pattern, replacement)| phrase.fold(pattern, replacement));
        // After "Players have Luck", the 1 of "each dig adds 1" is Luck.
        let is_bare = phrase.has("#") && !phrase.has("$|height|size|times|percent|within");
        if let Some((counter, at)) =
            names.newest_counter.as_ref().filter(|_| is_bare).zip(phrase.place_of("#"))
        {
            phrase.tokens.insert(at + 1, Token { idea: "counted", text: counter.to_string() });
        }
    }
    all
}
