//! Makes the rest of the folder agree with the history again.

use std::collections::BTreeMap;

use junkbot_engine::sha256_hex;
use junkbot_report::prose::listed;
use junkbot_rules::Name;
use junkbot_state::{Error, Folder, State, Transaction, replay};

use crate::store::ledger::Ledger;
use crate::store::orders::{Ending, NweekOrders};
use crate::store::roster::Roster;
use crate::{Host, Result, layout};

struct Repair<'a> {
    folder: &'a Folder,
    files: Transaction,
    /// What has been done, for the moderator.
    done: Vec<String>,
}

impl Repair<'_> {
    /// Puts a file aside, if it is there, before it is replaced or removed.
    fn keep(&mut self, name: &str) -> Result<(), Error> {
        let Ok(bytes) = std::fs::read(self.folder.path(name)) else { return Ok(()) };
        self.done.push(format!("What was in {name} is kept under {}/.", layout::REPLACED));
        self.files.write(&format!("{}/{name}", layout::REPLACED), &bytes)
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

    fn mend_orders(&mut self, nweek: u32, previous: Option<Ending>, is_open: bool) -> Result {
        let (name, found) = (layout::orders(nweek), NweekOrders::load(self.folder, nweek).ok());
        if found.as_ref().is_some_and(|orders| orders.previous() == previous.as_ref()) {
            return Ok(());
        }
        if found.is_none() {
            self.keep(&name)?;
            let loss = format!(
                "The orders of nweek {nweek} are lost: `junkbot resend --all` lets the players send them again."
            );
            self.done.extend(is_open.then_some(loss));
        }
        let mut orders = found.unwrap_or_default();
        orders.follow(previous);
        orders.save(nweek, &self.files)
    }

    /// The roster follows the players of the open nweek, though newcomers' addresses are lost.
    fn mend_roster(&mut self, open: &State) -> Result {
        let mut roster = Roster::load(self.folder)?;
        let names = roster.iter().map(|member| member.name.clone());
        let gone: Vec<Name> = names.filter(|name| open.world.find(name).is_none()).collect();
        gone.iter().for_each(|name| drop(roster.remove(name)));
        let names = open.world.players().iter().map(|player| &player.name);
        let new: Vec<&Name> = names.filter(|name| roster.get(name).is_none()).collect();
        new.iter().for_each(|&name| roster.add(name.clone(), Vec::new(), None));
        let advice =
            format!("Give {} an address, with `junkbot player address`.", listed(&new, 50));
        self.done.extend((!new.is_empty()).then_some(advice));
        roster.save(&self.files)
    }
}

impl Host {
    /// Mends the folder from its history. Returns what it did, in words.
    pub fn restore(&self) -> Result<String> {
        Ok(match &restore(self)?[..] {
            [] => "Everything matches the history already.".into(),
            done => done.join("\n"),
        })
    }
}

fn restore(host: &Host) -> Result<Vec<String>> {
    let folder = &host.own_folder()?;
    let lock = host.lock_game()?;
    let _progress = host.observer().start("Replaying", 0);
    let mut ledger = Ledger::load(folder)?;
    let mut repair = Repair { folder, files: Transaction::begin(folder, &lock), done: Vec::new() };
    let (mut entries, mut frontier, mut endings) = (0, 1, BTreeMap::new());
    let open = replay(folder, |moment| {
        (entries, frontier) = (entries + 1, moment.after.world.nweek.max(frontier));
        if moment.is_final {
            let state_hash = repair.mend_state(moment.before)?;
            endings.insert(moment.after.world.nweek, Ending { entry: entries, state_hash });
        }
        Ok(())
    })?;
    let nweek = open.world.nweek;
    repair.mend_state(&open)?;
    for extra in folder.nweeks()?.into_iter().filter(|&extra| extra > nweek) {
        repair.keep(&Folder::state_name(extra))?;
        repair.files.remove(&Folder::state_name(extra));
    }
    if ledger.position.catch_up(&open, entries, frontier)? {
        ledger.clock.reset(host.settings()?, host.now());
        repair.done.push(format!("private/ is brought up to nweek {nweek}, with a new deadline."));
        repair.mend_roster(&open)?;
    }
    ledger.position.require_matching_history(folder)?;
    (1..=nweek)
        .try_for_each(|each| repair.mend_orders(each, endings.remove(&each), each == nweek))?;
    ledger.save(&repair.files)?;
    repair.files.commit()?;
    Ok(repair.done)
}
