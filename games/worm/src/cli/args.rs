//! The command line's grammar.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use junkbot_snake::text::printable;

use crate::Bot;
use crate::scorekeeper::USUAL_SPEED;
use crate::view::NAME_LENGTH;

/// Steer a worm round the Lawn, claim the $ prizes, and do not crash.
///
/// With no command, plays. Steer with the arrows, WASD or hjkl; p pauses, m mutes, q quits.
#[derive(Parser)]
#[command(name = "worm", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
    /// Make no sound
    #[arg(long, global = true)]
    pub mute: bool,
    /// The file of high scores [default: junkbot/worm-scores.json in your data folder]
    #[arg(long, global = true, value_name = "FILE", env = "WORM_SCORES")]
    pub scores: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play at this keyboard (the default)
    Play(Play),
    /// Watch bots play, or run them without a screen
    Watch(Watch),
    /// Run a game that others can join over the network
    Host(Host),
    /// Join a game that `worm host` runs
    Join {
        /// The host's name or IP address, with :PORT unless it is 7447
        #[arg(value_name = "ADDR")]
        address: String,
        /// Your name on the scoreboard
        #[arg(long, default_value = "Guest", value_parser = name)]
        name: String,
    },
    /// List the built-in levels, or print one as a start for your own
    Levels {
        /// The level to print, or a level file to check
        level: Option<PathBuf>,
    },
    /// Show the high scores
    Scores,
}

#[derive(Args)]
pub struct Setup {
    /// A built-in level (see `worm levels`) or a level file
    #[arg(long, default_value = "meadow")]
    pub level: PathBuf,
    /// Bot worms, separated by commas, up to 8 [default: none; for watch, one of each]
    #[arg(long, value_delimiter = ',', value_parser = bot, value_name = "random,greedy,smart")]
    pub bots: Vec<Bot>,
    /// Steps a second at the start, 1 to 60
    #[arg(long, default_value_t = USUAL_SPEED, value_name = "N", value_parser = value_parser!(u8).range(1..=60))]
    pub speed: u8,
    /// The same seed and keys give the same game [default: a new one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct Play {
    /// People at this keyboard, 1 to 3: on the arrows, WASD and hjkl
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    pub players: u8,
    /// A player's name for the high scores; repeat it for each player
    #[arg(long = "name", value_name = "NAME", value_parser = name)]
    pub names: Vec<String>,
    #[command(flatten)]
    pub setup: Setup,
}

#[derive(Args)]
pub struct Watch {
    /// Run at full speed with no screen, and print the results
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many ticks [default: 1000 when headless, otherwise never]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=10_000_000))]
    pub ticks: Option<u64>,
    /// Print the results as JSON (implies --headless)
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub setup: Setup,
}

#[derive(Args)]
pub struct Host {
    /// Where to listen: IP, IP:PORT or PORT. Use 0.0.0.0 to let other machines in
    #[arg(long, visible_alias = "bind", default_value = "127.0.0.1", value_name = "ADDR", value_parser = listen)]
    pub listen: (IpAddr, Option<u16>),
    /// The port; 0 takes any free one [default: 7447]
    #[arg(long)]
    pub port: Option<u16>,
    /// Only serve guests, with no screen or worm here (so too when there is no terminal)
    #[arg(long, conflicts_with_all = ["players", "names"])]
    pub headless: bool,
    #[command(flatten)]
    pub play: Play,
}

fn bot(text: &str) -> Result<Bot, &'static str> {
    clap::ValueEnum::from_str(text.trim(), true).or(Err("the bots are random, greedy and smart"))
}

fn name(text: &str) -> Result<String, String> {
    match text.trim().chars().count() {
        1..=NAME_LENGTH => Ok(printable(text.trim())),
        _ => Err(format!("a name has 1 to {NAME_LENGTH} characters")),
    }
}

fn listen(text: &str) -> Result<(IpAddr, Option<u16>), &'static str> {
    let text = text.replacen("localhost", "127.0.0.1", 1);
    let port = text.trim_start_matches(':').parse().ok().filter(|_| !text.starts_with("::"));
    (port.map(|port| (Ipv4Addr::LOCALHOST.into(), Some(port))))
        .or_else(|| text.parse::<SocketAddr>().ok().map(|at| (at.ip(), Some(at.port()))))
        .or_else(|| text.trim_matches(['[', ']']).parse().ok().map(|ip| (ip, None)))
        .ok_or("write an IP address, a port, or both, such as 0.0.0.0:7447")
}
