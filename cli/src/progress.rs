//! A progress bar, shown only on a terminal and only once the work has lasted a while.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

/// The stages that are under way, outermost first. They share one bar.
static STAGES: Mutex<Vec<ProgressBar>> = Mutex::new(Vec::new());

fn stages() -> MutexGuard<'static, Vec<ProgressBar>> {
    STAGES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One stage of a command. With `JUNKBOT_TIMINGS` set, it prints how long it took.
pub struct Progress {
    bar: ProgressBar,
    label: &'static str,
    started: Instant,
}

impl Progress {
    /// A stage of so many items, or 0 if they are not counted.
    pub fn start(label: &'static str, total: usize) -> Progress {
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        if stderr().is_terminal() {
            let counted = "{msg} [{bar:30}] {human_pos}/{human_len}, {eta} left";
            let template = if total > 0 { counted } else { "{msg} {spinner} {elapsed}" };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            bar.set_style(style.progress_chars("=> "));
            bar.set_message(label);
            let mut stages = stages();
            match stages.last() {
                Some(outer) => outer.set_draw_target(ProgressDrawTarget::hidden()),
                None => draw_until_done(),
            }
            stages.push(bar.clone());
        }
        Progress { bar, label, started: Instant::now() }
    }
}

impl junkbot_host::Progress for Progress {
    fn tick(&self) {
        self.bar.inc(1);
    }
}

fn draw_until_done() {
    std::thread::spawn(|| {
        std::thread::sleep(DELAY);
        loop {
            let stages = stages();
            let (Some(outermost), Some(bar)) = (stages.first(), stages.last()) else { return };
            if outermost.elapsed() < DELAY {
                return;
            }
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.tick();
            drop(stages);
            std::thread::sleep(Duration::from_millis(100));
        }
    });
}

impl Drop for Progress {
    fn drop(&mut self) {
        stages().pop();
        self.bar.finish_and_clear();
        if std::env::var_os("JUNKBOT_TIMINGS").is_some() {
            note!("{}: {:.6} s", self.label, self.started.elapsed().as_secs_f64());
        }
    }
}

/// Runs something that prints, with the bar out of its way.
pub fn paused<T>(print: impl FnOnce() -> T) -> T {
    match stages().last() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
