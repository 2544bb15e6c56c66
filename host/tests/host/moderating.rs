//! The moderator's commands by mail, and the notices that rulings send.

use junkbot_host::Command;

use crate::club::{Club, MODERATED, has, letter};

fn club() -> Club {
    let club = Club::new(MODERATED, &["Ada", "Bo"]);
    club.say("Ada", "create");
    club.advance();
    club
}

#[test]
fn each_command_works_as_on_the_command_line_or_as_a_phone_types_it() {
    let club = club();
    for (typed, result) in [
        ("Hi,\nStatus please.\n\nThanks in\nadvance", "missing orders: Ada and Bo"),
        ("junkbot pause —why “flu”", "A notice is queued"),
        ("Resume the game, because I am well", "A notice is queued"),
        ("extend by 2 days", "Wednesday 13 January"),
        ("extend until 2027-01-31 20:00: exams", "Sunday 31 January 2027, 20:00"),
        ("orders for nweek 1", "Ada: create"),
        ("player add Dr. Who who@game.test<mailto:who@game.test>", "Added Dr. Who"),
        ("player add Rex --house --style random", "Added Rex, a house bot"),
        ("edit player Dr. Who points += 5, shiny=1: a gift", "Dr. Who now has 35 points, not 30"),
        ("edit player Dr. Who points-=2 --why oops", "now has 33 points, not 35"),
        ("edit square 3,5 height=9: typo", "Height 9"),
        ("amend dig_cost=10: faster", "Digging now costs 10 Energy, not 20"),
        ("submit Bo: create,\nwait", "2 steps filed"),
        ("player address Bo <bo2@game.test>", "now goes to bo2@game.test"),
        ("player rekey Bo", "are void"),
        ("resend Ada and Bo", "for 2 players"),
        ("player remove Rex", "Removed Rex"),
        ("player list", "who@game.test"),
        ("announce: Party on Friday.\npause for cake", "queued for 3 players"),
        ("tell Ada: well played", "queued for Ada"),
        ("help", "held accept NUMBER"),
    ] {
        let answer = club.command(typed);
        assert!(answer.header("Subject").starts_with("Junk: Done"), "{}", answer.text());
        has(&answer.text(), result);
    }
    assert_eq!((club.status().nweek, club.status().paused), (2, false));
    has(&club.last_to("who").text(), "Party on Friday. pause for cake");
}

#[test]
fn a_wrapped_reason_stays_one_reason() {
    let club = club();
    club.command("undo: Bo's orders were in the spam folder, and I was too quick to\nadvance");
    assert!(club.status().reopened);
}

#[test]
fn nothing_is_done_if_a_command_does_not_read_or_names_a_file() {
    let club = club();
    for (typed, why) in [
        ("advance --dry-run", "only on the game's machine"),
        ("amend --rules /etc/passwd: x", "only on the game's machine"),
        ("edit file: x", "only on the game's machine"),
        ("player import club.csv", "only on the game's machine"),
        ("undo", "needs a reason"),
        ("Advance notice would be nice", "\"notice\" is no part of it"),
    ] {
        has(&club.command(&format!("pause\n{typed}")).text(), why);
    }
    assert_eq!((club.status().nweek, club.status().paused), (2, false));
}

#[test]
fn a_command_that_fails_changes_nothing_and_stops_the_rest() {
    let club = club();
    let answer = club.command("pause\nedit player Ada points-=900: fine\nadvance").text();
    has(&answer, "and must stay between 0");
    has(&answer, "were not tried: advance");
    assert_eq!((club.status().nweek, club.status().paused), (2, true));
}

#[test]
fn only_the_moderators_key_from_their_address_gives_commands() {
    let club = Club::new(&format!("{MODERATED}\nauth = \"from\""), &["Ada"]);
    club.advance();
    let (digest, report) = (club.last_to("moderator"), club.last_to("Ada"));
    for forged in [
        report.reply("Ada", "pause"),
        report.reply("moderator", "pause"),
        digest.reply("Ada", "pause"),
        digest.reply("Eve", "pause"),
        letter("moderator", "", "pause\nconfirm"),
        digest.reply("moderator", "pause").replace("\nTo:", "\nAuto-Submitted: auto-replied\nTo:"),
    ] {
        club.host().receive(forged.as_bytes()).unwrap();
        assert!(!club.status().paused && club.mails_to("Eve").is_empty(), "{forged}");
    }
    club.say("moderator", "confirm");
    assert!(club.status().paused);
}

