//! Standard output and standard error. Nothing printed here can steer a terminal.

use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use junkbot_host::{Error, Observer};
use junkbot_text::printable;

use crate::failure::{Failure, Outcome};
use crate::progress::{self, Progress};

static IS_MUTE: AtomicBool = AtomicBool::new(false);
static WRITE_ERROR: OnceLock<String> = OnceLock::new();

/// Prints a result.
macro_rules! say {
    ($($text:tt)*) => { $crate::console::result(&format!($($text)*)) };
}

/// Prints a warning or an error.
macro_rules! note {
    ($($text:tt)*) => { $crate::console::warning(&format!($($text)*)) };
}

/// Turns all printing off or on again.
pub fn set_mute(is_mute: bool) {
    IS_MUTE.store(is_mute, Ordering::Relaxed);
}

pub fn result(text: &str) {
    if IS_MUTE.load(Ordering::Relaxed) {
        return;
    }
    match progress::paused(|| writeln!(io::stdout(), "{}", printable(text))) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            WRITE_ERROR.get_or_init(|| error.to_string());
        }
        _ => {}
    }
}

pub fn warning(text: &str) {
    if !IS_MUTE.load(Ordering::Relaxed) {
        let _ = progress::paused(|| writeln!(io::stderr(), "{}", printable(text)));
    }
}

pub fn json(value: &impl serde::Serialize) {
    result(&serde_json::to_string(value).expect("results are made of what JSON can hold"));
}

/// Fails if any result was lost.
pub fn finish() -> Outcome {
    match WRITE_ERROR.get() {
        Some(cause) => Err(Failure::new(format!("cannot write to standard output: {cause}"))),
        None => Ok(()),
    }
}

/// Shows the host's work as it goes.
pub struct Terminal {
    /// Prints what has been done.
    pub done: fn(&str),
}

impl Observer for Terminal {
    fn start(&self, label: &'static str, total: usize) -> Box<dyn junkbot_host::Progress> {
        Box::new(Progress::start(label, total))
    }

    fn done(&self, text: &str) {
        (self.done)(text);
    }

    fn warn(&self, text: &str) {
        warning(text);
    }

    fn hang(&self) {
        warning("error: a mail has taken a minute to read\nhint: the next run sets it aside");
        std::process::exit(75);
    }

    fn error(&self, prefix: &str, error: &Error) {
        note!("{prefix}{}", Failure::from(error));
    }
}

/// A path as it must be typed in a shell.
pub fn quote(path: &std::path::Path) -> String {
    let path = path.to_string_lossy();
    shlex::try_quote(&path).unwrap_or(path.clone()).into()
}
