//! The smart worm: room to turn first, then other worms' heads, then Prizes.

use std::cmp::Reverse;

use junkbot_snake::{Direction, Grid, Pos, spread};

use super::Step;
use crate::{State, World, Worm, WormId};

/// Room beyond twice its length at which a worm stops counting.
const AMPLE_ROOM: usize = 30;

pub(super) fn choose(world: &World, id: WormId, me: &Worm, steps: &[Step]) -> Option<Step> {
    let outlook = Outlook::new(world, id);
    let length = me.body().length() + me.growth();
    let to_prize = outlook.prize_distances(steps);
    let ranked = steps.iter().zip(to_prize).min_by_key(|(step, to_prize)| {
        let room = outlook.room(step.to, 2 * length + AMPLE_ROOM);
        let cramped = room < length + 2;
        (cramped, !cramped && outlook.is_contested(step.to), Reverse(room), *to_prize)
    });
    ranked.map(|(&step, _)| step)
}

/// The Lawn as one worm expects it to be over the coming steps.
struct Outlook<'a> {
    world: &'a World,
    /// For each square, the first step on which it can be entered.
    opens: Grid<usize>,
    /// The squares that other worms may enter next.
    contested: Vec<Pos>,
}

impl<'a> Outlook<'a> {
    fn new(world: &'a World, me: WormId) -> Self {
        let mut opens = Grid::new(world.lawn().size(), 0);
        let mut contested = Vec::new();
        for (id, worm) in world.worms() {
            let (body, moving) = (worm.body(), worm.state() == State::Moving);
            for (square, steps) in body.squares().rev().zip(1..) {
                opens[square] = match (id == me, moving) {
                    (true, _) => steps + worm.growth(),
                    // Another worm may grow or wade, so its tail gets twice the time.
                    (false, true) => 2 * (steps + worm.growth()),
                    (false, false) => usize::MAX,
                };
            }
            if id == me {
                // However short it is, a worm needs a circuit to come back here.
                opens[body.head()] = opens[body.head()].max(4);
            } else if moving {
                contested.extend(
                    Direction::ALL.iter().flat_map(|&way| world.lawn().step(body.head(), way)),
                );
            }
        }
        Self { world, opens, contested }
    }

    fn is_contested(&self, pos: Pos) -> bool {
        self.contested.contains(&pos)
    }

    /// Counts, up to `enough`, the squares reachable by way of `entry` in which a
    /// worm has a choice. A corridor has none, however long it is, and the worm's
    /// own neck shuts the door behind it.
    fn room(&self, entry: Pos, enough: usize) -> usize {
        let lawn = self.world.lawn();
        let reachable = spread(lawn.size(), [entry], |from, direction, steps| {
            let next = lawn.step(from, direction)?;
            let may_be_shut = steps == 1 && self.is_contested(next);
            (self.opens[next] <= steps + 1 && !may_be_shut).then_some(next)
        });
        let exits = |pos| Direction::ALL.iter().flat_map(|&way| lawn.step(pos, way)).count();
        reachable.filter(|&(pos, _)| exits(pos) >= 3).take(enough).count()
    }

    /// The length of the path from each step to its nearest Prize.
    fn prize_distances(&self, steps: &[Step]) -> Vec<usize> {
        let lawn = self.world.lawn();
        let prizes = self.world.prizes().iter().map(|prize| prize.at());
        let paths = spread(lawn.size(), prizes, |from, direction, _| {
            lawn.step(from, direction).filter(|&next| self.opens[next] <= 1)
        });
        let found: Vec<_> = paths
            .filter(|&(pos, _)| steps.iter().any(|step| step.to == pos))
            .take(steps.len())
            .collect();
        let distance = |to| found.iter().find(|&&(pos, _)| pos == to).map(|&(_, far)| far);
        steps.iter().map(|step| distance(step.to).unwrap_or(usize::MAX)).collect()
    }
}
