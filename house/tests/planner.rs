//! The planner heeds the rules in force, whatever they are.

use junkbot_engine::{Bot, Dice, Grid, Orders, Player, What, World, resolve};
use junkbot_house::{Seat, Style};
use junkbot_rules::{Pos, Ruleset};

/// What happens when a lone bot at (1,1) plays an nweek.
fn play(style: Style, rules: &Ruleset, grid: &str) -> (World, Vec<What>) {
    let row = |row: &str| row.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    let mut world = World::new(Grid::from_rows(grid.split('/').map(row).collect()).unwrap());
    let mut ada = Player::newcomer("Ada".parse().unwrap(), rules);
    ada.bot = Some(Bot::new(Pos::new(1, 1), 150));
    world.admit([ada]).unwrap();
    let (player, mut orders) = (world.ids().next().unwrap(), Orders::default());
    let steps = Seat { world: &world, rules, player, commitment: "any" }.steps(style);
    orders.file(player, &steps);
    let after = resolve(&world, rules, &orders, &Dice::for_nweek("example", 1));
    (after.world, after.events.into_iter().map(|event| event.what).collect())
}

const MOUND: &str = "0 5 6 5 / 0 4 6 5";

#[test]
fn it_marks_squares_from_a_tunnel_and_ends_in_the_sun() {
    let (world, events) = play(Style::Planner, &Ruleset::undermine(), MOUND);
    assert!(world.marks().len() >= 2 || world.players()[0].points > 40, "{events:?}");
    let at = world.players()[0].bot.as_ref().unwrap().at;
    assert!(world.grid.get(at).unwrap().is_empty());
}

#[test]
fn a_surface_bot_never_enters_a_tunnel() {
    let (_, events) = play(Style::Surface, &Ruleset::undermine(), "0 5* 6 5 / 0 4* 6 5");
    assert!(!events.iter().any(|what| matches!(what, What::Move { to, .. } if to.x > 1)));
}

#[test]
fn it_does_what_a_new_rule_pays_for_and_shuns_what_one_fines_or_bans() {
    let count = |rule: &str, is_kind: fn(&What) -> bool| {
        let rules = Ruleset::undermine().with_rule(rule).unwrap();
        play(Style::Planner, &rules, MOUND).1.iter().filter(|what| is_kind(what)).count()
    };
    let waits = count("When a bot waits, the player gains 20 points.", |what| *what == What::Wait);
    assert_eq!(waits, 8);
    let is_dig = |what: &What| matches!(what, What::Dig { .. } | What::Refused { .. });
    assert_eq!(count("When a bot digs, the player loses 20 points.", is_dig), 0);
    assert_eq!(count("Nobody may dig.", is_dig), 0);
    let order = "New order \"beg\": the player gains 20 points.";
    assert_eq!(count(order, |what| matches!(what, What::Used { .. })), 8);
}
