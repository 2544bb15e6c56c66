use super::Reason;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::Game;
use crate::words::count;

#[derive(clap::Args)]
pub struct Args {
    /// The nweek to reopen. Does nothing if it is open already
    #[arg(long, value_name = "N")]
    nweek: Option<u32>,
    #[command(flatten)]
    reason: Reason,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        // No report may go out while they are being withdrawn.
        let _sending = context.own_folder()?.lock("send", context.patience())?;
        let mut game = Game::open(context)?;
        let (open, last) = (game.nweek(), game.nweek() - 1);
        match self.nweek {
            Some(nweek) if nweek == open => {
                say!("Nweek {open} is open already.");
                return Ok(());
            }
            _ if last == 0 => {
                return Err(Failure::new(
                    "no nweek has been resolved, so there is nothing to undo",
                ));
            }
            Some(nweek) if nweek != last => {
                return Err(Failure::new(format!(
                    "the last resolved nweek is {last}, not {nweek}"
                ))
                .hint("undo goes back one nweek at a time"));
            }
            _ => {}
        }
        let undone = game.undo(&self.reason.why)?;
        game.commit()?;
        say!(
            "Nweek {last} is open again, with its orders and its dice.\n{} withdrawn, and {} queued.\n\
             The clock is stopped. Put things right with submit, edit or amend, then run `junkbot advance`.",
            count(undone.withdrawn, "unsent report is", "unsent reports are"),
            count(undone.corrected, "correction is", "corrections are"),
        );
        Ok(())
    }
}
