//! Runs stages 2 to 4 over the sentences of a mail, each in the light of the others.

use super::grade::{Company, Grade, grade};
use super::lexicon::{ING_FORM, Role};
use super::phrase::{self, Aim, Meaning, Order, Phrase, Verb};
use super::request::{self, Meta};
use super::sentence::Sentence;
use super::stance::{self, Context, Stance, Veto};
use super::strength::is_loose;
use super::words::Text;
use crate::Target;

/// Words that show a mail to be about the game.
const GAME_WORDS: [&str; 19] = [
    "create", "scrap", "spawn", "dig", "tunnel", "sun", "energy", "bot", "robot", "junkbot",
    "junk", "nweek", "square", "mound", "shiny", "shinie", "grid", "recharge", "<part>",
];

/// A sentence's phrases, and what is known of each.
#[derive(Default)]
pub struct Parsed {
    pub meta: Option<Meta>,
    pub phrases: Vec<Phrase>,
    pub stances: Vec<Stance>,
    pub grades: Vec<Grade>,
    /// The stance of whatever follows the last phrase.
    pub end: Stance,
    pub talk: usize,
    /// Whether its paragraph is talk, apart from the orders.
    pub is_aside: bool,
}

impl Parsed {
    fn is_plain_order(&self) -> bool {
        self.talk == 0
            && self
                .phrases
                .iter()
                .zip(&self.grades)
                .any(|(phrase, grade)| has_verb(phrase) && *grade == Grade::Sure)
    }

    /// A "dig" or "tunnel" that has no target of its own.
    pub fn spare_verb(&self) -> Option<&Verb> {
        self.phrases.iter().zip(&self.stances).find_map(|(phrase, stance)| match &phrase.meaning {
            Meaning::Order(Order {
                verb: Some(verb @ (Verb::Dig | Verb::Tunnel)),
                aim: None | Some(Aim::There),
                ..
            }) if stance.veto.is_none() => Some(verb),
            _ => None,
        })
    }
}

pub fn parse(text: &Text, sentences: &[Sentence]) -> Vec<Parsed> {
    let (mut context, mut all) = (Context::default(), Vec::<Parsed>::new());
    let mut heading: Option<usize> = None;
    for (index, sentence) in sentences.iter().enumerate() {
        // A heading holds down its list, which ends at a blank line.
        let has_gap = index > 0 && sentence.first_line > sentences[index - 1].last_line + 1;
        if has_gap && heading.take_if(|at| *at + 1 < index).is_some() {
            (context.veto, context.is_doubted) = (None, false);
        }
        let is_signature = text.signature.is_some_and(|line| sentence.first_line >= line);
        context.veto = if is_signature { Some(Veto::Other) } else { context.veto };
        let meta = request::read(sentence, text);
        if is_signature && meta.is_some() {
            all.push(Parsed::default());
            continue;
        }
        let phrases =
            if meta.is_some() { Vec::new() } else { phrase::find(&sentence.tokens, &text.words) };
        let (stances, end) = stance::judge(sentence, &phrases, &mut context);
        let in_phrase = phrases.iter().map(|phrase| {
            sentence.tokens[phrase.tokens.clone()]
                .iter()
                .filter(|token| !token.role.is_quiet())
                .count()
        });
        let before_reason = sentence
            .tokens
            .iter()
            .position(|token| token.role == Role::Because || token.role == Role::So)
            .filter(|&at| at > 0 && end.veto == Some(Veto::Reason));
        let loud = sentence.tokens[..before_reason.unwrap_or(sentence.tokens.len())]
            .iter()
            .filter(|token| !token.role.is_quiet())
            .count();
        let talk = loud.saturating_sub(in_phrase.sum());
        if sentence.last_role() == Role::Colon && sentence.end.is_none() {
            let is_ours = talk <= 2
                || [Role::Heading, Role::I, Role::ThisTurn, Role::Please, Role::Bot, Role::Every]
                    .into_iter()
                    .any(|role| sentence.has(role));
            context.veto = None;
            let own_veto = stance::judge(sentence, &phrases, &mut context).1.veto;
            let is_reported = sentence.has(Role::Said)
                && (own_veto.is_some() || sentence.has(Role::Past))
                && !sentence.has(Role::ThisTurn);
            let own_veto = own_veto
                .filter(|veto| *veto != Veto::Reason)
                .or(is_reported.then_some(Veto::Other));
            let own_veto = own_veto.filter(|veto| {
                sentence.tokens.first().is_none_or(|first| first.role != Role::Heading)
                    || is_reported
                    || *veto != Veto::Other
            });
            (context.veto, context.is_doubted, heading) = (own_veto, !is_ours, Some(index));
        }
        context.has_talk |= talk > 2;
        context.correction = end.correction.filter(|_| end.talk_before <= 3);
        all.push(Parsed { meta, phrases, stances, grades: Vec::new(), end, talk, is_aside: false });
    }
    all
}

