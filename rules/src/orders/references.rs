//! Stage 5, continued: fills in what an order leaves to those before it, and applies corrections.

use super::MAX_STEPS;
use super::grade::Grade;
use super::lexicon::{Role, Token};
use super::phrase::{Aim, Count, Order, Verb};
use super::plan::{Found, Item, Plan};
use crate::{Action, Direction, Target};

fn reverse(way: Direction) -> Direction {
    Direction::ALL[way as usize ^ 2]
}

impl Plan {
    pub fn repeat(&mut self, times: u32, found: &Found) -> bool {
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

    /// Overwrites what a correction names. Returns whether that is all there is to do.
    pub fn correct(&mut self, new: &Order, is_firm: bool, found: &Found) -> bool {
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
    pub fn add_count(&mut self, new: &Order, found: &Found) -> bool {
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

    pub fn inherit_verb(&mut self, order: &mut Order, found: &Found) -> bool {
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
        let is_last_counted = last.as_ref().is_some_and(|last| last.count.is_some());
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
            // In "south, dig west, south, dig west", each dig has its own verb.
            (Some(Verb::Dig), _)
                if found.leads_order && found.is_terse && !tokens[0].role.is_aimed() =>
            {
                self.is_doubted = true;
                Some(Verb::Move)
            }
            (Some(Verb::Dig), _)
                if order
                    .count
                    .is_some_and(|count| count != Count::Times(1) || !is_last_counted) =>
            {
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
    pub fn resolve_aim(&mut self, order: &mut Order, found: &Found) -> bool {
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
                self.is_doubted |= !is_bare
                    && is_here
                    && found.stance.is_joined
                    && !found.sentence.has(Role::Polite);
                return is_bare;
            }
            _ => return true,
        };
        self.is_doubted |= resolved.is_none() && is_here && found.stance.is_joined;
        order.aim = resolved.map(Aim::At);
        resolved.is_some()
    }
}
