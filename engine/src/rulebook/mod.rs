//! Runs the rules that are sentences. The rest of the engine tells it what has happened.

mod context;
mod effects;
mod new_order;
mod reshape;
mod toll;
mod values;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use junkbot_rules::syntax::{Clause, Sentence, Trigger};
use junkbot_rules::{Rule, Ruleset};

pub(crate) use context::{Case, Context};
pub(crate) use toll::Tolls;

use crate::turn::Turn;
use crate::{What, World};

/// The sentences in force, sorted by when they are needed. Each has its rule's number.
#[derive(Default)]
pub(crate) struct RuleIndex<'a> {
    reactions: Vec<(u32, Trigger, &'a Clause)>,
    /// Costs and bans.
    tolls: Vec<(u32, &'a Sentence)>,
}

impl<'a> RuleIndex<'a> {
    pub fn of(rules: &'a Ruleset) -> Rc<RuleIndex<'a>> {
        let mut index = RuleIndex::default();
        for (number, sentence) in rules.rulebook.sentences() {
            match sentence {
                Sentence::When(trigger, clause) => index.reactions.push((number, *trigger, clause)),
                Sentence::Cost { .. } | Sentence::Ban(..) => index.tolls.push((number, sentence)),
                _ => {}
            }
        }
        Rc::new(index)
    }

    pub fn reacts_to(&self, is_wanted: impl Fn(Trigger) -> bool) -> bool {
        self.reactions.iter().any(|&(_, trigger, _)| is_wanted(trigger))
    }

    pub fn has_tolls(&self) -> bool {
        !self.tolls.is_empty()
    }
}

/// What one rule has used in this nweek. Work is counted, not timed, so every replay agrees.
pub(crate) struct Effort {
    work_left: Cell<i64>,
    rolls: Cell<u32>,
}

impl Effort {
    pub fn with_budget(work: i64) -> Effort {
        Effort { work_left: Cell::new(work), rolls: Cell::new(0) }
    }

    fn spend(&self, work: usize) {
        self.work_left.set(self.work_left.get() - work as i64);
    }

    pub fn is_spent(&self) -> bool {
        self.work_left.get() < 0
    }
}

/// The effort of each rule, by number.
pub(crate) type Efforts = BTreeMap<u32, Rc<Effort>>;

/// Enough to look at every player a thousand times, and at every square four times.
pub(crate) fn full_budget(world: &World) -> Rc<Effort> {
    let squares = i64::from(world.grid.width() * world.grid.height());
    Rc::new(Effort::with_budget(200_000 + 1000 * world.players().len() as i64 + 4 * squares))
}

impl Turn<'_> {
    pub fn fire(&mut self, trigger: Trigger, context: Context) {
        if !self.rule_index.reactions.is_empty() {
            self.fire_all(&[(trigger, context)]);
        }
    }

    /// Runs the rules that wait for any of these events, in order of number.
    pub fn fire_all(&mut self, events: &[(Trigger, Context)]) {
        for &(rule, awaited, clause) in &Rc::clone(&self.rule_index).reactions {
            for (_, context) in events.iter().filter(|(trigger, _)| *trigger == awaited) {
                self.run(rule, clause, *context);
            }
        }
    }

    pub fn fire_end_of_nweek(&mut self) {
        let nweek = self.world.nweek;
        for &(rule, trigger, clause) in &Rc::clone(&self.rule_index).reactions {
            match trigger {
                Trigger::Every(period) if nweek.is_multiple_of(period) => {}
                Trigger::EndOf(last) if last == nweek => {}
                _ => continue,
            }
            self.run(rule, clause, Context::default());
        }
    }

    /// Does what a rule that has just been enacted does once.
    pub fn fire_once(&mut self, number: u32, rule: &Rule, context: Context) {
        for sentence in rule.sentences() {
            if let Sentence::Once(clause) = sentence {
                self.run(number, clause, context);
            }
        }
    }

    pub fn tell_of_suspensions(&mut self) {
        let spent = self.efforts.iter().filter(|(_, effort)| effort.is_spent());
        for rule in spent.map(|(rule, _)| *rule).collect::<Vec<_>>() {
            self.tell_all(What::Suspended { rule });
        }
    }

    fn run(&mut self, rule: u32, clause: &Clause, context: Context) {
        let effort = Rc::clone(&self.efforts[&rule]);
        let case = Case { rule, effort: &effort, context };
        if !clause.is_for_each {
            return self.run_case(clause, &case);
        }
        for id in self.world.ids().take_while(|_| !effort.is_spent()) {
            self.run_case(
                clause,
                &Case { context: Context { player: Some(id), ..context }, ..case },
            );
        }
    }

    fn run_case(&mut self, clause: &Clause, case: &Case) {
        if self.is_met(&clause.condition, case) {
            self.run_effects(clause, case);
        }
    }

    fn run_effects(&mut self, clause: &Clause, case: &Case) {
        if clause.one_time_in.is_none_or(|sides| self.roll(sides as usize, case) == Some(0)) {
            for effect in clause.effects.iter().take_while(|_| !case.effort.is_spent()) {
                self.apply(effect, case);
            }
        }
    }

    /// A number below `sides`. A forecast has no dice, and so leaves out whatever needs them.
    fn roll(&self, sides: usize, case: &Case) -> Option<usize> {
        let dice = self.dice.filter(|_| sides > 0)?;
        let (rule, count) = (case.rule, case.effort.rolls.get() + 1);
        case.effort.rolls.set(count);
        case.effort.spend(10);
        Some((dice.draw(format_args!("rule:{rule}:{count}")) % sides as u64) as usize)
    }

    fn one_of<T>(&self, mut all: Vec<T>, case: &Case) -> Option<T> {
        self.roll(all.len(), case).map(|index| all.swap_remove(index))
    }
}
