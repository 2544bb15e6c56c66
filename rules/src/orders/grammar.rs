//! Runs the grammar over words.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use pest::Parser;
use pest::iterators::Pair;

use super::Word;

#[derive(pest_derive::Parser)]
#[grammar = "orders/grammar.pest"]
#[grammar = "orders/request.pest"]
struct Grammar;

/// Every word that an order can hold.
pub static DICTIONARY: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let quoted = include_str!("grammar.pest").split('"').skip(1).step_by(2);
    quoted.flat_map(str::split_whitespace).collect()
});

/// Words in the form that the grammar reads.
pub struct Phrase<'a> {
    pub words: &'a [Word],
    text: String,
    starts: Vec<usize>,
}

impl<'a> Phrase<'a> {
    pub fn new(words: &'a [Word]) -> Phrase<'a> {
        let mut phrase = Phrase { words, text: String::new(), starts: Vec::new() };
        for word in words {
            phrase.starts.push(phrase.text.len());
            phrase.text.push_str(&word.text);
            phrase.text.push(' ');
        }
        phrase
    }

    pub fn parse(&self, rule: Rule) -> Option<Pair<'_, Rule>> {
        // Each "if" can nest, and the parser recurses.
        const MAX_IFS: usize = 8;
        let opens = |pair: &[Word]| {
            pair[0].text == "if" && !matches!(pair[1].text.as_str(), "possible" | "able")
        };
        let tried = self.text.matches("if i can , ").count();
        if self.words.windows(2).filter(|pair| opens(pair)).count() > MAX_IFS + tried.min(100) {
            return None;
        }
        Grammar::parse(rule, &self.text).ok()?.next()
    }

    /// How many words at the start a rule takes.
    pub fn reach(&self, rule: Rule) -> Option<usize> {
        self.parse(rule).map(|pair| self.range(&pair).end)
    }

    /// The words that a pair covers.
    pub fn range(&self, pair: &Pair<Rule>) -> std::ops::Range<usize> {
        let index = |offset: usize| self.starts.partition_point(|&start| start < offset);
        index(pair.as_span().start())..index(pair.as_span().end())
    }
}
