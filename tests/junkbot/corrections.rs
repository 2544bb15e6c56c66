//! Rulings, amendments, undo, and catching what was changed by hand.

use serde_json::json;

use crate::table::{Table, files, has};

/// Ada's bot is at (1,1) and Bo's at (6,4), in nweek 2.
fn under_way() -> Table {
    let table = Table::new("", &["Ada", "Bo"]);
    table.say("Ada", "create");
    table.say("Bo", "create");
    table.ok("advance");
    table
}

#[test]
fn a_ruling_obeys_the_rules_and_is_announced() {
    let table = under_way();
    table.refuses("edit player Ada energy=151 --why x", "more than 150 Energy");
    table.refuses("edit player Ada at=1,2 --why x", "which is Filled");
    table.refuses("edit player Ada points=-1 --why x", "a whole number");
    table.refuses("edit player Ada pionts=1 --why x", "did you mean points?");
    table.refuses("edit square 1,1 height=3 --why x", "which is Filled");
    table.refuses("edit square 12,1 height=3 --why x", "off the Grid");
    table.refuses("edit square 5,1 open=false --why x", "always Open");
    table.refuses("amend move_cots=1 --why x", "Did you mean move_cost?");
    assert_eq!(table.run("edit player Ada points=1", "").code, Some(2));

    table.ok("edit square 11,11 height=3 --why Fresh~junk");
    table.ok("edit square 11,10 height=2 open=true --why More");
    table.ok("edit player Bo at=11,10 --why Moved");
    has(&table.ok("edit square 11,9 height=0 --why Cut"), "(11,9)");
    has(&table.ok("edit square 11,11 open=true --why Subsidence"), "collapsed");
    assert!(table.player("Bo")["bot"].is_null());
    table.ok("amend max_energy=50 --why Austerity");
    assert_eq!(table.player("Ada")["bot"]["energy"], 50);
    table.ok("advance");
    for (news, logged) in
        [("Subsidence", "Subsidence"), ("50 Energy, not 150", "max_energy 150 → 50")]
    {
        has(&table.last_to("Ada").text, news);
        has(&table.ok("log"), logged);
    }
    has(&table.read("state/0001.toml"), "max_energy = 150");
    table.ok("verify");
}

#[test]
fn undo_and_advance_give_the_same_bytes_and_only_add_to_history() {
    let table = under_way();
    table.say("Ada", "every nweek: dig north, dig NE, dig east");
    table.ok("player add Rex --house");
    table.ok("advance");
    table.ok("player add Cy cy@game.test");
    table.ok("amend dig_cost=5 --why Cheaper");
    table.ok("player remove Bo");
    table.ok("advance");
    table.say("Cy", "create");
    let (states, history) = (files(&table.path("state")), files(&table.path("history")));

    for nweek in [3, 3, 2] {
        table.ok(&format!("undo --nweek {nweek} --why Again"));
        assert_eq!(table.json("show")["nweek"], nweek);
        table.ok("verify");
    }
    table.ok("advance");
    table.ok("advance");
    assert_eq!(files(&table.path("state")), states);
    assert!(history.into_iter().eq(files(&table.path("history")).into_iter().filter(
        |(name, _)| { name.to_str().is_some_and(|name| !("000010".."start").contains(&name)) }
    )));
    assert_eq!(table.orders("Cy"), ["create"]);
    table.ok("verify");
}

#[test]
fn undo_withdraws_unsent_reports_and_corrects_sent_ones() {
    let table = under_way();
    table.pretend_sent();
    table.ok("advance");
    has(&table.ok("undo --why Lost~orders"), "2 unsent reports are withdrawn");
    assert!(table.outbox().is_empty());
    table.ok("undo --why Wrong~map");
    has(&table.last_to("Bo").text, "Wrong map");
    has(&table.last_to("Bo").text, "Your new bot at (6,4) is not built yet");
    table.refuses("undo --why x", "nothing to undo");
}

#[test]
fn only_the_moderator_changes_a_reopened_nweek_and_the_record_shows_it() {
    let table = under_way();
    let report = table.last_to("Ada");
    table.ok("undo --why Check");
    table.feed("receive", report.reply("Ada", "nweek 1\nwait"));
    table.feed("receive", report.reply("Ada", "dig north"));
    has(&table.last_to("Ada").text, "filed for nweek 2");
    table.day.set(31);
    table.ok("run");
    assert_eq!(
        (table.orders("Ada"), &table.json("show")["nweek"]),
        (vec!["create".into()], &json!(1))
    );

    table.feed("submit Bo", "wait");
    table.ok("advance");
    assert!(table.player("Bo")["bot"].is_null());
    assert_eq!(table.orders("Ada"), ["dig north"]);
    has(&table.last_to("Ada").text, "The moderator changed the orders of Bo");
    table.ok("verify");
    table.replace("history/000005-refile.json", "wait", "scrap");
    table.refuses("verify", "no entry records it");
}

