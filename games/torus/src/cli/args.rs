//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

use super::names;
use crate::replay::TOP_SPEED;
use crate::{Referee, Settings};

const AN_HOUR_IN_MS: u64 = 3_600_000;
const FIRST_STEPS: &str = "\
Your own bot, in three steps:
  torus starter > bot.py
  torus match \"python3 bot.py\" greedy --log game.json && torus replay game.json
  torus tournament \"python3 bot.py\" random greedy smart --games 20

Bots are not sandboxed: run only programs that you trust.";

/// Snakes on a Torus: a contest for bots that play Snake on a board that wraps.
#[derive(Parser)]
#[command(name = "torus", version, after_help = FIRST_STEPS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play one game between 2 to 4 bots
    Match(Match),
    /// Play every bot against every other, and rate them
    Tournament(Tournament),
    /// Watch a game that `--log` saved
    Replay(Replay),
    /// Print a bot in Python to start from
    Starter,
}

#[derive(Args)]
pub struct Contest {
    /// random, greedy, smart, or a command line in quotes. Programs are not sandboxed
    #[arg(value_name = "BOT", required = true)]
    pub bots: Vec<String>,
    /// A name for the results; give one for each program, or for each bot, in order
    #[arg(long = "name", value_name = "NAME", value_parser = names::parse)]
    pub names: Vec<String>,
    /// The same seed and bots give the same result [default: a new one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    /// A program's time for each move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Referee::TIMEOUT_MS, value_parser = value_parser!(u64).range(1..=AN_HOUR_IN_MS))]
    pub timeout: u64,
    /// Its extra time for the first move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Referee::STARTUP_MS, value_parser = value_parser!(u64).range(..=AN_HOUR_IN_MS))]
    pub startup: u64,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Match {
    /// Save the game for `torus replay`
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    pub contest: Contest,
}

#[derive(Args)]
pub struct Tournament {
    /// Games for each pair of bots, or each group if there are more seats
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub games: usize,
    /// Snakes in each game, 2 to 4
    #[arg(long, value_name = "N", default_value_t = 2)]
    pub seats: usize,
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Save every game in this folder, for `torus replay`; older games move to a subfolder
    #[arg(long, value_name = "FOLDER")]
    pub logs: Option<PathBuf>,
    #[command(flatten)]
    pub contest: Contest,
}

#[derive(Args)]
pub struct Replay {
    /// A game's log. Without a terminal, its last board and result are printed
    pub file: PathBuf,
    /// Start paused after this turn; without a terminal, print the board after it
    #[arg(long, value_name = "N")]
    pub turn: Option<u32>,
    /// Print the result as JSON; with --turn, the line that a bot answered on that turn
    #[arg(long)]
    pub json: bool,
    /// Whose line to print [default: the first bot that is not built in]
    #[arg(long, value_name = "NAME", requires = "json", requires = "turn")]
    pub bot: Option<String>,
    /// Turns a second
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=i64::from(TOP_SPEED)))]
    pub speed: u32,
}
