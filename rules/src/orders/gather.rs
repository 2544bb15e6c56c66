//! Walks the sentences in order, and gathers a plan, requests and chat from them.

use super::audit;
use super::faults::{self, Flaw};
use super::grade::Grade;
use super::lexicon::{Role, Token};
use super::parsed::{Parsed, has_verb};
use super::phrase::{Aim, Meaning, Order, Phrase};
use super::plan::{Found, Kind, Plan};
use super::quote::chat;
use super::request::Meta;
use super::sentence::Sentence;
use super::stance::Veto;
use super::words::Text;
use super::{Reading, Request, Vocabulary};

pub fn plan(
    text: &Text,
    sentences: &[Sentence],
    parsed: &[Parsed],
    vocabulary: &Vocabulary,
    reading: &mut Reading,
) -> Plan {
    let (mut plan, mut awaits_correction) = (Plan::default(), false);
    let is_terse = parsed.iter().all(|own| own.talk == 0)
        && sentences.iter().all(|s| {
            s.tokens.iter().all(|token| {
                !token.role.is_quiet()
                    || token.role.is_boundary()
                    || matches!(token.role, Role::Please | Role::Polite | Role::Hello)
            })
        });
    let has_real_order = sentences.iter().zip(parsed).any(|(sentence, own)| {
        own.phrases.iter().zip(&own.grades).any(|(phrase, grade)| {
            has_verb(phrase) && !is_idle(sentence, phrase) && *grade > Grade::Chat
        })
    });
    for (index, (sentence, own)) in sentences.iter().zip(parsed).enumerate() {
        match &own.meta {
            Some(Meta::Pin(nweek)) => reading.nweeks.push(*nweek),
            Some(Meta::Request(request)) => add_request(reading, &mut plan, request),
            None => {}
        }
        if own.meta.is_some() || sentence.tokens.is_empty() {
            continue;
        }
        // With no order before it, "same again" looks back to the last nweek.
        if let ([Phrase { tokens, meaning: Meaning::Again(1) }], 0, None) =
            (&own.phrases[..], own.talk, own.end.veto)
            && plan.items.is_empty()
            && sentence.end != Some('?')
            && text.words[sentence.tokens[tokens.start].words.start].text == "same"
        {
            add_request(reading, &mut plan, &Request::Repeat);
            continue;
        }
        let may_inherit = plan.items.last().is_some_and(|last| last.sentence + 1 == index)
            && carries_over(text, sentences, parsed, index);
        if may_inherit && may_be_one_direction(text, sentences, index) {
            plan.push(Kind::Fault(faults::WRAPPED.into()), index, 0..1);
            continue;
        }
        let has_talk_nearby = parsed[index.saturating_sub(1)..=index]
            .iter()
            .any(|near| near.talk > 0 || near.end.veto.is_some())
            && (own.talk > 0 || sentence.tokens.len() > 1);
        let (had_orders, corrections) = (!plan.items.is_empty(), plan.corrections);
        let spare_verb = own.spare_verb().or_else(|| {
            parsed[index.checked_sub(1)?].spare_verb().filter(|_| plan.items.is_empty())
        });
        let (mut is_used, mut is_unexplained, mut left_out) = (false, false, None);
        for (at, phrase) in own.phrases.iter().enumerate() {
            let later = own.phrases[at + 1..]
                .iter()
                .zip(&own.grades[at + 1..])
                .take(8)
                .take_while(|(next, _)| !matches!(next.meaning, Meaning::Otherwise));
            let leads_order = later.into_iter().any(|(next, grade)| {
                (has_verb(next) || matches!(next.meaning, Meaning::If(..))) && *grade > Grade::Chat
            });
            let wording = &text.words[sentence.tokens[phrase.tokens.start].words.start].text;
            let is_spare = is_idle(sentence, phrase) && (has_real_order || !plan.items.is_empty());
            let (stance, grade) =
                (&own.stances[at], if is_spare { Grade::Chat } else { own.grades[at] });
            if matches!(phrase.meaning, Meaning::Order(Order { verb: None, count: None, .. }))
                && stance.veto.is_none()
                && own.talk <= 2
                && let Some(Flaw { tokens, message }) = faults::unknown_verb(phrase, sentence, text)
            {
                plan.push(Kind::Fault(message), index, tokens);
                is_used = true;
            } else if plan.add(&Found {
                phrase,
                stance,
                grade,
                sentence,
                index,
                may_inherit,
                is_terse,
                is_clean: own.talk == 0,
                is_bulleted: text.lines[sentence.first_line].bulleted,
                spare_verb,
                has_talk_nearby,
                wording,
                leads_order,
            }) {
                is_used = true;
            } else if matches!(
                phrase.meaning,
                Meaning::Order(Order { verb: Some(_), aim: Some(_), .. })
            ) {
                left_out.get_or_insert(phrase.tokens.start);
                let leads_list = !is_used
                    && stance.veto == Some(Veto::Reason)
                    && leads_order
                    && own.phrases[at + 1].tokens.start <= phrase.tokens.end + 2
                    && !own.stances[at + 1].is_anchored;
                let is_sequel = is_used
                    && stance.is_joined
                    && matches!(stance.veto, Some(Veto::Later | Veto::Past | Veto::Unknown))
                    && stance.talk_before <= 2;
                is_unexplained |= (stance.veto.is_none() || leads_list || is_sequel)
                    && !is_spare
                    && matches!(
                        phrase.meaning,
                        Meaning::Order(Order {
                            aim: Some(Aim::At(_) | Aim::Opposite | Aim::Same),
                            ..
                        })
                    );
            } else if !is_used
                && stance.veto != Some(Veto::Other)
                && leads_on(sentence, phrase)
                && own
                    .phrases
                    .get(at + 1)
                    .is_some_and(|next| next.tokens.start <= phrase.tokens.end + 3)
            {
                is_unexplained = true;
            } else if stance.veto.is_none() && !is_spare {
                let is_telling = |token: &Token| {
                    matches!(
                        token.role,
                        Role::Compass
                            | Role::Multiple
                            | Role::Times
                            | Role::Scrap
                            | Role::Opposite
                            | Role::Unit
                            | Role::Step
                    )
                };
                is_unexplained |= sentence.tokens[phrase.tokens.clone()].iter().any(is_telling)
                    && stance.talk_before <= usize::from(stance.is_joined);
            }
        }
        plan.end_sentence();
        plan.is_doubted |= is_used && (is_unexplained || sentence.has(Role::Repeat));
        // "On second thought, skip the dig" takes back something, but what?
        let names_more = |at: usize| {
            sentence.tokens[at..]
                .iter()
                .take(4)
                .any(|token| token.role == Role::Number || token.role.is_direction())
        };
        let takes_back = sentence.tokens.iter().enumerate().any(|(at, token)| {
            token.role == Role::Fix
                && (is_used || at <= 3)
                && (token.value == 1 || (!is_used && names_more(at)))
        });
        // "Changed my mind" means it even among talk, as "I mean" does not.
        let is_emphatic = sentence.tokens.iter().any(|token| {
            token.role == Role::Fix
                && token.words.len() > 1
                && text.words[token.words.start].text.starts_with(['c', 's'])
        });
        plan.is_doubted |= awaits_correction && plan.corrections == corrections;
        awaits_correction = is_emphatic && had_orders && own.phrases.is_empty();
        plan.is_doubted |= takes_back
            && (!own.is_aside || is_emphatic)
            && had_orders
            && plan.corrections == corrections
            && own.end.correction.is_none_or(|_| own.talk > 0 || index + 1 == sentences.len());
        plan.is_doubted |= !own.is_aside
            && leaves_something_open(
                sentence,
                own,
                is_used,
                plan.items.last().is_some_and(|last| last.sentence + 1 >= index),
            );
        let follows_order = plan.items.last().is_some_and(|last| last.sentence + 2 >= index);
        plan.is_doubted |= follows_order && !own.is_aside && has_loose_end(sentence, own, is_used);
        if is_used {
            reading.chat.extend(left_out.map(|from| chat(text, sentence, &own.phrases, from)));
        } else if let Some(Flaw { tokens, message }) =
            faults::unknown_name(sentence, text, vocabulary).filter(|_| sentence.end != Some('?'))
        {
            plan.push(Kind::Fault(message), index, tokens);
        } else if !(sentence.has(Role::Every) && own.talk == 0) {
            reading.chat.push(chat(text, sentence, &own.phrases, 0));
        }
    }
    plan.is_doubted |= audit::finds_doubt(&plan, sentences, parsed);
    plan
}

