use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use junkbot_mail::{mail_files, read_mail, read_mails};

use crate::context::Context;
use crate::desk::Desk;
use crate::failure::{Failure, Outcome};
use crate::input::unreadable;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// .eml files, mboxes or Maildirs [default: one mail on standard input]
    paths: Vec<PathBuf>,
}

fn open_desk(context: &Context) -> Outcome<Desk> {
    let mut desk = Desk::open(context)?;
    desk.reconsiders = true;
    Ok(desk)
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        if self.paths.is_empty() || self.paths == [Path::new("-")] {
            if stdin().is_terminal() {
                return Err(Failure::new("there is no mail to take in")
                    .hint("name a file, or pipe a mail in"));
            }
            let raw =
                read_mail(stdin()).map_err(|cause| unreadable("standard input".as_ref(), cause))?;
            context.own_folder()?;
            // Any other status would have a mail server bounce the player's orders.
            let take =
                |mut desk: Desk| desk.take(&raw).and_then(|_| desk.close(crate::console::result));
            return open_desk(context).and_then(take).map_err(Failure::temporary);
        }
        let mut files = Vec::new();
        for path in &self.paths {
            match path.is_dir() {
                true => files.extend(
                    mail_files(path)
                        .map_err(|e| unreadable(path, e))?
                        .into_iter()
                        .map(|(file, _)| file),
                ),
                false => files.push(path.clone()),
            }
        }
        let mut desk = open_desk(context)?;
        let progress =
            Progress::start("Reading mail", if files.len() > 1 { files.len() } else { 0 });
        let mut first_unreadable = None;
        for file in &files {
            let mails: Box<dyn Iterator<Item = _>> = match read_mails(file) {
                Ok(mails) => Box::new(mails),
                Err(cause) => Box::new(std::iter::once(Err(cause))),
            };
            for mail in mails {
                match mail {
                    Ok(raw) => drop(desk.take_from(&raw, file)?),
                    Err(cause) => {
                        first_unreadable.get_or_insert(
                            unreadable(file, cause).hint("every other mail was taken in"),
                        );
                        break;
                    }
                }
            }
            progress.tick();
        }
        drop(progress);
        desk.close(crate::console::result)?;
        first_unreadable.map_or(Ok(()), Err)
    }
}
