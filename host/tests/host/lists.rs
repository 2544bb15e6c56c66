//! Mailing lists and plus addresses. The headers are made up, after those of the list managers.

use crate::club::{Club, has, letter};

const LIST: &str = "list = \"club@game.test\"";

fn post(name: &str, text: &str) -> String {
    letter(name, "List-Post: <mailto:club@game.test>\n", text).replace("To: junk@", "To: club@")
}

#[test]
fn a_post_counts_by_its_author_where_the_list_has_rewritten_from() {
    for author in [
        "From: Ada via Club <club@game.test>\nX-Original-From: Ada <ada@game.test>",
        "From: Ada via Club <club@game.test>\nReply-To: ada@game.test",
        "From: Ada via Club <club@game.test>\nReply-To: club@game.test\nCc: Bo <bo@game.test>, Ada <ada@game.test>",
        "From: ada@game.test.INVALID",
    ] {
        let club = Club::new(LIST, &["Ada", "Bo"]);
        club.receive("Ada", &post("Ada", "create").replace("From: ada@game.test", author));
        assert_eq!([club.orders("Ada"), club.orders("Bo")], ["create", ""], "{author}");
    }
}

#[test]
fn a_post_through_another_list_needs_a_key() {
    let club = Club::new(LIST, &["Ada"]);
    club.receive("Ada", &post("Ada", "create").replace("club@", "clubhouse@"));
    assert_eq!((club.orders("Ada"), club.status().held), (String::new(), 1));
}

#[test]
fn a_mail_to_both_the_list_and_the_game_counts_once_whichever_comes_first() {
    for (has_key, is_direct_first) in [(true, true), (true, false), (false, true), (false, false)] {
        let club = Club::new(LIST, &["Ada"]);
        let mail = if has_key {
            club.last_to("Ada").reply("Ada", "wait")
        } else {
            letter("Ada", "", "wait")
        };
        let direct = mail.replace("\nTo:", "\nCc: club@game.test\nTo:");
        let mut copies = [format!("List-Id: <club.game.test>\n{direct}\n-- \nfooter\n"), direct];
        copies.rotate_left(usize::from(is_direct_first));
        copies.iter().for_each(|copy| drop(club.receive("Ada", copy)));
        assert_eq!((club.orders("Ada"), club.mails_to("Ada").len()), ("wait".into(), 2));
    }
}

#[test]
fn chat_gets_no_answer_and_a_post_cannot_do_what_is_private() {
    let club = Club::new(LIST, &["Ada", "Bo"]);
    for chat in ["What are the rules?", "unsubscribe", "Yes, good idea!"] {
        club.receive("Ada", &post("Ada", chat));
    }
    assert_eq!(club.mails_to("Ada").len(), 1);
    let receipt = club.receive("Ada", &post("Ada", "add address eve@game.test\n\ntell Bo: hi"));
    has(&receipt.text(), "A post to the list cannot");
    assert!(club.mails_to("Bo").len() == 1 && !receipt.text().contains("eve@"));
}

#[test]
fn mail_to_another_tag_is_passed_over_unless_it_has_this_games_key() {
    let club = Club::new("", &["Ada"]);
    let retag = |mail: String| mail.replace("To: junk@", "To: junk+speed@");
    let hidden = letter(
        "Ada",
        "X-Original-To: junk+speed@game.test\nDelivered-To: junk@game.test\n",
        "wait",
    );
    for mail in [
        retag(letter("Ada", "", "wait")),
        retag(letter("Eve", "", "hi")),
        hidden.replacen("To: junk@game.test", "To: x:;", 1),
    ] {
        club.receive("Ada", &mail);
    }
    assert!(club.mails_to("Ada").len() == 1 && club.status().notes.is_empty());
    let receipt = club.receive("Ada", &retag(club.last_to("Ada").reply("Ada", "create")));
    assert!(club.orders("Ada") == "create" && !receipt.text().contains("other people"));
}

#[test]
fn a_post_that_corrects_an_earlier_one_is_offered() {
    let club = Club::new(LIST, &["Ada"]);
    club.receive("Ada", &post("Ada", "dig north"));
    club.receive("Ada", &post("Ada", "Sorry, I meant dig south instead."));
    assert_eq!(club.orders("Ada"), "dig north");
    club.say("Ada", "yes");
    assert_eq!(club.orders("Ada"), "dig south");
}
