//! Takes in what is waiting in the IMAP mailbox and the Maildir.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use junkbot_mail::{Inbox, Server, Waiting, mail_files, read_mail};
use junkbot_state::Folder;

use crate::context::Context;
use crate::desk::{Desk, Fate};
use crate::failure::{Failure, Outcome};
use crate::game::Ledger;
use crate::input::{MEGABYTE, unreadable};
use crate::progress::Progress;
use crate::settings::Settings;

/// How much is downloaded before it is filed.
const BATCH_BYTES: usize = 64 * MEGABYTE;
const MAILDIR_SEEN: &str = "private/maildir.json";

/// Files all new mail. An error means that orders may still be waiting.
pub fn fetch(context: &Context, print: fn(&str)) -> Outcome {
    let folder = context.own_folder()?;
    let lock = folder.lock_game(context.patience())?;
    let settings = Settings::load(&folder)?;
    let ledger: Ledger = folder.read_json(Ledger::FILE)?;
    drop(lock);
    if let Some(maildir) = &settings.maildir {
        read_maildir(context, &folder, &context.dir.join(maildir), ledger.created, print)?;
    }
    settings.imap.map_or(Ok(()), |server| read_imap(context, &server, &ledger, print))
}

fn read_imap(context: &Context, server: &Server, ledger: &Ledger, print: fn(&str)) -> Outcome {
    let trouble = |trouble| Failure::of_server("imap", trouble);
    let mut inbox = Inbox::open(server, &context.dir).map_err(trouble)?;
    let waiting = inbox.waiting(&ledger.cursor).map_err(trouble)?;
    let progress = Progress::start("Fetching", waiting.len());
    let mut waiting = waiting.iter().peekable();
    while waiting.peek().is_some() {
        let mut batch: Vec<(&Waiting, Option<Vec<u8>>)> = Vec::new();
        let (mut bytes, mut broken) = (0, None);
        while let Some(mail) = waiting.next_if(|_| bytes < BATCH_BYTES && broken.is_none()) {
            let is_older = mail.arrived.is_some_and(|arrived| arrived < ledger.created);
            match if is_older { Ok(None) } else { inbox.download(mail) } {
                Ok(raw) => {
                    bytes += raw.as_ref().map_or(0, Vec::len);
                    batch.push((mail, raw));
                }
                Err(error) => broken = Some(trouble(error)),
            }
            progress.tick();
        }
        let mut desk = Desk::open(context)?;
        let mut ours = Vec::new();
        for (mail, raw) in &batch {
            if raw.as_ref().map(|raw| desk.take(raw)).transpose()? == Some(Fate::Taken) {
                ours.push(mail);
            }
            desk.game.ledger.cursor = mail.cursor.clone();
        }
        desk.close(print)?;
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

fn read_maildir(
    context: &Context,
    folder: &Folder,
    dir: &Path,
    since: DateTime<Utc>,
    print: fn(&str),
) -> Outcome {
    let unreachable =
        |path: &Path, cause| unreadable(path, cause).hint("check maildir in game.toml").temporary();
    let files = mail_files(dir).map_err(|cause| unreachable(dir, cause))?;
    // Only a shortcut: without it, every mail is still recognised by its fingerprint.
    let seen: std::collections::HashSet<String> =
        folder.read_json(MAILDIR_SEEN).unwrap_or_default();
    let counts =
        |(path, written): (PathBuf, _)| (DateTime::<Utc>::from(written) >= since).then_some(path);
    let files: Vec<PathBuf> = files.into_iter().filter_map(counts).collect();
    let new: Vec<&PathBuf> =
        files.iter().filter(|path| !seen.contains(&lasting_name(path))).collect();
    if new.is_empty() {
        return Ok(());
    }
    let mut desk = Desk::open(context)?;
    let progress = Progress::start("Reading mail", new.len());
    for path in new {
        desk.take(
            &std::fs::File::open(path)
                .and_then(read_mail)
                .map_err(|cause| unreachable(path, cause))?,
        )?;
        progress.tick();
    }
    let names: Vec<String> = files.iter().map(|path| lasting_name(path)).collect();
    desk.game.files.write_json(MAILDIR_SEEN, &names)?;
    desk.close(print)
}
