use std::path::PathBuf;

use junkbot_host::Host;

use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write. An earlier publication there is brought up to date
    #[arg(value_name = "DIR")]
    target: PathBuf,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        host.publish(&self.target)?;
        let index = self.target.join("index.html");
        say!(
            "Published. Open {} in a browser, or put the folder on any web server.",
            index.display()
        );
        Ok(())
    }
}
