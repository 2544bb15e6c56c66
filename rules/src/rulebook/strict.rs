//! Reads the strict spelling of a rule into its sentences.

use std::str::FromStr;
use std::sync::Arc;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::Parsed;
use super::syntax::*;
use crate::{Name, Part, Pos};

#[derive(pest_derive::Parser)]
#[grammar = "rulebook/strict.pest"]
struct Grammar;

pub type Node<'t> = Pair<'t, Rule>;

/// The game's own terms, which keep their capitals.
const TERMS: [&str; 14] = [
    "Height", "Size", "Mound", "Shiny", "Thing", "Things", "Energy", "Filled", "Open", "Empty",
    "Part", "Parts", "Collapse", "Kept",
];

/// The sentences of a text, or how many of its bytes could be read.
pub fn nodes(text: &str) -> Result<Vec<Node<'_>>, usize> {
    match Grammar::parse(Rule::text, text) {
        Ok(nodes) => Ok(nodes.filter(|node| node.as_rule() != Rule::EOI).collect()),
        Err(error) => match error.location {
            InputLocation::Pos(at) | InputLocation::Span((at, _)) => Err(at),
        },
    }
}

/// Takes any capitals and spacing, and gives the rule in the right ones.
pub fn parse(text: &str) -> Result<super::Rule, usize> {
    let nodes = nodes(text)?;
    let named = |kinds: &[Rule]| {
        let all = nodes.iter().flat_map(|node| node.clone().into_inner().flatten());
        all.filter(|node| kinds.contains(&node.as_rule()))
            .map(|node| name_in(&node))
            .collect::<Option<_>>()
    };
    let parsed = || {
        Some(Parsed {
            text: nodes.iter().map(spell).collect::<Vec<_>>().join(" "),
            sentences: nodes.iter().map(sentence).collect::<Option<_>>()?,
            counters: named(&[Rule::counter, Rule::new_counter])?,
            marks: named(&[Rule::mark_player, Rule::mark_number, Rule::new_mark])?,
        })
    };
    parsed().map(|parsed| super::Rule(Arc::new(parsed))).ok_or(0)
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn spell(node: &Node) -> String {
    let (text, start) = (node.as_str().trim_end(), node.as_span().start());
    if node.as_rule() == Rule::prose {
        return text.into();
    }
    let plain = |words: &str| -> String {
        let term = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
            let known = TERMS.iter().find(|term| term.eq_ignore_ascii_case(word));
            known.map_or(piece.to_lowercase(), |term| format!("{term}{}", &piece[word.len()..]))
        };
        words.split_inclusive(' ').map(term).collect()
    };
    let (mut spelt, mut copied) = (String::new(), 0);
    for leaf in node.clone().into_inner().flatten() {
        let own = match leaf.as_rule() {
            Rule::quoted => leaf.as_str().into(),
            Rule::name => capitalised(&leaf.as_str().to_lowercase()),
            Rule::blank => leaf.as_str().to_uppercase(),
            Rule::word | Rule::value => leaf.as_str().to_lowercase(),
            Rule::key => {
                let (first, rest) =
                    leaf.as_str().split_at(leaf.as_str().find('.').unwrap_or(leaf.as_str().len()));
                first.to_lowercase() + rest
            }
            // "1 point", and "2 points".
            Rule::money | Rule::tally => {
                let is_one = text[..leaf.as_span().start() - start].ends_with(" 1 ");
                word::<Stock>(&leaf)
                    .map(|stock| stock.words(if is_one { 1 } else { 2 }).into())
                    .unwrap_or_default()
            }
            _ => continue,
        };
        spelt.extend([plain(&text[copied..leaf.as_span().start() - start]), own]);
        copied = leaf.as_span().end() - start;
    }
    capitalised(&(spelt + &plain(&text[copied..])))
}

fn child<'t>(node: &Node<'t>, kind: Rule) -> Option<Node<'t>> {
    node.clone().into_inner().find(|inner| inner.as_rule() == kind)
}

