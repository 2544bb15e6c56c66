//! Watching a finished game in the terminal.

mod draw;

use std::time::{Duration, Instant};

use junkbot_snake::console::Outcome;
use junkbot_snake::ratatui::crossterm::event::KeyCode::{self, *};
use junkbot_snake::{Input, Screen};

pub use self::draw::board;
use crate::Played;

pub const TOP_SPEED: u32 = 256;
const LEAP: u32 = 10;
const IDLE: Duration = Duration::from_secs(60);

/// Where the viewer is in the game, and how it is moving.
struct Playback {
    turn: u32,
    last: u32,
    /// In turns a second.
    speed: u32,
    playing: bool,
}

impl Playback {
    fn press(&mut self, key: KeyCode) {
        match key {
            Char(' ' | 'p') if self.turn == self.last => (self.turn, self.playing) = (0, true),
            Char(' ' | 'p') => self.playing = !self.playing,
            Right | Char('l' | '.' | 'n') => self.stop_at(self.turn + 1),
            Left | Char('h' | ',' | 'b') => self.stop_at(self.turn.saturating_sub(1)),
            PageDown => self.stop_at(self.turn + LEAP),
            PageUp => self.stop_at(self.turn.saturating_sub(LEAP)),
            Home => self.stop_at(0),
            End => self.stop_at(self.last),
            Up | Char('+' | '=') => self.speed = (self.speed * 2).min(TOP_SPEED),
            Down | Char('-') => self.speed = (self.speed / 2).max(1),
            _ => {}
        }
    }

    fn stop_at(&mut self, turn: u32) {
        (self.turn, self.playing) = (turn.min(self.last), false);
    }
}

/// Shows the game until the user quits. With a `turn`, it starts there, paused.
pub fn watch(played: &Played, speed: u32, turn: Option<u32>) -> Outcome {
    let last = played.game.position().turns_played();
    let mut playback = Playback { turn: turn.unwrap_or(0), last, speed, playing: turn.is_none() };
    let mut screen = Screen::open()?;
    let mut stepped = Instant::now();
    loop {
        let game = played.after(playback.turn)?;
        screen.draw(|frame| draw::frame(frame, played, &game, &playback))?;
        let interval = Duration::from_secs(1) / playback.speed;
        let wait = if playback.playing { interval.saturating_sub(stepped.elapsed()) } else { IDLE };
        match screen.key(wait)?.and_then(Input::of) {
            Some(Input::Quit) => return Ok(()),
            Some(Input::Suspend) => screen.suspend()?,
            Some(Input::Redraw) => screen.clear()?,
            Some(Input::Key(key)) => playback.press(key),
            None if playback.playing && stepped.elapsed() >= interval => {
                stepped = Instant::now();
                playback.turn += 1;
                playback.playing = playback.turn < last;
            }
            None => {}
        }
    }
}
