//! The report on an nweek.

use junkbot_engine::{PlayerId, What};
use junkbot_rules::{Name, Pos, Step};
use junkbot_state::Source;

use crate::ballot::{add_ballot, add_decisions};
use crate::board::{Board, SMALL_GAME};
use crate::events::{Narrator, arrival, energy_of};
use crate::game_info::GameInfo;
use crate::guide;
use crate::page::Page;
use crate::prose::{capped, count};
use crate::results::Results;
use crate::rule_events::with_sums;

const TOP_PLAYERS: usize = 10;
const MOST_REMARKS: usize = 60;
const MOST_NOTICES: usize = 30;

/// Whom a report is for.
pub struct Reader<'a> {
    pub name: &'a Name,
    pub standing: Option<&'a [Step]>,
    /// For how many nweeks in a row they have now sent nothing.
    pub missed: u32,
    /// Set if a house bot has the seat, to its last nweek if it has one.
    pub away: Option<Option<u32>>,
}

fn title(game: &GameInfo, results: &Results) -> String {
    match game.board.state.world.winners {
        Some(_) => format!("Final report, on nweek {}", results.nweek()),
        None => format!("Report on nweek {}; {}", results.nweek(), game.due()),
    }
}

fn add_alerts(page: &mut Page, board: &Board, results: &Results) {
    board.verdict().into_iter().for_each(|verdict| page.alert(verdict));
    if let Some(why) = &results.news.correction {
        page.alert(format!(
            "This replaces any earlier report on nweek {}, which the moderator reopened: \"{why}\"",
            results.nweek()
        ));
    }
}

pub fn report(game: &GameInfo, results: &Results, reader: &Reader) -> Page {
    let board = &game.board;
    let (then, now) = (results.before.world.find(reader.name), board.state.world.find(reader.name));
    let mut page = Page::new(title(game, results));
    match reader.missed {
        0 => {}
        _ if then.is_some_and(|id| results.sources[id.index()] == Some(Source::Standing)) => {
            page.alert("Your standing orders have stopped doing anything. Reply with new ones, or with \"play for me\".")
        }
        1 => page.alert(format!(
            "You missed nweek {}: no orders of yours were on file.",
            results.nweek()
        )),
        missed => page.alert(format!(
            "You have missed {missed} nweeks in a row. To have a house bot stand in, reply \"play for me\". To leave the game, reply \"quit\"."
        )),
    }
    let lapsed = results.news.lapsed.iter().filter(|name| *name == reader.name).count();
    if lapsed > 0 {
        let mails = count(lapsed, "held mail", "held mails");
        page.alert(format!("{mails} in your name lapsed, never having been confirmed."));
    }
    add_alerts(&mut page, board, results);

    page.heading(format!("What happened to you, {}", reader.name));
    let last_seen = then.and_then(|id| add_own_events(&mut page, results, id));
    now.into_iter().for_each(|id| board.add_position(&mut page, id));

    page.heading("The map");
    let section = board.surroundings(now, last_seen);
    let world = &results.before.world;
    let mut others: Vec<PlayerId> = match world.players().len() {
        ..=SMALL_GAME => world.ids().collect(),
        _ => section.bots.iter().filter_map(|&(_, id)| results.recall(board.state, id)).collect(),
    };
    others.retain(|&id| Some(id) != then);
    board.add_map(&mut page, section);
    add_news(&mut page, board, results, &others, now);
    add_ballot(&mut page, board.state, &game.previews, Some(&Default::default()));
    if board.state.world.winners.is_none() {
        page.heading("Your turn");
        if let Some(last) = reader.away {
            page.paragraph(crate::seat::away_sentence(last));
        } else if let Some(standing) = reader.standing {
            page.paragraph("Unless you send others, your standing orders will run:");
            page.quote(capped(standing.iter().map(ToString::to_string), 10));
        }
        guide::add_how_to_answer(&mut page, game, now);
    }
    page
}

/// Returns where the bot last stood.
fn add_own_events(page: &mut Page, results: &Results, player: PlayerId) -> Option<Pos> {
    let world = &results.before.world;
    match results.sources[player.index()] {
        Some(Source::Standing) => page.paragraph("Your standing orders ran, as you sent no others. To stop them, reply \"cancel standing orders\"."),
        Some(Source::Moderator) => page.paragraph("The moderator filed these orders for you."),
        Some(Source::House) => page.paragraph("A house bot played for you."),
        _ => {}
    }
    let narrator = Narrator { world, player };
    let mut here = world[player].bot.as_ref().map(|bot| bot.at);
    let mut rows = Vec::new();
    for what in &with_sums(results.of(player)) {
        let (change, energy) = energy_of(what);
        let figures =
            [change.map(|change| format!("{change:+}")), energy.map(|energy| energy.to_string())];
        rows.push(
            [narrator.past(what, here)]
                .into_iter()
                .chain(figures.map(Option::unwrap_or_default))
                .collect(),
        );
        here = arrival(what).or(here);
    }
    page.table(&["", "", "Energy"], 0, rows);
    let rules = &results.before.rules;
    for what in results.of(player).take(60) {
        if let What::Find { part, carried: true, .. } | What::Gift { part, .. } = what {
            rules
                .parts
                .get(part)
                .into_iter()
                .for_each(|found| page.small(crate::rules::describe_part(part, found)));
        }
    }
    here
}

/// What everyone may know of an nweek, but for the map.
pub(crate) fn add_news(
    page: &mut Page,
    board: &Board,
    results: &Results,
    players: &[PlayerId],
    viewer: Option<PlayerId>,
) {
    let deeds = players.iter().filter_map(|&id| results.summary(id));
    let heading = if viewer.is_some() { "What others did" } else { "What happened" };
    page.section(
        heading,
        results.collapses.iter().chain(&results.by_rules).cloned().chain(deeds).collect(),
    );
    add_decisions(page, &results.before.world, &results.decisions);
    let news = &results.news;
    if !news.remarks.is_empty() {
        page.heading("Heard on the heap");
        let most = if viewer.is_some() { MOST_REMARKS } else { usize::MAX };
        page.quote(capped(
            news.remarks.iter().map(|said| format!("{}: \"{}\"", said.player, said.text)),
            most,
        ));
    }
    board.add_standings(page, viewer, TOP_PLAYERS.max(players.len().saturating_sub(2)));
    page.section("Rulings and changes", capped(news.changes.iter().cloned(), MOST_NOTICES));
    page.heading("The dice");
    let (nweek, state) = (results.nweek(), board.state);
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
pub fn public_report(game: &GameInfo, results: &Results) -> Page {
    let mut page = Page::new(title(game, results));
    add_alerts(&mut page, &game.board, results);
    page.paragraph(results.totals());
    game.board.add_map(&mut page, game.board.surroundings(None, None));
    let players: Vec<_> = results.before.world.ids().take(2 * SMALL_GAME).collect();
    add_news(&mut page, &game.board, results, &players, None);
    add_ballot(&mut page, game.board.state, &game.previews, None);
    if game.board.state.world.winners.is_none() {
        let how = match game.list {
            Some(list) => format!("Post them to {list}, or answer your own report."),
            None => "Players answer their own reports, not this one.".into(),
        };
        page.paragraph(format!("{} {how}", game.deadline_sentence()));
    }
    page
}
