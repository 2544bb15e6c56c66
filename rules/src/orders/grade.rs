//! Stage 4: how sure it is that a phrase is an order. A strong phrase can stand among talk, and a
//! weak one needs a clean sentence or other orders beside it.

use super::lexicon::{ING_FORM, LOOSE_FORM, PLAIN_FORM, Role, Token};
use super::phrase::{Aim, Meaning, Order, Phrase, Verb};
use super::sentence::Sentence;
use super::stance::{Stance, Veto};
use super::strength::{Strength, is_loose, strength};
use crate::{Action, Target};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Grade {
    Chat,
    /// Offered, if the mail has no better order.
    Possible,
    /// It makes an offer of the whole mail.
    Likely,
    Sure,
}

/// What stands around a phrase.
pub struct Company {
    /// How many words of its sentence are talk, outside reasons.
    pub talk: usize,
    /// Whether an order came before it in its sentence, and whether the mail has a sure one.
    pub follows_order: bool,
    pub mail_has_order: bool,
    /// Whether its sentence has a "dig" with no target.
    pub has_spare_verb: bool,
    /// Whether that order was sure.
    pub is_last_sure: bool,
    /// How many words of the whole mail are talk.
    pub talk_in_mail: usize,
    /// Whether the mail speaks of bots, squares or digging. Anyone may "go west" or "wait".
    pub is_about_game: bool,
}

pub fn grade(phrase: &Phrase, stance: &Stance, sentence: &Sentence, company: &Company) -> Grade {
    let tokens = &sentence.tokens[phrase.tokens.clone()];
    let talk = stance.talk_before
        + stance.talk_after
        + tokens.iter().filter(|token| matches!(token.role, Role::Word | Role::Common)).count();
    let grade = match &phrase.meaning {
        Meaning::Order(order @ Order { verb: Some(_), .. }) => {
            of_order(order, tokens, stance, sentence, company)
        }
        // "Three squares west for me", and "Let's amble on up to (5,10)".
        Meaning::Order(Order { aim: Some(Aim::At(Target::Toward(_))), count: Some(_), .. })
            if stance.talk_before == 0
                && stance.talk_after <= 2
                && company.is_about_game
                && [Role::Compass, Role::Unit]
                    .into_iter()
                    .all(|role| tokens.iter().any(|token| token.role == role)) =>
        {
            Grade::Sure
        }
        Meaning::Order(Order { aim: Some(Aim::At(Target::At(_))), .. })
            if !company.follows_order
                && talk > 0
                && sentence.tokens[..phrase.tokens.start]
                    .iter()
                    .rev()
                    .take(3)
                    .any(|token| token.role == Role::To) =>
        {
            let is_asked = stance.is_anchored && stance.talk_before <= 2 && stance.talk_after == 0;
            if is_asked { Grade::Sure } else { Grade::Possible }
        }
        Meaning::Order(_)
            if !company.is_about_game
                && !company.mail_has_order
                && company.talk > 0
                && company.talk_in_mail > 3 =>
        {
            let is_plain = talk == 0
                && company.talk_in_mail <= 15
                && tokens.iter().any(|token| token.role == Role::Compass);
            let is_sure = company.talk == 0
                || sentence.tokens[..phrase.tokens.start]
                    .last()
                    .is_some_and(|last| last.role == Role::Colon);
            if !is_plain {
                Grade::Chat
            } else if is_sure && tokens.len() > 1 {
                Grade::Sure
            } else {
                Grade::Likely
            }
        }
        // "Only one square left, yikes."
        Meaning::Order(_)
            if company.talk > 0
                && !company.follows_order
                && matches!(
                    tokens,
                    [
                        ..,
                        Token { role: Role::Unit, .. },
                        Token { role: Role::Screen, value: 3, .. }
                    ]
                ) =>
        {
            Grade::Chat
        }
        // These mean something only beside an order, which the references decide.
        _ if talk == 0 || !matches!(phrase.meaning, Meaning::Order(_) | Meaning::Again(_)) => {
            Grade::Sure
        }
        Meaning::Order(Order { aim: Some(_), count, .. })
            if company.follows_order && stance.is_joined =>
        {
            let is_plain = count.is_some()
                || tokens.iter().any(|token| matches!(token.role, Role::Compass | Role::Left));
            if is_plain && stance.talk_before <= 3 { Grade::Likely } else { Grade::Chat }
        }
        Meaning::Order(Order { aim: Some(Aim::At(_)), count: Some(_), .. })
            if tokens.iter().any(|token| token.role == Role::Compass)
                && talk <= 3
                && (company.is_about_game || company.talk_in_mail <= 3) =>
        {
            Grade::Likely
        }
        Meaning::Order(Order { aim: Some(Aim::At(Target::Toward(_))), .. })
            if company.has_spare_verb && company.talk_in_mail <= 12 =>
        {
            Grade::Possible
        }
        _ => Grade::Chat,
    };
    let opens_request = sentence.tokens.first().is_some_and(|first| first.role == Role::Can)
        || sentence.tokens.len() == tokens.len();
    match stance.veto {
        Some(Veto::Question)
            if grade == Grade::Sure && opens_request && !sentence.has(Role::Or) =>
        {
            Grade::Possible
        }
        // "That is enough to tunnel west. Let's do that."
        Some(Veto::Reason)
            if grade >= Grade::Likely
                && company.is_about_game
                && !company.follows_order
                && !company.mail_has_order
                && !sentence.has(Role::Past) =>
        {
            Grade::Possible
        }
        Some(_) => Grade::Chat,
        None if stance.is_doubted && grade == Grade::Sure => Grade::Likely,
        None => grade,
    }
}

