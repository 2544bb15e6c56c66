//! Stage 5: puts the orders of a mail in the order in which they are to happen.

use std::ops::Range;

use super::grade::Grade;
use super::lexicon::{PLAIN_FORM, Role};
use super::phrase::{Aim, Count, Meaning, Order, Phrase, Verb};
use super::sentence::Sentence;
use super::stance::{Placing, Stance, Veto};
use crate::{Action, Currency, Target, Test};

/// One thing in the player's plan, in the order in which it is to happen.
#[derive(Clone)]
pub struct Item {
    pub kind: Kind,
    pub sentence: usize,
    pub tokens: Range<usize>,
}

#[derive(Clone)]
pub enum Kind {
    Order {
        order: Order,
        is_tried: bool,
        prices: Vec<(u32, Currency)>,
        hedge: Option<usize>,
    },
    If(Test, bool),
    Otherwise,
    /// It was meant as an order, and this is what is wrong with it.
    Fault(String),
}

#[derive(Default)]
pub struct Plan {
    pub items: Vec<Item>,
    /// Whether anything in it is a guess.
    pub is_doubted: bool,
    /// Whether it opens with "also".
    pub is_addition: bool,
    /// How many orders were overwritten.
    pub corrections: usize,
    /// The first word of the last order.
    wording: String,
    /// The last square that was talked of.
    pub topic: Option<Target>,
    /// What waits for the next order of the sentence.
    prices: Vec<(u32, Currency)>,
    is_tried: bool,
    /// The item that a "before" has put off until the end of its sentence.
    put_off: Option<usize>,
}

/// A phrase with all that is known of it.
pub struct Found<'a> {
    pub phrase: &'a Phrase,
    pub stance: &'a Stance,
    pub grade: Grade,
    pub sentence: &'a Sentence,
    pub index: usize,
    /// Whether a verb carries over to it from an earlier sentence.
    pub may_inherit: bool,
    /// Whether the mail is nothing but directions.
    pub is_terse: bool,
    /// Whether its sentence has no talk.
    pub is_clean: bool,
    /// Whether its sentence or the one before has talk in it.
    pub has_talk_nearby: bool,
    pub is_bulleted: bool,
    /// A verb of its sentence that has no target.
    pub spare_verb: Option<&'a Verb>,
    /// Its first word.
    pub wording: &'a str,
    /// Whether an order follows it in its sentence, before any "otherwise".
    pub leads_order: bool,
}

impl Item {
    pub fn order(&self) -> Option<&Order> {
        if let Kind::Order { order, .. } = &self.kind { Some(order) } else { None }
    }
}

impl Plan {
    pub fn last_order(&self) -> Option<&Order> {
        self.items.iter().rev().take(3).find_map(Item::order)
    }

    pub fn last_order_mut(&mut self) -> Option<&mut Order> {
        match &mut self.items.last_mut()?.kind {
            Kind::Order { order, .. } => Some(order),
            _ => None,
        }
    }

    pub fn is_in_sentence(&self, index: usize) -> bool {
        self.items.last().is_some_and(|item| item.sentence == index)
    }

    pub fn end_sentence(&mut self) {
        if let Some(at) = self.put_off.take().filter(|&at| at < self.items.len()) {
            self.items[at..].rotate_left(1);
        }
        (self.prices, self.is_tried) = (Vec::new(), false);
    }

    pub fn push(&mut self, kind: Kind, sentence: usize, tokens: Range<usize>) {
        self.items.push(Item { kind, sentence, tokens });
    }

