//! Takes every order, event, request and rule key through reading, storage, the engine and
//! wording. A new one fails here, by name, until it has a row and words.

use std::collections::BTreeSet;
use std::fmt::Debug;

use junkbot_engine::{
    Bot, Dice, MAX_BALLOT, Motion, Motions, Needless, Player, Refusal, What, World,
};
use junkbot_report::board::Board;
use junkbot_report::events::Narrator;
use junkbot_report::faults::add_faults;
use junkbot_report::game_info::GameInfo;
use junkbot_report::page::Page;
use junkbot_report::receipt::{Filing, Receipt, receipt};
use junkbot_rules::{
    Action, Effects, Look, Name, Part, Pos, Proposal, Reading, Request, Ruleset, Step, Test,
    Vocabulary, read_orders,
};
use junkbot_state::{Advance, Change, Entry, Filed, Folder, Source, State, read_map};
use strum::VariantNames;

/// A bot's attached Part and its cargo, if there is a bot.
type Parts = Option<(&'static str, &'static str)>;

/// Rules, the map, Ada's bot at (1,1), and her orders.
/// Bo's bot is at (2,1) where that is Open, and has a Magnet.
const ROWS: &[(&str, &str, Parts, &str)] = &[
    ("", "0 3", None, "try scrap\ntry move east\ncreate\ncreate\nwait\nscrap"),
    ("", "1 1", None, "create"),
    ("start_points=0", "0", None, "create\nwait"),
    ("start_bandwidth=0", "0", None, "create"),
    (
        "shiny_one_in=1 parts.Drill.one_in=1 win_shiny=1",
        "0 3 3",
        Some(("", "")),
        "tunnel east\ndig east",
    ),
    ("", "2* 2", Some(("Pit Prop", "")), "dig east"),
    ("", "2* 2 0", Some(("", "")), "go to (3,1)"),
    (
        "",
        "0 0 0 3",
        Some(("", "")),
        "go to (1,1)\ndig east\ntry move west\ntry move (3,1)\ngo to (3,1)\nmove east",
    ),
    ("dig_cost=101", "0 3", Some(("", "")), "dig east"),
    ("move_cost=0", "0 0 0", Some(("", "")), "wait 499\ngo to (3,1)"),
    (
        "",
        "0 0",
        Some(("", "Drill")),
        "detach Drill\nattach Drill\nattach Drill\ndetach Drill\ndrop Drill\npick up Drill\ngive Drill to Bo",
    ),
    (
        "",
        "0 0",
        Some(("Big Stick", "Magnet")),
        "try give Magnet to Bo\ntry hit Ada\nhit Bo\nmove east\npick up Magnet",
    ),
    ("", "0 0 0 0", Some(("Big Stick", "")), "hit Bo\nhit Bo"),
    (
        "part_slots=1 cargo_slots=1",
        "0 0",
        Some(("Drill", "Anchor")),
        "try attach Anchor\ntry detach Drill\ntry drop Treads\ntry pick up Treads\nhit Bo",
    ),
    (
        "",
        "0 0",
        Some(("", "")),
        "if I have a bot, wait\nif I have 5 energy, wait\nif I am at (1,1), wait\nif I can move east, wait",
    ),
    (
        "",
        "0 0",
        Some(("", "")),
        "if east is open, wait\nif east is filled, wait\nif east is empty, wait\nif east is a tunnel, wait",
    ),
];

