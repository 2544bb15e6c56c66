//! Takes in what is waiting in the Maildir and the IMAP mailbox.

use super::{imap, maildir};
use crate::intake::spool;
use crate::store::ledger::Ledger;
use crate::{Host, Result};

/// Files all new mail. An error means that orders may still be waiting. A single mail that cannot
/// be fetched is no error: it is noted, and tried again next time.
pub fn fetch(host: &Host) -> Result {
    let folder = host.own_folder()?;
    let lock = host.lock_game()?;
    let (settings, mailbox) = (host.settings()?, Ledger::load(&folder)?.mailbox);
    drop(lock);
    spool::read_all(host)?;
    let local = settings
        .maildir
        .as_ref()
        .map_or(Ok(()), |dir| maildir::fetch(host, &host.dir().join(dir), &mailbox));
    let remote =
        settings.imap.as_ref().map_or(Ok(()), |server| imap::fetch(host, server, &mailbox));
    local.and(remote)
}
