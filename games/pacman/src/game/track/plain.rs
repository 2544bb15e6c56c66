//! The unfiltered track of version 1 logs. Any change here would change their results.

use super::{Discount, Fix, Millis, SHORTEST_GAP, TOP_SPEED};
use crate::geo::Place;

/// Metres allowed on top of the top speed for GPS error.
const SLACK: f64 = 30.0;
/// After this long with no believable fix, it is the last place that was wrong.
const LOST_AFTER: Millis = 20_000;
/// A shorter move is not yet distance run.
const SHORTEST_STRIDE: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct Plain {
    pub last: Fix,
    pub metres: f64,
    /// Where `metres` was last brought up to date.
    counted_to: Place,
    slack: f64,
}

impl Plain {
    pub fn new(fix: Fix) -> Self {
        Plain { last: fix, metres: 0.0, counted_to: fix.place, slack: SLACK }
    }

    /// Moves to a fix, and gives the place from which the runner is believed to have come.
    pub fn follow(&mut self, fix: Fix) -> Result<Place, Discount> {
        let gap = fix.taken.saturating_sub(self.last.taken);
        let from = self.last.place;
        let spare = self.slack + TOP_SPEED * gap as f64 / 1000.0 - from.metres_to(fix.place);
        if spare < 0.0 && gap >= LOST_AFTER {
            *self = Plain { metres: self.metres, ..Plain::new(fix) };
            return Ok(fix.place);
        } else if spare < 0.0 {
            return Err(Discount::Jump);
        } else if gap < SHORTEST_GAP {
            return Err(Discount::TooSoon);
        }
        self.last = fix;
        self.slack = spare.min(SLACK);
        let stride = self.counted_to.metres_to(fix.place);
        if stride >= fix.accuracy.max(SHORTEST_STRIDE) {
            self.metres += stride;
            self.counted_to = fix.place;
        }
        Ok(from)
    }
}
