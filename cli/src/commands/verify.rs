use std::path::PathBuf;

use junkbot_state::verify;

use crate::context::Context;
use crate::failure::Outcome;
use crate::progress::Progress;
use crate::words::count;

#[derive(clap::Args)]
pub struct Args {
    /// A game folder, or a published one [default: this game]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let context = self.folder.map_or(context.clone(), |dir| context.at(&dir));
        let (folder, _lock) = context.public_files()?;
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
