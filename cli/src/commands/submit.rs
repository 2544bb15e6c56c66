use std::path::PathBuf;

use junkbot_rules::Request;
use junkbot_state::Source;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::Game;
use crate::page::Page;
use crate::{input, words};

#[derive(clap::Args)]
pub struct Args {
    name: String,
    /// The orders [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let text = input::orders(self.file.as_deref())?;
        let mut game = Game::open(context)?;
        let name = game.named(&self.name)?;
        if game.is_over() {
            return Err(Failure::new("the game is over, so nothing was filed"));
        }
        let reading = game.read(&text);
        let is_for_later =
            reading.nweeks.contains(&game.frontier()) || game.state.world.find(&name).is_none();
        let nweek = if is_for_later { game.frontier() } else { game.nweek() };
        let filing = game.file(&name, nweek, &text, &reading, Source::Moderator)?;

        let mut page = Page::default();
        page.paragraph(format!("{name}: {}.", filing.summary()));
        if filing.filed && nweek == game.nweek() {
            words::add_forecast(&mut page, &game.state, &name, &filing.on_file);
        }
        if filing.filed && nweek < game.frontier() {
            page.alert("The dice of this nweek are public, so the record and the report will show this change.");
        }
        if !reading.standing.is_empty() && nweek < game.frontier() {
            page.alert("In a reopened nweek, standing orders count for that nweek alone.");
        }
        words::add_faults(&mut page, &reading, &game.state);
        game.commit()?;
        say!("{}", page.terminal_text());

        let outcome = if filing.filed {
            "the steps before it are filed: submit all of them again"
        } else {
            "nothing was filed"
        };
        super::check::require_sound(&reading, self.file.as_deref())
            .map_err(|failure| failure.hint(outcome))?;
        let is_change =
            |r: &Request| matches!(r, Request::Cancel | Request::CancelStanding | Request::Say(_));
        match filing.wrong_nweek {
            Some(pinned) => Err(Failure::new(format!(
                "the orders are marked for nweek {pinned}, and nweek {nweek} is open"
            ))
            .hint("remove that line to file them")),
            None if filing.filed || reading.requests.iter().any(is_change) => Ok(()),
            None => Err(Failure::new("the text holds no orders, so earlier ones still stand")
                .hint("write one such as \"move north\", or \"cancel\" to withdraw them")),
        }
    }
}
