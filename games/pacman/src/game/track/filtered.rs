//! Deciding which fixes to believe, and what ground the runner covered between them.

use std::mem;

use super::kalman::Kalman;
use super::odometer::Odometer;
use super::{Discount, Fix, Millis, SHORTEST_GAP, Sweep, TOP_SPEED};
use crate::board::Plan;
use crate::geo;

/// Metres a second expected of somebody who has not been seen since the start.
const SETTING_OFF: f64 = 4.0;
/// However long a phone was quiet, one fix alone moves it only this far beyond its wander.
const LONGEST_UNCONFIRMED: f64 = 30.0;
/// How long fixes must agree on a jump: one that a quiet spell explains, one that only a sprint
/// does, and one that nothing does.
const CONFIRM_GAP: Millis = 800;
const CONFIRM_SPRINT: Millis = 3500;
const CONFIRM_CORRECTION: Millis = 10_000;
/// A lobby fix older than this at the start no longer says where the runner stands.
const STALE_AFTER: Millis = 10_000;
/// After this many quiet seconds, the runner may have turned any number of corners.
const GAP_SECONDS: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct Filtered {
    pub last: Fix,
    pub(super) odometer: Odometer,
    kalman: Kalman,
    /// A jump, and the fixes since then that agree with it.
    doubted: Vec<Fix>,
    /// Metres moved beyond the top speed. They use up the allowance for GPS error, or many
    /// quick hops would add up to any speed.
    overdrawn: f64,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// Known only by an old fix from the lobby.
    Stale,
    /// Known by one fix.
    Placed,
    Followed,
}

impl Filtered {
    pub fn new(fix: Fix) -> Self {
        Filtered {
            last: fix,
            odometer: Odometer::new(fix, 0.0),
            kalman: Kalman::new(fix),
            doubted: Vec::new(),
            overdrawn: 0.0,
            stage: Stage::Placed,
        }
    }

    pub fn start(&mut self, now: Millis) {
        self.kalman.at = now;
        if now.saturating_sub(self.last.taken) > STALE_AFTER {
            self.stage = Stage::Stale;
        }
    }

    pub(super) fn follow(&mut self, fix: Fix, plan: &Plan) -> Result<Vec<Sweep>, Discount> {
        let heard = self.doubted.last().map_or(self.kalman.at, |doubted| doubted.taken);
        if fix.taken.saturating_sub(heard) < SHORTEST_GAP {
            return Err(Discount::TooSoon);
        }
        if !self.agrees_with_jump(fix) {
            self.doubted.clear();
            return self.believe_or_doubt(fix, plan).ok_or(Discount::Jump);
        }
        let jump = self.doubted[0];
        let stale = self.stage == Stage::Stale;
        let ran = !stale && self.could_run_to(jump) && self.could_run_to(fix);
        let wait = if stale || (ran && jump.seconds_since(self.kalman.at) >= GAP_SECONDS) {
            CONFIRM_GAP
        } else if ran {
            CONFIRM_SPRINT
        } else {
            CONFIRM_CORRECTION
        };
        if fix.taken - jump.taken < wait {
            self.doubted.push(fix);
            return Err(Discount::Jump);
        }
        let confirmed = mem::take(&mut self.doubted);
        if !ran {
            // It was the old place that was wrong, so the way from there earns nothing.
            let odometer = Odometer::new(jump, self.odometer.metres);
            *self = Filtered { odometer, ..Filtered::new(jump) };
        }
        let mut sweeps: Vec<Sweep> =
            confirmed.into_iter().flat_map(|fix| self.believe(fix, plan)).collect();
        // The fix that confirms one jump may be another.
        sweeps.extend(self.believe_or_doubt(fix, plan).unwrap_or_default());
        Ok(sweeps)
    }

    fn believe_or_doubt(&mut self, fix: Fix, plan: &Plan) -> Option<Vec<Sweep>> {
        if self.expects(fix) {
            return Some(self.believe(fix, plan));
        }
        self.doubted.push(fix);
        None
    }

