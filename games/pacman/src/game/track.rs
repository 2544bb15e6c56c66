//! Following one runner through fixes that cannot all be believed.

use serde::{Deserialize, Serialize};

use super::Millis;
use crate::geo::Place;

/// Metres a second: a world-class sprint.
const TOP_SPEED: f64 = 10.0;
/// Metres allowed on top of that for GPS error. Slack is spent and earned back, not granted
/// to each fix, or many quick hops would add up to any speed.
const SLACK: f64 = 30.0;
/// After this long with no believable fix, it is the last place that was wrong.
const LOST_AFTER: Millis = 20_000;
/// Fixes closer in time than this tell nothing new, and would only swell the log.
const SHORTEST_GAP: Millis = 200;
/// A phone at rest wanders by a few metres; a shorter move is not yet distance run.
const SHORTEST_STRIDE: f64 = 5.0;

/// One reading of a phone's location.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// Where the phone thinks it is.
    pub place: Place,
    /// How far out that may be, in metres.
    pub accuracy: f64,
    /// When it was read: before it arrives, if the phone had no signal.
    pub taken: Millis,
}

/// Why a fix was not believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Discount {
    #[error("the fix is not accurate enough")]
    Poor,
    #[error("nobody can run that far in that time")]
    Jump,
    #[error("the fix is hardly newer than the last one")]
    TooSoon,
}

/// Where a runner is and how far they have come.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Track {
    pub last: Fix,
    pub metres: f64,
    /// Where `metres` was last brought up to date.
    counted_to: Place,
    slack: f64,
}

impl Track {
    pub fn new(fix: Fix) -> Self {
        Track { last: fix, metres: 0.0, counted_to: fix.place, slack: SLACK }
    }

    /// Moves to a fix, and gives the place from which the runner is believed to have come.
    pub fn follow(&mut self, fix: Fix) -> Result<Place, Discount> {
        let gap = fix.taken.saturating_sub(self.last.taken);
        let from = self.last.place;
        let spare = self.slack + TOP_SPEED * gap as f64 / 1000.0 - from.metres_to(fix.place);
        if spare < 0.0 && gap >= LOST_AFTER {
            *self = Track { metres: self.metres, ..Track::new(fix) };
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
