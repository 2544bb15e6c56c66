use junkbot_engine::{Dice, Grid, Player, What, World};
use junkbot_rules::Ruleset;
use junkbot_state::{Advance, Change, Filed, Folder, Source, State};
use rayon::prelude::*;
use serde::Serialize;

use crate::console;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::house::{self, Style};
use crate::input::{GridChoice, RulesChoice};
use crate::page::Page;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// How many house bots play each: careful and random by turns
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    players: u32,
    #[command(flatten)]
    rules: RulesChoice,
    #[command(flatten)]
    grid: GridChoice,
    /// Gives up on a game after so many nweeks
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    nweeks: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "TEXT", default_value = "simulate")]
    seed: String,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Played {
    finished: bool,
    nweeks: u32,
    collapses: u32,
    bots_lost: u32,
    best: u32,
    worst: u32,
    careful_won: bool,
}

/// One figure over all the games. Nine games in ten lie from `p5` to `p95`.
#[derive(Serialize)]
struct Spread {
    min: u32,
    p5: u32,
    median: u32,
    p95: u32,
    max: u32,
    mean: f64,
}

#[derive(Serialize)]
struct Summary {
    games: usize,
    finished: usize,
    players: u32,
    careful_wins: usize,
    nweeks: Spread,
    collapses: Spread,
    bots_lost: Spread,
    best_score: Spread,
    worst_score: Spread,
}

fn style(index: usize) -> Style {
    if index.is_multiple_of(2) { Style::Careful } else { Style::Random }
}

fn play(start: &State, secret: &str, most_nweeks: u32) -> Outcome<Played> {
    let dice = |nweek| Dice::for_nweek(secret, nweek);
    let (mut state, mut played) = (start.clone(), Played::default());
    state.commitment = dice(1).commitment();
    while state.world.winners.is_none() && played.nweeks < most_nweeks {
        played.nweeks += 1;
        let filed = |id: junkbot_engine::PlayerId| Filed {
            player: state.world[id].name.clone(),
            source: Source::House,
            steps: house::steps(&state, id, style(id.index())),
        };
        let advance = Advance {
            seed: dice(played.nweeks).seed().into(),
            next_commitment: dice(played.nweeks + 1).commitment(),
            orders: state.world.ids().map(filed).collect(),
            remarks: Vec::new(),
        };
        let (next, events) = state.after(&Change::Advance(advance)).map_err(Failure::new)?;
        played.collapses +=
            events.iter().filter(|e| matches!(e.what, What::Collapse { .. })).count() as u32;
        played.bots_lost +=
            events.iter().filter(|e| matches!(e.what, What::Destroyed { .. })).count() as u32;
        state = next;
    }
    let world = &state.world;
    let points = || world.players().iter().map(|player| player.points);
    (played.best, played.worst) = (points().max().unwrap_or(0), points().min().unwrap_or(0));
    let has_won = |player: &Player| {
        world.winners.as_ref().map_or(player.points == played.best, |w| w.contains(&player.name))
    };
    played.careful_won =
        world.ids().filter(|&id| has_won(&world[id])).all(|id| style(id.index()) == Style::Careful);
    played.finished = world.winners.is_some();
    Ok(played)
}

impl Args {
    /// In a game folder, that game's rules and first Grid are the defaults.
    fn start(&self, context: &Context) -> Outcome<State> {
        let (rules, grid) = match context.has_game() {
            true => (
                super::show::load(context, None)?.rules,
                State::load(&context.dir.join(Folder::START))?.world.grid,
            ),
            false => (Ruleset::junk(), Grid::starting()),
        };
        let (rules, mut world) =
            (self.rules.or(rules)?, World::new(self.grid.or(grid, &self.seed)?));
        let names = (0..self.players).filter_map(|number| format!("Bot{number:05}").parse().ok());
        world.admit(names.map(|name| Player::newcomer(name, &rules))).map_err(Failure::new)?;
        Ok(State::new(world, rules, String::new()))
    }

    pub fn run(self, context: &Context) -> Outcome {
        let start = self.start(context)?;
        let progress = Progress::start("Playing", self.games as usize);
        let games = (0..self.games)
            .into_par_iter()
            .map(|game| play(&start, &format!("{}:{game}", self.seed), self.nweeks));
        let games: Vec<Played> = games.inspect(|_| progress.tick()).collect::<Outcome<_>>()?;
        drop(progress);
        let spread = |figure: fn(&Played) -> u32| {
            let mut values: Vec<u32> = games.iter().map(figure).collect();
            values.sort_unstable();
            let at = |percent: usize| values[((values.len() - 1) * percent + 50) / 100];
            let mean = values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64;
            Spread { min: at(0), p5: at(5), median: at(50), p95: at(95), max: at(100), mean }
        };
        let summary = Summary {
            games: games.len(),
            finished: games.iter().filter(|game| game.finished).count(),
            players: self.players,
            careful_wins: games.iter().filter(|game| game.careful_won).count(),
            nweeks: spread(|game| game.nweeks),
            collapses: spread(|game| game.collapses),
            bots_lost: spread(|game| game.bots_lost),
            best_score: spread(|game| game.best),
            worst_score: spread(|game| game.worst),
        };
        match self.json {
            true => console::json(&summary),
            false => say!("{}", in_words(&summary, self.nweeks)),
        }
        Ok(())
    }
}

fn in_words(summary: &Summary, most_nweeks: u32) -> String {
    let Summary { games, finished, players, careful_wins, .. } = summary;
    let mut page = Page::default();
    page.paragraph(format!(
        "Games: {games}, each of {} careful and {} random house bots.\n\
         Finished within {most_nweeks} nweeks: {finished}. A careful bot came first in {careful_wins}.",
        players.div_ceil(2),
        players / 2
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