    fn agrees_with_jump(&self, fix: Fix) -> bool {
        let (Some(first), Some(latest)) = (self.doubted.first(), self.doubted.last()) else {
            return false;
        };
        let leads_here = |from: &Fix| {
            from.place.metres_to(fix.place)
                <= fix.wander() + TOP_SPEED * fix.seconds_since(from.taken)
        };
        let nearer = latest.place.metres_to(fix.place) < self.kalman.place.metres_to(fix.place);
        nearer && leads_here(first) && leads_here(latest)
    }

    fn expects(&self, fix: Fix) -> bool {
        let speed = match self.stage {
            Stage::Placed => SETTING_OFF,
            Stage::Followed if !self.odometer.resting => self.kalman.speed() * 1.5,
            Stage::Followed | Stage::Stale => 0.0,
        };
        let run = (speed * fix.seconds_since(self.kalman.at)).min(LONGEST_UNCONFIRMED);
        self.kalman.place.metres_to(fix.place) <= self.allowance(fix) + run
            && self.could_run_to(fix)
    }

    fn could_run_to(&self, fix: Fix) -> bool {
        self.kalman.place.metres_to(fix.place) <= self.farthest_run(fix)
    }

    fn farthest_run(&self, fix: Fix) -> f64 {
        TOP_SPEED * fix.seconds_since(self.kalman.at) + self.allowance(fix) - self.overdrawn
    }

    /// Metres put down to GPS error. A glitch must not excuse itself by owning to a poor accuracy.
    fn allowance(&self, fix: Fix) -> f64 {
        fix.wander().min(self.last.wander())
    }

    fn believe(&mut self, fix: Fix, plan: &Plan) -> Vec<Sweep> {
        let (before, from) = (self.kalman.clone(), self.odometer.place);
        let (seconds, farthest) = (fix.seconds_since(before.at), self.farthest_run(fix));
        let after_gap = seconds >= GAP_SECONDS;
        if after_gap {
            self.kalman.leap(fix);
        } else {
            self.kalman.update(fix);
        }
        let smooth = Fix { place: self.kalman.place, ..fix };
        let moved = before.place.metres_to(smooth.place);
        self.overdrawn = (self.overdrawn + moved - TOP_SPEED * seconds).max(0.0);
        (self.last, self.stage) = (fix, Stage::Followed);

        if after_gap && from.metres_to(fix.place) > fix.wander() + plan.settings.closeness_metres {
            return self.cross_gap(fix, before.at, farthest, plan);
        }
        self.odometer.follow(smooth, seconds);
        let reach = plan.settings.closeness_metres;
        vec![
            Sweep { from, to: self.odometer.place, reach, at: fix.taken },
            // A few steps may not end a rest, but standing right on a dot must still eat it.
            Sweep::around(smooth.place, reach / 2.0, fix.taken),
        ]
    }

    /// Takes the shortest way by the streets at an even pace. If there is none, only the ends count.
    fn cross_gap(&mut self, fix: Fix, since: Millis, farthest: f64, plan: &Plan) -> Vec<Sweep> {
        let (from, reach) = (self.odometer.place, plan.settings.closeness_metres);
        let way = plan.route(from, fix.place, fix.wander().max(reach), farthest);
        let metres = geo::length(&way).max(from.metres_to(fix.place));
        self.odometer.travel(fix, metres);
        let mut sweeps = vec![Sweep::around(from, reach, since)];
        let mut run = 0.0;
        for (from, to) in geo::stretches(&way) {
            run += from.metres_to(to);
            let at = since + ((fix.taken - since) as f64 * run / metres) as Millis;
            sweeps.push(Sweep { from, to, reach, at });
        }
        sweeps.push(Sweep::around(fix.place, reach, fix.taken));
        sweeps
    }
}
