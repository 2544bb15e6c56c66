//! Finding one turn's answer among all that a program writes.

use std::time::Duration;

use junkbot_snake::Turn;
use junkbot_snake::text::excerpt;

use super::pipes::{MAX_LINE_BYTES, Output};
use super::protocol::{self, ANSWER_FORM};
use super::stderr::Echo;
use crate::FaultKind::{Flooded, Late, Nonsense};
use crate::fault::Miss;

/// The lines that are passed over in one turn.
const MAX_SKIPPED_LINES: usize = 10_000;

/// `output` is what came within `patience`. Only an answer to `turn` ends the search: if a
/// stray line did, the next stray line would cost the next turn too.
pub fn find(
    output: impl Iterator<Item = Output>,
    turn: u32,
    patience: Duration,
    echo: &mut Echo,
) -> Result<Turn, Miss> {
    let quote = |line: &str| format!("`{}`", excerpt(line.trim(), 60));
    let (mut kind, mut hint) = (Late, "is its output flushed?".to_owned());
    for (skipped, output) in output.enumerate() {
        let Output::Line(line) = output else {
            return Err(Flooded.because(format!("a line passed {MAX_LINE_BYTES} bytes")));
        };
        match protocol::answer(&line) {
            Some((answered, choice)) if answered == turn => {
                let wrong = || format!("it wrote {}; {ANSWER_FORM}", quote(&line));
                return choice.ok_or_else(|| Nonsense.because(wrong()));
            }
            Some((answered, _)) => {
                kind = if answered < turn { Late } else { Nonsense };
                hint = format!("it answered turn {answered}");
            }
            None if line.trim().is_empty() => {}
            None => {
                echo.show(&line);
                (kind, hint) = (Nonsense, format!("it wrote {}, but {ANSWER_FORM}", quote(&line)));
            }
        }
        if skipped == MAX_SKIPPED_LINES {
            let detail = format!("it wrote over {MAX_SKIPPED_LINES} lines without an answer");
            return Err(Flooded.because(detail));
        }
    }
    Err(kind.because(format!("no answer within {} ms; {hint}", patience.as_millis())))
}

#[cfg(test)]
mod tests {
    use junkbot_snake::Dice;

    use super::*;

    const STRAYS: [&str; 7] = [
        "",
        "left",
        "[5, 5]",
        r#"{"move": "right"}"#,
        r#"{"turn": 5, "depth": 3}"#,
        r#"{"turn": 4, "move": "up"}"#,
        r#"{"turn": 6, "move": "right"}"#,
    ];

    fn on_turn_5(lines: &[&str]) -> Result<Turn, Miss> {
        let output = lines.iter().map(|&line| Output::Line(line.into()));
        find(output, 5, Duration::from_millis(500), &mut Echo::new(None))
    }

    #[test]
    fn no_mix_of_stray_lines_hides_the_answer() {
        for seed in 0..50 {
            let mut dice = Dice::new(seed);
            let count = dice.below(300);
            let mut lines: Vec<_> =
                (0..count).flat_map(|_| dice.pick(STRAYS.into_iter())).collect();
            lines.push(r#"{"turn": 5, "move": "left"}"#);
            assert_eq!(on_turn_5(&lines).unwrap(), Turn::Left, "seed {seed}");
        }
    }

    #[test]
    fn without_an_answer_the_last_thing_written_is_the_hint() {
        for (lines, kind, hint) in [
            (&[][..], Late, "no answer within 500 ms; is its output flushed?"),
            (&["hello", "left\x1b\n", " "], Nonsense, "it wrote `left\u{fffd}`, but an answer is"),
            (&["hello", r#"{"turn": 4, "move": "left"}"#], Late, "it answered turn 4"),
            (&[r#"{"turn": 6, "move": "left"}"#], Nonsense, "it answered turn 6"),
        ] {
            let miss = on_turn_5(lines).unwrap_err();
            assert!(miss.kind == kind && miss.detail.contains(hint), "{miss:?}");
        }
    }
}
