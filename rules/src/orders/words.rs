//! Cuts text into lines of words, leaving out comments, remarks, bullets and decoration.

use std::cell::Cell;
use std::ops::Range;

use junkbot_text::{is_invisible, is_steering, unix_lines};
use unicode_normalization::UnicodeNormalization;

use super::Vocabulary;
use super::brackets::{blank_comments, blank_cost_column, blank_remarks};
use crate::Name;

/// Mail programs wrap lines a little beyond this length.
const WRAPPED_FROM: usize = 60;

/// A word or mark of the text, in lower case.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    /// Counted from 0.
    pub line: usize,
    /// The characters of the line that it came from.
    pub span: Range<usize>,
    /// The Part or player that it stands for.
    pub name: Option<Name>,
    /// The order of a rule's making that it stands for.
    pub custom: Option<crate::Action>,
}

pub struct Line {
    /// As typed, but for Unicode's many spaces, quotes and dashes.
    pub shown: Vec<char>,
    pub words: Range<usize>,
    pub bulleted: bool,
    /// What follows "say", as typed, if the line begins so.
    pub said: Option<String>,
    indent: usize,
}

impl Line {
    pub fn may_be_wrapped(&self) -> bool {
        (WRAPPED_FROM..=80).contains(&self.shown.len())
    }

    /// A bullet counts as a little indent.
    pub fn indent(&self) -> usize {
        2 * self.indent + usize::from(self.bulleted)
    }
}

pub struct Text {
    pub lines: Vec<Line>,
    pub words: Vec<Word>,
    /// The line of the "-- " that begins a signature.
    pub signature: Option<usize>,
}

impl Text {
    pub fn new(text: &str, vocabulary: &Vocabulary) -> Text {
        let text =
            unix_lines(text).replace(['\u{2028}', '\u{2029}', '\u{85}', '\x0b', '\x0c'], "\n");
        let shown: Vec<Vec<char>> = text.split('\n').map(plain).collect();
        let mut kept = shown.clone();
        blank_comments(&mut kept);
        let mut said = Vec::new();
        for (line, typed) in kept.iter_mut().zip(text.split('\n')) {
            let speech = after_say(line, typed);
            let from = match line.iter().find(|c| **c != ' ') {
                Some('>' | '|') => Some(0),
                // A bracket in a remark hides nothing on later lines.
                _ if speech.is_some() => line.iter().position(|&c| c == '(' || c == '['),
                _ => (0..line.len()).find(|&at| line[at] == '#' && !numbers_a_step(line, at)),
            };
            line.truncate(from.unwrap_or(line.len()));
            blank_cost_column(line);
            said.push(speech);
        }
        blank_remarks(&mut kept);

        let signature = text.split('\n').position(|line| line.trim_end() == "--");
        let mut text = Text { lines: Vec::new(), words: Vec::new(), signature };
        let (mut has_stars, searches) = (false, Cell::new(0));
        for (index, ((shown, kept), said)) in shown.into_iter().zip(kept).zip(said).enumerate() {
            let mut words = split(&kept, index);
            // "*dig east" corrects what stands above it, unless stars are the writer's bullets.
            let mut stars = (0..kept.len()).filter(|&at| kept[at] == '*');
            if let (Some(star), None, false) = (stars.next(), stars.next(), has_stars)
                && (star == 0 || kept[star - 1] == ' ')
                && let Some(at) = words.iter().position(|word| word.span.start == star + 1)
            {
                words.insert(
                    at,
                    Word {
                        text: "correction".into(),
                        line: index,
                        span: star..star + 1,
                        name: None,
                        custom: None,
                    },
                );
            }
            has_stars |= kept.first() == Some(&'*');
            let in_square = text
                .lines
                .last()
                .is_some_and(|line| ends_inside_square(&text.words[line.words.clone()]));
            let bulleted = !in_square && strip_bullet(&mut words, &shown);
            vocabulary.mark_names(&mut words, &shown, &searches);
            let (start, indent) =
                (text.words.len(), shown.iter().take_while(|c| **c == ' ').count());
            text.words.append(&mut words);
            text.lines.push(Line { shown, words: start..text.words.len(), bulleted, said, indent });
        }
        text
    }

    pub fn is_capitalised(&self, word: usize) -> bool {
        let Word { line, span, .. } = &self.words[word];
        self.lines[*line].shown.get(span.start).is_some_and(|c| c.is_uppercase())
    }

