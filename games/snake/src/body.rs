//! The squares that a worm or a snake lies on.

use std::collections::VecDeque;

use crate::{Direction, Pos};

/// A head, the squares behind it, and the way it faces. Never empty.
///
/// A move is [`extend`](Self::extend) and [`retract`](Self::retract); leave the
/// second out to grow, or repeat it to shrink.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body {
    squares: VecDeque<Pos>,
    heading: Direction,
}

impl Body {
    /// A body of one square.
    pub fn new(head: Pos, heading: Direction) -> Self {
        // Most bodies never outgrow this, and so never reallocate.
        let mut squares = VecDeque::with_capacity(64);
        squares.push_front(head);
        Self { squares, heading }
    }

    /// The front square.
    #[inline]
    pub fn head(&self) -> Pos {
        self.squares[0]
    }

    /// The direction of the last step.
    #[inline]
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// The number of squares.
    #[inline]
    pub fn length(&self) -> usize {
        self.squares.len()
    }

    /// The squares from head to tail.
    #[inline]
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Pos> + '_ {
        self.squares.iter().copied()
    }

    /// Whether `pos` is among the last `count` squares.
    #[inline]
    pub fn ends_with(&self, count: usize, pos: Pos) -> bool {
        self.squares().rev().take(count).any(|square| square == pos)
    }

    /// Moves the head on to `head` and leaves the tail where it is.
    #[inline]
    pub fn extend(&mut self, head: Pos, heading: Direction) {
        self.squares.push_front(head);
        self.heading = heading;
    }

    /// Gives up the last square, unless it is the head.
    #[inline]
    pub fn retract(&mut self) -> Option<Pos> {
        if self.squares.len() > 1 { self.squares.pop_back() } else { None }
    }
}
