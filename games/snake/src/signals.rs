//! Tidying up when the process is told to end.

/// Runs `tidy` when SIGINT, SIGTERM, SIGHUP or SIGQUIT arrives; the process then
/// ends by that signal, as it would have. Does nothing where there are no signals.
#[cfg(unix)]
pub fn on_termination(tidy: impl FnOnce() + Send + 'static) {
    use std::sync::{Mutex, Once, PoisonError};

    use signal_hook::consts::TERM_SIGNALS;
    use signal_hook::consts::signal::SIGHUP;
    use signal_hook::iterator::Signals;

    static CHORES: Mutex<Vec<Box<dyn FnOnce() + Send>>> = Mutex::new(Vec::new());
    static LISTENER: Once = Once::new();

    CHORES.lock().unwrap_or_else(PoisonError::into_inner).push(Box::new(tidy));
    LISTENER.call_once(|| {
        let Ok(mut signals) = Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP])) else { return };
        // A thread, not a flag: the main thread may be stuck on a terminal that hung up.
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                let mut chores = CHORES.lock().unwrap_or_else(PoisonError::into_inner);
                chores.drain(..).for_each(|chore| chore());
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}

/// Does nothing: this platform has no signals.
#[cfg(not(unix))]
pub fn on_termination(_tidy: impl FnOnce() + Send + 'static) {}
