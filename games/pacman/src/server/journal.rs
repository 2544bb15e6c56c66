//! A log on disk. Only whole lines are ever left in it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::game::Event;
use crate::log::{Entry, Header, Log};

/// The file is opened for each write, so idle games hold no descriptors.
pub(super) struct Journal {
    path: PathBuf,
    length: u64,
}

impl Journal {
    pub fn create(path: PathBuf, header: &Header) -> io::Result<Self> {
        let line = lines([header])?;
        write_private(&path, &line)?;
        Ok(Journal { path, length: line.len() as u64 })
    }

    /// Reads a log and makes it ready to be added to. One that cannot be read is left alone.
    pub fn open(path: PathBuf) -> io::Result<(Self, Log)> {
        let bytes = fs::read(&path)?;
        let log = Log::read(&bytes).map_err(io::Error::other)?;
        // A torn last line, or an editor's encoding, would spoil the lines to come.
        let tidy = [lines([&log.header])?, lines(&log.entries)?].concat();
        if tidy != bytes {
            write_private(&path, &tidy)?;
        }
        Ok((Journal { path, length: tidy.len() as u64 }, log))
    }

    pub fn append(&mut self, entries: &[Entry]) -> io::Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let bytes = lines(entries)?;
        let mut file = OpenOptions::new().append(true).open(&self.path)?;
        // Fixes are too many to wait for the disk, and the next one makes up for a lost one.
        let precious = entries.iter().any(|entry| !matches!(entry.event, Event::Fix { .. }));
        let written =
            file.write_all(&bytes).and_then(|()| if precious { file.sync_data() } else { Ok(()) });
        match written {
            Ok(()) => self.length += bytes.len() as u64,
            Err(_) => file.set_len(self.length)?,
        }
        written
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        fs::read(&self.path)
    }

    pub fn delete(&self) -> io::Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }
}

/// Writes a file whole or not at all, for its owner's eyes only.
pub(super) fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn lines<'a, T: Serialize + 'a>(items: impl IntoIterator<Item = &'a T>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for item in items {
        serde_json::to_writer(&mut bytes, item)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}
