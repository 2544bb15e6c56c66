use std::time::Duration;

use junkbot_host::Host;

use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    /// Keeps going, as a service
    #[arg(long)]
    watch: bool,
    /// How often to look for mail while watching
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "watch", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    every: u32,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        if self.watch {
            match host.watch(Duration::from_secs(self.every.into()))? {}
        }
        Ok(host.run()?)
    }
}
