//! Clocks and memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub const AS_PARENT: &str = "--as-parent";

/// One run of the binary.
pub struct Run {
    /// Lines of `NAME: NUMBER`: the program's own stages, and `seconds`, `processor` and `MB` for the whole.
    report: String,
}

impl Run {
    pub fn figure(&self, name: &str) -> f64 {
        let values =
            self.report.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        values.map(|value| value.trim_end_matches(" s").parse::<f64>().unwrap()).sum()
    }
}

/// A child's peak memory starts from its parent's, so a small process stands in between.
pub fn be_parent(args: &[String]) {
    let started = Instant::now();
    let status = Command::new(env!("CARGO_BIN_EXE_junkbot")).args(args).status().unwrap();
    assert!(status.success(), "junkbot {args:?} failed");
    eprintln!("seconds: {}", started.elapsed().as_secs_f64());
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    eprintln!(
        "processor: {}",
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
    );
    eprintln!("MB: {}", usage.max_rss() as f64 * 1024.0 / 1e6);
}

pub fn junkbot(dir: &Path, args: &str) -> Run {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(AS_PARENT).args(args.split(' ')).current_dir(dir).env("JUNKBOT_TIMINGS", "1");
    let output = command.stdout(Stdio::null()).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{report}");
    Run { report }
}

/// Waits for earlier writes, so that the next run is not charged for them.
pub fn settle(dir: &Path) {
    nix::unistd::syncfs(std::fs::File::open(dir).unwrap()).unwrap();
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    let elapsed = started.elapsed().as_secs_f64();
    drop(result);
    elapsed
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
