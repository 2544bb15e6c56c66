//! Has the host carry a moderator's command out, and prints its reply as text or as JSON.

use junkbot_engine::{Event, World};
use junkbot_host::{Command, Host, Reply};
use junkbot_report::{correspondence, moderator};
use serde_json::{Value, json};

use crate::console;
use crate::failure::{Failure, Outcome};

pub fn execute(host: &Host, command: Command) -> Outcome {
    execute_as(host, command, false)
}

pub fn execute_as(host: &Host, command: Command, as_json: bool) -> Outcome {
    let has_reports = matches!(command, Command::Advance { dry_run: false, .. });
    match host.execute(command)? {
        Reply::Resolved { text, .. } if has_reports && !as_json => {
            say!("{text}\n\nThe reports are in outbox/: `junkbot send` delivers them.");
            Ok(())
        }
        reply => print(reply, as_json),
    }
}

pub fn print(reply: Reply, as_json: bool) -> Outcome {
    match reply {
        Reply::Done(text) => say!("{text}"),
        Reply::PartlyDone(text, error) => {
            say!("{text}");
            return Err(error.into());
        }
        Reply::Status { status, .. } if as_json => console::json(&status),
        Reply::Status { status, damage } => {
            let damage = damage.map(|error| Failure::from(error).to_string().replace('\n', "; "));
            say!("{}", moderator::status(&status, damage).terminal_text());
        }
        Reply::Orders(list) if as_json => console::json(&list),
        Reply::Orders(list) => say!("{}", moderator::orders(&list).terminal_text()),
        Reply::Players(players) if as_json => console::json(&json!({"players": players})),
        Reply::Players(players) => say!("{}", moderator::players(&players)),
        Reply::Mails(name, items) if as_json => {
            console::json(&json!({"player": name, "mails": items}))
        }
        Reply::Mails(name, items) => {
            say!("{}", correspondence::page(&name, &items, false).terminal_text())
        }
        Reply::Resolved { before, events, .. } if as_json => {
            // One at a time, as a tree of them all would take far more memory.
            let events: Vec<_> =
                events.iter().map(|e| event_json(e, &before.world).to_string()).collect();
            say!("{{\"nweek\":{},\"events\":[{}]}}", before.world.nweek, events.join(","));
        }
        Reply::Resolved { text, .. } => say!("{text}"),
        Reply::AlreadyResolved { nweek, .. } if as_json => {
            console::json(&json!({"nweek": nweek, "events": [], "already_resolved": true}));
        }
        Reply::AlreadyResolved { nweek, open } => {
            say!("Nweek {nweek} is already resolved, and nweek {open} is open.");
        }
    }
    Ok(())
}

/// An event as JSON, with players by name.
fn event_json(event: &Event, world: &World) -> Value {
    fn name_players(value: &mut Value, world: &World) {
        for (key, field) in value.as_object_mut().into_iter().flatten() {
            match (key.as_str(), field.as_u64()) {
                ("player" | "by" | "other", Some(index)) => {
                    *field = world.players()[index as usize].name.as_str().into()
                }
                ("in_favour" | "opposed" | "abstained" | "barred", _) => {
                    let ids = field.as_array().into_iter().flatten().filter_map(Value::as_u64);
                    *field =
                        ids.map(|index| world.players()[index as usize].name.as_str()).collect();
                }
                _ => name_players(field, world),
            }
        }
    }
    let mut value = serde_json::to_value(event).expect("events are made of what JSON can hold");
    name_players(&mut value, world);
    if event.is_general {
        value["player"] = Value::Null;
    }
    value
}
