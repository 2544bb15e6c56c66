//! Takes in mail that is handed over, rather than fetched.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use junkbot_mail::{mail_files, read_mails};

use super::Intake;
use crate::commands::errands;
use crate::error::reading;
use crate::{Error, Host, Result};

/// Hands each mail, and its file, to a function.
type Mails<'a> = dyn FnMut(&mut dyn FnMut(&[u8], Option<&Path>) -> Result) -> Result + 'a;

impl Host {
    /// Takes in one mail.
    pub fn receive(&self, raw: &[u8]) -> Result {
        self.receive_all(&mut |take| take(raw, None))
    }

    /// Takes in `.eml` files, mboxes and Maildirs. One that cannot be read stops no other.
    pub fn receive_files(&self, paths: &[PathBuf]) -> Result {
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(mail_files(path).map_err(reading(path))?.into_iter().map(|(f, _)| f));
            } else {
                files.push(path.clone());
            }
        }
        let mut first_error = None;
        self.receive_all(&mut |take| {
            let progress = self
                .observer()
                .start("Reading mail", if files.len() > 1 { files.len() } else { 0 });
            for file in &files {
                let mails: Box<dyn Iterator<Item = _>> = match read_mails(file) {
                    Ok(mails) => Box::new(mails),
                    Err(cause) => Box::new(std::iter::once(Err(cause))),
                };
                for mail in mails {
                    match mail {
                        Ok(raw) => take(&raw, Some(file))?,
                        Err(cause) => {
                            first_error
                                .get_or_insert(Error::MailFile { path: file.clone(), cause });
                            break;
                        }
                    }
                }
                progress.tick();
            }
            Ok(())
        })?;
        first_error.map_or(Ok(()), Err)
    }

    /// A mail that panics may leave the game half changed, so the others are then read afresh.
    fn receive_all(&self, mails: &mut Mails) -> Result {
        let mut harmful = HashSet::new();
        loop {
            let (mut intake, mut number, known) = (Intake::open_by_hand(self)?, 0, harmful.len());
            let mut is_spoilt = false;
            mails(&mut |raw, file| {
                number += 1;
                if is_spoilt {
                    return Ok(());
                }
                if harmful.contains(&number) {
                    let sequence = intake.game.filings.next();
                    self.observer().warn(&intake.set_aside_unread(raw, sequence)?);
                    return Ok(());
                }
                catch_unwind(AssertUnwindSafe(|| intake.take_new(raw, file))).unwrap_or_else(|_| {
                    is_spoilt = harmful.insert(number);
                    Ok(())
                })
            })?;
            if harmful.len() == known {
                return intake.close().and_then(|()| errands::carry_out(self));
            }
        }
    }
}
