//! Reading, checking, amending and comparing rulesets.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use junkbot_text::{excerpt, is_steering, line_at};
use toml::de::DeTable;
use toml::{Table, Value};

use crate::keys::{self, wrong};
use crate::{Name, Ruleset, read_rule};

const JUNK: &str = include_str!("../rulesets/junk.toml");
const SALVAGE: &str = include_str!("../rulesets/salvage.toml");
const UNDERMINE: &str = include_str!("../rulesets/undermine.toml");
const MAX_PARTS: usize = 100;

/// What is wrong with a ruleset.
#[derive(Debug, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct RulesError {
    pub line: Option<usize>,
    /// The key at fault, dotted if it belongs to a Part.
    pub key: String,
    pub message: String,
}

/// One key whose value differs between two rulesets. `None` stands for an absent key.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RuleChange {
    pub key: String,
    pub from: Option<Value>,
    pub to: Option<Value>,
}

impl std::fmt::Display for RuleChange {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let shown = |value: &Option<Value>| value.as_ref().map_or("none".into(), Value::to_string);
        write!(f, "{} {} → {}", self.key, shown(&self.from), shown(&self.to))
    }
}

/// The known word that a mistyped one most likely stands for.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = excerpt(typed, 80).to_lowercase();
    let slips = |word: &str| strsim::osa_distance(&typed, &word.to_lowercase());
    let (count, word) = known.into_iter().map(|word| (slips(word), word)).min()?;
    (count <= 1 + typed.len() / 5).then_some(word)
}

fn read_built_in(text: &str) -> Ruleset {
    let mut table: Table = JUNK.parse().expect("the built-in rulesets are tested");
    table.extend(text.parse::<Table>().expect("the built-in rulesets are tested"));
    table.try_into().expect("the built-in rulesets are tested")
}

impl Ruleset {
    /// The default ruleset.
    pub fn junk() -> Ruleset {
        static RULES: LazyLock<Ruleset> = LazyLock::new(|| read_built_in(""));
        RULES.clone()
    }

    /// Junk with Parts and a way to win.
    pub fn salvage() -> Ruleset {
        read_built_in(SALVAGE)
    }

    /// Junk as a game of tunnels, pacts and votes.
    pub fn undermine() -> Ruleset {
        Ruleset::from_toml(UNDERMINE).expect("the built-in rulesets are tested")
    }

    /// Reads a ruleset file. Keys that it leaves out are as in `junk`.
    pub fn from_toml(text: &str) -> Result<Ruleset, RulesError> {
        let given: Table = text.parse().map_err(|error: toml::de::Error| RulesError {
            line: error.span().map(|span| line_at(text, span.start)),
            key: String::new(),
            message: format!("{}. Write each rule as key = value", error.message()),
        })?;
        let mut table = Ruleset::junk().table();
        table.extend(given.into_iter().map(|(key, value)| (key.to_lowercase(), value)));
        let listed = ["rulebook", "rules"]
            .into_iter()
            .find(|key| table.get(*key).is_some_and(Value::is_array));
        let listed = listed.and_then(|key| Some((key, table.remove(key)?)));
        let mut rules = Ruleset::from_table(with_defaults(table, true))
            .map_err(|error| error.placed_in(text))?;
        let Some((key, Value::Array(listed))) = listed else { return Ok(rules) };
        for (place, typed) in listed.iter().enumerate() {
            let refuse =
                |message| wrong(key, format!("rule {}: {message}", place + 1)).placed_in(text);
            let typed = typed.as_str().ok_or_else(|| refuse("write it in \"quotes\"".into()))?;
            rules = rules.with_rule(typed).map_err(|error| refuse(error.message))?;
        }
        Ok(rules)
    }

    /// These rules with one more, as someone typed it, under the next number.
    pub fn with_rule(&self, typed: &str) -> Result<Ruleset, RulesError> {
        let rule = self.read_exactly(typed, &|name| {
            Some(name.clone()).filter(|_| typed.contains(&format!("\"{name}\"")))
        })?;
        if rule
            .sentences()
            .iter()
            .any(|sentence| matches!(sentence, crate::syntax::Sentence::Once(_)))
        {
            return Err(wrong(
                "rulebook",
                "\"Once:\" needs a running game. Write \"When nweek 1 ends,\"".into(),
            ));
        }
        self.enact(self.rulebook.last_number() + 1, &rule)
    }

