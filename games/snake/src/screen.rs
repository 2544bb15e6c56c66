//! The terminal, borrowed for a game and always given back.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind};
use ratatui::crossterm::{cursor, execute, style, terminal};
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal};

use crate::on_termination;

static BORROWED: AtomicBool = AtomicBool::new(false);

/// The whole terminal in raw mode. It is restored on drop, on a panic and on a
/// signal that ends the process.
pub struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
}

impl Screen {
    /// Whether there is a terminal to draw on and take keys from.
    pub fn is_available() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Takes over the terminal.
    pub fn open() -> io::Result<Self> {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
            on_termination(|| {
                if BORROWED.load(Ordering::SeqCst) {
                    // Never unlocked, so that no frame follows the restoring.
                    std::mem::forget(io::stdout().lock());
                    restore();
                }
            });
        });
        // A frame leaves in one write, so the terminal never shows half of it.
        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        let mut screen = Self { terminal: Terminal::new(CrosstermBackend::new(output))? };
        screen.take_over()?;
        Ok(screen)
    }

    fn take_over(&mut self) -> io::Result<()> {
        BORROWED.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), terminal::EnterAlternateScreen)?;
        self.clear()
    }

    /// Wipes the terminal, so that the next frame is drawn whole.
    pub fn clear(&mut self) -> io::Result<()> {
        // Not `Terminal::clear`, which waits for the terminal to say where its cursor is.
        self.terminal.swap_buffers();
        execute!(io::stdout(), terminal::Clear(terminal::ClearType::All))
    }

    /// Gives the terminal back to the shell until the job is resumed, and then clears it.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        // The whole job, as the terminal would: the shell may be waiting for a wrapper script.
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.take_over()
    }

    /// The terminal's present extent.
    pub fn area(&self) -> io::Result<Rect> {
        self.terminal.size().map(|size| Rect::new(0, 0, size.width, size.height))
    }

    /// Draws a frame at the terminal's present size, sending only what changed.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(render).map(drop)
    }

    /// Waits up to `patience` for a key press. A resize ends the wait without one.
    pub fn key(&mut self, patience: Duration) -> io::Result<Option<KeyEvent>> {
        if !event::poll(patience)? {
            return Ok(None);
        }
        Ok(match event::read()? {
            Event::Key(mut key) if key.kind != KeyEventKind::Release => {
                if let KeyCode::Char(letter) = &mut key.code {
                    letter.make_ascii_lowercase(); // Caps Lock changes nothing.
                }
                Some(key)
            }
            _ => None,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if BORROWED.swap(false, Ordering::SeqCst) {
        // If these fail the terminal is gone, and there is nobody to tell.
        let _ = terminal::disable_raw_mode();
        let _ =
            execute!(io::stdout(), style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
    }
}
