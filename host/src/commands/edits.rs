//! Turns what the moderator typed, or changed in a file, into the edits of a ruling.

use junkbot_engine::{Mark, Player};
use junkbot_rules::{Name, Pos, Ruleset};
use junkbot_state::{Difference, Edit, PlayerEdit, SquareEdit, State, differences};

use crate::{Error, Result};

/// One `KEY=VALUE`, `KEY+=VALUE` or `KEY-=VALUE`, with a known key.
struct Setting<'a> {
    key: &'a str,
    /// The `+` or `-` before the `=`.
    sign: Option<char>,
    value: &'a str,
}

impl Setting<'_> {
    fn split(typed: &str) -> Result<Setting<'_>> {
        let (key, value) = typed
            .split_once('=')
            .ok_or_else(|| Error::Value(format!("\"{typed}\" is not KEY=VALUE")))?;
        let sign = key.chars().next_back().filter(|sign| "+-".contains(*sign));
        Ok(Setting {
            key: &key[..key.len() - usize::from(sign.is_some())],
            sign,
            value: value.trim(),
        })
    }

    fn of<'a>(typed: &'a str, keys: &'static [&'static str]) -> Result<Setting<'a>> {
        let Setting { key, sign, value } = Setting::split(typed)?;
        let Some(key) = keys.iter().find(|known| known.eq_ignore_ascii_case(key.trim())) else {
            return Err(Error::UnknownKey { key: key.into(), known: keys });
        };
        if sign.is_some() && !["points", "bandwidth", "shiny", "energy", "height"].contains(key) {
            return Err(Error::Value(format!("{key} is no number, so write {key}=VALUE")));
        }
        Ok(Setting { key, sign, value })
    }

    fn refuse(&self, expected: &str) -> Error {
        Error::Value(format!("{} cannot be \"{}\": it must be {expected}", self.key, self.value))
    }

    fn number(&self, now: Option<u32>) -> Result<Option<u32>> {
        let (key, now) = (self.key, now.unwrap_or(0));
        let digits = Some(self.value).filter(|value| !value.starts_with('+'));
        let Some(number) = digits.and_then(|digits| digits.parse().ok()) else {
            return Err(self.refuse(&format!(
                "the new value, a whole number from 0 to 4294967295; {key}+=5 adds, and {key}-=5 takes away"
            )));
        };
        let value = match self.sign {
            None => Some(number),
            Some('+') => now.checked_add(number),
            Some(_) => now.checked_sub(number),
        };
        value.map(Some).ok_or_else(|| {
            Error::Value(format!("{key} is {now}, and must stay between 0 and 4294967295"))
        })
    }

    fn parts(&self) -> Result<Option<Vec<Name>>> {
        let names = self.value.split(',').filter(|name| !["", "none"].contains(&name.trim()));
        names.map(|name| name.parse().map_err(Error::Name)).collect::<Result<_>>().map(Some)
    }
}

/// `player` is what `+=` and `-=` start from.
pub fn player_edit(
    values: &[String],
    player: Option<&Player>,
    rules: &Ruleset,
) -> Result<PlayerEdit> {
    let mut edit = PlayerEdit::default();
    for typed in values {
        let key = typed.split(['=', '+', '-']).next().and_then(|key| key.parse().ok());
        if let Some(counter) =
            rules.rulebook.counters().into_iter().find(|name| Some(*name) == key.as_ref())
        {
            let now = edit
                .counters
                .get(counter)
                .copied()
                .or(player.map(|player| player.counter(counter)));
            let number = Setting::split(typed)?.number(now)?;
            edit.counters.extend(number.map(|number| (counter.clone(), number)));
            continue;
        }
        let setting = Setting::of(
            typed,
            &["points", "bandwidth", "shiny", "energy", "at", "attached", "cargo"],
        )?;
        match setting.key {
            "points" => edit.points = setting.number(edit.points.or(player.map(|p| p.points)))?,
            "bandwidth" => {
                edit.bandwidth = setting.number(edit.bandwidth.or(player.map(|p| p.bandwidth)))?
            }
            "shiny" => edit.shiny = setting.number(edit.shiny.or(player.map(|p| p.shiny)))?,
            "energy" => {
                edit.energy = setting
                    .number(edit.energy.or(player.and_then(|p| Some(p.bot.as_ref()?.energy))))?
            }
            "at" if setting.value == "none" => edit.no_bot = true,
            "at" => edit.at = Some(setting.value.parse().map_err(Error::Value)?),
            "attached" => edit.attached = setting.parts()?,
            _ => edit.cargo = setting.parts()?,
        }
    }
    Ok(edit)
}

