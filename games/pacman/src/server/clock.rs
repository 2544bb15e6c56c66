//! The time that the server puts on events.

use std::time::{Duration, SystemTime};

use crate::game::Millis;

/// Unix time, so that timers carry across a restart. The demo runs it fast.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    origin: Millis,
    speed: u32,
}

impl Clock {
    pub fn new(speed: u32) -> Self {
        Clock { origin: unix_millis(), speed: speed.max(1) }
    }

    pub fn now(self) -> Millis {
        self.origin + unix_millis().saturating_sub(self.origin) * u64::from(self.speed)
    }

    /// The real time to wait for this clock to reach `time`.
    pub fn until(self, time: Millis) -> Duration {
        Duration::from_millis(time.saturating_sub(self.now()).div_ceil(self.speed.into()))
    }
}

fn unix_millis() -> Millis {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as Millis)
}
