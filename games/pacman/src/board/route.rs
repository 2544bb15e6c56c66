//! The shortest way along the streets.
//!
//! Streets cross, and end on each other, without sharing a corner. So they are laid on a grid,
//! and are joined wherever their squares touch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Plan;
use crate::geo::{self, Place};

const SQUARE_METRES: f64 = 3.0;
/// A metre off the streets costs this many on them, so that a way joins the nearest street.
const OFF_STREET: f64 = 3.0;

type Square = (i32, i32);

impl Plan {
    /// The way between two places that are within `beside` metres of a street. It is empty if
    /// there is none, or none within `longest` metres.
    pub(crate) fn route(&self, from: Place, to: Place, beside: f64, longest: f64) -> Vec<Place> {
        let grid = self.grid(from, longest + beside);
        let centimetres = |a: Place, b: Place, weight| (a.metres_to(b) * weight * 100.0) as u64;
        let near = |end: Place| grid.iter().filter(move |(_, at)| at.metres_to(end) <= beside);

        // Dijkstra's search. Each square reached has its cost and the square before it.
        let mut reached: BTreeMap<Square, (u64, Option<Square>)> = BTreeMap::new();
        let mut queue: BinaryHeap<_> = near(from)
            .map(|(square, at)| Reverse((centimetres(from, *at, OFF_STREET), *square, None)))
            .collect();
        while let Some(Reverse((cost, square, previous))) = queue.pop() {
            if reached.contains_key(&square) {
                continue;
            }
            reached.insert(square, (cost, previous));
            for next in neighbours(square).filter(|next| !reached.contains_key(next)) {
                if let Some(at) = grid.get(&next) {
                    let cost = cost + centimetres(grid[&square], *at, 1.0);
                    queue.push(Reverse((cost, next, Some(square))));
                }
            }
        }

        let exits = near(to).filter_map(|(square, at)| {
            Some((reached.get(square)?.0 + centimetres(*at, to, OFF_STREET), *square))
        });
        let exit = exits.min().map(|(_, square)| square);
        let backwards = std::iter::successors(exit, |square| reached[square].1);
        let mut way: Vec<Place> = backwards.map(|square| grid[&square]).collect();
        way.reverse();
        if geo::length(&way) <= longest { way } else { Vec::new() }
    }

    /// A place on a street for each square that has one, as far as `radius` from `centre`.
    fn grid(&self, centre: Place, radius: f64) -> BTreeMap<Square, Place> {
        let stretches = self.streets.iter().flat_map(|street| geo::stretches(street));
        let mut grid = BTreeMap::new();
        for (from, to) in stretches.filter(|(a, b)| centre.metres_to_line(*a, *b) <= radius) {
            let step = SQUARE_METRES / 2.0;
            for steps in 0..=(from.metres_to(to) / step).ceil() as u32 {
                let place = from.towards(to, f64::from(steps) * step);
                let (east, north) = centre.offset_of(place);
                let index = |metres: f64| (metres / SQUARE_METRES).floor() as i32;
                if east.hypot(north) <= radius {
                    grid.entry((index(east), index(north))).or_insert(place);
                }
            }
        }
        grid
    }
}

fn neighbours((x, y): Square) -> impl Iterator<Item = Square> {
    (x - 1..=x + 1).flat_map(move |x| (y - 1..=y + 1).map(move |y| (x, y)))
}
