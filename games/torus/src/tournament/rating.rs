//! Glicko ratings, from who outlasted whom.

use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko_rating_period};

use crate::Game;

/// A bot does not improve between games, so no doubt is added for time passing.
const STEADY: GlickoConfig = GlickoConfig { c: 0.0 };

/// Takes in one game, as a result between each two of its seats.
pub fn update(ratings: &mut [GlickoRating], seating: &[usize], game: &Game) {
    let before: Vec<_> = seating.iter().map(|&entrant| ratings[entrant]).collect();
    for (seat, &entrant) in seating.iter().enumerate() {
        let others = (0..seating.len()).filter(|&other| other != seat);
        let results: Vec<_> =
            others.map(|other| (before[other], outcome(game, seat, other))).collect();
        ratings[entrant] = glicko_rating_period(&before[seat], &results, &STEADY);
    }
}

fn outcome(game: &Game, seat: usize, other: usize) -> Outcomes {
    if outlasted(game, seat, other) {
        Outcomes::WIN
    } else if outlasted(game, other, seat) {
        Outcomes::LOSS
    } else {
        Outcomes::DRAW
    }
}

/// By more than the grace period, as for winning a game.
fn outlasted(game: &Game, seat: usize, other: usize) -> bool {
    let died = |seat: usize| game.position().snakes()[seat].death().map(|death| death.turn);
    match (died(seat), died(other)) {
        (_, None) => false,
        (None, Some(_)) => true,
        (Some(mine), Some(theirs)) => mine > theirs + game.settings().grace,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::{BARE, game};

    fn rated(picture: &str) -> [GlickoRating; 2] {
        let mut game = game(picture, BARE);
        (0..9).for_each(|_| game.play(&[]));
        let mut ratings = [GlickoRating::new(); 2];
        update(&mut ratings, &[1, 0], &game);
        ratings
    }

    #[test]
    fn a_win_moves_the_ratings_and_a_tie_only_firms_them() {
        // Glickman's formulas give 1662.2 and 290.2 for a first win over another newcomer.
        let [winner, loser] = rated(".v... .0... >>1..");
        assert_eq!(
            [winner.rating, loser.rating, winner.deviation].map(f64::round),
            [1662.0, 1338.0, 290.0]
        );
        let [one, other] = rated(">0.1<.");
        assert_eq!(
            [one.rating, other.rating, one.deviation].map(f64::round),
            [1500.0, 1500.0, 290.0]
        );
    }
}
