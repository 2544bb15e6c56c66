//! The rules in force, described from the Ruleset.

use std::sync::LazyLock;

use junkbot_rules::{Name, Part, Ruleset, TurnOrder};

use crate::page::Page;
use crate::prose::{count, listed};

/// How the game is won, if it can be.
pub fn goal(rules: &Ruleset) -> Option<String> {
    let marks = [(rules.win_points, "points"), (rules.win_shiny, "Shiny Things")];
    let marks: Vec<String> =
        marks.iter().filter(|(n, _)| *n > 0).map(|(n, what)| format!("{n} {what}")).collect();
    let race = (!marks.is_empty())
        .then(|| format!("The first to end an nweek with {} wins.", marks.join(" or ")));
    let end = (rules.last_nweek > 0)
        .then(|| format!("After nweek {}, the most points win.", rules.last_nweek));
    rules.has_ending().then(|| race.into_iter().chain(end).collect::<Vec<_>>().join(" "))
}

pub fn describe_part(name: &Name, part: &Part) -> String {
    let effects = part.effects;
    let numbers = [
        (effects.max_energy, "Energy cap"),
        (effects.move_cost, "cost of a move"),
        (effects.dig_cost, "cost of a dig"),
        (effects.solar_energy, "Energy from the sun"),
        (effects.tunnel_energy, "Energy each nweek in a tunnel"),
        (effects.points_per_nweek, "points each nweek"),
        (effects.shiny_luck, "chances of a Shiny Thing"),
        (effects.part_luck, "chances of each Part"),
    ];
    let powers = [
        (effects.shove, "lets the bot hit another"),
        (effects.anchor, "hits do nothing to the bot"),
        (effects.prop, "breaks to save the bot from one Collapse"),
    ];
    let numbers =
        numbers.iter().filter(|(by, _)| *by != 0).map(|(by, what)| format!("{what} {by:+}"));
    let all: Vec<String> =
        numbers.chain(powers.iter().filter(|p| p.0).map(|p| p.1.into())).collect();
    format!("{name}: {} Effect: {}.", part.description, listed(all, 20))
}

pub fn rarity(part: &Part) -> String {
    match (part.one_in, part.min_height) {
        (0, _) => "It is never found by digging.".into(),
        (one_in, ..=1) => format!("One dig in {one_in}."),
        (one_in, height) => format!("One dig in {one_in}, at Height {height} or more."),
    }
}

/// The rulebook of `undermine` in plainer words, while no vote has changed it.
pub(crate) fn undermine_in_brief(rules: &Ruleset) -> Option<Vec<String>> {
    static UNDERMINE: LazyLock<Ruleset> = LazyLock::new(Ruleset::undermine);
    let lines = [
        "Stand in a tunnel and dig another, and that square gets your mark. When its Mound collapses, it pays you its Height.",
        "A mark is worth triple if another bot is in the same run of tunnels as you dig it. So make friends.",
        "Whoever brings a Mound down takes the marks in it of every bot that it crushes. So mind your friends.",
        "Bringing down a Mound of three squares or more also pays a point for each square.",
        "After nweek 10, all the Filled squares rise by two.",
    ];
    (rules.rulebook == UNDERMINE.rulebook).then(|| lines.map(String::from).into())
}

pub fn add_rulebook(page: &mut Page, rules: &Ruleset) {
    if !rules.rulebook.is_empty() {
        page.heading("The rulebook");
        page.quote(rules.rulebook.iter().map(|(number, rule)| format!("Rule {number}. {rule}")));
    }
}

pub fn add_rules(page: &mut Page, rules: &Ruleset) {
    let Ruleset {
        move_cost, dig_cost, max_energy, solar_energy, bot_points, bot_bandwidth, ..
    } = rules;
    let corners = if rules.adjacency == 8 { "an edge or a corner" } else { "an edge" };
    let mut lines = vec![
        format!("(1,1) is the lower left square. Squares that share {corners} are adjacent."),
        "A square has a Height, and is Filled or Open. Height zero is Empty: open sky. Any other Open square is a tunnel. A dug square of Height one becomes Empty.".into(),
        "Squares above Height zero that share edges form a Mound. When all of a Mound is Open it collapses: its squares fill and lose one Height, and bots in it are destroyed.".into(),
        format!("Players start with {} points and {} bandwidth. Each nweek they gain {}, and their bandwidth is topped up.", rules.start_points, rules.start_bandwidth, count(rules.points_per_nweek as usize, "point", "points")),
        format!("A bot costs {bot_points} points and {bot_bandwidth} bandwidth, and lands on a random Empty square with {} Energy. Scrapping it is free.", rules.new_bot_energy()),
        format!("A move to an adjacent Open square costs {move_cost} Energy. Digging an adjacent Filled one costs {dig_cost}."),
        format!("A bot that ends the nweek on an Empty square gains {solar_energy} Energy, up to {max_energy}."),
        match rules.shiny_one_in {
            0 => "There are no Shiny Things to find.".into(),
            one_in => format!("One dig in {one_in} finds a Shiny Thing, worth {} points.", rules.shiny_points),
        },
        match rules.turn_order {
            TurnOrder::Arrival => "Players take all their steps in one go, in the order in which their orders came in.",
            _ => "Everyone takes their first step, in an order that the dice choose, then their second, and so on.",
        }
        .into(),
        "A step that fails costs nothing, and the steps after it are dropped.".into(),
    ];
    lines.extend(
        (rules.rounds > 0)
            .then(|| format!("An nweek has {} rounds, and each step takes one.", rules.rounds)),
    );
    lines.extend(
        goal(rules).or(rules.rulebook.is_empty().then(|| "The game has no set end.".into())),
    );
    lines.extend(rules.voting.then(|| {
        format!(
            "Proposing a change to the rules costs {} bandwidth. {}",
            rules.proposal_price(),
            crate::ballot::terms(rules)
        )
    }));
    page.section("The rules in force", lines);
    add_rulebook(page, rules);
    if !rules.parts.is_empty() {
        let line = |(name, part)| format!("{} {}", describe_part(name, part), rarity(part));
        page.section("Parts", rules.parts.iter().map(line).collect());
        page.paragraph(format!(
            "A bot can attach {} Parts and carry {} more, never two alike. A lost bot's Parts stay in its square. \
             A hit costs {} Energy, shoves an adjacent bot a square away and knocks a Part loose.",
            rules.part_slots, rules.cargo_slots, rules.hit_cost
        ));
    }
}
