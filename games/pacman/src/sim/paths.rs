//! Finding a way about a board, by stepping from dot to neighbouring dot.

use std::collections::VecDeque;

use crate::board::Board;
use crate::geo::Place;

/// Dots this many spacings apart are neighbours: short of the diagonal across a corner.
const NEIGHBOURLY: f64 = 1.35;

pub(super) struct Paths {
    stops: Vec<Place>,
    neighbours: Vec<Vec<usize>>,
}

impl Paths {
    pub fn new(board: &Board) -> Self {
        let plan = board.plan();
        let mut stops = [board.dots(), &plan.pellets].concat();
        stops.push(board.ghost_box());
        let reach = plan.settings.spacing_metres * NEIGHBOURLY;
        let near = |stop: &Place| {
            (0..stops.len()).filter(|other| stop.metres_to(stops[*other]) <= reach).collect()
        };
        Paths { neighbours: stops.iter().map(near).collect(), stops }
    }

    pub fn any_stop(&self, dice: &mut fastrand::Rng) -> Place {
        self.stops[dice.u32(..self.stops.len() as u32) as usize]
    }

    pub fn nearest(&self, place: Place) -> Place {
        self.stops[self.nearest_index(place)]
    }

    /// The next stop on the shortest `open` way to any stop that is `wanted`.
    pub fn step(
        &self,
        from: Place,
        wanted: impl Fn(Place) -> bool,
        open: impl Fn(Place) -> bool,
    ) -> Option<Place> {
        let origin = self.nearest_index(from);
        let mut seen = vec![false; self.stops.len()];
        seen[origin] = true;
        let mut queue = VecDeque::from([(origin, None)]);
        while let Some((stop, first_step)) = queue.pop_front() {
            if wanted(self.stops[stop]) {
                return Some(self.stops[first_step.unwrap_or(stop)]);
            }
            for &next in &self.neighbours[stop] {
                if !std::mem::replace(&mut seen[next], true) && open(self.stops[next]) {
                    queue.push_back((next, first_step.or(Some(next))));
                }
            }
        }
        None
    }

    /// The neighbouring stop that is farthest from the nearest danger.
    pub fn flee(&self, from: Place, dangers: &[Place]) -> Place {
        let safety = |stop: &Place| {
            dangers.iter().map(|danger| stop.metres_to(*danger)).fold(f64::INFINITY, f64::min)
        };
        let ways = self.neighbours[self.nearest_index(from)].iter().map(|stop| self.stops[*stop]);
        ways.max_by(|a, b| safety(a).total_cmp(&safety(b))).unwrap_or(from)
    }

    fn nearest_index(&self, place: Place) -> usize {
        let distances = self.stops.iter().map(|stop| place.metres_to(*stop)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(stop, _)| stop)
    }
}
