//! What a Collapse does to the Grid and to the bots under it.

use junkbot_rules::{Name, Pos, Ruleset};
use rustc_hash::FxHashMap;

use crate::turn::Turn;
use crate::{PlayerId, Square, What, World, mound};

/// The visitors of each square, as linked lists in one allocation.
#[derive(Default)]
pub(crate) struct Visits {
    latest: FxHashMap<Pos, u32>,
    /// Each visitor, and the visit to the same square before theirs.
    visits: Vec<(PlayerId, Option<u32>)>,
}

impl Visits {
    pub fn add(&mut self, at: Pos, visitor: PlayerId) {
        let earlier = self.latest.insert(at, self.visits.len() as u32);
        self.visits.push((visitor, earlier));
    }

    fn take(&mut self, at: Pos) -> impl Iterator<Item = PlayerId> {
        let visit = |index: Option<u32>| index.map(|index| self.visits[index as usize]);
        let latest = visit(self.latest.remove(&at));
        std::iter::successors(latest, move |&(_, earlier)| visit(earlier))
            .map(|(visitor, _)| visitor)
    }
}

impl Turn<'_> {
    /// Brings down whatever a player has left wholly Open by opening a square. Every change to
    /// the Grid ends here.
    pub fn collapse_around(&mut self, by: PlayerId, dug: Pos) {
        self.routes.forget();
        for squares in mound::falling(&|pos| self.world.grid.get(pos), dug) {
            self.world.grid.collapse(&squares);
            let mut caught = Vec::new();
            for &at in &squares {
                self.felled_by.insert(at, by);
                let visitors = self.visits.take(at);
                let still_there =
                    |id: &PlayerId| self.world[*id].bot.as_ref().is_some_and(|bot| bot.at == at);
                caught.extend(visitors.filter(still_there).map(|id| (id, at)));
            }
            caught.sort_unstable();
            caught.dedup();
            self.tell(by, What::Collapse { at: dug, squares: squares.into() });
            for (id, at) in caught {
                match self.world.bury(id, self.rules) {
                    Some(part) => self.tell(id, What::Propped { at, by, part }),
                    None => {
                        self.tallies[id.index()].destroyed = true;
                        self.tell(id, What::Destroyed { at, by, dug });
                    }
                }
            }
        }
    }
}

impl World {
    /// Destroys a bot that a Collapse has caught, unless a prop breaks and clears its square.
    /// Returns that prop.
    pub(crate) fn bury(&mut self, id: PlayerId, rules: &Ruleset) -> Option<Name> {
        let bot = self[id].bot.as_mut()?;
        let is_prop = |name: &&Name| rules.parts.get(name).is_some_and(|part| part.effects.prop);
        let Some(prop) = bot.attached.iter().find(is_prop).cloned() else {
            self.wreck(id);
            return None;
        };
        bot.lose(&prop, rules);
        let at = bot.at;
        self.grid.set(at, Square::EMPTY);
        Some(prop)
    }
}
