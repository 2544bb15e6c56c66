use std::path::PathBuf;

use chrono::TimeDelta;
use junkbot_engine::Grid;
use junkbot_mail::{Address, text_of};
use junkbot_rules::{Name, Ruleset};
use junkbot_state::differences;

use crate::context::Context;
use crate::desk::Desk;
use crate::failure::{Failure, Outcome};
use crate::game::{Game, Opening, Queued};
use crate::input::unreadable;
use crate::settings::{self, Auth, DEFAULT_SCHEDULE};

const SECRET: &str = "example";
const PLAYERS: [&str; 3] = ["Ada", "Bo", "Cy"];
/// What each made-up player writes, nweek by nweek.
const MAILS: [[&str; 3]; 3] = [
    [
        "Hello all!\nI hereby create a JunkBot.",
        "build a bot; go south; dig east; dig south",
        "create",
    ],
    ["dig north, then dig NE. Dig east.", "dig (7,2)", "I dig north, hoping for treasure"],
    [
        "Move east, then tunnel east.\nsay Mind the roof, Bo!",
        "move SE, dig east, dig south",
        "go to (10,8)",
    ],
];

#[derive(clap::Args)]
pub struct Args {
    /// Where to keep the game [default: a new temporary folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

fn address(name: &str) -> Outcome<Address> {
    format!("{}@example.org", name.to_lowercase()).parse().map_err(Failure::new)
}

/// The last mail of a kind that the game has queued for a player, as text.
fn last_mail(context: &Context, player: usize, kinds: &[&str]) -> Outcome<String> {
    let folder = context.folder()?;
    let is_it = |file: &String| {
        Queued::named(file)
            .is_some_and(|m| m.member as usize == player + 1 && kinds.contains(&m.kind))
    };
    let file = folder.list("outbox")?.into_iter().rfind(is_it).unwrap_or_default();
    let path = folder.path("outbox").join(file);
    Ok(text_of(&std::fs::read(&path).map_err(|cause| unreadable(&path, cause))?)
        .unwrap_or_default())
}

/// A player's reply, which quotes the game's mail and with it the key.
fn reply(context: &Context, player: usize, orders: &str) -> Outcome<Vec<u8>> {
    let quoted: String = last_mail(context, player, &["welcome", "report"])?
        .lines()
        .map(|line| format!("> {line}\n"))
        .collect();
    let (from, to) = (address(PLAYERS[player])?, address("junk")?);
    Ok(format!(
        "From: {from}\nTo: {to}\nSubject: Re: Junk\n\n{orders}\n\nJunk <{to}> wrote:\n{quoted}"
    )
    .into_bytes())
}

fn set_up(context: &Context) -> Outcome {
    let opening = Opening {
        grid: Grid::starting(),
        rules: Ruleset::junk(),
        dice_secret: SECRET.into(),
        start: context.now(),
        settings: settings::template(&address("junk")?, Auth::Key, DEFAULT_SCHEDULE, "UTC"),
    };
    Game::create(context, opening)?;
    let mut game = Game::open(context)?;
    let names: Vec<Name> = PLAYERS.iter().filter_map(|name| name.parse().ok()).collect();
    for name in &names {
        game.roster.add(name.clone(), vec![address(name.as_str())?], None);
    }
    game.admit(names, false)?;
    game.commit()
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let temporary =
            || tempfile::Builder::new().prefix("junkbot-demo-").tempdir().map(|dir| dir.keep());
        let dir = self.folder.map_or_else(temporary, Ok);
        let dir = dir.map_err(|cause| {
            Failure::new(format!("cannot make a temporary folder: {cause}"))
                .hint("name one: junkbot demo DIR")
        })?;
        // The game began long enough ago that its last nweek has just been resolved.
        let days_ago = |days: usize| Context {
            now: Some(context.now() - TimeDelta::days(days as i64)),
            ..context.at(&dir)
        };
        set_up(&days_ago(10 * MAILS.len()))?;
        say!("Three made-up players get a welcome mail, and answer it.");
        for (played, mails) in MAILS.iter().enumerate() {
            let context = &days_ago(10 * (MAILS.len() - played - 1));
            say!("\n=== Nweek {} ===", played + 1);
            let mut desk = Desk::open(context)?;
            for (player, orders) in mails.iter().enumerate() {
                say!("{} writes: \"{}\"", PLAYERS[player], orders.replace('\n', " / "));
                desk.take(&reply(context, player, orders)?)?;
            }
            desk.game.commit()?;
            let mut game = Game::open(context)?;
            let digest = game.advance()?.digest;
            game.commit()?;
            digest.terminal_text().split("\nOrders").take(1).for_each(|outcome| say!("{outcome}"));
        }
        let context = &context.at(&dir);
        say!("\n=== Ada's report ===\n\n{}", last_mail(context, 0, &["report"])?.trim_end());
        let last = MAILS.len() as u32;
        let (a, b) = (context.folder()?.state(last)?, context.folder()?.state(last + 1)?);
        say!(
            "\n=== junkbot diff {last} {} ===\n\n{}",
            last + 1,
            super::diff::in_words(&a, &b, &differences(&a, &b))
        );
        say!(
            "\n=== What to try next ===\n\n\
             The game is in {0}. Its mails are in outbox/, and any mail program opens them.\n\n  \
             cd {0}\n  echo 'go to (5,1)' | junkbot submit Ada\n  junkbot advance\n  junkbot show\n  \
             junkbot publish site     then open site/index.html\n\n\
             `junkbot new DIR` starts a game of your own.",
            super::new::typed(&dir)
        );
        Ok(())
    }
}
