use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use junkbot_host::{Error, Host};
use junkbot_mail::read_mail;

use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// .eml files, mboxes or Maildirs [default: one mail on standard input]
    paths: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        if !self.paths.is_empty() && self.paths != [Path::new("-")] {
            return Ok(host.receive_files(&self.paths)?);
        }
        if stdin().is_terminal() {
            return Err(
                Failure::new("there is no mail to take in").hint("name a file, or pipe a mail in")
            );
        }
        let raw = read_mail(stdin())
            .map_err(|cause| Failure::new(format!("cannot read standard input: {cause}")))?;
        host.receive(&raw).map_err(|error| match error {
            Error::NoGame(_) | Error::OnlyPublicFiles => error.into(),
            // Any other status would have a mail server bounce the player's orders.
            _ => Failure::from(error).temporary(),
        })
    }
}
