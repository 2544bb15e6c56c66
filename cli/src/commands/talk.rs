use junkbot_host::{Command, Host};

use crate::failure::Outcome;
use crate::reply::execute;

#[derive(clap::Args)]
pub struct Announcement {
    #[arg(value_name = "TEXT", required = true)]
    words: Vec<String>,
}

#[derive(clap::Args)]
pub struct Message {
    name: String,
    #[arg(value_name = "TEXT", required = true)]
    words: Vec<String>,
}

impl Announcement {
    pub fn run(self, host: &Host) -> Outcome {
        execute(host, Command::Announce(self.words.join(" ")))
    }
}

impl Message {
    pub fn run(self, host: &Host) -> Outcome {
        execute(host, Command::Tell { names: vec![self.name], text: self.words.join(" ") })
    }
}
