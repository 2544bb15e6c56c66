//! The terminal front end. It shows views and passes on commands, and does not know
//! whether the game is in this process or across the network.

pub mod draw;
pub mod keys;
mod lawn;
mod results;
mod words;

use std::net::SocketAddr;
use std::time::Duration;

use junkbot_snake::console::Outcome;
use junkbot_snake::ratatui::crossterm::event::KeyCode;
use junkbot_snake::ratatui::layout::Rect;
use junkbot_snake::{Direction, Input, Screen};

use crate::sound::{Sound, Speaker};
use crate::view::View;

/// What a key asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `player` counts the people at this keyboard from 0.
    Steer {
        player: usize,
        direction: Direction,
    },
    Pause(bool),
    Restart,
}

/// Where the game runs, as this screen sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Local,
    Host(SocketAddr),
    Guest,
}

/// A game that can be shown.
pub trait Source {
    fn place(&self) -> Place;
    /// The game as it is now, and how long to wait for keys before asking again.
    fn update(&mut self) -> Outcome<(View, Duration)>;
    fn obey(&mut self, command: Command);
}

/// Plays until the user quits.
pub fn play(source: &mut impl Source, mut muted: bool) -> Outcome {
    let speaker = Speaker::new();
    let mut screen = Screen::open()?;
    let place = source.place();
    let coloured = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut drawn: Option<(View, Rect, bool)> = None;
    let mut wiped = false;
    loop {
        let (view, patience) = source.update()?;
        let area = screen.area()?;
        let fits = draw::fits(&view, area);
        if !fits && place == Place::Local {
            source.obey(Command::Pause(true));
        }
        if let Some((before, ..)) = drawn.as_ref().filter(|_| !muted) {
            Sound::between(before, &view).into_iter().for_each(|sound| speaker.play(sound));
        }
        let scene = (view, area, muted);
        if std::mem::take(&mut wiped) || drawn.as_ref() != Some(&scene) {
            screen.draw(|frame| draw::frame(frame, &scene.0, place, muted, coloured))?;
        }
        let (view, ..) = drawn.insert(scene);

        match screen.key(patience)?.and_then(Input::of) {
            Some(Input::Quit) => return Ok(()),
            Some(Input::Suspend) => {
                source.obey(Command::Pause(true));
                // Guests must hear of the pause before their host stops.
                source.update()?;
                screen.suspend()?;
                wiped = true;
            }
            Some(Input::Redraw) => {
                screen.clear()?;
                wiped = true;
            }
            Some(Input::Key(KeyCode::Char('m'))) => muted = !muted,
            // A game with guests goes on however small this terminal is, and so do its keys.
            Some(Input::Key(key)) if fits || place != Place::Local => {
                keys::command(key, view).into_iter().for_each(|command| source.obey(command));
            }
            Some(Input::Key(_)) | None => {}
        }
    }
}
