//! The names that a sentence can use: keys, counters, Parts and players.

use super::phrase::Token;
use super::words::{has_capital, stem};
use crate::syntax::Sentence;
use crate::{Name, Rule, Ruleset};

const MOST_NAME_WORDS: usize = 4;

#[derive(Clone)]
pub struct Names<'a> {
    pub(super) rules: &'a Ruleset,
    find_player: &'a dyn Fn(&Name) -> Option<Name>,
    /// Counters and marks.
    counters: Vec<Name>,
    /// The last that this proposal has made.
    pub(super) newest_counter: Option<Name>,
    parts: Vec<Name>,
}

impl<'a> Names<'a> {
    pub fn of(rules: &'a Ruleset, find_player: &'a dyn Fn(&Name) -> Option<Name>) -> Names<'a> {
        let counters = rules.rulebook.counters().into_iter().chain(rules.rulebook.marks());
        Names {
            rules,
            find_player,
            counters: counters.cloned().collect(),
            newest_counter: None,
            parts: rules.parts.keys().cloned().collect(),
        }
    }

    pub(super) fn with_counter(&self, name: &str) -> Names<'a> {
        let mut names = self.clone();
        names.counters.extend(name.parse());
        names.newest_counter = name.parse().ok();
        names
    }

    /// Takes in what an earlier sentence of the same proposal makes.
    pub fn learn(&mut self, rule: &Rule) {
        for sentence in rule.sentences() {
            match sentence {
                Sentence::Declaration => {
                    self.counters.extend(rule.0.counters.iter().chain(&rule.0.marks).cloned());
                    self.newest_counter = rule.0.counters.first().cloned();
                }
                Sentence::Part(name, _) => self.parts.push(name.clone()),
                _ => {}
            }
        }
    }

    /// The grammar takes any word for a counter or a key, so a reading counts only if it is one.
    pub fn knows_all_of(&self, rule: &Rule) -> bool {
        match rule.sentences() {
            [Sentence::Declaration, ..] => true,
            [Sentence::Set { key, .. }] => {
                key.contains(['_', '.']) || Ruleset::keys().any(|known| known == key)
            }
            _ => {
                rule.0.counters.iter().chain(&rule.0.marks).all(|name| self.counters.contains(name))
            }
        }
    }

    pub(super) fn is_counter(&self, word: &str) -> bool {
        self.counters.iter().any(|counter| stem(counter.as_str()) == stem(word))
    }

    pub(super) fn is_part(&self, words: &str) -> bool {
        self.parts.iter().any(|part| stem(part.as_str()) == stem(words))
    }

    /// The name that some words begin with, and how many of them it takes. A name does not take over
    /// an everyday phrase of so many words, unless it has its capital.
    pub(super) fn token(
        &self,
        words: &[&str],
        everyday: Option<usize>,
        follows_number: bool,
    ) -> Option<(Token, usize)> {
        let has_capital = has_capital(words[0]);
        let named = |length: usize| {
            let typed = words[..length].join(" ");
            let typed = typed.trim_matches(['"', '\'']).trim_end_matches("'s");
            let same = |known: &&Name| stem(known.as_str()) == stem(typed);
            let quoted = |name: &Name| format!("\"{}\"", name.as_str().replace('"', "\"\""));
            let token = if let Some(part) = self.parts.iter().find(same) {
                Token { idea: "partname", text: quoted(part) }
            } else if let Some(counter) = self.counters.iter().find(same) {
                Token { idea: "counted", text: counter.to_string() }
            } else {
                let player = (self.find_player)(&typed.parse().ok()?)
                    .filter(|_| everyday.is_none_or(|own| own < length))?;
                Token { idea: "named", text: format!("player {}", quoted(&player)) }
            };
            Some((token, length)).filter(|_| {
                has_capital || follows_number || everyday.is_none_or(|own| own < length)
            })
        };
        let key = || {
            let typed = words[0].to_lowercase();
            let is_key = typed.contains('_') || ["rounds", "adjacency"].contains(&&*typed);
            is_key.then_some((Token { idea: "key", text: typed }, 1))
        };
        (1..=MOST_NAME_WORDS.min(words.len())).rev().find_map(named).or_else(key)
    }
}
