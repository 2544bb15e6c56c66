use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;
use junkbot_state::Error;

use super::CommandLine;
use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    /// Gets man1/ and completions/
    #[arg(value_name = "DIR")]
    target: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (pages, completions) = (self.target.join("man1"), self.target.join("completions"));
        let write = || {
            std::fs::create_dir_all(&pages)?;
            std::fs::create_dir_all(&completions)?;
            clap_mangen::generate_to(CommandLine::command(), &pages)?;
            [Shell::Bash, Shell::Zsh, Shell::Fish].into_iter().try_for_each(|shell| {
                clap_complete::generate_to(
                    shell,
                    &mut CommandLine::command(),
                    "junkbot",
                    &completions,
                )
                .map(drop)
            })
        };
        write().map_err(|cause| Error::Write { path: self.target.clone(), cause })?;
        say!("Wrote {} and {}.", pages.display(), completions.display());
        Ok(())
    }
}
