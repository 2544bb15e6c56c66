//! Turns a sentence that the grammar accepts into steps.

use std::ops::Range;

use pest::iterators::Pair;

use super::fault::Flaw;
use super::grammar::{Phrase, Rule};
use super::{MAX_STEPS, Price, Word};
use crate::{Action, Choice, Currency, Direction, Look, Name, Pos, Step, Target, Test};

/// The verbs that carry over to a bare direction.
#[derive(Clone, Copy)]
pub enum Verb {
    Move,
    Dig,
    Tunnel,
}

#[derive(Default)]
pub struct Meaning {
    pub steps: Vec<Step>,
    pub prices: Vec<Price>,
    /// The words of each reason given.
    pub reasons: Vec<Range<usize>>,
    pub verb: Option<Verb>,
    /// It opens with "every nweek", which holds for all that follows.
    pub opens_standing: bool,
    /// It ends with "every nweek", which holds for itself alone.
    pub is_standing: bool,
}

pub enum Unread {
    /// It is no order, or not without a verb to carry over.
    NoOrder,
    /// It is an order, but an impossible one.
    Flawed(Flaw),
}

pub fn read(words: &[Word], verb: Option<Verb>) -> Result<Meaning, Unread> {
    let phrase = Phrase::new(words);
    let sentence = phrase.parse(Rule::sentence).ok_or(Unread::NoOrder)?;
    let meaning = Meaning { verb, ..Meaning::default() };
    let mut builder = Builder { phrase: &phrase, meaning, last_dug: None, actions: 0 };
    builder.meaning.steps = builder.steps(sentence)?;
    Ok(builder.meaning)
}

struct Builder<'a> {
    phrase: &'a Phrase<'a>,
    meaning: Meaning,
    last_dug: Option<Target>,
    actions: usize,
}

type Node<'a> = Pair<'a, Rule>;

fn child<'a>(node: &Node<'a>, rule: Rule) -> Option<Node<'a>> {
    node.clone().into_inner().find(|inner| inner.as_rule() == rule)
}