pub fn has_verb(phrase: &Phrase) -> bool {
    matches!(phrase.meaning, Meaning::Order(Order { verb: Some(_), .. }))
}

/// Grades twice, since a weak phrase counts for more in a mail that has a sure one.
pub fn grade_all(parsed: &mut [Parsed], sentences: &[Sentence], text: &Text) {
    let talk_in_mail = parsed.iter().map(|sentence| sentence.talk).sum();
    let is_telling = |phrase: &Phrase| {
        matches!(
            &phrase.meaning,
            Meaning::If(..)
                | Meaning::Order(
                    Order { verb: Some(Verb::Dig | Verb::Tunnel), aim: Some(Aim::At(_)), .. }
                        | Order { aim: Some(Aim::At(Target::At(_)) | Aim::Player(_)), .. }
                )
        )
    };
    let is_about_game = text.words.iter().any(|word| {
        GAME_WORDS.iter().any(|known| word.text.strip_suffix('s').unwrap_or(&word.text) == *known)
    }) || parsed.iter().flat_map(|own| &own.phrases).any(is_telling);
    let mut mail_has_order = false;
    for _ in 0..2 {
        for (index, (own, sentence)) in parsed.iter_mut().zip(sentences).enumerate() {
            let mut company = Company {
                talk: own.talk,
                follows_order: false,
                is_last_sure: false,
                has_spare_verb: own.spare_verb().is_some(),
                mail_has_order,
                talk_in_mail,
                is_about_game,
            };
            own.grades.clear();
            for (phrase, stance) in own.phrases.iter().zip(&own.stances) {
                let grade = if is_interjection(phrase, sentences, index) {
                    Grade::Chat
                } else {
                    grade(phrase, stance, sentence, &company)
                };
                company.follows_order |= has_verb(phrase) && grade >= Grade::Possible;
                company.is_last_sure = grade == Grade::Sure;
                own.grades.push(grade);
            }
        }
        let mut all = parsed.iter().flat_map(|own| own.phrases.iter().zip(&own.grades));
        mail_has_order = all.any(|(phrase, grade)| has_verb(phrase) && *grade >= Grade::Likely);
    }
    settle(parsed, sentences, mail_has_order);
}

/// Marks the paragraphs that are only talk, in a mail that has its orders in another.
fn mark_asides(parsed: &mut [Parsed], sentences: &[Sentence]) {
    let mut rest = parsed;
    for paragraph in sentences.chunk_by(|a, b| b.first_line <= a.last_line + 1) {
        let (own, later) = rest.split_at_mut(paragraph.len());
        let talk: usize = own
            .iter()
            .zip(paragraph)
            .map(|(own, sentence)| own.talk + 2 * usize::from(sentence.has(Role::Because)))
            .sum();
        let is_aside = talk > 1 && !own.iter().any(Parsed::is_plain_order);
        own.iter_mut().for_each(|own| own.is_aside = is_aside);
        rest = later;
    }
}

