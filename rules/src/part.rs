//! Parts, and the effects that the engine knows.

use serde::{Deserialize, Serialize};

use crate::ruleset::is_default;

/// Something that can be dug up and attached to a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    pub description: String,
    /// A dig that is deep enough finds it one time in so many (0: never).
    pub one_in: u32,
    /// The least Height that can hold it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_height: u8,
    #[serde(default)]
    pub effects: Effects,
}

/// What an attached Part does. Numbers are added to the rule of the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Effects {
    #[serde(skip_serializing_if = "is_default")]
    pub max_energy: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub move_cost: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub dig_cost: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub solar_energy: i32,
    /// Energy gained by an nweek that ends in a tunnel.
    #[serde(skip_serializing_if = "is_default")]
    pub tunnel_energy: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub points_per_nweek: i32,
    /// Extra chances, in `shiny_one_in`, of a Shiny Thing.
    #[serde(skip_serializing_if = "is_default")]
    pub shiny_luck: i32,
    /// Extra chances, in each Part's `one_in`, of finding it.
    #[serde(skip_serializing_if = "is_default")]
    pub part_luck: i32,
    /// Lets the bot hit another.
    #[serde(skip_serializing_if = "is_default")]
    pub shove: bool,
    /// A hit neither moves the bot nor knocks anything loose.
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: bool,
    /// Breaks to save the bot from one Collapse.
    #[serde(skip_serializing_if = "is_default")]
    pub prop: bool,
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
