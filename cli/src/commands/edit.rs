use junkbot_rules::{Name, Pos, suggestion};
use junkbot_state::{Change, Difference, Edit, PlayerEdit, SquareEdit, State, differences};

use super::Reason;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::Game;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Sets points, bandwidth, shiny, energy, at (X,Y or none), attached or cargo
    Player {
        name: String,
        #[arg(value_name = "KEY=VALUE", required = true)]
        values: Vec<String>,
        #[command(flatten)]
        reason: Reason,
    },
    /// Sets height, open (true or false) or parts
    Square {
        #[arg(value_name = "X,Y")]
        at: String,
        #[arg(value_name = "KEY=VALUE", required = true)]
        values: Vec<String>,
        #[command(flatten)]
        reason: Reason,
    },
    /// Records what was changed by hand in the open nweek's state file
    File(Reason),
}

/// One `KEY=VALUE`, with a known key.
struct Setting<'a> {
    key: &'static str,
    value: &'a str,
}

impl Setting<'_> {
    fn of<'a>(typed: &'a str, keys: &[&'static str]) -> Outcome<Setting<'a>> {
        let (key, value) = typed
            .split_once('=')
            .ok_or_else(|| Failure::new(format!("\"{typed}\" is not KEY=VALUE")))?;
        let Some(key) = keys.iter().find(|known| known.eq_ignore_ascii_case(key.trim())) else {
            let likely =
                suggestion(key, keys.iter().copied()).map(|key| format!("did you mean {key}?"));
            return Err(Failure::new(format!("there is no key {key}"))
                .hint(likely.unwrap_or(format!("the keys are {}", keys.join(", ")))));
        };
        Ok(Setting { key, value: value.trim() })
    }

    fn refuse(&self, expected: &str) -> Failure {
        Failure::new(format!("{} cannot be \"{}\": it must be {expected}", self.key, self.value))
    }

    fn number(&self) -> Outcome<Option<u32>> {
        let digits = Some(self.value).filter(|value| !value.starts_with('+'));
        let number = digits.and_then(|digits| digits.parse().ok());
        number
            .map(Some)
            .ok_or_else(|| self.refuse("the new value, a whole number from 0 to 4294967295"))
    }

    fn parts(&self) -> Outcome<Option<Vec<Name>>> {
        let names = self.value.split(',').filter(|name| !["", "none"].contains(&name.trim()));
        names.map(|name| name.parse().map_err(Failure::new)).collect::<Outcome<_>>().map(Some)
    }
}

fn player_edit(values: &[String]) -> Outcome<PlayerEdit> {
    let mut edit = PlayerEdit::default();
    for typed in values {
        let setting = Setting::of(
            typed,
            &["points", "bandwidth", "shiny", "energy", "at", "attached", "cargo"],
        )?;
        match setting.key {
            "points" => edit.points = setting.number()?,
            "bandwidth" => edit.bandwidth = setting.number()?,
            "shiny" => edit.shiny = setting.number()?,
            "energy" => edit.energy = setting.number()?,
            "at" if setting.value == "none" => edit.no_bot = true,
            "at" => edit.at = Some(setting.value.parse().map_err(Failure::new)?),
            "attached" => edit.attached = setting.parts()?,
            _ => edit.cargo = setting.parts()?,
        }
    }
    Ok(edit)
}

fn square_edit(values: &[String]) -> Outcome<SquareEdit> {
    let mut edit = SquareEdit::default();
    for typed in values {
        let setting = Setting::of(typed, &["height", "open", "parts"])?;
        match (setting.key, setting.value.to_lowercase().as_str()) {
            ("height", _) => edit.height = setting.number()?,
            ("open", "true" | "yes") => edit.open = Some(true),
            ("open", "false" | "no") => edit.open = Some(false),
            ("open", _) => return Err(setting.refuse("true or false")),
            _ => edit.parts = setting.parts()?,
        }
    }
    Ok(edit)
}