fn of_order(
    order: &Order,
    tokens: &[Token],
    stance: &Stance,
    sentence: &Sentence,
    company: &Company,
) -> Grade {
    let verb = tokens
        .iter()
        .find(|token| !matches!(token.role, Role::Number | Role::X | Role::Times | Role::Multiple))
        .unwrap_or(&tokens[0]);
    let has_stray = tokens.iter().any(|token| matches!(token.role, Role::Word | Role::Common))
        && !matches!(order.verb, Some(Verb::Whole(_)));
    let (is_led, is_clause_clean) =
        (stance.talk_before == 0, stance.talk_before == 0 && stance.talk_after == 0 && !has_stray);
    let is_beside_order = company.follows_order && stance.is_joined;
    let is_plain_form = verb.value == PLAIN_FORM || verb.value == LOOSE_FORM || stance.is_anchored;
    let is_short = company.talk_in_mail <= 12;
    if stance.hedge.is_some() && is_led && company.talk_in_mail <= 4 && order.aim.is_some() {
        return Grade::Likely;
    }
    let is_telling = match verb.role {
        Role::Wait | Role::Create => verb.value != ING_FORM && stance.talk_after <= 1,
        Role::Scrap => (is_led || sentence.last_role() == Role::Please) && verb.value == PLAIN_FORM,
        role => role == Role::Idle && is_led,
    };
    let grade = match strength(order, tokens, sentence) {
        // "I am going to build a real bot out of boxes for school."
        Strength::Strong
            if stance.talk_after >= 2
                && (order.aim.is_none() || stance.talk_after >= 4)
                && !sentence.has(Role::Please) =>
        {
            Grade::Likely
        }
        // "Three weeks of tunnelling west."
        Strength::Strong
            if verb.value == ING_FORM
                && sentence.has(Role::Period)
                && !sentence.has(Role::I)
                && !stance.is_anchored
                && company.talk > 0 =>
        {
            Grade::Likely
        }
        Strength::Strong
            if is_clause_clean
                || (is_led
                    && (verb.value != ING_FORM || stance.is_anchored || is_beside_order)) =>
        {
            Grade::Sure
        }
        Strength::Strong if has_stray || verb.value == ING_FORM => Grade::Likely,
        // "Rusty digs north" names the bot, as a player's name would have been known.
        Strength::Strong
            if order.aim.is_some()
                && sentence.tokens[0].role != Role::Article
                && !sentence.has(Role::Intent)
                && stance.talk_before == 1
                && stance.talk_after == 0
                && (company.talk == 1 || stance.is_joined)
                && !sentence.has(Role::Every)
                && !sentence.has(Role::Keep) =>
        {
            Grade::Sure
        }
        Strength::Strong if is_beside_order && company.is_last_sure && stance.talk_before <= 1 => {
            Grade::Sure
        }
        Strength::Strong
            if verb.value == PLAIN_FORM && sentence.has(Role::Please) && stance.talk_after == 0 =>
        {
            Grade::Sure
        }
        // "We have agreed, for once, to tunnel east", but not "Bo is going to tunnel east".
        Strength::Strong
            if order.aim.is_some()
                && stance.talk_after == 0
                && company.is_about_game
                && (sentence.has(Role::I)
                    || sentence.has(Role::Bot)
                    || !sentence.has(Role::Intent))
                && ![Role::Is, Role::Every, Role::Keep]
                    .into_iter()
                    .any(|role| sentence.has(role)) =>
        {
            Grade::Sure
        }
        Strength::Strong => Grade::Likely,
        Strength::Fair if is_clause_clean => Grade::Sure,
        Strength::Fair
            if is_led
                && !has_stray
                && (is_beside_order
                    || ((company.mail_has_order
                        || matches!(order.aim, Some(Aim::At(Target::At(_))))
                            && tokens.iter().any(|token| token.role == Role::To))
                        && is_plain_form)) =>
        {
            Grade::Sure
        }
        Strength::Fair if is_beside_order => Grade::Likely,
        Strength::Fair if is_led && is_plain_form && !has_stray => Grade::Possible,
        Strength::Fair if is_short && !has_stray && stance.talk_after == 0 => Grade::Possible,
        Strength::Fair => Grade::Chat,
        Strength::Weak if is_clause_clean && (company.talk == 0 || is_beside_order) => Grade::Sure,
        Strength::Weak
            if is_clause_clean
                && stance.is_anchored
                && company.is_about_game
                && verb.value == PLAIN_FORM
                && matches!(verb.role, Role::Wait | Role::Create) =>
        {
            Grade::Sure
        }
        Strength::Weak if is_led && is_beside_order && !has_stray => Grade::Likely,
        Strength::Weak
            if is_clause_clean
                && (stance.is_anchored || company.mail_has_order)
                && verb.role != Role::Go =>
        {
            Grade::Possible
        }
        Strength::Weak
            if company.is_about_game && is_short && !company.mail_has_order && is_telling =>
        {
            Grade::Possible
        }
        Strength::Weak => Grade::Chat,
    };
    let grade = if (has_stray && verb.role == Role::Open)
        || (matches!(verb.role, Role::Send | Role::Take)
            && order.aim == Some(Aim::There)
            && tokens.len() <= 2)
    {
        Grade::Chat
    } else {
        grade
    };
    let is_out_of_place = !company.is_about_game
        && match (is_loose(verb), company.talk == 0) {
            _ if (strength(order, tokens, sentence) == Strength::Weak
                || order.aim.is_none() && !sentence.has(Role::ThisTurn))
                && !company.mail_has_order
                && (company.talk_in_mail > 3
                    || (sentence.has(Role::Because) && verb.value != PLAIN_FORM)
                    || (company.talk_in_mail > 0 && sentence.has(Role::I)))
                && sentence.tokens.len() > 2 =>
            {
                true
            }
            _ if sentence.has(Role::Said)
                || (verb.value == ING_FORM
                    && order.count.is_none()
                    && sentence.has(Role::Because)) =>
            {
                true
            }
            (false, true) => {
                company.talk_in_mail > 8
                    && (sentence.has(Role::Intent) && !sentence.has(Role::Please)
                        || verb.value != PLAIN_FORM)
            }
            (false, false) => company.talk_in_mail > 12 || company.talk > 3 || !is_clause_clean,
            (true, _) => {
                company.talk_in_mail > 3
                    || (order.count.is_none()
                        && !company.mail_has_order
                        && !sentence.has(Role::Please)
                        && !sentence.has(Role::ThisTurn))
            }
        };
    if is_out_of_place && grade > Grade::Chat {
        let is_worth_asking = is_clause_clean && (!is_loose(verb) || is_short)
            || order.count.is_some()
            || is_short && grade == Grade::Sure;
        return if is_worth_asking { Grade::Possible } else { Grade::Chat };
    }
    // Scrapping cannot be taken back, so it is sure only when it is plain.
    let is_scrap = order.verb == Some(Verb::Whole(vec![Action::Scrap]));
    if grade == Grade::Sure && (order.is_guessed || (is_scrap && !is_clause_clean)) {
        Grade::Likely
    } else {
        grade
    }
}
