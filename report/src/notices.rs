//! The short mails, and the lines that announce the moderator's changes.

use junkbot_mail::Unreadable;
use junkbot_rules::{Name, Reading, Request};
use junkbot_state::{Change, Difference, State, differences};

use super::{Scene, capped, count, guide, listed};
use crate::game::Member;
use crate::page::Page;

fn short(title: impl Into<String>, text: impl Into<String>) -> Page {
    let mut page = Page::new(title);
    page.paragraph(text);
    page
}

/// A change in one line, as the log has it.
pub fn change(change: &Change) -> String {
    match change {
        Change::Join { players } => format!("{} joined.", listed(players, 10)),
        Change::Leave { player } => format!("{player} left."),
        Change::Ruling { edits, why } => {
            format!("Ruling: {}. Reason: \"{why}\"", listed(edits, 10))
        }
        Change::Amend { changes, why } => {
            format!("Amendment: {}. Reason: \"{why}\"", listed(changes, 20))
        }
        Change::Advance(advance) => format!(
            "Advance: resolved, with the orders of {}.",
            count(advance.orders.len(), "player", "players")
        ),
        Change::Undo { why } => format!("Undo: the nweek before was reopened. Reason: \"{why}\""),
        Change::Refile(filed) => {
            format!(
                "The moderator changed the orders of {}, after the dice were public, to: {}.",
                filed.player,
                listed(&filed.steps, 20)
            )
        }
        other => other.kind().into(),
    }
}

/// A change as the next report announces it.
pub fn notice(made: &Change, effects: &[String]) -> String {
    match made {
        Change::Ruling { why, .. } => format!("Ruling: {}. Reason: \"{why}\"", listed(effects, 10)),
        _ => change(made),
    }
}

pub fn reminder(scene: &Scene, member: &Member) -> Page {
    let mut page = short(
        format!("Reminder: {}", scene.due()),
        format!("You have no orders on file for nweek {}, {}.", scene.nweek, member.name),
    );
    let id = scene.board.state.world.find(&member.name);
    id.into_iter().for_each(|id| scene.board.add_position(&mut page, id));
    guide::add_how_to_answer(&mut page, scene, id);
    scene.board.add_map(&mut page, scene.board.surroundings(id, None));
    page
}

pub fn new_deadline(scene: &Scene, why: Option<&str>) -> Page {
    let title = scene.deadline.map_or(format!("Paused in nweek {}", scene.nweek), |_| {
        format!("New deadline: {}", scene.due())
    });
    let reason = why.map(|why| format!("\nThe moderator says: \"{why}\"")).unwrap_or_default();
    short(
        title,
        format!(
            "{} Orders on file still stand, and you can send new ones by replying.{reason}",
            scene.deadline_sentence()
        ),
    )
}

pub fn new_key(scene: &Scene) -> Page {
    let text = "The moderator has given you a new key, and older mails no longer prove who you are. Send your orders by replying to this mail or a later one.";
    short(format!("Your new key; {}", scene.due()), format!("{text} {}", scene.deadline_sentence()))
}

pub fn game_over(scene: &Scene) -> Page {
    short(
        "The game is over",
        format!("{} Nothing was filed.", scene.board.verdict().unwrap_or_default()),
    )
}

pub fn farewell(name: &Name) -> Page {
    short(
        "You have left the game",
        format!("Thank you for playing, {name}. You will get no more mail from this game."),
    )
}

pub fn unreadable(why: &Unreadable) -> Page {
    let text = format!(
        "A mail from your address could not be read, because {why}. Nothing was filed. Please send your orders again, as a short plain reply."
    );
    short("Your mail could not be read", text)
}

