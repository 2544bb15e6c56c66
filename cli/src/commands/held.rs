use junkbot_host::{Command, Host};

use crate::failure::Outcome;
use crate::reply::execute;

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Files a held mail as if its sender had confirmed it
    Accept(Which),
    /// Throws a held mail away
    Drop(Which),
}

#[derive(clap::Args)]
pub struct Which {
    /// Its number in `junkbot orders`, or a player's name for their latest
    #[arg(value_name = "NUMBER|NAME")]
    mail: String,
}

impl Subcommand {
    pub fn run(self, host: &Host) -> Outcome {
        match self {
            Subcommand::Accept(which) => execute(host, Command::AcceptHeld(which.mail)),
            Subcommand::Drop(which) => execute(host, Command::DropHeld(which.mail)),
        }
    }
}
