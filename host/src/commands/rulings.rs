//! Rulings and amendments.

use junkbot_report::changes::effects;
use junkbot_rules::Ruleset;
use junkbot_state::{Change, Edit, State};

use super::edits::{edits_between, player_edit, square_edit};
use crate::actions::changes;
use crate::game::Game;
use crate::{Error, Host, Result};

/// Commits what has been done since a state, unless it changed nothing, and says what it did.
fn finish(game: Game, before: &State) -> Result<String> {
    let effects = effects(before, game.record.state());
    if effects.is_empty() {
        return Ok("That is how things stand already, so nothing was recorded.".into());
    }
    if game.record.is_over() {
        return Err(Error::OverForRuling);
    }
    let nweek = game.record.nweek();
    game.commit()?;
    Ok(format!(
        "  {}\nRecorded. The report on nweek {nweek} will announce it.",
        effects.join("\n  ")
    ))
}

fn rule(mut game: Game, edit: Edit, why: String) -> Result<String> {
    match changes::make(&mut game, Change::Ruling { edits: vec![edit], why }) {
        Err(Error::Impossible(flaw)) => Err(Error::ImpossibleRuling(flaw)),
        before => finish(game, &before?),
    }
}

pub fn edit_player(host: &Host, name: &str, values: &[String], why: String) -> Result<String> {
    let game = Game::open(host)?;
    let edit = Edit::Player(game.find_player(name)?, player_edit(values)?);
    rule(game, edit, why)
}

pub fn edit_square(host: &Host, at: &str, values: &[String], why: String) -> Result<String> {
    let edit = Edit::Square(at.parse().map_err(Error::Value)?, square_edit(values)?);
    rule(Game::open(host)?, edit, why)
}

pub fn amend(
    host: &Host,
    rules: Option<Ruleset>,
    values: &[String],
    why: String,
) -> Result<String> {
    let mut game = Game::open(host)?;
    let in_force = &game.record.state().rules;
    let changes = in_force.changes(&rules.as_ref().unwrap_or(in_force).with(values)?);
    let before = changes::make(&mut game, Change::Amend { changes, why })?;
    finish(game, &before)
}

pub fn adopt_file(host: &Host, why: String) -> Result<String> {
    let mut game = Game::open_as_recorded(host)?;
    let wanted = game.folder.state(game.record.nweek()).map_err(Error::of_state_file)?;
    let before = game.record.state().clone();
    game.record.overwrite_file();
    let changes = before.rules.changes(&wanted.rules);
    if !changes.is_empty() {
        changes::make(&mut game, Change::Amend { changes, why: why.clone() })?;
    }
    let edits = edits_between(game.record.state(), &wanted)?;
    if !edits.is_empty() {
        changes::make(&mut game, Change::Ruling { edits, why })?;
    }
    finish(game, &before)
}
