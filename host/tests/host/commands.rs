//! The moderator's commands and their errors, as values.

use junkbot_host::{Command, Error, Extension, Reply, SettingsFault};

use crate::club::{Club, has, letter};

fn deadline(club: &Club) -> Option<String> {
    club.status().deadline.map(|time| time.format("%d %H:%M").to_string())
}

#[test]
fn the_clock_keeps_the_time_that_was_left() {
    let club = Club::new("", &["Ada"]);
    club.wait_hours(24);
    club.does(Command::Pause { why: Some("Holidays".into()) });
    has(&club.last_to("Ada").text(), "Holidays");
    club.wait_hours(48);
    club.does(Command::Extend { extension: Extension::By("6 hours".into()), why: None });
    assert_eq!(deadline(&club), None);
    club.does(Command::Resume { why: None });
    assert_eq!(deadline(&club).unwrap(), "13 18:00");
}

#[test]
fn run_reminds_once_and_resolves_when_due() {
    let club = Club::new("", &["Ada", "Bo"]);
    club.say("Ada", "create");
    for (hours, nweek, mails_to_bo) in [(24, 1, 1), (8 * 24, 1, 2), (1, 1, 2), (23, 2, 3)] {
        club.wait_hours(hours);
        club.host().run().unwrap();
        assert_eq!((club.status().nweek, club.mails_to("Bo").len()), (nweek, mails_to_bo));
    }
}

#[test]
fn held_mail_is_filed_by_accepting_it() {
    let club = Club::new("", &["Ada"]);
    club.receive("Ada", &letter("Ada", "", "create"));
    assert_eq!(club.orders("Ada"), "");
    club.does(Command::AcceptHeld("ada".into()));
    assert_eq!((club.orders("Ada").as_str(), club.status().held), ("create", 0));
}

#[test]
fn a_refusal_says_its_kind_and_changes_nothing() {
    let club = Club::new("", &["Ada"]);
    let refusal = |command| club.host().execute(command).err().unwrap();
    assert!(matches!(
        refusal(Command::Undo { nweek: None, why: "x".into() }),
        Error::NothingToUndo
    ));
    assert!(matches!(
        refusal(Command::Rekey { name: "Adaa".into() }),
        Error::UnknownPlayer { likely: Some(name), .. } if name == "Ada"
    ));
    club.advance();
    club.does(Command::Undo { nweek: Some(1), why: "x".into() });
    assert!(matches!(refusal(Command::Pause { why: None }), Error::Reopened(1)));
    assert_eq!(club.files("history").len(), 4);
}

#[test]
fn faulty_orders_are_filed_up_to_the_fault() {
    let club = Club::new("", &["Ada"]);
    let submit =
        Command::Submit { name: "Ada".into(), text: "create\ndig".into(), source: "x".into() };
    let reply = club.host().execute(submit).unwrap();
    assert!(matches!(reply, Reply::PartlyDone(_, Error::FaultyOrders { .. })));
    assert_eq!(club.orders("Ada"), "create");
}

#[test]
fn a_mistake_in_the_settings_is_sorted_by_its_key() {
    let club = Club::new("", &[]);
    for (text, expected) in [
        ("OPN = true", SettingsFault::UnknownKey { likely: Some("open") }),
        ("port = 25", SettingsFault::AboveServers),
        ("[imap]\nhost = 'h'\nmaildir = 'x'", SettingsFault::BelowServers("maildir".into())),
        ("[imap]\nhost = 'h'\nPassword = 'x'", SettingsFault::Password),
        ("open = 'unknown field `password`'", SettingsFault::Value),
        ("open =", SettingsFault::Syntax),
    ] {
        std::fs::write(club.path("game.toml"), format!("address = 'a@b.test'\n{text}")).unwrap();
        let error = club.host().execute(Command::Status).err().unwrap();
        assert!(matches!(&error, Error::Settings { fault, .. } if *fault == expected), "{error:?}");
    }
}

#[test]
fn a_name_must_show_and_must_not_look_like_another() {
    let club = Club::new("", &["Ada"]);
    let add = |name: &str| {
        club.host()
            .execute(Command::AddPlayer { name: name.into(), addresses: Vec::new(), house: None })
            .err()
    };
    assert!(add("Bo \u{2764}\u{fe0f}").is_none());
    for twin in [
        "Ada\u{fe0f}",
        "A\u{2063}da",
        "Ada\u{3164}",
        "Ada\u{e0041}",
        "Bo \u{2764}",
        "Bo \u{200b} \u{2764}",
    ] {
        assert!(matches!(add(twin), Some(Error::NameTaken(_))), "{twin:?}");
    }
    for blank in ["\u{3164}", "\u{2800}\u{2800}", "\u{115f}\u{fe00}"] {
        assert!(matches!(add(blank), Some(Error::Name(_))), "{blank:?}");
    }
}
