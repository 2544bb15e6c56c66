use junkbot_engine::Event;
use junkbot_state::{Change, State};

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::{Book, Game};
use crate::page::Page;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::words::{self, Chronicle};
use crate::{carry, console};

#[derive(clap::Args)]
pub struct Args {
    /// Shows what would happen, and changes nothing
    #[arg(long)]
    dry_run: bool,
    /// Does nothing if this nweek is already resolved
    #[arg(long, value_name = "N")]
    nweek: Option<u32>,
    /// Prints the events as JSON
    #[arg(long)]
    json: bool,
}

fn print_json(before: &State, events: &[Event]) {
    let events: Vec<String> =
        events.iter().map(|e| words::event_json(e, &before.world).to_string()).collect();
    say!("{{\"nweek\":{},\"events\":[{}]}}", before.world.nweek, events.join(","));
}

/// Takes in what waits in the game's mailbox, if it has one. Unlike `run`, a moderator can go on
/// without it.
fn fetch_first(context: &Context) -> Outcome {
    let settings = Settings::load(&context.own_folder()?);
    if settings.is_ok_and(|settings| settings.imap.is_some() || settings.maildir.is_some())
        && let Err(failure) = carry::fetch(context, console::aside)
    {
        note!(
            "warning: orders that wait in the mailbox will miss this nweek, because {}",
            failure.message
        );
    }
    Ok(())
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let progress = Progress::start("Advancing", 0);
        if !self.dry_run {
            fetch_first(context)?;
        }
        let mut game = Game::open(context)?;
        let open = game.nweek();
        match self.nweek {
            Some(nweek) if nweek < open && self.json => {
                say!("{{\"nweek\":{nweek},\"events\":[],\"already_resolved\":true}}");
            }
            Some(nweek) if nweek < open => {
                say!("Nweek {nweek} is already resolved, and nweek {open} is open.")
            }
            Some(nweek) if nweek > open => {
                return Err(Failure::new(format!("nweek {nweek} is not open yet"))
                    .hint(format!("nweek {open} comes first")));
            }
            _ if self.dry_run => self.rehearse(&mut game)?,
            _ => {
                let played = game.advance()?;
                game.commit()?;
                drop(progress);
                match self.json {
                    true => print_json(&played.before, &played.events),
                    false => say!(
                        "{}\n\nThe reports are in outbox/: `junkbot send` delivers them.",
                        played.digest.terminal_text()
                    ),
                }
            }
        }
        Ok(())
    }

    fn rehearse(&self, game: &mut Game) -> Outcome {
        let advance = game.gather()?;
        let (before, book) = (&game.state, Book::default());
        let sources = words::sources(before, &advance);
        let (_, events) = before.after(&Change::Advance(advance)).map_err(Failure::new)?;
        if self.json {
            print_json(before, &events);
            return Ok(());
        }
        let chronicle = Chronicle::new(before, &events, &sources, &book);
        let mut page = Page::default();
        page.paragraph(format!(
            "A dry run of nweek {}: nothing has changed. {}",
            chronicle.nweek(),
            chronicle.totals()
        ));
        let deeds = before.world.ids().filter_map(|id| chronicle.summary(id)).take(100);
        page.section(
            "What would happen",
            chronicle.collapses.iter().cloned().chain(deeds).collect(),
        );
        page.alert("This used the real dice, so show it to no player.");
        say!("{}", page.terminal_text());
        Ok(())
    }
}
