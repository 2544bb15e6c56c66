//! The folder of `--logs`, which holds the games of one tournament.

use std::path::{Path, PathBuf};
use std::{fs, io};

use junkbot_snake::console::{Outcome, warn};

use crate::{Played, log, words};

pub struct LogFolder<'a> {
    path: &'a Path,
    digits: usize,
}

impl<'a> LogFolder<'a> {
    /// Makes the folder, or moves an earlier tournament's logs out of the way.
    pub fn prepare(path: &'a Path, games: usize) -> Outcome<Self> {
        let failed = |action, error| {
            format!("{}: cannot {action}: {error}; choose another for --logs", path.display())
        };
        fs::create_dir_all(path).map_err(|error| failed("make the folder", error))?;
        set_aside_old_logs(path).map_err(|error| failed("move the folder's old logs", error))?;
        Ok(Self { path, digits: games.to_string().len() })
    }

    pub fn save(&self, number: usize, played: &Played) -> Outcome {
        let path = self.path.join(format!("game-{number:0digits$}.json", digits = self.digits));
        log::check_target(&path)?;
        Ok(log::write(&path, played)?)
    }
}

fn set_aside_old_logs(folder: &Path) -> io::Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_game_name) && log::is_log(&entry.path()) {
            names.push(entry.file_name());
        }
    }
    if !names.is_empty() {
        let earlier = make_subfolder(folder)?;
        names.iter().try_for_each(|name| fs::rename(folder.join(name), earlier.join(name)))?;
        let logs = words::count(names.len(), "log");
        warn(&format!("note: moved {logs} of an earlier tournament to {}", earlier.display()));
    }
    Ok(())
}

fn is_game_name(name: &str) -> bool {
    let number = name.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".json"));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

fn make_subfolder(folder: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = folder.join(format!("earlier-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| path),
        }
    }
}
