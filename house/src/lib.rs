//! House bots. They see only the public state, and the same state always gives the same orders.
//!
//! **Not yet stable.** This crate serves `junkbot-host`, and may change in any release.

mod careful;
mod planner;
mod prospects;

use junkbot_engine::{Bot, Dice, PlayerId, World};
use junkbot_rules::{Action, Name, Ruleset, Step, Target, Vocabulary, read_orders};
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Digs without bringing the roof down, and ends each nweek in the sun.
    Careful,
    /// Digs and moves at random.
    Random,
    /// Tries plans on the engine, under whatever rules are in force.
    Planner,
    /// A planner that never enters a tunnel.
    Surface,
}

impl Style {
    /// The style for a seat that was given none. Only a planner heeds rules in sentences.
    pub fn fitting(rules: &Ruleset) -> Style {
        if rules.voting || !rules.rulebook.is_empty() { Style::Planner } else { Style::Careful }
    }
}

/// What a house bot decides from.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub world: &'a World,
    pub rules: &'a Ruleset,
    pub player: PlayerId,
    /// The nweek's dice commitment. It is public, tells nothing of the dice, and varies the play.
    pub commitment: &'a str,
}

impl Seat<'_> {
    pub fn steps(&self, style: Style) -> Vec<Step> {
        match style {
            Style::Careful => self.read(&careful::orders(self)),
            Style::Random => self.read(&self.random_orders()),
            Style::Planner => planner::steps(self, true),
            Style::Surface => planner::steps(self, false),
        }
    }

    fn read(&self, orders: &str) -> Vec<Step> {
        let find = |name: &Name| self.world.player(name).map(|player| player.name.clone());
        read_orders(orders, &Vocabulary::of(self.rules).with_players(&find)).steps
    }

    fn roll(&self, number: usize) -> u64 {
        Dice::from_seed(self.commitment)
            .draw(format_args!("house:{}:{number}", self.world[self.player].name))
    }

    fn random_orders(&self) -> String {
        let (rules, ways) = (self.rules, self.rules.directions());
        let is_flat = |bot: &Bot| bot.energy < bot.move_cost(rules).min(bot.dig_cost(rules));
        let scrap =
            if self.world[self.player].bot.as_ref().is_some_and(is_flat) { "scrap\n" } else { "" };
        let step = |number| {
            let (verb, way) = (self.roll(number) / 8 % 3, self.roll(number) % ways.len() as u64);
            format!(
                "try {} {}\n",
                ["move", "dig", "tunnel"][verb as usize],
                ways[way as usize].word()
            )
        };
        format!("{scrap}create\n{}wait", String::from_iter((0..6).map(step)))
    }

    /// Digging from the Empty square where a new bot lands is always safe.
    fn digs_all_round(&self) -> impl Iterator<Item = Step> {
        self.rules.directions().iter().map(|&way| Step::Try(Action::Dig(Target::Toward(way))))
    }
}
