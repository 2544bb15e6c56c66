//! Parts, and the effects that the engine knows.

use crate::MAX_HEIGHT;
use crate::keys::{AMOUNT, Allowed, MAX_VALUE, with_keys};

const CHANGE: Allowed = Allowed::Between(-MAX_VALUE, MAX_VALUE);

with_keys! {
    /// Something that can be dug up and attached to a bot.
    #[derive(Default)]
    pub struct Part {
        required {
            description: String = Allowed::Text,
            /// A dig that is deep enough finds it one time in so many (0: never).
            one_in: u32 = AMOUNT,
        }
        optional {
            /// The least Height that can hold it.
            min_height: u8 = Allowed::Between(0, MAX_HEIGHT as i64),
        }
        defaulted {
            effects: Effects = Allowed::Table(Effects::KEYS),
        }
    }
}

with_keys! {
    /// What an attached Part does. Numbers are added to the rule of the same name.
    #[derive(Copy, Default)]
    pub struct Effects {
        required {}
        optional {
            max_energy: i32 = CHANGE,
            move_cost: i32 = CHANGE,
            dig_cost: i32 = CHANGE,
            solar_energy: i32 = CHANGE,
            /// Energy gained by an nweek that ends in a tunnel.
            tunnel_energy: i32 = CHANGE,
            points_per_nweek: i32 = CHANGE,
            /// Extra chances, in `shiny_one_in`, of a Shiny Thing.
            shiny_luck: i32 = CHANGE,
            /// Extra chances, in each Part's `one_in`, of finding it.
            part_luck: i32 = CHANGE,
            /// Lets the bot hit another.
            shove: bool = Allowed::Flag,
            /// A hit neither moves the bot nor knocks anything loose.
            anchor: bool = Allowed::Flag,
            /// Breaks to save the bot from one Collapse.
            prop: bool = Allowed::Flag,
        }
    }
}

impl Effects {
    /// The effects of two Parts on one bot.
    pub fn and(self, other: Effects) -> Effects {
        Effects {
            max_energy: self.max_energy + other.max_energy,
            move_cost: self.move_cost + other.move_cost,
            dig_cost: self.dig_cost + other.dig_cost,
            solar_energy: self.solar_energy + other.solar_energy,
            tunnel_energy: self.tunnel_energy + other.tunnel_energy,
            points_per_nweek: self.points_per_nweek + other.points_per_nweek,
            shiny_luck: self.shiny_luck + other.shiny_luck,
            part_luck: self.part_luck + other.part_luck,
            shove: self.shove || other.shove,
            anchor: self.anchor || other.anchor,
            prop: self.prop || other.prop,
        }
    }
}
