//! Empties the outbox.

use std::fs;
use std::io::Write;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use junkbot_mail::{Address, Courier, Delivery, Server, recipient_of};
use junkbot_report::prose::count;
use junkbot_state::Folder;

use crate::error::{reading, writing};
use crate::layout::{self, FAILED, OUTBOX, SEND_LOG, SENT};
use crate::settings::{NO_ADDRESS, Settings};
use crate::{Error, Host, Result};

const DAY: i64 = 24 * 60 * 60;

/// When mails were sent within the last day, for the provider's limits.
struct Allowance {
    log: fs::File,
    sent_today: usize,
    last_sent: Option<Instant>,
}

fn unwritable(folder: &Folder, name: &str) -> impl FnOnce(std::io::Error) -> Error + use<> {
    writing(&folder.path(name))
}

impl Allowance {
    fn load(folder: &Folder, now: DateTime<Utc>) -> Result<Allowance> {
        let times = fs::read_to_string(folder.path(SEND_LOG)).unwrap_or_default();
        let is_recent =
            |line: &&str| line.parse::<i64>().is_ok_and(|at| at > now.timestamp() - DAY);
        let recent: Vec<&str> = times.lines().filter(is_recent).collect();
        let fresh = folder.path(layout::NEW_SEND_LOG);
        let mut log = fs::File::create(&fresh).map_err(unwritable(folder, SEND_LOG))?;
        let kept = recent.iter().flat_map(|line| [line, "\n"]).collect::<String>();
        let replaced =
            log.write_all(kept.as_bytes()).and_then(|()| fs::rename(fresh, folder.path(SEND_LOG)));
        replaced.map_err(unwritable(folder, SEND_LOG))?;
        Ok(Allowance { log, sent_today: recent.len(), last_sent: None })
    }

    /// Waits until the next mail may go. Returns false if it may not go today.
    fn wait(&mut self, server: &Server) -> bool {
        if server.per_day.is_some_and(|most| self.sent_today >= most.get() as usize) {
            return false;
        }
        if let Some((rate, last)) = server.per_minute.zip(self.last_sent) {
            std::thread::sleep(
                (Duration::from_secs(60) / rate.get()).saturating_sub(last.elapsed()),
            );
        }
        self.last_sent = Some(Instant::now());
        true
    }
}

/// A mail queued before the game had its address gets it now.
fn from_today(mail: Vec<u8>, address: &Address) -> Vec<u8> {
    let text = String::from_utf8_lossy(&mail);
    let head = text.split("\r\nTo:").next().unwrap_or_default();
    match head.find(NO_ADDRESS) {
        Some(_) => text.replacen(NO_ADDRESS, address.as_str(), 1).into_bytes(),
        None => mail,
    }
}

struct Round<'a> {
    host: &'a Host,
    folder: Folder,
    settings: &'a Settings,
    sent: usize,
    /// Why mails were left for later.
    deferred: Vec<String>,
}

impl Round<'_> {
    fn move_to(&self, file: &str, dir: &str) -> Result {
        let target = format!("{dir}/{file}");
        self.folder.make_dir(dir)?;
        fs::rename(self.folder.path(OUTBOX).join(file), self.folder.path(&target))
            .map_err(unwritable(&self.folder, &target))
    }

    fn set_aside(&self, file: &str, why: &str) -> Result {
        self.move_to(file, FAILED)?;
        self.host.observer().warn(&format!("Set aside {FAILED}/{file}: {why}"));
        let name = layout::failure_reason(file);
        fs::write(self.folder.path(&name), format!("{why}\n"))
            .map_err(unwritable(&self.folder, &name))
    }

    fn deliver_all(&mut self, server: &Server, files: &[String]) -> Result {
        let mut allowance = Allowance::load(&self.folder, self.host.now())?;
        let progress = self.host.observer().start("Sending", files.len());
        let mut line: Option<Courier> = None;
        for (done, file) in files.iter().enumerate() {
            if !allowance.wait(server) {
                self.host.observer().done(&format!(
                    "The daily cap is reached: {} for a later run.",
                    count(files.len() - done, "mail waits", "mails wait")
                ));
                break;
            }
            let path = self.folder.path(OUTBOX).join(file);
            let mail = from_today(fs::read(&path).map_err(reading(&path))?, &self.settings.address);
            let Some(to) = recipient_of(&mail) else {
                self.set_aside(file, "it has no To address")?;
                continue;
            };
            let courier = match &mut line {
                Some(courier) => courier,
                None => {
                    line.insert(Courier::connect(server, self.host.dir()).map_err(Error::smtp)?)
                }
            };
            match courier.deliver(&self.settings.address, &to, &mail).map_err(Error::smtp)? {
                Delivery::Accepted => {
                    self.sent += 1;
                    self.move_to(file, SENT)?;
                    allowance.sent_today += 1;
                    let logged = allowance
                        .log
                        .write_all(format!("{}\n", self.host.now().timestamp()).as_bytes());
                    logged.map_err(unwritable(&self.folder, SEND_LOG))?;
                }
                Delivery::Rejected(why) => self.set_aside(file, &format!("{to}: {why}"))?,
                Delivery::Deferred(why) => self.deferred.push(format!("{to}: {why}")),
                _ => self.deferred.push(to.to_string()),
            }
            progress.tick();
        }
        line.into_iter().for_each(Courier::close);
        Ok(())
    }
}

impl Host {
    /// Hands the outbox to the SMTP server. Returns how many mails were in it.
    pub fn send(&self, retry_failed: bool) -> Result<usize> {
        let folder = self.own_folder()?;
        let _sending = self.lock(layout::SEND_LOCK_NAME)?;
        let game_lock = self.lock_game()?;
        let settings = self.settings()?;
        for file in if retry_failed { layout::mails_in(&folder, FAILED)? } else { Vec::new() } {
            let (from, to) = (folder.path(FAILED).join(&file), format!("{OUTBOX}/{file}"));
            folder.make_dir(OUTBOX)?;
            fs::rename(&from, folder.path(&to)).map_err(unwritable(&folder, &to))?;
            let _ = fs::remove_file(folder.path(layout::failure_reason(&file)));
        }
        let files = layout::mails_in(&folder, OUTBOX)?;
        drop(game_lock);
        if files.is_empty() {
            return Ok(0);
        }
        let server = settings.smtp.as_ref().ok_or(Error::NoSmtpForOutbox(files.len()))?;
        let mut round = Round { host: self, folder, settings, sent: 0, deferred: Vec::new() };
        let outcome = round.deliver_all(server, &files);
        if round.sent > 0 {
            self.observer().done(&format!("Sent {}.", count(round.sent, "mail", "mails")));
        }
        outcome?;
        match round.deferred.first() {
            None => Ok(files.len()),
            Some(first) => {
                Err(Error::Deferred { mails: round.deferred.len(), first: first.clone() })
            }
        }
    }
}
