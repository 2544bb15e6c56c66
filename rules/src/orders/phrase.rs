//! Stage 2: the phrases that the grammar finds in a sentence, as values.

use std::ops::Range;

use super::grammar::{Node, Roles, Rule, child, children};
use super::lexicon::{Role, Token};
use super::words::Word;
use crate::{Action, Currency, Direction, Look, Name, Pos, Target, Test};

#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    Move,
    /// As `Move`, but to a square it is a journey.
    Travel,
    Dig,
    Tunnel,
    /// It has no target, and names its Parts and players itself.
    Whole(Vec<Action>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    At(Target),
    /// A square that was not written as one, if it can be guessed.
    Rough(Option<Pos>),
    Player(Name),
    Part(Name),
    Around,
    Same,
    Opposite,
    There,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Times(u32),
    AsFarAsPossible,
}

/// An order, or as much of one as was written.
#[derive(Clone, Debug, Default)]
pub struct Order {
    pub verb: Option<Verb>,
    pub aim: Option<Aim>,
    pub count: Option<Count>,
    /// Whether something in it had to be guessed.
    pub is_guessed: bool,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Order(Order),
    /// "Again", so many times.
    Again(u32),
    /// A test, and whether it should hold.
    If(Test, bool),
    IfAble,
    Otherwise,
    Price(Vec<(u32, Currency)>),
}

#[derive(Clone, Debug)]
pub struct Phrase {
    /// Within its sentence.
    pub tokens: Range<usize>,
    pub meaning: Meaning,
}

struct Finder<'a> {
    roles: &'a Roles<'a>,
    words: &'a [Word],
}

pub fn find(tokens: &[Token], words: &[Word]) -> Vec<Phrase> {
    let roles = Roles::new(tokens);
    let finder = Finder { roles: &roles, words };
    let nodes = roles.parse(Rule::sentence).into_iter().flatten();
    nodes
        .filter_map(|node| {
            Some(Phrase { tokens: roles.range(&node), meaning: finder.meaning(&node)? })
        })
        .collect()
}

/// The value of the one number among some tokens.
fn number(tokens: &[Token]) -> u32 {
    let parts = tokens
        .iter()
        .filter(|token| matches!(token.role, Role::Number | Role::Tens | Role::Multiple));
    parts.fold(0, |sum, token| sum.saturating_add(token.value))
}