impl Builder<'_> {
    fn flaw<T>(&self, node: &Node, message: String) -> Result<T, Unread> {
        Err(Unread::Flawed(Flaw { words: self.phrase.range(node), message }))
    }

    fn steps(&mut self, parent: Node) -> Result<Vec<Step>, Unread> {
        let mut steps = Vec::new();
        for node in parent.into_inner() {
            let (steps_before, prices_before) = (steps.len(), self.meaning.prices.len());
            match node.as_rule() {
                Rule::clause => steps.extend(self.clause(node)?),
                Rule::branch => steps.extend(self.steps(node)?),
                Rule::choice | Rule::late_choice => steps.push(self.choice(node)?),
                Rule::every => self.meaning.opens_standing = true,
                Rule::every_after => self.meaning.is_standing = true,
                _ => {}
            }
            for price in &mut self.meaning.prices[prices_before..] {
                price.steps_before = steps_before;
            }
        }
        Ok(steps)
    }

    fn choice(&mut self, node: Node) -> Result<Step, Unread> {
        let mut tested = None;
        for inner in node.clone().into_inner() {
            tested = tested.or(self.test(&inner)?);
        }
        let mut then = self.steps(node.clone())?;
        let otherwise = child(&node, Rule::otherwise).map(|inner| self.steps(inner)).transpose()?;
        let (test, wanted) = match (tested, then.first()) {
            (Some(tested), _) => tested,
            // "Move north if I can, otherwise dig north."
            (None, Some(Step::Try(action))) => {
                let test = Test::Can(action.clone());
                then[0] = Step::Do(action.clone());
                (test, true)
            }
            _ => return Err(Unread::NoOrder),
        };
        let otherwise = otherwise.unwrap_or_default();
        Ok(Step::If(Box::new(Choice { test, wanted, then, otherwise })))
    }

    fn test(&mut self, node: &Node) -> Result<Option<(Test, bool)>, Unread> {
        let has = |rule| child(node, rule).is_some();
        let mut wanted = !has(Rule::no);
        let test = match node.as_rule() {
            Rule::bot_test => Test::HasBot,
            Rule::energy_test => {
                let amount = child(node, Rule::number).map_or(0, |inner| number(&inner));
                wanted ^= has(Rule::below) || has(Rule::at_most);
                let beyond = has(Rule::above) || has(Rule::at_most);
                Test::EnergyAtLeast(amount.saturating_add(beyond.into()))
            }
            Rule::place_test => Test::StandsAt(self.square(node)?.ok_or(Unread::NoOrder)?),
            Rule::square_test => {
                let rules = [Rule::open, Rule::filled, Rule::empty, Rule::roofed];
                let look = rules.into_iter().zip(Look::ALL).find(|(rule, _)| has(*rule));
                Test::Square(self.target(node)?, look.ok_or(Unread::NoOrder)?.1)
            }
            Rule::can_test => {
                let order = node.clone().into_inner().last().ok_or(Unread::NoOrder)?;
                Test::Can(self.order(&order)?.into_iter().next().ok_or(Unread::NoOrder)?)
            }
            _ => return Ok(None),
        };
        Ok(Some((test, wanted)))
    }

    fn clause(&mut self, clause: Node) -> Result<Vec<Step>, Unread> {
        let mut actions = Vec::new();
        let mut counts = counts(&clause);
        for node in clause.clone().into_inner() {
            let found = self.order(&node)?;
            if !found.is_empty() {
                actions = found;
                counts.extend(self::counts(&node));
            } else if node.as_rule() == Rule::reason {
                self.meaning.reasons.push(self.phrase.range(&node));
            }
        }
        let actions = self.repeated(actions, &counts, &clause)?;
        for cost in clause.clone().into_inner().filter(|node| node.as_rule() == Rule::cost) {
            let currency = match cost.clone().into_inner().last().map(|node| node.as_rule()) {
                Some(Rule::points) => Currency::Points,
                Some(Rule::bandwidth) => Currency::Bandwidth,
                _ => Currency::Energy,
            };
            self.meaning.prices.push(Price {
                line: self.phrase.words[self.phrase.range(&cost).start].line + 1,
                amount: child(&cost, Rule::number).map_or(0, |inner| number(&inner)),
                currency,
                actions: actions.clone(),
                steps_before: 0,
            });
        }
        let tried = child(&clause, Rule::attempt).or(child(&clause, Rule::possibly)).is_some();
        Ok(actions.into_iter().map(if tried { Step::Try } else { Step::Do }).collect())
    }

    fn repeated(
        &mut self,
        actions: Vec<Action>,
        counts: &[Node],
        clause: &Node,
    ) -> Result<Vec<Action>, Unread> {
        let (times, spot) = match counts {
            [] => (1, clause),
            [count] => (number(count) as usize, count),
            [_, second, ..] => return self.flaw(second, "This has two counts. Give one.".into()),
        };
        self.actions = self.actions.saturating_add(times.saturating_mul(actions.len()));
        match actions.first() {
            _ if self.actions > MAX_STEPS => return self.flaw(spot, too_many_steps()),
            _ if times == 0 => {
                let advice = "Give a count from 1 up, or write \"wait\".";
                return self.flaw(spot, format!("A count of zero orders nothing. {advice}"));
            }
            _ if times == 1 => {}
            Some(Action::Dig(Target::Toward(way))) if actions.len() == 1 => {
                let way = way.word();
                let message = format!(
                    "A bot digs only the square beside it, so \"dig\" takes no count. \
                     To dig and move on, write \"tunnel {way} {times}\"."
                );
                return self.flaw(spot, message);
            }
            Some(Action::Wait | Action::Hit(_)) => {}
            Some(Action::Move(Target::Toward(_)) | Action::Dig(Target::Toward(_))) => {}
            _ => return self.flaw(spot, "This can be done only once. Leave the count out.".into()),
        }
        Ok(std::iter::repeat_n(actions, times).flatten().collect())
    }

    /// The actions of one order, before any count. Anything but an order has none.
    fn order(&mut self, node: &Node) -> Result<Vec<Action>, Unread> {
        let action = match node.as_rule() {
            Rule::walk => return self.aimed(node, Verb::Move),
            Rule::dig => return self.aimed(node, Verb::Dig),
            Rule::tunnel => return self.aimed(node, Verb::Tunnel),
            Rule::carried => return self.aimed(node, self.meaning.verb.ok_or(Unread::NoOrder)?),
            Rule::journey => Action::GoTo(self.square(node)?.ok_or(Unread::NoOrder)?),
            Rule::create => Action::Create,
            Rule::scrap => Action::Scrap,
            Rule::wait => Action::Wait,
            Rule::attach => Action::Attach(self.name(node, Rule::part)?),
            Rule::detach => Action::Detach(self.name(node, Rule::part)?),
            Rule::drop => Action::Drop(self.name(node, Rule::part)?),
            Rule::pick_up => Action::PickUp(self.name(node, Rule::part)?),
            Rule::hit => Action::Hit(self.name(node, Rule::player)?),
            Rule::give => Action::Give(Box::new((
                self.name(node, Rule::part)?,
                self.name(node, Rule::player)?,
            ))),
            _ => return Ok(Vec::new()),
        };
        self.meaning.verb = None;
        self.last_dug = None;
        Ok(vec![action])
    }

    fn aimed(&mut self, node: &Node, verb: Verb) -> Result<Vec<Action>, Unread> {
        let target = match child(node, Rule::there) {
            Some(_) => self.last_dug.ok_or(Unread::NoOrder)?,
            None => self.target(node)?,
        };
        self.meaning.verb = Some(verb);
        self.last_dug = matches!(verb, Verb::Dig).then_some(target);
        Ok(match verb {
            Verb::Move => vec![Action::Move(target)],
            Verb::Dig => vec![Action::Dig(target)],
            Verb::Tunnel => vec![Action::Dig(target), Action::Move(target)],
        })
    }

    fn target(&self, node: &Node) -> Result<Target, Unread> {
        let toward = node.clone().into_inner().find_map(|inner| direction(inner.as_rule()));
        self.square(node)?.map(Target::At).or(toward.map(Target::Toward)).ok_or(Unread::NoOrder)
    }

    fn square(&self, node: &Node) -> Result<Option<Pos>, Unread> {
        let Some(square) = child(node, Rule::square) else { return Ok(None) };
        match square.clone().into_inner().map(|digits| number(&digits)).collect::<Vec<_>>()[..] {
            [x, y] if x.max(y) < 1_000_000_000 => Ok(Some(Pos::new(x, y))),
            _ => self.flaw(&square, "No Grid is that large. Write a square such as (3,4).".into()),
        }
    }

    fn name(&self, node: &Node, rule: Rule) -> Result<Name, Unread> {
        let word =
            child(node, rule).and_then(|at| self.phrase.words.get(self.phrase.range(&at).start));
        word.and_then(|word| word.name.clone()).ok_or(Unread::NoOrder)
    }
}

