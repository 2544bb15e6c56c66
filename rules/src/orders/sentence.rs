//! Groups words into sentences, and joins those that a mail program wrapped.

use super::grammar::{Phrase, Rule};
use super::meaning::{self, Unread};
use super::request::Meta;
use super::words::Line;
use super::{Request, Word};

/// A line that ends in one of these is incomplete, whatever comes next.
const DANGLING: &str = "to not never don't won't can't cannot didn't shouldn't wouldn't i i'll i'd \
    should could would might may must shall and or but if whether the my a of because than ( [ -";
/// Free words, as in a reason, are also incomplete after these.
const DANGLING_IN_TALK: &str = "will can that you we he she they is am are be";
const MAX_JOINED_LINES: usize = 6;

#[derive(Clone)]
pub struct Sentence {
    pub words: Vec<Word>,
    /// The mark that ended it, or `None` if its line did.
    pub end: Option<char>,
    pub meta: Option<Meta>,
}

impl Sentence {
    pub fn first_line(&self) -> usize {
        self.words.first().map_or(0, |word| word.line)
    }

    pub fn last_line(&self) -> usize {
        self.words.last().map_or(0, |word| word.line)
    }

    fn opens_with(&self, choices: &[&str]) -> bool {
        self.words.first().is_some_and(|word| choices.contains(&word.text.as_str()))
    }

    fn ends_with(&self, choices: &[&str]) -> bool {
        self.words.last().is_some_and(|word| choices.contains(&word.text.as_str()))
    }

    fn ends_with_any(&self, list: &str) -> bool {
        self.words.last().is_some_and(|last| list.split(' ').any(|word| word == last.text))
    }

    fn breaks_off(&self) -> bool {
        self.ends_with_any(DANGLING) || self.ends_with_any(DANGLING_IN_TALK)
    }

    fn ends_in_reason(&self) -> bool {
        let is_last = |reason: &std::ops::Range<usize>| reason.end == self.words.len();
        meaning::read(&self.words, None).is_ok_and(|meaning| meaning.reasons.iter().any(is_last))
    }

    fn absorb(&mut self, next: &Sentence) {
        self.words.extend_from_slice(&next.words);
        self.end = next.end;
        self.meta = None;
    }
}

fn reads(words: &[Word]) -> bool {
    !matches!(meaning::read(words, None), Err(Unread::NoOrder))
}

fn pieces(line: &Line) -> Vec<Sentence> {
    if line.meta.is_some() {
        return vec![Sentence { words: line.words.clone(), end: None, meta: line.meta.clone() }];
    }
    let mut pieces: Vec<Sentence> = Vec::new();
    let mut words = Vec::new();
    let mut in_square = false;
    for word in &line.words {
        match word.text.as_str() {
            mark @ ("." | "!" | "?" | ";") if !(in_square && mark == ";") => {
                let end = mark.chars().next();
                if !words.is_empty() {
                    pieces.push(Sentence { words: std::mem::take(&mut words), end, meta: None });
                } else if let Some(last) = pieces.last_mut().filter(|_| mark == "?") {
                    last.end = end;
                }
            }
            text => {
                in_square = text == "(" || (in_square && text != ")");
                words.push(word.clone());
            }
        }
    }
    pieces.extend((!words.is_empty()).then_some(Sentence { words, end: None, meta: None }));
    // "Wait! That is not what I meant" is an exclamation, and goes with the questions.
    if let [first, second, ..] = &mut pieces[..]
        && let [word] = &first.words[..]
        && word.text == "wait"
        && matches!(line.shown[word.span.end..], ['!', ..] | ['.', '.', ..])
        && !reads(&second.words)
    {
        first.end = Some('?');
    }
    pieces
}

/// How many of the following pieces are set in under an "if …:" or an "otherwise:".
fn block_length(head: &Sentence, rest: &[Sentence], lines: &[Line]) -> usize {
    if !head.opens_with(&["if", "otherwise", "else"]) || !head.ends_with(&[":", "then"]) {
        return 0;
    }
    let indent = |line: &Line| line.shown.iter().take_while(|c| **c == ' ').count();
    let above = &lines[head.first_line()];
    let is_inside = |piece: &&Sentence| {
        let line = &lines[piece.first_line()];
        piece.meta.is_none() && (indent(line) > indent(above) || (line.bulleted && !above.bulleted))
    };
    rest.iter().take_while(is_inside).count()
}

/// How many of the following pieces are the next line of a `say` that was wrapped.
fn speech_length(speech: &Sentence, rest: &[Sentence], lines: &[Line]) -> usize {
    let line = speech.last_line() + 1;
    let next = &rest[..rest.iter().take_while(|piece| piece.first_line() == line).count()];
    let is_open = lines[line - 1].may_be_wrapped() && !speech.ends_with(&[".", "!", "?"]);
    let Some(first) = next.first().filter(|_| is_open && !lines[line].bulleted) else { return 0 };
    let is_own_line = first.meta.is_some() || reads(&first.words);
    if speech.breaks_off() || !is_own_line { next.len() } else { 0 }
}

