//! Goes through the sentences of a text and sorts them into steps, requests, faults and chat.

use junkbot_text::excerpt;

use super::fault::{self, Flaw};
use super::grammar::{Phrase, Rule};
use super::meaning::{self, Meaning, Unread, Verb};
use super::request::Meta;
use super::sentence::{Sentence, sentences};
use super::words::{Line, lines};
use super::{Chat, Fault, MAX_STEPS, MAX_TEXT_BYTES, Reading, Request, Vocabulary, Word};

/// Past this many faults, more would tell the player nothing.
const MAX_FAULTS: usize = 20;

/// Reads a player's text. Nothing in it is guessed at, and nothing is dropped in silence.
pub fn read_orders(text: &str, vocabulary: &Vocabulary) -> Reading {
    if text.len() > MAX_TEXT_BYTES {
        let message = format!(
            "This is too much text: the limit is {} KB. Send just the orders.",
            MAX_TEXT_BYTES / 1024
        );
        let fault = Fault { line: 1, text: String::new(), spot: 0..0, message };
        return Reading { faults: vec![fault], ..Reading::default() };
    }
    let lines = lines(text, vocabulary);
    let mut reader = Reader {
        lines: &lines,
        vocabulary,
        reading: Reading::default(),
        previous: None,
        standing: false,
        actions: 0,
    };
    let sentences = sentences(&lines);
    for (index, sentence) in sentences.iter().enumerate() {
        if reader.actions > MAX_STEPS || reader.reading.faults.len() >= MAX_FAULTS {
            break;
        }
        reader.sentence(sentence, sentences.get(index + 1));
    }
    reader.reading
}

struct Reader<'a> {
    lines: &'a [Line],
    vocabulary: &'a Vocabulary<'a>,
    reading: Reading,
    /// The sentence just read, if it ended on a verb that can carry over.
    previous: Option<(&'a Sentence, Verb)>,
    standing: bool,
    actions: usize,
}

impl<'a> Reader<'a> {
    fn sentence(&mut self, sentence: &'a Sentence, following: Option<&Sentence>) {
        let previous = self.previous.take();
        let words = &sentence.words;
        match &sentence.meta {
            Some(Meta::Pin(nweek)) => return self.reading.nweeks.push(*nweek),
            Some(Meta::Request(request)) => return self.request(request),
            None if sentence.end == Some('?') => return self.chat(words),
            None => {}
        }
        let is_listed = || self.is_in_list(sentence, following);
        let verb = previous.filter(|(before, _)| carries_over(before, sentence, is_listed));
        match meaning::read(words, verb.map(|(_, verb)| verb)) {
            Ok(_)
                if verb.is_some_and(|(before, _)| self.may_be_one_direction(before, sentence)) =>
            {
                let message = "This may be a new step, or the end of the line above, wrapped. \
                               Write each order on a short line of its own, with its verb.";
                self.fault(words, Flaw { words: 0..1, message: message.into() });
            }
            Ok(meaning) => self.order(sentence, meaning),
            Err(Unread::Flawed(flaw)) => self.fault(words, flaw),
            Err(Unread::NoOrder) if Phrase::new(words).parse(Rule::lone_heading).is_some() => {
                self.standing = true;
            }
            Err(Unread::NoOrder) if matches!(&words[..], [word, colon] if word.text == "otherwise" && colon.text == ":") =>
            {
                let message = "This has no \"if\" just before it. Indent the steps under an \"if\", or write it all on one line.";
                self.fault(words, Flaw { words: 0..1, message: message.into() });
            }
            Err(Unread::NoOrder) => match fault::diagnose(words, None, self.vocabulary) {
                Some(flaw) => self.fault(words, flaw),
                None => self.chat(words),
            },
        }
    }

    /// Whether a line has a bullet, or has a further order right under it.
    fn is_in_list(&self, sentence: &Sentence, following: Option<&Sentence>) -> bool {
        let goes_on = |next: &Sentence| {
            next.first_line() == sentence.last_line() + 1
                && meaning::read(&next.words, Some(Verb::Move)).is_ok()
        };
        self.lines[sentence.first_line()].bulleted
            || (sentence.end.is_none() && following.is_some_and(goes_on))
    }

