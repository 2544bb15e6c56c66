//! The two bots that look one square ahead.

use junkbot_snake::{Dice, Turn};

use super::{Bot, View};
use crate::Apple;

/// Takes any open square.
pub struct Random;

impl Bot for Random {
    fn choose(&mut self, view: &View, dice: &mut Dice) -> Turn {
        dice.pick(view.open_turns()).unwrap_or(Turn::Straight)
    }
}

/// Takes the open square that is nearest a Blue.
pub struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, view: &View, _: &mut Dice) -> Turn {
        let position = view.position;
        let to_a_blue = |&turn: &Turn| {
            let ahead = position.ahead(view.me(), turn);
            let blues = position.apples(Apple::Blue).iter();
            blues.map(|&blue| position.size().wrapped_distance(ahead, blue)).min()
        };
        view.open_turns().min_by_key(to_a_blue).unwrap_or(Turn::Straight)
    }
}
