//! What a program says besides its answers: shown as it comes, and kept for a crash report.

use std::collections::VecDeque;

use junkbot_snake::console::warn;
use junkbot_snake::text::excerpt;

const MAX_SHOWN_BYTES: usize = 256 * 1024;
/// Enough for a usual stack trace, whose cause may be at either end.
const KEPT_LINES: usize = 30;

/// Passes lines on under a bot's name, up to a limit. Without a name it is silent.
pub struct Echo {
    name: Option<String>,
    shown_bytes: usize,
}

impl Echo {
    pub fn new(name: Option<String>) -> Self {
        Self { name, shown_bytes: 0 }
    }

    pub fn show(&mut self, line: &str) {
        let Some(name) = &self.name else { return };
        let text = format!("[{name}] {}", without_tabs(line));
        warn(&text);
        self.shown_bytes += text.len();
        if self.shown_bytes > MAX_SHOWN_BYTES {
            warn(&format!("[{name}] (the rest is left out)"));
            self.name = None;
        }
    }
}

/// Reads to the end, and gives the last lines that are not blank.
pub fn drain(lines: impl Iterator<Item = String>, mut echo: Echo) -> Vec<String> {
    let mut kept = VecDeque::new();
    for line in lines.filter(|line| !line.trim().is_empty()) {
        echo.show(&line);
        if kept.len() == KEPT_LINES {
            kept.pop_front();
        }
        kept.push_back(line);
    }
    kept.iter().map(|line| excerpt(&without_tabs(line), 200)).collect()
}

fn without_tabs(line: &str) -> String {
    line.trim_end().replace('\t', "    ")
}
