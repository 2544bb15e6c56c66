//! A program's three streams, each served by a thread so that none can block the game,
//! and each bounded so that none can fill the memory.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::Builder;

use super::stderr::{Echo, drain};

pub const MAX_LINE_BYTES: usize = 65_536;
pub const QUEUED_LINES: usize = 16;

pub type Ends = (ChildStdin, ChildStdout, ChildStderr);

pub enum Output {
    Line(String),
    /// A line that passed the limit.
    Endless,
}

pub struct Pipes {
    pub input: SyncSender<String>,
    pub output: Receiver<Output>,
    /// Gets the last lines of standard error when that closes.
    pub last_words: Receiver<Vec<String>>,
}

impl Pipes {
    pub fn new((mut stdin, stdout, stderr): Ends, echo: Echo) -> io::Result<Self> {
        let (input, requests) = mpsc::sync_channel::<String>(QUEUED_LINES);
        let (answers, output) = mpsc::sync_channel(QUEUED_LINES);
        let (epitaph, last_words) = mpsc::channel();
        Builder::new()
            .spawn(move || requests.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        Builder::new().spawn(move || {
            lines(stdout).try_for_each(|line| {
                let fits = line.len() <= MAX_LINE_BYTES;
                answers.send(if fits { Output::Line(line) } else { Output::Endless })
            })
        })?;
        Builder::new().spawn(move || epitaph.send(drain(lines(stderr), echo)))?;
        Ok(Self { input, output, last_words })
    }
}

/// A line past the limit comes in pieces, each one byte past it.
fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let count = reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        (count.ok()? > 0).then(|| String::from_utf8_lossy(&line).into_owned())
    })
}
