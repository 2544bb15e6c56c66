//! A real binary in a pseudo-terminal, and what a person would see there.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Polls `look` until it gives something; `seen` describes the failure if it never does.
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>, seen: impl Fn() -> String) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain: {}", seen());
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    display: Arc<Mutex<vt100::Parser>>,
    pub child: Box<dyn Child + Send + Sync>,
    modes_before: String,
}

impl Terminal {
    /// Runs `command` on 80 columns by 24 rows.
    pub fn run(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = modes(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let display = Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0)));
        let (mut output, shown) = (pair.master.try_clone_reader().unwrap(), display.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shown.lock().unwrap().process(&bytes[..count]);
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { master: pair.master, keyboard, display, child, modes_before }
    }

    /// Runs `command` in a wrapper script under a shell with job control. When the job stops,
    /// the shell says so, and resumes it on Enter.
    pub fn run_as_job(mut command: CommandBuilder) -> Self {
        let shell = r#"/bin/sh -c '"$@"; exit' sh "$@"; echo job stopped; read -r line; fg"#;
        command.get_argv_mut().splice(..0, ["/bin/sh", "-mc", shell, "sh"].map(Into::into));
        Self::run(command)
    }

    /// Presses Ctrl-Z, checks that the shell has the terminal back, and resumes the job.
    pub fn suspend_and_resume(&mut self) {
        self.press("\x1a");
        self.see("job stopped");
        assert!(!self.display.lock().unwrap().screen().alternate_screen());
        assert_eq!(modes(&*self.master), self.modes_before);
        self.press("\r");
    }

    /// Spoils the screen as another program might, and checks that Ctrl-L brings `wanted` back.
    pub fn spoil_and_redraw(&mut self, wanted: &str) {
        self.display.lock().unwrap().process(b"\x1b[2Jscribble");
        self.press("\x0c");
        assert!(!self.see(wanted).contains("scribble"));
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.display.lock().unwrap().screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn text(&self) -> String {
        self.display.lock().unwrap().screen().contents()
    }

    /// Waits for `wanted` to be on the screen, and gives the screen.
    pub fn see(&self, wanted: &str) -> String {
        let look = || Some(self.text()).filter(|text| text.contains(wanted));
        eventually(look, || format!("no {wanted:?} in\n{}", self.text()))
    }

    /// Waits for the program to end with the terminal as it found it, and says if it succeeded.
    pub fn ends_restored(&mut self) -> bool {
        let status = eventually(|| self.child.try_wait().unwrap(), || "it still runs".into());
        let restored = || {
            let display = self.display.lock().unwrap();
            (!display.screen().alternate_screen() && !display.screen().hide_cursor()).then_some(())
        };
        eventually(restored, || "the screen was not given back".into());
        assert_eq!(modes(&*self.master), self.modes_before);
        status.success()
    }
}

fn modes(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios().map(|modes| modes.local_flags))
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
