//! The short mails.

use std::collections::BTreeMap;

use junkbot_rules::{Name, Reading, Request, Step, Vote};
use junkbot_state::{Difference, State, differences};

use crate::ballot::{add_ballot, add_proposal};
use crate::faults::add_faults;
use crate::game_info::GameInfo;
use crate::guide;
use crate::offer::{add_offer, question};
use crate::page::Page;
use crate::prose::{capped, listed};

fn short(title: impl Into<String>, text: impl Into<String>) -> Page {
    let mut page = Page::new(title);
    page.paragraph(text);
    page
}

pub fn reminder(game: &GameInfo, name: &Name, has_standing: bool) -> Page {
    let mut page = short(
        format!("Reminder: {}", game.due()),
        if has_standing {
            format!(
                "Your standing orders have stopped doing anything, {name}, and you have sent no others for nweek {}.",
                game.nweek
            )
        } else {
            format!("You have no orders on file for nweek {}, {name}.", game.nweek)
        },
    );
    let id = game.board.state.world.find(name);
    id.into_iter().for_each(|id| game.board.add_position(&mut page, id));
    guide::add_how_to_answer(&mut page, game, id);
    game.board.add_own_map(&mut page, id);
    page
}

/// The reminder for a player who has not answered an offer.
pub fn offer_reminder(game: &GameInfo, offer: &Reading, has_orders: bool) -> Page {
    let question = if offer.steps.is_empty() {
        "Is this your proposal?".into()
    } else {
        question(&offer.steps)
    };
    let mut page = Page::new(format!("Reminder: {question} Reply yes; {}", game.due()));
    page.paragraph(format!(
        "The game was not sure of your last mail, and has had no answer. {}",
        game.deadline_sentence()
    ));
    for request in &offer.requests {
        if let Request::Propose(proposal) = request {
            page.paragraph("To file this proposal, reply \"yes\":");
            add_proposal(&mut page, proposal, None);
        }
    }
    if !offer.steps.is_empty() {
        add_offer(&mut page, &offer.steps, &offer.standing);
    }
    page.alert(if has_orders {
        "Until then, the orders that you have on file stand."
    } else {
        "You have no orders on file."
    });
    page
}

/// The reminder for a player who has orders, and has not voted on everything.
pub fn vote_reminder(game: &GameInfo) -> Page {
    short(
        format!("Reminder: you have not voted; {}", game.due()),
        format!(
            "{} So are votes. A reply with only votes leaves your orders as they are.",
            game.deadline_sentence()
        ),
    )
}

/// Names what a player has not voted on, if anything.
pub fn add_unvoted(page: &mut Page, game: &GameInfo, votes: &BTreeMap<u32, Vote>) {
    let state = game.board.state;
    let unvoted: Vec<_> =
        state.world.ballot.keys().filter(|number| !votes.contains_key(number)).collect();
    if !unvoted.is_empty() {
        let noun = if unvoted.len() == 1 { "proposal" } else { "proposals" };
        page.alert(format!("You have not voted on {noun} {}.", listed(unvoted, 20)));
        add_ballot(page, state, &game.previews, Some(votes));
    }
}

pub fn new_deadline(game: &GameInfo, why: Option<&str>) -> Page {
    let title = game.deadline.as_ref().map_or(format!("Paused in nweek {}", game.nweek), |_| {
        format!("New deadline: {}", game.due())
    });
    let reason = why.map(|why| format!("\nThe moderator says: \"{why}\"")).unwrap_or_default();
    short(
        title,
        format!(
            "{} Orders on file still stand, and you can send new ones by replying.{reason}",
            game.deadline_sentence()
        ),
    )
}

pub fn new_key(game: &GameInfo) -> Page {
    let text = "The moderator has given you a new key, and older mails no longer prove who you are. Send your orders by replying to this mail or a later one.";
    short(format!("Your new key; {}", game.due()), format!("{text} {}", game.deadline_sentence()))
}

