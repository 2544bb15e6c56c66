//! Empties the outbox.

use std::fs;
use std::io::Write;
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use junkbot_mail::{Address, Courier, Delivery, Server, recipient_of};
use junkbot_state::{Error, Folder};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::input::unreadable;
use crate::progress::Progress;
use crate::settings::{NO_ADDRESS, Settings};
use crate::words::count;

const SEND_LOG: &str = "private/sent.log";
const DAY: i64 = 24 * 60 * 60;

/// When mails were sent within the last day, for the provider's limits.
struct Allowance {
    log: fs::File,
    sent_today: usize,
    last_sent: Option<Instant>,
}

fn unwritable(folder: &Folder, name: &str) -> impl FnOnce(std::io::Error) -> Failure {
    let path = folder.path(name);
    |cause| Error::Write { path, cause }.into()
}

impl Allowance {
    fn load(folder: &Folder, now: DateTime<Utc>) -> Outcome<Allowance> {
        let times = fs::read_to_string(folder.path(SEND_LOG)).unwrap_or_default();
        let is_recent =
            |line: &&str| line.parse::<i64>().is_ok_and(|at| at > now.timestamp() - DAY);
        let recent: Vec<&str> = times.lines().filter(is_recent).collect();
        let fresh = folder.path("private/sent.new");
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
    context: &'a Context,
    folder: Folder,
    settings: Settings,
    sent: usize,
    /// Why mails were left for later.
    deferred: Vec<String>,
}

impl Round<'_> {
    fn shelve(&self, file: &str, dir: &str) -> Outcome {
        let target = format!("{dir}/{file}");
        self.folder.make_dir(dir)?;
        fs::rename(self.folder.path("outbox").join(file), self.folder.path(&target))
            .map_err(unwritable(&self.folder, &target))
    }

    fn set_aside(&self, file: &str, why: &str) -> Outcome {
        self.shelve(file, "failed")?;
        note!("Set aside failed/{file}: {why}");
        let name = format!("failed/{file}.why");
        fs::write(self.folder.path(&name), format!("{why}\n"))
            .map_err(unwritable(&self.folder, &name))
    }

    fn deliver_all(&mut self, server: &Server, files: &[String]) -> Outcome {
        let trouble = |trouble| Failure::of_server("smtp", trouble);
        let mut allowance = Allowance::load(&self.folder, self.context.now())?;
        let progress = Progress::start("Sending", files.len());
        let mut line: Option<Courier> = None;
        for (done, file) in files.iter().enumerate() {
            if !allowance.wait(server) {
                say!(
                    "The daily cap is reached: {} for a later run.",
                    count(files.len() - done, "mail waits", "mails wait")
                );
                break;
            }
            let path = self.folder.path("outbox").join(file);
            let mail = from_today(
                fs::read(&path).map_err(|cause| unreadable(&path, cause))?,
                &self.settings.address,
            );
            let Some(to) = recipient_of(&mail) else {
                self.set_aside(file, "it has no To address")?;
                continue;
            };
            let courier = match &mut line {
                Some(courier) => courier,
                None => line.insert(Courier::connect(server, &self.context.dir).map_err(trouble)?),
            };
            match courier.deliver(&self.settings.address, &to, &mail).map_err(trouble)? {
                Delivery::Accepted => {
                    self.sent += 1;
                    self.shelve(file, "sent")?;
                    allowance.sent_today += 1;
                    let logged = allowance
                        .log
                        .write_all(format!("{}\n", self.context.now().timestamp()).as_bytes());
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

/// Hands the outbox to the SMTP server. Returns how many mails were in it.
pub fn send(context: &Context, retry_failed: bool) -> Outcome<usize> {
    let folder = context.own_folder()?;
    let _sending = folder.lock("send", context.patience())?;
    let game_lock = folder.lock_game(context.patience())?;
    let settings = Settings::load(&folder)?;
    let mails = |dir| -> Outcome<Vec<String>> {
        Ok(folder.list(dir)?.into_iter().filter(|name| name.ends_with(".eml")).collect())
    };
    for file in if retry_failed { mails("failed")? } else { Vec::new() } {
        let (from, to) = (folder.path("failed").join(&file), format!("outbox/{file}"));
        folder.make_dir("outbox")?;
        fs::rename(&from, folder.path(&to)).map_err(unwritable(&folder, &to))?;
        let _ = fs::remove_file(from.with_extension("eml.why"));
    }
    let files = mails("outbox")?;
    drop(game_lock);
    if files.is_empty() {
        return Ok(0);
    }
    let Some(server) = settings.smtp.clone() else {
        let waiting = count(files.len(), "mail waits", "mails wait");
        return Err(Failure::new(format!(
            "{waiting} in outbox/, but game.toml names no SMTP server"
        ))
        .hint("fill in its [smtp] table, then try it with `junkbot doctor`"));
    };
    let mut round = Round { context, folder, settings, sent: 0, deferred: Vec::new() };
    let outcome = round.deliver_all(&server, &files);
    if round.sent > 0 {
        say!("Sent {}.", count(round.sent, "mail", "mails"));
    }
    outcome?;
    match round.deferred.first() {
        None => Ok(files.len()),
        Some(why) => {
            let message = format!(
                "the server put off {}, first that to {why}",
                count(round.deferred.len(), "mail", "mails")
            );
            Err(Failure::new(message).hint("they stay in outbox/ for the next try").temporary())
        }
    }
}
