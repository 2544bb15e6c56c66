//! The report on an nweek.

use junkbot_engine::{PlayerId, What};
use junkbot_rules::Pos;
use junkbot_state::Source;

use super::events::{Teller, arrival, energy_of};
use super::scene::SMALL_GAME;
use super::{Board, Chronicle, Scene, capped, count, guide};
use crate::game::{Book, Member};
use crate::page::Page;

const TOP_PLAYERS: usize = 10;
const MOST_REMARKS: usize = 60;
const MOST_NOTICES: usize = 30;

fn title(scene: &Scene, chronicle: &Chronicle) -> String {
    match scene.board.state.world.winners {
        Some(_) => format!("Final report, on nweek {}", chronicle.nweek()),
        None => format!("Report on nweek {}; {}", chronicle.nweek(), scene.due()),
    }
}

fn add_alerts(page: &mut Page, board: &Board, chronicle: &Chronicle) {
    board.verdict().into_iter().for_each(|verdict| page.alert(verdict));
    if let Some(why) = chronicle.book.corrections.last() {
        page.alert(format!(
            "This replaces any earlier report on nweek {}, which the moderator reopened: \"{why}\"",
            chronicle.nweek()
        ));
    }
}

pub fn report(scene: &Scene, chronicle: &Chronicle, member: &Member, next: &Book) -> Page {
    let board = &scene.board;
    let (then, now) =
        (chronicle.before.world.find(&member.name), board.state.world.find(&member.name));
    let mut page = Page::new(title(scene, chronicle));
    match next.missed.get(&member.name) {
        Some(1) => page.alert(format!(
            "You missed nweek {}: no orders of yours were on file.",
            chronicle.nweek()
        )),
        Some(missed) => page.alert(format!(
            "You have missed {missed} nweeks in a row. To leave the game, reply \"quit\"."
        )),
        None => {}
    }
    let lapsed = chronicle.book.held.iter().filter(|held| held.player == member.name).count();
    if lapsed > 0 {
        let mails = count(lapsed, "held mail", "held mails");
        page.alert(format!("{mails} in your name lapsed, never having been confirmed."));
    }
    add_alerts(&mut page, board, chronicle);

    page.heading(format!("What happened to you, {}", member.name));
    let last_seen = then.and_then(|id| add_own_events(&mut page, chronicle, id));
    now.into_iter().for_each(|id| board.add_position(&mut page, id));

    page.heading("The map");
    let sighting = board.surroundings(now, last_seen);
    let world = &chronicle.before.world;
    let mut others: Vec<PlayerId> = match world.players().len() {
        ..=SMALL_GAME => world.ids().collect(),
        _ => {
            sighting.bots.iter().filter_map(|&(_, id)| chronicle.recall(board.state, id)).collect()
        }
    };
    others.retain(|&id| Some(id) != then);
    board.add_map(&mut page, sighting);
    add_news(&mut page, board, chronicle, &others, now);
    if board.state.world.winners.is_none() {
        page.heading("Your turn");
        if let Some(standing) = &member.standing {
            page.paragraph("Unless you send others, your standing orders will run:");
            page.quote(capped(standing.steps.iter().map(ToString::to_string), 10));
        }
        guide::add_how_to_answer(&mut page, scene, now);
    }
    page
}

/// Returns where the bot last stood.
fn add_own_events(page: &mut Page, chronicle: &Chronicle, player: PlayerId) -> Option<Pos> {
    let world = &chronicle.before.world;
    match chronicle.sources[player.index()] {
        Some(Source::Standing) => page.paragraph("Your standing orders ran, as you sent no others. To stop them, reply \"cancel standing orders\"."),
        Some(Source::Moderator) => page.paragraph("The moderator filed these orders for you."),
        _ => {}
    }
    let teller = Teller { world, player };
    let mut here = world[player].bot.as_ref().map(|bot| bot.at);
    let mut rows = Vec::new();
    for what in chronicle.of(player) {
        let (change, energy) = energy_of(what);
        let figures =
            [change.map(|change| format!("{change:+}")), energy.map(|energy| energy.to_string())];
        rows.push(
            [teller.past(what, here)]
                .into_iter()
                .chain(figures.map(Option::unwrap_or_default))
                .collect(),
        );
        here = arrival(what).or(here);
    }
    page.table(&["", "", "Energy"], 0, rows);
    let rules = &chronicle.before.rules;
    for what in chronicle.of(player).take(60) {
        if let What::Find { part, carried: true, .. } | What::Gift { part, .. } = what {
            rules
                .parts
                .get(part)
                .into_iter()
                .for_each(|found| page.small(super::rules::describe_part(part, found)));
        }
    }
    here
}

/// What everyone may know of an nweek, but for the map.
pub fn add_news(
    page: &mut Page,
    board: &Board,
    chronicle: &Chronicle,
    players: &[PlayerId],
    viewer: Option<PlayerId>,
) {
    let deeds = players.iter().filter_map(|&id| chronicle.summary(id));
    let heading = if viewer.is_some() { "What others did" } else { "What happened" };
    page.section(heading, chronicle.collapses.iter().cloned().chain(deeds).collect());
    let book = chronicle.book;
    if !book.remarks.is_empty() {
        page.heading("Heard on the heap");
        let most = if viewer.is_some() { MOST_REMARKS } else { usize::MAX };
        page.quote(capped(
            book.remarks.iter().map(|said| format!("{}: \"{}\"", said.player, said.text)),
            most,
        ));
    }
    board.add_standings(page, viewer, TOP_PLAYERS.max(players.len().saturating_sub(2)));
    let changes: Vec<String> = book.refiled.iter().chain(&book.notices).cloned().collect();
    page.section("Rulings and changes", capped(changes.into_iter(), MOST_NOTICES));
    page.heading("The dice");
    let (nweek, state) = (chronicle.nweek(), board.state);
    let mut dice = format!(
        "The seed of nweek {nweek}:\n{}\n",
        state.previous_seed.as_deref().unwrap_or_default()
    );
    dice += &format!(
        "Its SHA-256 is the commitment that you were given beforehand. The commitment for nweek {}:\n{}",
        nweek + 1,
        state.commitment
    );
    page.small(dice);
}

/// The report for a mailing list. It holds no key and nothing private.
pub fn public_report(scene: &Scene, chronicle: &Chronicle) -> Page {
    let mut page = Page::new(title(scene, chronicle));
    add_alerts(&mut page, &scene.board, chronicle);
    page.paragraph(chronicle.totals());
    scene.board.add_map(&mut page, scene.board.surroundings(None, None));
    let players: Vec<_> = chronicle.before.world.ids().take(2 * SMALL_GAME).collect();
    add_news(&mut page, &scene.board, chronicle, &players, None);
    if scene.board.state.world.winners.is_none() {
        page.paragraph(format!(
            "{} Players answer their own reports, not this one.",
            scene.deadline_sentence()
        ));
    }
    page
}
