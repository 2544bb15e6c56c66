//! The game running itself: fetch, keep time, send.

use std::convert::Infallible;
use std::time::Duration;

use chrono::{DateTime, Utc};
use junkbot_mail::Stage;
use junkbot_report::prose::count;

use crate::actions::advance::advance;
use crate::actions::deadline;
use crate::game::Game;
use crate::transport::fetch;
use crate::{Error, Host, Result, layout};

/// A provider may lock an account that is tried with a wrong password every minute.
const ROUNDS_AFTER_FAILED_LOGIN: u32 = 15;

impl Host {
    /// Tells of nothing when there is nothing to do, so that cron stays quiet.
    pub fn run(&self) -> Result {
        let _running = self.lock(layout::RUN_LOCK_NAME)?;
        // Read before fetching, so that all mail from before this time has been seen.
        let started = self.now();
        let played = fetch(self).and_then(|()| keep_time(self, started));
        let sent = if self.settings()?.smtp.is_some() {
            self.send(false).map(drop)
        } else {
            if let waiting @ 1.. = self.folder()?.list(layout::OUTBOX).map_or(0, |all| all.len()) {
                let waiting = count(waiting, "mail waits", "mails wait");
                self.observer()
                    .warn(&format!("{waiting} in outbox/, as game.toml names no SMTP server."));
            }
            Ok(())
        };
        if let (Err(_), Err(also)) = (&played, &sent) {
            self.observer().error("", also);
        }
        played.and(sent)
    }

    /// Runs again and again. An error is told once, and so is its end.
    pub fn watch(&self, every: Duration) -> Result<Infallible> {
        self.own_folder()?;
        self.settings()?;
        let seconds = count(every.as_secs() as usize, "second", "seconds");
        self.observer()
            .done(&format!("Watching the game, every {seconds}. Ctrl-C is safe at any time."));
        let mut last_message = None;
        loop {
            let error = self.at(self.dir()).run().err();
            let message = error.as_ref().map(Error::to_string);
            let time = self.now().format("%F %R UTC ").to_string();
            match &error {
                _ if message == last_message => {}
                Some(error) => self.observer().error(&time, error),
                None => self.observer().warn(&format!("{time}All is well again.")),
            }
            last_message = message;
            std::thread::sleep(every * rounds_to_wait(error.as_ref()));
        }
    }
}

fn rounds_to_wait(error: Option<&Error>) -> u32 {
    match error {
        Some(Error::Server { trouble, .. }) if trouble.stage == Stage::Login => {
            ROUNDS_AFTER_FAILED_LOGIN
        }
        _ => 1,
    }
}

fn keep_time(host: &Host, fetched: DateTime<Utc>) -> Result {
    let mut game = Game::open(host)?;
    let done = if deadline::is_due(&mut game, fetched)? {
        advance(&mut game)?.digest.terminal_text()
    } else if game.clock.has_moved() {
        deadline::announce(&mut game, None)?;
        deadline::remind(&mut game)?;
        game.info().deadline_sentence()
    } else if let Some(reminded) = deadline::remind(&mut game)? {
        format!("Reminded {}.", count(reminded, "player", "players"))
    } else {
        return Ok(());
    };
    game.commit()?;
    host.observer().done(&done);
    Ok(())
}