/// Rules in sentences, and Ada's orders. She is at (1,1) of the map "0 0 2* 3", with a Drill.
const RULE_ROWS: &[(&str, &str)] = &[
    ("Set rounds to 1.", "wait, wait"),
    ("Nobody may wait.", "try wait"),
    ("New order \"pray\", for 999 points: the player wins.", "try pray"),
    ("New order \"pray\": if the player is in a tunnel, the player wins.", "try pray"),
    (
        "New order \"pray\": the player wins and the player gains 1 point and the player loses a random Part and the player gains a random Part.",
        "pray",
    ),
    (
        "Squares have a Flag. When a bot waits, the Flag becomes 1 and (4,1) rises by 1 and the player loses their bot.",
        "wait",
    ),
    ("When a bot waits, the player is moved to (3,1) and the largest Mound collapses.", "wait"),
    (
        "When a bot waits, for each player, each square rises by 0 and each player gains a roll of 2 in points and each player gains a roll of 2 in bandwidth and each player gains a roll of 2 in Shiny Things and each player loses a roll of 2 in points.",
        "wait 500",
    ),
];

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn state(rules: &str, map: &str, ada: Option<(&str, &str)>) -> State {
    let salvage = Ruleset::salvage();
    let no_finds = salvage.parts.keys().map(|part| format!("parts.{part}.one_in=0"));
    let settings: Vec<_> = no_finds.chain(rules.split_whitespace().map(String::from)).collect();
    let (rules, mut world) = (salvage.with(&settings).unwrap(), World::new(read_map(map).unwrap()));
    let player = |called, x, parts: Option<(&str, &str)>| {
        let mut player = Player::newcomer(name(called), &rules);
        player.bot = parts.map(|(attached, cargo)| {
            let mut bot = Bot::new(Pos::new(x, 1), 100);
            (bot.attached, bot.cargo) =
                (Vec::from_iter(attached.parse()), Vec::from_iter(cargo.parse()));
            bot
        });
        player
    };
    let has_room = world.grid.get(Pos::new(2, 1)).is_some_and(|square| square.is_open());
    world
        .admit([player("Ada", 1, ada), player("Bo", 2, has_room.then_some(("", "Magnet")))])
        .unwrap();
    State::new(world, rules, Dice::from_seed("seed").commitment())
}

fn read(state: &State, text: &str) -> Reading {
    let reading = read_orders(text, &Vocabulary::of(&state.rules));
    assert!(reading.faults.is_empty(), "{text}: {:?}", reading.faults);
    reading
}

/// The advance as it comes back from a file of the history.
fn store(steps: Vec<Step>, motions: Motions) -> Change {
    let orders = vec![Filed { player: name("Ada"), source: Source::Mail, steps }];
    let advance = Advance {
        seed: "seed".into(),
        next_commitment: String::new(),
        orders,
        remarks: Vec::new(),
    };
    let entry = Entry::new(Default::default(), 1, Change::AdvanceAndVote { advance, motions });
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("entry"), serde_json::to_vec(&entry).unwrap()).unwrap();
    let stored = Folder::at(dir.path()).entry("entry").unwrap();
    assert_eq!(stored, entry);
    stored.change
}

