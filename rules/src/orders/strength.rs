//! How seldom the words of an order are used for anything else.

use super::lexicon::{LOOSE_FORM, Role, Token};
use super::phrase::{Aim, Order, Verb};
use super::sentence::Sentence;
use crate::{Action, Target};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Strength {
    Weak,
    Fair,
    Strong,
}

pub fn strength(order: &Order, tokens: &[Token], sentence: &Sentence) -> Strength {
    let has = |role| tokens.iter().any(|token| token.role == role);
    let is_dig = matches!(order.verb, Some(Verb::Dig | Verb::Tunnel)) && !has(Role::Open);
    match (&order.verb, &order.aim) {
        (Some(Verb::Whole(actions)), _) => match actions.first() {
            Some(Action::Create) if has(Role::Bot) && has(Role::Create) => Strength::Strong,
            Some(Action::Create | Action::Scrap) if has(Role::Bot) => Strength::Fair,
            Some(Action::Wait)
                if tokens[0].role == Role::Wait
                    && tokens[0].words.len() > 1
                    && sentence.has(Role::I) =>
            {
                Strength::Fair
            }
            Some(Action::Wait)
                if sentence.has(Role::ThisTurn)
                    || sentence.has(Role::Bot)
                    || order.count.is_some() =>
            {
                Strength::Fair
            }
            Some(Action::Create) if has(Role::Create) && has(Role::More) => Strength::Fair,
            Some(Action::Scrap)
                if has(Role::It) && (sentence.has(Role::Bot) || sentence.has(Role::Please)) =>
            {
                Strength::Fair
            }
            Some(Action::Create) if has(Role::Create) && sentence.has(Role::Bot) => Strength::Fair,
            Some(Action::Create | Action::Scrap | Action::Wait) => Strength::Weak,
            _ => Strength::Fair,
        },
        (_, Some(Aim::At(Target::At(_)))) if has(Role::Left) => Strength::Strong,
        (_, Some(Aim::At(Target::At(_)))) => Strength::Fair,
        (_, Some(Aim::At(_)))
            if has(Role::Compass)
                && (is_dig || order.count.is_some() || has(Role::Bot) || has(Role::Unit)) =>
        {
            Strength::Strong
        }
        (_, Some(Aim::At(_))) if is_dig && order.count.is_some() => Strength::Strong,
        (_, Some(Aim::At(_))) if has(Role::Compass) || is_dig || order.count.is_some() => {
            Strength::Fair
        }
        (_, Some(Aim::Around)) if is_dig => Strength::Fair,
        _ => Strength::Weak,
    }
}

/// Whether a verb mostly means something else.
pub fn is_loose(verb: &Token) -> bool {
    verb.value == LOOSE_FORM
        || matches!(
            verb.role,
            Role::Idle | Role::Send | Role::Take | Role::Give | Role::Make | Role::Open
        )
}