pub fn too_many_steps() -> String {
    format!("That is too many steps: the limit is {MAX_STEPS} an nweek. Send fewer.")
}

fn counts<'a>(node: &Node<'a>) -> Vec<Node<'a>> {
    let is_count =
        |inner: &Node| matches!(inner.as_rule(), Rule::number | Rule::multiple | Rule::once);
    node.clone().into_inner().filter(is_count).collect()
}

fn direction(rule: Rule) -> Option<Direction> {
    Some(match rule {
        Rule::north | Rule::n => Direction::North,
        Rule::east | Rule::e => Direction::East,
        Rule::south | Rule::s => Direction::South,
        Rule::west | Rule::w => Direction::West,
        Rule::northeast | Rule::ne => Direction::Northeast,
        Rule::southeast | Rule::se => Direction::Southeast,
        Rule::southwest | Rule::sw => Direction::Southwest,
        Rule::northwest | Rule::nw => Direction::Northwest,
        _ => return None,
    })
}

/// The value of a number in digits or words. One too large to hold is the largest there is.
fn number(node: &Node) -> u32 {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                         thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let value = |word: &str| {
        let place =
            |list: &str| list.split(' ').position(|known| known == word).map(|at| at as u32);
        match word {
            "-" => 0,
            "a" | "once" => 1,
            "twice" => 2,
            "thrice" => 3,
            _ => place(SMALL)
                .or(place(TENS).map(|at| 20 + 10 * at))
                .unwrap_or_else(|| word.parse().unwrap_or(u32::MAX)),
        }
    };
    node.as_str().split_whitespace().map(value).sum()
}
