//! What a rule does to the Grid.

use std::cmp::Reverse;

use junkbot_rules::syntax::{Look, Place, Reshaping, WhichMound};
use junkbot_rules::{MAX_HEIGHT, Pos};
use rustc_hash::FxHashSet;

use super::Case;
use super::effects::WORK_OF_A_CHANGE;
use crate::collapse::Cause;
use crate::turn::Turn;
use crate::{Square, What, mound};

fn reshaped(square: Square, reshaping: &Reshaping, by: u32) -> Square {
    let by = by.min(MAX_HEIGHT.into()) as u8;
    let of_height = |height| match Square::filled(height) {
        filled if square.is_tunnel() => filled.opened(),
        filled => filled,
    };
    match reshaping {
        Reshaping::Rises(_) => of_height(square.height() + by),
        Reshaping::Sinks(_) => of_height(square.height().saturating_sub(by)),
        Reshaping::Fills => Square::filled(square.height().max(1)),
        Reshaping::Opens => square.opened(),
    }
}

impl Turn<'_> {
    fn spend_on_grid(&self, case: &Case) {
        case.effort.spend((self.world.grid.width() * self.world.grid.height()) as usize);
    }

    /// The squares that some words stand for, or only those of them that a bot could stand on.
    pub(super) fn squares(&self, place: &Place, only_open: bool, case: &Case) -> Vec<Pos> {
        let grid = &self.world.grid;
        let will_do = |square: Square| !only_open || square.is_open();
        let all = |look: &Option<Look>| {
            self.spend_on_grid(case);
            let fits = |&(at, square): &(Pos, Square)| {
                will_do(square) && look.is_none_or(|look| self.looks(at, square, look, case))
            };
            grid.squares().filter(fits).map(|(at, _)| at).collect()
        };
        let one = match place {
            Place::Each(look) => return all(look),
            Place::Random(look) => self.one_of(all(look), case),
            Place::Here => self.the_square(case).map(|(at, _)| at),
            Place::At(at) => Some(*at),
            Place::Under(who) => self.person(who, case).and_then(|id| self.square_of(id, case)),
        };
        Vec::from_iter(one.filter(|at| grid.get(*at).is_some_and(will_do)))
    }

    pub(super) fn reshape(&mut self, place: &Place, reshaping: &Reshaping, case: &Case) {
        let squares = self.squares(place, false, case);
        let by = match reshaping {
            Reshaping::Rises(by) | Reshaping::Sinks(by) => {
                self.amount(by, case.context.player, case)
            }
            Reshaping::Fills | Reshaping::Opens => Some(0),
        };
        let Some(by) = by else { return };
        case.effort.spend(self.world.players().len() + WORK_OF_A_CHANGE);
        let bots = self.world.players().iter().filter_map(|player| player.bot.as_ref());
        let occupied: FxHashSet<Pos> = bots.map(|bot| bot.at).collect();
        let mut changed = Vec::new();
        for at in squares {
            let old = self.world.grid.get(at).unwrap_or(Square::EMPTY);
            let new = reshaped(old, reshaping, by);
            if new != old && (new.is_open() || !occupied.contains(&at)) {
                self.world.grid.set(at, new);
                changed.push((at, new));
            }
        }
        let Some(&(at, first)) = changed.first() else { return };
        let (rule, others) = (case.rule, changed.len() as u32 - 1);
        self.tell_all(What::Reshaped {
            rule,
            at,
            height: first.height(),
            is_open: first.is_open(),
            others,
        });
        let grid = &self.world.grid;
        let falling = match others {
            0 => mound::falling(&|pos| grid.get(pos), at),
            _ => grid.fragile_mounds(0).into_iter().map(|mound| mound.squares).collect(),
        };
        self.bring_down_by_rule(falling, case);
    }

    pub(super) fn topple(&mut self, which: WhichMound, case: &Case) {
        let all = || {
            self.spend_on_grid(case);
            self.world.grid.mounds()
        };
        let mound = match which {
            WhichMound::Here => self.the_square(case).map(|(at, _)| self.world.grid.mound_at(at)),
            WhichMound::Random => self.one_of(all(), case),
            WhichMound::Largest => all().into_iter().min_by_key(|squares| Reverse(squares.len())),
        };
        self.bring_down_by_rule(Vec::from_iter(mound.filter(|squares| !squares.is_empty())), case);
    }

    fn bring_down_by_rule(&mut self, mounds: Vec<Vec<Pos>>, case: &Case) {
        case.effort.spend(mounds.iter().map(|squares| squares.len() + WORK_OF_A_CHANGE).sum());
        self.bring_down(mounds, Cause::Rule { rule: case.rule, culprit: self.using_new_order });
    }
}
