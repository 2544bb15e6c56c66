use junkbot_rules::Request;
use junkbot_state::Source;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::{Game, Kind, Mail};
use crate::words::{self, Receipt};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Files a held mail as if its sender had confirmed it
    Accept(Which),
    /// Throws a held mail away
    Drop(Which),
}

#[derive(clap::Args)]
pub struct Which {
    /// Its number in `junkbot orders`, or a player's name for their latest
    #[arg(value_name = "NUMBER|NAME")]
    mail: String,
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = Game::open(context)?;
        let (Command::Accept(which) | Command::Drop(which)) = &self;
        let nweek = game.frontier();
        let all = &mut game.book(nweek)?.held;
        let by_name =
            || all.iter().rposition(|held| which.mail.parse().as_ref() == Ok(&held.player));
        let Some(index) =
            all.iter().position(|held| which.mail.parse() == Ok(held.id)).or_else(by_name)
        else {
            return Err(Failure::new(format!("no mail \"{}\" is held", which.mail))
                .hint("`junkbot orders` lists them"));
        };
        let held = all.remove(index);
        let (name, reading) = (&held.player, game.read(&held.text));
        let done = match self {
            Command::Drop(_) => "the held mail is dropped".into(),
            Command::Accept(_) if reading.requests.contains(&Request::Quit) => {
                game.post_to(name, Mail::new(Kind::Notice, words::farewell(name)))?;
                game.dismiss(name, true)?;
                "left the game".into()
            }
            Command::Accept(_) => {
                let filing = game.file(name, nweek, &held.text, &reading, Source::Moderator)?;
                let receipt =
                    Receipt { name, reading: &reading, filing: &filing, asides: Vec::new() };
                game.post_to(
                    name,
                    Mail::new(Kind::Receipt, words::receipt(&game.scene(), &receipt)),
                )?;
                filing.summary()
            }
        };
        game.commit()?;
        say!("{name}: {done}.");
        Ok(())
    }
}
