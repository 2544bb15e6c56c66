use std::collections::BTreeMap;

use serde_json::json;

use super::check::spelt;
use crate::console;
use crate::context::Context;
use crate::failure::Outcome;
use crate::game::Game;
use crate::page::Page;
use crate::words::listed;

#[derive(clap::Args)]
pub struct Args {
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = Game::open(context)?;
        let (nweek, frontier) = (game.nweek(), game.frontier());
        let missing = game.silent_people()?;
        let standing = game
            .roster
            .iter()
            .filter_map(|m| Some((m.name.clone(), spelt(&m.standing.as_ref()?.steps))));
        let standing: BTreeMap<_, _> = standing.collect();
        let mut filed_for = |nweek| -> Outcome<BTreeMap<_, _>> {
            let sent = game
                .book(nweek)?
                .orders
                .iter()
                .map(|(name, order)| (name.clone(), spelt(&order.steps)));
            Ok(standing.clone().into_iter().filter(|_| nweek == frontier).chain(sent).collect())
        };
        let orders = filed_for(nweek)?;
        let later = if nweek < frontier { filed_for(frontier)? } else { BTreeMap::new() };
        let held = game.book(frontier)?.held.clone();
        let held_steps = |text: &str| spelt(&game.read(text).steps);
        if self.json {
            let held = held.iter().map(|h| json!({"id": h.id, "player": h.player, "received": h.received, "steps": held_steps(&h.text)}));
            let mut result = json!({"nweek": nweek, "orders": orders, "missing": missing, "held": held.collect::<Vec<_>>(), "standing": standing});
            if nweek < frontier {
                result["later"] = json!({"nweek": frontier, "orders": later});
            }
            console::json(&result);
            return Ok(());
        }
        let lines = |orders: &BTreeMap<_, Vec<String>>| {
            let line = |(name, steps): (_, &Vec<String>)| {
                let mark = if standing.get(name) == Some(steps) { " (standing)" } else { "" };
                format!("{name}{mark}: {}", steps.join(", "))
            };
            orders.iter().map(line).collect()
        };
        let mut page = Page::default();
        if orders.is_empty() {
            page.paragraph(format!("No orders are on file for nweek {nweek}."));
        }
        page.section(&format!("Orders for nweek {nweek}"), lines(&orders));
        if !missing.is_empty() {
            page.paragraph(format!("Missing: {}.", listed(&missing, 200)));
        }
        page.section(&format!("Kept for nweek {frontier}"), lines(&later));
        let line = |h: &crate::game::Held| {
            format!("{}, from {}: {}", h.id, h.player, junkbot_text::excerpt(&h.text, 200))
        };
        page.section("Held until confirmed", held.iter().map(line).collect());
        if !held.is_empty() {
            page.paragraph("To decide for the player: junkbot held accept|drop NUMBER");
        }
        say!("{}", page.terminal_text());
        Ok(())
    }
}
