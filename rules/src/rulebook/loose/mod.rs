//! Reads a sentence as people write it, and gives it in the strict spelling.
//!
//! Words become ideas, and each form takes the ideas that it needs, in whatever order they stand.
//! The reading that leaves least over is the best, and it is sure only if it leaves nothing. All of
//! this is free to change, since only its results are stored.

mod conditions;
mod effects;
mod forms;
mod inventions;
mod names;
mod phrase;
mod settings;
mod words;

pub use names::Names;
use phrase::{Phrase, Token};
use words::Clause;

/// Each run of a sentence's clauses is tried, so their number is bounded.
const MOST_CLAUSES: usize = 6;

/// What a sentence may stand for.
#[derive(Clone)]
pub struct Attempt {
    pub text: String,
    pub is_guessed: bool,
    /// Whether words that are not known were passed over.
    pub has_gaps: bool,
    score: i32,
}

impl Attempt {
    /// This as one more sentence of an earlier attempt.
    fn after(&self, earlier: Option<&Attempt>) -> Attempt {
        let Some(earlier) = earlier else { return self.clone() };
        let (text, score) =
            (format!("{} {}", earlier.text, self.text), earlier.score + self.score - 2);
        Attempt { text, is_guessed: true, has_gaps: self.has_gaps && earlier.has_gaps, score }
    }
}

type Form<'f> = &'f dyn Fn(&mut Phrase) -> Option<String>;

fn attempt(form: Form, clauses: &[Clause], run: std::ops::Range<usize>) -> Option<Attempt> {
    let tokens = clauses[run.clone()]
        .iter()
        .flat_map(|clause| clause.phrase.tokens.iter().cloned().chain([Token::of(",")]));
    let mut phrase = Phrase::new(tokens.collect());
    // In "cheaper, say 5", the 5 is the new cost.
    phrase.fold("cost more|less , #", "cost #");
    let (whole, text) = (phrase.weight(), form(&mut phrase)?);
    let (left_over, used) = (phrase.weight(), whole - phrase.weight());
    let unknown: i32 = clauses[run.clone()].iter().map(|clause| clause.unknown_words).sum();
    let mut skipped = clauses[..run.start]
        .iter()
        .chain(clauses[run.end..].iter().take_while(|clause| !clause.is_reason));
    let has_gaps = unknown > 0
        || skipped
            .any(|clause| !clause.is_reason && clause.phrase.weight() + clause.unknown_words > 0);
    let has_lost_if =
        clauses[..run.start].iter().any(|clause| clause.phrase.place_of("if") == Some(0));
    let score =
        used - 4 * i32::from(has_lost_if) - 2 * left_over - unknown - i32::from(phrase.is_guessed);
    let is_guessed = phrase.is_guessed || left_over > 0 || has_gaps;
    (score > 1).then_some(Attempt { text, is_guessed, has_gaps, score })
}

fn attempts(forms: &[Form], words: &[&str], names: &Names) -> Vec<Attempt> {
    let mut all = Vec::<Attempt>::new();
    for mends in [false, true] {
        let mut clauses = words::clauses(words, names, mends);
        clauses.truncate(MOST_CLAUSES);
        // The best reading of the first so many clauses, as one rule after another.
        let mut chains: Vec<Option<Attempt>> = vec![None; clauses.len() + 1];
        for start in (0..clauses.len()).filter(|&start| !clauses[start].is_reason) {
            for end in (start + 1..=clauses.len())
                .rev()
                .filter(|&end| end == start + 1 || !clauses[end - 1].is_reason)
            {
                let found = forms.iter().filter_map(|form| attempt(form, &clauses, start..end));
                for mut own in found {
                    (own.is_guessed, own.score) =
                        (own.is_guessed || mends, own.score - i32::from(mends));
                    let chain = Some(own.after(chains[start].as_ref()))
                        .filter(|_| !own.text.starts_with("Once"));
                    if chain.as_ref().map(|chain| chain.score)
                        > chains[end].as_ref().map(|best| best.score)
                    {
                        chains[end] = chain;
                    }
                    all.push(own);
                }
            }
        }
        all.extend(chains.into_iter().flatten());
        if clauses.iter().all(|clause| clause.unknown_words == 0)
            || all.iter().any(|own| !own.is_guessed)
        {
            break;
        }
    }
    all.sort_by_key(|own| (own.is_guessed, -own.score));
    all
}

/// What a sentence may stand for, the likeliest first.
pub fn read(typed: &str, names: &Names) -> Vec<Attempt> {
    let mut words = words::split(typed);
    if let Some(name) = inventions::take_name(&mut words, "part", names) {
        return attempts(&[&|phrase| inventions::part(&name, phrase)], &words, names);
    }
    if let Some(name) = inventions::take_name(&mut words, "order", names) {
        return attempts(&[&|phrase| inventions::order(&name, phrase)], &words, names);
    }
    let setting = |phrase: &mut Phrase| settings::read(phrase, names.rules);
    let forms: [Form; 5] = [&forms::repeal, &setting, &forms::ban, &forms::cost, &forms::reaction];
    let Some((name, rest)) =
        inventions::counter(&words).filter(|(name, _)| !names.is_counter(name))
    else {
        return attempts(&forms, &words, names);
    };
    let (mut lead, names) = (format!("Players have {name}."), names.with_counter(&name));
    let mut clauses = words::clauses(rest, &names, false).into_iter();
    if let Some(start) = clauses
        .find_map(|mut clause| clause.phrase.take("start have? #"))
        .filter(|start| !start.has("0"))
    {
        lead += &format!(" Once: each player gains {} {name}.", start.fill("{#}"));
    }
    let mut all = attempts(&forms, rest, &names);
    all.iter_mut().for_each(|own| own.text = format!("{lead} {}", own.text));
    let is_guessed = words::clauses(rest, &names, false)
        .iter()
        .any(|clause| clause.phrase.has("gain|lose|more|less"));
    all.push(Attempt { text: lead, is_guessed, has_gaps: false, score: 0 });
    all
}

/// The first word of a sentence that stands for nothing.
pub fn first_unknown<'t>(typed: &'t str, names: &Names) -> Option<&'t str> {
    let is_unknown = |word: &&str| {
        words::clauses(&[word], names, false).iter().any(|clause| clause.unknown_words > 0)
    };
    words::split(typed).into_iter().find(is_unknown)
}

/// Whether a word stands for nothing, in a sentence that names nobody for it to be a part of.
pub fn is_unknown_name(word: &str, sentence: &str, names: &Names) -> bool {
    let clauses = words::clauses(&words::split(sentence), names, false);
    first_unknown(word, names).is_some()
        && !is_invention(sentence, names)
        && clauses.iter().all(|clause| !clause.phrase.has("named|partname"))
}

/// Whether a sentence names a new Part or order.
pub fn is_invention(typed: &str, names: &Names) -> bool {
    ["part", "order"]
        .iter()
        .any(|kind| inventions::take_name(&mut words::split(typed), kind, names).is_some())
}