/// Makes one piece of each indented block, and of each wrapped `say`.
fn gather(pieces: &[Sentence], lines: &[Line]) -> Vec<Sentence> {
    let mut whole = Vec::new();
    let mut rest = pieces;
    while let [first, after @ ..] = rest {
        let (mut piece, block) = (first.clone(), block_length(first, after, lines));
        for (index, inner) in after[..block].iter().enumerate() {
            let comma = inner.words.first().filter(|_| index > 0);
            piece.words.extend(comma.map(|word| Word { text: ",".into(), ..word.clone() }));
            piece.absorb(inner);
        }
        rest = &after[block..];
        while let Some(Meta::Request(Request::Say(said))) = &piece.meta
            && let taken @ 1.. = speech_length(&piece, rest, lines)
        {
            let line = &lines[rest[0].first_line()];
            let said =
                junkbot_text::excerpt(&format!("{said} {}", String::from_iter(&line.shown)), 2000);
            piece.meta = Some(Meta::Request(Request::Say(said)));
            piece.words = line.words.clone();
            rest = &rest[taken..];
        }
        whole.push(piece);
    }
    whole
}

pub fn sentences(lines: &[Line]) -> Vec<Sentence> {
    let pieces = gather(&lines.iter().flat_map(pieces).collect::<Vec<_>>(), lines);
    let mut whole = Vec::new();
    let mut rest = &pieces[..];
    while let [first, after @ ..] = rest {
        let mut sentence = first.clone();
        rest = after;
        for _ in 0..MAX_JOINED_LINES {
            let taken = continuation(&sentence, rest, lines);
            if taken == 0 {
                break;
            }
            rest[..taken].iter().for_each(|next| sentence.absorb(next));
            rest = &rest[taken..];
        }
        whole.push(sentence);
    }
    whole
}

/// How many of the following pieces belong to a sentence.
fn continuation(sentence: &Sentence, rest: &[Sentence], lines: &[Line]) -> usize {
    let Some(next) = rest.first().filter(|_| sentence.meta.is_none()) else { return 0 };
    let conditional = sentence.words.iter().any(|word| word.text == "if" || word.text == "try");
    let denies = next.opens_with(&["if"]) && next.words.get(1).is_some_and(|w| w.text == "not");
    if conditional && (next.opens_with(&["otherwise", "else"]) || denies) {
        return 1;
    }
    let runs_on = |a: &Sentence, b: &Sentence| {
        a.end.is_none() && b.first_line() == a.last_line() + 1 && !lines[b.first_line()].bulleted
    };
    let is_greeting = sentence.opens_with(&["hi", "hello", "hey"])
        && sentence.words.len() <= 3
        && sentence.ends_with(&[","]);
    if is_greeting || !runs_on(sentence, next) {
        return 0;
    }
    // A lone "I" or "A" signs a mail more often than it starts a sentence.
    let dangles = sentence.words.len() > 1 && sentence.ends_with_any(DANGLING);
    let awaits_branch = sentence.ends_with(&[",", ":", "then", "otherwise", "else"]);
    let complete = reads(&sentence.words);
    if !complete && (dangles || (sentence.opens_with(&["if", "unless"]) && awaits_branch)) {
        return 1;
    }
    let lower_case = next.words.first().is_some_and(|word| {
        !lines[word.line].shown.get(word.span.start).is_some_and(|c| c.is_uppercase())
    });
    let wrapped = lines[sentence.last_line()].may_be_wrapped() && lower_case;

    if !(complete || Phrase::new(&sentence.words).parse(Rule::lone_heading).is_some()) {
        let mut joined = sentence.clone();
        for (index, piece) in rest.iter().take(MAX_JOINED_LINES).enumerate() {
            if !runs_on(&joined, piece) || piece.meta.is_some() {
                break;
            }
            joined.absorb(piece);
            if reads(&joined.words) {
                return index + 1;
            }
            // Only what begins like an order is worth following further.
            if Phrase::new(&joined.words).reach(Rule::padding_start).is_none_or(|at| at == 0) {
                break;
            }
        }
        // The tail of a wrapped remark, such as "… Bo says that I had better / wait."
        let full_stop = next.end.is_some() || next.ends_with(&["."]);
        let speech = matches!(next.meta, Some(Meta::Request(Request::Say(_))));
        return usize::from(wrapped && (full_stop || speech) && !sentence.ends_with(&[":", ","]));
    }

    // A reason goes on over a wrapped line, even one that would read as an order.
    let runs_over = wrapped && next.end.is_some() && !next.opens_with(&["then", "and"]);
    if (sentence.breaks_off() || runs_over) && sentence.ends_in_reason() {
        return 1;
    }
    // After a whole order, a line joins only if it means nothing alone: "twice", "if I can".
    let mut joined = sentence.clone();
    joined.absorb(next);
    let opens_branch = conditional && sentence.ends_with(&[",", "and", "then"]);
    let carries = sentence.ends_with(&[",", "and", "then"]) && !reads(&next.words);
    let is_place = Phrase::new(&next.words).parse(Rule::place_start).is_some();
    let qualifies = lower_case && !is_place && !reads(&next.words);
    let joins = complete && next.meta.is_none() && (opens_branch || carries || qualifies);
    usize::from(joins && next.end != Some('?') && reads(&joined.words))
}
