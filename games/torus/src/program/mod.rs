//! Bots that are programs, speaking JSON lines.

mod answer;
mod command;
mod pipes;
mod process;
mod protocol;
mod stderr;
pub mod strays;

use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TrySendError};
use std::time::{Duration, Instant};

use junkbot_snake::Turn;
use junkbot_snake::text::excerpt;

pub use self::command::{BadCommand, CommandLine};
use self::pipes::{Pipes, QUEUED_LINES};
use self::process::Process;
pub use self::protocol::request;
use self::stderr::Echo;
use crate::FaultKind::{Crashed, Late};
use crate::fault::Miss;
use crate::{Referee, View};

/// How long a program has to end by itself once its input is closed.
const FAREWELL: Duration = Duration::from_millis(200);
/// How long to wait for the end of a program that is already on its way out.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// A running bot. Dropping it kills its processes.
pub struct Program {
    process: Process,
    pipes: Pipes,
    /// For the lines of standard output that are not answers.
    echo: Echo,
    seed: u64,
    timeout: Duration,
    startup: Duration,
}

impl Program {
    pub fn start(
        command: &CommandLine,
        name: &str,
        referee: &Referee,
        seed: u64,
    ) -> Result<Self, Miss> {
        let failed = |error| Crashed.because(format!("it could not be started: {error}"));
        let (process, ends) = Process::start(command.to_command()).map_err(failed)?;
        let echo = || Echo::new(referee.show_stderr.then(|| excerpt(name, 30)));
        let pipes = Pipes::new(ends, echo()).map_err(failed)?;
        let Referee { timeout, startup, .. } = *referee;
        Ok(Self { process, pipes, echo: echo(), seed, timeout, startup })
    }

    pub fn ask(&mut self, view: &View) -> Result<Turn, Miss> {
        let request = request(view, self.seed, self.timeout);
        // If the input has closed, the output tells why.
        if let Err(TrySendError::Full(_)) = self.pipes.input.try_send(request) {
            return Err(Late.because("it is not reading its input"));
        }
        let patience = self.timeout.saturating_add(std::mem::take(&mut self.startup));
        self.answer(view.position.turns_played() + 1, patience)
    }

    /// Closes the program's input, which tells it that the game is over.
    pub fn dismiss(self) {
        let Self { mut process, pipes: Pipes { input, last_words, .. }, .. } = self;
        drop(input);
        see_out(&mut process, &last_words, FAREWELL);
    }

    fn answer(&mut self, turn: u32, patience: Duration) -> Result<Turn, Miss> {
        let asked = Instant::now();
        let mut cut_off = None;
        let in_time = std::iter::from_fn(|| {
            let left = patience.checked_sub(asked.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let output = left.and_then(|left| self.pipes.output.recv_timeout(left));
            output.map_err(|error| cut_off = Some(error)).ok()
        });
        // On a busy machine, what is in the queue may have waited for the referee.
        let output = in_time.chain(self.pipes.output.try_iter().take(QUEUED_LINES));
        let answer = answer::find(output, turn, patience, &mut self.echo);
        match (answer, cut_off) {
            (Err(_), Some(RecvTimeoutError::Disconnected)) => Err(self.obituary()),
            (Err(_), Some(RecvTimeoutError::Timeout)) if self.process.has_ended() => {
                Err(self.obituary())
            }
            (answer, _) => answer,
        }
    }

    fn obituary(&mut self) -> Miss {
        let (status, last_words) = see_out(&mut self.process, &self.pipes.last_words, LAST_WORDS);
        let status = status.map_or(String::new(), |status| format!(" ({status})"));
        let saying = match &last_words[..] {
            [] => String::new(),
            [line] => format!(", saying: {}", line.trim()),
            lines => format!(", saying:\n{}", lines.join("\n")),
        };
        Crashed.because(format!("it ended{status}{saying}"))
    }
}

/// Gives a program `patience` to end by itself and kills what is left. Its standard error is
/// read to the end, which a child of its own may hold off until then.
fn see_out(
    process: &mut Process,
    last_words: &Receiver<Vec<String>>,
    patience: Duration,
) -> (Option<ExitStatus>, Vec<String>) {
    let words = last_words.recv_timeout(patience);
    let status = process.kill();
    let words = words.or_else(|_| last_words.recv_timeout(LAST_WORDS));
    (status, words.unwrap_or_default())
}
