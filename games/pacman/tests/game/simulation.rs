//! The demo's runners.

use junkbot_pacman::{Board, Outcome, simulate};

use crate::field::{at, plan};

#[test]
fn a_seed_decides_the_game_and_either_side_can_win() {
    let games: Vec<_> = (1..=8).map(|seed| simulate(Board::sample(), seed)).collect();
    assert_eq!(games[0], simulate(Board::sample(), 1));
    for outcome in [Outcome::PacmanWon, Outcome::GhostsWon] {
        assert!(games.iter().any(|game| game.outcome == outcome), "{games:#?}");
    }
    for player in games.iter().flat_map(|game| &game.players) {
        assert!(player.metres > 0.0 && player.km_per_hour < 20.0, "{player:?}");
    }
}

#[test]
fn runners_finish_a_board_whose_streets_do_not_meet() {
    let mut plan = plan();
    plan.streets.push(vec![at(0.0, -150.0), at(100.0, -150.0)]);
    plan.settings.lead_seconds = 600.0;
    assert_eq!(simulate(Board::new(plan).unwrap(), 1).outcome, Outcome::PacmanWon);
}