    /// The start of some words, as they were typed.
    pub fn quote(&self, words: Range<usize>) -> String {
        self.quote_through(words, "")
    }

    /// The same, with the marks that end them.
    pub fn quote_with_marks(&self, words: Range<usize>) -> String {
        self.quote_through(words, ".!?\"'*")
    }

    fn quote_through(&self, words: Range<usize>, marks: &str) -> String {
        let words = &self.words[words.start..words.end.min(words.start + 120)];
        let on_line = |run: &[Word]| {
            let (shown, end) = (&self.lines[run[0].line].shown, run[run.len() - 1].span.end);
            let marks = shown.iter().skip(end).take(5).take_while(|c| marks.contains(**c)).count();
            String::from_iter(shown.iter().take(end + marks).skip(run[0].span.start).take(250))
        };
        words.chunk_by(|a, b| a.line == b.line).map(on_line).collect::<Vec<_>>().join(" ")
    }
}

/// "Action #1" has no comment in it.
fn numbers_a_step(line: &[char], at: usize) -> bool {
    at > 0 && at < 10 && line.get(at + 1).is_some_and(char::is_ascii_digit)
}

fn after_say(kept: &[char], typed: &str) -> Option<String> {
    let start = kept.iter().position(|c| c.is_alphanumeric())?;
    let is_quoted = kept[..start].iter().any(|c| ">|#(".contains(*c));
    let opening = String::from_iter(kept[start..].iter().take(4)).to_ascii_lowercase();
    // "Say what?" asks.
    let is_asked = kept.iter().skip(start).take(11).any(|c| *c == '?') && kept[start] == 'S';
    let rest = String::from_iter(kept[start..].iter().skip(4).take(9)).to_ascii_lowercase();
    let is_hushing = ["nothing ", "no more "].iter().any(|words| rest.starts_with(words));
    if is_quoted
        || is_asked
        || is_hushing && opening == "say "
        || !["say ", "say:"].contains(&opening.as_str())
    {
        return None;
    }
    Some(typed[typed.to_ascii_lowercase().find("say")? + 3..].trim_start_matches(':').trim().into())
}

fn plain(line: &str) -> Vec<char> {
    let mut chars = Vec::new();
    for c in line.nfkc().filter(|&c| !is_invisible(c)) {
        match c {
            '‘' | '’' | '‚' | 'ʼ' => chars.push('\''),
            '“' | '”' | '„' | '«' | '»' => chars.push('"'),
            '‐'..='―' | '−' => chars.push('-'),
            '×' => chars.push('x'),
            '。' => chars.push('.'),
            '≥' => chars.extend(['>', '=']),
            '≤' => chars.extend(['<', '=']),
            '→' => chars.extend(['-', '>']),
            _ if c.is_whitespace() || is_steering(c) => chars.push(' '),
            _ => chars.push(c),
        }
    }
    chars.truncate(chars.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1));
    chars
}

fn split(line: &[char], index: usize) -> Vec<Word> {
    let at = |column: usize| line.get(column).copied().unwrap_or(' ');
    let mut words = Vec::new();
    let mut start = 0;
    while start < line.len() {
        let run =
            |within: &dyn Fn(usize) -> bool| (start + 1..).find(|&i| !within(i)).unwrap_or(start);
        let before = if start == 0 { ' ' } else { line[start - 1] };
        let (end, text) = match line[start] {
            _ if !before.is_alphanumeric()
                && let Some(found) = dotted_word(&line[start..]) =>
            {
                (start + found.0, Some(found.1))
            }
            // A letter form such as "E5" is one word, so that it never passes for "east 5".
            c if c.is_ascii_alphabetic() && !"xX".contains(c) && at(start + 1).is_ascii_digit() => {
                (run(&|i| at(i).is_ascii_digit()), None)
            }
            c if c.is_alphabetic() => {
                let apostrophe = |i: usize| at(i) == '\'' && at(i + 1).is_alphabetic();
                (run(&|i| at(i).is_alphabetic() || apostrophe(i)), None)
            }
            c if c.is_ascii_digit() => {
                let point = |i: usize| at(i) == '.' && at(i + 1).is_ascii_digit();
                (run(&|i| at(i).is_ascii_digit() || point(i)), None)
            }
            '-' if at(start + 1) == '>' => (start + 2, Some("then".into())),
            '-' if at(start + 1) == '-' || (before == ' ' && at(start + 1) == ' ') => {
                (run(&|i| at(i) == '-'), Some("--".into()))
            }
            '⬆' | '⬇' | '⬅' | '➡' | '↑' | '↓' | '←' | '↖'..='↙' => {
                (start + 1, None)
            }
            // "Move.east" was typed on a phone, with the dot beside the space bar.
            '.' if before.is_alphabetic() && at(start + 1).is_ascii_digit() => {
                start += 1;
                continue;
            }
            '.' if before.is_alphanumeric()
                && at(start + 1).is_lowercase()
                && at(start + 2).is_lowercase() =>
            {
                (start + 1, Some("--".into()))
            }
            // Thunderbird writes italics as /this/.
            '/' if (before == ' ') == at(start + 1).is_alphanumeric() => {
                start += 1;
                continue;
            }
            // Emphasis, quotation marks, bullets and emoji mean nothing.
            c if " *_`\"'#".contains(c) || !(c.is_ascii() || c.is_alphanumeric()) => {
                start += 1;
                continue;
            }
            _ => (start + 1, None),
        };
        let text = text.unwrap_or_else(|| String::from_iter(&line[start..end]).to_lowercase());
        words.push(Word { text, line: index, span: start..end, name: None, custom: None });
        start = end;
    }
    words
}

