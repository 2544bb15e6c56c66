//! Which snake gets to each square first.

use junkbot_snake::{Direction, Grid, spread};

use crate::Position;
use crate::rules::MAX_SNAKES;

/// Squares counted in all, which bounds the work on a large board.
const HORIZON: usize = 1000;

/// For each seat, the squares that its snake reaches before any other, allowing for the
/// tails that will have moved by then.
pub fn territories(position: &Position) -> [i32; MAX_SNAKES] {
    let size = position.size();
    let mut opens = Grid::new(size, 0);
    let mut owners = Grid::new(size, None);
    let mut heads = Vec::new();
    for (seat, snake) in position.snakes().iter().enumerate() {
        for (pos, from_tail) in snake.body().squares().rev().zip(1..) {
            let moved_by = (from_tail + snake.growth()).max((from_tail + 1) / 2) as usize;
            opens[pos] = if snake.is_alive() { moved_by } else { usize::MAX };
        }
        if snake.is_alive() {
            owners[snake.body().head()] = Some(seat as u8);
            heads.push(snake.body().head());
        }
    }
    let mut counts = [0; MAX_SNAKES];
    let claim = |from, direction: Direction, steps| {
        let to = size.wrap(from, direction);
        let owner = owners[from].filter(|_| owners[to].is_none() && opens[to] <= steps)?;
        owners[to] = Some(owner);
        counts[usize::from(owner)] += 1;
        Some(to)
    };
    spread(size, heads, claim).take(HORIZON).for_each(drop);
    counts
}
