//! Works out whom a sentence means, how much, and whether its condition holds. Changes nothing.

use std::cmp::Reverse;

use junkbot_rules::Pos;
use junkbot_rules::syntax::{
    Amount, Condition, Figure, Look, Quantity, Role, Situation, Stock, Test, Trait, TraitKind, Who,
};

use super::Case;
use crate::turn::Turn;
use crate::{Mark, PlayerId, Square};

impl Turn<'_> {
    /// A rule that has outrun its budget is suspended, and so none of its conditions hold.
    pub(super) fn is_met(&self, condition: &Condition, case: &Case) -> bool {
        case.effort.spend(1);
        let passes = |test| !case.effort.is_spent() && self.passes(test, case);
        (condition.is_empty() || condition.iter().any(|tests| tests.iter().all(passes)))
            && !case.effort.is_spent()
    }

    fn passes(&self, test: &Test, case: &Case) -> bool {
        case.effort.spend(1);
        match test {
            Test::Same(one, is_wanted, other) => {
                (self.person(one, case) == self.person(other, case)) == *is_wanted
            }
            Test::Is(who, wanted) => {
                let mut found = Vec::from_iter(self.person(who, case));
                self.sift(&mut found, wanted, case);
                !found.is_empty()
            }
            Test::Another(is_wanted, traits) => {
                self.group(true, traits, case).is_empty() != *is_wanted
            }
            Test::Compare(left, comparison, right) => {
                let value = |amount| self.amount(amount, case.context.player, case).unwrap_or(0);
                comparison.holds(value(left), value(right))
            }
            Test::Square(is_wanted, look) => self
                .the_square(case)
                .is_some_and(|(at, square)| self.looks(at, square, *look, case) == *is_wanted),
        }
    }

    pub(super) fn looks(&self, at: Pos, square: Square, look: Look, case: &Case) -> bool {
        let grid = &self.world.grid;
        match look {
            Look::Filled => !square.is_open(),
            Look::Open => square.is_open(),
            Look::Empty => square.is_empty(),
            Look::Tunnel => square.is_tunnel(),
            Look::OnEdge => [1, grid.width()].contains(&at.x) || [1, grid.height()].contains(&at.y),
            Look::Within(reach) => {
                self.own_square(case).is_some_and(|own| self.rules.distance(own, at) <= reach)
            }
        }
    }

    pub(super) fn square_of(&self, id: PlayerId, case: &Case) -> Option<Pos> {
        let foreseen = case.context.foreseen.filter(|_| case.context.player == Some(id));
        foreseen.map(|(at, _)| at).or(self.world[id].bot.as_ref().map(|bot| bot.at))
    }

    fn own_square(&self, case: &Case) -> Option<Pos> {
        self.square_of(case.context.player?, case)
    }

    pub(super) fn the_square(&self, case: &Case) -> Option<(Pos, Square)> {
        let at = case.context.square.or_else(|| self.own_square(case))?;
        Some((at, case.context.foreseen.map(|(_, square)| square).or(self.world.grid.get(at))?))
    }

    /// Whom a word for one player stands for.
    pub(super) fn person(&self, who: &Who, case: &Case) -> Option<PlayerId> {
        let everyone = || {
            case.effort.spend(self.world.players().len());
            self.world.ids()
        };
        match who {
            Who::Role(Role::Player) => case.context.player,
            Who::Role(Role::Culprit) => case.context.culprit,
            Who::Role(Role::Target) => case.context.target,
            Who::Role(Role::Author) => case.context.author,
            Who::Role(Role::Leader) => everyone().min_by_key(|&id| Reverse(self.world[id].points)),
            Who::Role(Role::Loser) => everyone().min_by_key(|&id| self.world[id].points),
            Who::Role(Role::Nobody) => None,
            Who::Named(name) => self.world.find(name),
            Who::Mark(mark) => match self.world.mark(self.the_square(case)?.0, mark)? {
                Mark::Player(name) => self.world.find(name),
                Mark::Number(_) => None,
            },
            Who::Group { is_others, traits, .. } => {
                self.one_of(self.group(*is_others, traits, case), case)
            }
        }
    }

    /// Everyone whom some words stand for, in order of name.
    pub(super) fn people(&self, who: &Who, case: &Case) -> Vec<PlayerId> {
        match who {
            Who::Group { is_random: false, is_others, traits } => {
                self.group(*is_others, traits, case)
            }
            one => Vec::from_iter(self.person(one, case)),
        }
    }

    fn group(&self, is_others: bool, traits: &[Trait], case: &Case) -> Vec<PlayerId> {
        let is_tunnel = |wanted: &&Trait| {
            wanted.is_wanted && matches!(wanted.kind, TraitKind::Is(Situation::InSameTunnel))
        };
        // This spares a large game a look at every player for each dig.
        let mut ids = match traits.iter().find(is_tunnel) {
            Some(_) => self.tunnel_mates(case),
            None => self.world.ids().collect(),
        };
        case.effort.spend(ids.len());
        ids.retain(|&id| !is_others || Some(id) != case.context.player);
        for wanted in traits.iter().filter(|wanted| !is_tunnel(wanted)) {
            self.sift(&mut ids, wanted, case);
        }
        ids
    }

    /// Those who could be reached from the player's bot without leaving the tunnel.
    fn tunnel_mates(&self, case: &Case) -> Vec<PlayerId> {
        let Some(start) = self.own_square(case) else { return Vec::new() };
        let tunnel = self.world.grid.spread(start, self.rules.directions(), Square::is_tunnel);
        let visits = tunnel.iter().flat_map(|&at| self.visits.of(at).map(move |id| (id, at)));
        let visits: Vec<_> = visits.collect();
        case.effort.spend(tunnel.len() + visits.len());
        let present = visits.into_iter().filter(|&(id, at)| self.square_of(id, case) == Some(at));
        let mut ids: Vec<PlayerId> = present.map(|(id, _)| id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Keeps those who have a trait.
    fn sift(&self, ids: &mut Vec<PlayerId>, wanted: &Trait, case: &Case) {
        case.effort.spend(ids.len());
        let mut keep =
            |has: &dyn Fn(PlayerId) -> bool| ids.retain(|&id| has(id) == wanted.is_wanted);
        let is_among = |sorted: &[PlayerId], id| sorted.binary_search(&id).is_ok();
        // A journey that is being planned will have dug the squares that it passes.
        let ground = |id| self.world.grid.get(self.square_of(id, case)?).map(Square::opened);
        let holdings = |stock| {
            case.effort.spend(self.world.players().len());
            self.world.ids().map(move |id| self.holding(id, stock))
        };
        match &wanted.kind {
            TraitKind::Is(Situation::InTunnel) => {
                keep(&|id| ground(id).is_some_and(Square::is_tunnel))
            }
            TraitKind::Is(Situation::InSun) => keep(&|id| ground(id).is_some_and(Square::is_empty)),
            TraitKind::Is(Situation::InSameTunnel) => {
                let mates = self.tunnel_mates(case);
                keep(&|id| is_among(&mates, id));
            }
            TraitKind::Is(Situation::Crushed) => keep(&|id| is_among(case.context.crushed, id)),
            TraitKind::Is(Situation::InFavour) => keep(&|id| is_among(case.context.in_favour, id)),
            TraitKind::Is(Situation::Opposed) => keep(&|id| is_among(case.context.opposed, id)),
            TraitKind::Is(Situation::Idle) => keep(&|id| self.tallies[id.index()].rounds == 0),
            TraitKind::Within(reach) => {
                let centre = self.own_square(case).or(case.context.square);
                let is_near = |(centre, at)| self.rules.distance(centre, at) <= *reach;
                keep(&|id| centre.zip(self.square_of(id, case)).is_some_and(is_near));
            }
            TraitKind::HasBot => keep(&|id| self.world[id].bot.is_some()),
            TraitKind::HasPart(part) => {
                keep(&|id| self.world[id].bot.as_ref().is_some_and(|bot| bot.has(part)));
            }
            TraitKind::Has(comparison, number, stock) => {
                keep(&|id| comparison.holds(self.holding(id, stock), *number));
            }
            TraitKind::HasMost(stock) => {
                let most = holdings(stock).max();
                keep(&|id| Some(self.holding(id, stock)) == most);
            }
            TraitKind::HasLeast(stock) => {
                let least = holdings(stock).min();
                keep(&|id| Some(self.holding(id, stock)) == least);
            }
        }
    }

    pub(super) fn holding(&self, id: PlayerId, stock: &Stock) -> u32 {
        let player = &self.world[id];
        match stock {
            Stock::Points => player.points,
            Stock::Energy => player.bot.as_ref().map_or(0, |bot| bot.energy),
            Stock::Bandwidth => player.bandwidth,
            Stock::Shiny => player.shiny,
            Stock::Digs => self.tallies[id.index()].digs,
            Stock::Moves => self.tallies[id.index()].moves,
            Stock::Parts => player.bot.as_ref().map_or(0, |bot| bot.parts().count() as u32),
            Stock::Counter(name) => player.counter(name),
        }
    }

    /// `subject` is whom "their" means. Without dice, a roll has no value.
    pub(super) fn amount(
        &self,
        amount: &Amount,
        subject: Option<PlayerId>,
        case: &Case,
    ) -> Option<u32> {
        let held = |id: Option<PlayerId>, stock| id.map_or(0, |id| self.holding(id, stock));
        let quantity = match &amount.of {
            None => 1,
            Some(Quantity::Figure(figure)) => self.figure(*figure, case),
            Some(Quantity::Mark(mark)) => {
                match self.the_square(case).and_then(|(at, _)| self.world.mark(at, mark)) {
                    Some(Mark::Number(number)) => *number,
                    _ => 0,
                }
            }
            Some(Quantity::Of(who, stock)) => held(self.person(who, case), stock),
            Some(Quantity::Their(stock)) => held(subject, stock),
            Some(Quantity::Roll(sides)) => self.roll(*sides as usize, case)? as u32 + 1,
        };
        let exact = u64::from(quantity) * u64::from(amount.times) / u64::from(amount.per);
        Some(exact.try_into().unwrap_or(u32::MAX))
    }

    fn figure(&self, figure: Figure, case: &Case) -> u32 {
        let context = &case.context;
        match figure {
            Figure::Height => {
                let now = || self.the_square(case).map(|(_, square)| square.height());
                context.height.or_else(now).unwrap_or(0).into()
            }
            Figure::Size => context.size,
            Figure::Ayes => context.in_favour.len() as u32,
            Figure::Noes => context.opposed.len() as u32,
            Figure::Number => context.number,
            Figure::Nweek => self.world.nweek,
            Figure::UsualCost => context.usual_cost,
        }
    }
}