/// A number, a player's name, or "nobody".
fn mark_value(setting: &Setting, now: Option<&Mark>, state: &State) -> Result<Mark> {
    let player = setting.value.parse().ok().and_then(|name| state.world.player(&name));
    match (player, now) {
        (Some(player), None | Some(Mark::Player(_))) => Ok(Mark::Player(player.name.clone())),
        _ if ["nobody", "none"].contains(&setting.value) => Ok(Mark::Number(0)),
        (_, Some(Mark::Number(now))) => Ok(Mark::Number(setting.number(Some(*now))?.unwrap_or(0))),
        _ => setting
            .value
            .parse()
            .map(Mark::Number)
            .map_err(|_| setting.refuse("a player's name, \"nobody\" or a whole number")),
    }
}

pub fn square_edit(values: &[String], at: Pos, state: &State) -> Result<SquareEdit> {
    let (mut edit, square) = (SquareEdit::default(), state.world.grid.get(at));
    for typed in values {
        let setting = Setting::split(typed)?;
        let key = setting.key.parse().ok();
        let marks = state.rules.rulebook.marks();
        if let Some(name) = marks.into_iter().find(|name| Some(*name) == key.as_ref()) {
            let now = state.world.marks().get(&at).and_then(|marks| marks.get(name));
            edit.marks.insert(name.clone(), mark_value(&setting, now, state)?);
            continue;
        }
        let setting = Setting::of(typed, &["height", "open", "parts"])?;
        match (setting.key, setting.value.to_lowercase().as_str()) {
            ("height", _) => {
                edit.height = setting.number(edit.height.or(square.map(|s| s.height().into())))?
            }
            ("open", "true" | "yes") => edit.open = Some(true),
            ("open", "false" | "no") => edit.open = Some(false),
            ("open", _) => return Err(setting.refuse("true or false")),
            _ => edit.parts = setting.parts()?,
        }
    }
    Ok(edit)
}

/// The edits that turn one state into another, but for its rules.
pub fn edits_between(recorded: &State, wanted: &State) -> Result<Vec<Edit>> {
    let square = |at: Pos| {
        let (mut edit, square) = (SquareEdit::default(), wanted.world.grid.get(at));
        (edit.height, edit.open) = (square.map(|s| s.height().into()), square.map(|s| s.is_open()));
        Edit::Square(at, edit)
    };
    let mut edits = Vec::new();
    for difference in differences(recorded, wanted) {
        let mut edit = PlayerEdit::default();
        match &difference {
            Difference::Rule(_) | Difference::Header { field: "last_number", .. } => {}
            Difference::Square { at, .. } => edits.push(square(*at)),
            Difference::Collapse { squares, .. } => {
                edits.extend(squares.iter().copied().map(square))
            }
            Difference::Litter { at, to, .. } => {
                let mut edit = SquareEdit::default();
                edit.parts = Some(to.clone());
                edits.push(Edit::Square(*at, edit));
            }
            Difference::Marks { at, from, to } => {
                let mut edit = SquareEdit::default();
                let wiped = from.keys().map(|name| (name.clone(), Mark::Number(0)));
                edit.marks = wiped.chain(to.clone()).collect();
                edits.push(Edit::Square(*at, edit));
            }
            Difference::NewBot { player, at, energy } => {
                (edit.at, edit.energy) = (Some(*at), Some(*energy));
                edits.push(Edit::Player(player.clone(), edit));
            }
            Difference::BotGone { player, .. } => edits.push(Edit::Player(
                player.clone(),
                player_edit(&["at=none".into()], None, &wanted.rules)?,
            )),
            Difference::Moved { player, to, .. } => edits.push(Edit::Player(
                player.clone(),
                player_edit(&[format!("at={to}")], None, &wanted.rules)?,
            )),
            Difference::Number { player, field, to, .. } => {
                edits.push(Edit::Player(
                    player.clone(),
                    player_edit(&[format!("{field}={to}")], None, &wanted.rules)?,
                ));
            }
            Difference::Counter { player, counter, to, .. } => {
                edit.counters.insert(counter.clone(), *to);
                edits.push(Edit::Player(player.clone(), edit));
            }
            Difference::Parts { player, field, to, .. } => {
                *if *field == "cargo" { &mut edit.cargo } else { &mut edit.attached } =
                    Some(to.clone());
                edits.push(Edit::Player(player.clone(), edit));
            }
            _ => {
                let (field, difference) = (difference.field(), difference.to_string());
                return Err(Error::BeyondRuling { field, difference });
            }
        }
    }
    Ok(edits)
}