/// Whether it means "wait" only where there is no other order, as in "…, but stay where I am".
fn is_idle(sentence: &Sentence, phrase: &Phrase) -> bool {
    match &sentence.tokens[..=phrase.tokens.start] {
        [.., Token { role: Role::But, .. }, verb] if verb.role == Role::Wait => {
            verb.words.len() > 1
        }
        [.., verb] => verb.role == Role::Idle,
        [] => false,
    }
}

/// A verb carries past a semicolon. Past a full stop or a line's end it carries only to a whole
/// compass word or within a list, since "E." may be a signature and "Right." a remark.
fn carries_over(text: &Text, sentences: &[Sentence], parsed: &[Parsed], index: usize) -> bool {
    let (Some(before), own) = (index.checked_sub(1).map(|at| &sentences[at]), &sentences[index])
    else {
        return false;
    };
    let has_next =
        sentences.get(index + 1).is_some_and(|next| next.first_line == own.last_line + 1)
            && parsed[index + 1].talk == 0
            && !parsed[index + 1].phrases.is_empty();
    let is_listed = text.lines[own.first_line].bulleted || (own.end.is_none() && has_next);
    own.first_line <= before.last_line + 1
        && parsed[index].talk == 0
        && (before.end == Some(';')
            || own.has(Role::Compass)
            || own.has(Role::Number)
            || is_listed
            || matches!(own.tokens[..], [ref first, _, ..] if matches!(first.role, Role::Then | Role::And)))
}