#[derive(Default)]
struct Seen(BTreeSet<(&'static str, String)>);

impl Seen {
    fn add<T: Debug>(&mut self, value: &T) {
        let variant = format!("{value:?}").split([' ', '(']).next().unwrap().into();
        self.0.insert((std::any::type_name::<T>(), variant));
    }

    fn lacks<T: VariantNames>(&self) -> Vec<&'static str> {
        let is_seen =
            |variant: &str| self.0.contains(&(std::any::type_name::<T>(), variant.into()));
        T::VARIANTS.iter().copied().filter(|variant| !is_seen(variant)).collect()
    }
}

#[test]
fn every_order_and_event_is_read_stored_resolved_and_worded() {
    let mut seen = Seen::default();
    let plain = ROWS.iter().map(|&(rules, map, ada, text)| (state(rules, map, ada), text, 0));
    let ruled = |rule: &str| {
        let mut state = state("voting=true proposal_bandwidth=0", "0 0 2* 3", Some(("Drill", "")));
        state.rules = state.rules.with_rule(rule).unwrap();
        state
    };
    let motion = Motion {
        author: name("Ada"),
        proposal: Proposal { title: None, text: "Set dig_cost to 1.".parse().unwrap() },
    };
    let mut with_ballot = ruled("New order \"pray\": the player wins.");
    with_ballot.world.ballot.insert(2, motion.clone());
    let of_votes = [(state("", "0", None), "wait", 1), (with_ballot, "pray", MAX_BALLOT + 1)];
    for (mut state, text, proposals) in
        plain.chain(RULE_ROWS.iter().map(|&(rule, text)| (ruled(rule), text, 0))).chain(of_votes)
    {
        let (steps, mut motions) = (read(&state, text).steps, Motions::default());
        motions.proposals = vec![motion.clone(); proposals];
        for step in &steps {
            assert_eq!(read(&state, &step.to_string()).steps, std::slice::from_ref(step));
            seen.add(step);
            step.actions().into_iter().for_each(|action| seen.add(action));
            let Step::If(choice) = step else { continue };
            seen.add(&choice.test);
            if let Test::Square(_, look) = &choice.test {
                seen.add(look);
            }
        }
        if proposals > 1 {
            state.rules = state.rules.with_rule("Repeal rule 1.").unwrap();
        }
        for event in state.after(&store(steps, motions)).unwrap().1 {
            seen.add(&event.what);
            match &event.what {
                What::Refused { why, .. } | What::NotProposed { why, .. } => seen.add(&**why),
                What::Needless { why, .. } => seen.add(why),
                _ => {}
            }
            let narrator = Narrator { world: &state.world, player: event.player };
            let (past, future) =
                (narrator.past(&event.what, None), narrator.future(&event.what, None));
            assert!(!past.is_empty() && !past.ends_with(": ."), "no words for {event:?}");
            assert!(!future.is_empty(), "no forecast for {event:?}");
        }
    }
    let of_orders =
        [seen.lacks::<Step>(), seen.lacks::<Action>(), seen.lacks::<Test>(), seen.lacks::<Look>()];
    assert_eq!(of_orders.concat(), [""; 0], "no row has these orders");
    assert_eq!(
        [seen.lacks::<What>(), seen.lacks::<Needless>()].concat(),
        [""; 0],
        "no row has these events"
    );
    // This one is what an order gets that the engine does not know.
    assert_eq!(seen.lacks::<Refusal>(), ["Unknown"]);
}

#[test]
fn every_request_reads_back_from_its_spelling() {
    let (state, mut seen) = (state("voting=true", "0", None), Seen::default());
    let text = "help\nrules\nstatus\ncancel\ncancel standing orders\nconfirm\nquit\njoin as Di\nsay Hello\nyes\nsame as last nweek\nmute Bo\nunmute Bo\nplay for me\naway until nweek 4\nI am back\nunsay\nadd address a@b.test\nremove address a@b.test\nchange my address to a@b.test\nballot\nvote for 1\nwithdraw my proposals\ntell Bo: hi\n\npropose: Nobody may scrap.";
    for request in read(&state, text).requests {
        assert_eq!(read(&state, &request.to_string()).requests, std::slice::from_ref(&request));
        seen.add(&request);
    }
    assert_eq!(seen.lacks::<Request>(), [""; 0]);
}

#[test]
fn every_rule_key_is_stored_and_shows_in_the_rules() {
    let rules_mail = |settings: &str| {
        let state = state(settings, "0", None);
        assert_eq!(State::from_toml(&state.to_toml()).unwrap(), state, "{settings}");
        let letters = Default::default();
        let game = GameInfo {
            board: Board::new(&state, &letters),
            title: "",
            list: None,
            nweek: 1,
            deadline: None,
            previews: Default::default(),
        };
        let (reading, filing) = (&read(&state, "rules"), &Filing::default());
        receipt(&game, &Receipt { name: &name("Ada"), reading, filing, warnings: Vec::new() })
            .terminal_text()
    };
    let base = "parts.Drill.one_in=9 voting=true";
    let of_part = Part::keys().map(|key| format!("parts.Drill.{key}"));
    let of_effects = Effects::keys().map(|key| format!("parts.Drill.effects.{key}"));
    for key in Ruleset::keys().map(String::from).chain(of_part).chain(of_effects) {
        let is_taken =
            |setting: &String| Ruleset::salvage().with(std::slice::from_ref(setting)).is_ok();
        let settings = ["7", "4", "true", "arrival"].map(|value| format!("{key}={value}"));
        match settings.into_iter().find(is_taken) {
            Some(_) if key == "voting" => {
                assert_ne!(rules_mail("voting=false"), rules_mail("voting=true"))
            }
            Some(setting) => {
                assert_ne!(rules_mail(&format!("{base} {setting}")), rules_mail(base), "{key}")
            }
            None => assert!(
                ["parts", "parts.Drill.effects", "rulebook"].contains(&key.as_str()),
                "{key}"
            ),
        }
    }
}

#[test]
fn a_stated_price_is_judged_by_the_parts_that_the_bot_then_has() {
    for (parts, text, charged) in [
        (("Drill", ""), "I pay 12 energy to dig east", None),
        (("Drill", ""), "I pay 20 energy to dig east", Some(12)),
        (("", "Drill"), "I pay 12 energy to dig east", Some(20)),
        (("", "Drill"), "attach Drill, then I pay 12 energy to dig east", None),
        (("Treads", ""), "detach Treads\nI pay 9 energy to move east", Some(15)),
    ] {
        let (state, mut page) = (state("", "0 3 3", Some(parts)), Page::default());
        add_faults(&mut page, &read(&state, text), &state, Some(&name("Ada")));
        let shown = page.terminal_text();
        match charged {
            Some(cost) => assert!(shown.contains(&format!("the rules charge {cost},")), "{shown}"),
            None => assert_eq!(shown, "", "{text}"),
        }
    }
}
