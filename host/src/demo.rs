//! A short game between made-up players, with no server.

use chrono::TimeDelta;
use junkbot_mail::{Address, text_of};
use junkbot_report::ballot::add_ballot;
use junkbot_report::changes;
use junkbot_report::events::Narrator;
use junkbot_report::page::Page;
use junkbot_state::differences;

use crate::actions::advance::{Resolved, advance};
use crate::error::reading;
use crate::game::Game;
use crate::intake::Intake;
use crate::layout::{self, MailKind, MailName};
use crate::{Command, Host, Opening, Result};

const PLAYERS: [&str; 3] = ["Ada", "Bo", "Cy"];
/// What each made-up player writes, nweek by nweek.
const MAILS: [[&str; 3]; 3] = [
    [
        "Hello all!\nI hereby create a JunkBot.",
        "build a bot; go south; dig east; dig south",
        "create\n\nI propose that whoever digs gets 2 points.",
    ],
    [
        "dig north, then dig NE. Dig east.\nI vote for 1",
        "dig (7,2)\n1: AGAINST",
        "I dig north, hoping for treasure. Yes on 1",
    ],
    [
        "Move east, then tunnel east.\nsay Mind the roof, Bo!",
        "move SE, dig east, dig south",
        "go to (10,8)",
    ],
];

fn address(name: &str) -> Result<Address> {
    Ok(format!("{}@example.org", name.to_lowercase()).parse()?)
}

/// The last welcome or report that the game has queued for a player, as text.
fn last_mail(host: &Host, player: usize) -> Result<String> {
    let folder = host.folder()?;
    let is_it = |mail: MailName| {
        mail.member == Some(player as u32 + 1)
            && matches!(mail.kind, MailKind::Welcome | MailKind::Report)
    };
    let mut files = folder.list(layout::OUTBOX)?.into_iter();
    let file = files.rfind(|file| MailName::parse(file).is_some_and(is_it));
    let path = folder.path(layout::OUTBOX).join(file.unwrap_or_default());
    Ok(text_of(&std::fs::read(&path).map_err(reading(&path))?).unwrap_or_default())
}

/// A player's reply, which quotes the game's mail and with it the key.
fn reply(host: &Host, player: usize, orders: &str) -> Result<String> {
    let quoted: String =
        last_mail(host, player)?.lines().map(|line| format!("> {line}\n")).collect();
    let (from, to) = (address(PLAYERS[player])?, address("junk")?);
    Ok(format!(
        "From: {from}\nTo: {to}\nSubject: Re: Junk\n\n{orders}\n\nJunk <{to}> wrote:\n{quoted}"
    ))
}

fn set_up(host: &Host) -> Result {
    let mut opening = Opening::example(&address("junk")?, host.now());
    opening.rules = opening.rules.with(&["voting=true".into()])?;
    host.create(opening)?;
    let mut csv = String::from("name,email\n");
    for name in PLAYERS {
        csv += &format!("{name},{}\n", address(name)?);
    }
    host.execute(Command::ImportPlayers { csv, source: "the demo".into() }).map(drop)
}

impl Host {
    /// Starts a game in this host's folder and plays it, telling of each step.
    pub fn demo(&self) -> Result {
        let tell = |text: &str| self.observer().done(text);
        // The game began long enough ago that its last nweek has just been resolved.
        let nweeks_ago = |nweeks: usize| {
            self.at(self.dir()).with_time(Some(self.now() - TimeDelta::days(10 * nweeks as i64)))
        };
        set_up(&nweeks_ago(MAILS.len()))?;
        tell("Three made-up players get a welcome mail, and answer it.");
        for (played, mails) in MAILS.iter().enumerate() {
            let host = &nweeks_ago(MAILS.len() - played - 1);
            tell(&format!("\n=== Nweek {} ===", played + 1));
            let mut intake = Intake::open(host)?;
            for (player, orders) in mails.iter().enumerate() {
                tell(&format!(
                    "{} writes: \"{}\"",
                    PLAYERS[player],
                    orders.replace("\n\n", "\n").replace('\n', " / ")
                ));
                intake.take_new(reply(host, player, orders)?.as_bytes(), None)?;
            }
            intake.game.commit()?;
            let mut game = Game::open(host)?;
            let mut outcome = Page::default();
            let Resolved { before, events, headline, .. } = advance(&mut game)?;
            outcome.paragraph(headline);
            for event in events.iter().filter(|event| event.is_general) {
                outcome.paragraph(
                    Narrator { world: &before.world, player: event.player }.past(&event.what, None),
                );
            }
            add_ballot(&mut outcome, game.record.state(), &Default::default(), None);
            game.commit()?;
            tell(&outcome.terminal_text());
        }
        tell(&format!("\n=== Ada's report ===\n\n{}", last_mail(self, 0)?.trim_end()));
        let last = MAILS.len() as u32;
        let (a, b) = (self.state(Some(last))?, self.state(None)?);
        let diff = changes::diff(&a, &b, &differences(&a, &b));
        tell(&format!("\n=== junkbot diff {last} {} ===\n\n{diff}", last + 1));
        Ok(())
    }
}
