//! Reads the files that people type: orders, maps, rulesets.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use junkbot_engine::{Dice, Grid};
use junkbot_rules::{MAX_TEXT_BYTES, Ruleset};
use junkbot_state::{Flaw, read_map};

use crate::failure::{Failure, Outcome};

pub const MEGABYTE: usize = 1 << 20;

pub fn unreadable(path: &Path, cause: io::Error) -> Failure {
    Failure::new(format!("cannot read {}: {cause}", path.display()))
}

pub fn flawed(path: &Path, line: Option<usize>, message: impl ToString) -> Failure {
    Failure::new(Flaw::new(line, message).in_file(path))
}

fn bytes(path: &Path, limit: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(limit as u64 + 1).read_to_end(&mut bytes);
    let done = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read(&mut file)),
    };
    done.map_err(|cause| unreadable(path, cause))?;
    if bytes.starts_with(b"PK\x03\x04")
        || bytes.starts_with(b"\xd0\xcf\x11\xe0")
        || bytes.starts_with(b"{\\rtf")
    {
        let failure = flawed(path, None, "this is an office document, not text");
        return Err(failure.hint("save it as plain text, or as CSV"));
    }
    Ok(bytes)
}

/// A text file, however it was saved. `-` is standard input.
pub fn text(path: &Path, limit: usize) -> Outcome<String> {
    let bytes = bytes(path, limit)?;
    if bytes.len() > limit {
        return Err(flawed(path, None, format!("it is over the limit of {} MB", limit / MEGABYTE)));
    }
    Ok(junkbot_text::decode(&bytes).into_owned())
}

/// Orders from a file or standard input. The order reader names the limit if they pass it.
pub fn orders(path: Option<&Path>) -> Outcome<String> {
    if path.is_none() && io::stdin().is_terminal() {
        note!("Type the orders, then Ctrl-D.");
    }
    let bytes = bytes(path.unwrap_or("-".as_ref()), 4 * MAX_TEXT_BYTES)?;
    Ok(junkbot_text::decode(&bytes).into_owned())
}

/// A built-in ruleset by name, or a ruleset file.
pub fn ruleset(source: &Path) -> Outcome<Ruleset> {
    match source.to_str().map(str::to_lowercase).as_deref() {
        Some("junk") => Ok(Ruleset::junk()),
        Some("salvage") => Ok(Ruleset::salvage()),
        _ => {
            let text = text(source, MEGABYTE)
                .map_err(|failure| failure.hint("give junk, salvage, or a TOML file of rules"))?;
            Ruleset::from_toml(&text).map_err(|error| flawed(source, error.line, error.message))
        }
    }
}

/// The options that choose a ruleset.
#[derive(clap::Args)]
pub struct RulesChoice {
    /// The ruleset: junk, salvage, or a TOML file
    #[arg(long, value_name = "RULES")]
    rules: Option<std::path::PathBuf>,
    /// Changes a rule, as in move_cost=12
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl RulesChoice {
    pub fn or(&self, default: Ruleset) -> Outcome<Ruleset> {
        let base = self.rules.as_deref().map_or(Ok(default), ruleset)?;
        base.with(&self.set).map_err(Failure::new)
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
            (Some(path), _) => read_map(&text(path, 200 * MEGABYTE)?)
                .map_err(|flaw| Failure::new(flaw.in_file(path))),
            // No nweek is played with the dice of nweek 0, so the Grid gives no roll away.
            (_, Some((width, height))) => {
                Grid::generated(width, height, &Dice::for_nweek(secret, 0)).map_err(Failure::new)
            }
            _ => Ok(default),
        }
    }
}