fn children<'t>(node: &Node<'t>, kind: Rule) -> impl Iterator<Item = Node<'t>> {
    node.clone().into_inner().filter(move |inner| inner.as_rule() == kind)
}

fn first<'t>(node: &Node<'t>) -> Option<Node<'t>> {
    node.clone().into_inner().next()
}

fn last<'t>(node: &Node<'t>) -> Option<Node<'t>> {
    node.clone().into_inner().next_back()
}

fn word<T: FromStr>(node: &Node) -> Option<T> {
    node.as_str().trim().parse().ok()
}

fn word_in<T: FromStr>(node: &Node, kind: Rule) -> Option<T> {
    word(&child(node, kind)?)
}

/// The name that a node holds, bare or in quotes.
pub fn name_in(node: &Node) -> Option<Name> {
    match child(node, Rule::quoted) {
        Some(quoted) => {
            let text = quoted.as_str();
            text[1..text.len() - 1].replace("\"\"", "\"").parse().ok()
        }
        None => capitalised(&child(node, Rule::name)?.as_str().to_lowercase()).parse().ok(),
    }
}

fn sentence(node: &Node) -> Option<Sentence> {
    let Some(node) = &first(node) else { return Some(Sentence::Prose) };
    Some(match node.as_rule() {
        Rule::set => {
            let text = |kind| Some(child(node, kind)?.as_str().to_lowercase());
            Sentence::Set { key: text(Rule::key)?, value: text(Rule::value)? }
        }
        Rule::repeal => Sentence::Repeal(word_in(node, Rule::number)?),
        Rule::once => Sentence::Once(clause(&last(node)?)?),
        Rule::when => Sentence::When(trigger(&first(node)?)?, clause(&last(node)?)?),
        Rule::cost => Sentence::Cost {
            deed: word_in(node, Rule::priced)?,
            amount: amount(&child(node, Rule::amount)?)?,
            sign: word_in(node, Rule::sign),
            condition: condition_in(node)?,
        },
        Rule::ban => {
            let own = || Some(Deed::Use(name_in(&child(node, Rule::order_name)?)?));
            Sentence::Ban(word_in(node, Rule::deed).or_else(own)?, condition_in(node)?)
        }
        Rule::declaration => Sentence::Declaration,
        Rule::part => Sentence::Part(name_in(node)?, part(node)?),
        _ => {
            let signature = child(node, Rule::signature)?;
            let paid_in = node.clone().into_inner().find_map(|inner| stock(&inner));
            Sentence::Order(NewOrder {
                word: child(&signature, Rule::word)?.as_str().to_lowercase().parse().ok()?,
                blanks: children(&signature, Rule::blank)
                    .map(|blank| word(&blank))
                    .collect::<Option<_>>()?,
                price: word_in(node, Rule::number).zip(paid_in),
                clause: clause(&last(node)?)?,
            })
        }
    })
}

fn trigger(node: &Node) -> Option<Trigger> {
    match node.as_rule() {
        Rule::each_end => Some(Trigger::Every(1)),
        Rule::every => word_in(node, Rule::divisor).map(Trigger::Every),
        Rule::one_end => word_in(node, Rule::number).map(Trigger::EndOf),
        _ => word(node),
    }
}

fn part(node: &Node) -> Option<Part> {
    let mut part = Part { one_in: word_in(node, Rule::number)?, ..Part::default() };
    for power in node.clone().into_inner() {
        let number: i32 = word_in(&power, Rule::number).unwrap_or(0);
        let signed = if word_in(&power, Rule::sign) == Some(Sign::Less) { -number } else { number };
        let effects = &mut part.effects;
        match power.as_rule() {
            Rule::min_height => part.min_height = number.try_into().unwrap_or(u8::MAX),
            Rule::move_cost => effects.move_cost = signed,
            Rule::dig_cost => effects.dig_cost = signed,
            Rule::max_energy => effects.max_energy = signed,
            Rule::solar_energy => effects.solar_energy = signed,
            Rule::tunnel_energy => effects.tunnel_energy = signed,
            Rule::points_per_nweek => effects.points_per_nweek = signed,
            Rule::shiny_luck => effects.shiny_luck = number - 1,
            Rule::part_luck => effects.part_luck = number - 1,
            Rule::shove => effects.shove = true,
            Rule::anchor => effects.anchor = true,
            Rule::prop => effects.prop = true,
            _ => {}
        }
    }
    Some(part)
}

