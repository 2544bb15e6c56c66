//! Worm as its users run it.
#![cfg(feature = "worm")]
#![cfg(unix)]

mod commands;
mod network;
mod playing;
mod scores;
mod terminal;

use std::path::PathBuf;
use std::process::Command;

use portable_pty::CommandBuilder;
use terminal::Terminal;

const WORM: &str = env!("CARGO_BIN_EXE_worm");
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

/// A folder that is the working folder, the home of the scores and the whole PATH,
/// so that no test touches the user's scores or loudspeakers.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_level(rows: &str) -> Self {
        let home = Self::new();
        std::fs::write(home.file("lawn.txt"), rows.replace(' ', "\n")).unwrap();
        home
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(WORM);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env("WORM_SCORES", "scores.json");
        command
    }

    fn output(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn complaint(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn terminal(&self, arguments: &str) -> Terminal {
        Terminal::run(self.terminal_command(arguments))
    }

    fn terminal_command(&self, arguments: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(WORM);
        command.args(arguments.split_whitespace());
        command.cwd(self.0.path());
        command.env("WORM_SCORES", "scores.json");
        command.env("PATH", self.0.path());
        command.env_remove("NO_COLOR");
        command
    }
}
