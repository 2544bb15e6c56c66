use serde_json::json;

use crate::console;
use crate::context::Context;
use crate::failure::Outcome;
use crate::game::Game;
use crate::page::Page;
use crate::words::{count, listed};

#[derive(clap::Args)]
pub struct Args {
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = Game::open_as_recorded(context)?;
        let missing = game.silent_people()?;
        let held = game.book(game.frontier())?.held.len();
        let mails = |dir| {
            game.folder.list(dir).map(|files| files.iter().filter(|f| f.ends_with(".eml")).count())
        };
        let (outbox, failed) = (mails("outbox")?, mails("failed")?);
        let (scene, players) = (game.scene(), game.state.world.players().len());
        if self.json {
            console::json(&json!({
                "nweek": game.nweek(), "deadline": scene.deadline, "paused": game.ledger.clock.paused.is_some(),
                "reopened": game.is_reopened(), "over": game.is_over(), "players": players,
                "missing": missing, "held": held, "outbox": outbox, "failed": failed, "notes": game.ledger.notes,
            }));
            return Ok(());
        }
        let mut page = Page::default();
        let clock = match scene.board.verdict() {
            Some(verdict) => verdict,
            None if game.is_reopened() => {
                format!("Nweek {} is reopened, and waits for `junkbot advance`.", game.nweek())
            }
            None if scene.deadline.is_none() => {
                format!("Nweek {} is paused until `junkbot resume`.", game.nweek())
            }
            None => scene.deadline_sentence(),
        };
        page.paragraph(format!(
            "{clock}\n{}; missing orders: {}.",
            count(players, "player", "players"),
            listed(&missing, 20)
        ));
        let mut chores: Vec<String> = game
            .tampering()
            .map(|fault| fault.to_string().replace('\n', "; "))
            .into_iter()
            .collect();
        let mails = |number| count(number, "mail is", "mails are");
        chores.extend(
            scene
                .deadline
                .filter(|due| *due < game.now)
                .map(|_| "The deadline has passed: `junkbot run` resolves the nweek.".into()),
        );
        chores
            .extend((outbox > 0).then(|| format!("{} in outbox/: `junkbot send`.", mails(outbox))));
        chores.extend((failed > 0).then(|| {
            format!("{} in failed/, with the reason: `junkbot send --retry`.", mails(failed))
        }));
        chores.extend((held > 0).then(|| format!("{} held: `junkbot orders`.", mails(held))));
        chores.extend(game.ledger.notes.iter().cloned());
        page.section("To look at", chores);
        say!("{}", page.terminal_text());
        Ok(())
    }
}
