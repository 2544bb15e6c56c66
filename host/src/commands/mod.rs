//! What a moderator can do. Each is one value, handled here wherever it came from.

mod clock;
mod edits;
mod lookup;
mod nweeks;
mod orders;
mod players;
mod rulings;

use std::path::PathBuf;

use junkbot_engine::Event;
use junkbot_report::moderator::{OrderList, PlayerEntry, Status};
use junkbot_rules::Ruleset;
use junkbot_state::State;

pub use clock::Extension;

use crate::actions::restore::restore;
use crate::{Error, Host, Result, Style};

/// Names, addresses and values are as the moderator typed them. `why` is told to the players.
/// A `source` only names a text in messages: no command opens a file that it is given.
#[derive(Debug)]
pub enum Command {
    Status,
    Orders,
    Players,
    /// With `nweek`, it does nothing if that one is resolved already.
    Advance {
        nweek: Option<u32>,
        dry_run: bool,
    },
    /// With `nweek`, it does nothing if that one is open already.
    Undo {
        nweek: Option<u32>,
        why: String,
    },
    Pause {
        why: Option<String>,
    },
    Resume {
        why: Option<String>,
    },
    Extend {
        extension: Extension,
        why: Option<String>,
    },
    EditPlayer {
        name: String,
        values: Vec<String>,
        why: String,
    },
    EditSquare {
        at: String,
        values: Vec<String>,
        why: String,
    },
    /// Records what was changed by hand in the open nweek's state file.
    AdoptFile {
        why: String,
    },
    /// Applies `KEY=VALUE`s to `rules`, or to the rules in force.
    Amend {
        rules: Option<Ruleset>,
        values: Vec<String>,
        why: String,
    },
    Submit {
        name: String,
        text: String,
        source: PathBuf,
    },
    /// A held mail by its number, or a player's latest by their name.
    AcceptHeld(String),
    DropHeld(String),
    AddPlayer {
        name: String,
        addresses: Vec<String>,
        house: Option<Style>,
    },
    ImportPlayers {
        csv: String,
        source: PathBuf,
    },
    SetAddresses {
        name: String,
        addresses: Vec<String>,
    },
    RemovePlayer {
        name: String,
    },
    Rekey {
        name: String,
    },
    /// Queues the last report again for these players, or for all.
    Resend {
        names: Option<Vec<String>>,
    },
    Restore,
}

pub enum Reply {
    /// What was done, in words.
    Done(String),
    /// What was done, and why that is less than was asked.
    PartlyDone(String, Error),
    /// `damage` is what is wrong with the state file, if anything is.
    Status {
        status: Status,
        damage: Option<Error>,
    },
    Orders(OrderList),
    Players(Vec<PlayerEntry>),
    /// An nweek, resolved or only tried, and its digest.
    Resolved {
        before: Box<State>,
        events: Vec<Event>,
        text: String,
    },
    AlreadyResolved {
        nweek: u32,
        open: u32,
    },
}

impl Host {
    /// Carries a command out, whole or not at all.
    pub fn execute(&self, command: Command) -> Result<Reply> {
        let done = match command {
            Command::Status => {
                let (status, damage) = lookup::status(self)?;
                return Ok(Reply::Status { status, damage });
            }
            Command::Orders => return lookup::orders(self).map(Reply::Orders),
            Command::Players => return lookup::players(self).map(Reply::Players),
            Command::Advance { nweek, dry_run } => {
                return Ok(match nweeks::advance(self, nweek, dry_run)? {
                    nweeks::Advanced::Earlier { nweek, open } => {
                        Reply::AlreadyResolved { nweek, open }
                    }
                    nweeks::Advanced::Now(resolved) => Reply::Resolved {
                        text: resolved.digest.terminal_text(),
                        before: Box::new(resolved.before),
                        events: resolved.events,
                    },
                });
            }
            Command::Submit { name, text, source } => {
                match orders::submit(self, &name, &text, &source)? {
                    (text, Some(error)) => return Ok(Reply::PartlyDone(text, error)),
                    (text, None) => text,
                }
            }
            Command::Undo { nweek, why } => nweeks::undo(self, nweek, &why)?,
            Command::Resend { names } => nweeks::resend(self, names)?,
            Command::Pause { why } => clock::pause(self, why)?,
            Command::Resume { why } => clock::resume(self, why)?,
            Command::Extend { extension, why } => clock::extend(self, extension, why)?,
            Command::EditPlayer { name, values, why } => {
                rulings::edit_player(self, &name, &values, why)?
            }
            Command::EditSquare { at, values, why } => {
                rulings::edit_square(self, &at, &values, why)?
            }
            Command::AdoptFile { why } => rulings::adopt_file(self, why)?,
            Command::Amend { rules, values, why } => rulings::amend(self, rules, &values, why)?,
            Command::AcceptHeld(which) => orders::accept_held(self, &which)?,
            Command::DropHeld(which) => orders::drop_held(self, &which)?,
            Command::AddPlayer { name, addresses, house } => {
                players::add(self, &name, &addresses, house)?
            }
            Command::ImportPlayers { csv, source } => players::import(self, &csv, &source)?,
            Command::SetAddresses { name, addresses } => {
                players::set_addresses(self, &name, &addresses)?
            }
            Command::RemovePlayer { name } => players::remove(self, &name)?,
            Command::Rekey { name } => players::rekey(self, &name)?,
            Command::Restore => match &restore(self)?[..] {
                [] => "Everything matches the history already.".into(),
                done => done.join("\n"),
            },
        };
        Ok(Reply::Done(done))
    }
}
