use std::path::PathBuf;

use junkbot_host::{Command, Host};

use super::Reason;
use crate::choices;
use crate::failure::Outcome;
use crate::reply::execute;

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
    pub fn run(self, host: &Host) -> Outcome {
        let rules = self.rules.as_deref().map(choices::new_ruleset).transpose()?;
        execute(host, Command::Amend { rules, values: self.values, why: self.reason.why })
    }
}
