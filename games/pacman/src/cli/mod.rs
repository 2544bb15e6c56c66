//! The `pacman` command.

mod board;
mod demo;
mod serve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text::printable;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Pac-Man played on foot, with nothing but phones.
#[derive(Parser)]
#[command(name = "pacman", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  pacman demo                          watch simulated runners
  pacman serve                         draw boards and make games on this computer
  pacman serve --host 0.0.0.0 --tls    let phones on the same network join";

#[derive(Subcommand)]
enum Command {
    /// Host games
    Serve(serve::Serve),
    /// Play a game with simulated runners
    Demo(demo::Demo),
    /// Check a GeoJSON board and measure it
    Board(board::Check),
}

/// Runs the command named by the program's arguments.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Serve(serve) => serve.run(),
        Command::Demo(demo) => demo.run(),
        Command::Board(check) => check.run(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    ExitCode::FAILURE
}

/// Prints a line. A reader that has gone away is no error.
fn say(text: &str) -> Outcome {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Runs a server until it fails, or the user or the system asks it to stop.
fn until_interrupted(work: impl Future<Output = Outcome>) -> Outcome {
    tokio::runtime::Runtime::new()?.block_on(async {
        tokio::select! {
            // The signals are caught before the work announces that it is ready.
            biased;
            stopped = interrupted() => Ok(stopped?),
            outcome = work => outcome,
        }
    })
}

#[cfg(unix)]
async fn interrupted() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        pressed = tokio::signal::ctrl_c() => pressed,
    }
}

#[cfg(not(unix))]
async fn interrupted() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