    /// Reads a rule where nobody can be asked what was meant, so that a guess is an error.
    pub fn read_exactly(
        &self,
        typed: &str,
        find: &dyn Fn(&Name) -> Option<Name>,
    ) -> Result<crate::Rule, RulesError> {
        match read_rule(typed, self, find) {
            Ok(reading) if !reading.is_guessed => Ok(reading.rule),
            Ok(guess) => Err(wrong(
                "rulebook",
                format!("that is not clear. If you mean this, write it so: {}", guess.rule),
            )),
            Err(fault) => {
                let spot: String =
                    fault.sentence.chars().take(fault.spot.end).skip(fault.spot.start).collect();
                Err(wrong("rulebook", format!("at \"{}\", {fault}", excerpt(&spot, 60))))
            }
        }
    }

    /// The value of a key that is a number.
    pub(crate) fn number(&self, key: &str) -> Option<i64> {
        let key = key.replace('"', "");
        dotted(&self.table()).into_iter().find(|(known, _)| *known == key)?.1.as_integer()
    }

    /// These rules with some `KEY=VALUE` settings applied. A Part's keys are dotted, as in
    /// `parts.Drill.one_in=10`.
    pub fn with(&self, settings: &[String]) -> Result<Ruleset, RulesError> {
        let mut table = self.table();
        for setting in settings {
            let Some((key, value)) = setting.split_once('=') else {
                let message = format!("\"{setting}\" is not KEY=VALUE, such as move_cost=12");
                return Err(wrong(setting, message));
            };
            let value = value.trim().parse().unwrap_or_else(|_| Value::from(value.trim()));
            set(&mut table, key, value)?;
        }
        Ruleset::from_table(with_defaults(table, self.parts.is_empty()))
    }

    /// Refuses absurd values, by name.
    pub fn check(&self) -> Result<(), RulesError> {
        keys::check(&self.table(), Ruleset::KEYS, "")?;
        self.check_rulebook()?;
        if self.parts.len() > MAX_PARTS {
            return Err(wrong("parts", format!("a ruleset can have at most {MAX_PARTS} Parts")));
        }
        for (name, part) in &self.parts {
            let key = format!("parts.{name}");
            let plain = |c: char| c.is_alphanumeric() || " -'".contains(c);
            if !name.as_str().chars().all(plain) || name.folded().split(' ').any(|w| w == "to") {
                let advice = "use letters, digits, spaces and hyphens, and not the word \"to\"";
                return Err(wrong(&key, format!("orders could not name \"{name}\": {advice}")));
            }
            if part.description.contains(is_steering) || part.description.len() > 300 {
                let message = format!("describe {name} in one line of at most 300 characters");
                return Err(wrong(&key, message));
            }
        }
        if !self.parts.is_empty() && (self.part_slots == 0 || self.cargo_slots == 0) {
            let message = "with Parts in play, part_slots and cargo_slots must be at least 1";
            return Err(wrong("part_slots", message.into()));
        }
        Ok(())
    }

    /// The ruleset as a file, one key a line and one table a Part, under `prefix`.
    pub fn to_toml(&self, prefix: &str) -> String {
        let mut table = self.table();
        let lines = |table: &Table| -> String {
            table.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
        };
        let parts = table.remove("parts");
        table.remove("rulebook");
        let mut text = lines(&table);
        if !self.rulebook.is_empty() {
            text += &format!("\n[{prefix}rulebook]\n");
        }
        for (number, rule) in self.rulebook.iter() {
            text += &format!("{number} = {}\n", Value::from(rule.as_str()));
        }
        for (name, part) in parts.as_ref().and_then(Value::as_table).into_iter().flatten() {
            text += &format!("\n[{prefix}parts.\"{name}\"]\n");
            text += &part.as_table().map(lines).unwrap_or_default();
        }
        text
    }

    /// Every key whose value differs in `newer`.
    pub fn changes(&self, newer: &Ruleset) -> Vec<RuleChange> {
        let mut values: BTreeMap<String, (Option<Value>, Option<Value>)> = BTreeMap::new();
        for (key, value) in dotted(&self.table()) {
            values.entry(key).or_default().0 = Some(value);
        }
        for (key, value) in dotted(&newer.table()) {
            values.entry(key).or_default().1 = Some(value);
        }
        let differing = values.into_iter().filter(|(_, (from, to))| from != to);
        differing.map(|(key, (from, to))| RuleChange { key, from, to }).collect()
    }

