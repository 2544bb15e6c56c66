//! Plain output for the commands of both games.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use ratatui::text::Span;

use crate::text::printable;

/// What a command comes to: done, or an error for a person to read.
pub type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Prints `text` and a newline. A reader that has left is no error.
pub fn say(text: &str) -> Outcome {
    match writeln!(io::stdout(), "{}", text.trim_end_matches('\n')) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Prints one line on standard error, with control characters made harmless.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Reports a command's error, if any, and gives the exit status.
pub fn finish(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

/// Lines `rows` up under `headings`: the first `words` columns to the left, the
/// rest to the right.
pub fn table<const N: usize>(
    headings: [&str; N],
    words: usize,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = std::iter::once(headings.map(String::from))
        .chain(rows.into_iter().map(|row| row.map(|cell| printable(&cell))))
        .collect();
    let width = |cell: &str| Span::raw(cell).width();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, widest))| {
            let gap = " ".repeat(widest - width(cell));
            if column < words { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_whatever_the_letters() {
        let rows = [["蛇".into(), "7".into()], ["a\nb".into(), "100".into()]];
        assert_eq!(table(["Bot", "Sum"], 1, rows), "Bot  Sum\n蛇     7\na\u{fffd}b  100\n");
    }
}
