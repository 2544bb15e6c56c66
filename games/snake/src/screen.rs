//! The terminal, borrowed for a game and always given back.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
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
        let screen = Self { terminal: Terminal::new(CrosstermBackend::new(output))? };
        BORROWED.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        let clear = terminal::Clear(terminal::ClearType::All);
        execute!(io::stdout(), terminal::EnterAlternateScreen, clear)?;
        Ok(screen)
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

/// Whether `key` is q, Escape or Ctrl-C.
pub fn is_quit(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char('q') | KeyCode::Esc => true,
        KeyCode::Char('c') => key.modifiers.contains(KeyModifiers::CONTROL),
        _ => false,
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
