//! Who sits where in each game.

use itertools::Itertools;
use junkbot_snake::Dice;

/// One game to be played.
pub struct Fixture {
    /// Counting from 1.
    pub number: usize,
    /// The entrant in each seat.
    pub seating: Vec<usize>,
    pub seed: u64,
}

/// Every group of `seats` of the `entrants` plays once a round, one seat further on each time.
pub struct Schedule {
    groups: Vec<Vec<usize>>,
    rounds: usize,
}

impl Schedule {
    pub fn new(entrants: usize, seats: usize, rounds: usize) -> Self {
        Self { groups: (0..entrants).combinations(seats).collect(), rounds }
    }

    pub fn games(&self) -> usize {
        self.groups.len().saturating_mul(self.rounds)
    }

    pub fn fixtures(&self, seed: u64) -> impl Iterator<Item = Fixture> {
        let mut dice = Dice::new(seed);
        let games = (0..self.rounds).cartesian_product(self.groups.iter().enumerate());
        games.zip(1..).map(move |((round, (index, group)), number)| {
            let mut seating = group.clone();
            // Groups start out of step, or a leftover round would favour the first entrant.
            seating.rotate_left((round + index) % group.len());
            Fixture { number, seating, seed: dice.seed() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_snake_is_pitted_against_each_other_multiple_times_from_every_seat() {
        for (seats, games, together, in_each_seat) in
            [(2, 120, 12, 24), (3, 120, 36, 24), (4, 60, 36, 12)]
        {
            let schedule = Schedule::new(5, seats, 12);
            let seatings: Vec<_> = schedule.fixtures(1).map(|game| game.seating).collect();
            assert_eq!((schedule.games(), seatings.len()), (games, games));
            for pair in (0..5).combinations(2) {
                let met = seatings.iter().filter(|game| pair.iter().all(|bot| game.contains(bot)));
                assert_eq!(met.count(), together);
            }
            for (bot, seat) in (0..5).cartesian_product(0..seats) {
                assert_eq!(seatings.iter().filter(|game| game[seat] == bot).count(), in_each_seat);
            }
        }
    }
}
