//! A constant-velocity Kalman filter, which takes the jitter out of fixes.

use super::{Fix, Millis};
use crate::geo::Place;

/// How freely a runner changes velocity, in m²/s³.
const AGILITY: f64 = 1.0;
/// The variance of a velocity that has not been measured, in m²/s².
const UNKNOWN_VELOCITY: f64 = 4.0;

/// East and north are equally uncertain, so they share one covariance.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Kalman {
    pub place: Place,
    pub at: Millis,
    /// Metres a second, east and north.
    velocity: (f64, f64),
    place_variance: f64,
    covariance: f64,
    velocity_variance: f64,
}

impl Kalman {
    pub fn new(fix: Fix) -> Self {
        Kalman {
            place: fix.place,
            at: fix.taken,
            velocity: (0.0, 0.0),
            place_variance: variance(fix),
            covariance: 0.0,
            velocity_variance: UNKNOWN_VELOCITY,
        }
    }

    pub fn speed(&self) -> f64 {
        self.velocity.0.hypot(self.velocity.1)
    }

    /// Begins again at a fix, with the velocity that it took to get there.
    pub fn leap(&mut self, fix: Fix) {
        let seconds = fix.seconds_since(self.at).max(1.0);
        let (east, north) = self.place.offset_of(fix.place);
        *self = Kalman { velocity: (east / seconds, north / seconds), ..Kalman::new(fix) };
    }

    pub fn update(&mut self, fix: Fix) {
        self.predict(fix.seconds_since(self.at));
        self.at = fix.taken;
        let (east, north) = self.place.offset_of(fix.place);
        let total = self.place_variance + variance(fix);
        let (place_gain, velocity_gain) = (self.place_variance / total, self.covariance / total);
        self.place = self.place.moved(east * place_gain, north * place_gain);
        self.velocity.0 += east * velocity_gain;
        self.velocity.1 += north * velocity_gain;
        self.velocity_variance -= velocity_gain * self.covariance;
        self.covariance *= 1.0 - place_gain;
        self.place_variance *= 1.0 - place_gain;
    }

    fn predict(&mut self, seconds: f64) {
        self.place = self.place.moved(self.velocity.0 * seconds, self.velocity.1 * seconds);
        let spread = self.velocity_variance * seconds;
        self.place_variance +=
            (2.0 * self.covariance + spread) * seconds + AGILITY * seconds.powi(3) / 3.0;
        self.covariance += spread + AGILITY * seconds.powi(2) / 2.0;
        self.velocity_variance += AGILITY * seconds;
    }
}

/// An accuracy is the radius that holds 68% of fixes: one and a half standard deviations.
fn variance(fix: Fix) -> f64 {
    (fix.accuracy.max(1.0) / 1.5).powi(2)
}
