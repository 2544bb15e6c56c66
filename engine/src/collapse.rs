//! What a Collapse does to the Grid and to the bots under it.

use junkbot_rules::syntax::Trigger;
use junkbot_rules::{Name, Pos, Ruleset};
use rustc_hash::FxHashMap;

use crate::rulebook::Context;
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

    pub fn of(&self, at: Pos) -> impl Iterator<Item = PlayerId> {
        let visit = |index: Option<u32>| index.map(|index| self.visits[index as usize]);
        let latest = visit(self.latest.get(&at).copied());
        std::iter::successors(latest, move |&(_, earlier)| visit(earlier))
            .map(|(visitor, _)| visitor)
    }
}

/// What brings a Mound down.
#[derive(Clone, Copy)]
pub(crate) enum Cause {
    Opening { by: PlayerId, dug: Pos },
    Rule { rule: u32, culprit: Option<PlayerId> },
}

impl Cause {
    fn culprit(self) -> Option<PlayerId> {
        match self {
            Cause::Opening { by, .. } => Some(by),
            Cause::Rule { culprit, .. } => culprit,
        }
    }
}

/// A Mound that has collapsed.
pub(crate) struct Ruin {
    /// Each square, with the Height that it had.
    pub squares: Vec<(Pos, u8)>,
    /// Each destroyed bot's owner and square, in order of name.
    pub crushed: Vec<(PlayerId, Pos)>,
}

impl Turn<'_> {
    /// Brings down whatever a player has left wholly Open by opening a square.
    pub fn collapse_around(&mut self, by: PlayerId, dug: Pos) {
        let mounds = mound::falling(&|pos| self.world.grid.get(pos), dug);
        self.bring_down(mounds, Cause::Opening { by, dug });
    }

    /// Every change to the Grid ends here.
    pub fn bring_down(&mut self, mounds: Vec<Vec<Pos>>, cause: Cause) {
        self.routes.forget();
        let ruins: Vec<Ruin> =
            mounds.into_iter().map(|mound| self.collapse(mound, cause)).collect();
        let (was_aftermath, is_by_rule) = (self.is_aftermath, matches!(cause, Cause::Rule { .. }));
        if !(is_by_rule && was_aftermath) {
            self.is_aftermath = is_by_rule;
            ruins.iter().for_each(|ruin| self.fire_on_ruin(ruin, cause));
            self.is_aftermath = was_aftermath;
        }
    }

    fn collapse(&mut self, mound: Vec<Pos>, cause: Cause) -> Ruin {
        let height = |at| self.world.grid.get(at).map_or(0, Square::height);
        let squares = mound.iter().map(|&at| (at, height(at))).collect();
        self.world.grid.collapse(&mound);
        let mut caught = Vec::new();
        for &at in &mound {
            self.felled_by.extend(cause.culprit().map(|by| (at, by)));
            let still_there =
                |id: &PlayerId| self.world[*id].bot.as_ref().is_some_and(|bot| bot.at == at);
            caught.extend(self.visits.of(at).filter(still_there).map(|id| (id, at)));
            self.visits.latest.remove(&at);
        }
        caught.sort_unstable();
        caught.dedup();
        match cause {
            Cause::Opening { by, dug } => {
                self.tell(by, What::Collapse { at: dug, squares: mound.into() })
            }
            Cause::Rule { rule, .. } => self.tell_all(What::Felled { rule, squares: mound.into() }),
        }
        caught.retain(|&(id, at)| {
            let prop = self.world.bury(id, self.rules);
            let is_destroyed = prop.is_none();
            self.tallies[id.index()].destroyed |= is_destroyed;
            let what = match (cause, prop) {
                (Cause::Opening { by, .. }, Some(part)) => What::Propped { at, by, part },
                (Cause::Opening { by, dug }, None) => What::Destroyed { at, by, dug },
                (Cause::Rule { rule, .. }, prop) => What::Caught { rule, at, prop },
            };
            self.tell(id, what);
            is_destroyed
        });
        Ruin { squares, crushed: caught }
    }

    pub fn fire_on_ruin(&mut self, ruin: &Ruin, cause: Cause) {
        let crushed: Vec<PlayerId> = ruin.crushed.iter().map(|(id, _)| *id).collect();
        let (culprit, size) = (cause.culprit(), ruin.squares.len() as u32);
        let context =
            Context { player: culprit, culprit, size, crushed: &crushed, ..Context::default() };
        let on = |&(at, height): &(Pos, u8)| Context { height: Some(height), ..context.at(at) };
        let mut events = vec![(Trigger::MoundCollapses, on(&ruin.squares[0]))];
        if self.rule_index.reacts_to(|trigger| trigger == Trigger::SquareCollapses) {
            events.extend(ruin.squares.iter().map(|square| (Trigger::SquareCollapses, on(square))));
        }
        self.fire_all(&events);
        for &(id, at) in &ruin.crushed {
            self.fire(
                Trigger::IsDestroyed,
                Context { player: Some(id), ..context.at(at).aimed_at(id) },
            );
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
