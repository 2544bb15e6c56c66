//! Costs and bans.

use junkbot_rules::Pos;
use junkbot_rules::syntax::{Deed, Sentence, Sign};

use super::{Case, Context, Effort};
use crate::turn::Turn;
use crate::{PlayerId, Refusal, Square};

/// What one search for a journey may spend on costs and bans before it settles for less.
const WORK_OF_A_SEARCH: i64 = 200_000;

impl Turn<'_> {
    /// What a deed costs under the rules, unless one of them bans it.
    pub fn toll(&self, deed: &Deed, usual_cost: u32, context: Context) -> Result<u32, Refusal> {
        self.toll_at_expense(None, deed, usual_cost, context)
    }

    fn toll_at_expense(
        &self,
        payer: Option<&Effort>,
        deed: &Deed,
        usual_cost: u32,
        context: Context,
    ) -> Result<u32, Refusal> {
        let mut cost = usual_cost;
        for &(rule, sentence) in &self.rule_index.tolls {
            let case = || {
                let effort = payer.unwrap_or_else(|| &self.efforts[&rule]);
                Case { rule, effort, context: Context { usual_cost: cost, ..context } }
            };
            match sentence {
                Sentence::Ban(banned, condition)
                    if banned == deed && self.is_met(condition, &case()) =>
                {
                    return Err(Refusal::Banned { rule });
                }
                Sentence::Cost { deed: priced, amount, sign, condition }
                    if priced == deed && self.is_met(condition, &case()) =>
                {
                    let amount = self.amount(amount, context.player, &case()).unwrap_or(0);
                    cost = match sign {
                        Some(Sign::More) => cost.saturating_add(amount),
                        Some(Sign::Less) => cost.saturating_sub(amount),
                        None => amount,
                    };
                }
                _ => {}
            }
        }
        Ok(cost)
    }
}

/// The costs and bans along the ways that one search tries. It has a budget of its own, or a long
/// journey could get a ban suspended.
pub(crate) struct Tolls<'t> {
    turn: &'t Turn<'t>,
    player: PlayerId,
    effort: Effort,
}

impl<'t> Tolls<'t> {
    pub fn of(turn: &'t Turn, player: PlayerId) -> Option<Tolls<'t>> {
        let effort = Effort::with_budget(WORK_OF_A_SEARCH);
        turn.rule_index.has_tolls().then_some(Tolls { turn, player, effort })
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    pub fn can_cheapen_moves(&self) -> bool {
        self.turn.rule_index.tolls.iter().any(|(_, sentence)| {
            matches!(
                sentence,
                Sentence::Cost { deed: Deed::Move, sign: None | Some(Sign::Less), .. }
            )
        })
    }

    pub fn is_spent(&self) -> bool {
        self.effort.is_spent()
    }

    /// The cost of a move or dig from a square, to one that will then be `square`. None if banned.
    pub fn cost(
        &self,
        deed: Deed,
        usual_cost: u32,
        from: Pos,
        to: Pos,
        square: Square,
    ) -> Option<u32> {
        self.effort.spend(self.turn.rule_index.tolls.len());
        let context = Context { foreseen: Some((from, square)), ..Context::of(self.player).at(to) };
        self.turn.toll_at_expense(Some(&self.effort), &deed, usual_cost, context).ok()
    }
}
