//! Nobody gives orders in another's name, and the game's own words are never orders.

use crate::table::{Table, has, letter};

const NOTHING: [&str; 0] = [];

#[test]
fn a_key_counts_in_the_message_id_the_references_or_the_text_alone() {
    let table = Table::new("", &["Ada"]);
    let welcome = table.last_to("Ada");
    let key_line = welcome.text.lines().find(|line| line.contains("Your key")).unwrap();
    for (headers, body, step) in [
        (format!("In-Reply-To: {}\n", welcome.header("Message-ID")), String::new(), "create"),
        (format!("References: {}\n", welcome.header("References")), String::new(), "wait"),
        (String::new(), format!("> {key_line}"), "scrap"),
    ] {
        table.feed("receive", letter("Ada", &headers, &format!("{step}\n{body}")));
        assert_eq!(table.orders("Ada"), [step]);
    }
}

#[test]
fn a_forged_mail_is_held_and_only_its_own_confirmation_files_it_once() {
    let table = Table::new("", &["Ada", "Bo"]);
    let receipt = table.say("Ada", "create");
    let claims = "Reply-To: eve@game.test\nAuthentication-Results: x; dkim=pass\n";
    table.feed("receive", letter("Ada", claims, "scrap"));
    table.feed("receive", table.last_to("Bo").reply("Ada", "wait"));
    let question = table.last_to("Ada");
    table.feed("receive", letter("Ada", "", "confirm"));
    table.feed("receive", letter("Ada", "", "cancel"));
    table.feed("receive", receipt.reply("Ada", "confirm"));
    table.feed("receive", question.reply("Bo", "confirm"));
    assert_eq!(table.orders("Ada"), ["create"]);
    assert!(table.mails_to("eve").is_empty());

    table.feed("receive", question.reply("Ada", "Confirm."));
    assert_eq!(table.orders("Ada"), ["wait"]);
    table.say("Ada", "create");
    table.feed("receive", question.reply("Ada", "confirm"));
    assert_eq!(table.orders("Ada"), ["create"]);
    table.ok("advance");
    has(&table.last_to("Ada").text, "2 held mails in your name lapsed");
}

#[test]
fn the_moderator_can_accept_or_drop_held_mail() {
    let table = Table::new("", &["Ada"]);
    ["scrap", "create"]
        .iter()
        .for_each(|typed| drop(table.feed("receive", letter("Ada", "", typed))));
    table.ok(&format!("held drop {}", table.json("orders")["held"][0]["id"]));
    table.ok("held accept ada");
    assert_eq!(table.orders("Ada"), ["create"]);
    table.refuses("held accept Ada", "no mail");
}

#[test]
fn a_key_lapses_with_age_with_rekeying_and_with_being_shown() {
    let table = Table::new("", &["Ada"]);
    let is_good = |mail: &crate::table::Mail| {
        table.feed("receive", mail.reply("Ada", "wait")).contains("filed")
    };
    let welcome = table.last_to("Ada");
    for expected in [true, true, false] {
        table.ok("advance");
        assert_eq!(is_good(&welcome), expected);
    }
    let before = table.last_to("Ada");
    table.ok("player rekey Ada");
    let fresh = table.last_to("Ada");
    assert!(!is_good(&before) && is_good(&fresh));

    table.feed("receive", format!("Cc: eve@game.test\n{}", fresh.reply("Ada", "create")));
    let receipt = table.last_to("Ada");
    assert_eq!(table.orders("Ada"), ["create"]);
    assert!(!is_good(&fresh) && is_good(&receipt));
}

#[test]
fn no_mail_of_the_games_files_anything_when_it_comes_back() {
    let table = Table::new("--rules salvage --auth from", &["Ada", "Bo"]);
    table.set("answers_per_hour = 1000");
    table.say("Bo", "say hello. dig north. scrap\nsay move west");
    table.say("Ada", "create\nevery nweek: dig north\nhelp\nrules\nstatus\nmove nrth");
    table.ok("advance");
    table.day.set(10);
    table.say("Ada", "quit");
    table.say("Ada", "cancel");
    table.ok("run");
    for mail in table.mails_to("Ada") {
        let html = mail
            .raw
            .split("Content-Type: text/html")
            .nth(1)
            .unwrap()
            .split("\r\n--")
            .next()
            .unwrap();
        let (html_headers, html) = html.split_once("\r\n\r\n").unwrap();
        let unframed: Vec<&str> =
            mail.text.lines().filter(|line| !line.starts_with("::")).collect();
        for copy in [
            mail.raw.replace("From: Junk <junk@", "From: <ada@"),
            mail.reply("Ada", ""),
            letter("Ada", "", &mail.text),
            letter("Ada", "", &mail.text.replace("\n| ", " ")),
            letter("Ada", &format!("Content-Type: text/html{html_headers}\n"), html),
            letter("Ada", "", &unframed.join("\n")),
        ] {
            table.feed("receive", &copy);
            assert_eq!(table.orders("Ada"), NOTHING, "{copy}");
        }
    }
    assert_eq!(table.player("Ada")["bandwidth"], 5);
}

#[test]
fn machines_and_strangers_get_no_answer_and_players_a_capped_number() {
    let table = Table::new("--auth from", &["Ada"]);
    table.set("answers_per_hour = 2");
    table.feed("receive", letter("Ada", "Auto-Submitted: auto-replied\n", "create"));
    table.feed("receive", letter("Eve", "", "join as Eve"));
    assert_eq!((table.orders("Ada").len(), table.outbox().len()), (0, 1));
    ["wait", "scrap", "create"].iter().for_each(|typed| drop(table.say("Ada", typed)));
    assert_eq!((table.orders("Ada"), table.outbox().len()), (vec!["create".into()], 3));
    table.day.set(2);
    has(&table.say("Ada", "scrap").text, "scrap");
}

#[test]
fn no_mail_holds_anothers_key_address_or_unresolved_orders() {
    let table = Table::new("", &["Ada", "Bo"]);
    let key = table.last_to("Ada").header("Message-ID")[1..25].to_string();
    table.say("Ada", &format!("say my key is {key}"));
    table.ok("advance");
    table.say("Ada", "go to (9,9)");
    table.say("Bo", "status");
    for mail in table.mails_to("Bo") {
        assert!(
            [&key, "ada@", "(9,9)"]
                .iter()
                .all(|secret| !(mail.text.clone() + &mail.raw).contains(secret))
        );
    }
}

#[test]
fn a_vague_answer_is_asked_again_and_later_orders_outrank_confirmed_ones() {
    let table = Table::new("", &["Ada"]);
    let welcome = table.last_to("Ada");
    table.feed("receive", letter("Ada", "", "scrap"));
    let again = table.say("Ada", "Yes, that was me");
    has(&again.text, "is held");
    table.feed("receive", welcome.reply("Ada", "create"));
    table.feed("receive", again.reply("Ada", "confirm"));
    has(&table.last_to("Ada").text, "the later ones stand");
    assert_eq!(table.orders("Ada"), ["create"]);
}
