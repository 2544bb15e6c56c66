//! Private files outside the game's transactions, which must work while the game does not.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use junkbot_state::Folder;
use serde::Serialize;

use crate::Result;
use crate::error::writing;

/// Replaces a file in one step. Only its owner can read it.
pub fn replace(folder: &Folder, name: &str, bytes: &[u8]) -> Result<File> {
    let (path, fresh) = (folder.path(name), folder.path(Path::new(name).with_extension("new")));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file =
        options.write(true).create(true).truncate(true).open(&fresh).map_err(writing(&path))?;
    file.write_all(bytes).and_then(|()| fs::rename(fresh, &path)).map_err(writing(&path))?;
    Ok(file)
}

pub fn replace_json(folder: &Folder, name: &str, value: &impl Serialize) -> Result {
    let json = serde_json::to_vec(value).expect("side files are made of what JSON can hold");
    replace(folder, name, &json).map(drop)
}
