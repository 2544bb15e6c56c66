//! Joining and leaving.

use junkbot_mail::{Address, Secret};
use junkbot_rules::Name;
use junkbot_state::Change;

use super::{Game, Kind, Mail, Queued};
use crate::failure::{Failure, Outcome};
use crate::words;

impl Game {
    /// Why a name cannot be given to a newcomer.
    pub fn check_name(&self, name: &Name) -> Result<(), String> {
        match self.spelling(name) {
            Some(taken) => Err(format!("there is already a player called {taken}")),
            None => Ok(()),
        }
    }

    /// Why an address cannot be given to a player.
    pub fn check_address(&self, address: &Address, name: &Name) -> Result<(), String> {
        match self.roster.owner(address) {
            _ if *address == self.settings.address => {
                Err(format!("{address} is the game's own address"))
            }
            Some(owner) if owner.name != *name => {
                Err(format!("{address} is already the address of {}", owner.name))
            }
            _ => Ok(()),
        }
    }

    /// Brings players who have been put on the roster into the game, and welcomes them.
    pub fn admit(&mut self, names: Vec<Name>, by_mail: bool) -> Outcome {
        if self.is_over() {
            return Err(
                Failure::new("the game is over").hint("start another with `junkbot new DIR`")
            );
        }
        let must_wait = by_mail || self.has_carried_membership(&names)?;
        let join = Change::Join { players: names.clone() };
        if must_wait && self.is_reopened() {
            self.carry_to_frontier(join)?;
        } else {
            self.rule(join)?;
        }
        let members: Vec<_> = names.iter().filter_map(|name| self.roster.get(name)).collect();
        let scene = self.scene();
        self.post_to_each(&members, |member| {
            Mail::new(Kind::Welcome, words::welcome(&scene, member))
        })
    }

    /// Takes a player out of the game.
    pub fn dismiss(&mut self, name: &Name, by_mail: bool) -> Outcome {
        let is_playing = self.state.world.find(name).is_some();
        if is_playing && !(by_mail && self.is_reopened()) {
            self.rule(Change::Leave { player: name.clone() })?;
        }
        // A lifted join would otherwise bring them back.
        if self.is_reopened()
            && (by_mail || self.has_carried_membership(std::slice::from_ref(name))?)
        {
            self.carry_to_frontier(Change::Leave { player: name.clone() })?;
        }
        self.roster.remove(name);
        let book = self.book(self.frontier())?;
        book.orders.remove(name);
        book.missed.remove(name);
        book.held.retain(|held| held.player != *name);
        Ok(())
    }

    /// Whether an undo has lifted a join or a removal of one of these, which must come first.
    fn has_carried_membership(&mut self, names: &[Name]) -> Outcome<bool> {
        let names: std::collections::HashSet<&Name> = names.iter().collect();
        let concerns = |change: &Change| match change {
            Change::Join { players } => players.iter().any(|player| names.contains(player)),
            Change::Leave { player } => names.contains(player),
            _ => false,
        };
        for nweek in self.nweek() + 1..=self.frontier() {
            if self.book(nweek)?.carried.iter().any(concerns) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// No mail may change a reopened nweek, so what comes by mail waits for the frontier.
    fn carry_to_frontier(&mut self, change: Change) -> Outcome {
        self.book(self.frontier())?.carried.push(change);
        Ok(())
    }

    /// Forgets the mail that a server refused for a player's old address.
    pub fn forget_failed_mail(&mut self, name: &Name) -> Outcome {
        let id = self.roster.get(name).map(|member| member.id);
        for file in self.folder.list("failed")? {
            if Queued::named(file.trim_end_matches(".why")).map(|mail| mail.member) == id {
                self.files.remove(&format!("failed/{file}"));
            }
        }
        Ok(())
    }

    /// Voids a player's keys, and whatever waits for their confirmation.
    pub fn rekey(&mut self, name: &Name) -> Outcome {
        self.roster.update(name, |member| member.secret = Secret::random());
        self.book(self.frontier())?.held.retain(|held| held.player != *name);
        Ok(())
    }
}
