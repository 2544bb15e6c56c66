use std::path::{Path, PathBuf};

use junkbot_engine::MAX_PLAYERS;
use junkbot_mail::Address;
use junkbot_rules::Name;
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::game::{Game, Kind, Mail};
use crate::house::Style;
use crate::input::{self, MEGABYTE, flawed};
use crate::progress::Progress;
use crate::roster_file;
use crate::words::{self, count};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Adds a player and queues their welcome
    Add {
        name: String,
        /// Their addresses. Reports go to the first
        #[arg(value_name = "ADDR", required_unless_present = "house")]
        addresses: Vec<String>,
        /// Adds a house bot, which plays by itself
        #[arg(long, conflicts_with = "addresses")]
        house: bool,
        /// How the house bot plays [default: careful]
        #[arg(long, value_enum, requires = "house")]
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
    /// Takes a player out of the game
    Remove { name: String },
    /// Voids a player's keys and mails them a new one
    Rekey { name: String },
}

fn checked(game: &Game, name: &Name, typed: &[String]) -> Outcome<Vec<Address>> {
    let check = |typed: &String| {
        let address = typed.parse().map_err(Failure::new)?;
        let advice = "each player needs an address of their own";
        game.check_address(&address, name).map_err(|why| Failure::new(why).hint(advice))?;
        Ok(address)
    };
    typed.iter().map(check).collect()
}

fn mail_new_key(game: &mut Game, name: &Name) -> Outcome {
    game.rekey(name)?;
    game.post_to(name, Mail::new(Kind::Notice, words::new_key(&game.scene())))
}

impl Command {
    pub fn run(self, context: &Context) -> Outcome {
        let mut game = Game::open(context)?;
        let done = match self {
            Command::List { json } => return list(&game, json),
            Command::Add { name, addresses, house, style } => {
                let name: Name = name.parse().map_err(Failure::new)?;
                game.check_name(&name)
                    .map_err(|why| Failure::new(why).hint("choose another name"))?;
                let addresses = checked(&game, &name, &addresses)?;
                game.roster.add(
                    name.clone(),
                    addresses,
                    house.then(|| style.unwrap_or(Style::Careful)),
                );
                game.admit(vec![name.clone()], false)?;
                format!(
                    "Added {name}{}.",
                    if house { ", a house bot" } else { ", and queued a welcome" }
                )
            }
            Command::Import { file } => import(&mut game, &file)?,
            Command::Address { name, addresses } => {
                let name = game.named(&name)?;
                if game.roster.get(&name).is_none() {
                    return Err(Failure::new(format!(
                        "{name} has been removed, and is only in the reopened nweek"
                    )));
                }
                let addresses = checked(&game, &name, &addresses)?;
                let done = format!(
                    "Mail for {name} now goes to {}, where a new key is queued.",
                    addresses[0]
                );
                game.roster.update(&name, |member| {
                    (member.addresses, member.house, member.bounce) = (addresses, None, None);
                });
                game.forget_failed_mail(&name)?;
                mail_new_key(&mut game, &name)?;
                done + " `junkbot resend` queues their last report."
            }
            Command::Remove { name } => {
                let name = game.named(&name)?;
                game.forget_failed_mail(&name)?;
                game.dismiss(&name, false)?;
                format!("Removed {name}.")
            }
            Command::Rekey { name } => {
                let name = game.named(&name)?;
                mail_new_key(&mut game, &name)?;
                format!("The old keys of {name} are void, and a new one is queued.")
            }
        };
        game.commit()?;
        say!("{done}");
        Ok(())
    }
}

fn import(game: &mut Game, file: &Path) -> Outcome<String> {
    let _progress = Progress::start("Importing", 0);
    let advice = "mend that row and import the file again; nobody was added";
    let rows = roster_file::read(&input::text(file, 64 * MEGABYTE)?);
    let rows = rows.map_err(|flaw| Failure::new(flaw.in_file(file)).hint(advice))?;
    if rows.is_empty() {
        return Err(flawed(file, None, "there are no players under the headings"));
    }
    if rows.len() + game.state.world.players().len() > MAX_PLAYERS {
        return Err(flawed(file, None, format!("a game can have at most {MAX_PLAYERS} players")));
    }
    let mut names = Vec::new();
    for row in rows {
        let addresses =
            || row.addresses.iter().try_for_each(|address| game.check_address(address, &row.name));
        let checks = game.check_name(&row.name).and_then(|()| addresses());
        checks.map_err(|why| flawed(file, Some(row.line), why).hint(advice))?;
        names.push(row.name.clone());
        game.roster.add(row.name, row.addresses, None);
    }
    let added = count(names.len(), "player", "players");
    game.admit(names, false)?;
    Ok(format!("Added {added}, and queued a welcome for each."))
}

fn list(game: &Game, as_json: bool) -> Outcome {
    let members = game.roster.iter();
    if as_json {
        let entry = |m: &crate::game::Member| json!({"name": m.name, "addresses": m.addresses, "house": m.house, "bounce": m.bounce});
        crate::console::json(&json!({"players": members.map(entry).collect::<Vec<_>>()}));
        return Ok(());
    }
    let width = game.roster.iter().map(|member| member.name.as_str().chars().count()).max();
    let Some(width) = width else {
        say!("There are no players yet: `junkbot player add NAME ADDR` adds one.");
        return Ok(());
    };
    let line = |member: &crate::game::Member| {
        let addresses: Vec<&str> = member.addresses.iter().map(Address::as_str).collect();
        let reach =
            if member.house.is_some() { "(house bot)".into() } else { addresses.join(", ") };
        let bounce =
            member.bounce.as_ref().map(|why| format!("  bounced: {why}")).unwrap_or_default();
        format!("{:width$}  {reach}{bounce}", member.name)
    };
    say!("{}", members.map(line).collect::<Vec<_>>().join("\n"));
    Ok(())
}
