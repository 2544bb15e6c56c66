use junkbot_host::{Command, Host};

use crate::failure::Outcome;
use crate::reply::execute;

#[derive(clap::Args)]
pub struct Args {
    /// Who gets it. In nweek 1 they get the welcome
    #[arg(value_name = "NAME", required_unless_present = "all")]
    names: Vec<String>,
    /// Queues it for everyone
    #[arg(long, conflicts_with = "names")]
    all: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        execute(host, Command::Resend { names: (!self.all).then_some(self.names) })
    }
}
