//! Plays seeded random games under random rules.

use std::fs;

use junkbot_engine::{Dice, Motion, Motions, Outcome, Player, What, World};
use junkbot_rules::{Proposal, Rule, Ruleset, Vocabulary, Vote, read_orders};
use junkbot_state::{Advance, Change, Entry, Filed, Folder, Source, State, read_map, verify};

const GAMES: u32 = 40;
const NWEEKS: u32 = 6;
const PLAYERS: [&str; 3] = ["Ada", "Bo", "Cy"];

/// What each `<NAME>` can stand for.
const GRAMMAR: &[(&str, &[&str])] = &[
    (
        "RULE",
        &[
            "When <EVENT>, <CLAUSE>.",
            "When <EVENT>, <CLAUSE>.",
            "When <EVENT>, for each player, <CLAUSE>.",
            "When an nweek ends, for each player, <CLAUSE>.",
            "Every 2 nweeks, for each player, <CLAUSE>.",
            "Once: for each player, <CLAUSE>.",
            "Moves cost <COST>.",
            "Digs cost <COST> if <TEST>.",
            "Nobody may <DEED>.",
            "Nobody may <DEED> if <TEST>.",
            "Repeal rule <SMALL>.",
            "Set <KEY> to <NUMBER>.",
            "New order \"shore SQUARE\", for <NUMBER> <STOCK>: <CLAUSE>.",
            "New order \"tip PLAYER NUMBER\": <CLAUSE>.",
            "New Part \"Spring\", one in 2: the bot holds 50 more Energy and the bot survives one Collapse.",
        ],
    ),
    (
        "EVENT",
        &[
            "a bot digs",
            "a bot moves",
            "a bot waits",
            "a bot is hit",
            "a bot is created",
            "a bot is scrapped",
            "a bot is destroyed",
            "a bot finds a Shiny Thing",
            "a bot finds a Part",
            "a Mound collapses",
            "a square collapses",
            "a proposal passes",
            "a proposal fails",
        ],
    ),
    (
        "CLAUSE",
        &["<EFFECT>", "<EFFECT> and <EFFECT>", "if <TEST>, <EFFECT>", "one time in 2, <EFFECT>"],
    ),
    (
        "EFFECT",
        &[
            "<WHO> gains <AMOUNT> in <STOCK>",
            "<WHO> loses <AMOUNT> in <STOCK>",
            "<WHO> pays <AMOUNT> in <STOCK> to <WHO>",
            "<WHO> has their <STOCK> set to <AMOUNT>",
            "<WHO> gains a random Part",
            "<WHO> loses a random Part",
            "<WHO> loses their bot",
            "<WHO> is moved to <PLACE>",
            "<WHO> swaps places with <ONE>",
            "<PLACES> rises by <AMOUNT>",
            "<PLACES> sinks by <AMOUNT>",
            "<PLACES> becomes Filled",
            "<PLACES> becomes Open",
            "the Mound collapses",
            "a random Mound collapses",
            "the Owner becomes <ONE>",
            "the Worth becomes <AMOUNT>",
        ],
    ),
    (
        "TEST",
        &[
            "<ONE> is in a tunnel",
            "<ONE> is not <ONE>",
            "another player is in the same tunnel",
            "the square is Filled",
            "the Height is at least 2",
            "<ONE> has the most <STOCK>",
            "<ONE>'s <STOCK> is less than <NUMBER>",
        ],
    ),
    ("ONE", &["the player", "the player", "the leader", "the loser", "the Owner", "player \"Bo\""]),
    (
        "WHO",
        &["<ONE>", "<ONE>", "each player", "a random other player", "each player within 1 square"],
    ),
    (
        "PLACE",
        &["the square", "a random square", "a random tunnel", "(2,2)", "(9,9)", "<ONE>'s square"],
    ),
    ("PLACES", &["<PLACE>", "<PLACE>", "each square", "each Filled square"]),
    (
        "AMOUNT",
        &[
            "<NUMBER>",
            "the Height",
            "a roll of 6",
            "1000000 times the leader's points",
            "the Worth",
        ],
    ),
    ("COST", &["<NUMBER>", "<NUMBER> more", "<NUMBER> less", "1000000 times the usual cost"]),
    ("STOCK", &["points", "Energy", "bandwidth", "Shiny Things", "Luck"]),
    ("DEED", &["move", "dig", "create", "scrap", "vote", "propose"]),
    (
        "KEY",
        &[
            "max_energy",
            "cargo_slots",
            "proposal_bandwidth",
            "quorum",
            "pass_percent",
            "start_bandwidth",
            "rounds",
        ],
    ),
    ("NUMBER", &["0", "2", "3", "30", "99", "1000000"]),
    ("SMALL", &["1", "2", "3", "4", "5", "6"]),
    (
        "ORDER",
        &[
            "dig <WAY>",
            "dig <WAY>",
            "move <WAY>",
            "move <WAY>",
            "go to (<SMALL>,3)",
            "wait",
            "create",
            "scrap",
            "shore <WAY>",
            "tip Bo <SMALL>",
            "attach Spring",
            "attach Big Stick",
            "hit Cy",
        ],
    ),
    ("WAY", &["north", "east", "south", "west"]),
];

struct Writer {
    dice: Dice,
    draws: u32,
}

