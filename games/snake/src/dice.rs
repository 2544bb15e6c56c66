//! Seeded chance.

use std::hash::{BuildHasher, RandomState};

use oorandom::Rand32;

use crate::{Pos, Size};

/// A source of chance that gives the same rolls for the same seed on every platform.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice(Rand32);

impl Dice {
    /// Dice that start from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Rand32::new(seed))
    }

    /// An unpredictable seed, short enough to type again.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(0) % 1_000_000_000
    }

    /// A seed for other dice. It has 48 bits, which any JSON reader keeps exactly.
    pub fn seed(&mut self) -> u64 {
        u64::from(self.0.rand_u32()) << 16 | u64::from(self.0.rand_u32() >> 16)
    }

    /// A number from 0 up to, but without, `bound`; 0 when `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.rand_range(0..bound.max(1))
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < u32::from(percent)
    }

    /// One of `items`, each as likely as the next.
    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = u32::try_from(items.clone().count()).unwrap_or(u32::MAX);
        items.nth(self.below(count) as usize)
    }

    /// Any square that is `wanted`, or `None` if there is none.
    pub fn square(&mut self, size: Size, wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
        // Guessing is quick on an open board; counting is certain on a crowded one.
        for _ in 0..8 {
            let (x, y) = (self.below(size.width.into()), self.below(size.height.into()));
            let guess = Pos::new(x as u8, y as u8);
            if size.contains(guess) && wanted(guess) {
                return Some(guess);
            }
        }
        self.pick(size.squares().filter(|&pos| wanted(pos)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_wanted_square_is_found_and_none_is_made_up() {
        let size = Size { width: 30, height: 30 };
        let last = Pos::new(17, 4);
        for seed in 0..20 {
            assert_eq!(Dice::new(seed).square(size, |pos| pos == last), Some(last));
            assert_eq!(Dice::new(seed).square(size, |_| false), None);
        }
    }
}
