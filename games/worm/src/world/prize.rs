//! Prizes, and what time does to them.

use std::time::Duration;

use junkbot_snake::Pos;

/// A `$` on the Lawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prize {
    at: Pos,
    pub(super) age: Duration,
}

impl Prize {
    /// What a new Prize is worth.
    pub const FULL_VALUE: u32 = 9;
    /// At this age a Prize loses its first point, and then one a second.
    pub const FRESH_FOR: Duration = Duration::from_secs(4);
    /// At this age a Prize moves to another square, where it is new again.
    pub const STAYS_FOR: Duration = Duration::from_secs(13);

    pub(super) fn new(at: Pos) -> Self {
        Self { at, age: Duration::ZERO }
    }

    /// Where it lies.
    pub fn at(&self) -> Pos {
        self.at
    }

    /// The points for claiming it now; at least 1.
    pub fn value(&self) -> u32 {
        let lost = self.age.checked_sub(Self::FRESH_FOR).map_or(0, |stale| stale.as_secs() + 1);
        Self::FULL_VALUE - lost.min(u64::from(Self::FULL_VALUE - 1)) as u32
    }

    /// Whether it is in the first moments of a second in which it is losing value.
    pub(crate) fn is_dropping(&self) -> bool {
        self.age.checked_sub(Self::FRESH_FOR).is_some_and(|stale| stale.subsec_millis() < 300)
    }
}
