//! Sentences that change a key.

use super::phrase::{Phrase, Token};
use crate::Ruleset;

/// A key, the ideas that name it in any order, and others that may go with them.
const KEYS: &[(&str, &str, &str)] = &[
    ("start_energy", "start|create energy", "create|start|gain|give"),
    ("start_points", "start points", "gain|give"),
    ("start_bandwidth", "start|max|recharge bandwidth", "gain|period"),
    ("start_bandwidth", "bandwidth instead have", "period"),
    ("max_energy", "max|carry energy", ""),
    ("solar_energy", "sun energy|gain|give|recharge", "period"),
    ("solar_energy", "recharge", "energy|period|chance"),
    ("move_cost", "move cost|energy|take", ""),
    ("dig_cost", "dig cost|energy|take", ""),
    ("hit_cost", "hit cost|energy|take", "other"),
    ("proposal_bandwidth", "propose cost|bandwidth", ""),
    ("bot_bandwidth", "bot|create cost bandwidth", ""),
    ("bot_points", "bot|create cost", "points"),
    ("bot_points", "create points instead", ""),
    ("shiny_one_in", "shiny odds", "find|dig|give|chance"),
    ("shiny_one_in", "shiny chance", "find"),
    ("win_shiny", "win shiny", "gain|find|>="),
    ("shiny_points", "shiny worth|points", "give|pay"),
    ("win_points", "win", "points|gain|>=|hit|majority"),
    ("last_nweek", "game end|last|more|less nweek|date", "win|leader"),
    ("last_nweek", "end|last nweek|date", ""),
    ("points_per_nweek", "points period", ""),
    ("cargo_slots", "carry", "part|slot|max"),
    ("part_slots", "part|attach slot|attach", "max"),
    ("rounds", "round", "period|max|<="),
    ("pass_percent", "percent majority|pass|propose|vote|ayes", ">=|>"),
    ("quorum", "quorum", "vote"),
];

fn key(phrase: &mut Phrase, rules: &Ruleset) -> Option<String> {
    if let Some(typed) = phrase.take("key") {
        return Some(typed.fill("{key}"));
    }
    if let Some(part) = phrase.take("partname") {
        let name = part.fill("parts.{partname}");
        if phrase.has("odds|chance") {
            phrase.drop("find|dig|chance");
            return Some(format!("{name}.one_in"));
        }
        let own = rules.parts.get(&part.text("partname")?.trim_matches('"').parse().ok()?)?.effects;
        let effects = [
            ("dig_cost", own.dig_cost, "dig|cost|energy"),
            ("move_cost", own.move_cost, "move|cost|energy"),
            ("solar_energy", own.solar_energy, "sun|energy|period"),
            ("tunnel_energy", own.tunnel_energy, "tunnel|energy|period"),
            ("max_energy", own.max_energy, "max|energy"),
            ("points_per_nweek", own.points_per_nweek, "points|period"),
        ];
        let mut owned = effects.iter().filter(|(_, now, _)| *now != 0);
        let (effect, ..) = owned.clone().find(|(.., ideas)| phrase.drop(ideas)).or(owned.next())?;
        phrase.drop("give|gain|pay|save|more|less");
        return Some(phrase.guess(format!("{name}.effects.{effect}")));
    }
    let fits = |(_, ideas, _): &&(&str, &str, &str)| ideas.split(' ').all(|idea| phrase.has(idea));
    let (key, ideas, others) = KEYS.iter().find(fits)?;
    let is_value = |idea: &str| ["odds", "date", "more", "less"].contains(&idea);
    ideas
        .split([' ', '|'])
        .chain(others.split('|'))
        .filter(|idea| !is_value(idea))
        .for_each(|idea| _ = phrase.drop(idea));
    Some((*key).into())
}

fn setting(phrase: &mut Phrase, rules: &Ruleset) -> Option<String> {
    if phrase.take_all("diagonal cannot|not|repeal") {
        phrase.drop("move|dig");
        return Some(phrase.guess("Set adjacency to 4.".into()));
    }
    phrase.fold("take # from", "less #");
    if phrase.has("period") && phrase.text("period") != Some("1") {
        return None;
    }
    if let Some(part) = phrase.take("repeal|cannot partname ,") {
        return Some(phrase.guess(part.fill("Set parts.{partname}.one_in to 0.")));
    }
    let is_rarer = phrase.has("less|half");
    let key = key(phrase, rules)?;
    let now = rules.number(&key).unwrap_or(0);
    let is_target = phrase.has("to only? #|odds|date") && !phrase.has("by #");
    let is_relative = !is_target
        && ["# more|less", "more|less #", "by #"].iter().any(|pattern| phrase.has(pattern));
    let is_factor = phrase.has("times|half");
    let value = if !phrase.has("#|odds|date") && phrase.take_all("repeal") {
        phrase.drop("rule");
        phrase.guess(0)
    } else if let Some(factor) = phrase.take("# times").or_else(|| phrase.take("half")) {
        let by: i64 = factor.fill("{#=2}").parse().ok().filter(|by| (1..1000).contains(by))?;
        let is_smaller = if key.ends_with("one_in") { !is_rarer } else { factor.has("half") };
        if is_smaller { now / by } else { now * by }
    } else {
        let number = i64::from(phrase.take("#|odds|date")?.tokens[0].text.parse::<u32>().ok()?);
        let is_share = is_relative && key != "pass_percent" && phrase.drop("percent");
        let change = if is_share { now * number / 100 } else { number };
        match is_relative.then(|| phrase.take("more|less")).flatten() {
            Some(sign) if sign.has("more") => now + change,
            Some(_) => now - change,
            None => number,
        }
    };
    if is_target || is_relative || is_factor || key.ends_with("one_in") {
        phrase.drop("more|less");
    }
    phrase.drop("set|all|equal|now");
    // "Everyone gets 3 points an nweek" may be on top of what they get now.
    if phrase.drop("instead") {
        phrase.drop("gain|give|find");
    }
    // No Part makes a step dearer.
    let value =
        if key.contains(".effects.") && key.ends_with("cost") { -value.abs() } else { value };
    Some(format!("Set {key} to {value}."))
}

pub fn read(phrase: &mut Phrase, rules: &Ruleset) -> Option<String> {
    let (mut settings, mut topic) = (Vec::new(), Vec::<Token>::new());
    for mut piece in phrase.split("#|odds") {
        // In "a bot costs 5 points and 1 bandwidth", the second half leans on the first.
        let mut leaning = Phrase::new([&topic[..], &piece.tokens].concat());
        topic = piece
            .tokens
            .iter()
            .filter(|token| token.is("bot|create|cost|start|shiny"))
            .cloned()
            .collect();
        let mut alone = piece.clone();
        let found = setting(&mut alone, rules);
        piece = if found.is_some() { alone } else { Phrase::default() };
        settings.push(found.or_else(|| setting(&mut leaning, rules).inspect(|_| piece = leaning))?);
        phrase.rejoin(piece);
    }
    Some(settings.join(" "))
}
