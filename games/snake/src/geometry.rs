//! Squares, and the ways to get from one to the next.

use serde::{Deserialize, Serialize};

/// A square, counted from the top left. Written as `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u8; 2]", into = "[u8; 2]")]
pub struct Pos {
    /// The column, growing eastwards.
    pub x: u8,
    /// The row, growing southwards.
    pub y: u8,
}

impl Pos {
    /// The square in column `x` of row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The steps between two squares on a board that does not wrap.
    pub fn distance(self, other: Self) -> usize {
        usize::from(self.x.abs_diff(other.x)) + usize::from(self.y.abs_diff(other.y))
    }
}

impl From<[u8; 2]> for Pos {
    fn from([x, y]: [u8; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for [u8; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

/// A way to face. North is the top of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction faced after `turn`.
    #[inline]
    pub fn turned(self, turn: Turn) -> Self {
        self.clockwise(match turn {
            Turn::Straight => 0,
            Turn::Right => 1,
            Turn::Left => 3,
        })
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        self.clockwise(2)
    }

    #[inline]
    fn clockwise(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// A move as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    Left,
    Straight,
    Right,
}

impl Turn {
    /// Straight comes first, so that it is the first of equally good moves.
    pub const ALL: [Self; 3] = [Self::Straight, Self::Left, Self::Right];
}

/// The extent of a board, in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    /// The number of squares.
    #[inline]
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether `pos` is on the board.
    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos { x, y }))
    }

    /// The next square, or `None` past an edge.
    #[inline]
    pub fn step(self, Pos { x, y }: Pos, direction: Direction) -> Option<Pos> {
        let next = match direction {
            Direction::North => Pos::new(x, y.checked_sub(1)?),
            Direction::East => Pos::new(x.checked_add(1)?, y),
            Direction::South => Pos::new(x, y.checked_add(1)?),
            Direction::West => Pos::new(x.checked_sub(1)?, y),
        };
        self.contains(next).then_some(next)
    }

    /// The next square when each edge is joined to the one opposite.
    #[inline]
    pub fn wrap(self, pos: Pos, direction: Direction) -> Pos {
        // A table, not a match: a mover's direction is a branch that is often mispredicted.
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][direction as usize];
        let round = |at: u8, step: i16, side: u8| match i16::from(at) + step {
            -1 => side.saturating_sub(1),
            past if past >= i16::from(side) => 0,
            inside => inside as u8,
        };
        Pos::new(round(pos.x, dx, self.width), round(pos.y, dy, self.height))
    }

    /// The steps between two squares when the edges are joined.
    pub fn wrapped_distance(self, a: Pos, b: Pos) -> usize {
        let shorter = |gap: u8, side: u8| usize::from(gap.min(side.saturating_sub(gap)));
        shorter(a.x.abs_diff(b.x), self.width) + shorter(a.y.abs_diff(b.y), self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_are_as_the_mover_sees_them() {
        assert_eq!(Direction::North.turned(Turn::Left), Direction::West);
        assert_eq!(Direction::South.turned(Turn::Left), Direction::East);
        assert_eq!(Direction::West.turned(Turn::Right), Direction::North);
    }

    #[test]
    fn a_wrapped_step_is_one_away_and_can_be_undone() {
        for size in [Size { width: 3, height: 4 }, Size { width: 255, height: 2 }] {
            for pos in size.squares() {
                for direction in Direction::ALL {
                    let next = size.wrap(pos, direction);
                    assert_eq!(size.wrapped_distance(pos, next), 1);
                    assert_eq!(size.wrap(next, direction.opposite()), pos);
                }
            }
        }
    }
}
