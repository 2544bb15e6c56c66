//! Snakes on a Torus as its users run it. The tests need `python3`.
#![cfg(feature = "torus")]
#![cfg(unix)]

mod commands;
mod programs;
mod replays;
#[path = "../worm/terminal.rs"]
mod terminal;
mod tournaments;

use std::process::{Command, Output};

use portable_pty::CommandBuilder;
use serde_json::Value;
use terminal::Terminal;

const TORUS: &str = env!("CARGO_BIN_EXE_torus");

/// A working folder. Arguments are separated by spaces; a `+` is a space within one.
struct Folder(tempfile::TempDir);

fn split(arguments: &str) -> impl Iterator<Item = String> {
    arguments.split_whitespace().map(|argument| argument.replace('+', " "))
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn run(&self, arguments: &str) -> Output {
        Command::new(TORUS).args(split(arguments)).current_dir(&self.0).output().unwrap()
    }

    /// Standard output and standard error of a command that succeeds.
    fn streams(&self, arguments: &str) -> [String; 2] {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn output(&self, arguments: &str) -> String {
        let [output, warnings] = self.streams(arguments);
        assert_eq!(warnings, "");
        output
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    fn complaint(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn terminal(&self, arguments: &str) -> Terminal {
        Terminal::run(self.terminal_command(arguments))
    }

    fn terminal_command(&self, arguments: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(TORUS);
        command.args(split(arguments));
        command.cwd(self.0.path());
        command.env("TERM", "xterm");
        command
    }
}
