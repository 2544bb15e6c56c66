//! The command line. Each command has a file of its own.

mod advance;
mod amend;
mod check;
mod clock;
mod demo;
mod diff;
mod doctor;
mod edit;
mod held;
mod log;
mod manual;
mod new;
mod orders;
mod player;
mod publish;
mod receive;
mod resend;
mod restore;
mod run;
mod send;
mod show;
mod simulate;
mod status;
mod submit;
mod undo;
mod verify;

use clap::{Parser, Subcommand};

use crate::context::Context;
use crate::failure::Outcome;

/// Runs the game of Junk by mail. To see how it goes, try `junkbot demo`.
#[derive(Parser)]
#[command(name = "junkbot", bin_name = "junkbot", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 done, 1 refused, 2 wrong usage, 75 try again later.")]
pub struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    /// Plays a few nweeks of a small game, with no server
    Demo(demo::Args),
    /// Starts a game
    New(new::Args),
    /// Adds, lists, changes and removes players
    #[command(subcommand)]
    Player(player::Command),
    /// Tries the mail settings and says what is wrong
    Doctor,
    /// Fetches, files, reminds, advances if due, and sends
    Run(run::Args),
    /// Says where the game stands and what needs attention
    Status(status::Args),
    /// Reads orders and files nothing
    Check(check::Args),
    /// Files orders on a player's behalf, and sends no mail
    Submit(submit::Args),
    /// Takes in mail, files its orders and queues receipts
    Receive(receive::Args),
    /// Lists the orders on file, who is missing and what is held
    Orders(orders::Args),
    /// Accepts or drops mail that waits for its sender to confirm it
    #[command(subcommand)]
    Held(held::Command),
    /// Resolves the open nweek and queues the reports
    Advance(advance::Args),
    /// Delivers the outbox over SMTP
    Send(send::Args),
    /// Queues the last report again
    Resend(resend::Args),
    /// Stops the clock
    Pause(clock::Announcement),
    /// Starts the clock again, with the time that was left
    Resume(clock::Announcement),
    /// Moves the deadline
    Extend(clock::Extension),
    /// Shows the map and the standings
    Show(show::Args),
    /// Says what changed between two states
    Diff(diff::Args),
    /// Makes a ruling on the open nweek's state
    #[command(subcommand)]
    Edit(edit::Command),
    /// Changes the rules, from the open nweek on
    Amend(amend::Args),
    /// Reopens the last resolved nweek, with its orders and its dice
    Undo(undo::Args),
    /// Mends state files from the history, and brings a backup of private/ up to it
    Restore,
    /// Replays the game from its public files and checks every state
    Verify(verify::Args),
    /// Lists every advance, ruling, amendment and undo
    Log(log::Args),
    /// Writes the public record and a static site
    Publish(publish::Args),
    /// Plays house bots against each other, to try rules out
    Simulate(simulate::Args),
    /// Writes the man pages and shell completions
    Manual(manual::Args),
}

impl CommandLine {
    pub fn run(self) -> Outcome {
        let context = &self.context;
        match self.command {
            Command::Demo(args) => args.run(context),
            Command::New(args) => args.run(context),
            Command::Player(command) => command.run(context),
            Command::Doctor => doctor::run(context),
            Command::Run(args) => args.run(context),
            Command::Status(args) => args.run(context),
            Command::Check(args) => args.run(context),
            Command::Submit(args) => args.run(context),
            Command::Receive(args) => args.run(context),
            Command::Orders(args) => args.run(context),
            Command::Held(command) => command.run(context),
            Command::Advance(args) => args.run(context),
            Command::Send(args) => args.run(context),
            Command::Resend(args) => args.run(context),
            Command::Pause(announcement) => announcement.pause(context),
            Command::Resume(announcement) => announcement.resume(context),
            Command::Extend(extension) => extension.run(context),
            Command::Show(args) => args.run(context),
            Command::Diff(args) => args.run(context),
            Command::Edit(command) => command.run(context),
            Command::Amend(args) => args.run(context),
            Command::Undo(args) => args.run(context),
            Command::Restore => restore::run(context),
            Command::Verify(args) => args.run(context),
            Command::Log(args) => args.run(context),
            Command::Publish(args) => args.run(context),
            Command::Simulate(args) => args.run(context),
            Command::Manual(args) => args.run(),
        }
    }
}

/// The reason for a change, which every player is told.
#[derive(clap::Args)]
pub struct Reason {
    /// The reason, which the players are told
    #[arg(long, value_name = "TEXT", value_parser = parse_reason, allow_hyphen_values = true)]
    why: String,
}

fn parse_reason(text: &str) -> Result<String, &'static str> {
    match text.trim().chars().count() {
        1..=1000 => Ok(junkbot_text::excerpt(text, 1000)),
        _ => Err("give a reason of 1 to 1000 characters"),
    }
}