fn clause(node: &Node) -> Option<Clause> {
    let is_effect =
        |inner: &Node| !matches!(inner.as_rule(), Rule::for_each | Rule::condition | Rule::chance);
    Some(Clause {
        is_for_each: child(node, Rule::for_each).is_some(),
        condition: condition_in(node)?,
        one_time_in: child(node, Rule::chance).and_then(|chance| word_in(&chance, Rule::divisor)),
        effects: node
            .clone()
            .into_inner()
            .filter(is_effect)
            .map(|inner| effect(&inner))
            .collect::<Option<_>>()?,
    })
}

fn condition_in(node: &Node) -> Option<Condition> {
    let alternatives = children(node, Rule::condition).flat_map(Node::into_inner);
    alternatives.map(|all| all.into_inner().map(|inner| test(&inner)).collect()).collect()
}

fn test(node: &Node) -> Option<Test> {
    let is_wanted = child(node, Rule::not).or(child(node, Rule::none)).is_none();
    Some(match node.as_rule() {
        Rule::another => Test::Another(is_wanted, traits(node)?),
        Rule::square_is => {
            let near = || word_in(&child(node, Rule::within)?, Rule::number).map(Look::Within);
            Test::Square(is_wanted, word_in(node, Rule::look).or_else(near)?)
        }
        Rule::compare => {
            let comparison = word_in(node, Rule::comparison).unwrap_or(Comparison::Exactly);
            Test::Compare(amount(&first(node)?)?, comparison, amount(&last(node)?)?)
        }
        Rule::player_is => Test::Is(who(&first(node)?)?, traits(node)?.pop()?),
        _ => Test::Same(who(&first(node)?)?, is_wanted, who(&last(node)?)?),
    })
}

fn traits(node: &Node) -> Option<Vec<Trait>> {
    let one = |node: Node| {
        let is_denial =
            |inner: Node| matches!(inner.as_rule(), Rule::not | Rule::lacks | Rule::without);
        let said = &last(&node)?;
        let kind = match said.as_rule() {
            Rule::situation => TraitKind::Is(word(said)?),
            Rule::within => TraitKind::Within(word_in(said, Rule::number)?),
            Rule::has_bot => TraitKind::HasBot,
            Rule::part_name => TraitKind::HasPart(name_in(said)?),
            Rule::has_most => TraitKind::HasMost(stock(&last(said)?)?),
            Rule::has_least => TraitKind::HasLeast(stock(&last(said)?)?),
            _ => TraitKind::Has(
                word_in(said, Rule::comparison)?,
                word_in(said, Rule::number)?,
                stock(&last(said)?)?,
            ),
        };
        Some(Trait { is_wanted: !node.into_inner().any(is_denial), kind })
    };
    children(node, Rule::predicate).chain(children(node, Rule::adjunct)).map(one).collect()
}

fn who(node: &Node) -> Option<Who> {
    Some(match node.as_rule() {
        Rule::role => Who::Role(word(node)?),
        Rule::mark_player => Who::Mark(name_in(node)?),
        Rule::named => Who::Named(name_in(node)?),
        _ => Who::Group {
            is_random: child(node, Rule::random).is_some(),
            is_others: child(node, Rule::others).is_some(),
            traits: traits(node)?,
        },
    })
}

fn stock(node: &Node) -> Option<Stock> {
    match node.as_rule() {
        Rule::counter => name_in(node).map(Stock::Counter),
        Rule::money | Rule::tally => word(node),
        _ => None,
    }
}

