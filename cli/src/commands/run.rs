use std::time::Duration;

use crate::carry;
use crate::context::Context;
use crate::failure::Outcome;
use crate::game::Game;
use crate::settings::Settings;
use crate::words::count;

/// A provider may lock an account that is tried with a wrong password every minute.
const REST_AFTER_REFUSAL: u32 = 15;

#[derive(clap::Args)]
pub struct Args {
    /// Keeps going, as a service
    #[arg(long)]
    watch: bool,
    /// How often to look for mail while watching
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "watch", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    every: u32,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        if !self.watch {
            return run_once(context);
        }
        Settings::load(&context.own_folder()?)?;
        say!(
            "Watching the game, every {}. Ctrl-C is safe at any time.",
            count(self.every as usize, "second", "seconds")
        );
        let mut last_failure = None;
        loop {
            let failure = run_once(context).err();
            let is_refusal =
                failure.as_ref().is_some_and(|failure| failure.message.contains("login failed"));
            let failure = failure.map(|failure| failure.to_string());
            match &failure {
                _ if failure == last_failure => {}
                Some(failure) => note!("{} {failure}", context.now().format("%F %R UTC")),
                None => note!("{} All is well again.", context.now().format("%F %R UTC")),
            }
            last_failure = failure;
            let rounds = if is_refusal { REST_AFTER_REFUSAL } else { 1 };
            std::thread::sleep(Duration::from_secs((self.every * rounds).into()));
        }
    }
}

/// Prints nothing when there is nothing to do, so that cron stays quiet.
fn run_once(context: &Context) -> Outcome {
    let folder = context.own_folder()?;
    let _running = folder.lock("run", context.patience())?;
    // Read before fetching, so that all mail from before this time has been seen.
    let started = context.now();
    let played =
        carry::fetch(context, crate::console::result).and_then(|()| keep_time(context, started));
    let sent = match Settings::load(&folder)?.smtp {
        Some(_) => carry::send(context, false).map(drop),
        None => {
            if let waiting @ 1.. = folder.list("outbox").map_or(0, |files| files.len()) {
                let waiting = count(waiting, "mail waits", "mails wait");
                note!("{waiting} in outbox/, as game.toml names no SMTP server.");
            }
            Ok(())
        }
    };
    if let (Err(_), Err(also)) = (&played, &sent) {
        note!("{also}");
    }
    played.and(sent)
}

fn keep_time(context: &Context, fetched: chrono::DateTime<chrono::Utc>) -> Outcome {
    let mut game = Game::open(context)?;
    let done = if game.is_due(fetched)? {
        game.advance()?.digest.terminal_text()
    } else if game.ledger.clock.has_moved {
        game.announce_deadline(None)?;
        game.remind()?;
        game.scene().deadline_sentence()
    } else if let Some(reminded) = game.remind()? {
        format!("Reminded {}.", count(reminded, "player", "players"))
    } else {
        return Ok(());
    };
    game.commit()?;
    say!("{done}");
    Ok(())
}