    /// "… move north / east" at the end of a long line could be one step or two.
    fn may_be_one_direction(&self, before: &Sentence, next: &Sentence) -> bool {
        let is =
            |word: Option<&Word>, ways: [&str; 2]| word.is_some_and(|w| ways.contains(&&*w.text));
        before.end.is_none()
            && self.lines[before.last_line()].may_be_wrapped()
            && is(before.words.last(), ["north", "south"])
            && is(next.words.first(), ["east", "west"])
    }

    fn request(&mut self, request: &Request) {
        let reading = &mut self.reading;
        if *request == Request::Cancel {
            // It withdraws what stands above it, too.
            reading.steps.clear();
            reading.standing.clear();
            self.standing = false;
        }
        if matches!(request, Request::Say(_)) || !reading.requests.contains(request) {
            reading.requests.push(request.clone());
        }
    }

    fn order(&mut self, sentence: &'a Sentence, meaning: Meaning) {
        let words = &sentence.words;
        self.actions += meaning.steps.iter().map(|step| step.actions().len()).sum::<usize>();
        if self.actions > MAX_STEPS {
            let flaw = Flaw { words: 0..words.len(), message: meaning::too_many_steps() };
            return self.fault(words, flaw);
        }
        // A reason that seems to hold a further order is pointed out.
        for reason in meaning.reasons.iter().map(|range| &words[range.clone()]) {
            let joins = |word: &Word| matches!(word.text.as_str(), "," | "and" | "then");
            if reason.iter().position(joins).is_some_and(|at| fault::resembles_order(&reason[at..]))
            {
                self.chat(reason);
            }
        }
        self.previous = meaning.verb.map(|verb| (sentence, verb));
        self.standing |= meaning.opens_standing;
        for mut price in meaning.prices {
            price.steps_before += self.reading.steps.len();
            self.reading.prices.push(price);
        }
        if !self.reading.faults.is_empty() {
            return self.reading.unfiled.extend(meaning.steps);
        }
        if self.standing || meaning.is_standing {
            self.reading.standing.extend_from_slice(&meaning.steps);
        }
        self.reading.steps.extend(meaning.steps);
    }

    fn chat(&mut self, words: &[Word]) {
        let Some(first) = words.first() else { return };
        let mut text = String::new();
        for run in words.chunk_by(|a, b| a.line == b.line) {
            let shown = &self.lines[run[0].line].shown;
            let end = run[run.len() - 1].span.end;
            let marks = shown.iter().skip(end).take_while(|c| ".!?\"'*".contains(**c)).count();
            text.extend(shown.iter().take(end + marks).skip(run[0].span.start));
            text.push(' ');
        }
        let resembles_order = fault::resembles_order(words);
        self.reading.chat.push(Chat {
            line: first.line + 1,
            text: excerpt(&text, 200),
            resembles_order,
        });
    }

    fn fault(&mut self, words: &[Word], flaw: Flaw) {
        const SHOWN: usize = 60;
        let Some(first) = words.get(flaw.words.start).or(words.last()) else { return };
        let on_its_line = words[flaw.words].iter().rfind(|word| word.line == first.line);
        let end = on_its_line.unwrap_or(first).span.end;
        let shown = &self.lines[first.line].shown;
        let from = if end > SHOWN { first.span.start.saturating_sub(SHOWN / 3) } else { 0 };
        self.reading.faults.push(Fault {
            line: first.line + 1,
            text: shown.iter().skip(from).take(SHOWN).collect(),
            spot: first.span.start - from..(end - from).min(SHOWN),
            message: flaw.message,
        });
    }
}

/// A verb carries past a semicolon. Past a full stop or a line's end it carries only to a whole
/// compass word or within a list, since "E." may be a signature and "Right." a remark.
fn carries_over(before: &Sentence, next: &Sentence, is_listed: impl Fn() -> bool) -> bool {
    let compass =
        |word: &Word| ["north", "south", "east", "west"].iter().any(|w| word.text.starts_with(w));
    let is_letters = next.words.iter().all(|word| word.text.len() <= 2 && word.text != "up");
    let then = next.words.len() > 1 && next.words[0].text == "then";
    next.first_line() <= before.last_line() + 1
        && (before.end == Some(';')
            || then
            || next.words.iter().take(4).any(compass)
            || (is_letters && is_listed()))
}
