//! Squares and directions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Where a square is. `(1,1)` is the lower left; x grows east and y north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pos {
    pub x: u32,
    pub y: u32,
}

impl Pos {
    pub const fn new(x: u32, y: u32) -> Pos {
        Pos { x, y }
    }

    /// The next square that way, which may be off the Grid.
    pub fn toward(self, direction: Direction) -> Pos {
        let (east, north) = direction.offset();
        Pos::new(self.x.saturating_add_signed(east), self.y.saturating_add_signed(north))
    }

    /// The direction that leads closer to another square, if it is another.
    pub fn bearing(self, other: Pos) -> Option<Direction> {
        let offset = (other.x.cmp(&self.x) as i32, other.y.cmp(&self.y) as i32);
        Direction::ALL.into_iter().find(|direction| direction.offset() == offset)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

impl FromStr for Pos {
    type Err = String;

    fn from_str(text: &str) -> Result<Pos, String> {
        let (x, y) = text.trim_matches(['(', ')', ' ']).split_once(',').unwrap_or_default();
        match (x.trim().parse(), y.trim().parse()) {
            (Ok(x), Ok(y)) => Ok(Pos::new(x, y)),
            _ => Err(format!("\"{text}\" is not a square: write two numbers, such as 3,4")),
        }
    }
}

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    East,
    South,
    West,
    Northeast,
    Southeast,
    Southwest,
    Northwest,
}

impl Direction {
    /// The four that cross an edge, then the four that cross a corner.
    pub const ALL: [Direction; 8] = [
        Direction::North,
        Direction::East,
        Direction::South,
        Direction::West,
        Direction::Northeast,
        Direction::Southeast,
        Direction::Southwest,
        Direction::Northwest,
    ];

    fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"]
            [self as usize]
    }
}

/// The square that a step aims at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Toward(Direction),
    At(Pos),
}

impl Target {
    /// The square meant, for a bot that stands at `here`.
    pub fn seen_from(self, here: Pos) -> Pos {
        match self {
            Target::Toward(direction) => here.toward(direction),
            Target::At(pos) => pos,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Toward(direction) => f.write_str(direction.word()),
            Target::At(pos) => pos.fmt(f),
        }
    }
}
