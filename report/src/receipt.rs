//! The answer to a player's mail: what was understood, and what it is likely to do.

use junkbot_engine::{What, forecast};
use junkbot_rules::{Action, Currency, Name, Reading, Request, Step};
use junkbot_state::State;
use junkbot_text::excerpt;

use super::events::{Teller, arrival, energy_of};
use super::{Scene, capped, count, guide, rules};
use crate::desk::Filing;
use crate::page::Page;

const MOST_FAULTS: usize = 10;

/// Something about the mail itself that its sender should know.
pub enum Aside {
    /// It answers a mail about this nweek, now resolved.
    Late(u32),
    NewKey,
    NothingToConfirm,
    Overtaken,
    /// Its heading names this other nweek.
    Headed(u32),
    /// Nothing was read from this line on.
    Cut(String),
}

pub struct Receipt<'a> {
    pub name: &'a Name,
    pub reading: &'a Reading,
    pub filing: &'a Filing,
    pub asides: Vec<Aside>,
}

fn aside(aside: &Aside, nweek: u32) -> String {
    match aside {
        Aside::Late(old) => format!("You answered a mail about nweek {old}, which is already resolved, so these orders are filed for nweek {nweek}. Check that they still suit you."),
        Aside::NewKey => "Your mail also went to other people, who have now seen your key. It was accepted, but only this mail and later ones hold a good key.".into(),
        Aside::NothingToConfirm => "There was nothing to confirm. To confirm held orders, answer the mail that shows them, before the nweek is resolved.".into(),
        Aside::Overtaken => "You have sent other orders since those that you confirm, and the later ones stand. To have the earlier ones, send them again.".into(),
        Aside::Headed(named) => format!("Your heading says nweek {named}, but these orders are filed for nweek {nweek}, which is the open one."),
        Aside::Cut(line) => format!("Everything from the line \"{line}\" on was taken for a quote or a signature. Write your orders above it."),
    }
}

pub fn receipt(scene: &Scene, receipt: &Receipt) -> Page {
    let Receipt { name, reading, filing, .. } = *receipt;
    let (state, nweek) = (scene.board.state, filing.nweek);
    let asks = |request| reading.requests.contains(&request);
    let has_fault = !reading.faults.is_empty();
    let mut page = Page::new(match filing {
        Filing { filed: true, .. } if has_fault => {
            format!("Only some orders filed for nweek {nweek}")
        }
        Filing { filed: true, .. } => format!("Orders filed for nweek {nweek}"),
        Filing { cancelled: true, .. } | Filing { cancelled_standing: true, .. } => {
            format!("Orders cancelled for nweek {nweek}")
        }
        Filing { wrong_nweek: None, .. } if !has_fault && !reading.requests.is_empty() => {
            format!("What you asked for, in nweek {nweek}")
        }
        _ => format!("No orders filed for nweek {nweek}"),
    });
    receipt.asides.iter().for_each(|note| page.alert(aside(note, nweek)));
    add_outcome(&mut page, reading, filing);
    add_faults(&mut page, reading, state);

    if let Some(id) = state.world.find(name).filter(|_| asks(Request::Status)) {
        page.heading("Where you stand");
        scene.board.add_position(&mut page, id);
        scene.board.add_map(&mut page, scene.board.surroundings(Some(id), None));
        scene.board.add_standings(&mut page, Some(id), 10);
    }
    if asks(Request::Help) {
        guide::add_help(&mut page, &state.rules);
    }
    if asks(Request::Rules) {
        rules::add_rules(&mut page, &state.rules);
    }

    let is_current = nweek == state.world.nweek;
    if filing.on_file.is_empty() {
        page.paragraph(format!("You have no orders on file for nweek {nweek}."));
    } else {
        page.heading(if filing.filed {
            "Your orders, as understood"
        } else {
            "Your earlier orders still stand"
        });
        if is_current {
            add_forecast(&mut page, state, name, &filing.on_file);
        } else {
            page.quote(&filing.on_file);
            page.paragraph(format!("There is no forecast, as the moderator has reopened nweek {}. Its orders cannot be changed by mail.", state.world.nweek));
        }
    }
    if !filing.standing.is_empty() {
        page.paragraph("These standing orders will run in each later nweek for which you send none, until you cancel them:");
        page.quote(&filing.standing);
    }
    if !filing.remarks.is_empty() {
        page.paragraph("Everyone's next report will say:");
        page.quote(filing.remarks.iter().map(|text| format!("{name}: \"{text}\"")));
    }
    let next = if filing.on_file.is_empty() {
        "Reply to this mail with them."
    } else {
        "To change yours, reply with all of them again."
    };
    let help = if asks(Request::Help) { "" } else { " For every order there is, reply \"help\"." };
    page.paragraph(format!("{} {next}{help}", scene.deadline_sentence()));
    page
}

