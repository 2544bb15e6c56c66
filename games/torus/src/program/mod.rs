//! Bots that are programs, speaking JSON lines.

mod command;
mod pipes;
mod process;
mod protocol;
pub mod strays;

use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TrySendError};
use std::time::{Duration, Instant};

use junkbot_snake::Turn;
use junkbot_snake::text::excerpt;

pub use self::command::{BadCommand, CommandLine};
use self::pipes::{MAX_LINE_BYTES, Output, Pipes};
use self::process::Process;
use crate::FaultKind::{Crashed, Flooded, Late, Nonsense};
use crate::fault::Miss;
use crate::{Referee, View};

/// Blank lines and old answers that are passed over in one turn.
const MAX_SKIPPED_LINES: usize = 100;
/// How long a program has to end by itself once its input is closed.
const FAREWELL: Duration = Duration::from_millis(200);
/// How long to wait for the end of a program that is already on its way out.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// A running bot. Dropping it kills its processes.
pub struct Program {
    process: Process,
    pipes: Pipes,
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
        let pipes = Pipes::new(ends, referee.show_stderr.then(|| excerpt(name, 30)));
        let pipes = pipes.map_err(failed)?;
        Ok(Self { process, pipes, seed, timeout: referee.timeout, startup: referee.startup })
    }

    pub fn ask(&mut self, view: &View) -> Result<Turn, Miss> {
        let request = protocol::request(view, self.seed, self.timeout);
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
        let mut hint = "is its output flushed?".to_owned();
        for _ in 0..MAX_SKIPPED_LINES {
            let line =
                match self.pipes.output.recv_timeout(patience.saturating_sub(asked.elapsed())) {
                    Ok(Output::Line(line)) if line.trim().is_empty() => continue,
                    Ok(Output::Line(line)) => line,
                    Ok(Output::Endless) => {
                        return Err(
                            Flooded.because(format!("a line passed {MAX_LINE_BYTES} bytes"))
                        );
                    }
                    Err(RecvTimeoutError::Timeout) if !self.process.has_ended() => {
                        let limit = patience.as_millis();
                        return Err(Late.because(format!("no answer within {limit} ms; {hint}")));
                    }
                    Err(_) => return Err(self.obituary()),
                };
            match protocol::answer(&line).map_err(|detail| Nonsense.because(detail))? {
                (answered, choice) if answered == turn => return Ok(choice),
                (answered, _) if answered < turn => hint = format!("it answered turn {answered}"),
                (answered, _) => {
                    return Err(Nonsense.because(format!("it answered turn {answered}")));
                }
            }
        }
        Err(Flooded.because(format!("it wrote {MAX_SKIPPED_LINES} lines without an answer")))
    }

    fn obituary(&mut self) -> Miss {
        let (status, last_words) = see_out(&mut self.process, &self.pipes.last_words, LAST_WORDS);
        let status = status.map_or(String::new(), |status| format!(" ({status})"));
        let saying = last_words.map_or(String::new(), |words| format!(", saying: {words}"));
        Crashed.because(format!("it ended{status}{saying}"))
    }
}

/// Gives a program `patience` to end by itself and kills what is left. Its standard error is
/// read to the end, which a child of its own may hold off until then.
fn see_out(
    process: &mut Process,
    last_words: &Receiver<String>,
    patience: Duration,
) -> (Option<ExitStatus>, Option<String>) {
    let words = last_words.recv_timeout(patience);
    let status = process.kill();
    let words = words.or_else(|_| last_words.recv_timeout(LAST_WORDS));
    (status, words.ok().filter(|words| !words.is_empty()))
}
