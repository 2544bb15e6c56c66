//! How a run of simulated games went. The fields are the keys of `simulate --json`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::page::Page;
use crate::prose::listed;

/// One figure over all the games. Nine games in ten lie from `p5` to `p95`.
#[derive(Serialize)]
pub struct Spread {
    pub min: u32,
    pub p5: u32,
    pub median: u32,
    pub p95: u32,
    pub max: u32,
    pub mean: f64,
}

#[derive(Serialize)]
pub struct Summary {
    pub games: usize,
    pub finished: usize,
    pub players: u32,
    pub careful_wins: usize,
    /// The style in each seat of the first game.
    #[serde(skip)]
    pub seats: Vec<&'static str>,
    /// The games that each style won, and shared with no other.
    pub wins: BTreeMap<&'static str, usize>,
    /// The games won by whoever led when half of their nweeks had been played.
    pub halfway_leader_wins: usize,
    pub nweeks: Spread,
    pub collapses: Spread,
    pub bots_lost: Spread,
    pub best_score: Spread,
    pub worst_score: Spread,
}

pub fn in_words(summary: &Summary, most_nweeks: u32) -> String {
    let Summary { games, finished, seats, wins, halfway_leader_wins, .. } = summary;
    let seated =
        |style: &&str| format!("{} {style}", seats.iter().filter(|seat| *seat == style).count());
    let mut page = Page::default();
    page.paragraph(format!(
        "Games: {games}, each of {} house bots. Finished within {most_nweeks} nweeks: {finished}.\n\
         Won by: {}. The halfway leader won {halfway_leader_wins}.",
        listed(wins.keys().map(seated), 4),
        listed(wins.iter().map(|(style, won)| format!("{style} {won}")), 4),
    ));
    let figures = [
        ("Nweeks", &summary.nweeks),
        ("Collapses", &summary.collapses),
        ("Bots lost", &summary.bots_lost),
        ("Best score", &summary.best_score),
        ("Worst score", &summary.worst_score),
    ];
    let row = |(name, s): (&str, &Spread)| {
        let numbers = [s.min, s.p5, s.median, s.p95, s.max].map(|number| number.to_string());
        [name.into()].into_iter().chain(numbers).chain([format!("{:.1}", s.mean)]).collect()
    };
    page.table(
        &["In a game", "Least", "5%", "Median", "95%", "Most", "Mean"],
        0,
        figures.map(row).into(),
    );
    page.terminal_text()
}