fn add_outcome(page: &mut Page, reading: &Reading, filing: &Filing) {
    let nweek = filing.nweek;
    let steps = count(filing.on_file.len(), "step is", "steps are");
    match filing {
        Filing { wrong_nweek: Some(pinned), .. } => {
            page.alert(format!("Nothing was filed: your orders are marked for nweek {pinned}, and the one taking orders is nweek {nweek}."));
        }
        Filing { filed: true, replaced: true, .. } => page.paragraph(format!(
            "{steps} filed for nweek {nweek}, in place of your earlier orders."
        )),
        Filing { filed: true, .. } => page.paragraph(format!("{steps} filed for nweek {nweek}.")),
        Filing { cancelled: true, .. } => page.paragraph("Your orders are cancelled."),
        _ if !reading.faults.is_empty() => {
            page.alert("Nothing was filed, because of the fault below.")
        }
        _ if reading.is_only_chat() => {
            page.paragraph("Your mail held no orders, so nothing has changed.")
        }
        _ => {}
    }
    if filing.cancelled_standing {
        page.paragraph("Your standing orders are cancelled.");
    }
    if filing.remarks_refused > 0 {
        page.alert("You can say three things an nweek. The rest will not be printed.");
    }
    if reading.requests.iter().any(|request| matches!(request, Request::Join(_))) {
        page.paragraph("You are in the game already.");
    }
}

/// Faults, wrong prices, and what was passed over as chat.
pub fn add_faults(page: &mut Page, reading: &Reading, state: &State) {
    for fault in reading.faults.iter().take(MOST_FAULTS) {
        page.alert(format!("Line {}: {}", fault.line, fault.message));
        let chars: Vec<char> = fault.text.chars().collect();
        // A long line is cut to the part around the spot, so that the marks stay under it.
        let from = fault.spot.start.saturating_sub(30).min(chars.len().saturating_sub(66));
        let piece =
            |span: std::ops::Range<usize>| String::from_iter(chars.get(span).unwrap_or_default());
        let shown = piece(from..chars.len().min(from + 66));
        let indent = textwrap::core::display_width(&piece(from..fault.spot.start.min(chars.len())));
        page.quote([
            shown,
            format!("{}{}", " ".repeat(indent), "^".repeat(fault.spot.len().clamp(1, 30))),
        ]);
    }
    if reading.faults.len() > MOST_FAULTS {
        page.paragraph(format!("There are {} more faults.", reading.faults.len() - MOST_FAULTS));
    }
    if !reading.unfiled.is_empty() {
        page.paragraph("These steps are sound, but were not filed, as they follow a faulty one:");
        page.quote(capped(reading.unfiled.iter().map(Step::to_string), 20));
    }
    for price in reading.prices.iter().take(MOST_FAULTS) {
        let Some(true_price) = price.correction(&state.rules) else { continue };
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
    }
}

/// Each step with its cost, the Energy left and the square reached, and then the warnings.
pub fn add_forecast(page: &mut Page, state: &State, name: &Name, steps: &[Step]) {
    let Some(id) = state.world.find(name) else { return page.quote(steps) };
    let is_plain = |step: &Step| matches!(step, Step::Do(_));
    if !steps.iter().all(is_plain) {
        page.quote(steps);
    }
    let outlook = forecast(&state.world, &state.rules, id, steps);
    let teller = Teller { world: &outlook.world, player: outlook.player };
    let mut here = state.world[id].bot.as_ref().map(|bot| bot.at);
    let (mut rows, mut warnings) = (Vec::new(), Vec::new());
    let cell = |value: Option<i64>| value.map(|value| value.to_string()).unwrap_or_default();
    for event in outlook.events.iter().filter(|event| event.player == outlook.player) {
        let (words, (change, energy)) = (teller.future(&event.what, here), energy_of(&event.what));
        here = arrival(&event.what).or(here);
        let place = here.filter(|_| energy.is_some()).map(|at| at.to_string()).unwrap_or_default();
        rows.push(vec![words, cell(change.map(i64::abs)), cell(energy.map(i64::from)), place]);
        match &event.what {
            What::Refused { step, why } if is_plain(step) => warnings
                .push(format!("As things stand, \"{step}\" will fail: {}.", teller.refusal(why))),
            What::Destroyed { dug, .. } => warnings.push(format!(
                "Digging {dug} brings the roof down: the Mound will collapse and destroy your bot."
            )),
            _ => {}
        }
    }
    let mut runs_out = false;
    for (number, estimate) in outlook.estimates.iter().enumerate() {
        let (cost, energy) = estimate.cost_and_energy.unzip();
        let words = match &estimate.step {
            Step::Do(Action::Create) if number == 0 => format!(
                "create: {} points, {} bandwidth",
                state.rules.bot_points, state.rules.bot_bandwidth
            ),
            step => step.to_string(),
        };
        let cost = cost.filter(|&cost| cost > 0).map(i64::from);
        rows.push(vec![words, cell(cost), cell(energy.filter(|&energy| energy >= 0)), "?".into()]);
        if energy.is_some_and(|energy| energy < 0) && !std::mem::replace(&mut runs_out, true) {
            warnings.push(format!(
                "The bot may have too little Energy by the time of \"{}\".",
                estimate.step
            ));
        }
    }
    page.table(&["Step", "Cost", "Energy", "Bot at"], 0, rows);
    warnings.into_iter().take(MOST_FAULTS).for_each(|warning| page.alert(warning));
    let end =
        outlook.world[outlook.player].bot.as_ref().and_then(|bot| outlook.world.grid.get(bot.at));
    page.small(if !outlook.estimates.is_empty() {
        "A new bot lands where the dice say, so its steps cannot be foreseen."
    } else if end.is_some_and(|square| square.is_tunnel()) {
        "The bot ends in a tunnel, where the sun will not recharge it. Other players may change all this."
    } else {
        "This is a forecast: other players may change the Grid first."
    });
}
