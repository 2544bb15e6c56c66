//! Orders that are asked about, added to or repeated.

use crate::club::{Club, has, letter};

fn club() -> Club {
    let club = Club::new("", &["Ada"]);
    club.say("Ada", "wait");
    club
}

#[test]
fn an_offer_leaves_orders_standing_until_a_yes() {
    let club = club();
    let question = club.say("Ada", "dig nrth");
    has(&question.header("Subject"), "Did you mean \"dig north\"?");
    has(&question.text(), "Your earlier orders still stand");
    assert_eq!(club.orders("Ada"), "wait");
    has(&club.say("Ada", "Yes please").header("Subject"), "Orders filed");
    assert_eq!(club.orders("Ada"), "dig north");
}

#[test]
fn an_offer_lapses_with_later_orders_and_with_its_nweek() {
    for is_next_nweek in [false, true] {
        let club = club();
        let question = club.say("Ada", "Can I dig east?");
        if is_next_nweek {
            club.advance();
        } else {
            club.say("Ada", "create");
        }
        let before = club.orders("Ada");
        has(&club.receive("Ada", &question.reply("Ada", "yes")).text(), "no open question");
        assert_eq!(club.orders("Ada"), before);
    }
}

#[test]
fn a_forger_can_neither_accept_an_offer_nor_swap_it() {
    let club = club();
    let question = club.say("Ada", "Can I dig east?");
    club.receive("Ada", &letter("Ada", "", "yes"));
    club.receive("Ada", &letter("Ada", "", "Can I dig west?"));
    assert_eq!(club.orders("Ada"), "wait");
    club.receive("Ada", &question.reply("Ada", "yes"));
    assert_eq!(club.orders("Ada"), "dig east");
}

#[test]
fn the_reminder_repeats_an_open_offer() {
    let club = club();
    club.say("Ada", "Can I dig east?");
    club.wait_hours(10 * 24 - 1);
    club.host().run().unwrap();
    has(&club.last_to("Ada").header("Subject"), "Reminder: Did you mean");
    club.say("Ada", "yes");
    assert_eq!(club.orders("Ada"), "dig east");
}

#[test]
fn orders_in_the_subject_of_an_empty_mail_are_offered() {
    let club = club();
    club.receive("Ada", &letter("Ada", "Subject: dig east\n", ""));
    assert_eq!(club.orders("Ada"), "wait");
    club.say("Ada", "yes");
    assert_eq!(club.orders("Ada"), "dig east");
}

#[test]
fn also_adds_to_what_is_on_file_within_the_limit() {
    let club = club();
    club.say("Ada", "Also, create.");
    assert_eq!(club.orders("Ada"), "wait, create");
    has(&club.say("Ada", "wait 499 too").text(), "too many steps");
    assert_eq!(club.orders("Ada"), "wait, create");
}

#[test]
fn same_as_last_week_repeats_what_was_resolved() {
    let club = club();
    has(&club.say("Ada", "same as last week").text(), "none to repeat");
    club.say("Ada", "create, then dig east");
    club.advance();
    club.say("Ada", "Same again, please.");
    assert_eq!(club.orders("Ada"), "create, dig east");
}

#[test]
fn an_offer_can_be_refused_added_to_or_asked_again() {
    for (answers, orders) in [
        (&["No, never mind", "yes"][..], "wait"),
        (&["Yes, and also dig west"], "dig east, dig west"),
        (&["I suppose so", "yes"], "dig east"),
    ] {
        let club = club();
        club.say("Ada", "Can I dig east?");
        answers.iter().for_each(|answer| drop(club.say("Ada", answer)));
        assert_eq!(club.orders("Ada"), orders, "{answers:?}");
    }
}
