//! Deadlines and reminders, with a Maildir for the mailbox.

use crate::table::{Table, has, letter};

fn on(table: &Table, day: u32, args: &str) -> u64 {
    table.day.set(day);
    table.ok(args);
    table.json("status")["nweek"].as_u64().unwrap()
}

fn deadline(table: &Table) -> String {
    table.json("status")["deadline"].as_str().unwrap_or("none").into()
}

#[test]
fn the_silent_get_one_reminder_and_the_deadline_resolves_one_nweek() {
    let table = Table::new("", &["Ada", "Bo"]);
    table.say("Ada", "create");
    table.pretend_sent();
    assert_eq!((on(&table, 8, "run"), table.outbox().len()), (1, 0));
    on(&table, 9, "run");
    on(&table, 10, "run");
    assert_eq!((table.outbox().len(), table.mails_to("Bo").len()), (1, 1));
    assert_eq!((on(&table, 11, "run"), deadline(&table)), (2, "2027-01-21T12:00:00Z".into()));
    assert_eq!((on(&table, 31, "run"), on(&table, 31, "run")), (3, 3));
    assert_eq!(deadline(&table), "2027-02-10T12:00:00Z");
}

#[test]
fn pause_resume_and_extend_move_the_deadline_and_say_so() {
    let table = Table::new("", &["Ada"]);
    on(&table, 5, "pause --why Holidays");
    has(&table.last_to("Ada").text, "Holidays");
    assert_eq!(on(&table, 20, "run"), 1);
    table.ok("resume");
    assert_eq!(deadline(&table), "2027-01-26T12:00:00Z");
    table.ok("extend 2 days");
    has(&table.last_to("Ada").text, "Thursday 28 January 2027, 12:00 UTC");
    assert_eq!((on(&table, 27, "run"), on(&table, 28, "run")), (1, 2));
}

#[test]
fn a_changed_schedule_is_announced_and_never_cuts_players_short() {
    let table = Table::new("--time-zone america/new_york", &["Ada"]);
    table.pretend_sent();
    table.replace("game.toml", "\"10 days\"", "\"every Sunday 20:00\"");
    table.ok("run");
    has(&table.last_to("Ada").text, "Sunday 3 January 2027, 20:00 EST");
    table.replace("game.toml", "\"every Sunday 20:00\" ", "\"1 day\"");
    assert_eq!((on(&table, 3, "run"), deadline(&table)), (1, "2027-01-04T01:00:00Z".into()));
}

#[test]
fn a_maildir_is_read_before_resolving_and_an_unreachable_one_stops_the_advance() {
    let table = Table::new("--auth from", &["Ada", "Bo"]);
    table.set("maildir = \"box\"\nadvance_early = true");
    table.day.set(11);
    assert_eq!(table.run("run", "").code, Some(75));
    table.write("box/cur/1.old:2,S", letter("Bo", "", "create"));
    let old = std::fs::File::options().write(true).open(table.path("box/cur/1.old:2,S")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    table.write("box/cur/2.opened:2,S", letter("Ada", "", "create"));
    assert_eq!(on(&table, 11, "run"), 2);
    assert!(table.player("Ada")["bot"].is_object() && table.player("Bo")["bot"].is_null());

    table.write("box/new/3.a", letter("Ada", "", "wait"));
    assert_eq!(on(&table, 12, "run"), 2);
    table.write("box/new/4.b", letter("Bo", "", "wait"));
    assert_eq!((on(&table, 12, "run"), on(&table, 12, "run")), (3, 3));
}

#[test]
fn advancing_by_hand_reads_the_mailbox_first() {
    let table = Table::new("--auth from", &["Ada"]);
    table.set("maildir = \"box\"");
    has(&table.run("advance", "").err, "will miss this nweek");
    table.write("box/new/1.a", letter("Ada", "", "create"));
    assert_eq!(table.json("advance")["events"][0]["kind"], "create");
}
