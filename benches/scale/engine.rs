//! The engine alone, on one core.

use std::path::Path;

use junkbot_engine::{Bot, Dice, Grid, Orders, Player, Square, What, World, resolve};
use junkbot_rules::{Action, Direction, Pos, Ruleset, Step, Target};
use junkbot_state::{Change, Entry, Folder, State};

use crate::measure::{median, seconds};

/// The median time of `resolve`, and how many of its events pass a test.
fn timed(world: &World, rules: &Ruleset, orders: &Orders, counts: fn(&What) -> bool) -> (f64, f64) {
    let dice = Dice::for_nweek("bench", world.nweek);
    let repeats = (200_000 / world.players().len()).clamp(7, 301);
    let time = median((0..repeats).map(|_| seconds(|| resolve(world, rules, orders, &dice))));
    (
        time,
        resolve(world, rules, orders, &dice).events.iter().filter(|e| counts(&e.what)).count()
            as f64,
    )
}

/// What one event costs when everyone is given the same steps, with its share of all overhead.
fn nanoseconds_each(state: &State, steps: &[Step], counts: fn(&What) -> bool) -> f64 {
    let mut orders = Orders::default();
    state.world.ids().for_each(|id| orders.file(id, steps));
    let (time, count) = timed(&state.world, &state.rules, &orders, counts);
    time / count * 1e9
}

/// `newcomers` is nweek 1, and `dir` a game whose nweek 2 has been resolved.
pub fn at_scale(newcomers: &State, dir: &Path) {
    let folder = Folder::at(dir);
    let state = folder.state(2).unwrap();
    let entry: Entry = folder.read_json("history/000003-advance.json").unwrap();
    let Change::Advance(advance) = entry.change else {
        panic!("the third entry is the second advance")
    };
    let mut orders = Orders::default();
    advance
        .orders
        .iter()
        .for_each(|filed| orders.file(state.world.find(&filed.player).unwrap(), &filed.steps));
    let is_step = |what: &What| {
        matches!(
            what,
            What::Move { .. } | What::Dig { .. } | What::Needless { .. } | What::Refused { .. }
        )
    };
    let (time, steps) = timed(&state.world, &state.rules, &orders, is_step);
    let players = state.world.players().len() as f64;
    println!(
        "  {:<10} {:>9.1} million steps a second ({:.1} steps each)",
        "engine",
        steps / time / 1e6,
        steps / players
    );

    let digs = Direction::ALL.map(|way| Step::Try(Action::Dig(Target::Toward(way))));
    let dig = nanoseconds_each(&state, &digs, |what| matches!(what, What::Dig { .. }));
    let bot = nanoseconds_each(newcomers, &[Step::Do(Action::Create)], |what| {
        matches!(what, What::Create { .. })
    });
    println!("  {:<10} {dig:>9.0} ns\n  {:<10} {bot:>9.0} ns", "a dig", "a new bot");
}

/// One dig in a Mound of a million squares, whose only other support is in the far corner.
pub fn worst_case() {
    let mut rows = vec![vec![Square::filled(5).opened(); 1000]; 1000];
    (rows[0][999], rows[999][1]) = (Square::filled(5), Square::filled(5));
    let (mut world, rules) = (World::new(Grid::from_rows(rows).unwrap()), Ruleset::junk());
    let mut player = Player::newcomer("Ada".parse().unwrap(), &rules);
    player.bot = Some(Bot::new(Pos::new(1, 1), 100));
    world.admit([player]).unwrap();
    let (steps, mut orders) =
        ([Step::Do(Action::Dig(Target::Toward(Direction::East)))], Orders::default());
    world.ids().for_each(|id| orders.file(id, &steps));
    let once = |_| seconds(|| resolve(&world, &rules, &orders, &Dice::from_seed("bench")));
    println!("  one dig in a 1000x1000 Mound of tunnels: {:.0} ms", median((0..7).map(once)) * 1e3);
}
