//! Format 2 of a state file: format 1, and what rules and votes add to it.

use std::collections::BTreeMap;

use junkbot_engine::{Marks, Motion};
use junkbot_rules::{Name, Pos, Proposal, Rule, Rulebook};
use junkbot_text::line_at;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::v1;
use crate::{Flaw, State};

const NEW_KEYS: [&str; 4] = ["last_number", "ballot", "marks", "counters"];
/// The keys of a ruleset that format 1 lacks.
pub(crate) const NEW_RULES: [&str; 6] =
    ["rounds", "voting", "proposal_bandwidth", "pass_percent", "quorum", "rulebook"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Additions {
    last_number: u32,
    ballot: BTreeMap<String, MotionV2>,
    marks: BTreeMap<String, Marks>,
    counters: BTreeMap<Name, BTreeMap<Name, u32>>,

    rounds: u32,
    voting: bool,
    proposal_bandwidth: Option<u32>,
    pass_percent: Option<u32>,
    quorum: Option<u32>,
    rulebook: Rulebook,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MotionV2 {
    author: Name,
    title: Option<String>,
    text: Rule,
}

fn take_additions(file: &mut DeTable) -> Result<Additions, toml::de::Error> {
    let mut taken: DeTable =
        NEW_KEYS.into_iter().filter_map(|key| file.remove_entry(key)).collect();
    if let Some(DeValue::Table(rules)) = file.get_mut("rules").map(Spanned::get_mut) {
        taken.extend(NEW_RULES.into_iter().filter_map(|key| rules.remove_entry(key)));
    }
    Additions::deserialize(Deserializer::from(Spanned::new(0..0, taken)))
}

pub fn read(text: &str) -> Result<State, Flaw> {
    let (mut state, added) = v1::read_without(text, take_additions)?;
    let near = |word: &str, message: &dyn ToString| {
        Flaw::new(text.find(word).map(|at| line_at(text, at)), message.to_string())
    };
    let State { rules, world, .. } = &mut state;
    (rules.rounds, rules.voting, rules.rulebook) = (added.rounds, added.voting, added.rulebook);
    (rules.proposal_bandwidth, rules.pass_percent) = (added.proposal_bandwidth, added.pass_percent);
    rules.quorum = added.quorum;
    rules.check().map_err(|error| near(&error.key, &error.message))?;
    world.last_number = added.last_number;
    for (key, MotionV2 { author, title, text }) in added.ballot {
        let number = key.parse().map_err(|_| near(&key, &"a proposal goes by a number"))?;
        world.ballot.insert(number, Motion { author, proposal: Proposal { title, text } });
    }
    for (key, marks) in added.marks {
        let at: Pos = key.parse().map_err(|message| near(&key, &message))?;
        marks.into_iter().for_each(|(name, mark)| world.set_mark(at, &name, Some(mark)));
    }
    for (player, counters) in added.counters {
        let unknown = || near("[counters]", &format!("there is no player called {player}"));
        let id = world.find(&player).ok_or_else(unknown)?;
        counters.iter().for_each(|(name, number)| world[id].set_counter(name, *number));
    }
    world.check(rules).map_err(|error| Flaw::new(None, error))?;
    Ok(state)
}
