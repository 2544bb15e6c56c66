//! Parts, house bots and winning, through the binary.

use serde_json::json;

use crate::table::{Table, has};

const POGO: &str = "move_cost = 15\n[parts.\"Pogo Stick\"]\ndescription = \"Boing.\"\none_in = 1\neffects = { move_cost = -14 }\n";

#[test]
fn a_part_invented_in_toml_is_found_attached_and_used() {
    let table = Table::new("", &["Ada"]);
    table.write("pogo.toml", POGO);
    table.ok("amend --rules pogo.toml --why Fun");
    has(&table.say("Ada", "rules").text, "Pogo Stick: Boing. Effect: cost of a move -14.");
    has(&table.say("Ada", "help").text, "attach Pogo Stick");
    table.say("Ada", "create, dig east");
    table.ok("advance");
    has(&table.last_to("Ada").text, "FOUND: Pogo Stick");
    table.say("Ada", "I attach the pogo stick, then move east");
    table.ok("advance");
    has(&table.last_to("Ada").text, "Moved east to (2,1). -1 99");
    table.ok("amend --rules junk --why Enough");
    assert_eq!(table.player("Ada")["bot"], json!({"x": 2, "y": 1, "energy": 119}));
    table.ok("verify");
}

#[test]
fn house_bots_play_an_amended_game_to_a_final_report() {
    let table = Table::new("--rules salvage", &["Ada"]);
    table.ok("player add Rex --house");
    table.ok("player add Fizz --house --style random");
    (0..4).for_each(|_| drop(table.ok("advance")));
    table.ok("amend win_points=120 parts.Drill.one_in=3 --why Shorter");
    while table.json("show")["winners"].is_null() {
        table.ok("advance");
    }
    assert_eq!(table.json("show")["winners"], json!(["Rex"]));
    has(&table.last_to("Ada").header("Subject"), "Final report");
    has(&table.say("Ada", "create").text, "The game is over: Rex wins!");
    table.refuses("advance", "the game is over");
    table.ok("run");
    table.ok("verify");
}

#[test]
fn salvage_is_tuned() {
    let summary = Table::empty().json("simulate --rules salvage --games 40");
    let figure = |value: &serde_json::Value| value.as_f64().unwrap();
    assert_eq!((&summary["games"], &summary["finished"]), (&json!(40), &json!(40)));
    assert!(figure(&summary["careful_wins"]) >= 36.0, "{summary}");
    assert!(
        figure(&summary["nweeks"]["p5"]) >= 15.0 && figure(&summary["nweeks"]["p95"]) <= 40.0,
        "{summary}"
    );
    assert!(figure(&summary["bots_lost"]["mean"]) >= 1.0, "{summary}");
}
