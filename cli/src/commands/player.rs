use std::path::PathBuf;

use junkbot_host::input::{self, MEGABYTE};
use junkbot_host::{Command, Host, Style};

use crate::choices;
use crate::failure::Outcome;
use crate::reply::{execute, execute_as};

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Adds a player and queues their welcome
    Add {
        name: String,
        /// Their addresses. Reports go to the first
        #[arg(value_name = "ADDR", required_unless_present = "house")]
        addresses: Vec<String>,
        /// Adds a house bot, which plays by itself
        #[arg(long, conflicts_with = "addresses")]
        house: bool,
        /// How the house bot plays [default: planner if there is voting or a rulebook, else careful]
        #[arg(long, value_parser = choices::style(), requires = "house")]
        style: Option<Style>,
    },
    /// Adds everyone in a CSV file with name and email columns
    Import { file: PathBuf },
    /// Lists the players and their addresses
    List {
        /// Prints JSON
        #[arg(long)]
        json: bool,
    },
    /// Replaces a player's addresses, and mails a new key to the first
    Address {
        name: String,
        #[arg(value_name = "ADDR", required = true)]
        addresses: Vec<String>,
    },
    /// Gives a player's seat to a new person, and queues their welcome
    Handover {
        name: String,
        #[arg(value_name = "ADDR", required = true)]
        addresses: Vec<String>,
        /// The name that they play under
        #[arg(long = "as", value_name = "NEW_NAME")]
        new_name: Option<String>,
    },
    /// Takes a player out of the game
    Remove { name: String },
    /// Voids a player's keys and mails them a new one
    Rekey { name: String },
}

impl Subcommand {
    pub fn run(self, host: &Host) -> Outcome {
        let command = match self {
            Subcommand::List { json } => return execute_as(host, Command::Players, json),
            Subcommand::Add { name, house: true, style: None, .. } => Command::AddHouseBot { name },
            Subcommand::Add { name, addresses, style, .. } => {
                Command::AddPlayer { name, addresses, house: style }
            }
            Subcommand::Import { file } => {
                Command::ImportPlayers { csv: input::text(&file, 64 * MEGABYTE)?, source: file }
            }
            Subcommand::Address { name, addresses } => Command::SetAddresses { name, addresses },
            Subcommand::Handover { name, addresses, new_name } => {
                Command::HandOver { name, addresses, new_name }
            }
            Subcommand::Remove { name } => Command::RemovePlayer { name },
            Subcommand::Rekey { name } => Command::Rekey { name },
        };
        execute(host, command)
    }
}
