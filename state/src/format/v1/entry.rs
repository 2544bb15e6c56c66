//! An entry of the history. Steps have a strict reader of their own, in `junkbot_rules`.

use chrono::{DateTime, Utc};
use junkbot_rules::{Name, Pos, RuleChange, Step};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Advance, Change, Edit, Entry, Filed, PlayerEdit, Remark, Source, SquareEdit};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntryV1 {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    time: DateTime<Utc>,
    nweek: u32,
    change: ChangeV1,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum ChangeV1 {
    Join { players: Vec<Name> },
    Leave { player: Name },
    Ruling { edits: Vec<EditV1>, why: String },
    Amend { changes: Vec<RuleChangeV1>, why: String },
    Advance { seed: String, next_commitment: String, orders: Vec<FiledV1>, remarks: Vec<RemarkV1> },
    Undo { why: String },
    Refile(FiledV1),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum EditV1 {
    Player(Name, PlayerEditV1),
    Square(PosV1, SquareEditV1),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PosV1 {
    x: u32,
    y: u32,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct PlayerEditV1 {
    points: Option<u32>,
    bandwidth: Option<u32>,
    shiny: Option<u32>,
    no_bot: bool,
    at: Option<PosV1>,
    energy: Option<u32>,
    attached: Option<Vec<Name>>,
    cargo: Option<Vec<Name>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct SquareEditV1 {
    height: Option<u32>,
    open: Option<bool>,
    parts: Option<Vec<Name>>,
}

#[derive(Deserialize)]
struct RuleChangeV1 {
    key: String,
    from: Option<toml::Value>,
    to: Option<toml::Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FiledV1 {
    player: Name,
    source: SourceV1,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum SourceV1 {
    Mail,
    Moderator,
    Standing,
    House,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RemarkV1 {
    player: Name,
    text: String,
}

impl EntryV1 {
    pub fn migrate(self) -> Entry {
        let rule_change = |RuleChangeV1 { key, from, to }| RuleChange { key, from, to };
        let remark = |RemarkV1 { player, text }| Remark { player, text };
        let change = match self.change {
            ChangeV1::Join { players } => Change::Join { players },
            ChangeV1::Leave { player } => Change::Leave { player },
            ChangeV1::Ruling { edits, why } => {
                Change::Ruling { edits: edits.into_iter().map(EditV1::migrate).collect(), why }
            }
            ChangeV1::Amend { changes, why } => {
                Change::Amend { changes: changes.into_iter().map(rule_change).collect(), why }
            }
            ChangeV1::Advance { seed, next_commitment, orders, remarks } => {
                Change::Advance(Advance {
                    seed,
                    next_commitment,
                    orders: orders.into_iter().map(FiledV1::migrate).collect(),
                    remarks: remarks.into_iter().map(remark).collect(),
                })
            }
            ChangeV1::Undo { why } => Change::Undo { why },
            ChangeV1::Refile(filed) => Change::Refile(filed.migrate()),
        };
        Entry::new(self.time, self.nweek, change)
    }
}

impl EditV1 {
    fn migrate(self) -> Edit {
        let pos = |PosV1 { x, y }| Pos::new(x, y);
        match self {
            EditV1::Player(name, old) => {
                let mut edit = PlayerEdit { at: old.at.map(pos), ..PlayerEdit::default() };
                copy_fields!(old => edit: points bandwidth shiny no_bot energy attached cargo);
                Edit::Player(name, edit)
            }
            EditV1::Square(at, SquareEditV1 { height, open, parts }) => {
                Edit::Square(pos(at), SquareEdit { height, open, parts, ..Default::default() })
            }
        }
    }
}

impl FiledV1 {
    fn migrate(self) -> Filed {
        let source = match self.source {
            SourceV1::Mail => Source::Mail,
            SourceV1::Moderator => Source::Moderator,
            SourceV1::Standing => Source::Standing,
            SourceV1::House => Source::House,
        };
        Filed { player: self.player, source, steps: self.steps }
    }
}
