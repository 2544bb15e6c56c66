//! `say` and `join as`, which go on in the player's own words. A remark is public, so it begins
//! only where a paragraph or an order could, and takes in no order and no signature.

use junkbot_text::excerpt;

use super::Request;
use super::lexicon::{Role, Token};
use super::sentence::dangles;
use super::words::Text;

const LONGEST_REMARK: usize = 2000;
const MOST_LINES: usize = 30;

/// Whether a line holds nothing but the words of orders and requests.
fn is_plain(tokens: &[Token]) -> bool {
    let is_talk = |token: &Token| {
        matches!(
            token.role,
            Role::Word | Role::Common | Role::Is | Role::Other | Role::Third | Role::Past
        )
    };
    !tokens.iter().any(is_talk)
}

/// Whether a line opens with `say`, at a place where a remark can begin.
pub fn may_begin(text: &Text, tokens: &[Vec<Token>], at: usize) -> bool {
    let line = &text.lines[at];
    let Some(above) = at.checked_sub(1).filter(|_| line.said.is_some()) else {
        return line.said.is_some();
    };
    let (before, before_line) = (&tokens[above][..], &text.lines[above]);
    let is_finished = before.last().is_some_and(|last| last.role == Role::End);
    let is_greeting =
        before.first().is_some_and(|first| first.role == Role::Hello) && before.len() <= 4;
    let gives_order = || {
        before.iter().take(3).any(|token| {
            token.role.is_aimed() || matches!(token.role, Role::Create | Role::Scrap | Role::Wait)
        })
    };
    let is_whole = is_finished || !(before_line.may_be_wrapped() || dangles(before, text));
    before.is_empty()
        || line.bulleted
        || is_greeting
        || before.first().is_some_and(|first| first.role == Role::Join)
        || (is_plain(before) && !dangles(before, text))
        || (is_whole && gives_order())
        || (before_line.said.is_some() && (is_finished || !dangles(before, text)))
}

/// Whether a line is the rest of a remark that a mail program wrapped.
fn continues(text: &Text, tokens: &[Vec<Token>], at: usize) -> bool {
    let (before, (Some(line), Some(own))) = (&tokens[at - 1], (text.lines.get(at), tokens.get(at)))
    else {
        return false;
    };
    let (Some(first), Some(last)) = (own.first(), own.last()) else { return false };
    let is_open = text.lines[at - 1].may_be_wrapped()
        && before.last().is_some_and(|last| last.role != Role::End);
    let (breaks_off, has_stop) = (dangles(before, text), last.role == Role::End);
    let is_lower_case = !text.is_capitalised(first.words.start);
    let is_signature = matches!(first.role, Role::Polite | Role::Dash | Role::Hyphen)
        || line.shown.iter().filter(|c| c.is_ascii_digit()).count() >= 5
        || line.shown.contains(&'@')
        || (!has_stop && own.len() <= 2);
    let lead =
        own.iter().map(|token| token.role).find(|role| !role.is_quiet() && *role != Role::End);
    let is_order = (is_plain(own) && lead.is_some())
        || lead.is_some_and(|role| role.is_aimed() || matches!(role, Role::Create | Role::Scrap));
    is_open
        && !line.bulleted
        && !is_signature
        && if is_order {
            breaks_off && has_stop && is_lower_case
        } else {
            is_lower_case || breaks_off
        }
}

/// The request that begins on a line, and how many lines it takes.
pub fn at(text: &Text, tokens: &[Vec<Token>], at: usize) -> Option<(Request, usize)> {
    if !may_begin(text, tokens, at) {
        return joining(text, &tokens[at], at).map(|name| (Request::Join(name), 1));
    }
    let mut said = text.lines[at].said.clone()?;
    let more = (at + 1..at + MOST_LINES).take_while(|&next| {
        text.lines.get(next).is_some_and(|line| line.said.is_none())
            && continues(text, tokens, next)
    });
    let mut length = 1;
    for next in more {
        said.push(' ');
        said.extend(&text.lines[next].shown);
        length += 1;
    }
    let said = excerpt(unquote(said.trim()), LONGEST_REMARK);
    (!said.is_empty()).then_some((Request::Say(said), length))
}

/// The name in "Hi, I would like to join as Di, please."
fn joining(text: &Text, tokens: &[Token], at: usize) -> Option<String> {
    let join = tokens.iter().take(12).position(|token| token.role == Role::Join)?;
    let lead = &tokens[..join];
    let greeting = match lead.first() {
        Some(first) if first.role == Role::Hello => lead
            .iter()
            .position(|token| matches!(token.role, Role::Comma | Role::End))
            .map_or(1, |end| end + 1),
        _ => 0,
    };
    let word = tokens[join + 1..]
        .iter()
        .find(|token| token.role != Role::Colon)
        .map(|token| &text.words[token.words.start])?;
    if word.text != "as" || !lead[greeting..].iter().all(|token| token.role.is_quiet()) {
        return None;
    }
    let is_courtesy = |token: &&Token| {
        matches!(token.role, Role::Please | Role::Polite | Role::End | Role::Comma)
    };
    let courtesy = tokens
        .iter()
        .rev()
        .take_while(is_courtesy)
        .last()
        .map(|token| text.words[token.words.start].span.start);
    let shown = &text.lines[at].shown;
    let name = String::from_iter(shown.get(word.span.end..courtesy.unwrap_or(shown.len()))?);
    let name = excerpt(unquote(name.trim_matches([':', ' ', '*'])), 200);
    (!name.is_empty()).then_some(name)
}

fn unquote(text: &str) -> &str {
    let marks = ['"', '“', '”'];
    let inner = text.strip_prefix(marks).and_then(|rest| rest.strip_suffix(marks));
    inner.filter(|inner| !inner.contains(marks)).unwrap_or(text)
}
