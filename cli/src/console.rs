//! Standard output and standard error. Nothing printed here can steer a terminal.

use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use junkbot_text::printable;

use crate::failure::{Failure, Outcome};
use crate::progress;

static WRITE_ERROR: OnceLock<String> = OnceLock::new();

/// Prints a result.
macro_rules! say {
    ($($text:tt)*) => { $crate::console::result(&format!($($text)*)) };
}

/// Prints a warning or an error.
macro_rules! note {
    ($($text:tt)*) => { $crate::console::aside(&format!($($text)*)) };
}

pub fn result(text: &str) {
    match progress::paused(|| writeln!(io::stdout(), "{}", printable(text))) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            WRITE_ERROR.get_or_init(|| error.to_string());
        }
        _ => {}
    }
}

pub fn aside(text: &str) {
    let _ = progress::paused(|| writeln!(io::stderr(), "{}", printable(text)));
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
