//! Arguments that several commands share: orders, a ruleset, a Grid.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use junkbot_engine::{Dice, Grid};
use junkbot_host::Style;
use junkbot_host::input::{self, MEGABYTE};
use junkbot_rules::Ruleset;
use junkbot_state::read_map;

use crate::failure::{Failure, Outcome};

/// Orders from a file or standard input, and what to call their source.
pub fn orders(path: Option<&Path>) -> Outcome<(String, &Path)> {
    if path.is_none() && io::stdin().is_terminal() {
        note!("Type the orders, then Ctrl-D.");
    }
    Ok((input::orders(path.unwrap_or("-".as_ref()))?, path.unwrap_or("the orders".as_ref())))
}

/// A house bot's style.
pub fn style() -> impl TypedValueParser<Value = Style> {
    let styles = [
        ("planner", "Tries plans on the engine, under whatever rules are in force"),
        ("surface", "A planner that never enters a tunnel"),
        ("careful", "Digs without bringing the roof down, and ends each nweek in the sun"),
        ("random", "Digs and moves at random"),
    ];
    PossibleValuesParser::new(styles.map(|(name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| name.parse())
}

/// A built-in ruleset by name, or a ruleset file.
pub fn ruleset(source: &Path) -> Outcome<Ruleset> {
    read_ruleset(source, |_, _| Ok(()))
}

/// The same, to replace the rules of a running game.
pub fn new_ruleset(source: &Path) -> Outcome<Ruleset> {
    read_ruleset(source, input::require_rules)
}

fn read_ruleset(source: &Path, check: fn(&Path, &str) -> junkbot_host::Result) -> Outcome<Ruleset> {
    match source.to_str().map(str::to_lowercase).as_deref() {
        Some("junk") => Ok(Ruleset::junk()),
        Some("salvage") => Ok(Ruleset::salvage()),
        Some("undermine") => Ok(Ruleset::undermine()),
        _ => {
            let text = input::text(source, MEGABYTE).map_err(|error| {
                Failure::from(error).hint("give undermine, salvage, junk, or a TOML file of rules")
            })?;
            check(source, &text)?;
            Ok(input::ruleset(source, &text)?)
        }
    }
}

/// The options that choose a ruleset.
#[derive(clap::Args)]
pub struct RulesChoice {
    /// The ruleset: undermine, salvage, junk, or a TOML file
    #[arg(long, value_name = "RULES")]
    rules: Option<std::path::PathBuf>,
    /// Changes a rule, as in move_cost=12
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Adds a rule, as in "When a bot digs, the player gains 1 point."
    #[arg(long, value_name = "TEXT")]
    rule: Vec<String>,
}

impl RulesChoice {
    pub fn or(&self, default: Ruleset) -> Outcome<Ruleset> {
        let base = self.rules.as_deref().map_or(Ok(default), ruleset)?;
        let with_rules =
            |rules| self.rule.iter().try_fold(rules, |rules: Ruleset, rule| rules.with_rule(rule));
        base.with(&self.set).and_then(with_rules).map_err(Failure::new)
    }
}

/// The options that choose a Grid.
#[derive(clap::Args)]
pub struct GridChoice {
    /// A map: a row of Heights a line, top row first
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    map: Option<std::path::PathBuf>,
    /// Generates a Grid of this size, as in 32x24
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    let side = |side: &str| side.trim().parse::<u64>().ok().map(|n| n.min(u32::MAX.into()) as u32);
    side(width).zip(side(height)).ok_or("write a width and a height, such as 32x24")
}

impl GridChoice {
    pub fn or(&self, default: Grid, secret: &str) -> Outcome<Grid> {
        match (&self.map, self.size) {
            (Some(path), _) => read_map(&input::text(path, 200 * MEGABYTE)?)
                .map_err(|flaw| Failure::new(flaw.in_file(path))),
            // No nweek is played with the dice of nweek 0, so the Grid gives no roll away.
            (_, Some((width, height))) => {
                Grid::generated(width, height, &Dice::for_nweek(secret, 0)).map_err(Failure::new)
            }
            _ => Ok(default),
        }
    }
}
