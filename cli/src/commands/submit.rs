use std::path::PathBuf;

use junkbot_host::{Command, Host};

use crate::choices;
use crate::failure::Outcome;
use crate::reply::execute;

#[derive(clap::Args)]
pub struct Args {
    name: String,
    /// The orders [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        let (text, source) = choices::orders(self.file.as_deref())?;
        execute(host, Command::Submit { name: self.name, text, source: source.into() })
    }
}
