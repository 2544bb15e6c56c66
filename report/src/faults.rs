//! What was wrong with a text of orders, or was not taken for one.

use junkbot_engine::forecast;
use junkbot_rules::syntax::Sentence;
use junkbot_rules::{Costs, Currency, Effects, Name, Reading, Step};
use junkbot_state::State;
use junkbot_text::excerpt;

use crate::page::{Block, Page};
use crate::prose::capped;

const MOST_FAULTS: usize = 10;
/// The characters that are shown of a faulty line.
const SHOWN: usize = 60;

/// The costs for a player's bot once it has taken some steps, with the Parts that it then has.
fn costs_after(state: &State, player: Option<&Name>, steps: &[Step]) -> Costs {
    let rules = &state.rules;
    let id = player.and_then(|name| state.world.find(name));
    let Some(id) = id.filter(|_| !rules.parts.is_empty()) else {
        return rules.costs(Effects::default());
    };
    let outlook = forecast(&state.world, rules, id, steps);
    let bot = outlook.world[outlook.player].bot.as_ref();
    rules.costs(bot.map(|bot| bot.effects(rules)).unwrap_or_default())
}

/// Faults, wrong prices, and what was passed over as chat.
pub fn add_faults(page: &mut Page, reading: &Reading, state: &State, player: Option<&Name>) {
    for fault in
        reading.faults.iter().take(MOST_FAULTS).chain(reading.misread.iter().take(MOST_FAULTS))
    {
        page.alert(format!("Line {}: {}", fault.line, fault.message));
        let chars: Vec<char> = fault.text.chars().collect();
        // A long line is cut to the part around the spot, so that the marks stay under it.
        let from = fault.spot.start.saturating_sub(20).min(chars.len().saturating_sub(SHOWN));
        let to = chars.len().min(from + SHOWN);
        let edges = [from, fault.spot.start.min(to), fault.spot.end.min(to), to];
        let piece = |part: usize| {
            String::from_iter(chars.get(edges[part]..edges[part + 1]).unwrap_or_default())
        };
        let cut = |is_cut: bool| if is_cut { "..." } else { "" };
        let (before, after) =
            (cut(from > 0).to_owned() + &piece(0), piece(2) + cut(to < chars.len()));
        page.blocks.push(Block::Spot([before, piece(1), after]));
    }
    if reading.faults.len() > MOST_FAULTS {
        page.paragraph(format!("There are {} more faults.", reading.faults.len() - MOST_FAULTS));
    }
    if !reading.unfiled.is_empty() {
        page.paragraph("These steps are sound, but were not filed, as they follow a faulty one:");
        page.quote(capped(reading.unfiled.iter().map(Step::to_string), 20));
    }
    // Where rules set costs, the forecast has the true ones.
    let is_cost = |(_, sentence): (u32, &Sentence)| matches!(sentence, Sentence::Cost { .. });
    let has_plain_costs = !state.rules.rulebook.sentences().any(is_cost);
    for price in reading.prices.iter().take(MOST_FAULTS).filter(|_| has_plain_costs) {
        let earlier = reading.steps.get(..price.steps_before).unwrap_or(&reading.steps);
        let costs = costs_after(state, player, earlier);
        let Some(true_price) = price.correction_for(costs) else { continue };
        let currency = match price.currency {
            Currency::Points => "points",
            Currency::Bandwidth => "bandwidth",
            _ => "Energy",
        };
        page.alert(format!("Line {}: you offer {} {currency}, but the rules charge {true_price}, and that is what counts.", price.line, price.amount));
    }
    let chat: Vec<_> = reading.chat.iter().filter(|chat| chat.resembles_order).collect();
    if !chat.is_empty() {
        page.paragraph("This was read as chat, and not taken for an order:");
        page.quote(capped(
            chat.iter().map(|chat| format!("line {}: {}", chat.line, excerpt(&chat.text, 140))),
            MOST_FAULTS,
        ));
        if reading.steps.is_empty() && reading.offered.is_empty() {
            let nearest =
                chat.iter().find_map(|chat| chat.nearest.as_deref()).unwrap_or("move north 2");
            page.paragraph(format!(
                "If it was one, give it a line of its own, such as \"{nearest}\"."
            ));
        }
    }
}
