//! Takes in what is waiting in the IMAP mailbox and the Maildir.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use junkbot_mail::{Inbox, Server, Waiting, mail_files, read_mail};

use crate::input::MEGABYTE;
use crate::intake::{Fate, Intake};
use crate::layout::MAILDIR_SEEN;
use crate::store::ledger::{Ledger, Mailbox};
use crate::{Error, Host, Result};

/// How much is downloaded before it is filed.
const BATCH_BYTES: usize = 64 * MEGABYTE;

/// Files all new mail. An error means that orders may still be waiting.
pub fn fetch(host: &Host) -> Result {
    let folder = host.own_folder()?;
    let lock = host.lock_game()?;
    let (settings, mailbox) = (host.settings()?, Ledger::load(&folder)?.mailbox);
    drop(lock);
    if let Some(maildir) = &settings.maildir {
        read_maildir(host, &host.dir().join(maildir), &mailbox)?;
    }
    settings.imap.as_ref().map_or(Ok(()), |server| read_imap(host, server, &mailbox))
}

fn read_imap(host: &Host, server: &Server, mailbox: &Mailbox) -> Result {
    let mut inbox = Inbox::open(server, host.dir()).map_err(Error::imap)?;
    let waiting = inbox.waiting(mailbox.cursor()).map_err(Error::imap)?;
    let progress = host.observer().start("Fetching", waiting.len());
    let mut waiting = waiting.iter().peekable();
    while waiting.peek().is_some() {
        let mut batch: Vec<(&Waiting, Option<Vec<u8>>)> = Vec::new();
        let (mut bytes, mut broken) = (0, None);
        while let Some(mail) = waiting.next_if(|_| bytes < BATCH_BYTES && broken.is_none()) {
            let is_older = mail.arrived.is_some_and(|arrived| mailbox.predates_game(arrived));
            match if is_older { Ok(None) } else { inbox.download(mail) } {
                Ok(raw) => {
                    bytes += raw.as_ref().map_or(0, Vec::len);
                    batch.push((mail, raw));
                }
                Err(error) => broken = Some(Error::imap(error)),
            }
            progress.tick();
        }
        let mut intake = Intake::open(host)?;
        let mut ours = Vec::new();
        for (mail, raw) in &batch {
            if raw.as_ref().map(|raw| intake.take(raw)).transpose()? == Some(Fate::Taken) {
                ours.push(mail);
            }
            intake.game.mailbox.move_to(mail.cursor.clone());
        }
        intake.close()?;
        broken.map_or(Ok(()), Err)?;
        // Other people's mail stays unread for whoever shares the mailbox. A flag is only a
        // courtesy, so a server that refuses one stops nothing.
        let _ = ours.into_iter().try_for_each(|mail| inbox.mark_seen(mail));
    }
    inbox.close();
    Ok(())
}

/// The part of a Maildir file's name that stays the same when a mail program opens it.
fn lasting_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split(':').next().unwrap_or_default().into()
}

fn read_maildir(host: &Host, dir: &Path, mailbox: &Mailbox) -> Result {
    let unreachable = |path: &Path, cause| Error::Maildir { path: path.into(), cause };
    let files = mail_files(dir).map_err(|cause| unreachable(dir, cause))?;
    // Only a shortcut: without it, every mail is still recognised by its fingerprint.
    let seen: std::collections::HashSet<String> =
        host.folder()?.read_json(MAILDIR_SEEN).unwrap_or_default();
    let counts = |(path, written): (PathBuf, _)| {
        (!mailbox.predates_game(DateTime::<Utc>::from(written))).then_some(path)
    };
    let files: Vec<PathBuf> = files.into_iter().filter_map(counts).collect();
    let new: Vec<&PathBuf> =
        files.iter().filter(|path| !seen.contains(&lasting_name(path))).collect();
    if new.is_empty() {
        return Ok(());
    }
    let mut intake = Intake::open(host)?;
    let progress = host.observer().start("Reading mail", new.len());
    for path in new {
        intake.take(
            &std::fs::File::open(path)
                .and_then(read_mail)
                .map_err(|cause| unreachable(path, cause))?,
        )?;
        progress.tick();
    }
    let names: Vec<String> = files.iter().map(|path| lasting_name(path)).collect();
    intake.game.files.write_json(MAILDIR_SEEN, &names)?;
    intake.close()
}
