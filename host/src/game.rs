//! A locked game with one change in the making. Nothing reaches the folder before `commit`.

mod advance;
mod book;
mod clock;
mod create;
mod ledger;
mod members;
mod post;
mod restore;
mod roster;
mod rulings;
mod undo;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;

use chrono::{DateTime, Utc};
use junkbot_engine::{Event, sha256_hex};
use junkbot_rules::{Name, Reading, Vocabulary, read_orders, suggestion};
use junkbot_state::{Change, Entry, Error, Folder, Lock, State, Transaction, differences, replay};

pub use book::{Book, Held, Order};
pub use create::Opening;
pub use ledger::{Applicant, Ledger};
pub use post::{Kind, Mail, Queued};
pub use restore::restore;
pub use roster::{Member, Roster, Standing};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::settings::Settings;

pub struct Game {
    pub folder: Folder,
    pub settings: Settings,
    pub now: DateTime<Utc>,
    pub ledger: Ledger,
    /// The open nweek, as the history has it.
    pub state: State,
    pub roster: Roster,
    /// What is wrong with the open nweek's file, if someone has changed it.
    tampering: Option<Failure>,
    state_changed: bool,
    books: BTreeMap<u32, Book>,
    next_mail: AtomicU64,
    pub files: Transaction,
    /// Last, so that it outlives the transaction's cleaning up.
    _lock: Lock,
}

/// The state that an nweek's file should hold, and what is wrong if the file does not.
fn recorded_state(folder: &Folder, nweek: u32, hash: &str) -> Outcome<(State, Option<Failure>)> {
    let path = folder.path(Folder::state_name(nweek));
    let found = match std::fs::read(&path) {
        Ok(bytes) if sha256_hex(&bytes) == hash => {
            return Ok((State::from_bytes(&bytes, &path)?, None));
        }
        Ok(bytes) => State::from_bytes(&bytes, &path),
        Err(cause) => Err(Error::Mismatch {
            nweek,
            what: Error::Read { path: path.clone(), cause }.to_string(),
        }),
    };
    if let Err(newer @ Error::Newer { .. }) = found {
        return Err(newer.into());
    }
    let mut resolved = None;
    let open = replay(folder, |moment| {
        if moment.is_final && moment.entry.nweek == nweek {
            resolved = Some(moment.before.clone());
        }
        Ok(())
    })?;
    let state = resolved.unwrap_or(open);
    let fault = found.map_err(Failure::from).map(|found| {
        let first = differences(&state, &found).into_iter().next()?;
        let (expected, text) = (state.to_toml(), found.to_toml());
        let line = expected.lines().zip(text.lines()).take_while(|(a, b)| a == b).count() + 1;
        let message = format!("nweek {nweek} was changed by hand, in {} ({first})", first.field());
        Some(crate::input::flawed(&path, Some(line), message).hint(
            "keep the change as a ruling with `junkbot edit file --why TEXT`, or take it back with `junkbot restore`",
        ))
    });
    Ok((state, fault.unwrap_or_else(Some)))
}

/// Refuses a history that does not end where the ledger says, as after restoring only one of them.
fn require_matching_history(folder: &Folder, ledger: &Ledger) -> Outcome {
    if folder.has_entry(ledger.entries + 1) {
        return Err(Failure::new("private/ is older than history/, as if from a backup")
            .hint("`junkbot restore` brings it up to date"));
    }
    if ledger.entries > 0 && !folder.has_entry(ledger.entries) {
        return Err(Failure::new(format!("entry {:06} is missing from history/", ledger.entries))
            .hint("put it back from git or a backup; to go back an nweek, use `junkbot undo`"));
    }
    Ok(())
}

impl Game {
    /// Opens the game, refusing if its state file has been changed by hand.
    pub fn open(context: &Context) -> Outcome<Game> {
        let mut game = Game::open_as_recorded(context)?;
        game.tampering.take().map_or(Ok(game), Err)
    }

    /// Opens the game as its history has it, whatever has happened to the state file.
    pub fn open_as_recorded(context: &Context) -> Outcome<Game> {
        let folder = context.own_folder()?;
        let lock = folder.lock_game(context.patience())?;
        let _progress = Progress::start("Loading", 0);
        let settings = Settings::load(&folder)?;
        let ledger: Ledger = folder.read_json(Ledger::FILE)?;
        require_matching_history(&folder, &ledger)?;
        let (state, tampering) = recorded_state(&folder, ledger.nweek, &ledger.state_hash)?;
        let mut game = Game {
            roster: folder.read_json(Roster::FILE)?,
            files: Transaction::begin(&folder, &lock),
            next_mail: ledger.next_mail.into(),
            now: context.now(),
            state_changed: false,
            books: BTreeMap::new(),
            _lock: lock,
            folder,
            settings,
            ledger,
            state,
            tampering,
        };
        game.follow_schedule()?;
        Ok(game)
    }

