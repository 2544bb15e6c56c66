use crate::context::Context;
use crate::failure::Outcome;
use crate::game::{Game, Kind, Mail};
use crate::words::{self, count};

#[derive(clap::Args)]
pub struct Args {
    /// Who gets it. In nweek 1 they get the welcome
    #[arg(value_name = "NAME", required_unless_present = "all")]
    names: Vec<String>,
    /// Queues it for everyone
    #[arg(long, conflicts_with = "names")]
    all: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = Game::open(context)?;
        let mut names =
            self.names.iter().map(|name| game.named(name)).collect::<Outcome<Vec<_>>>()?;
        names.extend(game.roster.people().filter(|_| self.all).map(|member| member.name.clone()));
        names.retain(|name| {
            game.roster.get(name).is_some_and(|member| !member.addresses.is_empty())
        });
        let what = match game.nweek() - 1 {
            0 => {
                let (scene, members): (_, Vec<_>) =
                    (game.scene(), names.iter().filter_map(|n| game.roster.get(n)).collect());
                game.post_to_each(&members, |member| {
                    Mail::new(Kind::Welcome, words::welcome(&scene, member))
                })?;
                "the welcome".into()
            }
            nweek => {
                game.post_report_again(&names)?;
                format!("the report on nweek {nweek}")
            }
        };
        game.commit()?;
        say!("Queued {what} for {}.", count(names.len(), "player", "players"));
        Ok(())
    }
}