/// "… move north / east" at the end of a long line could be one step or two.
fn may_be_one_direction(text: &Text, sentences: &[Sentence], index: usize) -> bool {
    let (before, own) = (&sentences[index - 1], &sentences[index]);
    let is = |token: Option<&Token>, ways: [u32; 2]| {
        token.is_some_and(|token| token.role == Role::Compass && ways.contains(&token.value))
    };
    before.end.is_none()
        && text.lines[before.last_line].may_be_wrapped()
        && is(before.tokens.last(), [0, 2])
        && is(own.tokens.first(), [1, 3])
}

/// Whether a direction or square leads straight on to more, as in "Dug north, then …".
fn leads_on(sentence: &Sentence, phrase: &Phrase) -> bool {
    let next =
        sentence.tokens[phrase.tokens.end..].iter().take(2).find(|token| token.role != Role::Comma);
    let is_place = sentence.tokens[phrase.tokens.clone()]
        .iter()
        .any(|token| matches!(token.role, Role::Compass | Role::Left));
    is_place
        && phrase.tokens.start <= 3
        && !sentence.has(Role::Is)
        && next.is_some_and(|next| matches!(next.role, Role::And | Role::Then))
}

/// Whether a few words after an order still speak of where or how often: "Then the same, east."
fn has_loose_end(sentence: &Sentence, own: &Parsed, is_used: bool) -> bool {
    use Role::*;
    let last_used =
        own.phrases.iter().zip(&own.grades).rfind(|(_, grade)| is_used && **grade > Grade::Chat);
    let rest = &sentence.tokens[last_used.map_or(0, |(phrase, _)| phrase.tokens.end)..];
    let is_telling =
        |role| matches!(role, Same | Times | Multiple) || (!is_used && role == Compass);
    let is_talk = [Is, Past, Said, Polite, I].into_iter().any(|role| sentence.has(role));
    // "Colin North" signs the mail.
    let is_name = !is_used && matches!(rest, [Token { role: Word, .. }, _]);
    !is_name
        && own.talk <= 2
        && own.end.veto.is_none()
        && !is_talk
        && sentence.end != Some('?')
        && rest.iter().any(|token| is_telling(token.role))
}

/// Whether a sentence goes on, or takes orders back, in words that were not understood.
fn leaves_something_open(
    sentence: &Sentence,
    own: &Parsed,
    is_used: bool,
    is_near_order: bool,
) -> bool {
    let rest = &sentence.tokens[own
        .phrases
        .iter()
        .zip(&own.grades)
        .rfind(|(_, grade)| **grade > Grade::Chat)
        .map_or(0, |(last, _)| last.tokens.end)..];
    (is_used || is_near_order)
        && own.end.veto.is_none()
        && rest.iter().position(|token| token.role == Role::Then).is_some_and(|then| {
            let clause = &rest[then + 1..];
            (is_used || (then == 0 && clause.len() > 1))
                && clause.first().is_some_and(|first| first.role != Role::I)
                && clause.iter().take(2).any(|token| !token.role.is_quiet())
        })
}

fn add_request(reading: &mut Reading, plan: &mut Plan, request: &Request) {
    if *request == Request::Cancel {
        // It withdraws what stands above it, too.
        *plan = Plan::default();
    }
    if matches!(request, Request::Say(_))
        || !reading.requests.iter().take(20).any(|known| known == request)
    {
        reading.requests.push(request.clone());
    }
}

/// For each sentence, whether its orders are for every nweek. Before them, those words hold for
/// all that follows, and after them for their own sentence.
pub fn standing(sentences: &[Sentence], parsed: &[Parsed]) -> Vec<bool> {
    let mut holds = false;
    let is_standing = |(sentence, own): (&Sentence, &Parsed)| {
        holds &= !matches!(own.meta, Some(Meta::Request(Request::Cancel)));
        let every = sentence
            .tokens
            .iter()
            .position(|token| token.role == Role::Every)
            .filter(|_| own.meta.is_none());
        let is_heading =
            |at: usize| sentence.tokens[..at].iter().all(|token| token.role.is_quiet());
        holds |= every.is_some_and(|at| {
            is_heading(at)
                && (own.talk == 0
                    || sentence.tokens.get(at + 1).is_some_and(|next| next.role == Role::Colon))
        });
        holds
            || every.is_some_and(|at| {
                own.phrases.iter().any(|phrase| {
                    phrase.tokens.end <= at
                        && sentence.tokens[phrase.tokens.end..at]
                            .iter()
                            .all(|token| token.role.is_quiet())
                })
            })
    };
    sentences.iter().zip(parsed).map(is_standing).collect()
}
