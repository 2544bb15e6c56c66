//! Cuts text into lines of words, leaving out comments, remarks, bullets and decoration.

use junkbot_text::{is_invisible, is_steering, unix_lines};
use unicode_normalization::UnicodeNormalization;

use super::request::{self, Meta};
use super::{Vocabulary, Word};

/// Mail programs wrap lines a little beyond this length.
const WRAPPED_FROM: usize = 60;

pub struct Line {
    /// As typed, but for Unicode's many spaces, quotes and dashes.
    pub shown: Vec<char>,
    pub words: Vec<Word>,
    pub bulleted: bool,
    pub meta: Option<Meta>,
}

impl Line {
    pub fn may_be_wrapped(&self) -> bool {
        (WRAPPED_FROM..=80).contains(&self.shown.len())
    }
}

pub fn lines(text: &str, vocabulary: &Vocabulary) -> Vec<Line> {
    let text = unix_lines(text).replace(['\u{2028}', '\u{2029}', '\u{85}', '\x0b', '\x0c'], "\n");
    let typed: Vec<&str> = text.split('\n').collect();
    let shown: Vec<Vec<char>> = typed.iter().map(|line| plain(line)).collect();
    let mut kept = shown.clone();
    blank_comments(&mut kept);

    let mut spoken = Vec::new();
    for (line, typed) in kept.iter_mut().zip(&typed) {
        let first = line.iter().find(|c| **c != ' ').copied();
        let start = split(&line[..line.len().min(100)], 0);
        let meta = request::with_own_words(&start, line, typed);
        let from = match first {
            Some('>' | '|') => Some(0),
            _ if meta.is_some() => line.iter().position(|&c| c == '(' || c == '['),
            _ => line.iter().position(|&c| c == '#'),
        };
        line.truncate(from.unwrap_or(line.len()));
        spoken.push(meta);
    }
    blank_remarks(&mut kept);

    let mut lines: Vec<Line> = Vec::new();
    for (index, ((shown, kept), spoken)) in shown.into_iter().zip(kept).zip(spoken).enumerate() {
        let mut words = split(&kept, index);
        let in_square = lines.last().is_some_and(|line| ends_inside_square(&line.words));
        let bulleted = !in_square && strip_bullet(&mut words, &shown);
        let meta = spoken.or_else(|| request::plain(&words));
        vocabulary.mark_names(&mut words, &shown);
        lines.push(Line { shown, words, bulleted, meta });
    }
    lines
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

/// A line and a column.
type Spot = (usize, usize);

fn blank(lines: &mut [Vec<char>], from: Spot, to: Spot) {
    for (index, line) in lines.iter_mut().enumerate().take(to.0 + 1).skip(from.0) {
        let start = if index == from.0 { from.1 } else { 0 };
        let end = if index == to.0 { to.1 + 1 } else { line.len() };
        line[start..end].fill(' ');
    }
}

/// Blanks `[[comments]]`. One that never closes stays, so that it hides nothing in silence.
fn blank_comments(lines: &mut [Vec<char>]) {
    let mut opened = None;
    for row in 0..lines.len() {
        for column in 1..lines[row].len() {
            match (lines[row][column - 1], lines[row][column], opened) {
                ('[', '[', None) => opened = Some((row, column - 1)),
                (']', ']', Some(from)) => {
                    blank(lines, from, (row, column));
                    opened = None;
                }
                _ => {}
            }
        }
    }
}

/// Blanks remarks in brackets, which may be wrapped but end with their paragraph.
fn blank_remarks(lines: &mut [Vec<char>]) {
    const MAX_DEPTH: usize = 8;
    let mut opened: Vec<Spot> = Vec::new();
    for row in 0..lines.len() {
        if lines[row].is_empty() {
            opened.clear();
        }
        for column in 0..lines[row].len() {
            let line = &lines[row];
            if let Some(start) = smiley_ending_at(line, column) {
                lines[row][start..=column].fill(' ');
            } else if matches!(line[column], '(' | '[' | '{') && opened.len() < MAX_DEPTH {
                opened.push((row, column));
            } else if matches!(line[column], ')' | ']' | '}')
                && let Some(from) = opened.pop()
            {
                // "2)" at the start of a later line numbers a step, and closes nothing.
                let numbers_a_step =
                    from.0 < row && line[..column].iter().all(|c| *c == ' ' || c.is_ascii_digit());
                match bracketed(lines, from, (row, column)) {
                    _ if numbers_a_step => {}
                    Bracketed::Square => {}
                    Bracketed::Remark => blank(lines, from, (row, column)),
                    Bracketed::PartOfOrder => {
                        lines[from.0][from.1] = ' ';
                        lines[row][column] = ' ';
                    }
                }
            }
        }
    }
}

fn smiley_ending_at(line: &[char], column: usize) -> Option<usize> {
    let ends = line.get(column + 1).is_none_or(|&c| c == ' ');
    let start = match line[..=column] {
        [.., ':' | ';', '-', ')' | '(' | 'D' | 'P'] if ends => column - 2,
        [.., ':' | ';', ')' | '(' | 'D' | 'P'] if ends => column - 1,
        _ => return None,
    };
    (start == 0 || line[start - 1] == ' ').then_some(start)
}

enum Bracketed {
    Square,
    PartOfOrder,
    Remark,
}

fn bracketed(lines: &[Vec<char>], from: Spot, to: Spot) -> Bracketed {
    if to.0 > from.0 + 1 || (to.0 == from.0 && to.1 > from.1 + 48) {
        return Bracketed::Remark;
    }
    let inside: String = if from.0 == to.0 {
        lines[to.0][from.1 + 1..to.1].iter().collect()
    } else {
        lines[from.0][from.1 + 1..].iter().chain(&[' ']).chain(&lines[to.0][..to.1]).collect()
    };
    let inside = inside.to_lowercase();
    let words: Vec<&str> = inside.split_whitespace().collect();
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    match words[..] {
        ["twice" | "thrice"] | ["if", "i", "can"] | ["if", "possible"] => Bracketed::PartOfOrder,
        [count] if count.strip_prefix('x').is_some_and(is_number) => Bracketed::PartOfOrder,
        [amount, "energy" | "times"] if is_number(amount) => Bracketed::PartOfOrder,
        _ if inside.contains(|c: char| c.is_ascii_digit())
            && inside.chars().filter(|c| c.is_alphabetic()).count() <= 1 =>
        {
            Bracketed::Square
        }
        _ => Bracketed::Remark,
    }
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
            // Emphasis, quotation marks, bullets and emoji mean nothing.
            c if " *_`\"'".contains(c) || !(c.is_ascii() || c.is_alphanumeric()) => {
                start += 1;
                continue;
            }
            _ => (start + 1, None),
        };
        let text = text.unwrap_or_else(|| String::from_iter(&line[start..end]).to_lowercase());
        words.push(Word { text, line: index, span: start..end, name: None });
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
        "e.g" | "i.e" | "eg" | "ie" => Some((length, "example".into())),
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
        ["step" | "round", n, ":" | "." | ")" | "--", ..] if number(n) => 3,
        ["(" | "[", n, ")" | "]", ..] if number(n) => 3,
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