    pub fn tampering(&self) -> Option<&Failure> {
        self.tampering.as_ref()
    }

    /// Has the open nweek's file written afresh, whatever is in it.
    pub fn overwrite_state(&mut self) {
        (self.tampering, self.state_changed) = (None, true);
    }

    pub fn nweek(&self) -> u32 {
        self.state.world.nweek
    }

    /// The nweek that mail is filed for: the first whose dice are still secret.
    pub fn frontier(&self) -> u32 {
        self.ledger.frontier
    }

    pub fn is_reopened(&self) -> bool {
        self.nweek() < self.frontier()
    }

    pub fn is_over(&self) -> bool {
        self.state.world.winners.is_some()
    }

    /// The orders and notices of an nweek, to read or to change.
    pub fn book(&mut self, nweek: u32) -> Outcome<&mut Book> {
        if !self.books.contains_key(&nweek) {
            let book = if nweek > self.frontier() {
                Book::default()
            } else {
                Book::load(&self.folder, nweek)?
            };
            self.books.insert(nweek, book);
        }
        Ok(self.books.entry(nweek).or_default())
    }

    /// A player's name in their own spelling. After an undo, they may be only on the roster or
    /// only in the reopened nweek.
    fn spelling(&self, name: &Name) -> Option<&Name> {
        let member = self.roster.get(name).map(|member| &member.name);
        member.or_else(|| self.state.world.player(name).map(|player| &player.name))
    }

    /// The player whom the moderator means.
    pub fn named(&self, typed: &str) -> Outcome<Name> {
        let name: Name = typed.parse().map_err(Failure::new)?;
        self.spelling(&name).cloned().ok_or_else(|| {
            let likely = suggestion(typed, self.roster.iter().map(|member| member.name.as_str()));
            Failure::new(format!("there is no player called {name}")).hint(
                likely.map_or("`junkbot player list` names them".into(), |name| {
                    format!("did you mean {name}?")
                }),
            )
        })
    }

    pub fn read(&self, text: &str) -> Reading {
        let find = |name: &Name| self.spelling(name).cloned();
        read_orders(text, &Vocabulary::of(&self.state.rules).with_players(&find))
    }

    /// Applies a change and adds it to the history. Returns the state before it, and its events.
    pub fn record(&mut self, change: Change) -> Outcome<(State, Vec<Event>)> {
        if let Some(failure) = self.tampering.take() {
            return Err(failure);
        }
        let (next, events) = {
            let _progress = Progress::start("Resolving", 0);
            self.state.after(&change).map_err(Failure::new)?
        };
        let _progress = Progress::start("Saving", 0);
        let entry = Entry::new(self.now, self.nweek(), change);
        self.ledger.entries += 1;
        self.files.write_json(&entry.path(self.ledger.entries), &entry)?;
        self.state_changed = true;
        Ok((std::mem::replace(&mut self.state, next), events))
    }

    fn save_state(&mut self) -> Outcome {
        if std::mem::take(&mut self.state_changed) {
            let text = self.state.to_toml();
            (self.ledger.nweek, self.ledger.state_hash) = (self.nweek(), sha256_hex(&text));
            self.files.write(&Folder::state_name(self.nweek()), text.as_bytes())?;
        }
        Ok(())
    }

    /// Makes everything that has been done to the game permanent, all at once.
    pub fn commit(mut self) -> Outcome {
        let _progress = Progress::start("Saving", 0);
        self.save_state()?;
        if self.roster.has_changed() {
            self.files.write_json(Roster::FILE, &self.roster)?;
        }
        for (&nweek, book) in &self.books {
            self.files.write_json(&Book::file(nweek), book)?;
        }
        self.ledger.next_mail = self.next_mail.into_inner();
        self.files.write_json(Ledger::FILE, &self.ledger)?;
        Ok(self.files.commit()?)
    }
}

/// Reads orders with the Parts and players of a state.
pub fn read_in(state: &State, text: &str) -> Reading {
    let find = |name: &Name| state.world.player(name).map(|player| player.name.clone());
    read_orders(text, &Vocabulary::of(&state.rules).with_players(&find))
}
