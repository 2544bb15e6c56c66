//! Puts a player's orders on file. Mail, confirmation and the moderator all come through here.

use junkbot_report::receipt::Filing;
use junkbot_rules::{Name, Reading, Request};
use junkbot_state::{Change, Filed, Remark, Source};
use junkbot_text::excerpt;

use super::changes;
use crate::Result;
use crate::game::Game;
use crate::store::orders::Order;
use crate::store::roster::Standing;

const LONGEST_REMARK: usize = 500;

/// How a player's orders stand, with nothing changed.
fn on_file(game: &mut Game, name: &Name, nweek: u32) -> Result<Filing> {
    let standing = match game.roster.get(name).and_then(|member| member.standing.as_ref()) {
        Some(standing) if nweek == game.record.frontier() => standing.steps.clone(),
        _ => Vec::new(),
    };
    let sent = game.orders.get(nweek)?.filed().get(name);
    let on_file = sent.map_or(&standing, |order| &order.steps).clone();
    Ok(Filing { nweek, on_file, standing, ..Filing::default() })
}

pub fn file(
    game: &mut Game,
    name: &Name,
    nweek: u32,
    text: &str,
    reading: &Reading,
    source: Source,
) -> Result<Filing> {
    let was = on_file(game, name, nweek)?;
    if let Some(&pinned) = reading.nweeks.iter().find(|&&pinned| pinned != nweek) {
        return Ok(Filing { wrong_nweek: Some(pinned), ..was });
    }
    let is_frontier = nweek == game.record.frontier();
    let cancelled = reading.requests.contains(&Request::Cancel);
    let stops_standing = cancelled || reading.requests.contains(&Request::CancelStanding);
    let cancelled_standing = stops_standing && !was.standing.is_empty();
    if cancelled_standing {
        game.roster.set_standing(name, None);
    }
    if cancelled || (cancelled_standing && was.on_file == was.standing) {
        game.orders.edit(nweek)?.withdraw(name);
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
    let mut filing =
        Filing { filed, replaced, cancelled, cancelled_standing, ..on_file(game, name, nweek)? };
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
