//! Finds what is near a square, at a cost that does not grow with the game.

use std::collections::BTreeMap;

use junkbot_engine::{Mound, PlayerId, World};
use junkbot_rules::{Name, Pos};

use super::view::{CROWD, LAST_SUPPORT, LITTER, View, Window, YOU};

/// A Mound with no more Filled squares than this is near collapse.
const FEW_SUPPORTS: usize = 3;

pub struct MapIndex<'a> {
    world: &'a World,
    bots: BTreeMap<Pos, Vec<PlayerId>>,
    fragile: Vec<Mound>,
    /// The fragile Mound of each square that has one.
    fragile_at: BTreeMap<Pos, usize>,
}

/// A view and what its marks stand for, nearest first.
pub struct MapSection<'a> {
    pub view: View,
    /// Other players' bots, with their letters.
    pub bots: Vec<(char, PlayerId)>,
    pub mounds: Vec<&'a Mound>,
    pub litter: Vec<(Pos, &'a [Name])>,
}

fn within<'m, T>(map: &'m BTreeMap<Pos, T>, window: &Window) -> Vec<(Pos, &'m T)> {
    let column = |x| map.range(Pos::new(x, *window.ys.start())..=Pos::new(x, *window.ys.end()));
    window.xs.clone().flat_map(column).map(|(&pos, value)| (pos, value)).collect()
}

impl<'a> MapIndex<'a> {
    pub fn new(world: &'a World) -> MapIndex<'a> {
        let mut bots: BTreeMap<Pos, Vec<PlayerId>> = BTreeMap::new();
        for id in world.ids() {
            world[id].bot.iter().for_each(|bot| bots.entry(bot.at).or_default().push(id));
        }
        let fragile = world.grid.fragile_mounds(FEW_SUPPORTS);
        let squares = fragile
            .iter()
            .enumerate()
            .flat_map(|(i, m)| m.squares.iter().map(move |&pos| (pos, i)));
        MapIndex { world, bots, fragile_at: squares.collect(), fragile }
    }

    /// The fragile Mound that a square is part of.
    pub fn fragile_mound(&self, pos: Pos) -> Option<&Mound> {
        self.fragile_at.get(&pos).map(|&index| &self.fragile[index])
    }

    /// What is in a window, as a player sees it. At most `most_bots` get a letter.
    pub fn look(
        &self,
        window: Window,
        viewer: Option<PlayerId>,
        most_bots: usize,
    ) -> MapSection<'_> {
        let middle = |span: &std::ops::RangeInclusive<u32>| span.start().midpoint(*span.end());
        let own = viewer.and_then(|id| self.world[id].bot.as_ref()).map(|bot| bot.at);
        let eye = own.unwrap_or(Pos::new(middle(&window.xs), middle(&window.ys)));
        let distance = |pos: Pos| pos.x.abs_diff(eye.x).pow(2) + pos.y.abs_diff(eye.y).pow(2);
        let mut view = View::of(&self.world.grid, window.clone());
        own.map(|at| view.mark(at, YOU));

        let mut occupied = within(&self.bots, &window);
        occupied.sort_by_key(|(pos, _)| distance(*pos));
        let mut bots: Vec<(char, PlayerId)> = Vec::new();
        for (pos, ids) in occupied {
            let others = ids.iter().filter(|&&id| Some(id) != viewer);
            for &id in others.take(most_bots.min(26) - bots.len()) {
                let initial = self.world[id].name.as_str().chars().map(|c| c.to_ascii_uppercase());
                let mut letters = initial.filter(char::is_ascii_uppercase).chain('A'..='Z');
                let free = letters.find(|letter| bots.iter().all(|(taken, _)| taken != letter));
                bots.extend(free.map(|letter| (letter, id)));
                view.mark(
                    pos,
                    free.filter(|_| ids.len() == 1).map_or(CROWD, |letter| letter as u8),
                );
            }
            view.mark(pos, CROWD);
        }

        let mut shaky = within(&self.fragile_at, &window);
        shaky.sort_by_key(|(pos, _)| distance(*pos));
        let mut seen = std::collections::HashSet::new();
        shaky.retain(|(_, index)| seen.insert(**index));
        let mounds: Vec<&Mound> = shaky.iter().map(|&(_, &index)| &self.fragile[index]).collect();
        for &pos in mounds.iter().flat_map(|mound| &mound.filled) {
            view.mark(pos, LAST_SUPPORT);
        }

        let heaps = within(self.world.litter(), &window).into_iter();
        let mut litter: Vec<_> = heaps.map(|(pos, parts)| (pos, &parts[..])).collect();
        litter.retain(|(pos, _)| view.mark(*pos, LITTER));
        litter.sort_by_key(|(pos, _)| distance(*pos));
        MapSection { view, bots, mounds, litter }
    }
}
