//! The words round the Lawn.

use junkbot_snake::colour;
use junkbot_snake::ratatui::style::{Color, Stylize};
use junkbot_snake::ratatui::text::{Line, Span};
use junkbot_snake::text::excerpt;

use super::keys::KEY_SETS;
use super::lawn::{letter, mark};
use super::{Place, results};
use crate::view::{NAME_LENGTH, View};
use crate::{Phase, State};

pub fn name(written: &str) -> String {
    excerpt(written, NAME_LENGTH)
}

/// What matters most comes first, since a narrow terminal cuts the end off.
pub fn heading(view: &View, place: Place) -> Line<'static> {
    let scores: Vec<_> = view.own_worms().map(|worm| worm.score.to_string()).collect();
    let mut line = Line::from("Worm  ".bold());
    if !scores.is_empty() {
        line.push_span(format!("Score {}  ", scores.join(":")).bold().yellow());
        line.push_span(format!(
            "Best {}  ",
            view.records.best.first().map_or(0, |best| best.score)
        ));
    }
    line.push_span(format!("Speed {:.1}  ", view.speed));
    if let Place::Host(address) = place {
        line.push_span(format!("Hosting on {address}  ").cyan());
    }
    line.push_span(excerpt(&view.level, 30).dim());
    line
}

/// Every worm's score, in as many lines of `columns` as it takes.
pub fn scoreboard(view: &View, columns: usize, narrow: bool) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for worm in &view.worms {
        let chip = if narrow { format!(" {}", letter(worm)) } else { format!("@{}", mark(worm)) };
        let chip = chip.fg(Color::Indexed(16)).bg(colour(worm.id.0));
        let note = match view.yours.iter().position(|&id| id == worm.id) {
            Some(_) if view.worms.len() == 1 => String::new(),
            Some(_) if view.yours.len() == 1 => " (you)".into(),
            Some(set) => KEY_SETS.get(set).map_or(String::new(), |(keys, _)| format!(" ({keys})")),
            None => String::new(),
        };
        let label = Span::raw(format!(" {}{note} {}  ", name(&worm.name), worm.score));
        match lines.last_mut() {
            Some(line) if line.width() + label.width() <= columns => line.extend([chip, label]),
            _ => lines.push(Line::from(vec![chip, label])),
        }
    }
    lines
}

pub fn hints(view: &View, place: Place, muted: bool) -> Line<'static> {
    let resting = view.own_worms().any(|worm| worm.state == State::Resting);
    let crashed = view.own_worms().all(|worm| worm.state == State::Crashed);
    let countdown = format!("Starting in {}: steer to aim  ", view.countdown);
    let prompt = match (view.phase, view.yours.len()) {
        (Phase::Over, 0) => "",
        (Phase::Over, _) => "r play again  ",
        (Phase::Paused, _) | (_, 0) => "",
        _ if view.countdown > 0 => &countdown,
        (_, 1) if resting => "Press an arrow key (or WASD, hjkl) to start  ",
        _ if resting => "Steer to start the countdown  ",
        _ if crashed => "You crashed; the others play on  ",
        _ => "",
    };
    let pause = match view.phase {
        _ if place == Place::Guest => "",
        Phase::Running => "p pause  ",
        Phase::Paused => "p resume  ",
        Phase::Ready | Phase::Over => "",
    };
    let sound = if muted { "m unmute" } else { "m mute" };
    Line::from(vec![prompt.to_owned().bold(), format!("{pause}{sound}  q quit").dim()])
}

/// What goes on behind a terminal that is too small. A local game only waits.
pub fn unseen_game(view: &View, place: Place) -> Option<Span<'static>> {
    let status = match (place, view.phase) {
        (Place::Local, _) | (_, Phase::Ready) => return None,
        (Place::Host(_), Phase::Running) => "p pause: the game goes on",
        (Place::Host(_), Phase::Paused) => "Paused: p resume",
        (Place::Guest, Phase::Running) => "The game goes on",
        (Place::Guest, Phase::Paused) => "Paused by the host",
        (_, Phase::Over) => "Game over: r play again",
    };
    Some(status.bold())
}

/// The lines of the box that covers the Lawn while time stands still.
pub fn notice(view: &View, place: Place) -> Option<Vec<Line<'static>>> {
    match view.phase {
        Phase::Ready | Phase::Running => None,
        Phase::Paused if place == Place::Guest => Some(vec!["Paused by the host".bold().into()]),
        Phase::Paused => Some(vec!["Paused".bold().into()]),
        Phase::Over => Some(results::lines(view)),
    }
}