    /// These rules with the new value of each change.
    pub fn amended(&self, changes: &[RuleChange]) -> Result<Ruleset, RulesError> {
        let mut values = dotted(&self.table());
        values.retain(|(key, _)| changes.iter().all(|change| change.key != *key));
        values.extend(changes.iter().filter_map(|c| Some((c.key.clone(), c.to.clone()?))));
        let mut table = Table::new();
        values.into_iter().try_for_each(|(key, value)| set(&mut table, &key, value))?;
        Ruleset::from_table(table)
    }

    fn table(&self) -> Table {
        Table::try_from(self).expect("a ruleset is made of what TOML can hold")
    }

    fn from_table(table: Table) -> Result<Ruleset, RulesError> {
        keys::check(&table, Ruleset::KEYS, "")?;
        let listed = table.get("parts").and_then(Value::as_table).map_or(0, Table::len);
        // The keys and values are sound, so only a Part's name can be at fault.
        let rules: Ruleset =
            table.try_into().map_err(|e: toml::de::Error| wrong("parts", e.message().into()))?;
        if rules.parts.len() < listed {
            return Err(wrong("parts", "two Parts have the same name: rename one".into()));
        }
        rules.check()?;
        Ok(rules)
    }
}

impl RulesError {
    /// Finds the line of the key at fault in the text that the ruleset came from.
    pub fn placed_in(mut self, text: &str) -> RulesError {
        let Ok(document) = DeTable::parse(text) else { return self };
        let mut table = Some(document.get_ref());
        for word in self.key.to_lowercase().split('.') {
            let mut entries = table.into_iter().flatten();
            let Some((key, value)) = entries.find(|(key, _)| key.get_ref().to_lowercase() == word)
            else {
                break;
            };
            self.line = Some(line_at(text, key.span().start));
            table = value.get_ref().as_table();
        }
        self
    }
}

/// A ruleset that gains its first Parts takes the keys that go with them from `salvage`, and one
/// with voting shows the keys for that.
fn with_defaults(mut table: Table, had_no_parts: bool) -> Table {
    if table.get("voting") == Some(&Value::Boolean(true)) {
        let junk = Ruleset::junk();
        for (key, value) in [
            ("proposal_bandwidth", junk.proposal_price()),
            ("pass_percent", junk.majority()),
            ("quorum", junk.quorum_among(u32::MAX)),
        ] {
            table.entry(key).or_insert(value.into());
        }
    }
    if had_no_parts && table.contains_key("parts") {
        let Ruleset { part_slots, cargo_slots, hit_cost, .. } = Ruleset::salvage();
        let with_parts = Ruleset { part_slots, cargo_slots, hit_cost, ..Ruleset::junk() };
        for (key, value) in with_parts.table() {
            table.entry(key).or_insert(value);
        }
    }
    table
}

fn set(mut table: &mut Table, dotted_key: &str, value: Value) -> Result<(), RulesError> {
    let mut path: Vec<String> = Vec::new();
    for (depth, word) in dotted_key.splitn(4, '.').enumerate() {
        let word = word.trim().trim_matches('"');
        path.push(if depth == 1 { word.into() } else { word.to_lowercase() });
    }
    while !path.is_empty() {
        let typed = path.remove(0);
        let same = |key: &&String| typed.parse::<Name>().is_ok_and(|name| key.parse() == Ok(name));
        let key = table.keys().find(same).cloned().unwrap_or(typed);
        if path.is_empty() {
            table.insert(key, value);
            break;
        }
        let inner = table.entry(key).or_insert_with(|| Table::new().into()).as_table_mut();
        table = inner.ok_or_else(|| wrong(dotted_key, format!("there is no rule {dotted_key}")))?;
    }
    Ok(())
}

fn dotted(table: &Table) -> Vec<(String, Value)> {
    let leaves = |(key, value): (&String, &Value)| match value.as_table() {
        Some(inner) => dotted(inner).into_iter().map(|(k, v)| (format!("{key}.{k}"), v)).collect(),
        None => vec![(key.clone(), value.clone())],
    };
    table.iter().flat_map(leaves).collect()
}
