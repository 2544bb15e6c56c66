//! Stage 5: fills in what an order leaves to the ones before it, and applies corrections.

use std::ops::Range;

use super::MAX_STEPS;
use super::grade::Grade;
use super::lexicon::{PLAIN_FORM, Role, Token};
use super::phrase::{Aim, Count, Meaning, Order, Phrase, Verb};
use super::sentence::Sentence;
use super::stance::{Placing, Stance, Veto};
use crate::{Action, Currency, Direction, Target, Test};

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
    topic: Option<Target>,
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

fn reverse(way: Direction) -> Direction {
    Direction::ALL[way as usize ^ 2]
}

impl Item {
    fn order(&self) -> Option<&Order> {
        if let Kind::Order { order, .. } = &self.kind { Some(order) } else { None }
    }
}

impl Plan {
    fn last_order(&self) -> Option<&Order> {
        self.items.iter().rev().take(3).find_map(Item::order)
    }

    fn last_order_mut(&mut self) -> Option<&mut Order> {
        match &mut self.items.last_mut()?.kind {
            Kind::Order { order, .. } => Some(order),
            _ => None,
        }
    }

    fn is_in_sentence(&self, index: usize) -> bool {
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

    fn repeat(&mut self, times: u32, found: &Found) -> bool {
        let is_near = self.items.last().is_some_and(|last| last.sentence + 1 >= found.index);
        let is_asked = found.stance.is_joined
            || found.sentence.tokens.len() == 1
            || found.sentence.tokens[found.phrase.tokens.start].words.len() > 1;
        // "Dig east again" looks back to an earlier nweek, and "thanks again" to nothing.
        let is_apart = found.stance.is_joined || !self.is_in_sentence(found.index);
        if !(is_near
            && is_asked
            && is_apart
            && (found.is_clean || self.is_in_sentence(found.index)))
            || found.leads_order && !found.stance.is_joined
            || found.sentence.has(Role::Polite) && !self.is_in_sentence(found.index)
        {
            return false;
        }
        if found.leads_order
            && found
                .sentence
                .tokens
                .get(found.phrase.tokens.end)
                .is_some_and(|next| !next.role.is_boundary())
        {
            return false;
        }
        let Some(last) = self.items.last().filter(|item| item.order().is_some()).cloned() else {
            return false;
        };
        // "Do it again" after several orders may mean one or all.
        let run = &self.items[self.items.partition_point(|item| item.sentence < last.sentence)..];
        let verbs: Vec<_> = run
            .iter()
            .take(9)
            .map(|item| item.order().and_then(|order| order.verb.clone()))
            .collect();
        let is_one_tunnel = verbs == [Some(Verb::Dig), Some(Verb::Move)];
        let is_all = verbs.len() <= 8
            && verbs.iter().all(Option::is_some)
            && (is_one_tunnel || found.sentence.tokens[found.phrase.tokens.start].words.len() > 2);
        let has = |role| {
            found.sentence.tokens[found.phrase.tokens.clone()]
                .iter()
                .any(|token| token.role == role)
        };
        self.is_doubted |=
            (times > 1 && !has(Role::More)) || (verbs.len() > 1 && !is_one_tunnel) || times > 20;
        let here = |item: &Item| Item {
            sentence: found.index,
            tokens: found.phrase.tokens.clone(),
            ..item.clone()
        };
        let once: Vec<Item> =
            if is_all { run.iter().map(here).collect() } else { vec![here(&last)] };
        if self.items.len() <= MAX_STEPS {
            self.items.extend(std::iter::repeat_n(once, times.min(20) as usize).flatten());
        }
        true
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
        self.is_addition |= self.items.is_empty()
            && (stance.is_added || sentence.has(Role::Also) && !found.leads_order);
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

    /// Overwrites what a correction names. Returns whether that is all there is to do.
    fn correct(&mut self, new: &Order, is_firm: bool, found: &Found) -> bool {
        let is_only = self.items.len() == 1;
        let Some(old) = self.last_order_mut() else { return false };
        if new.verb.is_none() && !matches!(old.verb, Some(Verb::Whole(_))) {
            old.aim = new.aim.clone().or(old.aim.take());
            old.count = new.count.or(old.count);
            self.corrections += 1;
            return true;
        }
        let is_like = old.verb == new.verb;
        if new.verb.is_none() || (!is_firm && found.stance.is_added) {
            return false;
        }
        // A whole new order takes the place of one, and with several it is unclear how many.
        self.is_doubted |=
            !(is_only && (is_firm || is_like)) && !(is_firm && is_like && !found.leads_order);
        if is_like && !found.leads_order {
            self.items.truncate(self.items.len() - 1)
        } else {
            let sentence = self.items[self.items.len() - 1].sentence;
            self.items.truncate(self.items.partition_point(|item| item.sentence < sentence));
        }
        false
    }

    /// A count that stands alone: "twice", "two more".
    fn add_count(&mut self, new: &Order, found: &Found) -> bool {
        let tokens = &found.sentence.tokens[found.phrase.tokens.clone()];
        let has = |role| tokens.iter().any(|token| token.role == role);
        let is_here = self.is_in_sentence(found.index);
        let is_next = self.items.last().is_some_and(|last| last.sentence + 1 == found.index);
        let is_measure = tokens.len() > 1 || has(Role::Multiple) || has(Role::Far);
        let Some(last) = self.items.last().cloned() else { return false };
        let Some(old) = self.last_order_mut().filter(|_| is_here || (is_next && is_measure)) else {
            return false;
        };
        match (old.count, new.count) {
            _ if matches!(old.aim, Some(Aim::At(Target::At(_)))) || has(Role::Period) => {
                return false;
            }
            _ if has(Role::More) && old.count != Some(Count::AsFarAsPossible) => {
                self.items.push(last);
                self.last_order_mut().into_iter().for_each(|again| again.count = new.count);
            }
            (Some(Count::AsFarAsPossible), _) => old.count = new.count,
            (None, Some(Count::Times(1))) => {}
            (None, _) if old.aim.is_some() => {
                old.count = new.count;
                self.is_doubted |= !is_measure;
            }
            (old, new) if old == new => {}
            _ => self.is_doubted |= is_here,
        }
        true
    }

    fn inherit_verb(&mut self, order: &mut Order, found: &Found) -> bool {
        let (tokens, is_here) = (&found.sentence.tokens, self.is_in_sentence(found.index));
        let own = &tokens[found.phrase.tokens.clone()];
        let has = |role| own.iter().any(|token: &Token| token.role == role);
        let is_listed = || {
            tokens[found.phrase.tokens.end..]
                .iter()
                .take(3)
                .find(|token| !token.role.is_boundary())
                .is_some_and(|next| {
                    next.role == own[0].role && (found.is_clean || next.role == Role::Compass)
                })
        };
        let follows_to = tokens[..found.phrase.tokens.start]
            .iter()
            .rev()
            .take(3)
            .any(|token| token.role == Role::To);
        let last = self.last_order().filter(|_| is_here || found.may_inherit).cloned();
        let is_attached = is_here
            && !found.stance.is_joined
            && self.items.last().is_some_and(|item| item.tokens.end < found.phrase.tokens.start);
        let last_aim = last.as_ref().and_then(|last| last.aim.clone());
        order.verb = match (last.and_then(|last| last.verb), &order.aim) {
            // "Dig east on the right" says one thing twice.
            _ if is_attached => return false,
            (Some(Verb::Whole(actions)), Some(Aim::Part(part))) => {
                Some(Verb::Whole(vec![match actions[0] {
                    Action::Attach(_) => Action::Attach(part.clone()),
                    Action::Detach(_) => Action::Detach(part.clone()),
                    Action::Drop(_) => Action::Drop(part.clone()),
                    Action::PickUp(_) => Action::PickUp(part.clone()),
                    _ => return false,
                }]))
            }
            (_, Some(Aim::Part(_))) => None,
            // "Give the southwest one a dig."
            (None, Some(Aim::At(_)))
                if (order.count.is_none() || found.spare_verb == Some(&Verb::Tunnel))
                    && let Some(verb) = found.spare_verb =>
            {
                self.is_doubted = true;
                Some(verb.clone())
            }
            (ref verb, Some(Aim::At(Target::At(_)))) if follows_to && *verb != Some(Verb::Move) => {
                Some(Verb::Travel)
            }
            (None, Some(Aim::At(Target::At(_)))) if found.is_terse => {
                self.is_doubted |= tokens[0].role != Role::Then;
                Some(Verb::Travel)
            }
            (Some(Verb::Dig | Verb::Tunnel), Some(Aim::At(Target::Toward(_))))
                if has(Role::Step) =>
            {
                Some(Verb::Move)
            }
            // In "dig east, east" there is nothing left to dig.
            (Some(Verb::Dig), aim) if *aim == last_aim => Some(Verb::Move),
            (Some(Verb::Dig), _) if order.count.is_some_and(|count| count != Count::Times(1)) => {
                Some(Verb::Move)
            }
            (Some(verb @ (Verb::Move | Verb::Travel | Verb::Dig | Verb::Tunnel)), _) => {
                self.is_doubted |=
                    verb == Verb::Tunnel && order.count.is_some() && !found.stance.is_joined;
                Some(verb)
            }
            (_, Some(Aim::At(Target::Toward(_))))
                if found.is_terse
                    && (self.items.is_empty() && !(has(Role::Screen) && tokens.len() == 1)
                        || is_here
                        || has(Role::Compass))
                    || order.count.is_some()
                    || is_listed()
                    || (has(Role::Compass)
                        && (found.leads_order
                            || is_here
                            || found.is_clean && tokens.len() > 1)) =>
            {
                self.is_doubted |= match order.count {
                    Some(_) => {
                        has(Role::Screen)
                            && !found.is_terse
                            && !has(Role::Unit)
                            && !found.leads_order
                    }
                    None if tokens.len() == 1 => !found.is_bulleted,
                    None => {
                        !(found.is_terse || found.is_clean && (found.leads_order || is_listed()))
                    }
                };
                Some(Verb::Move)
            }
            _ => None,
        };
        if matches!(order.aim, Some(Aim::Part(_))) {
            order.aim = None;
        }
        order.verb.is_some()
    }

    /// Turns "there", "back" and "the same way" into a target. Returns whether the order stands.
    fn resolve_aim(&mut self, order: &mut Order, found: &Found) -> bool {
        let last = self.last_order().cloned().unwrap_or_default();
        let target = if let Some(Aim::At(target)) = last.aim { Some(target) } else { None };
        let way = if let Some(Target::Toward(way)) = target { Some(way) } else { None };
        let (is_move, after_dig) =
            (matches!(order.verb, Some(Verb::Move | Verb::Travel)), last.verb == Some(Verb::Dig));
        let is_here = self.is_in_sentence(found.index);
        let resolved = match order.aim {
            Some(Aim::There) if is_move && after_dig => {
                order.verb = Some(Verb::Move);
                target
            }
            // "Tunnel east and go in" is one order.
            Some(Aim::There) if is_move && last.verb == Some(Verb::Tunnel) => return false,
            Some(Aim::There) if self.topic.is_some() && self.items.is_empty() => {
                self.is_doubted |= matches!(self.topic, Some(Target::Toward(_)));
                order.verb = if is_move { Some(Verb::Travel) } else { order.verb.take() };
                self.topic
            }
            Some(Aim::There) => None,
            Some(Aim::Same) => way.map(Target::Toward),
            Some(Aim::Opposite) => {
                // A bot comes back along its last move, whatever it dug since.
                let has_moved = |order: &&Order| {
                    matches!(order.verb, Some(Verb::Move | Verb::Travel | Verb::Tunnel))
                };
                let mut moves =
                    self.items.iter().rev().take(8).filter_map(Item::order).filter(has_moved);
                let undone = moves.next().filter(|_| is_move).unwrap_or(&last);
                let is_open = is_move
                    && order.count.is_none()
                    && (moves.next().is_some()
                        || undone.count.is_some_and(|count| count != Count::Times(1)));
                order.count = order.count.or(undone.count.filter(|_| is_move));
                let way = if let Some(Aim::At(Target::Toward(way))) = undone.aim {
                    Some(way)
                } else {
                    None
                };
                self.is_doubted |= is_open && way.is_some();
                way.map(|way| Target::Toward(reverse(way)))
            }
            None if !matches!(order.verb, Some(Verb::Whole(_))) => {
                // "Dig north and move" is a fault, with its likely meaning on offer.
                order.is_guessed = true;
                let is_bare = ["move", "dig", "tunnel", "walk"].contains(&found.wording)
                    && !found.sentence.has(Role::Article)
                    && !found.has_talk_nearby
                    && !found.sentence.is_exclaimed
                    && found.grade == Grade::Sure;
                if is_move && after_dig && is_here {
                    order.aim = target.map(Aim::At);
                    self.is_doubted = true;
                    return true;
                }
                self.is_doubted |= !is_bare && is_here && found.stance.is_joined;
                return is_bare;
            }
            _ => return true,
        };
        self.is_doubted |= resolved.is_none() && is_here && found.stance.is_joined;
        order.aim = resolved.map(Aim::At);
        resolved.is_some()
    }
}
