//! What rules have marked squares with, such as an Owner.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use junkbot_rules::{Name, Pos};

use crate::World;

/// The value of one mark. Nobody and zero are no marks.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Mark {
    Number(u32),
    Player(Name),
}

/// The marks of one square, by name.
pub type Marks = BTreeMap<Name, Mark>;

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Mark::Number(number) => number.fmt(f),
            Mark::Player(name) => name.fmt(f),
        }
    }
}

impl World {
    /// Every square that has a mark.
    pub fn marks(&self) -> &BTreeMap<Pos, Marks> {
        &self.marks
    }

    pub(crate) fn mark(&self, at: Pos, name: &Name) -> Option<&Mark> {
        self.marks.get(&at)?.get(name)
    }

    pub fn set_mark(&mut self, at: Pos, name: &Name, value: Option<Mark>) {
        let all = Arc::make_mut(&mut self.marks);
        let own = all.entry(at).or_default();
        match value {
            Some(value) => own.insert(name.clone(), value),
            None => own.remove(name),
        };
        if own.is_empty() {
            all.remove(&at);
        }
    }

    pub(crate) fn retain_marks(&mut self, mut keep: impl FnMut(&Name, &mut Mark) -> bool) {
        Arc::make_mut(&mut self.marks).retain(|_, own| {
            own.retain(&mut keep);
            !own.is_empty()
        });
    }
}