fn amount(node: &Node) -> Option<Amount> {
    let share = child(node, Rule::share);
    let node = share.as_ref().unwrap_or(node);
    let is_quantity = |inner: &Node| !matches!(inner.as_rule(), Rule::number | Rule::divisor);
    let of = match node.clone().into_inner().find(is_quantity) {
        Some(inner) => Some(quantity(&inner)?),
        None => None,
    };
    let per = if share.is_some() { 100 } else { word_in(node, Rule::divisor).unwrap_or(1) };
    Some(Amount { times: word_in(node, Rule::number).unwrap_or(1), of, per })
}

fn quantity(node: &Node) -> Option<Quantity> {
    Some(match node.as_rule() {
        Rule::stock_of => Quantity::Of(who(&first(node)?)?, stock(&last(node)?)?),
        Rule::their => Quantity::Their(stock(&last(node)?)?),
        Rule::roll => Quantity::Roll(word_in(node, Rule::divisor)?),
        Rule::mark_number => Quantity::Mark(name_in(node)?),
        _ => Quantity::Figure(word(node)?),
    })
}

/// An amount, and what it is paid in.
fn sum(node: &Node) -> Option<(Amount, Stock)> {
    let node = &child(node, Rule::sum)?;
    let amount = amount(&first(node)?)?;
    let paid_in = match (stock(&last(node)?), &amount.of) {
        (Some(named), _) => named,
        (None, Some(Quantity::Of(_, own) | Quantity::Their(own))) => own.clone(),
        _ => return None,
    };
    (!matches!(paid_in, Stock::Digs | Stock::Moves | Stock::Parts)).then_some((amount, paid_in))
}

fn place(node: &Node) -> Option<Place> {
    Some(match node.as_rule() {
        Rule::under => Place::Under(who(&first(node)?)?),
        Rule::here => Place::Here,
        Rule::at => Place::At(Pos::new(word(&first(node)?)?, word(&last(node)?)?)),
        _ if child(node, Rule::random).is_some() => Place::Random(word_in(node, Rule::square_kind)),
        _ => Place::Each(word_in(node, Rule::square_kind)),
    })
}

fn effect(node: &Node) -> Option<Effect> {
    let (subject, said) = (&first(node)?, &last(node)?);
    Some(match node.as_rule() {
        Rule::collapse => Effect::Collapse(word(subject)?),
        Rule::set_number => Effect::MarkNumber(name_in(subject)?, amount(said)?),
        Rule::set_player => Effect::MarkPlayer(name_in(subject)?, who(said)?),
        Rule::befall => Effect::Player(who(subject)?, fate(said)?),
        _ => Effect::Square(
            place(subject)?,
            match said.as_rule() {
                Rule::rises => Reshaping::Rises(amount(&last(said)?)?),
                Rule::sinks => Reshaping::Sinks(amount(&last(said)?)?),
                Rule::fills => Reshaping::Fills,
                _ => Reshaping::Opens,
            },
        ),
    })
}

fn fate(node: &Node) -> Option<Fate> {
    let part = || match child(node, Rule::part_name) {
        Some(named) => name_in(&named).map(Some),
        None => Some(None),
    };
    Some(match node.as_rule() {
        Rule::gains => sum(node).map(|(amount, stock)| Fate::Gains(amount, stock))?,
        Rule::loses => sum(node).map(|(amount, stock)| Fate::Loses(amount, stock))?,
        Rule::pays => {
            let (amount, stock) = sum(node)?;
            Fate::Pays(amount, stock, who(&last(node)?)?)
        }
        Rule::is_set => Fate::IsSet(stock(&first(node)?)?, amount(&last(node)?)?),
        Rule::gains_part => Fate::GainsPart(part()?),
        Rule::loses_part => Fate::LosesPart(part()?),
        Rule::loses_bot => Fate::LosesBot,
        Rule::is_moved => Fate::IsMoved(place(&last(node)?)?),
        Rule::swaps => Fate::Swaps(who(&last(node)?)?),
        _ => Fate::Wins,
    })
}
