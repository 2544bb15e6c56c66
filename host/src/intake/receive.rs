//! Takes in mail that is handed over, rather than fetched.

use std::path::PathBuf;

use junkbot_mail::{mail_files, read_mails};

use super::Intake;
use crate::error::reading;
use crate::{Error, Host, Result};

impl Host {
    fn open_for_receiving(&self) -> Result<Intake<'_>> {
        Ok(Intake { reconsiders: true, ..Intake::open(self)? })
    }

    /// Takes in one mail.
    pub fn receive(&self, raw: &[u8]) -> Result {
        let mut intake = self.open_for_receiving()?;
        intake.take(raw)?;
        intake.close()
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
        let mut intake = self.open_for_receiving()?;
        let progress =
            self.observer().start("Reading mail", if files.len() > 1 { files.len() } else { 0 });
        let mut first_error = None;
        for file in &files {
            let mails: Box<dyn Iterator<Item = _>> = match read_mails(file) {
                Ok(mails) => Box::new(mails),
                Err(cause) => Box::new(std::iter::once(Err(cause))),
            };
            for mail in mails {
                match mail {
                    Ok(raw) => drop(intake.take_from(&raw, file)?),
                    Err(cause) => {
                        first_error.get_or_insert(Error::MailFile { path: file.clone(), cause });
                        break;
                    }
                }
            }
            progress.tick();
        }
        drop(progress);
        intake.close()?;
        first_error.map_or(Ok(()), Err)
    }
}
