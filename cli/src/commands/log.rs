use junkbot_host::Host;
use junkbot_report::changes::log_line;
use junkbot_state::{Change, Entry};
use serde_json::json;

use crate::console;
use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        let (folder, _lock) = host.public_files()?;
        let mut entries = Vec::new();
        for name in folder.history()? {
            let Entry { time, nweek, change, .. } = folder.entry(&name)?;
            let text = log_line(&change);
            let why = match &change {
                Change::Ruling { why, .. }
                | Change::Amend { why, .. }
                | Change::Enact { why, .. }
                | Change::Undo { why } => Some(why),
                _ => None,
            };
            if !self.json {
                say!("{}  nweek {nweek}  {text}", time.format("%Y-%m-%d %H:%M UTC"));
            }
            entries.push(json!({"time": time, "nweek": nweek, "kind": change.kind(), "why": why, "text": text}));
        }
        if self.json {
            console::json(&json!({"entries": entries}));
        } else if entries.is_empty() {
            say!("Nothing has happened yet.");
        }
        Ok(())
    }
}
