use std::sync::Arc;

use junkbot_host::{Command, Host};

use crate::console::{self, Terminal};
use crate::failure::Outcome;
use crate::reply::execute_as;

#[derive(clap::Args)]
pub struct Args {
    /// Shows what would happen, and changes nothing
    #[arg(long)]
    dry_run: bool,
    /// Does nothing if this nweek is already resolved
    #[arg(long, value_name = "N")]
    nweek: Option<u32>,
    /// Prints the events as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        // What is fetched first is not this command's result.
        let host = host.at(host.dir()).with_observer(Arc::new(Terminal { done: console::warning }));
        execute_as(&host, Command::Advance { nweek: self.nweek, dry_run: self.dry_run }, self.json)
    }
}
