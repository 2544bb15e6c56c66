//! Blanks comments, and remarks in brackets, but keeps squares.

use super::lexicon::{Role, look_up};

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
pub fn blank_comments(lines: &mut [Vec<char>]) {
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
pub fn blank_remarks(lines: &mut [Vec<char>]) {
    const MAX_DEPTH: usize = 8;
    let mut opened: Vec<Spot> = Vec::new();
    for row in 0..lines.len() {
        if lines[row].is_empty() {
            opened.clear();
        }
        for column in 0..lines[row].len() {
            let line = &lines[row];
            if let Some(start) = smiley_ending_at(line, column) {
                // It ends a thought, as a comma does.
                let is_within = start > 0 && column + 1 < line.len();
                lines[row][start..=column].fill(' ');
                lines[row][start] = if is_within { ',' } else { ' ' };
            } else if matches!(line[column], '(' | '[' | '{') && opened.len() < MAX_DEPTH {
                opened.push((row, column));
            } else if matches!(line[column], ')' | ']' | '}')
                && let Some(from) = opened.pop()
            {
                // "2)" at the start of a later line numbers a step, and closes nothing.
                let is_step_number = from.0 < row
                    && line[..column].iter().rev().all(|c| *c == ' ' || c.is_ascii_digit());
                match bracketed(lines, from, (row, column)) {
                    _ if is_step_number => {}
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

/// Blanks a column of costs, as in "move west    15".
pub fn blank_cost_column(line: &mut Vec<char>) {
    let digits = line.iter().rev().take_while(|c| c.is_ascii_digit()).count();
    if digits > 1 && line[..line.len() - digits].ends_with(&[' '; 3]) {
        line.truncate(line.len() - digits);
    }
}

fn smiley_ending_at(line: &[char], column: usize) -> Option<usize> {
    let ends = line.get(column + 1).is_none_or(|&c| c == ' ');
    let start = match line[..=column] {
        [.., ':' | ';', '-', ')' | '(' | 'D' | 'P'] if ends => column - 2,
        [.., ':' | ';', ')' | '(' | 'D' | 'P' | '/'] if ends => column - 1,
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
    let corrects = |word: &str| {
        word == "no,"
            || ["i mean", "make that"].iter().any(|start| inside.starts_with(start))
            || look_up(word.trim_end_matches([',', ':'])).is_some_and(|(role, _)| role == Role::Fix)
    };
    match words[..] {
        [first, .., last]
            if corrects(first)
                && (is_number(last)
                    || look_up(last)
                        .is_some_and(|(role, _)| role.is_direction() || role == Role::Number)) =>
        {
            Bracketed::PartOfOrder
        }
        [.., "create" | "create."] => Bracketed::PartOfOrder,
        ["twice" | "thrice"] | ["if", "i", "can"] | ["if", "possible"] => Bracketed::PartOfOrder,
        // "Move north (15)" notes its cost.
        [amount] if amount.len() > 1 && is_number(amount) && from.1 > 2 => Bracketed::Remark,
        [count] if is_number(count) && spells_number(&lines[from.0][..from.1]) => Bracketed::Remark,
        // "move(east, 2)"
        [first, ..]
            if from.1 > 0
                && lines[from.0][from.1 - 1].is_alphabetic()
                && look_up(first.trim_end_matches(','))
                    .is_some_and(|(role, _)| role == Role::Compass) =>
        {
            Bracketed::PartOfOrder
        }
        [count] if count.strip_prefix('x').is_some_and(is_number) => Bracketed::PartOfOrder,
        [amount, "energy" | "times" | "squares" | "steps"] if is_number(amount) => {
            Bracketed::PartOfOrder
        }
        _ if inside.contains(|c: char| c.is_ascii_digit())
            && inside.chars().filter(|c| c.is_alphabetic()).count() <= 1 =>
        {
            Bracketed::Square
        }
        _ => Bracketed::Remark,
    }
}

/// Whether a line ends in a number word, as before the brackets of "three (3) squares".
fn spells_number(line: &[char]) -> bool {
    let recent = String::from_iter(&line[line.len().saturating_sub(12)..]).to_lowercase();
    recent.split_whitespace().last().and_then(look_up).is_some_and(|(role, _)| role == Role::Number)
}