pub fn please_confirm(scene: &Scene, name: &Name, reading: &Reading) -> Page {
    let mut page = Page::new(format!("Please confirm, for nweek {}", scene.nweek));
    if reading.requests.contains(&Request::Quit) {
        page.alert(format!("A mail from your address asks to quit. That takes {name} out of the game for good, with bot and points. Nothing else in it was filed."));
    } else {
        page.alert("A mail from your address is held, and not filed yet. It carried no good key, so it may not be yours. It says:");
        let requests = reading.requests.iter().filter_map(|request| match request {
            Request::Cancel => Some("cancel".into()),
            Request::CancelStanding => Some("cancel standing orders".into()),
            Request::Say(text) => Some(format!("say {}", junkbot_text::excerpt(text, 500))),
            _ => None,
        });
        let pins = reading.nweeks.iter().take(1).map(|nweek| format!("nweek {nweek}"));
        let once =
            reading.steps.iter().take(reading.steps.len().saturating_sub(reading.standing.len()));
        let steps = once
            .map(ToString::to_string)
            .chain(reading.standing.iter().map(|step| format!("every nweek: {step}")));
        page.quote(pins.chain(steps).chain(requests.take(6)));
        super::add_faults(&mut page, reading, scene.board.state);
    }
    page.paragraph("If you sent it, reply to this mail with the one word:");
    page.quote(["confirm"]);
    page.paragraph(format!(
        "If you did not, ignore this, and it will lapse. {}",
        scene.deadline_sentence()
    ));
    if !reading.requests.contains(&Request::Quit) {
        page.small("Orders sent as a reply to a recent mail of the game's need no confirming.");
    }
    page
}

pub fn please_confirm_join(scene: &Scene, name: Result<&Name, &String>, had_orders: bool) -> Page {
    let mut page = Page::new("Please confirm that you want to join");
    let title = &scene.settings.title;
    match name {
        Ok(name) => {
            page.paragraph(format!("A mail from your address asks to join {title}, a game played by mail, as {name}. To do so, reply to this mail with the one word:"));
            page.quote(["confirm"]);
        }
        Err(why) => {
            page.paragraph(format!("A mail from your address asks to join {title}, a game played by mail, but {why}. To join, reply to this mail with another name:"));
            page.quote(["join as NAME"]);
        }
    }
    if had_orders {
        page.paragraph(
            "The orders in that mail were not filed. You can put them under your answer.",
        );
    }
    page.paragraph("If it was not you, ignore this, and you will hear no more.");
    page
}

/// `undone` is the state that the undo has taken back.
pub fn correction(scene: &Scene, undone: &State, reader: Option<Name>, why: &str) -> Page {
    let state = scene.board.state;
    let nweek = state.world.nweek;
    let mut page = Page::new(format!("Correction: nweek {nweek} is reopened"));
    page.alert(format!("The report on nweek {nweek} no longer holds. The moderator has reopened that nweek, and says: \"{why}\""));
    page.paragraph(format!(
        "It will be resolved again with the same dice, and a new report will follow. As those dice are now public, \
         its orders cannot be changed by mail. Whatever you have sent or send now is kept for nweek {}.",
        scene.nweek
    ));
    let alone = |state: &State| {
        let mut small = State::new(
            junkbot_engine::World::new(junkbot_engine::Grid::starting()),
            state.rules.clone(),
            String::new(),
        );
        let player = reader.as_ref().and_then(|name| state.world.player(name));
        small.world.admit(player.cloned()).map(|()| small).ok()
    };
    if let Some((was, is)) = alone(undone).zip(alone(state)) {
        let lines = differences(&was, &is).into_iter().map(|difference| match difference {
            Difference::BotGone { at, .. } => format!("Your new bot at {at} is not built yet"),
            Difference::NewBot { at, energy, .. } => {
                format!("Your bot is back at {at}, with {energy} Energy")
            }
            Difference::Moved { to, .. } => format!("Your bot is back at {to}"),
            Difference::Left { .. } => {
                "You come back into the game once that nweek is resolved".into()
            }
            other => other.to_string(),
        });
        page.section("What has changed, for now", capped(lines, 20));
    }
    page
}
