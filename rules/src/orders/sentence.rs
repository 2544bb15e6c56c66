//! Groups tokens into sentences, and joins the lines that a mail program wrapped.

use super::lexicon::{PLAIN_FORM, Role, Token};
use super::mend::mend;
use super::words::{Line, Text};
use super::{Request, lexicon, remark};

pub struct Sentence {
    pub tokens: Vec<Token>,
    /// The mark that ended it, or `None` if its line did.
    pub end: Option<char>,
    /// Whether "!" or "..." ended it.
    pub is_exclaimed: bool,
    pub first_line: usize,
    pub last_line: usize,
    /// A `say` or a `join as`, which is not read further.
    pub request: Option<Request>,
    /// A bit for each role in it, since every phrase asks.
    roles: u128,
}

impl Sentence {
    pub fn has(&self, role: Role) -> bool {
        self.roles & 1 << role as u32 != 0
    }

    pub fn last_role(&self) -> Role {
        self.tokens.last().map_or(Role::End, |token| token.role)
    }
}

/// Whether a line that ends so is incomplete, whatever comes next.
pub fn dangles(tokens: &[Token], text: &Text) -> bool {
    use Role::*;
    let [.., _, last] = tokens else {
        return tokens.first().is_some_and(|only| {
            matches!(only.role, Intent | Ask | Not | Pay)
                || (only.role == I && text.words[only.words.start].text != "x")
        });
    };
    let word = text.words[last.words.end - 1].text.as_str();
    match last.role {
        To | Not | I | Ask | Or | If | Left | Hyphen | Pay | Third | From | But | Before | Try => {
            true
        }
        Intent | Can | Is | Later | Because => {
            !["like", "love", "set"].contains(&word)
                && (last.role != Later || ["may", "might"].contains(&word))
        }
        Other => ["should", "could", "can", "must", "might", "your", "their"].contains(&word),
        Article => !["this", "that", "these", "her"].contains(&word),
        Prep => ["of", "at", "by", "for", "with"].contains(&word),
        _ => false,
    }
}

/// Whether a line goes on in the next one.
fn runs_on(line: &Line, tokens: &[Token], next_line: &Line, next: &[Token], text: &Text) -> bool {
    use Role::*;
    let (Some(last), Some(first)) = (tokens.last(), next.first()) else { return false };
    if last.role == End
        || next_line.bulleted
        || tokens[0].role == Hello && last.role == Comma && tokens.len() <= 3
    {
        return false;
    }
    let is_lower_case = !text.is_capitalised(first.words.start);
    let starts_order = first.role.is_aimed() || matches!(first.role, Create | Scrap | Wait);
    let mut recent = tokens.iter().rev().take(8).map(|token| token.role);
    let lacks_target = recent.clone().find(|role| !role.is_small()).is_some_and(Role::is_aimed);
    let in_square =
        recent.clone().take(3).take_while(|role| *role != Right).any(|role| role == Left);
    let awaits_branch =
        matches!(last.role, Comma | And | Then) && tokens.iter().any(|token| token.role == If);
    let qualifies = match next {
        [Token { role: Unit | Currency | Times | Multiple | Far | Comma, .. }, ..] => true,
        [Token { role: To, .. }, second, ..] => second.role.is_aimed() || second.role == Create,
        [Token { role: If, .. }, rest @ ..] => rest.len() <= 3,
        [Token { role: X, .. }, second] => second.role == Number,
        _ => false,
    };
    // A line that is an order from end to end may follow a long line that only lacks its full stop.
    let is_own_order = starts_order
        && first.value == PLAIN_FORM
        && next.last().is_some_and(|token| token.role != End);
    let is_list = last.role.is_direction() && first.role.is_direction();
    dangles(tokens, text) && (tokens.len() > 1 || is_lower_case)
        || in_square
        || (awaits_branch && next_line.indent() <= line.indent())
        || (lacks_target && is_lower_case && !starts_order)
        || (matches!(recent.next(), Some(And | Then | Comma))
            && is_lower_case
            && !starts_order
            && first.role != Otherwise)
        || (qualifies && is_lower_case)
        || (line.may_be_wrapped()
            && is_lower_case
            && !is_own_order
            && !is_list
            && last.role != Colon)
}

pub fn sentences(text: &Text) -> Vec<Sentence> {
    let tokens: Vec<Vec<Token>> =
        text.lines.iter().map(|line| lexicon::tokens(&text.words, line.words.clone())).collect();
    let (mut sentences, mut open) = (Vec::new(), Vec::new());
    let mut at = 0;
    while at < tokens.len() {
        if open.is_empty()
            && let Some((request, length)) = remark::at(text, &tokens, at)
        {
            let last_line = at + length - 1;
            sentences.push(Sentence {
                tokens: Vec::new(),
                end: None,
                is_exclaimed: false,
                first_line: at,
                last_line,
                request: Some(request),
                roles: 0,
            });
            at += length;
            continue;
        }
        for (index, token) in tokens[at].iter().enumerate() {
            // "Yes, and also dig east" answers an offer, and adds to it.
            if token.role == Role::Also
                && matches!(&open[..], [Token { role: Role::Yes, .. }, rest @ ..] if rest.len() <= 2 && rest.iter().all(|token| token.role.is_boundary()))
            {
                open.truncate(1);
                close(&mut sentences, &mut open, Some('.'), false, text);
            }
            let in_square = || {
                matches!(
                    &open[..],
                    [.., Token { role: Role::Left, .. }, Token { role: Role::Number, .. }]
                )
            };
            if token.role != Role::End || in_square() {
                open.push(token.clone());
                continue;
            }
            let marks = || {
                tokens[at][index..]
                    .iter()
                    .take(4)
                    .take_while(|mark| mark.role == Role::End)
                    .map(|mark| mark.value as u8 as char)
            };
            let end = marks().find(|mark| *mark == '?').or(marks().next());
            close(&mut sentences, &mut open, end, marks().count() > 1 || end == Some('!'), text);
        }
        let goes_on = tokens.get(at + 1).is_some_and(|next| {
            let (line, next_line) = (&text.lines[at], &text.lines[at + 1]);
            runs_on(line, &tokens[at], next_line, next, text)
                && !remark::may_begin(text, &tokens, at + 1)
        });
        if !goes_on {
            close(&mut sentences, &mut open, None, false, text);
        }
        at += 1;
    }
    sentences
}

fn close(
    sentences: &mut Vec<Sentence>,
    open: &mut Vec<Token>,
    end: Option<char>,
    is_exclaimed: bool,
    text: &Text,
) {
    if let (Some(first), Some(last)) = (open.first(), open.last()) {
        let (first_line, last_line) =
            (text.words[first.words.start].line, text.words[last.words.start].line);
        let tokens = mend(open, text);
        let roles = tokens.iter().fold(0, |roles, token| roles | 1 << token.role as u32);
        sentences.push(Sentence {
            tokens,
            roles,
            end,
            is_exclaimed,
            first_line,
            last_line,
            request: None,
        });
    }
    open.clear();
}
