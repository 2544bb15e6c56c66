//! The smart bot: a minimax search against the nearest rival, which values territory.
//! Its depth is counted in turns, never in time, so that a seed repeats the game.

use junkbot_snake::{Dice, Turn};

use super::territory::territories;
use super::{Bot, View, open_turns};
use crate::rules::MAX_SNAKES;
use crate::{Apple, Position, Snake};

const DEPTH: u32 = 2;
/// Dying with the last rival is a tie, which is better than dying alone.
const LOST: i32 = -2_000_000;
const TIED: i32 = -1_000_000;
const TRAPPED: i32 = 100_000;
const RIVAL_DEAD: i32 = 200_000;
/// A long snake is a better wall, until it gets in its own way.
const SQUARES_PER_LENGTH: usize = 6;
const LENGTH_WORTH: i32 = 12;

pub struct Smart;

impl Bot for Smart {
    fn choose(&mut self, view: &View, dice: &mut Dice) -> Turn {
        let search = Search { me: view.you };
        let mut turns: Vec<_> = view.open_turns().collect();
        // Among equals the first is taken; a fixed order would circle for ever.
        let first = dice.below(turns.len() as u32) as usize;
        turns.rotate_left(first);
        let mut best = (Turn::Straight, i32::MIN);
        for turn in turns {
            let worth = search.worst_reply(view.position, turn, DEPTH, best.1, i32::MAX);
            if worth > best.1 {
                best = (turn, worth);
            }
        }
        best.0
    }
}

struct Search {
    me: usize,
}

impl Search {
    /// `floor` and `ceiling` are the alpha and beta of the pruning.
    fn best_move(&self, position: &Position, depth: u32, floor: i32, ceiling: i32) -> i32 {
        let me = &position.snakes()[self.me];
        if !me.is_alive() {
            let outlived = position.snakes().iter().any(Snake::is_alive);
            return if outlived { LOST } else { TIED } - depth as i32;
        }
        if depth == 0 {
            return self.worth(position);
        }
        let mut best = LOST;
        for turn in open_turns(position, me) {
            best = best.max(self.worst_reply(position, turn, depth, floor.max(best), ceiling));
            if best >= ceiling {
                break;
            }
        }
        best
    }

    fn worst_reply(&self, now: &Position, mine: Turn, depth: u32, floor: i32, ceiling: i32) -> i32 {
        let mut turns = self.likely_turns(now, mine);
        let rival = self.rival_in_reach(now, depth);
        let replies =
            rival.map(|seat| open_turns(now, &now.snakes()[seat]).map(move |t| (seat, t)));
        let mut replies: Vec<_> = replies.into_iter().flatten().collect();
        if replies.is_empty() {
            replies.push((self.me, mine));
        }
        let mut worst = i32::MAX;
        for (seat, reply) in replies {
            turns[seat] = reply;
            let mut next = now.clone();
            next.advance(&turns);
            worst = worst.min(self.best_move(&next, depth - 1, floor, ceiling.min(worst)));
            if worst <= floor {
                break;
            }
        }
        worst
    }

    /// Snakes that are not searched meet this one head on if they can, or else keep going.
    fn likely_turns(&self, position: &Position, mine: Turn) -> [Turn; MAX_SNAKES] {
        let target = position.ahead(&position.snakes()[self.me], mine);
        let mut turns = [Turn::Straight; MAX_SNAKES];
        for (turn, snake) in turns.iter_mut().zip(position.snakes()) {
            let open = open_turns(position, snake);
            *turn = open.min_by_key(|&way| position.ahead(snake, way) != target).unwrap_or(*turn);
        }
        turns[self.me] = mine;
        turns
    }

    fn rival_in_reach(&self, position: &Position, depth: u32) -> Option<usize> {
        let head = position.snakes()[self.me].body().head();
        let distances = self.rivals(position).map(|(seat, snake)| {
            (position.size().wrapped_distance(head, snake.body().head()), seat)
        });
        distances.min().filter(|&(far, _)| far <= 2 * depth as usize + 2).map(|(_, seat)| seat)
    }

    fn rivals<'a>(&self, position: &'a Position) -> impl Iterator<Item = (usize, &'a Snake)> {
        let me = self.me;
        position.snakes().iter().enumerate().filter(move |&(seat, s)| seat != me && s.is_alive())
    }

    fn worth(&self, position: &Position) -> i32 {
        let territory = territories(position);
        let standing = |seat: usize, snake: &Snake| {
            let shortfall = (snake.body().length() as i32 - territory[seat]).max(0);
            territory[seat] - if shortfall > 0 { TRAPPED } else { 0 }
        };
        let me = &position.snakes()[self.me];
        // A rival's trouble counts for less than one's own, as it may yet get away.
        let theirs: i32 =
            self.rivals(position).map(|(seat, snake)| standing(seat, snake) / 2 + RIVAL_DEAD).sum();
        standing(self.me, me) - theirs + appetite(position, me)
    }
}

/// Rewards being near the best length, and near the apple that leads there.
fn appetite(position: &Position, me: &Snake) -> i32 {
    let size = position.size();
    let surplus =
        me.body().length() as i32 + me.growth() - (size.area() / SQUARES_PER_LENGTH) as i32;
    let wanted = position.apples(if surplus > 0 { Apple::Red } else { Apple::Blue });
    let nearest = wanted.iter().map(|&at| size.wrapped_distance(me.body().head(), at)).min();
    -LENGTH_WORTH * surplus.abs() - 2 * nearest.unwrap_or(0) as i32
}
