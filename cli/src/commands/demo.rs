use std::path::PathBuf;

use junkbot_host::Host;

use crate::console;
use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Where to keep the game [default: a new temporary folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        let temporary =
            || tempfile::Builder::new().prefix("junkbot-demo-").tempdir().map(|dir| dir.keep());
        let dir = self.folder.map_or_else(temporary, Ok).map_err(|cause| {
            Failure::new(format!("cannot make a temporary folder: {cause}"))
                .hint("name one: junkbot demo DIR")
        })?;
        host.at(&dir).demo()?;
        say!(
            "\n=== What to try next ===\n\n\
             The game is in {0}. Its mails are in outbox/, and any mail program opens them.\n\n  \
             cd {0}\n  echo 'go to (5,1)' | junkbot submit Ada\n  junkbot advance\n  junkbot show\n  \
             junkbot publish site     then open site/index.html\n\n\
             `junkbot new DIR` starts a game of your own.",
            console::quote(&dir)
        );
        Ok(())
    }
}
