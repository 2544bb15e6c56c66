use junkbot_host::{Command, Host};

use super::Reason;
use crate::failure::Outcome;
use crate::reply::execute;

#[derive(clap::Args)]
pub struct Args {
    /// The nweek to reopen. Does nothing if it is open already
    #[arg(long, value_name = "N")]
    nweek: Option<u32>,
    #[command(flatten)]
    reason: Reason,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        execute(host, Command::Undo { nweek: self.nweek, why: self.reason.why })
    }
}
