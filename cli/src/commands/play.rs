use std::io::{self, BufRead};

use junkbot_engine::Grid;
use junkbot_host::practice::Practice;
use junkbot_host::{Host, Style};
use junkbot_rules::Ruleset;

use crate::choices::{self, GridChoice, RulesChoice};
use crate::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// The name to play under
    #[arg(long = "as", value_name = "NAME", default_value = "Ada")]
    name: String,
    /// The house bots to play against
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = choices::style(), default_value = "planner,planner,planner")]
    styles: Vec<Style>,
    #[command(flatten)]
    rules: RulesChoice,
    #[command(flatten)]
    grid: GridChoice,
    /// The same seed gives the same dice [default: random]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
}

/// The lines up to an empty one. `None` at the end of the input, or on "quit".
fn read_paragraph() -> Option<String> {
    let mut text = String::new();
    for bytes in io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let line = junkbot_text::decode(&bytes);
        match line.trim().to_lowercase().as_str() {
            "" => return Some(text),
            "quit" | "exit" | "q" => return None,
            _ => text.extend([line.trim_end(), "\n"]),
        }
    }
    (!text.is_empty()).then_some(text)
}

fn show(mail: &str) {
    say!("\n{}\n{mail}\n", "=".repeat(72));
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        if self.styles.len() > Practice::MOST_RIVALS {
            return Err(Failure::new(format!(
                "you can play against at most {} house bots",
                Practice::MOST_RIVALS
            )));
        }
        let dir = tempfile::tempdir().map_err(|cause| {
            Failure::new(format!("cannot make a temporary folder: {cause}"))
                .hint("set TMPDIR to one that you can write to")
        })?;
        let host = Host::new(dir.path()).with_time(Some(host.now()));
        let grid = self.grid.or(Grid::starting(), self.seed.as_deref().unwrap_or("play"))?;
        let setting = (self.rules.or(Ruleset::undermine())?, grid);
        let practice = Practice::start(&host, &self.name, &self.styles, setting, self.seed)?;
        show(&practice.last_mail()?);
        loop {
            say!(
                ">>> Type your reply, and end it with an empty line. An empty line alone\n>>> resolves the nweek as it stands. \"quit\" leaves."
            );
            let Some(text) = read_paragraph() else { return Ok(()) };
            if !text.is_empty() {
                let answer = practice.send(&text)?;
                show(&answer.receipt);
                if !answer.is_ready {
                    continue;
                }
            }
            let goes_on = practice.advance()?;
            show(&practice.last_mail()?);
            if !goes_on {
                return Ok(());
            }
        }
    }
}