pub fn game_over(game: &GameInfo) -> Page {
    short(
        "The game is over",
        format!("{} Nothing was filed.", game.board.verdict().unwrap_or_default()),
    )
}

pub fn farewell(name: &Name) -> Page {
    short(
        "You have left the game",
        format!("Thank you for playing, {name}. You will get no more mail from this game."),
    )
}

pub fn unreadable(why: &str) -> Page {
    let text = format!(
        "A mail from your address could not be read, because {why}. Nothing was filed. Please send your orders again, as a short plain reply."
    );
    short("Your mail could not be read", text)
}

/// What confirming a held mail would do.
pub(crate) fn add_held(page: &mut Page, game: &GameInfo, name: &Name, reading: &Reading) {
    let requests = reading.requests.iter().filter(|request| request.needs_key());
    let requests = requests.map(|request| junkbot_text::excerpt(&request.to_string(), 504));
    let pins = reading.nweeks.iter().take(1).map(|nweek| format!("nweek {nweek}"));
    // Standing orders can stand anywhere among the steps.
    let mut standing = reading.standing.iter().rev().peekable();
    let mark = |step: &Step| match standing.next_if_eq(&step) {
        Some(_) => format!("every nweek: {step}"),
        None => step.to_string(),
    };
    let steps: Vec<String> = reading.steps.iter().rev().map(mark).collect();
    let requests = capped(requests.collect::<Vec<_>>().into_iter(), 20);
    if reading.needs_key() {
        page.quote(pins.chain(steps.into_iter().rev()).chain(requests));
    } else {
        page.paragraph("It has no order that is sure.");
    }
    add_faults(page, reading, game.board.state, Some(name));
}

pub fn please_confirm(game: &GameInfo, name: &Name, reading: &Reading) -> Page {
    let mut page = Page::new(format!("Please confirm, for nweek {}", game.nweek));
    if reading.requests.contains(&Request::Quit) {
        page.alert(format!("A mail from your address asks to quit. That takes {name} out of the game for good, with bot and points. Nothing else in it was filed."));
    } else {
        page.alert("A mail from your address is held, and not filed yet. It carried no good key, so it may not be yours. It says:");
        add_held(&mut page, game, name, reading);
    }
    page.paragraph("If you sent it, reply to this mail with the one word:");
    page.quote(["confirm"]);
    page.paragraph(format!(
        "If you did not, ignore this, and it will lapse. {}",
        game.deadline_sentence()
    ));
    if !reading.requests.contains(&Request::Quit) {
        page.small("Orders sent as a reply to a recent mail of the game's need no confirming.");
    }
    page
}

pub fn please_confirm_join(
    game: &GameInfo,
    name: Result<&Name, &String>,
    had_orders: bool,
) -> Page {
    let mut page = Page::new("Please confirm that you want to join");
    let title = game.title;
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
pub fn correction(game: &GameInfo, undone: &State, reader: Option<Name>, why: &str) -> Page {
    let state = game.board.state;
    let nweek = state.world.nweek;
    let mut page = Page::new(format!("Correction: nweek {nweek} is reopened"));
    page.alert(format!("The report on nweek {nweek} no longer holds. The moderator has reopened that nweek, and says: \"{why}\""));
    page.paragraph(format!(
        "It will be resolved again with the same dice, and a new report will follow. As those dice are now public, \
         its orders cannot be changed by mail. Whatever you have sent or send now is kept for nweek {}.",
        game.nweek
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

/// Ends a mail with the tokens that a reply must carry.
pub fn add_tokens(
    page: &mut Page,
    key: Option<String>,
    ticket: Option<String>,
    is_moderators: bool,
) {
    let power = if is_moderators { "run the game" } else { "give your orders" };
    let key = key.map(|key| {
        format!("Your key: {key}\nReplying carries it along. Whoever has it can {power}, so keep this mail to yourself.")
    });
    let lines: Vec<String> =
        ticket.map(|t| format!("Ticket: {t}")).into_iter().chain(key).collect();
    if !lines.is_empty() {
        page.small(lines.join("\n"));
    }
}
