//! Lifts messages, proposals, votes and requests about the seat out of a text before it is read for
//! orders. So nothing in a message or a proposal can be an order, or a public remark.

use std::iter::{Enumerate, Peekable};
use std::str::Split;

use junkbot_text::{is_invisible, unix_lines};

use super::motions::{self, Motions};
use super::{Request, Vocabulary, personal};

/// How much of a sentence is looked at for its opening.
pub const OPENING_BYTES: usize = 400;
/// Each costs time, and anyone can send them.
pub const MOST_OPENINGS: usize = 2000;

#[derive(Default)]
pub struct Lifted {
    /// The text with those blanked, so that its lines keep their numbers.
    pub rest: String,
    pub requests: Vec<Request>,
    pub motions: Motions,
}

struct Lifter<'a> {
    lines: Peekable<Enumerate<Split<'a, char>>>,
    vocabulary: &'a Vocabulary<'a>,
    lifted: Lifted,
    openings: usize,
}

/// Returns `None` past the limit of `MOST_OPENINGS`.
pub fn lift(text: &str, vocabulary: &Vocabulary) -> Option<Lifted> {
    let text = unix_lines(text).replace(['\u{a0}', '\t'], " ");
    let lines = text.split('\n').enumerate().peekable();
    let mut lifter = Lifter { lines, vocabulary, lifted: Lifted::default(), openings: 0 };
    let (mut is_signature, mut is_in_sentence) = (false, false);
    while let Some((index, line)) = lifter.lines.next() {
        is_signature |= line.trim_end() == "--";
        let mut copied = 0;
        for start in sentence_starts(line).take_while(|_| !is_signature) {
            if start >= copied && !is_lobbying(line, start, vocabulary) {
                lifter.lifted.rest += &line[copied..start];
                // "… if I am / away for 3 nweeks" is the end of a wrapped sentence.
                copied =
                    start + lifter.take(&line[start..], index + 1, start == 0 && is_in_sentence);
            }
            if lifter.openings > MOST_OPENINGS {
                return None;
            }
        }
        lifter
            .lifted
            .rest
            .extend([&line[copied..], if lifter.lines.peek().is_some() { "\n" } else { "" }]);
        is_in_sentence =
            (60..=80).contains(&line.len()) && !line.trim_end().ends_with(['.', '!', '?', ':']);
    }
    Some(lifter.lifted)
}

impl Lifter<'_> {
    /// Lifts what the rest of a line begins with. Returns how many of its bytes that takes.
    fn take(&mut self, rest: &str, line: usize, may_be_wrapped: bool) -> usize {
        let (opening, clues) = opening_of(rest);
        if rest.trim_start().starts_with("{{") {
            return self.take_proposal(rest, 0, false, line);
        }
        if personal::has_clue(&clues) {
            self.openings += 1;
            match personal::open(opening, rest, self.vocabulary) {
                Some(personal::Opening::Message(to, said)) => {
                    let text = self.paragraph(said, false);
                    self.lifted.requests.push(Request::Tell { to, text });
                    return rest.len();
                }
                Some(personal::Opening::Seat(request, end)) if !may_be_wrapped => {
                    self.lifted.requests.push(request);
                    return self.blank(rest, end);
                }
                _ => {}
            }
        }
        let is_cut_off =
            may_be_wrapped && !["vote", "propos"].iter().any(|word| clues.contains(word));
        if is_cut_off || !motions::has_clue(&clues, self.vocabulary) {
            return 0;
        }
        self.openings += 1;
        match self.lifted.motions.open(opening, line, self.vocabulary) {
            Some(motions::Opening::Proposal { start, is_prose }) => {
                self.take_proposal(rest, start, is_prose, line)
            }
            Some(motions::Opening::Whole(end)) => self.blank(rest, end),
            None => 0,
        }
    }

    fn blank(&mut self, rest: &str, end: usize) -> usize {
        let end = rest.len() - rest[end..].trim_start_matches(['.', '!', '?', ';', ',']).len();
        self.lifted.rest.extend(rest[..end].chars().map(|_| ' '));
        end
    }

    fn next_line_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&str> {
        let (_, line) = self.lines.next_if(|(_, line)| is_wanted(line))?;
        self.lifted.rest.push('\n');
        Some(line)
    }

    /// The text from here to the end of its paragraph. It may begin further down, even after a gap.
    fn paragraph(&mut self, first: &str, is_proposal: bool) -> String {
        let (mut text, vocabulary) = (first.to_string(), self.vocabulary);
        while text.trim().is_empty() && self.next_line_if(is_blank).is_some() {}
        while let Some(next) = self.next_line_if(|next| continues(next, is_proposal, vocabulary)) {
            text.extend(["\n", next.trim()]);
        }
        text.trim().into()
    }

    fn take_proposal(&mut self, rest: &str, start: usize, is_prose: bool, line: usize) -> usize {
        let mut text = rest[start..].to_string();
        while text.trim().is_empty()
            && let Some(next) =
                self.next_line_if(|next| is_blank(next) || next.trim_start().starts_with("{{"))
        {
            text = next.into();
        }
        let mut used = rest.len();
        if text.trim_start().starts_with("{{") {
            let depth_of =
                |line: &str| line.matches("{{").count() as i64 - line.matches("}}").count() as i64;
            let mut depth = depth_of(&text);
            // What follows a proposal that ends on its own line is read as usual.
            if let Some(end) = rest.find("}}").filter(|_| depth <= 0) {
                text = rest[start..end].into();
                used = self.blank(rest, end + 2);
            }
            while depth > 0
                && let Some(next) = self.next_line_if(|next| next.trim_end() != "--")
            {
                depth += depth_of(next);
                text.extend(["\n", next]);
            }
        } else {
            text = self.paragraph(&text, true);
        }
        self.openings += 1;
        self.lifted.motions.add_proposal(&text, is_prose, line, self.vocabulary);
        used
    }
}

