//! Filing orders for a player, and deciding on their held mail.

use std::path::Path;

use junkbot_report::faults::add_faults;
use junkbot_report::forecast::add_forecast;
use junkbot_report::notices::farewell;
use junkbot_report::page::Page;
use junkbot_report::prose::spell;
use junkbot_report::receipt::{Receipt, receipt};
use junkbot_report::voting::add_voting;
use junkbot_rules::Request;
use junkbot_state::Source;

use crate::actions::filing::{Submission, complete, file};
use crate::actions::membership::{self, By};
use crate::game::Game;
use crate::layout::MailKind;
use crate::store::held::Held;
use crate::store::outbox::Mail;
use crate::{Error, Result, input};

/// Returns what was filed, in words, and why that is not all of the text.
pub fn submit(
    game: &mut Game,
    name: &str,
    text: &str,
    source: &Path,
) -> Result<(String, Option<Error>)> {
    let name = game.find_player(name)?;
    if game.record.is_over() {
        return Err(Error::OverForOrders);
    }
    let mut reading = game.read_orders(Some(&name), text);
    let (open, frontier) = (game.record.nweek(), game.record.frontier());
    let is_for_later =
        reading.nweeks.contains(&frontier) || game.record.state().world.find(&name).is_none();
    let nweek = if is_for_later { frontier } else { open };
    complete(game, &name, nweek, &mut reading)?;
    let arrival = game.filings.arrive(None);
    let submission = Submission { text, reading: &reading, source: Source::Moderator, arrival };
    let filing = file(game, &name, nweek, &submission)?;

    let (mut page, state) = (Page::default(), game.record.state());
    page.paragraph(format!("{name}: {}.", filing.summary()));
    if filing.filed && nweek == open {
        add_forecast(&mut page, state, &name, &filing.on_file);
    }
    if filing.filed && nweek < frontier {
        page.alert("The dice of this nweek are public, so the record and the report will show this change.");
    }
    if !reading.standing.is_empty() && nweek < frontier {
        page.alert("In a reopened nweek, standing orders count for that nweek alone.");
    }
    add_faults(&mut page, &reading, state, Some(&name));
    if let Some(voting) = &filing.voting {
        add_voting(&mut page, state, &name, &filing.on_file, &reading, voting);
    }
    if reading.requests.iter().any(Request::is_personal) {
        page.alert("Messages, muting and addresses are taken only from the player's own mail.");
    }
    if reading.has_offer() {
        page.paragraph("This may be what was meant. To file it, submit these lines:");
        page.quote(spell(&reading.offered).into_iter().chain(spell(&reading.accepted().requests)));
    }

    let is_void = |request: &&Request| {
        matches!(request, Request::Quit | Request::Repeat) || request.is_personal()
    };
    let has_effect = filing.filed
        || reading.requests.iter().filter(|request| !is_void(request)).any(Request::needs_key);
    let shortfall = match filing.wrong_nweek {
        Some(pinned) => Some(Error::PinnedElsewhere { pinned, open: nweek }),
        None if has_effect => None,
        None => Some(Error::NoOrders),
    };
    Ok((
        page.terminal_text(),
        input::first_fault(&reading, source, Some(filing.filed)).or(shortfall),
    ))
}

fn take_held(game: &mut Game, which: &str) -> Result<Held> {
    let orders = game.orders.edit(game.record.frontier())?;
    let by_number =
        orders.held().iter().chain(orders.lapsed()).find(|held| which.parse() == Ok(held.id));
    let by_name = || orders.held().iter().rfind(|held| which.parse().as_ref() == Ok(&held.player));
    let held = by_number.or_else(by_name).cloned().ok_or_else(|| Error::NotHeld(which.into()))?;
    orders.release(held.id);
    Ok(held)
}

pub fn drop_held(game: &mut Game, which: &str) -> Result<String> {
    let held = take_held(game, which)?;
    Ok(format!("{}: the held mail is dropped.", held.player))
}

pub fn accept_held(game: &mut Game, which: &str) -> Result<String> {
    let held = take_held(game, which)?;
    let (name, reading) =
        (&held.player, held.reading(|text| game.read_orders(Some(&held.player), text)));
    let done = if reading.requests.contains(&Request::Quit) {
        game.mail_each(game.roster.get(name), |_| Mail::new(MailKind::Notice, farewell(name)))?;
        membership::dismiss(game, name, By::Player)?;
        "left the game".into()
    } else {
        let nweek = game.record.frontier();
        let submission = Submission {
            text: &held.text,
            reading: &reading,
            source: Source::Moderator,
            arrival: held.arrival(),
        };
        let filing = file(game, name, nweek, &submission)?;
        if filing.is_overtaken {
            return Err(Error::Overtaken(name.clone()));
        }
        let content = Receipt { name, reading: &reading, filing: &filing, warnings: Vec::new() };
        let info = game.info();
        game.mail_each(game.roster.get(name), |_| {
            Mail::new(MailKind::Receipt, receipt(&info, &content))
        })?;
        filing.summary()
    };
    Ok(format!("{name}: {done}."))
}
