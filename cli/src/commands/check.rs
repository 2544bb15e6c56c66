use std::path::PathBuf;

use junkbot_engine::{Grid, World};
use junkbot_rules::{Reading, Ruleset, Step, Vocabulary, read_orders};
use junkbot_state::State;
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::read_in;
use crate::page::Page;
use crate::words::{self, count};
use crate::{console, input};

#[derive(clap::Args)]
pub struct Args {
    /// The orders [default: standard input]
    file: Option<PathBuf>,
    /// Adds the forecast for this player
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// Reads them under these rules: junk, salvage, or a TOML file
    #[arg(long, conflicts_with = "player")]
    rules: Option<PathBuf>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub fn spelt(steps: &[Step]) -> Vec<String> {
    steps.iter().map(Step::to_string).collect()
}

/// Refuses orders that have a fault, naming the first.
pub fn require_sound(reading: &Reading, file: Option<&std::path::Path>) -> Outcome {
    let Some(first) = reading.faults.first() else { return Ok(()) };
    let others = (reading.faults.len() > 1)
        .then(|| format!(" ({} in all)", count(reading.faults.len(), "fault", "faults")));
    let message = format!("{}{}", first.message, others.unwrap_or_default());
    Err(input::flawed(file.unwrap_or("the orders".as_ref()), Some(first.line), message))
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        let text = input::orders(self.file.as_deref())?;
        let (state, reading) =
            if self.player.is_some() || (self.rules.is_none() && context.has_game()) {
                let state = super::show::load(context, None)?;
                let reading = read_in(&state, &text);
                (state, reading)
            } else {
                let rules = self.rules.as_deref().map_or(Ok(Ruleset::junk()), input::ruleset)?;
                let reading = read_orders(&text, &Vocabulary::of(&rules));
                (State::new(World::new(Grid::starting()), rules, String::new()), reading)
            };
        let find = |typed: &String| {
            let known = typed.parse().ok().and_then(|name| state.world.player(&name));
            let unknown = || {
                Failure::new(format!("there is no player called {typed}"))
                    .hint("`junkbot show` names them")
            };
            known.map(|player| &player.name).ok_or_else(unknown)
        };
        let player = self.player.as_ref().map(find).transpose()?;

        let mut forecast = Page::default();
        match player {
            _ if reading.steps.is_empty() => forecast.paragraph("There is no step to file."),
            Some(name) => words::add_forecast(&mut forecast, &state, name, &reading.steps),
            None => forecast.quote(&reading.steps),
        }
        if self.json {
            let errors = reading
                .faults
                .iter()
                .map(|fault| json!({"line": fault.line, "message": fault.message}));
            let ignored =
                reading.chat.iter().map(|chat| json!({"line": chat.line, "text": chat.text}));
            let mut result = json!({
                "steps": spelt(&reading.steps),
                "errors": errors.collect::<Vec<_>>(),
                "ignored": ignored.collect::<Vec<_>>(),
            });
            if !reading.standing.is_empty() {
                result["standing"] = spelt(&reading.standing).into();
            }
            if player.is_some() {
                result["forecast"] = forecast.terminal_text().into();
            }
            console::json(&result);
        } else {
            if !reading.standing.is_empty() {
                forecast
                    .paragraph(format!("Every nweek: {}.", spelt(&reading.standing).join(", ")));
            }
            if !reading.requests.is_empty() {
                forecast.paragraph(format!(
                    "It also holds {}.",
                    count(reading.requests.len(), "request", "requests")
                ));
            }
            words::add_faults(&mut forecast, &reading, &state);
            say!("{}", forecast.terminal_text());
        }
        require_sound(&reading, self.file.as_deref())
    }
}
