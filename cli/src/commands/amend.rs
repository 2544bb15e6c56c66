use std::path::PathBuf;

use junkbot_state::Change;

use super::Reason;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::Game;
use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// New values, as in move_cost=12 or parts.Drill.one_in=10
    #[arg(value_name = "KEY=VALUE", required_unless_present = "rules")]
    values: Vec<String>,
    /// A whole new ruleset: junk, salvage, or a TOML file
    #[arg(long, value_name = "RULES")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    reason: Reason,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = Game::open(context)?;
        let base = self.rules.as_deref().map_or(Ok(game.state.rules.clone()), input::ruleset)?;
        let changes = game.state.rules.changes(&base.with(&self.values).map_err(Failure::new)?);
        let effects = game.rule(Change::Amend { changes, why: self.reason.why })?;
        super::edit::finish(game, effects)
    }
}
