//! Reading, checking, amending and comparing rulesets.

use std::collections::BTreeMap;

use junkbot_text::{excerpt, is_steering, line_at};
use toml::{Table, Value};

use crate::{MAX_HEIGHT, Name, Ruleset};

const JUNK: &str = include_str!("../rulesets/junk.toml");
const SALVAGE: &str = include_str!("../rulesets/salvage.toml");
const ENDING_KEYS: [&str; 3] = ["win_points", "win_shiny", "last_nweek"];
const PART_KEYS: [&str; 3] = ["part_slots", "cargo_slots", "hit_cost"];
const MAX_VALUE: i64 = 1_000_000;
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

fn wrong(key: &str, message: String) -> RulesError {
    RulesError { line: None, key: key.into(), message }
}

fn built_in_table(text: &str) -> Table {
    text.parse().expect("the built-in rulesets are tested")
}

impl Ruleset {
    /// The default ruleset.
    pub fn junk() -> Ruleset {
        Ruleset::from_toml(JUNK).expect("the built-in rulesets are tested")
    }

    /// Junk with Parts and a way to win.
    pub fn salvage() -> Ruleset {
        Ruleset::from_toml(SALVAGE).expect("the built-in rulesets are tested")
    }

    /// Reads a ruleset file. Keys that it leaves out are as in `junk`.
    pub fn from_toml(text: &str) -> Result<Ruleset, RulesError> {
        let given: Table = text.parse().map_err(|error: toml::de::Error| RulesError {
            line: error.span().map(|span| line_at(text, span.start)),
            key: String::new(),
            message: format!("{}. Write each rule as key = value", error.message()),
        })?;
        let mut table = built_in_table(JUNK);
        table.extend(given.into_iter().map(|(key, value)| (key.to_lowercase(), value)));
        Ruleset::from_table(with_slots(table, true)).map_err(|error| error.placed_in(text))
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
        Ruleset::from_table(with_slots(table, self.parts.is_empty()))
    }

    /// Refuses absurd values, by name.
    pub fn check(&self) -> Result<(), RulesError> {
        check_values(&self.table())?;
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
        let mut text = lines(&table);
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
        check_values(&table)?;
        let listed = table.get("parts").and_then(Value::as_table).map_or(0, Table::len);
        let rules: Ruleset = table.try_into().map_err(|error: toml::de::Error| {
            let message = error.to_string().trim().replace('\n', " ");
            // The key at fault, or its table, is the last thing that the message quotes.
            wrong(message.rsplit('`').nth(1).unwrap_or("parts"), message.clone())
        })?;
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
        let lines: Vec<String> = text.lines().map(str::to_lowercase).collect();
        let mut found = None;
        for word in self.key.to_lowercase().split('.') {
            let holds = |line: &String| line.split('#').next().is_some_and(|l| l.contains(word));
            let from = found.unwrap_or(0);
            found = lines.iter().skip(from).position(holds).map(|at| from + at).or(found);
        }
        self.line = found.map(|index| index + 1);
        self
    }
}

/// A ruleset that gains its first Parts takes the keys that go with them from `salvage`.
fn with_slots(mut table: Table, had_no_parts: bool) -> Table {
    if had_no_parts && table.contains_key("parts") {
        for (key, value) in built_in_table(SALVAGE) {
            if PART_KEYS.contains(&key.as_str()) {
                table.entry(key).or_insert(value);
            }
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
        let same = |key: &&String| key.parse::<Name>() == typed.parse::<Name>();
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

fn check_values(table: &Table) -> Result<(), RulesError> {
    let junk = built_in_table(JUNK);
    let known = || junk.keys().map(String::as_str).chain(ENDING_KEYS).chain(PART_KEYS);
    if let Some(key) = table.keys().find(|key| *key != "parts" && !known().any(|k| k == *key)) {
        let advice = match suggestion(key, known()) {
            Some(likely) => format!("Did you mean {likely}?"),
            None => format!("The rules are: {}", known().collect::<Vec<_>>().join(", ")),
        };
        return Err(wrong(key, format!("there is no rule called {key}. {advice}")));
    }
    for (key, value) in dotted(table) {
        let between = |least: i64, most: i64| {
            let fits = value.as_integer().is_some_and(|number| (least..=most).contains(&number));
            (fits, format!("a whole number from {least} to {most}"))
        };
        let (fits, expected) = match key.as_str() {
            "adjacency" => (matches!(value.as_integer(), Some(4 | 8)), "4 or 8".into()),
            "turn_order" => {
                (matches!(value.as_str(), Some("rounds" | "arrival")), "rounds or arrival".into())
            }
            "parts" => (false, "one table for each Part, such as [parts.Drill]".into()),
            "max_energy" => between(1, MAX_VALUE),
            "part_slots" | "cargo_slots" => between(0, 20),
            _ if !key.starts_with("parts.") => between(0, MAX_VALUE),
            _ if key.ends_with(".min_height") => between(0, MAX_HEIGHT.into()),
            _ if key.ends_with(".one_in") => between(0, MAX_VALUE),
            _ if value.is_integer() => between(-MAX_VALUE, MAX_VALUE),
            _ => continue,
        };
        if !fits {
            let value = excerpt(&value.to_string(), 40);
            return Err(wrong(&key, format!("{key} cannot be {value}: it must be {expected}")));
        }
    }
    Ok(())
}
