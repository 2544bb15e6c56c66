//! What players can ask of the game, and what the moderator can do about their mail.

use crate::table::{Table, has, letter};

#[test]
fn help_rules_and_status_are_answered_and_leave_orders_alone() {
    let table = Table::new("--set move_cost=12", &["Ada"]);
    table.say("Ada", "create");
    table.ok("advance");
    table.say("Ada", "dig north");
    has(&table.say("Ada", "help").text, "every nweek:");
    has(&table.say("Ada", "rules").text, "costs 12 Energy");
    has(&table.say("Ada", "status").text, "Your bot is at (1,1)");
    table.feed("receive", letter("Ada", "Subject: help\n", ""));
    has(&table.last_to("Ada").text, "every nweek:");
    assert_eq!(table.orders("Ada"), ["dig north"]);
}

#[test]
fn joining_takes_one_confirmation_and_a_free_name() {
    let table = Table::new("", &["Ada"]);
    table.set("open = true");
    for typed in ["hello", "join as ADA", "join as Cy", "confirm"] {
        table.feed("receive", letter("Cy", "", typed));
    }
    assert_eq!(table.mails_to("Cy").len(), 2);
    has(&table.mails_to("Cy")[0].text, "already a player called Ada");
    table.say("Cy", "join as Cy the Third\ncreate");
    assert_eq!(table.orders("Cy the Third"), ["create"]);

    table.feed("receive", letter("Bo", "", "join as Bo"));
    assert!(table.player("Bo").is_null());
    has(&table.say("Bo", "confirm").text, "Welcome to the heap, Bo");
    table.ok("verify");
}

#[test]
fn quitting_needs_confirming() {
    let table = Table::new("--auth from", &["Ada"]);
    let question = table.say("Ada", "quit");
    table.feed("receive", letter("Ada", "", "confirm"));
    assert!(table.player("Ada").is_object());
    table.feed("receive", question.reply("Ada", "confirm"));
    has(&table.last_to("Ada").text, "Thank you for playing");
    assert!(table.player("Ada").is_null());
    table.ok("advance");
    table.ok("verify");
}

#[test]
fn silence_reaches_the_player_and_the_digest_and_the_public_report_has_no_key() {
    let table = Table::new("", &["Ada", "Bo"]);
    table.set("moderator = \"moderator@game.test\"\npublic_report = \"list@game.test\"");
    table.ok("advance");
    table.say("Ada", "create\nsay Anyone there?");
    table.ok("advance");
    has(table.last_to("Bo").text.lines().nth(2).unwrap(), "You have missed 2 nweeks");
    assert!(!table.last_to("Ada").text.contains("missed"));
    has(&table.last_to("moderator").text, "Bo, for 2 nweeks");
    let public = table.last_to("list");
    has(&public.text, "Ada: \"Anyone there?\"");
    assert_eq!(junkbot_mail::without_tokens(&public.raw), public.raw);
}

#[test]
fn a_new_address_gets_the_report_again_and_the_old_one_is_a_stranger() {
    let table = Table::new("", &["Ada"]);
    table.say("Ada", "create");
    table.ok("advance");
    let report = table.last_to("Ada");
    table.ok("player address Ada new@game.test work@game.test");
    table.ok("resend Ada");
    let copy = table.last_to("new");
    assert_eq!(
        junkbot_mail::without_tokens(&copy.text),
        junkbot_mail::without_tokens(&report.text)
    );
    has(&table.feed("receive", report.reply("Ada", "scrap")), "not on the roster");
    table.feed("receive", copy.reply("work", "wait"));
    has(&table.last_to("work").text, "1 step is filed");
}

#[test]
fn standing_orders_fill_in_for_silence_until_cancelled() {
    let table = Table::new("", &["Ada"]);
    let next = |typed: Option<&str>| {
        typed.map(|typed| table.say("Ada", typed));
        table.json("advance")["events"][0]["kind"].as_str().unwrap_or_default().to_string()
    };
    assert_eq!(next(Some("create\nevery nweek: dig north if I can")), "create");
    assert_eq!(next(None), "needless");
    has(&table.last_to("Ada").text, "Your standing orders ran");
    assert_eq!(next(Some("wait")), "wait");
    assert_eq!(next(None), "needless");
    assert_ne!(next(Some("cancel standing orders")), "needless");
    table.ok("verify");
}
