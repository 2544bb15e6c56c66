//! A hundred nweeks against servers that misbehave at random.

use junkbot_rules::Name;
use junkbot_state::{Change, Folder, verify};

use crate::club::{Club, letter};
use crate::scripted::{Quirk, Servers};

const NAMES: [&str; 3] = ["Ada", "Bo", "Cy"];
const NWEEKS: u32 = 100;

fn misbehave(servers: &Servers, dice: &mut fastrand::Rng) {
    let name = NAMES[dice.usize(..3)].to_lowercase();
    match dice.u8(..12) {
        0 => servers.answer(&format!("RCPT TO:<{name}@"), b"450 4.2.0 Sp\xe4ter"),
        1 => servers.answer(&format!("RCPT TO:<{name}@"), b"421 4.7.0 Closing"),
        2 => servers.answer(&format!(".{name}@"), b""),
        3 => servers.answer(".", b"554 5.2.0 Blocked"),
        4 => servers.answer(".", b"550 5.4.5 Quota"),
        5 => servers.answer("EHLO", b""),
        6 => servers.script().imap_greeting = Some("* BYE Busy"),
        7 => servers.script().refuses_listing = true,
        _ => {}
    }
}

fn nuisance(dice: &mut fastrand::Rng) -> String {
    let name = NAMES[dice.usize(..3)];
    match dice.u8(..7) {
        0 => letter(name, "", "scrap"),
        1 => letter(name, "", &"if possible ".repeat(40)),
        2 => letter(name, "Auto-Submitted: auto-replied\n", "I am away."),
        3 => letter(name, "Content-Transfer-Encoding: base64\n", "!?*"),
        4 => letter(
            "Eve",
            "Content-Type: text/html\n",
            &("<b id=1>".repeat(2900) + &"<p>".repeat(2900)),
        ),
        5 => "From: <a@::1>\n\njoin as A\n".into(),
        _ => letter(&format!("v{}", dice.u32(..)), "", "join as V"),
    }
}

#[test]
fn every_good_order_counts_once_and_every_report_is_delivered() {
    let (servers, mut dice) = (Servers::start(), fastrand::Rng::with_seed(1));
    let settings =
        "open = true\nmoderator = 'moderator@game.test'\nschedule = '2 days'\nremind = 'never'";
    let club = Club::new(&format!("{settings}\n{}{}", servers.smtp, servers.imap), &NAMES);
    club.host().run().unwrap();
    let quirks = [Quirk::NoBody, Quirk::Nil, Quirk::No, Quirk::Bye, Quirk::Garbage];
    let (mut expected, mut good_mails, mut failed_runs) = (Vec::new(), Vec::new(), 0);
    for nweek in 1..=NWEEKS {
        for name in NAMES {
            // Any mail with a good key will do, and a second set of orders replaces the first.
            let keyed = servers
                .delivered_to(name)
                .into_iter()
                .rfind(|mail| mail.header("Auto-Submitted") == "auto-generated");
            let waits: Vec<usize> = (0..dice.usize(1..3)).map(|_| dice.usize(1..20)).collect();
            for count in &waits {
                let mail = keyed.as_ref().unwrap().reply(name, &format!("wait {count}"));
                good_mails.push(mail.lines().nth(2).unwrap().replace("Message-ID: ", ""));
                for _ in 0..if dice.u8(..10) == 0 { 2 } else { 1 } {
                    let quirk = (dice.u8(..4) == 0).then(|| quirks[dice.usize(..quirks.len())]);
                    servers.post_in(
                        if dice.u8(..6) == 0 { "Bulk" } else { "INBOX" },
                        mail.clone(),
                        quirk,
                    );
                }
            }
            expected.push((nweek, name.parse::<Name>().unwrap(), waits[waits.len() - 1]));
            if dice.u8(..3) == 0 {
                servers.post(nuisance(&mut dice), None);
            }
        }
        // The trouble lasts past the deadline, and ends within the day.
        club.now.set(club.status().deadline.unwrap());
        misbehave(&servers, &mut dice);
        failed_runs += usize::from(club.host().run().is_err());
        servers.heal();
        club.wait_hours(3);
        club.host().run().unwrap();
        assert_eq!(club.status().nweek, nweek + 1);
    }
    assert!(failed_runs > 30, "only {failed_runs} runs failed");

    let mut played = Vec::new();
    verify(&Folder::at(club.path("")), |moment| {
        if let Change::Advance(advance) = &moment.entry.change {
            played.extend(
                advance
                    .orders
                    .iter()
                    .map(|filed| (moment.entry.nweek, filed.player.clone(), filed.steps.len())),
            );
        }
        Ok(())
    })
    .unwrap();
    played.sort();
    assert_eq!(played, expected);
    for name in NAMES {
        let subjects = servers.delivered_to(name).into_iter().map(|mail| mail.header("Subject"));
        let reports = subjects.filter_map(|subject| {
            subject.strip_prefix("Junk: Report on nweek ")?.split(';').next()?.parse().ok()
        });
        assert_eq!(reports.collect::<Vec<u32>>(), Vec::from_iter(1..=NWEEKS));
    }
    let answered: Vec<_> =
        servers.script().delivered.iter().map(|mail| mail.header("In-Reply-To")).collect();
    for id in good_mails {
        assert_eq!(answered.iter().filter(|answer| **answer == id).count(), 1, "{id}");
    }
    assert_eq!((club.status().outbox, club.status().failed), (0, 0));
}
