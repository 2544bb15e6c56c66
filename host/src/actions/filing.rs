//! Puts a player's orders on file. Mail, confirmation and the moderator all come through here.

use junkbot_report::receipt::Filing;
use junkbot_rules::{Name, Reading, Request, Step};
use junkbot_state::{Change, Filed, Remark, Source};
use junkbot_text::excerpt;

use super::{changes, seat, voting};
use crate::Result;
use crate::game::Game;
use crate::store::arrival::Arrival;
use crate::store::orders::Order;
use crate::store::roster::Standing;

const LONGEST_REMARK: usize = 500;

/// How a player's orders stand, with nothing changed.
pub fn on_file(game: &mut Game, name: &Name, nweek: u32) -> Result<Filing> {
    let standing = match game.roster.get(name).and_then(|member| member.standing.as_ref()) {
        Some(standing) if nweek == game.record.frontier() => standing.steps.clone(),
        _ => Vec::new(),
    };
    let away = game.roster.get(name).and_then(|member| member.away_in(nweek)).map(|away| away.last);
    let on_file = match game.orders.get(nweek)?.filed().get(name) {
        Some(order) => order.steps.clone(),
        None if away.is_some() => Vec::new(),
        None => standing.clone(),
    };
    Ok(Filing { nweek, on_file, standing, away, ..Filing::default() })
}

/// Fills in the steps that "also" and "same as last nweek" stand for. Returns whether there were
/// any to repeat, if that was asked.
pub fn complete(game: &mut Game, name: &Name, nweek: u32, reading: &mut Reading) -> Result<bool> {
    if reading.requests.contains(&Request::Repeat) {
        let last = last_orders(game, name, nweek)?;
        reading.follow(&last);
        return Ok(!last.is_empty());
    }
    if reading.is_addition && !reading.requests.contains(&Request::Cancel) {
        reading.follow(&on_file(game, name, nweek)?.on_file);
    }
    Ok(true)
}

/// What the nweek before was resolved from, standing orders included.
fn last_orders(game: &mut Game, name: &Name, nweek: u32) -> Result<Vec<Step>> {
    let number = game.orders.get(nweek)?.previous().map(|ending| ending.entry);
    let entry = number
        .and_then(|number| game.folder.entry_name(number))
        .map(|file| game.folder.entry(&file))
        .transpose()?;
    let orders =
        entry.iter().filter_map(|entry| entry.change.advance()).flat_map(|advance| &advance.orders);
    Ok(orders.filter(|filed| filed.player == *name).flat_map(|filed| filed.steps.clone()).collect())
}

/// A player's text, what it was read as, and how and when it came.
pub struct Submission<'a> {
    pub text: &'a str,
    pub reading: &'a Reading,
    pub source: Source,
    pub arrival: Arrival,
}

/// Whatever is read or confirmed late never replaces what arrived after it.
pub fn file(game: &mut Game, name: &Name, nweek: u32, submission: &Submission) -> Result<Filing> {
    let Submission { reading, arrival, .. } = *submission;
    let was = on_file(game, name, nweek)?;
    if let Some(&pinned) = reading.nweeks.iter().find(|&&pinned| pinned != nweek) {
        return Ok(Filing { wrong_nweek: Some(pinned), ..was });
    }
    let asks = |request| reading.requests.contains(&request);
    let changes_orders = !reading.steps.is_empty() || asks(Request::Cancel);
    let changes_standing =
        !reading.standing.is_empty() || asks(Request::Cancel) || asks(Request::CancelStanding);
    let mut last = game.orders.get(nweek)?.last_change(name);
    let mut is_overtaken = false;
    for (is_changed, last) in
        [(changes_orders, &mut last.orders), (changes_standing, &mut last.standing)]
    {
        if is_changed {
            is_overtaken |= last.replace(arrival).is_some_and(|last| arrival.is_before(last));
        }
    }
    let mut filing = if is_overtaken || !(changes_orders || changes_standing) {
        Filing { is_overtaken, ..was }
    } else {
        game.orders.edit(nweek)?.set_last_change(name, last);
        change_orders(game, name, submission, &was)?
    };
    if !is_overtaken && nweek == game.record.frontier() {
        seat::lend_or_return(game, name, reading, &mut filing)?;
        Filing { on_file: filing.on_file, away: filing.away, .. } = on_file(game, name, nweek)?;
    }
    if reading.has_motions() || (asks(Request::Status) && game.record.state().rules.voting) {
        filing.voting = Some(voting::file(game, name, nweek, submission)?);
    }
    if asks(Request::Unsay) {
        filing.unsaid = Some(game.orders.edit(nweek)?.drop_remarks(name));
    }
    for request in &reading.requests {
        let Request::Say(text) = request else { continue };
        let text = excerpt(text, LONGEST_REMARK);
        if game.orders.edit(nweek)?.add_remark(Remark { player: name.clone(), text: text.clone() })
        {
            filing.remarks.push(text);
        } else {
            filing.remarks_refused += 1;
        }
    }
    Ok(filing)
}

fn change_orders(
    game: &mut Game,
    name: &Name,
    submission: &Submission,
    was: &Filing,
) -> Result<Filing> {
    let Submission { text, reading, source, arrival } = *submission;
    let (nweek, is_frontier) = (was.nweek, was.nweek == game.record.frontier());
    let cancelled = reading.requests.contains(&Request::Cancel);
    let stops_standing = cancelled || reading.requests.contains(&Request::CancelStanding);
    let cancelled_standing = stops_standing && !was.standing.is_empty();
    if cancelled_standing {
        game.roster.set_standing(name, None);
    }
    if cancelled || (cancelled_standing && was.on_file == was.standing) {
        game.orders.edit(nweek)?.withdraw(name);
    }
    if cancelled || !reading.steps.is_empty() {
        game.orders.edit(nweek)?.offers.drop_before(name, arrival);
    }
    if cancelled {
        game.orders.edit(nweek)?.drop_held_before(name, arrival);
    }
    let (filed, mut replaced) = (!reading.steps.is_empty(), false);
    if filed {
        let filing = game.filings.next();
        let order = Order { filing, source, steps: reading.steps.clone(), text: text.into() };
        replaced = game.orders.edit(nweek)?.file(name, order);
        if !reading.standing.is_empty() && is_frontier {
            game.roster
                .set_standing(name, Some(Standing { steps: reading.standing.clone(), filing }));
        }
    }
    if !is_frontier && (filed || cancelled) {
        let refiled = Filed { player: name.clone(), source, steps: reading.steps.clone() };
        changes::make(game, Change::Refile(refiled))?;
    }
    Ok(Filing { filed, replaced, cancelled, cancelled_standing, ..on_file(game, name, nweek)? })
}
