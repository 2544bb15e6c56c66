//! Makes the rest of the folder agree with the history again.

use std::collections::BTreeMap;

use junkbot_engine::{Dice, sha256_hex};
use junkbot_rules::Name;
use junkbot_state::{Error, Folder, State, Transaction, replay};

use super::book::Resolved;
use super::clock::Clock;
use super::{Book, Ledger, Roster, require_matching_history};
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::settings::Settings;
use crate::words::listed;

struct Mender<'a> {
    folder: &'a Folder,
    files: Transaction,
    /// What has been done, for the moderator.
    done: Vec<String>,
}

impl Mender<'_> {
    /// Puts a file aside, if it is there, before it is replaced or removed.
    fn keep(&mut self, name: &str) -> Result<(), Error> {
        let Ok(bytes) = std::fs::read(self.folder.path(name)) else { return Ok(()) };
        self.done.push(format!("What was in {name} is kept under private/replaced/."));
        self.files.write(&format!("private/replaced/{name}"), &bytes)
    }

    /// Returns the hash of the mended file.
    fn mend_state(&mut self, state: &State) -> Result<String, Error> {
        let (name, text) = (Folder::state_name(state.world.nweek), state.to_toml());
        if std::fs::read(self.folder.path(&name)).ok().as_deref() != Some(text.as_bytes()) {
            self.done.push(format!("Restored {name}."));
            self.keep(&name)?;
            self.files.write(&name, text.as_bytes())?;
        }
        Ok(sha256_hex(text))
    }

    fn mend_book(&mut self, nweek: u32, previous: Option<Resolved>, is_open: bool) -> Outcome {
        let (name, found) = (Book::file(nweek), Book::load(self.folder, nweek).ok());
        if found.as_ref().is_some_and(|book| book.previous == previous) {
            return Ok(());
        }
        if found.is_none() {
            self.keep(&name)?;
            let loss = format!(
                "The orders of nweek {nweek} are lost: `junkbot resend --all` lets the players send them again."
            );
            self.done.extend(is_open.then_some(loss));
        }
        let mut book = found.unwrap_or_default();
        book.previous = previous;
        Ok(self.files.write_json(&name, &book)?)
    }

    /// The roster follows the players of the open nweek, though newcomers' addresses are lost.
    fn mend_roster(&mut self, open: &State) -> Outcome {
        let mut roster: Roster = self.folder.read_json(Roster::FILE)?;
        let names = roster.iter().map(|member| member.name.clone());
        let gone: Vec<Name> = names.filter(|name| open.world.find(name).is_none()).collect();
        gone.iter().for_each(|name| drop(roster.remove(name)));
        let names = open.world.players().iter().map(|player| &player.name);
        let new: Vec<&Name> = names.filter(|name| roster.get(name).is_none()).collect();
        new.iter().for_each(|&name| roster.add(name.clone(), Vec::new(), None));
        let advice =
            format!("Give {} an address, with `junkbot player address`.", listed(&new, 50));
        self.done.extend((!new.is_empty()).then_some(advice));
        Ok(self.files.write_json(Roster::FILE, &roster)?)
    }
}

/// Returns what it did, in words.
pub fn restore(context: &Context) -> Outcome<Vec<String>> {
    let folder = &context.own_folder()?;
    let lock = folder.lock_game(context.patience())?;
    let _progress = Progress::start("Replaying", 0);
    let mut ledger: Ledger = folder.read_json(Ledger::FILE)?;
    let mut mender = Mender { folder, files: Transaction::begin(folder, &lock), done: Vec::new() };
    let (mut entries, mut frontier, mut endings) = (0, 1, BTreeMap::new());
    let open = replay(folder, |moment| {
        (entries, frontier) = (entries + 1, moment.after.world.nweek.max(frontier));
        if moment.is_final {
            let state_hash = mender.mend_state(moment.before)?;
            endings.insert(moment.after.world.nweek, Resolved { entry: entries, state_hash });
        }
        Ok(())
    })?;
    let nweek = open.world.nweek;
    ledger.state_hash = mender.mend_state(&open)?;
    for extra in folder.nweeks()?.into_iter().filter(|&extra| extra > nweek) {
        mender.keep(&Folder::state_name(extra))?;
        mender.files.remove(&Folder::state_name(extra));
    }
    if entries > ledger.entries {
        if nweek < frontier
            || Dice::for_nweek(&ledger.dice_secret, nweek).commitment() != open.commitment
        {
            return Err(Failure::new(
                "private/ is another game's, or from before the undo that is under way",
            )
            .hint("put back a later backup of it"));
        }
        let (settings, now) = (Settings::load(folder)?, context.now());
        ledger.clock = Clock::new(&settings, now, settings.schedule.first_deadline(now));
        ledger.clock.has_moved = true;
        (ledger.entries, ledger.nweek, ledger.frontier) = (entries, nweek, frontier);
        mender.done.push(format!("private/ is brought up to nweek {nweek}, with a new deadline."));
        mender.mend_roster(&open)?;
    }
    require_matching_history(folder, &ledger)?;
    (1..=nweek)
        .try_for_each(|each| mender.mend_book(each, endings.remove(&each), each == nweek))?;
    mender.files.write_json(Ledger::FILE, &ledger)?;
    mender.files.commit()?;
    Ok(mender.done)
}
