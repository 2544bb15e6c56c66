//! A stalled game says so, and a wrong clock does not strand it.

use junkbot_host::{Command, Extension};

use crate::club::{Club, has};
use crate::scripted::Servers;

fn deadline(club: &Club) -> String {
    club.status().deadline.unwrap().format("%F %H").to_string()
}

#[test]
fn what_keeps_failing_is_in_the_status_and_is_mailed_once_a_day() {
    let servers = Servers::start();
    let club = Club::new(
        &format!("moderator = 'moderator@game.test'\n{}{}", servers.smtp, servers.imap),
        &[],
    );
    servers.script().imap_greeting = Some("* BYE Too many connections");
    for (hours, alerts) in [(0, 0), (1, 1), (12, 1), (11, 1), (1, 2)] {
        club.wait_hours(hours);
        assert!(club.host().run().is_err());
        assert_eq!(servers.delivered_to("moderator").len(), alerts);
    }
    for text in [club.status().stalled.concat(), servers.delivered_to("moderator")[0].text()] {
        has(&text, "has failed since 2027-01-01 12:00 UTC");
        has(&text, "Too many connections");
    }
    servers.heal();
    club.host().run().unwrap();
    assert_eq!(club.status().stalled, [""; 0]);
}

#[test]
fn the_moderator_is_told_even_if_the_game_cannot_be_opened() {
    let servers = Servers::start();
    let club = Club::new(&format!("moderator = 'moderator@game.test'\n{}", servers.smtp), &[]);
    std::fs::write(club.path("private/roster.json"), "{").unwrap();
    for _ in 0..2 {
        assert!(club.host().run().is_err());
        club.wait_hours(2);
    }
    has(&servers.delivered_to("moderator")[0].text(), "Resolving the nweek has failed");
}

#[test]
fn failing_to_send_is_in_the_status() {
    let (servers, club) = Servers::sending("", &["Ada"]);
    servers.answer("MAIL", b"550 5.7.1 Account locked");
    assert!(club.host().run().is_err());
    has(&club.status().stalled[0], "Sending mail has failed");
}

#[test]
fn a_run_years_ahead_does_not_strand_the_deadline() {
    let club = Club::new("", &["Ada"]);
    for hours in [80_000, 24 - 80_000] {
        club.wait_hours(hours);
        club.host().run().unwrap();
    }
    assert_eq!((club.status().nweek, deadline(&club)), (2, "2027-01-12 12".into()));
    has(&club.last_to("Ada").header("Subject"), "New deadline");
    has(&club.status().notes[0], "clock has jumped");
}

#[test]
fn a_run_years_behind_cuts_no_nweek_short() {
    let club = Club::new("", &["Ada"]);
    club.advance();
    for hours in [-80_000, 80_001] {
        club.wait_hours(hours);
        club.host().run().unwrap();
    }
    assert_eq!((club.status().nweek, deadline(&club)), (2, "2027-01-11 12".into()));
}

#[test]
fn a_deadline_set_while_paused_stays_where_it_was_put() {
    for (hours, expected) in [(100, "2027-01-20 00"), (500, "2027-01-24 08")] {
        let club = Club::new("", &["Ada"]);
        club.does(Command::Pause { why: None });
        let extension = Extension::Until("2027-01-20T00:00:00Z".parse().unwrap());
        has(&club.does(Command::Extend { extension, why: None }), "Wednesday 20 January");
        club.wait_hours(hours);
        club.does(Command::Resume { why: None });
        assert_eq!(deadline(&club), expected);
    }
}

#[test]
fn a_game_that_is_left_reopened_tells_the_moderator_at_its_deadline() {
    let club = Club::new("moderator = 'moderator@game.test'", &["Ada"]);
    club.advance();
    club.does(Command::Undo { nweek: None, why: "test".into() });
    for (hours, is_told) in [(1, false), (24 * 11, true)] {
        club.wait_hours(hours);
        club.host().run().unwrap();
        let mails = club.mails_to("moderator");
        assert_eq!(mails.iter().any(|mail| mail.text().contains("still reopened")), is_told);
    }
}