/// Decides what is only possible, and what is only talk beside a plain order.
fn settle(parsed: &mut [Parsed], sentences: &[Sentence], mail_has_order: bool) {
    let has_plain_order = parsed.iter().any(Parsed::is_plain_order);
    if has_plain_order {
        mark_asides(parsed, sentences);
    }
    for (own, sentence) in parsed.iter_mut().zip(sentences) {
        // Beside a plain order, "Bo is digging east" and "Bo says go south" are only news.
        let is_news = has_plain_order
            && !own.grades.contains(&Grade::Sure)
            && !sentence.has(Role::Please)
            && !sentence.has(Role::Bot)
            && sentence
                .tokens
                .first()
                .is_some_and(|first| !first.role.is_boundary() && first.role != Role::I)
            && [Role::Is, Role::Said, Role::Intent].into_iter().any(|role| sentence.has(role))
            && own.talk > 0;
        let has_talk = own.talk > 0 || sentence.has(Role::Because);
        let is_chatty = has_plain_order
            && has_talk
            && sentence.tokens.first().is_some_and(|first| !first.role.is_boundary());
        let has_order = own
            .phrases
            .iter()
            .zip(&own.grades)
            .any(|(phrase, grade)| has_verb(phrase) && *grade >= Grade::Likely);
        for ((phrase, stance), grade) in own.phrases.iter().zip(&own.stances).zip(&mut own.grades) {
            let is_idle = sentence.tokens[phrase.tokens.start].role == Role::Idle;
            let is_clear = stance.talk_before + stance.talk_after == 0
                && !stance.is_doubted
                && has_verb(phrase)
                || stance.correction.is_some();
            *grade = match *grade {
                Grade::Likely | Grade::Possible if own.is_aside && !is_clear => Grade::Chat,
                Grade::Sure
                    if own.is_aside
                        && !is_clear
                        && !sentence.has(Role::Please)
                        && !sentence.has(Role::ThisTurn)
                        && own.talk > 3 =>
                {
                    Grade::Chat
                }
                _ if is_news
                    && has_verb(phrase)
                    && !stance.is_anchored
                    && stance.correction.is_none() =>
                {
                    Grade::Chat
                }
                Grade::Possible if is_chatty && !has_order => Grade::Chat,
                Grade::Possible if has_order && !is_idle => Grade::Likely,
                Grade::Possible
                    if mail_has_order
                        && (stance.veto.is_some()
                            || sentence.end == Some('?')
                            || is_loose(&sentence.tokens[phrase.tokens.start])) =>
                {
                    Grade::Chat
                }
                Grade::Possible if mail_has_order => Grade::Likely,
                grade => grade,
            };
        }
    }
}

/// "Wait! That is not what I meant", "Oh wait", and the last word of "So. Many. Builds."
fn is_interjection(phrase: &Phrase, sentences: &[Sentence], index: usize) -> bool {
    let sentence = &sentences[index];
    let first = &sentence.tokens[phrase.tokens.start];
    if phrase.tokens.len() > 1 || first.words.len() > 1 {
        return false;
    }
    let next = sentences.get(index + 1).filter(|next| next.first_line == sentence.last_line);
    let lead = &sentence.tokens[phrase.tokens.start.saturating_sub(12)..phrase.tokens.start];
    let has_subject = lead.iter().any(|token| {
        matches!(token.role, Role::I | Role::Bot | Role::It | Role::Third | Role::Intent)
    });
    match first.role {
        Role::Wait | Role::Create | Role::Scrap
            if first.value != 0 && first.value != ING_FORM && !has_subject =>
        {
            !sentence.has(Role::ThisTurn)
        }
        Role::Wait if sentence.end == Some('?') && phrase.tokens.start == 0 => true,
        Role::Wait
            if !has_subject && !sentence.has(Role::ThisTurn) && !sentence.has(Role::Please) =>
        {
            let is_order = |next: &Sentence| {
                next.tokens.iter().any(|token| token.role.is_aimed()) && next.end != Some('?')
            };
            let is_taken_back = |next: &Sentence| {
                next.tokens.first().is_some_and(|first| {
                    matches!(first.role, Role::No | Role::Fix | Role::Not | Role::Wh)
                })
            };
            lead.last().is_some_and(|token| {
                matches!(token.role, Role::Fix | Role::No | Role::But | Role::Oh)
            }) || sentence
                .tokens
                .get(phrase.tokens.end + 1)
                .is_some_and(|token| matches!(token.role, Role::No | Role::Fix))
                || next.is_some_and(|next| {
                    next.end == Some('?')
                        || is_taken_back(next)
                        || (sentence.is_exclaimed && !is_order(next))
                })
        }
        _ => false,
    }
}
