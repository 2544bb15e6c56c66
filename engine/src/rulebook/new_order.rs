//! Orders that rules have made.

use std::rc::Rc;

use junkbot_rules::syntax::{Blank, Clause, Deed, NewOrder, Stock};
use junkbot_rules::{Action, Argument, CustomOrder, Target};

use super::{Case, Context};
use crate::turn::Turn;
use crate::{PlayerId, Refusal, What};

impl<'a> Turn<'a> {
    /// The rule that made an order, and what the order's blanks stand for.
    fn look_up(
        &self,
        id: PlayerId,
        order: &CustomOrder,
    ) -> Result<(u32, &'a NewOrder, Context<'static>), Refusal> {
        let fits = |(_, made): &(u32, &NewOrder)| {
            made.word == order.word && made.blanks.len() == order.arguments.len()
        };
        let (rule, made) = self.rules.rulebook.orders().find(fits).ok_or(Refusal::Repealed)?;
        let mut context = Context::of(id);
        for pair in made.blanks.iter().zip(&order.arguments) {
            match pair {
                (Blank::Square, Argument::Square(target)) => {
                    let at = match (target, &self.world[id].bot) {
                        (Target::At(at), _) => *at,
                        (_, Some(bot)) => target.seen_from(bot.at),
                        (_, None) => return Err(Refusal::NoBot),
                    };
                    self.world.grid.get(at).ok_or(Refusal::OffGrid)?;
                    context.square = Some(at);
                }
                (Blank::Player, Argument::Player(name)) => {
                    context.target = Some(self.world.find(name).ok_or(Refusal::NobodyThere)?);
                }
                (Blank::Number, Argument::Number(number)) => context.number = *number,
                _ => return Err(Refusal::Repealed),
            }
        }
        Ok((rule, made, context))
    }

    pub fn plan_new_order(&self, id: PlayerId, order: &CustomOrder) -> Result<(), Refusal> {
        let (rule, made, context) = self.look_up(id, order)?;
        self.toll(&Deed::Use(made.word.clone()), 0, context)?;
        let case = Case { rule, effort: &self.efforts[&rule], context };
        let Clause { is_for_each, condition, .. } = &made.clause;
        if case.effort.is_spent() || !(*is_for_each || self.is_met(condition, &case)) {
            return Err(Refusal::NotMet { rule });
        }
        let Some((needs, stock)) = made.price.clone() else { return Ok(()) };
        match self.holding(id, &stock) {
            _ if stock == Stock::Energy && self.world[id].bot.is_none() => Err(Refusal::NoBot),
            has if has < needs => Err(Refusal::TooFew { has, needs, of: stock }),
            _ => Ok(()),
        }
    }

    pub fn use_new_order(&mut self, id: PlayerId, order: Box<CustomOrder>) {
        let Ok((rule, made, context)) = self.look_up(id, &order) else { return };
        let effort = Rc::clone(&self.efforts[&rule]);
        let case = Case { rule, effort: &effort, context };
        self.tell(id, What::Used { rule, order: Action::Custom(order).to_string().into() });
        if let Some((price, stock)) = &made.price {
            self.set_balance(id, stock, self.holding(id, stock) - price, None, &case);
        }
        self.using_new_order = Some(id);
        match made.clause.is_for_each {
            true => self.run(rule, &made.clause, context),
            // Its condition held before the price was paid.
            false => self.run_effects(&made.clause, &case),
        }
        self.using_new_order = None;
    }
}