    /// Takes in a phrase. Returns whether it became part of the plan.
    pub fn add(&mut self, found: &Found) -> bool {
        let Found { phrase, stance, index, .. } = *found;
        let has_order_here = self.is_in_sentence(index);
        let is_added = match &phrase.meaning {
            _ if found.grade == Grade::Chat => false,
            Meaning::Order(order) => self.add_order(order.clone(), found),
            Meaning::Again(times) => self.repeat(*times, found),
            Meaning::Price(costs) => {
                match self.items.last_mut().map(|item| &mut item.kind) {
                    Some(Kind::Order { prices, .. })
                        if has_order_here
                            && !(stance.is_joined
                                && found.leads_order
                                && found.sentence.tokens[phrase.tokens.start].role
                                    == Role::Pay
                                && found.sentence.tokens[phrase.tokens.end].role
                                    != Role::Comma) =>
                    {
                        prices.extend(costs)
                    }
                    _ => self.prices.extend(costs),
                }
                return false;
            }
            Meaning::IfAble => {
                match self.items.last_mut().map(|item| &mut item.kind) {
                    Some(Kind::Order { is_tried, .. })
                        if has_order_here && !(stance.is_joined && found.leads_order) =>
                    {
                        *is_tried = true
                    }
                    _ => self.is_tried = true,
                }
                return false;
            }
            Meaning::If(test, wanted) => {
                self.push(Kind::If(test.clone(), *wanted), index, phrase.tokens.clone());
                // "Dig north if it is filled."
                let length = self.items.len();
                if has_order_here && !found.leads_order && self.items[length - 2].order().is_some()
                {
                    self.items.swap(length - 2, length - 1);
                }
                true
            }
            Meaning::Otherwise
                if (has_order_here || phrase.tokens.start == 0)
                    && (found.leads_order
                        || matches!(found.sentence.last_role(), Role::Colon | Role::Otherwise)) =>
            {
                self.push(Kind::Otherwise, index, phrase.tokens.clone());
                true
            }
            Meaning::Otherwise => false,
        };
        // "Dig north. Actually, don't dig north."
        if let (Some(Veto::Denial), Meaning::Order(denied @ Order { verb: Some(_), .. })) =
            (stance.veto, &phrase.meaning)
        {
            let is_denied = |item: &Item| {
                item.order().is_some_and(|order| {
                    order.verb == denied.verb
                        && (order.aim == denied.aim
                            || (!matches!(denied.aim, Some(Aim::At(_)))
                                && (stance.correction.is_some()
                                    || denied.aim.is_some() && phrase.tokens.start <= 1)))
                })
            };
            let is_direct = phrase.tokens.start > 0
                && found.sentence.tokens[phrase.tokens.start - 1].role == Role::Not
                && found.sentence.tokens[phrase.tokens.start].value == PLAIN_FORM;
            if let Some(back) =
                self.items.iter().rev().take(8).position(is_denied).filter(|_| is_direct)
            {
                self.items.remove(self.items.len() - 1 - back);
                self.is_doubted = true;
            }
        }
        if let (false, Meaning::Order(Order { aim: Some(Aim::At(target)), .. })) =
            (is_added, &phrase.meaning)
        {
            self.topic = Some(*target);
        }
        self.is_doubted |= is_added && found.grade != Grade::Sure;
        is_added
    }