/// The edits that turn one state into another, but for its rules.
fn edits_between(recorded: &State, wanted: &State) -> Outcome<Vec<Edit>> {
    let square = |at: Pos| {
        let (mut edit, square) = (SquareEdit::default(), wanted.world.grid.get(at));
        (edit.height, edit.open) = (square.map(|s| s.height().into()), square.map(|s| s.is_open()));
        Edit::Square(at, edit)
    };
    let mut edits = Vec::new();
    for difference in differences(recorded, wanted) {
        let mut edit = PlayerEdit::default();
        match &difference {
            Difference::Rule(_) => {}
            Difference::Square { at, .. } => edits.push(square(*at)),
            Difference::Collapse { squares, .. } => {
                edits.extend(squares.iter().copied().map(square))
            }
            Difference::Litter { at, to, .. } => {
                let mut edit = SquareEdit::default();
                edit.parts = Some(to.clone());
                edits.push(Edit::Square(*at, edit));
            }
            Difference::NewBot { player, at, energy } => {
                (edit.at, edit.energy) = (Some(*at), Some(*energy));
                edits.push(Edit::Player(player.clone(), edit));
            }
            Difference::BotGone { player, .. } => {
                edits.push(Edit::Player(player.clone(), player_edit(&["at=none".into()])?))
            }
            Difference::Moved { player, to, .. } => {
                edits.push(Edit::Player(player.clone(), player_edit(&[format!("at={to}")])?))
            }
            Difference::Number { player, field, to, .. } => {
                edits.push(Edit::Player(player.clone(), player_edit(&[format!("{field}={to}")])?));
            }
            Difference::Parts { player, field, to, .. } => {
                *if *field == "cargo" { &mut edit.cargo } else { &mut edit.attached } =
                    Some(to.clone());
                edits.push(Edit::Player(player.clone(), edit));
            }
            _ => {
                return Err(Failure::new(format!(
                    "no ruling can change {} ({difference})",
                    difference.field()
                ))
                .hint("take that change back; `junkbot player` adds and removes players"));
            }
        }
    }
    Ok(edits)
}

fn adopt_file(context: &Context, why: String) -> Outcome {
    let mut game = Game::open_as_recorded(context)?;
    let wanted = game.folder.state(game.nweek())?;
    let before = game.state.clone();
    game.overwrite_state();
    let changes = before.rules.changes(&wanted.rules);
    if !changes.is_empty() {
        game.rule(Change::Amend { changes, why: why.clone() })?;
    }
    let edits = edits_between(&game.state, &wanted)?;
    if !edits.is_empty() {
        game.rule(Change::Ruling { edits, why })?;
    }
    let effects = differences(&before, &game.state).iter().map(ToString::to_string).collect();
    finish(game, effects)
}

/// Commits a ruling or an amendment, unless it changed nothing, and says what it did.
pub fn finish(game: Game, effects: Vec<String>) -> Outcome {
    if effects.is_empty() {
        say!("That is how things stand already, so nothing was recorded.");
        return Ok(());
    }
    if game.is_over() {
        return Err(Failure::new("the game is over")
            .hint("`junkbot undo` reopens its last nweek, and then it can be changed"));
    }
    let nweek = game.nweek();
    game.commit()?;
    say!("  {}\nRecorded. The report on nweek {nweek} will announce it.", effects.join("\n  "));
    Ok(())
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let (mut game, edit, reason) = match self {
            Command::File(reason) => return adopt_file(context, reason.why),
            Command::Player { name, values, reason } => {
                let game = Game::open(context)?;
                let edit = Edit::Player(game.named(&name)?, player_edit(&values)?);
                (game, edit, reason)
            }
            Command::Square { at, values, reason } => {
                let edit = Edit::Square(at.parse().map_err(Failure::new)?, square_edit(&values)?);
                (Game::open(context)?, edit, reason)
            }
        };
        let effects = game.rule(Change::Ruling { edits: vec![edit], why: reason.why });
        let advise = |failure: Failure| {
            if failure.exit_code() == 1 {
                failure.hint("nothing was changed; `junkbot show` has the map")
            } else {
                failure
            }
        };
        finish(game, effects.map_err(advise)?)
    }
}