/// "Bo, vote for 7" is no vote of the writer's.
fn is_lobbying(line: &str, start: usize, vocabulary: &Vocabulary) -> bool {
    let addressee = line[..start].trim_end().strip_suffix(',').filter(|name| name.len() <= 60);
    line[start..].starts_with("vote ")
        && addressee.is_some_and(|name| vocabulary.player(name).is_some())
}

/// The part of a sentence that the grammars see, and its start in lower case.
fn opening_of(rest: &str) -> (&str, String) {
    let opening = &rest[..rest.floor_char_boundary(OPENING_BYTES)];
    (opening, opening[..opening.floor_char_boundary(80)].to_ascii_lowercase())
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || is_invisible(c))
}

/// Where a request can begin: at the start, after a full stop, or after "dig east, then".
fn sentence_starts(line: &str) -> impl Iterator<Item = usize> {
    const VERBS: [&str; 10] = [
        "tell ",
        "say p",
        "say to ",
        "whisper ",
        "vote ",
        "I vote ",
        "propose",
        "I propose",
        "I'd like to propose",
        "I would like to propose",
    ];
    let is_request_at = |at: usize| {
        let rest = ["and ", "then "]
            .iter()
            .fold(&line[at..], |rest, word| rest.strip_prefix(word).unwrap_or(rest));
        VERBS.iter().any(|verb| rest.starts_with(verb))
    };
    let spaces = line.match_indices(' ').filter(move |(at, _)| {
        let (before, after) = (&line[..*at], &line[at + 1..]);
        let is_joined = ["and ", "then "].iter().any(|word| after.starts_with(word));
        before.ends_with(['.', '!', '?', ';'])
            || after.starts_with("{{")
            || ((is_joined || before.ends_with(',')) && is_request_at(at + 1))
    });
    let is_quoted = line.trim_start().starts_with(['>', '|'])
        || (line.trim_start().starts_with('#')
            && !line.trim_start()[1..].starts_with(|c: char| c.is_ascii_digit()));
    std::iter::once(0).chain(spaces.map(|(at, _)| at + 1)).filter(move |_| !is_quoted)
}

/// Whether a line is more of a message or a proposal. A message must not reach other readers.
fn continues(line: &str, is_proposal: bool, vocabulary: &Vocabulary) -> bool {
    let (opening, clues) = opening_of(line);
    let opens_message = || {
        matches!(personal::open(opening, line, vocabulary), Some(personal::Opening::Message(..)))
    };
    !is_blank(line)
        && line.trim_end() != "--"
        && !(opening.contains(':') && personal::has_clue(&clues) && opens_message())
        && !(is_proposal
            && motions::has_clue(&clues, vocabulary)
            && motions::opens_one(opening, vocabulary))
}