impl Finder<'_> {
    fn has(&self, node: &Node, role: Role) -> bool {
        self.roles.of(node).iter().any(|token| token.role == role)
    }

    fn meaning(&self, node: &Node) -> Option<Meaning> {
        Some(match node.as_rule() {
            Rule::condition => {
                let (test, wanted) = self.test(&node.clone().into_inner().next()?)?;
                Meaning::If(test, wanted)
            }
            Rule::able => Meaning::IfAble,
            Rule::otherwise => Meaning::Otherwise,
            Rule::again => Meaning::Again(
                child(node, Rule::count).map_or(1, |count| number(self.roles.of(&count))),
            ),
            Rule::price => Meaning::Price(
                children(node, Rule::cost).filter_map(|cost| self.cost(&cost)).collect(),
            ),
            _ => Meaning::Order(self.order(node)?),
        })
    }

    fn cost(&self, node: &Node) -> Option<(u32, Currency)> {
        let tokens = self.roles.of(node);
        Some((
            number(tokens),
            [Currency::Energy, Currency::Points, Currency::Bandwidth]
                [tokens.last()?.value as usize],
        ))
    }

    fn order(&self, node: &Node) -> Option<Order> {
        let first = self.roles.of(node).first()?.role;
        let names = |rule| children(node, rule).filter_map(|named| self.name(&named));
        let whole = |action| Some(Verb::Whole(vec![action]));
        let verb = match node.as_rule() {
            // "I want a bot" creates one, and "I want my bot" does not.
            Rule::create
                if !self.roles.of(node).iter().any(|token| {
                    matches!(
                        (token.role, token.value),
                        (Role::Create | Role::New | Role::More, _) | (Role::Article, 1)
                    ) || token.role == Role::Make
                        && !self.words[token.words.start].text.starts_with("do")
                }) =>
            {
                return None;
            }
            Rule::create => whole(Action::Create),
            Rule::scrap => whole(Action::Scrap),
            Rule::wait => whole(Action::Wait),
            Rule::hit => {
                let named =
                    &self.words[self.roles.of(&child(node, Rule::player)?).first()?.words.start];
                whole(named.custom.clone().or(named.name.clone().map(Action::Hit))?)
            }
            Rule::handle => whole(handling(first, names(Rule::part).next()?)),
            Rule::give => {
                let player = names(Rule::player).next()?;
                Some(Verb::Whole(
                    names(Rule::part)
                        .map(|part| Action::Give(Box::new((part, player.clone()))))
                        .collect(),
                ))
            }
            Rule::lone_verb => Some(self.verb(first, node)),
            Rule::aimed => {
                let mut verbs = children(node, Rule::verb)
                    .map(|verb| self.verb(self.roles.of(&verb)[0].role, node));
                match (verbs.next()?, verbs.next()) {
                    (Verb::Dig, Some(Verb::Move | Verb::Travel)) => Some(Verb::Tunnel),
                    // "Go and dig east."
                    (_, Some(second)) => Some(second),
                    (only, None) => Some(only),
                }
            }
            Rule::carried | Rule::amount => None,
            _ => return None,
        };
        let count = |count: Node| match child(&count, Rule::far) {
            Some(_) => Count::AsFarAsPossible,
            None => Count::Times(number(self.roles.of(&count))),
        };
        let counts: Vec<Count> = children(node, Rule::count).map(count).collect();
        let mut order =
            Order { verb, aim: None, count: counts.first().copied(), is_guessed: counts.len() > 1 };
        if matches!(node.as_rule(), Rule::aimed | Rule::carried) {
            self.add_aim(&mut order, node);
        }
        Some(order)
    }

    fn verb(&self, role: Role, phrase: &Node) -> Verb {
        match role {
            Role::Dig | Role::Open => Verb::Dig,
            Role::Tunnel => Verb::Tunnel,
            Role::Travel | Role::Send | Role::Take => Verb::Travel,
            Role::Go
                if self.has(phrase, Role::To)
                    || self.has(phrase, Role::Prep)
                    || self.has(phrase, Role::In) =>
            {
                Verb::Travel
            }
            _ => Verb::Move,
        }
    }

    fn add_aim(&self, order: &mut Order, node: &Node) {
        order.aim = node.clone().into_inner().find_map(|inner| self.aim(&inner));
        order.is_guessed |= children(node, Rule::stray).count() > 1;
        // "2x move west" has its count before the verb.
        let leading: Vec<Token> = self
            .roles
            .of(node)
            .iter()
            .take_while(|token| {
                matches!(
                    token.role,
                    Role::Number | Role::Tens | Role::Multiple | Role::X | Role::Times
                )
            })
            .cloned()
            .collect();
        if node.as_rule() == Rule::aimed && !leading.is_empty() {
            order.is_guessed |= order.count.replace(Count::Times(number(&leading))).is_some();
        }
        // With no count, "north to (3,9)" is as far as that square.
        match (
            child(node, Rule::goal).and_then(|goal| self.aim(&child(&goal, Rule::square)?)),
            &order.verb,
        ) {
            // "To (3,9) by (3,7)" names two.
            (Some(_), _) if matches!(order.aim, Some(Aim::At(Target::At(_)))) => {
                order.is_guessed = true
            }
            (Some(goal), Some(Verb::Move | Verb::Travel)) if order.count.is_none() => {
                (order.verb, order.aim) = (Some(Verb::Travel), Some(goal));
            }
            (Some(_), Some(Verb::Tunnel)) if order.count.is_none() => order.is_guessed = true,
            _ => {}
        }
    }

    fn aim(&self, node: &Node) -> Option<Aim> {
        let tokens = self.roles.of(node);
        let mut numbers =
            tokens.iter().filter(|token| token.role == Role::Number).map(|token| token.value);
        let mut square = || Some(Pos::new(numbers.next()?, numbers.next()?));
        Some(match node.as_rule() {
            Rule::direction => Aim::At(Target::Toward(Direction::ALL[tokens[0].value as usize])),
            Rule::square => Aim::At(Target::At(square()?)),
            Rule::rough_square if tokens[0].role == Role::Cell => {
                let letter = self.words[tokens[0].words.start].text.as_bytes()[0];
                Aim::Rough(Some(Pos::new(u32::from(letter - b'a') + 1, tokens[0].value)))
            }
            Rule::rough_square => {
                Aim::Rough(if self.has(node, Role::Hyphen) { None } else { square() })
            }
            Rule::player => Aim::Player(self.name(node)?),
            Rule::part => Aim::Part(self.name(node)?),
            Rule::around => Aim::Around,
            Rule::same => Aim::Same,
            Rule::opposite => Aim::Opposite,
            Rule::there => Aim::There,
            _ => return None,
        })
    }

    fn name(&self, node: &Node) -> Option<Name> {
        self.words[self.roles.of(node).first()?.words.start].name.clone()
    }

    fn test(&self, node: &Node) -> Option<(Test, bool)> {
        let mut wanted = child(node, Rule::no).is_none();
        let target = || match node.clone().into_inner().find_map(|inner| self.aim(&inner)) {
            Some(Aim::At(target)) => Some(target),
            _ => None,
        };
        let test = match node.as_rule() {
            Rule::bot_test => Test::HasBot,
            Rule::energy_test => {
                let tokens = self.roles.of(node);
                tokens.iter().find(|token| token.role == Role::Currency && token.value == 0)?;
                wanted ^= self.has(node, Role::Below) || self.has(node, Role::AtMost);
                let is_beyond = self.has(node, Role::Above) || self.has(node, Role::AtMost);
                Test::EnergyAtLeast(number(tokens).saturating_add(is_beyond.into()))
            }
            Rule::place_test => Test::StandsAt(target()?.seen_from(Pos::new(0, 0))),
            Rule::square_test => {
                let last = self.roles.of(node).last()?;
                let look = if last.role == Role::Tunnel {
                    Look::Tunnel
                } else {
                    Look::ALL[last.value as usize]
                };
                Test::Square(target()?, look)
            }
            _ => Test::Can(match self.order(&node.clone().into_inner().last()?)? {
                // A stored condition cannot hold an order that a rule has made.
                Order { verb: Some(Verb::Whole(actions)), .. } => actions
                    .into_iter()
                    .next()
                    .filter(|action| !matches!(action, Action::Custom(_)))?,
                Order { verb: Some(verb), aim: Some(Aim::At(target)), .. } => {
                    aim(&verb, target).into_iter().next()?
                }
                _ => return None,
            }),
        };
        Some((test, wanted))
    }
}

fn handling(verb: Role, part: Name) -> Action {
    match verb {
        Role::Attach => Action::Attach(part),
        Role::Detach => Action::Detach(part),
        Role::Drop => Action::Drop(part),
        _ => Action::PickUp(part),
    }
}

/// What a verb does, once, to a target.
pub fn aim(verb: &Verb, target: Target) -> Vec<Action> {
    match (verb, target) {
        (Verb::Travel, Target::At(square)) => vec![Action::GoTo(square)],
        (Verb::Move | Verb::Travel, _) => vec![Action::Move(target)],
        (Verb::Dig, _) => vec![Action::Dig(target)],
        (Verb::Tunnel, _) => vec![Action::Dig(target), Action::Move(target)],
        (Verb::Whole(actions), _) => actions.clone(),
    }
}
