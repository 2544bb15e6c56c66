use junkbot_host::Host;

use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    /// Also tries again what was set aside in failed/
    #[arg(long)]
    retry: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        if host.send(self.retry)? == 0 {
            say!("The outbox is empty.");
        }
        Ok(())
    }
}
