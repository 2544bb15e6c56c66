use junkbot_host::{Command, Host, Reply};
use junkbot_report::correspondence;

use crate::failure::Outcome;
use crate::reply::print;

#[derive(clap::Args)]
pub struct Args {
    name: String,
    /// Only the mails of this nweek
    #[arg(long, value_name = "N")]
    nweek: Option<u32>,
    /// Also shows the text of reports, welcomes and notices
    #[arg(long)]
    full: bool,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, host: &Host) -> Outcome {
        match host.execute(Command::Mails { name: self.name, nweek: self.nweek })? {
            Reply::Mails(name, items) if self.full && !self.json => {
                say!("{}", correspondence::page(&name, &items, true).terminal_text());
                Ok(())
            }
            reply => print(reply, self.json),
        }
    }
}
