//! Stage 6: turns the plan into steps, with their `if`s, and finds what is impossible in it.

use std::collections::HashSet;
use std::ops::Range;

use super::faults::{self, Flaw};
use super::lexicon::Role;
use super::phrase::{Aim, Count, Order, Verb, aim};
use super::plan::{Item, Kind};
use super::sentence::Sentence;
use super::words::Text;
use super::{MAX_STEPS, Price, Vocabulary};
use crate::{Action, Choice, Pos, Step, Target, Test};

const MOST_NESTED_IFS: usize = 8;
/// Each costs a search of the Grid, in every replay.
const MOST_JOURNEYS: usize = 25;
/// "As far as I can" where moving is free.
const FURTHEST: u32 = 50;

/// An `if` that is still taking steps.
struct OpenChoice {
    choice: Choice,
    is_in_otherwise: bool,
    sentence: usize,
    indent: usize,
    is_standing: bool,
}

#[derive(Default)]
pub struct Steps {
    /// Each with whether it is a standing order. Faults are mended as their messages suggest.
    pub all: Vec<(Step, bool)>,
    /// How many of them come before the first fault.
    pub sound: Option<usize>,
    /// Those after it that needed no mending.
    pub unfiled: Vec<Step>,
    pub flaws: Vec<(usize, Flaw)>,
    pub prices: Vec<Price>,
    /// Whether some fault has no likely fix.
    pub has_gap: bool,
    pub is_doubted: bool,
}

struct Builder<'a> {
    steps: Steps,
    open: Vec<OpenChoice>,
    text: &'a Text,
    sentences: &'a [Sentence],
    vocabulary: &'a Vocabulary<'a>,
    /// Where the bot will be, while that is known.
    here: Option<Pos>,
    actions: usize,
    journeys: HashSet<Pos>,
}

/// `standing` says for each sentence whether its orders are for every nweek.
pub fn build(
    items: &[Item],
    text: &Text,
    sentences: &[Sentence],
    standing: &[bool],
    vocabulary: &Vocabulary,
) -> Steps {
    let mut builder = Builder {
        steps: Steps::default(),
        open: Vec::new(),
        text,
        sentences,
        vocabulary,
        here: vocabulary.bot_at(),
        actions: 0,
        journeys: HashSet::new(),
    };
    for (index, item) in items.iter().enumerate() {
        if builder.actions > MAX_STEPS || builder.steps.flaws.len() >= faults::MOST_FAULTS {
            builder.steps.has_gap = true;
            break;
        }
        let is_tried_first = matches!(item.kind, Kind::Order { .. })
            && items.get(index + 1).is_some_and(|next| {
                matches!(next.kind, Kind::Otherwise)
                    && next.sentence
                        <= item.sentence
                            + usize::from(matches!(item.kind, Kind::Order { is_tried: true, .. }))
            });
        builder.add(item, standing[item.sentence], is_tried_first);
    }
    builder.close_down_to(0);
    builder.steps
}

