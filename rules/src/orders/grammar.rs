//! Runs the grammar over the roles of a sentence.

use std::ops::Range;

use pest::Parser;
use pest::iterators::{Pair, Pairs};

use super::lexicon::Token;

#[derive(pest_derive::Parser)]
#[grammar = "orders/grammar.pest"]
struct Grammar;

pub type Node<'a> = Pair<'a, Rule>;

/// Tokens in the form that the grammar reads.
pub struct Roles<'a> {
    tokens: &'a [Token],
    text: String,
    starts: Vec<usize>,
}

impl<'a> Roles<'a> {
    pub fn new(tokens: &'a [Token]) -> Roles<'a> {
        let mut roles =
            Roles { tokens, text: String::new(), starts: Vec::with_capacity(tokens.len()) };
        for token in tokens {
            roles.starts.push(roles.text.len());
            roles.text.extend([token.role.into(), " "]);
        }
        roles
    }

    /// What a rule finds in them.
    pub fn parse(&self, rule: Rule) -> Option<Pairs<'_, Rule>> {
        Some(Grammar::parse(rule, &self.text).ok()?.next()?.into_inner())
    }

    /// The tokens that a node covers.
    pub fn range(&self, node: &Node) -> Range<usize> {
        let index = |offset: usize| self.starts.partition_point(|&start| start < offset);
        index(node.as_span().start())..index(node.as_span().end())
    }

    pub fn of(&self, node: &Node) -> &'a [Token] {
        &self.tokens[self.range(node)]
    }
}

pub fn children<'a>(node: &Node<'a>, rule: Rule) -> impl Iterator<Item = Node<'a>> + use<'a> {
    node.clone().into_inner().filter(move |inner| inner.as_rule() == rule)
}

pub fn child<'a>(node: &Node<'a>, rule: Rule) -> Option<Node<'a>> {
    children(node, rule).next()
}
