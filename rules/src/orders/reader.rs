//! Takes a text through the stages, and sorts it into steps, an offer, requests, faults and chat.

use super::custom;
use super::gather::{plan, standing};
use super::lexicon::Role;
use super::lift::{Lifted, MOST_OPENINGS, lift};
use super::parsed::{grade_all, parse};
use super::plan::Plan;
use super::quote::fault;
use super::sentence::sentences;
use super::steps::{self, Steps};
use super::words::Text;
use super::{Fault, MAX_TEXT_BYTES, Reading, Request, Vocabulary};
use crate::Step;

/// Far more than orders can need. Each costs time, and anyone can send them.
const MOST_PHRASES: usize = 5000;
const MOST_WORDS: usize = 64_000;

fn refuse(limit: String) -> Reading {
    let message = format!("This is too much text: the limit is {limit}. Send just the orders.");
    Reading {
        faults: vec![Fault { line: 1, text: String::new(), spot: 0..0, message }],
        ..Reading::default()
    }
}

/// Reads a player's text. What is sure is filed, what is likely is offered, and nothing that looks
/// like an order is dropped in silence.
pub fn read_orders(text: &str, vocabulary: &Vocabulary) -> Reading {
    if text.len() > MAX_TEXT_BYTES {
        return refuse(format!("{} KB", MAX_TEXT_BYTES / 1024));
    }
    let Some(Lifted { rest: text, requests, motions }) = lift(text, vocabulary) else {
        return refuse(format!("{MOST_OPENINGS} sentences that may be requests"));
    };
    let mut reading = read(&text, vocabulary);
    let mut motions = motions.found;
    // The answer to this says that there is no voting.
    if motions.has_motions() && !vocabulary.rules().voting {
        motions = Reading { requests: vec![Request::Ballot], ..Reading::default() };
    }
    reading.requests.extend(requests.into_iter().chain(motions.requests));
    (reading.offered_proposals, reading.misread) = (motions.offered_proposals, motions.misread);
    reading.left_out_of_proposals = motions.left_out_of_proposals;
    if !vocabulary.rules().rulebook.is_empty() {
        reading.chat.iter_mut().for_each(|chat| custom::flag(chat, vocabulary));
    }
    // Brackets hold remarks, but an order that stands nowhere else is worth asking about.
    if reading.is_empty() && text.len() < 400 && text.contains('(') {
        reading.offered = read(&text.replace(['(', ')'], "."), vocabulary).steps;
    }
    reading
}

fn read(text: &str, vocabulary: &Vocabulary) -> Reading {
    let text = Text::new(text, vocabulary);
    if text.words.len() > MOST_WORDS {
        return refuse(format!("{MOST_WORDS} words and marks"));
    }
    let sentences = sentences(&text);
    let starts_phrase = |role: Role| {
        role.is_aimed() || role.is_direction() || matches!(role, Role::If | Role::Number)
    };
    if sentences.iter().flat_map(|s| &s.tokens).filter(|token| starts_phrase(token.role)).count()
        > MOST_PHRASES
    {
        return refuse(format!("{MOST_PHRASES} words of orders"));
    }
    let mut parsed = parse(&text, &sentences);
    grade_all(&mut parsed, &sentences, &text);
    let mut reading = Reading::default();
    let plan = plan(&text, &sentences, &parsed, vocabulary, &mut reading);
    let steps =
        steps::build(&plan.items, &text, &sentences, &standing(&sentences, &parsed), vocabulary);
    reading.faults =
        steps.flaws.iter().map(|(at, flaw)| fault(&text, &sentences[*at], flaw)).collect();
    finish(reading, &plan, steps)
}

fn finish(mut reading: Reading, plan: &Plan, steps: Steps) -> Reading {
    let split = |steps: &[(Step, bool)]| {
        let standing =
            steps.iter().filter(|(_, is_standing)| *is_standing).map(|(step, _)| step.clone());
        (steps.iter().map(|(step, _)| step.clone()).collect(), standing.collect())
    };
    let is_doubted = plan.is_doubted || steps.is_doubted;
    if !is_doubted {
        (reading.steps, reading.standing) =
            split(&steps.all[..steps.sound.unwrap_or(steps.all.len())]);
        reading.unfiled = steps.unfiled;
    }
    if (is_doubted || steps.sound.is_some()) && !steps.has_gap {
        (reading.offered, reading.offered_standing) = split(&steps.all);
    }
    reading.prices = steps.prices;
    if !steps.all.is_empty() {
        // "Yes! Dig east" agrees to nothing.
        reading.requests.retain(|request| *request != Request::Yes || plan.is_addition);
        reading.is_addition = plan.is_addition;
    }
    reading
}
