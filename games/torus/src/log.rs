//! A game as a file. Only the moves are kept: the rules and the seed give the rest.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use junkbot_snake::{Turn, text};
use serde::{Deserialize, Serialize};

use crate::referee::replay;
use crate::{Ending, Fault, Played, Record, Referee, Settings};

const FORMAT: &str = "torus-log";
const VERSION: u32 = 2;
const MAX_FILE_BYTES: u64 = 4 << 20;
const LETTERS: [(Turn, char); 3] = [(Turn::Left, 'l'), (Turn::Straight, 's'), (Turn::Right, 'r')];

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct GameV1 {
    bots: Vec<String>,
    seed: u64,
    settings: Settings,
    /// For each seat, a letter a turn.
    moves: Vec<String>,
    ending: Option<Ending>,
    faults: Vec<Fault>,
}

/// What version 2 adds: the rest of what the bots were told.
#[derive(Serialize, Deserialize)]
struct BriefingV2 {
    timeout_ms: u64,
    /// Each seat's record before the game.
    records: Vec<Record>,
}

/// Its parts are read one by one, since `flatten` loses the line of a mistake.
#[derive(Serialize)]
struct LogV2 {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    game: GameV1,
    #[serde(flatten)]
    briefing: BriefingV2,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", .path.display())]
pub struct LogError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot read the log: {0}")]
    Read(io::Error),
    #[error("cannot write the log: {0}")]
    Write(io::Error),
    #[error("this file is not a log, so it is not overwritten; choose another name")]
    Occupied,
    #[error("this is not a whole log ({0}); `torus match --log FILE` writes one")]
    Damaged(String),
    #[error("the log has format version {0}, and this torus reads up to {VERSION}; update torus")]
    Version(u32),
}

impl Problem {
    fn at(self, path: &Path) -> LogError {
        LogError { path: path.to_owned(), problem: self }
    }
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::Damaged(text::excerpt(&cause.to_string(), 200))
}

pub fn is_log(path: &Path) -> bool {
    path.is_file() && read_header(path).is_ok()
}

/// Finds out before a game is played whether its log can go to `path`.
pub fn check_target(path: &Path) -> Result<(), LogError> {
    match fs::metadata(path) {
        Ok(file) if file.is_file() && file.len() > 0 => {
            read_header(path).map_err(|_| Problem::Occupied.at(path))?;
        }
        // Trying a pipe would close it for its reader.
        Ok(stream) if !stream.is_file() && !stream.is_dir() => return Ok(()),
        _ => {}
    }
    let is_new = fs::symlink_metadata(path).is_err();
    let opened = fs::File::options().append(true).create(true).open(path);
    let tidied = opened.and_then(|_| if is_new { fs::remove_file(path) } else { Ok(()) });
    tidied.map_err(|error| Problem::Write(error).at(path))
}

pub fn write(path: &Path, played: &Played) -> Result<(), LogError> {
    let letter = |turn: &Turn| LETTERS.iter().find(|(known, _)| known == turn).map(|&(_, c)| c);
    let game = GameV1 {
        bots: played.bots.clone(),
        seed: played.seed,
        settings: *played.game.settings(),
        moves: played.moves.iter().map(|seat| seat.iter().filter_map(letter).collect()).collect(),
        ending: played.game.ending(),
        faults: played.faults.clone(),
    };
    let header = Header { format: FORMAT.into(), version: VERSION };
    let briefing = BriefingV2 {
        timeout_ms: played.timeout.as_millis() as u64,
        records: played.records.clone(),
    };
    let text =
        serde_json::to_string_pretty(&LogV2 { header, game, briefing }).map_err(io::Error::from);
    text.and_then(|text| fs::write(path, text + "\n")).map_err(|e| Problem::Write(e).at(path))
}

pub fn read(path: &Path) -> Result<Played, LogError> {
    parse(path).map_err(|problem| problem.at(path))
}

fn parse(path: &Path) -> Result<Played, Problem> {
    let (Header { version, .. }, text) = read_header(path)?;
    if !(1..=VERSION).contains(&version) {
        return Err(Problem::Version(version));
    }
    let game: GameV1 = serde_json::from_str(&text).map_err(damaged)?;
    let briefing = if version == 1 {
        let records = vec![Record::default(); game.bots.len()];
        BriefingV2 { timeout_ms: Referee::TIMEOUT_MS, records }
    } else {
        serde_json::from_str(&text).map_err(damaged)?
    };
    play_again(game, briefing)
}

fn read_header(path: &Path) -> Result<(Header, String), Problem> {
    let text = text::read(path, MAX_FILE_BYTES).map_err(Problem::Read)?;
    let header: Header = serde_json::from_str(&text).map_err(damaged)?;
    if header.format == FORMAT { Ok((header, text)) } else { Err(damaged("its format is another")) }
}

fn play_again(game: GameV1, briefing: BriefingV2) -> Result<Played, Problem> {
    let GameV1 { bots, seed, settings, moves, ending, faults } = game;
    let BriefingV2 { timeout_ms, records } = briefing;
    let seats = bots.len();
    if moves.len() != seats || records.len() != seats || faults.iter().any(|f| f.seat >= seats) {
        return Err(damaged("its moves, records or faults do not match its bots"));
    }
    let turn = |letter| LETTERS.iter().find(|&&(_, known)| known == letter).map(|&(turn, _)| turn);
    let moves = moves.iter().map(|seat| seat.chars().map(turn).collect::<Option<Vec<_>>>());
    let moves: Vec<_> =
        moves.collect::<Option<_>>().ok_or_else(|| damaged("a move is not l, s or r"))?;
    let turns = moves.iter().map(Vec::len).max().unwrap_or(0) as u32;
    let game = replay(settings, seed, &moves, turns).map_err(damaged)?;

    let position = game.position();
    let lifetimes =
        position.snakes().iter().map(|s| s.death().map_or(position.turns_played(), |d| d.turn));
    let as_told = lifetimes.eq(moves.iter().map(|seat| seat.len() as u32));
    if !as_told || ending.is_none() || game.ending() != ending {
        return Err(damaged("its moves do not lead to its ending"));
    }
    Ok(Played {
        bots,
        seed,
        moves,
        faults,
        game,
        timeout: Duration::from_millis(timeout_ms),
        records,
    })
}
