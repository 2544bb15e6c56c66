//! Whether the nweek is due, and the mails about its deadline.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{DateTime, TimeDelta, Utc};
use junkbot_report::notices;
use junkbot_rules::Name;

use crate::Result;
use crate::game::Game;
use crate::layout::MailKind;
use crate::store::outbox::Mail;
use crate::store::roster::Member;

/// The people who have no orders for the open nweek: none new, no house bot in their seat, and no
/// standing ones that still do anything.
pub fn silent_people(game: &mut Game) -> Result<Vec<Name>> {
    let record = &game.record;
    let orders = game.orders.get(record.nweek())?;
    let (filed, idle) = (orders.filed(), orders.missed());
    let is_covered = |member: &Member| {
        member.away_in(record.nweek()).is_some()
            || (member.standing.is_some() && !idle.contains_key(&member.name))
    };
    let people = game.roster.people().filter(|m| record.is_reopened() || !is_covered(m));
    let playing = people.map(|m| &m.name).filter(|name| record.state().world.find(name).is_some());
    Ok(playing.filter(|name| !filed.contains_key(name)).cloned().collect())
}

/// Whether to resolve the open nweek, now that all mail up to a time has been fetched.
pub fn is_due(game: &mut Game, fetched: DateTime<Utc>) -> Result<bool> {
    let Some(deadline) = game.deadline() else { return Ok(false) };
    // Short of a day, so that a weekly game keeps its weekday.
    let longest_wait = game.settings.schedule.period().length().min(TimeDelta::hours(23));
    // A mail holds up only the nweek in which it got stuck.
    let is_awaited = game.mailbox.stuck().iter().any(|mail| mail.nweek == game.record.frontier());
    if is_awaited && fetched < deadline + longest_wait {
        return Ok(false);
    }
    if fetched >= deadline {
        return Ok(true);
    }
    if !game.settings.advance_early || fetched < game.clock.opened() {
        return Ok(false);
    }
    // Standing orders do not count here, or a game of them alone would never wait for anyone.
    let filed = game.orders.get(game.record.nweek())?.filed();
    let mut people =
        game.roster.people().filter(|m| m.away_in(game.record.nweek()).is_none()).peekable();
    Ok(people.peek().is_some() && people.all(|member| filed.contains_key(&member.name)))
}

/// Queues the nweek's one reminder if it is time. Returns how many it went to.
pub fn remind(game: &mut Game) -> Result<Option<usize>> {
    if game.deadline().is_none() || !game.clock.take_reminder(game.settings, game.now) {
        return Ok(None);
    }
    let mut reminded: BTreeSet<Name> = silent_people(game)?.into_iter().collect();
    let orders = game.orders.get(game.record.frontier())?;
    let open_offer = |member: &Member| {
        let has_orders = orders.filed().contains_key(&member.name) || member.standing.is_some();
        Some((member.name.clone(), (orders.offers.open(&member.name)?.clone(), has_orders)))
    };
    let offers: BTreeMap<Name, _> = game.roster.people().filter_map(open_offer).collect();
    reminded.extend(offers.keys().cloned());
    let info = game.info();
    game.mail_each(
        reminded.iter().filter_map(|name| game.roster.get(name)),
        |member| match offers.get(&member.name) {
            Some((offer, has_orders)) => Mail::new(
                MailKind::Reminder,
                notices::offer_reminder(&info, &offer.meaning(), *has_orders),
            )
            .with_ticket(offer.ticket.clone()),
            None => Mail::new(
                MailKind::Reminder,
                notices::reminder(&info, &member.name, member.standing.is_some()),
            ),
        },
    )?;
    Ok(Some(reminded.len()))
}

/// Tells everyone how the clock stands now.
pub fn announce(game: &mut Game, why: Option<&str>) -> Result {
    game.clock.mark_announced();
    let info = game.info();
    game.mail_each(game.roster.people(), |_| {
        Mail::new(MailKind::Deadline, notices::new_deadline(&info, why))
    })
}
