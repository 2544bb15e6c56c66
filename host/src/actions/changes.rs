//! Changes between advances, which the next report announces.

use junkbot_report::changes::{announcement, log_line};
use junkbot_state::{Change, State};

use crate::game::Game;
use crate::{Error, Result};

/// Records a change and its announcement. Returns the state before it.
pub fn make(game: &mut Game, change: Change) -> Result<State> {
    let (next, _) = game.record.preview(&change)?;
    if let Some(line) = announcement(&change, game.record.state(), &next) {
        let orders = game.orders.edit(game.record.nweek())?;
        match change {
            Change::Refile(_) => orders.announce_refiling(line),
            _ => orders.announce(line),
        }
    }
    game.record.append(change, next, game.now, &game.files)
}

/// Makes again the changes that an undo lifted from the nweek that has just opened.
/// Returns a line for each that no longer fits.
pub fn remake_lifted(game: &mut Game) -> Result<Vec<String>> {
    let (nweek, mut lapsed) = (game.record.nweek(), Vec::new());
    for change in game.orders.edit(nweek)?.take_carried() {
        let line = log_line(&change);
        match make(game, change) {
            Err(Error::Impossible(flaw)) => {
                lapsed.push(format!("Lapsed after the undo, because {flaw}: {line}"));
            }
            made => drop(made?),
        }
    }
    for line in &lapsed {
        game.orders.edit(nweek)?.announce(line.clone());
    }
    Ok(lapsed)
}