#[test]
fn a_file_changed_by_hand_is_caught_and_can_be_kept_or_taken_back() {
    let table = under_way();
    let (name, original) = ("state/0002.toml", table.read("state/0002.toml"));
    table.write(name, format!("\u{feff}# mine\r\n{}", original.replace('\n', "\r\n")));
    table.ok("verify");
    table.ok("orders");

    table.write(name, original.replacen("points = 21", "points = 99", 1));
    table.refuses(
        "verify",
        "nweek 2 does not match the record: state/0002.toml differs in players.Ada.points",
    );
    table.refuses("advance", "junkbot edit file --why");
    table.say("Ada", "wait");
    table.ok("restore");
    assert_eq!((table.read(name), table.orders("Ada")), (original, vec!["wait".into()]));

    table.replace(name, "points = 21", "points = 99");
    table.replace(name, "move_cost = 15", "move_cost = 1");
    table.replace(name, " 1   4   0 ", " 1   4*  0 ");
    table.ok("edit file --why Prize");
    table.ok("advance");
    assert_eq!(table.player("Ada")["points"], 100);
    table.ok("verify");
}

#[test]
fn verify_catches_changed_dice_orders_and_entries() {
    let table = under_way();
    table.ok("advance");
    let advance = "history/000003-advance.json";
    for (file, old, new, caught) in [
        (advance, "\"seed\": \"7", "\"seed\": \"8", "not the one that the commitment promised"),
        (advance, "create", "wait", "differs in players.Ada.bot"),
        ("state/0001.toml", "shiny = 0", "shiny = 1", "nweek 1 does not match"),
        ("state/0003.toml", " 1   4 ", " 1   5 ", "differs in grid"),
    ] {
        let copy = Table::copy_of(&table.path(""));
        copy.replace(file, old, new);
        copy.refuses("verify", caught);
    }
    std::fs::remove_file(table.path(advance)).unwrap();
    table.refuses("verify", "entry 000003 is missing");
}

#[test]
fn private_files_out_of_step_with_the_history_stop_the_game_until_restored() {
    let table = under_way();
    let backup = files(&table.path("private"));
    table.ok("player add Cy cy@game.test");
    table.ok("advance");
    std::fs::remove_dir_all(table.path("private")).unwrap();
    backup
        .iter()
        .for_each(|(name, bytes)| table.write(&format!("private/{}", name.display()), bytes));
    table.refuses("advance", "private/ is older than history/");
    has(&table.ok("restore"), "Give Cy an address");
    ["advance", "undo --why x", "undo --why x", "advance", "advance", "verify"]
        .iter()
        .for_each(|args| drop(table.ok(args)));

    std::fs::remove_file(table.path("private/orders/0004.json")).unwrap();
    table.refuses("advance", "0004.json");
    has(&table.ok("restore"), "The orders of nweek 4 are lost");
    let last = files(&table.path("history")).into_keys().nth_back(1).unwrap();
    std::fs::remove_file(table.path("history").join(last)).unwrap();
    table.refuses("advance", "is missing from history/");
}

#[test]
fn joins_and_removals_around_an_undo_leave_roster_and_game_in_step() {
    let (add, remove) = ("player add Cy cy@game.test", "player remove Cy");
    for (commands, is_in) in [
        (&["advance", add, "undo --why x", remove, add][..], true),
        (&["advance", add, "undo --why x", remove], false),
        (&[add, "advance", remove, "undo --why x", remove, add], true),
        (&[add, "advance", remove, add, "undo --why x", remove], false),
    ] {
        let table = Table::new("", &["Ada"]);
        commands.iter().chain(&["advance", "verify"]).for_each(|args| drop(table.ok(args)));
        assert_eq!(
            [table.player("Cy").is_object(), table.ok("player list").contains("Cy")],
            [is_in; 2],
            "{commands:?}"
        );
    }
}

#[test]
fn a_further_undo_does_not_hide_changed_orders() {
    let table = under_way();
    table.ok("advance");
    table.ok("undo --why x");
    table.feed("submit Ada", "scrap");
    ["undo --why y", "advance", "advance"].iter().for_each(|args| drop(table.ok(args)));
    has(&table.last_to("Bo").text, "The moderator changed the orders of Ada");
}
