//! Lines that speak to the game rather than to a bot.

use junkbot_text::excerpt;

use super::{Request, Word};

/// What a line of its own can hold.
#[derive(Clone)]
pub enum Meta {
    Request(Request),
    Pin(u32),
}

/// `say` and `join as`, which go on in the player's own words.
pub fn with_own_words(kept: &[char], typed: &str) -> Option<Meta> {
    let start = String::from_iter(kept.iter().skip_while(|c| !c.is_alphanumeric()).take(60));
    let start = start.to_lowercase();
    let quoted = matches!(kept.iter().find(|c| **c != ' '), Some('>' | '|' | '#' | '('));
    let after = |word: &str| {
        let at = typed.to_ascii_lowercase().find(word)?;
        Some(typed[at + word.len()..].trim_start_matches(':').trim())
    };
    if quoted {
        None
    } else if start.starts_with("say ") || start.starts_with("say:") {
        let text = excerpt(unquoted(after("say")?), 2000);
        (!text.is_empty()).then_some(Meta::Request(Request::Say(text)))
    } else {
        let greeted = ["hi", "hello", "hey"].iter().any(|word| start.starts_with(word));
        let start = start
            .split_once([',', '!'])
            .filter(|_| greeted)
            .map_or(&*start, |(_, rest)| rest.trim());
        let polite = ["please ", "i want to ", "i would like to ", "i'd like to ", "i "];
        let start = polite.iter().find_map(|words| start.strip_prefix(words)).unwrap_or(start);
        let words: Vec<&str> = start.split([' ', ':']).filter(|word| !word.is_empty()).collect();
        matches!(words[..], ["join", "as", _, ..] | ["join", "the", "game", "as", _, ..]).then(
            || {
                let rest = after("join").unwrap_or_default();
                let name = rest.to_ascii_lowercase().find("as").map_or("", |at| &rest[at + 2..]);
                let name = without_courtesy(name.trim_start_matches(':'));
                Meta::Request(Request::Join(excerpt(unquoted(name.trim()), 200)))
            },
        )
    }
}

fn without_courtesy(text: &str) -> &str {
    let text = text.trim_end_matches(['.', '!', '*', ',', ' ']);
    let lower = text.to_ascii_lowercase();
    let mut kept = [" please", " thanks", " thank you"]
        .into_iter()
        .filter_map(|word| lower.strip_suffix(word));
    kept.next().map_or(text, |kept| without_courtesy(&text[..kept.len()]))
}

fn unquoted(text: &str) -> &str {
    let marks = ['"', '“', '”'];
    let inner = text.strip_prefix(marks).and_then(|rest| rest.strip_suffix(marks));
    inner.filter(|inner| !inner.contains(marks)).unwrap_or(text)
}

/// The requests that take no words of the player's own, and `nweek N`.
pub fn plain(words: &[Word]) -> Option<Meta> {
    const PADDING: [&str; 15] = [
        "please", "i", "hereby", "yes", "my", "the", "all", "thanks", ".", "!", ",", ":", "-",
        "previous", "earlier",
    ];
    let words = words.iter().map(|word| word.text.as_str());
    // "Confirm, it was me" and "Confirm - Ada".
    let opening: Vec<&str> = words.clone().take(2).collect();
    let doubts =
        |word: &str| ["?", "no", "not", "but", "if"].contains(&word) || word.ends_with("n't");
    if matches!(opening[..], ["confirm" | "confirmed", "," | "--"]) && !words.clone().any(doubts) {
        return Some(Meta::Request(Request::Confirm));
    }
    let words: Vec<&str> = words.filter(|word| !PADDING.contains(word)).take(5).collect();
    Some(Meta::Request(match words[..] {
        ["nweek", number] | ["n", "week", number] if number.bytes().all(|b| b.is_ascii_digit()) => {
            return Some(Meta::Pin(number.parse().unwrap_or(u32::MAX)));
        }
        ["help"] | ["help", "?"] => Request::Help,
        ["rules"] | ["rules", "?"] => Request::Rules,
        ["status"] | ["status", "?"] => Request::Status,
        ["cancel"] | ["cancel" | "withdraw", "orders" | "order"] => Request::Cancel,
        ["cancel", "standing"] | ["cancel", "standing", "orders" | "order"] => {
            Request::CancelStanding
        }
        ["confirm" | "confirmed"] | ["confirm", "orders"] => Request::Confirm,
        ["quit"] | ["quit", "game"] => Request::Quit,
        ["join"] => Request::Join(String::new()),
        _ => return None,
    }))
}