#[test]
fn a_key_ends_when_others_see_it_or_the_moderator_changes() {
    let club = club();
    let digest = club.last_to("moderator");
    club.receive(
        "moderator",
        &digest.reply("moderator", "status").replace("\nTo:", "\nCc: bo@game.test\nTo:"),
    );
    has(
        &club.receive("moderator", &digest.reply("moderator", "pause")).text(),
        "nothing has been done",
    );
    let keyed = club.last_to("moderator");
    std::fs::write(
        club.path("game.toml"),
        "address = \"junk@game.test\"\nmoderator = \"new@game.test\"",
    )
    .unwrap();
    has(&club.receive("new", &keyed.reply("new", "pause")).text(), "nothing has been done");
    assert!(!club.status().paused);
}

#[test]
fn a_moderator_who_plays_is_known_by_the_mail_that_they_answer() {
    let club = Club::new("moderator = \"ada@game.test\"", &["Ada"]);
    club.advance();
    let [.., report, digest] = &club.mails_to("Ada")[..] else { panic!() };
    club.receive("Ada", &report.reply("Ada", "create\npause"));
    assert_eq!((club.orders("Ada"), club.status().paused), ("create".into(), false));
    club.receive("Ada", &digest.reply("Ada", "pause"));
    assert!(club.status().paused);
}

#[test]
fn an_advance_that_crossed_with_the_deadline_resolves_no_second_nweek() {
    let club = club();
    let digest = club.last_to("moderator");
    club.advance();
    has(
        &club.receive("moderator", &digest.reply("moderator", "advance")).text(),
        "nweek 3 has opened since",
    );
    club.say("moderator", "advance\nadvance");
    assert_eq!(club.status().nweek, 4);
}

#[test]
fn the_digest_quotes_strangers_and_held_mail_with_the_reply_that_settles_each() {
    let club = club();
    club.host().receive(letter("Eve", "", "May I play too?").as_bytes()).unwrap();
    club.receive("Bo", &letter("Bo", "", "create"));
    let held = format!("held accept {}", club.order_list().held[0].id);
    club.advance();
    let digest = club.last_to("moderator").text();
    ["eve@game.test: May I play too?", "player add NAME eve@game.test", &held]
        .iter()
        .for_each(|words| has(&digest, words));
    club.say("moderator", &held);
    assert_eq!(club.orders("Bo"), "create");
}

#[test]
fn a_ruling_is_mailed_to_those_whom_it_touches_with_a_new_forecast() {
    let club = club();
    club.say("Ada", "dig north if I can, wait");
    let to_bo = club.mails_to("Bo").len();
    club.command("edit player Ada energy=3: a leak");
    let notice = club.last_to("Ada").text();
    ["Ada now has 3 Energy", "a leak", "Your orders, as they will now go"]
        .iter()
        .for_each(|words| has(&notice, words));
    assert_eq!(club.mails_to("Bo").len(), to_bo);
    club.command("amend move_cost=1: speed");
    has(&club.last_to("Bo").text(), "Moving now costs 1 Energy");
}

#[test]
fn an_amendment_for_the_next_nweek_waits_and_is_made_once_despite_an_undo() {
    let club = club();
    let dig_cost = || club.host().state(None).unwrap().rules.dig_cost;
    club.command(
        "amend next nweek dig_cost=10: faster\namend --next-nweek dig_cost=5: faster still",
    );
    has(&club.last_to("Bo").text(), "Nweek 2 is still played under the old rules");
    assert_eq!(dig_cost(), 20);
    club.advance();
    assert_eq!(dig_cost(), 5);
    club.does(Command::Undo { nweek: None, why: "x".into() });
    assert_eq!(dig_cost(), 20);
    assert!(!club.advance().contains("Lapsed"));
    assert_eq!(dig_cost(), 5);
}

#[test]
fn a_mistyped_command_stops_all_and_lines_that_are_passed_over_are_shown() {
    let club = Club::new(MODERATED, &["Ada"]);
    has(&club.command("pause\nextnd 2 days").text(), "a slip for \"extend\"");
    assert!(!club.status().paused);
    let result = club.command("Hi,\n\nannounce: Two things.\n\nBring cake.").text();
    has(&result, "ends with its paragraph: Bring cake.");
}