impl Builder<'_> {
    fn indent(&self, sentence: usize) -> usize {
        self.text.lines[self.sentences[sentence].first_line].indent()
    }

    fn place(&mut self, step: Step, is_standing: bool) {
        match self.open.last_mut() {
            Some(open) if open.is_in_otherwise => open.choice.otherwise.push(step),
            Some(open) => open.choice.then.push(step),
            None => self.steps.all.push((step, is_standing)),
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(open) = self.open.pop()
        {
            if !open.choice.then.is_empty() {
                self.place(Step::If(Box::new(open.choice)), open.is_standing);
            }
        }
    }

    /// An `if` holds to the end of its sentence, or over the lines that are indented under it.
    fn close_finished(&mut self, item: &Item) {
        let (indent, is_otherwise) =
            (self.indent(item.sentence), matches!(item.kind, Kind::Otherwise));
        let goes_on = |open: &OpenChoice| {
            let branch =
                if open.is_in_otherwise { &open.choice.otherwise } else { &open.choice.then };
            let has_block = matches!(
                self.sentences[open.sentence].last_role(),
                Role::Colon | Role::Then | Role::Otherwise | Role::Comma
            );
            let is_inside = open.sentence == item.sentence
                || (has_block
                    && (indent > open.indent
                        || (branch.is_empty() && item.sentence == open.sentence + 1)));
            if is_otherwise { !open.is_in_otherwise && indent >= open.indent } else { is_inside }
        };
        self.close_down_to(self.open.iter().rposition(goes_on).map_or(0, |last| last + 1));
    }

    fn begin_choice(&mut self, test: Test, wanted: bool, item: &Item, is_standing: bool) {
        if self.open.len() >= MOST_NESTED_IFS {
            return self.fault(
                item,
                item.tokens.clone(),
                format!("At most {MOST_NESTED_IFS} \"if\"s can stand within each other."),
                false,
            );
        }
        self.actions += 1;
        self.here = None;
        let (choice, sentence) =
            (Choice { test, wanted, then: Vec::new(), otherwise: Vec::new() }, item.sentence);
        self.open.push(OpenChoice {
            choice,
            is_in_otherwise: false,
            sentence,
            indent: self.indent(sentence),
            is_standing,
        });
    }

    fn fault(&mut self, item: &Item, tokens: Range<usize>, message: String, is_mended: bool) {
        self.steps.sound.get_or_insert(self.steps.all.len());
        self.steps.has_gap |= !is_mended;
        self.steps.flaws.push((item.sentence, Flaw { tokens, message }));
    }

    fn add(&mut self, item: &Item, is_standing: bool, has_otherwise: bool) {
        self.close_finished(item);
        match &item.kind {
            Kind::Fault(message) => self.fault(item, item.tokens.clone(), message.clone(), false),
            Kind::If(test, wanted) => self.begin_choice(test.clone(), *wanted, item, is_standing),
            Kind::Otherwise => {
                let indent = self.indent(item.sentence);
                match self.open.last_mut() {
                    Some(open) => {
                        (open.is_in_otherwise, open.sentence, open.indent) =
                            (true, item.sentence, indent)
                    }
                    None => self.fault(item, item.tokens.clone(), faults::NO_IF.into(), false),
                }
            }
            Kind::Order { order, is_tried, prices, hedge } => {
                let (sentence, flaws) = (&self.sentences[item.sentence], self.steps.flaws.len());
                let (order, flaw) =
                    faults::check(order, item.tokens.clone(), *hedge, sentence, self.text);
                let actions = order.as_ref().and_then(|order| self.actions(order, item));
                if let Some(Flaw { tokens, message }) = flaw {
                    self.fault(item, tokens, message, actions.is_some());
                }
                let Some((actions, is_open_ended)) = actions else { return };
                let (line, steps_before) = (sentence.first_line + 1, self.steps.all.len());
                let price = |&(amount, currency)| Price {
                    line,
                    amount,
                    currency,
                    actions: actions.clone(),
                    steps_before,
                };
                self.steps.prices.extend(prices.iter().map(price));
                // "Move north if I can, otherwise dig north."
                let is_test =
                    has_otherwise && self.open.last().is_none_or(|open| open.is_in_otherwise);
                if is_test {
                    self.steps.is_doubted |= !is_tried;
                    self.begin_choice(Test::Can(actions[0].clone()), true, item, is_standing);
                }
                for (number, action) in actions.into_iter().enumerate() {
                    let may_fail = (*is_tried || is_open_ended) && !(is_test && number == 0);
                    let step = if may_fail { Step::Try(action) } else { Step::Do(action) };
                    if flaws > 0 && flaws == self.steps.flaws.len() {
                        self.steps.unfiled.push(step.clone());
                    }
                    self.place(step, is_standing);
                }
            }
        }
    }

    /// An order's actions, and whether they are to go on until they fail.
    fn actions(&mut self, order: &Order, item: &Item) -> Option<(Vec<Action>, bool)> {
        let (verb, rules) = (order.verb.as_ref()?, self.vocabulary.rules());
        let once = match (&order.aim, verb) {
            (_, Verb::Whole(actions)) => actions.clone(),
            (Some(Aim::At(Target::At(to))), Verb::Move | Verb::Tunnel)
                if !matches!(item.kind, Kind::Order { is_tried: true, .. })
                    && self.here.is_some_and(|here| rules.distance(here, *to) > 1) =>
            {
                self.steps.is_doubted = true;
                vec![Action::GoTo(*to)]
            }
            (Some(Aim::At(target)), _) => aim(verb, *target),
            (Some(Aim::Around), Verb::Dig) => {
                rules.directions().iter().map(|&way| Action::Dig(Target::Toward(way))).collect()
            }
            (Some(Aim::Player(name)), Verb::Move | Verb::Travel | Verb::Tunnel)
                if let Some(to) = self.vocabulary.locate(name) =>
            {
                // "Go to E" may also be a step to the east.
                self.steps.is_doubted |= ["n", "e", "s", "w"].contains(&name.folded());
                vec![Action::GoTo(to)]
            }
            (Some(Aim::Player(name)), _) => {
                self.fault(item, item.tokens.clone(), format!("A bot can only go to another one, and {name} must have one on the Grid. Write a square, such as \"go to (3,4)\"."), false);
                return None;
            }
            _ => return None,
        };
        let times = match order.count {
            Some(Count::Times(times)) => times as usize,
            Some(Count::AsFarAsPossible)
                if matches!(order.aim, Some(Aim::At(Target::Toward(_)))) =>
            {
                self.vocabulary.most_moves().clamp(1, FURTHEST) as usize
            }
            _ => 1,
        };
        self.actions = self.actions.saturating_add(times.saturating_mul(once.len()));
        self.journeys.extend(
            once.iter()
                .filter_map(|action| if let Action::GoTo(to) = action { Some(*to) } else { None }),
        );
        if self.actions > MAX_STEPS || self.journeys.len() > MOST_JOURNEYS {
            let limit = if self.actions > MAX_STEPS {
                format!("steps: the limit is {MAX_STEPS}")
            } else {
                format!("journeys: the limit is {MOST_JOURNEYS} squares")
            };
            self.fault(
                item,
                item.tokens.clone(),
                format!("That is too many {limit} an nweek. Send fewer."),
                false,
            );
            self.actions = usize::MAX;
            return None;
        }
        let actions: Vec<Action> = std::iter::repeat_n(once, times).flatten().collect();
        let is_open_ended =
            order.count == Some(Count::AsFarAsPossible) || order.aim == Some(Aim::Around);
        for action in &actions {
            self.here = match action {
                Action::Move(Target::At(to)) | Action::GoTo(to) if self.open.is_empty() => {
                    Some(*to)
                }
                Action::Move(target) if !is_open_ended => {
                    self.here.map(|here| target.seen_from(here))
                }
                Action::Move(_) | Action::GoTo(_) | Action::Scrap => None,
                _ => self.here,
            };
        }
        Some((actions, is_open_ended))
    }
}
