//! `torus replay`: a log on the screen, as text, or as the line that a bot was sent.

use junkbot_snake::Screen;
use junkbot_snake::console::{Outcome, say, warn};

use super::{args, report};
use crate::bot::BUILT_IN;
use crate::{Played, log, replay};

pub fn show(args::Replay { file, turn, speed, json, bot }: &args::Replay) -> Outcome {
    let played = log::read(file)?;
    let last = played.game.position().turns_played();
    if let Some(turn) = turn.filter(|&turn| turn > last) {
        return Err(format!("there is no turn {turn}: the game ended on turn {last}").into());
    }
    if *json {
        return match *turn {
            Some(turn) => print_request(&played, turn, bot.as_deref()),
            None => report::game(&played, true),
        };
    }
    if Screen::is_available() {
        replay::watch(&played, *speed, *turn)?;
        report::faults(&played);
        return Ok(());
    }
    let turn = turn.unwrap_or(last);
    say(&format!("Turn {turn} of {last}\n{}", replay::board(played.after(turn)?.position())))?;
    report::game(&played, false)
}

fn print_request(played: &Played, turn: u32, bot: Option<&str>) -> Outcome {
    let seat = match bot {
        Some(name) => seat_named(&played.bots, name)?,
        None => likely_seat(&played.bots),
    };
    let (name, last) = (&played.bots[seat], played.moves[seat].len());
    if !(1..=last).contains(&(turn as usize)) {
        return Err(format!("`{name}` played turns 1 to {last}; give one of those").into());
    }
    say(&played.request(seat, turn)?)
}

fn seat_named(bots: &[String], name: &str) -> Result<usize, String> {
    let unknown = || format!("no bot is called `{name}`; the bots are `{}`", bots.join("`, `"));
    bots.iter().position(|bot| bot == name.trim()).ok_or_else(unknown)
}

/// The contestant's own: the first that is not built in.
fn likely_seat(bots: &[String]) -> usize {
    let is_built_in =
        |name: &str| BUILT_IN.iter().any(|&(known, _)| name.split(" #").next() == Some(known));
    let programs: Vec<_> = (0..bots.len()).filter(|&seat| !is_built_in(&bots[seat])).collect();
    let seat = programs.first().copied().unwrap_or(0);
    if programs.len() != 1 {
        warn(&format!("note: this is the line for `{}`; choose another with --bot", bots[seat]));
    }
    seat
}
