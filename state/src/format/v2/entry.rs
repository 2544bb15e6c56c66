//! An entry of the history.

use chrono::{DateTime, Utc};
use junkbot_rules::Name;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Change, Entry};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntryV2 {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    time: DateTime<Utc>,
    nweek: u32,
    change: ChangeV2,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ChangeV2 {
    Rename { from: Name, to: Name },
}

impl EntryV2 {
    pub fn migrate(self) -> Entry {
        let change = match self.change {
            ChangeV2::Rename { from, to } => Change::Rename { from, to },
        };
        Entry::new(self.time, self.nweek, change)
    }
}