/// The length and reading of an address or abbreviation, whose dots end no sentence.
fn dotted_word(rest: &[char]) -> Option<(usize, String)> {
    let length = rest.iter().take(200).take_while(|c| **c != ' ').count();
    if !rest[0].is_alphanumeric() || !rest[..length].contains(&'.') {
        return None;
    }
    let chunk = String::from_iter(&rest[..length]).to_ascii_lowercase();
    let word = chunk.trim_end_matches([',', ';', '!', '?', '.']);
    match word {
        "n.e" | "n.w" | "s.e" | "s.w" => Some((3, word.replace('.', ""))),
        "p.s" | "p.p.s" => Some((length, "ps".into())),
        "e.g" | "eg" => Some((length, "example".into())),
        "i.e" | "ie" => Some((length, ":".into())),
        _ if word.contains('@') || word.contains("://") || word.starts_with("www.") => {
            Some((word.chars().count(), "address".into()))
        }
        _ => None,
    }
}

fn ends_inside_square(words: &[Word]) -> bool {
    words.iter().rev().take(3).take_while(|word| word.text != ")").any(|word| word.text == "(")
}

/// Takes away a bullet or number in front, and says whether there was one.
fn strip_bullet(words: &mut Vec<Word>, shown: &[char]) -> bool {
    let texts: Vec<&str> = words.iter().take(5).map(|word| word.text.as_str()).collect();
    let number = |text: &str| text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit());
    let length = match texts[..] {
        ["step" | "round" | "action" | "order", n, ":" | "." | ")" | "--", ..] if number(n) => 3,
        ["(" | "[", n, ")" | "]", ..] if number(n) => 3,
        ["one" | "two" | "three" | "four" | "five", ":", _, ..] => 2,
        ["i" | "ii" | "iii" | "iv" | "v", "." | ")", _, ..] => 2,
        [n, ".", ")", ..] if number(n) => 3,
        [n, "." | ")" | ":" | "--" | "-" | "/", _, ..] if number(n) => 2,
        [n, "st" | "nd" | "rd" | "th", ":" | "," | ".", ..] if number(n) => 3,
        [n, "move" | "go" | "dig" | "tunnel" | "create" | "wait" | "scrap", ..] if number(n) => 1,
        ["a" | "b" | "c" | "d" | "e" | "f" | "g" | "h", ")", ..] => 2,
        ["-" | "--" | "+", ..] => 1,
        ["o", _, ..] => 1,
        _ => 0,
    };
    if length == 2 && texts[0] == "1" {
        end_sentences_at_numbers(words);
    }
    words.drain(..length);
    length > 0 || matches!(shown.iter().find(|c| **c != ' '), Some('*' | '•' | '·' | '◦' | '▪'))
}

/// In "1. move north 2. dig east", the 2 is no count.
fn end_sentences_at_numbers(words: &mut [Word]) {
    let mut next = 2;
    for index in 2..words.len().saturating_sub(2) {
        let numbered =
            words[index].text == next.to_string() && words[index + 1].text == words[1].text;
        if numbered && !ends_inside_square(&words[..index]) {
            words[index].text = ".".into();
            words[index + 1].text = ".".into();
            next += 1;
        }
    }
}
