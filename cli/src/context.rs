//! What every command is given: the game folder and the time.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use junkbot_state::{Error, Folder, Lock};

use crate::failure::{Failure, Outcome};
use crate::schedule::parse_time;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Context {
    /// The game folder
    #[arg(short = 'C', global = true, value_name = "DIR", default_value = ".")]
    pub dir: PathBuf,
    /// Replaces the clock, as in 2027-01-31T20:00:00Z
    #[arg(long, global = true, value_name = "TIME", env = "JUNKBOT_NOW", value_parser = parse_time)]
    pub now: Option<DateTime<Utc>>,
    /// How long to wait for another junkbot to finish with the game
    #[arg(long, global = true, value_name = "SECONDS", default_value_t = 30)]
    pub wait: u16,
}

impl Context {
    /// The same, for another game folder.
    pub fn at(&self, dir: &Path) -> Context {
        Context { dir: dir.into(), ..self.clone() }
    }

    pub fn now(&self) -> DateTime<Utc> {
        self.now.unwrap_or_else(Utc::now).trunc_subsecs(0)
    }

    pub fn patience(&self) -> Duration {
        Duration::from_secs(self.wait.into())
    }

    /// Whether the folder holds a game, or a published copy of one.
    pub fn has_game(&self) -> bool {
        ["history/start.toml", "state/0001.toml", "private/ledger.json", "private/committed"]
            .iter()
            .any(|name| self.dir.join(name).exists())
    }

    pub fn folder(&self) -> Outcome<Folder> {
        if !self.has_game() {
            let place =
                if self.dir == Path::new(".") { "this folder".as_ref() } else { &*self.dir };
            return Err(Failure::new(format!("there is no game in {}", place.display()))
                .hint("name its folder with -C DIR, or start one with `junkbot new DIR`"));
        }
        Ok(Folder::at(&self.dir))
    }

    /// The folder of a game that can be played on, and not just a copy of its public files.
    pub fn own_folder(&self) -> Outcome<Folder> {
        let folder = self.folder()?;
        if !folder.path("private").is_dir() {
            return Err(Failure::new("this folder has only the public files of a game").hint(
                "show, diff, log and verify work here; to play on, put private/ back from a backup",
            ));
        }
        Ok(folder)
    }

    /// The public files, held still if this is the game's own folder.
    pub fn public_files(&self) -> Outcome<(Folder, Option<Lock>)> {
        let folder = self.folder()?;
        if !folder.path("private/game.lock").exists() {
            return Ok((folder, None));
        }
        match folder.lock_game(self.patience()) {
            // A read-only copy cannot be locked, and need not be.
            Err(Error::Write { .. }) if !folder.path("private/committed").exists() => {
                Ok((folder, None))
            }
            lock => Ok((folder, Some(lock?))),
        }
    }
}
