//! A value for each square, and a search across squares.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use crate::{Direction, Pos, Size};

/// A value for each square of a board. Index it only with squares on the board;
/// [`get`](Self::get) takes any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` on every square.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// The extent of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `pos`, if that is on the board.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    #[inline]
    fn offset(&self, pos: Pos) -> usize {
        debug_assert!(self.size.contains(pos));
        pos.y as usize * self.size.width as usize + pos.x as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}

/// Spreads out from `starts`, yielding each square reached with the steps it
/// took, nearest first. It is lazy, so stopping early saves the rest of the work.
///
/// `step(from, direction, steps)` gives the square entered on step number
/// `steps`, or `None` where the way is shut.
pub fn spread(
    size: Size,
    starts: impl IntoIterator<Item = Pos>,
    mut step: impl FnMut(Pos, Direction, usize) -> Option<Pos>,
) -> impl Iterator<Item = (Pos, usize)> {
    let mut seen = Grid::new(size, false);
    let mut first_visit = move |pos: Pos| !std::mem::replace(&mut seen[pos], true);
    let mut queue: VecDeque<_> =
        starts.into_iter().filter(|&pos| first_visit(pos)).map(|pos| (pos, 0)).collect();
    std::iter::from_fn(move || {
        let (pos, steps) = queue.pop_front()?;
        for direction in Direction::ALL {
            if let Some(next) = step(pos, direction, steps + 1)
                && first_visit(next)
            {
                queue.push_back((next, steps + 1));
            }
        }
        Some((pos, steps))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_goes_round_what_is_in_the_way() {
        let size = Size { width: 3, height: 2 };
        let wall = Pos::new(1, 0);
        let step = |pos, direction, _| size.step(pos, direction).filter(|&next| next != wall);
        let reached: Vec<_> = spread(size, [Pos::new(0, 0)], step).collect();
        assert_eq!(reached.len(), 5);
        assert_eq!(reached.last(), Some(&(Pos::new(2, 0), 4)));
    }
}