impl Writer {
    fn expand(&mut self, text: &str) -> String {
        let Some((before, rest)) = text.split_once('<') else { return text.into() };
        let (name, after) = rest.split_once('>').unwrap();
        let (_, choices) = GRAMMAR.iter().find(|(known, _)| *known == name).unwrap();
        self.draws += 1;
        let choice = choices
            [(self.dice.draw(format_args!("{}", self.draws)) % choices.len() as u64) as usize];
        format!("{before}{}{}", self.expand(choice), self.expand(after))
    }

    fn orders(&mut self, rules: &Ruleset) -> Vec<Filed> {
        let vocabulary = Vocabulary::of(rules);
        let mut steps = || {
            (0..8)
                .flat_map(|_| read_orders(&self.expand("try <ORDER>"), &vocabulary).steps)
                .collect()
        };
        PLAYERS
            .map(|name| Filed {
                player: name.parse().unwrap(),
                source: Source::Mail,
                steps: steps(),
            })
            .into()
    }
}

/// An advance in which Ada makes some proposals, and everyone is for all on the ballot.
fn advance(state: &State, orders: Vec<Filed>, proposed: Vec<Rule>) -> Change {
    let dice = |nweek| Dice::for_nweek("random", nweek);
    let (nweek, mut motions) = (state.world.nweek, Motions::default());
    let motion =
        |text| Motion { author: "Ada".parse().unwrap(), proposal: Proposal { title: None, text } };
    let ayes = || PLAYERS.map(|name| (name.parse().unwrap(), Vote::For)).into();
    motions.people = PLAYERS.len() as u32;
    motions.proposals = proposed.into_iter().map(motion).collect();
    motions.votes = state.world.ballot.keys().map(|number| (*number, ayes())).collect();
    let (seed, next_commitment) = (dice(nweek).seed().into(), dice(nweek + 1).commitment());
    Change::AdvanceAndVote {
        advance: Advance { seed, next_commitment, orders, remarks: Vec::new() },
        motions,
    }
}

fn assert_can_be_amended(state: &State) {
    let remedy = state
        .rules
        .rulebook
        .iter()
        .last()
        .map_or("Set quorum to 1.".into(), |(number, _)| format!("Repeal rule {number}."));
    let mut state = state.clone();
    state.world.ballot.clear();
    let (proposed, _) =
        state.after(&advance(&state, Vec::new(), vec![remedy.parse().unwrap()])).unwrap();
    let (_, events) = proposed.after(&advance(&proposed, Vec::new(), Vec::new())).unwrap();
    let has_passed = |what: &What| matches!(what, What::Decided(decision) if decision.outcome == Outcome::Passed);
    assert!(
        events.iter().any(|event| has_passed(&event.what)),
        "{remedy} is blocked in\n{}",
        state.to_toml()
    );
}

/// Returns how many events rules caused.
fn play(seed: u32) -> usize {
    let mut writer = Writer { dice: Dice::from_seed(&seed.to_string()), draws: 0 };
    let settings = ["voting=true", "win_points=0", "win_shiny=0", "parts.Big Stick.one_in=2"]
        .map(String::from);
    let declared = "Players have Luck. Squares have an Owner. Squares have a Worth.";
    let mut rules = Ruleset::salvage().with(&settings).unwrap().with_rule(declared).unwrap();
    for number in 2..8 {
        let rule: Rule = writer.expand("<RULE>").parse().unwrap();
        let lasting = rules.enact(number, &rule).ok().filter(|_| rule.lasts());
        rules = lasting.unwrap_or(rules);
    }
    let mut world = World::new(read_map("0 2 2* 0 3\n1 0 3 0 2\n2 0 0 0 0\n2* 3 0 2 1").unwrap());
    world.admit(PLAYERS.map(|name| Player::newcomer(name.parse().unwrap(), &rules))).unwrap();
    let mut state = State::new(world, rules, Dice::for_nweek("random", 1).commitment());

    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| {
        fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
        fs::write(dir.path().join(name), text).unwrap();
    };
    [Folder::START, &Folder::state_name(1)].iter().for_each(|name| write(name, state.to_toml()));
    let mut by_rules = 0;
    for nweek in 1..=NWEEKS {
        let proposed = (0..3).map(|_| writer.expand("<RULE>").parse().unwrap()).collect();
        let entry = Entry::new(
            Default::default(),
            nweek,
            advance(&state, writer.orders(&state.rules), proposed),
        );
        let (next, events) = state.after(&entry.change).unwrap();
        // Reading checks every invariant, and that no Mound is wholly Open.
        assert_eq!(State::from_toml(&next.to_toml()).unwrap(), next, "game {seed}");
        assert!(events.len() < 11_000 * (next.rules.rulebook.iter().len() + 4), "game {seed}");
        by_rules +=
            events.iter().filter(|event| format!("{:?}", event.what).contains("rule: ")).count();
        write(&entry.path(nweek), serde_json::to_string(&entry).unwrap());
        write(&Folder::state_name(nweek + 1), next.to_toml());
        state = next;
    }
    assert_eq!(verify(&Folder::at(dir.path()), |_| Ok(())).unwrap(), state, "game {seed}");
    assert_can_be_amended(&state);
    by_rules
}

#[test]
fn no_rules_break_an_invariant_a_replay_or_the_power_to_amend() {
    let by_rules: usize = (0..GAMES).map(play).sum();
    assert!(by_rules > 500, "the rules hardly fired: {by_rules}");
}
