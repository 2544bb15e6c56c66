//! Grids made by the author's recipe: scatter 9s, then average.

use junkbot_rules::{Direction, Pos};

use crate::{Dice, Grid, GridError, MAX_SIDE, Square};

/// The weights of a square, of its edge neighbours and of its corner neighbours, out of
/// `WHOLE`. They give the starting Grid's look: a 9 leaves a 4 or 5, with 1s around it.
const WEIGHTS: [u32; 3] = [19, 3, 2];
const WHOLE: u32 = 46;

impl Grid {
    /// A Grid that looks like the starting one. The same dice give the same Grid.
    pub fn generated(width: u32, height: u32, dice: &Dice) -> Result<Grid, GridError> {
        if width.min(height) == 0 {
            return Err(GridError::NoSquares);
        }
        if width.max(height) > MAX_SIDE {
            return Err(GridError::TooLarge);
        }
        let blank = vec![Square::EMPTY; width as usize];
        let mut nines = Grid::unchecked((0..height).map(|_| blank[..].into()).collect());
        let mut left = (u64::from(width * height) * 35).div_ceil(121);
        for throw in 1u64.. {
            let pos = nines.pick(dice.draw(format_args!("grid:{throw}")));
            if nines.get(pos) == Some(Square::EMPTY) {
                nines.set(pos, Square::filled(9));
                left -= 1;
            }
            if left == 0 {
                break;
            }
        }
        let row = |y| (1..=width).map(|x| averaged(&nines, Pos::new(x, y))).collect();
        Ok(Grid::unchecked((1..=height).rev().map(row).collect()))
    }
}

fn averaged(nines: &Grid, pos: Pos) -> Square {
    // Past an edge, the edge repeats, so that the rim is no emptier than the middle.
    let inside = |p: Pos| Pos::new(p.x.clamp(1, nines.width()), p.y.clamp(1, nines.height()));
    let height = |pos| u32::from(nines.get(inside(pos)).map_or(0, Square::height));
    let around = |directions: &[Direction]| directions.iter().map(|&d| height(pos.toward(d))).sum();
    let sums = [height(pos), around(&Direction::ALL[..4]), around(&Direction::ALL[4..])];
    let total: u32 = sums.iter().zip(WEIGHTS).map(|(sum, weight)| sum * weight).sum();
    Square::filled((total / WHOLE) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generated_grid_looks_like_the_starting_one() {
        let grid = Grid::generated(100, 60, &Dice::from_seed("any")).unwrap();
        let share = |count: usize| count as f64 / 6000.0;
        let empty = share(grid.squares().filter(|(_, square)| square.is_empty()).count());
        let mean = share(grid.squares().map(|(_, square)| usize::from(square.height())).sum());
        assert!((0.30..0.40).contains(&empty), "{empty} Empty");
        assert!((1.6..1.8).contains(&mean), "mean Height {mean}");
    }
}
