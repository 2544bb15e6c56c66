//! The high scores, kept in one JSON file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use junkbot_snake::text;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;
const KEPT_PER_TABLE: usize = 10;
const MAX_FILE_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    pub name: String,
    pub score: u32,
}

/// Scores are compared only within one level and starting speed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category {
    pub level: String,
    /// Version 1 did not keep it.
    pub speed: Option<u8>,
}

/// Each category's scores, best first.
pub type Tables = BTreeMap<Category, Vec<HighScore>>;

#[derive(Deserialize)]
struct FileV1 {
    levels: BTreeMap<String, Vec<HighScore>>,
}

#[derive(Serialize, Deserialize)]
struct FileV2 {
    version: u32,
    tables: Vec<TableV2>,
}

#[derive(Serialize, Deserialize)]
struct TableV2 {
    level: String,
    speed: Option<u8>,
    scores: Vec<HighScore>,
}

impl From<FileV1> for FileV2 {
    fn from(FileV1 { levels }: FileV1) -> Self {
        let tables =
            levels.into_iter().map(|(level, scores)| TableV2 { level, speed: None, scores });
        Self { version: VERSION, tables: tables.collect() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ScoresError {
    #[error("cannot use the high scores in {}: {cause}; choose another file with --scores", .path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not a file of high scores ({cause}); it is left as it is: mend it or move it away", .path.display())]
    Damaged { path: PathBuf, cause: serde_json::Error },
    #[error("{} has format version {version}, and this worm reads up to {VERSION}; it is left as it is: update worm", .path.display())]
    Version { path: PathBuf, version: u32 },
}

/// Keeps the best of both. Of equal scores, the one in `table` stays ahead.
pub fn merge(table: &mut Vec<HighScore>, new: &[HighScore]) {
    table.extend_from_slice(new);
    table.sort_by_key(|entry| Reverse(entry.score));
    table.truncate(KEPT_PER_TABLE);
}

/// The file of high scores, which need not exist yet.
pub struct Scores {
    path: PathBuf,
}

impl Scores {
    /// The file at `path`, or else the one in the user's data folder.
    pub fn at(path: Option<PathBuf>) -> Self {
        let usual = || dirs::data_dir().unwrap_or_default().join("junkbot/worm-scores.json");
        let path = path.unwrap_or_else(usual);
        // Saving replaces the file, which must not be a link to it.
        Self { path: fs::canonicalize(&path).unwrap_or(path) }
    }

    pub fn load(&self) -> Result<Tables, ScoresError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = match text::read(&self.path, MAX_FILE_BYTES) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => String::new(),
            other => other.map_err(|cause| self.failed(cause))?,
        };
        if text.trim().is_empty() {
            return Ok(Tables::new());
        }
        let damaged = |cause| ScoresError::Damaged { path: self.path.clone(), cause };
        let file: FileV2 = match serde_json::from_str::<Versioned>(&text).map_err(damaged)?.version
        {
            1 => serde_json::from_str::<FileV1>(&text).map_err(damaged)?.into(),
            VERSION => serde_json::from_str(&text).map_err(damaged)?,
            version => return Err(ScoresError::Version { path: self.path.clone(), version }),
        };
        let mut tables = Tables::new();
        for TableV2 { level, speed, scores } in file.tables {
            tables.entry(Category { level, speed }).or_default().extend(scores);
        }
        Ok(tables)
    }

    /// Adds scores, and gives back the tables as they were just before.
    pub fn record(&self, category: &Category, new: &[HighScore]) -> Result<Tables, ScoresError> {
        let _lock = self.lock().map_err(|cause| self.failed(cause))?;
        let before = self.load()?;
        let mut after = before.clone();
        merge(after.entry(category.clone()).or_default(), new);
        let tables = after.into_iter().map(|(Category { level, speed }, scores)| TableV2 {
            level,
            speed,
            scores,
        });
        let file = FileV2 { version: VERSION, tables: tables.collect() };
        self.replace(&file).map_err(|cause| self.failed(cause))?;
        Ok(before)
    }

    /// Two games that end together must not lose each other's scores.
    fn lock(&self) -> io::Result<File> {
        // Renaming over something like /dev/null would destroy it.
        if fs::metadata(&self.path).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        fs::create_dir_all(self.folder())?;
        let lock = File::create(self.path.with_added_extension("lock"))?;
        lock.lock()?;
        Ok(lock)
    }

    fn replace(&self, file: &FileV2) -> io::Result<()> {
        let mut staged = tempfile::NamedTempFile::new_in(self.folder())?;
        writeln!(staged, "{}", serde_json::to_string_pretty(file)?)?;
        staged.as_file().sync_all()?;
        staged.persist(&self.path)?;
        Ok(())
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
    }

    fn failed(&self, cause: io::Error) -> ScoresError {
        ScoresError::Io { path: self.path.clone(), cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meadow() -> Category {
        Category { level: "meadow".into(), speed: Some(7) }
    }

    fn entry(score: u32) -> Vec<HighScore> {
        vec![HighScore { name: "a".into(), score }]
    }

    #[test]
    fn games_that_end_together_keep_the_ten_best_between_them() {
        let folder = tempfile::tempdir().unwrap();
        let scores = &Scores::at(Some(folder.path().join("new/scores.json")));
        std::thread::scope(|scope| {
            for score in 1..=12 {
                scope.spawn(move || scores.record(&meadow(), &entry(score)).unwrap());
            }
        });
        let kept: Vec<_> = scores.load().unwrap()[&meadow()].iter().map(|e| e.score).collect();
        assert_eq!(kept, [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        for (text, complaint) in [("{oops", "line 1"), (r#"{"version":3}"#, "format version 3")] {
            fs::write(&path, text).unwrap();
            let error = Scores::at(Some(path.clone())).record(&meadow(), &entry(1)).unwrap_err();
            assert!(error.to_string().contains(complaint), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
