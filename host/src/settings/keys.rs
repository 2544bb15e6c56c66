//! Finds the key of `game.toml` that is unknown or out of place, and what was likely meant.

use junkbot_mail::Server;
use junkbot_rules::suggestion;
use serde::Deserialize;
use serde_aux::serde_introspection::serde_introspect;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::SettingsFault;

pub fn to_lower_case(table: &mut DeTable) {
    for (mut key, mut value) in std::mem::take(table) {
        *key.get_mut() = key.get_ref().to_lowercase().into();
        if let DeValue::Table(inner) = value.get_mut() {
            to_lower_case(inner);
        }
        table.insert(key, value);
    }
}

/// `File` is the struct that the whole file is read into.
pub fn first_misplaced<'t, 'de, File: Deserialize<'de>>(
    table: &'t DeTable<'t>,
) -> Option<(&'t Spanned<DeString<'t>>, SettingsFault)> {
    let (of_game, of_server) = (serde_introspect::<File>(), serde_introspect::<Server>());
    let servers =
        ["smtp", "imap"].into_iter().filter_map(|name| table.get(name)?.get_ref().as_table());
    let tables = servers.map(|server| (server, of_server)).chain([(table, of_game)]);
    let keys = tables.flat_map(|(table, known)| table.keys().map(move |key| (key, known)));
    let unknown = keys.filter(|(key, known)| !known.contains(&&**key.get_ref()));
    let (key, known) = unknown.min_by_key(|(key, _)| key.span().start)?;
    let fault = match &**key.get_ref() {
        "password" => SettingsFault::Password,
        name if of_game.contains(&name) => SettingsFault::BelowServers(name.into()),
        name if of_server.contains(&name) => SettingsFault::AboveServers,
        name => SettingsFault::UnknownKey { likely: suggestion(name, known.iter().copied()) },
    };
    Some((key, fault))
}