    fn add_order(&mut self, mut order: Order, found: &Found) -> bool {
        let Found { phrase, stance, sentence, index, .. } = *found;
        let is_near = self.items.last().is_some_and(|last| last.sentence + 4 >= index);
        self.corrections += usize::from(
            stance.correction.is_some() && (order.verb.is_some() || order.aim.is_some()),
        );
        if let Some(is_firm) = stance.correction.filter(|_| {
            is_near
                && (order.verb.is_some()
                    || order.aim.is_some()
                    || stance.talk_before == 0 && !sentence.has(Role::Is))
        }) && self.correct(&order, is_firm, found)
        {
            return true;
        }
        // "I need a new bot, so please create one" asks once.
        let is_once_only = matches!(&order.verb, Some(Verb::Whole(actions)) if matches!(actions[0], Action::Create | Action::Scrap | Action::Wait));
        let is_restated = order.count.is_none()
            && !sentence.has(Role::Then)
            && !sentence.has(Role::Again)
            && (found.has_talk_nearby
                || (!found.is_terse
                    && self.wording != found.wording
                    && order.verb != Some(Verb::Whole(vec![Action::Wait])))
                || (self.wording != found.wording
                    && self.is_in_sentence(index)
                    && sentence.has(Role::And)));
        self.wording = found.wording.into();
        if is_once_only
            && is_restated
            && self.items.last().and_then(Item::order).is_some_and(|last| last.verb == order.verb)
        {
            return true;
        }
        if order.verb.is_none() && order.aim.is_none() {
            return self.add_count(&order, found);
        }
        if order.verb.is_none() && !self.inherit_verb(&mut order, found) {
            return false;
        }
        if !self.resolve_aim(&mut order, found) {
            return false;
        }
        // "No, west. Yes, dig west" says it twice.
        let is_same = |last: &Order| {
            (&last.verb, &last.aim, last.count) == (&order.verb, &order.aim, order.count)
        };
        let is_echo = (self.corrections > 0 || found.has_talk_nearby || sentence.has(Role::Yes))
            && !sentence.has(Role::Then)
            && !sentence.has(Role::Again)
            && !sentence.has(Role::More);
        if is_echo
            && !self.is_in_sentence(index)
            && self.items.last().and_then(Item::order).is_some_and(is_same)
        {
            self.is_doubted |= order.verb != Some(Verb::Dig) && self.corrections == 0;
            return true;
        }
        // A bot that has just been given orders needs no creating: "Build. Grow. Win."
        let has_bot =
            self.items.last().and_then(Item::order).is_some_and(|last| last.aim.is_some())
                && !self.is_in_sentence(index);
        if has_bot && found.wording == "build" && phrase.tokens.len() == 1 && !found.is_terse {
            return false;
        }
        // "Dig (2,6), got those backwards, dig (6,2)."
        if let Some(last) = self.items.last().filter(|last| {
            last.sentence == index && last.order().is_some_and(|last| last.verb == order.verb)
        }) {
            let between = || {
                sentence
                    .tokens
                    .get(last.tokens.end..phrase.tokens.start)
                    .unwrap_or_default()
                    .iter()
                    .map(|token| token.role)
            };
            self.is_doubted |= between().any(|role| !role.is_quiet())
                && !between().any(|role| matches!(role, Role::And | Role::Then | Role::Number));
        }
        if stance.is_kept_up
            && order.count.is_none()
            && matches!(order.aim, Some(Aim::At(Target::Toward(_))))
        {
            order.count = Some(Count::AsFarAsPossible);
        }
        let is_too = sentence
            .tokens
            .get(phrase.tokens.end)
            .is_some_and(|next| next.role == Role::Filler && next.value == 1);
        self.is_addition |= self.items.is_empty()
            && (is_too || stance.is_added || sentence.has(Role::Also) && !found.leads_order);
        let first_here = self.items.partition_point(|item| item.sentence < index);
        let is_tried = stance.is_tried || std::mem::take(&mut self.is_tried);
        let kind = Kind::Order {
            order,
            is_tried,
            prices: std::mem::take(&mut self.prices),
            hedge: stance.hedge,
        };
        let has_earlier = self.is_in_sentence(index);
        self.push(kind, index, phrase.tokens.clone());
        let last = self.items.len() - 1;
        match stance.placing {
            Placing::Before if !has_earlier => self.put_off = Some(last),
            // "Before he moves, and after he digs" is "first" and "then".
            Placing::After if self.put_off.is_some() => self.put_off = None,
            Placing::After if has_earlier && !stance.is_joined => self.items.swap(last - 1, last),
            Placing::First if has_earlier => self.items[first_here..].rotate_right(1),
            Placing::First if last > 0 => {
                self.items.swap(last - 1, last);
                self.is_doubted = true;
            }
            _ => {}
        }
        true
    }
}
