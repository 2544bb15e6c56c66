//! The commands that change nothing.

use chrono::{DateTime, Utc};
use junkbot_report::moderator::{
    HeldEntry, LaterOrders, OrderList, PlayerEntry, Status, StepsByPlayer,
};
use junkbot_report::prose::spell;

use crate::actions::deadline::silent_people;
use crate::game::Game;
use crate::store::health::Health;
use crate::store::held::Held;
use crate::store::roster::Member;
use crate::{Error, Host, Result, layout};

/// The status, and what is wrong with the state file.
pub fn status(host: &Host) -> Result<(Status, Option<Error>)> {
    let mut game = Game::open_as_recorded(host)?;
    let (missing, held) =
        (silent_people(&mut game)?, game.orders.get(game.record.frontier())?.held().len());
    let mut stalled = Health::load(&game.folder).failing_since(DateTime::<Utc>::MAX_UTC);
    stalled.extend(game.mailbox.stuck().iter().map(|mail| mail.words.clone()));
    let status = Status {
        nweek: game.record.nweek(),
        deadline: game.deadline(),
        paused: game.clock.is_paused(),
        reopened: game.record.is_reopened(),
        over: game.record.is_over(),
        players: game.record.state().world.players().len(),
        missing,
        held,
        outbox: layout::mails_in(&game.folder, layout::OUTBOX)?.len(),
        failed: layout::mails_in(&game.folder, layout::FAILED)?.len(),
        notes: game.notes.lines(),
        stalled,
        is_overdue: game.deadline().is_some_and(|deadline| deadline < game.now),
        outlook: game.info().outlook(),
    };
    Ok((status, game.record.take_damage()))
}

pub fn orders(host: &Host) -> Result<OrderList> {
    let mut game = Game::open(host)?;
    let (nweek, frontier) = (game.record.nweek(), game.record.frontier());
    let standing = |m: &Member| Some((m.name.clone(), spell(&m.standing.as_ref()?.steps)));
    let standing: StepsByPlayer = game.roster.iter().filter_map(standing).collect();
    let mut filed_for = |nweek| -> Result<StepsByPlayer> {
        let mut steps = if nweek == frontier { standing.clone() } else { StepsByPlayer::new() };
        let sent = game.orders.get(nweek)?.filed().iter();
        steps.extend(sent.map(|(name, order)| (name.clone(), spell(&order.steps))));
        Ok(steps)
    };
    let orders = filed_for(nweek)?;
    let later = if nweek < frontier {
        Some(LaterOrders { nweek: frontier, orders: filed_for(frontier)? })
    } else {
        None
    };
    let held = game.orders.get(frontier)?.held().to_vec();
    let entry = |held: Held| {
        let steps = spell(&held.reading(|text| game.read_orders(None, text)).steps);
        HeldEntry {
            id: held.id,
            player: held.player,
            received: held.received,
            steps,
            text: held.text,
        }
    };
    let held = held.into_iter().map(entry).collect();
    Ok(OrderList { nweek, orders, missing: silent_people(&mut game)?, held, standing, later })
}

pub fn players(host: &Host) -> Result<Vec<PlayerEntry>> {
    let entry = |member: &Member| PlayerEntry {
        name: member.name.clone(),
        addresses: spell(&member.addresses),
        house: member.house.map(Into::into),
        bounce: member.bounce.clone(),
    };
    Ok(Game::open(host)?.roster.iter().map(entry).collect())
}
