//! The words round the Lawn.

use std::cmp::Reverse;

use junkbot_snake::colour;
use junkbot_snake::ratatui::style::{Color, Stylize};
use junkbot_snake::ratatui::text::{Line, Span};
use junkbot_snake::text::excerpt;

use super::Place;
use super::keys::KEY_SETS;
use super::lawn::mark;
use crate::view::{NAME_LENGTH, View, WormView};
use crate::{Phase, State};

fn name(written: &str) -> String {
    excerpt(written, NAME_LENGTH)
}

/// What matters most comes first, since a narrow terminal cuts the end off.
pub fn heading(view: &View, place: Place) -> Line<'static> {
    let scores: Vec<_> = view.own_worms().map(|worm| worm.score.to_string()).collect();
    let mut line = Line::from("Worm  ".bold());
    if !scores.is_empty() {
        line.push_span(format!("Score {}  ", scores.join(":")).bold().yellow());
        line.push_span(format!("Best {}  ", view.best.first().map_or(0, |best| best.score)));
    }
    line.push_span(format!("Speed {:.1}  ", view.speed));
    if let Place::Host(address) = place {
        line.push_span(format!("Hosting on {address}  ").cyan());
    }
    line.push_span(excerpt(&view.level, 30).dim());
    line
}

/// Every worm's score, in as many lines of `columns` as it takes.
pub fn scoreboard(view: &View, columns: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for worm in &view.worms {
        let chip = format!("@{}", mark(worm)).fg(Color::Indexed(16)).bg(colour(worm.id.0));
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
    let prompt = match (view.phase, view.yours.len()) {
        (Phase::Over, 0) => "",
        (Phase::Over, _) => "r play again  ",
        (Phase::Paused, _) | (_, 0) => "",
        (_, 1) if resting => "Press an arrow key (or WASD, hjkl) to start  ",
        _ if resting => "Each worm starts when its player steers  ",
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
    Line::from(vec![prompt.bold(), format!("{pause}{sound}  q quit").dim()])
}

/// The lines of the box that covers the Lawn while time stands still.
pub fn notice(view: &View, place: Place) -> Option<Vec<Line<'static>>> {
    match view.phase {
        Phase::Ready | Phase::Running => None,
        Phase::Paused if place == Place::Guest => Some(vec!["Paused by the host".bold().into()]),
        Phase::Paused => Some(vec!["Paused".bold().into()]),
        Phase::Over => Some(results(view)),
    }
}

fn results(view: &View) -> Vec<Line<'static>> {
    let row = |who: &str, score: u32| Line::from(format!("{:<NAME_LENGTH$} {score:>5}", name(who)));
    let watching = view.yours.is_empty();
    let mut ranked: Vec<&WormView> = view.worms.iter().filter(|w| watching || !w.is_bot).collect();
    ranked.sort_by_key(|worm| Reverse(worm.score));

    let mut lines = vec![Line::from("Game over".bold())];
    lines.extend(ranked.iter().map(|worm| row(&worm.name, worm.score)));
    if !watching && !view.best.is_empty() {
        lines.extend([Line::default(), Line::from("High scores".bold())]);
        lines.extend(view.best.iter().take(5).map(|best| row(&best.name, best.score)));
    }
    lines
}
