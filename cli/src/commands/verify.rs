use std::path::PathBuf;

use junkbot_host::Host;
use junkbot_host::Progress as _;
use junkbot_report::prose::count;
use junkbot_state::verify;

use crate::failure::Outcome;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// A game folder, or a published one [default: this game]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        let host = host.at(self.folder.as_deref().unwrap_or(host.dir()));
        let (folder, _lock) = host.public_files()?;
        let entries = folder.history()?.len();
        let progress = Progress::start("Replaying", entries);
        let open = verify(&folder, |_| {
            progress.tick();
            Ok(())
        })?;
        drop(progress);
        say!(
            "Verified: {} and {} replay to the state files, with the dice that were promised.\n\
             The commitment for nweek {} is {}. Compare it with your last report.",
            count(open.world.nweek as usize - 1, "resolved nweek", "resolved nweeks"),
            count(entries, "history entry", "history entries"),
            open.world.nweek,
            open.commitment
        );
        Ok(())
    }
}
