//! The last orders sent are the ones that stand, whatever is held, forged or looks automatic.

use junkbot_host::{Command, Error};

use crate::club::{Club, Mail, has, letter};

fn unkeyed(club: &Club, typed: &str) -> Mail {
    club.receive("Ada", &letter("Ada", "", typed))
}

fn answer(club: &Club, mail: &Mail, typed: &str) -> String {
    club.receive("Ada", &mail.reply("Ada", typed)).text()
}

#[test]
fn of_two_held_mails_the_later_stands_in_whichever_order_they_are_confirmed() {
    for order in [[0, 1], [1, 0]] {
        let club = Club::new("", &["Ada"]);
        let questions = [unkeyed(&club, "wait"), unkeyed(&club, "create")];
        order.iter().for_each(|&index| drop(answer(&club, &questions[index], "confirm")));
        assert_eq!(club.orders("Ada"), "create");
    }
}

#[test]
fn the_moderator_cannot_accept_held_mail_over_later_orders() {
    let club = Club::new("", &["Ada"]);
    answer(&club, &unkeyed(&club, "scrap"), "create");
    let refusal = club.host().execute(Command::AcceptHeld("Ada".into())).err().unwrap();
    assert!(matches!(refusal, Error::Overtaken(_)));
    assert_eq!((club.orders("Ada").as_str(), club.status().held), ("create", 1));
}

#[test]
fn a_keyed_cancel_ends_earlier_held_mail() {
    let club = Club::new("", &["Ada"]);
    let question = unkeyed(&club, "scrap");
    answer(&club, &question, "cancel");
    assert_eq!(club.status().held, 0);
    answer(&club, &question, "confirm");
    assert_eq!(club.orders("Ada"), "");
}

#[test]
fn lines_under_confirm_count_after_what_it_confirms() {
    for (typed, orders, shown) in [
        ("say Second", "create", "Ada: \"First\" Ada: \"Second\""),
        ("help", "create", "every nweek:"),
        ("dig", "create", "needs a direction"),
        ("wait", "wait", "Ada: \"First\""),
        ("cancel", "", "cancelled"),
        ("quit", "create", "asks to quit"),
    ] {
        let club = Club::new("", &["Ada"]);
        has(
            &answer(&club, &unkeyed(&club, "create\nsay First"), &format!("confirm\n{typed}")),
            shown,
        );
        assert_eq!(club.orders("Ada"), orders, "{typed}");
    }
}

#[test]
fn the_question_shows_all_that_confirming_files_and_no_later_grammar_changes_it() {
    let club = Club::new("", &["Ada"]);
    let question = unkeyed(&club, "Dig east every nweek.\nScrap.");
    has(&question.text(), "every nweek: dig east scrap");
    let file = club.path("private/orders/0001.json");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("Scrap.", "Wait."))
        .unwrap();
    answer(&club, &question, "confirm");
    assert_eq!(club.orders("Ada"), "dig east, scrap");
}

#[test]
fn keyed_orders_that_look_automatic_are_filed_or_reach_the_moderator() {
    for (header, typed, orders, held) in [
        ("Subject: Vacation: my standing orders", "create", "create", 0),
        ("Subject: Vacation: Junk: Welcome", "create", "", 1),
        ("Auto-Submitted: auto-generated", "create", "", 1),
        ("Auto-Submitted: auto-replied", "I am away until May.", "", 0),
    ] {
        let club = Club::new("moderator = 'moderator@game.test'", &["Ada"]);
        club.receive("Ada", &format!("{header}\n{}", club.last_to("Ada").reply("Ada", typed)));
        club.host().run().unwrap();
        assert_eq!((club.orders("Ada").as_str(), club.status().held), (orders, held), "{header}");
        assert_eq!(club.mails_to("Ada").len(), 1 + usize::from(!orders.is_empty()));
        assert_eq!(club.mails_to("moderator").len(), held);
        if held > 0 {
            has(&club.last_to("moderator").text(), "junkbot held accept 1");
        }
    }
}

#[test]
fn forged_mail_evicts_nothing_and_uses_up_no_real_answers() {
    let club = Club::new("", &["Ada"]);
    let question = unkeyed(&club, "create");
    (0..110).for_each(|_| club.host().receive(letter("Ada", "", "scrap").as_bytes()).unwrap());
    has(&answer(&club, &question, "confirm"), "1 step is filed");
    assert_eq!(club.orders("Ada"), "create");
}

#[test]
fn spam_pushes_no_real_note_out() {
    let club = Club::new("", &["Ada"]);
    (0..110)
        .for_each(|n| club.host().receive(letter(&format!("s{n}"), "", "Buy").as_bytes()).unwrap());
    club.receive("Ada", &letter("Ada", "Content-Transfer-Encoding: base64\n", "!?*"));
    let notes = club.status().notes;
    has(&notes[0], "A mail from Ada cannot be read");
    has(&notes[6], "And 105 more notes");
}

#[test]
fn an_applicant_who_asks_again_is_answered_and_every_ticket_stays_good() {
    let club = Club::new("open = true", &[]);
    let first = club.receive("Cy", &letter("Cy", "", "join as Cy"));
    (0..5).for_each(|_| drop(club.receive("Cy", &letter("Cy", "", "join as Forged"))));
    assert_eq!(club.mails_to("Cy").len(), 3);
    has(&club.receive("Cy", &first.reply("Cy", "confirm")).text(), "Welcome to the heap, Cy.");
}

#[test]
fn a_strangers_mail_to_a_closed_game_is_never_rendered() {
    let club = Club::new("", &[]);
    club.host()
        .receive(letter("Eve", "Content-Transfer-Encoding: base64\n", "!?*").as_bytes())
        .unwrap();
    has(&club.status().notes[0], "not on the roster");
}

#[test]
fn no_drops_a_held_mail_and_steps_under_confirm_say_that_they_replace_it() {
    let club = Club::new("", &["Ada"]);
    has(&answer(&club, &unkeyed(&club, "scrap"), "no"), "is dropped");
    assert!(club.order_list().held.is_empty());
    has(&answer(&club, &unkeyed(&club, "create"), "confirm\n\nwait"), "replace those");
    answer(&club, &unkeyed(&club, "create"), "confirm\n\nalso wait");
    assert_eq!(club.orders("Ada"), "create, wait");
}

#[test]
fn held_steps_that_later_orders_replaced_are_not_put_to_the_moderator() {
    let club = Club::new("", &["Ada"]);
    unkeyed(&club, "wait");
    club.say("Ada", "create");
    assert!(!club.advance().contains("held accept"));
}

#[test]
fn an_offer_outlasts_hesitation_and_other_talk() {
    let club = Club::new("", &["Ada"]);
    let offer = club.say("Ada", "dig nrth");
    has(&answer(&club, &offer, "I suppose so"), "Did you mean");
    let plea = "Dear moderator, my mother is ill and I need more time please.";
    has(&answer(&club, &offer, plea), "To pass it on");
    answer(&club, &offer, "yes");
    assert_eq!(club.orders("Ada"), "dig north");
}
