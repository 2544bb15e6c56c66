use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use junkbot_host::{Error, Host};
use junkbot_mail::read_mail;

use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// .eml files, mboxes or Maildirs [default: one mail on standard input]
    paths: Vec<PathBuf>,
    /// For a mail server's pipe: prints nothing, and exits with 75 on any failure
    #[arg(long, short)]
    quiet: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        if !self.quiet {
            return self.receive(host);
        }
        // Exim bounces a mail if its pipe prints anything, and any server does on exit 1.
        crate::console::set_mute(true);
        std::panic::set_hook(Box::new(|_| {}));
        self.receive(host).map_err(Failure::temporary)
    }

    fn receive(self, host: &Host) -> Outcome {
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
