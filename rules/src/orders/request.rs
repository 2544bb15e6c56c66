//! Lines that speak to the game rather than to a bot.

use std::fmt;

use junkbot_text::excerpt;

use super::Word;
use super::grammar::{Phrase, Rule};

/// Something asked of the game rather than of a bot.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    Help,
    Rules,
    Status,
    Cancel,
    CancelStanding,
    Confirm,
    Quit,
    /// The name as typed, which may not be a valid one.
    Join(String),
    Say(String),
}

impl Request {
    /// Whether only the player may ask this, so that the mail must hold their key.
    pub fn needs_key(&self) -> bool {
        match self {
            Request::Cancel | Request::CancelStanding | Request::Quit | Request::Say(_) => true,
            // The answer goes to the player's own address.
            Request::Help | Request::Rules | Request::Status => false,
            // A ticket proves these.
            Request::Confirm | Request::Join(_) => false,
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Request::Help => f.write_str("help"),
            Request::Rules => f.write_str("rules"),
            Request::Status => f.write_str("status"),
            Request::Cancel => f.write_str("cancel"),
            Request::CancelStanding => f.write_str("cancel standing orders"),
            Request::Confirm => f.write_str("confirm"),
            Request::Quit => f.write_str("quit"),
            Request::Join(name) => write!(f, "join as {name}"),
            Request::Say(text) => write!(f, "say {text}"),
        }
    }
}

/// What a line of its own can hold.
#[derive(Clone)]
pub enum Meta {
    Request(Request),
    Pin(u32),
}

/// `say` and `join as`, which go on in the player's own words. `start` is how `kept` begins.
pub fn with_own_words(start: &[Word], kept: &[char], typed: &str) -> Option<Meta> {
    if matches!(kept.iter().find(|c| **c != ' '), Some('>' | '|' | '#' | '(')) {
        return None;
    }
    start.iter().find(|word| word.text == "say" || word.text == "join")?;
    let phrase = Phrase::new(start);
    let node = phrase.parse(Rule::request_start)?.into_inner().next()?;
    let end = start[phrase.range(&node).end - 1].span.end;
    if !matches!(kept.get(end), Some(' ' | ':')) {
        return None;
    }
    let after = |text, word: &str| {
        let at = str::to_ascii_lowercase(text).find(word)?;
        Some(text[at + word.len()..].trim_start_matches(':').trim())
    };
    let request = if node.as_rule() == Rule::say {
        let text = excerpt(unquoted(after(typed, "say")?), 2000);
        if text.is_empty() {
            return None;
        }
        Request::Say(text)
    } else {
        let name = without_courtesy(after(after(typed, "join")?, "as")?);
        Request::Join(excerpt(unquoted(name.trim()), 200))
    };
    Some(Meta::Request(request))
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
    words.first()?;
    let phrase = Phrase::new(words);
    let node = phrase.parse(Rule::request)?.into_inner().next()?;
    Some(Meta::Request(match node.as_rule() {
        Rule::pin => {
            return Some(Meta::Pin(node.into_inner().as_str().trim().parse().unwrap_or(u32::MAX)));
        }
        Rule::help => Request::Help,
        Rule::rules => Request::Rules,
        Rule::status => Request::Status,
        Rule::cancel => Request::Cancel,
        Rule::cancel_standing => Request::CancelStanding,
        Rule::confirm | Rule::confirm_with_remark => Request::Confirm,
        Rule::quit => Request::Quit,
        Rule::join => Request::Join(String::new()),
        _ => return None,
    }))
}
