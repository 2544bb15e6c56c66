//! Writes a state so that a small change is a small diff. The same state gives the same bytes.

use std::fmt::{self, Write};

use junkbot_engine::{Mark, Player, World};
use junkbot_rules::Name;
use toml_writer::{ToTomlKey, ToTomlValue, TomlWrite};

use crate::State;

impl State {
    /// The state file's text.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.write(&mut text).expect("writing to a string cannot fail");
        text
    }

    /// Counters and marks need a rulebook, and a ballot has used up numbers.
    fn oldest_format(&self) -> i64 {
        let rules = &self.rules;
        let has_voting_key =
            rules.proposal_bandwidth.or(rules.pass_percent).or(rules.quorum).is_some();
        let has_new_rules =
            rules.rounds > 0 || rules.voting || has_voting_key || !rules.rulebook.is_empty();
        if has_new_rules || self.world.last_number > 0 { 2 } else { 1 }
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let world = &self.world;
        writeln!(out, "format = {}\nnweek = {}", self.oldest_format(), world.nweek)?;
        if world.last_number > 0 {
            writeln!(out, "last_number = {}", world.last_number)?;
        }
        writeln!(out, "commitment = \"{}\"", self.commitment)?;
        if let Some(seed) = &self.previous_seed {
            writeln!(out, "previous_seed = \"{seed}\"")?;
        }
        if let Some(winners) = &world.winners {
            write_names(out, "winners", winners)?;
        }
        out.push_str("\n# Top row first. 4* is a tunnel of Height 4.\ngrid = [\n");
        for row in world.grid.rows() {
            out.push_str("  \"");
            for square in row {
                let (tens, units) = (square.height() / 10, square.height() % 10);
                out.push(if tens == 0 { ' ' } else { char::from(b'0' + tens) });
                out.push(char::from(b'0' + units));
                out.push_str(if square.is_tunnel() { "* " } else { "  " });
            }
            out.pop();
            out.push_str("\",\n");
        }
        write!(out, "]\n\n[rules]\n{}", self.rules.to_toml("rules."))?;
        if !world.litter().is_empty() {
            out.push_str("\n[litter]\n");
        }
        for (at, parts) in world.litter() {
            write_names(out, &format!("\"{},{}\"", at.x, at.y), parts)?;
        }
        write_ballot(out, world)?;
        write_marks_and_counters(out, world)?;
        world.players().iter().try_for_each(|player| write_player(out, player))
    }
}

fn write_ballot(out: &mut String, world: &World) -> fmt::Result {
    for (number, motion) in &world.ballot {
        writeln!(out, "\n[ballot.{number}]")?;
        let title = motion.proposal.title.as_deref();
        let (author, text) = (motion.author.as_str(), motion.proposal.text.as_str());
        for (key, value) in [("author", Some(author)), ("title", title), ("text", Some(text))] {
            if let Some(value) = value {
                writeln!(out, "{key} = {}", value.to_toml_value())?;
            }
        }
    }
    Ok(())
}

fn write_marks_and_counters(out: &mut String, world: &World) -> fmt::Result {
    let mut table = |heading: &str, rows: Vec<(String, Vec<String>)>| {
        if !rows.is_empty() {
            writeln!(out, "\n[{heading}]")?;
        }
        rows.iter().try_for_each(|(key, pairs)| {
            writeln!(out, "{} = {{ {} }}", key.to_toml_key(), pairs.join(", "))
        })
    };
    let pair = |name: &Name, value: String| format!("{} = {value}", name.as_str().to_toml_key());
    let mark = |(name, mark): (&Name, &Mark)| match mark {
        Mark::Player(player) => pair(name, player.as_str().to_toml_value()),
        Mark::Number(number) => pair(name, number.to_string()),
    };
    let marks = world
        .marks()
        .iter()
        .map(|(at, own)| (format!("{},{}", at.x, at.y), own.iter().map(mark).collect()));
    table("marks", marks.collect())?;
    let counters = |player: &Player| {
        let own = player.counters.iter().map(|(name, number)| pair(name, number.to_string()));
        (player.name.to_string(), own.collect())
    };
    table(
        "counters",
        world.players().iter().filter(|player| !player.counters.is_empty()).map(counters).collect(),
    )
}

fn write_names(out: &mut String, key: &str, names: &[Name]) -> fmt::Result {
    write!(out, "{key} = ")?;
    out.value(names.iter().map(Name::as_str).collect::<Vec<_>>())?;
    out.write_char('\n')
}

fn write_player(out: &mut String, player: &Player) -> fmt::Result {
    out.push_str("\n[players.");
    out.key(player.name.as_str())?;
    let Player { points, bandwidth, shiny, .. } = player;
    writeln!(out, "]\npoints = {points}\nbandwidth = {bandwidth}\nshiny = {shiny}")?;
    let Some(bot) = &player.bot else { return Ok(()) };
    writeln!(out, "bot = {{ x = {}, y = {}, energy = {} }}", bot.at.x, bot.at.y, bot.energy)?;
    for (key, parts) in [("attached", &bot.attached), ("cargo", &bot.cargo)] {
        if !parts.is_empty() {
            write_names(out, key, parts)?;
        }
    }
    Ok(())
}
