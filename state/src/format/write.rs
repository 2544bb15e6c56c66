//! Writes a state so that a small change is a small diff. The same state gives the same bytes.

use std::fmt::{self, Write};

use junkbot_engine::Player;
use junkbot_rules::Name;
use toml_writer::TomlWrite;

use crate::State;

impl State {
    /// The state file's text.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.write(&mut text).expect("writing to a string cannot fail");
        text
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let world = &self.world;
        writeln!(out, "format = 1\nnweek = {}", world.nweek)?;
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
        world.players().iter().try_for_each(|player| write_player(out, player))
    }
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
