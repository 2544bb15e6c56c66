//! Knows a mailing list's posts, and their authors, by the headers that list managers add.

use mail_parser::{Addr, Message};

use crate::Address;
use crate::automatic::{addresses_in, header};

/// Whether an address is the list's own, or one that it takes bounces at.
fn is_of(list: &Address, address: &Address) -> bool {
    let user =
        |address: &Address| address.as_str().rsplit_once('@').unwrap_or_default().0.to_lowercase();
    let (name, user) = (user(list), user(address));
    let tails = ["+", "-bounces", "-return-", "-owner"];
    let is_named = user.strip_prefix("owner-").unwrap_or(&user).strip_prefix(&name);
    address.domain().eq_ignore_ascii_case(list.domain())
        && is_named.is_some_and(|rest| rest.is_empty() || tails.iter().any(|t| rest.starts_with(t)))
}

pub(crate) fn came_through(message: &Message, list: &Address) -> bool {
    let id = format!("<{}>", list.as_str().to_lowercase().replace('@', "."));
    // mlmmj adds no header unless it is told to, so its return path is all there is.
    let names_list = |name| {
        let named = addresses_in(&header(message, name).unwrap_or_default());
        named.iter().any(|address| is_of(list, address))
    };
    ["list-post", "x-beenthere", "sender", "return-path"].into_iter().any(names_list)
        || header(message, "list-id").is_some_and(|value| value.contains(&id))
}

/// A list that must pass DMARC puts itself in From, and the author elsewhere.
pub(crate) fn author(message: &Message, from: Address, list: &Address) -> Option<Address> {
    if !is_of(list, &from) {
        // Some only spoil the domain.
        let mended = from.as_str().to_lowercase().strip_suffix(".invalid").map(str::parse);
        return mended.and_then(Result::ok).or(Some(from));
    }
    let in_header = |name| {
        let named = addresses_in(&header(message, name)?);
        named.into_iter().find(|address| !is_of(list, address))
    };
    // Mailman uses Cc when replies are to go to the list, and shows "Ada via Club" in From.
    let in_cc = || {
        let shown = message.from()?.first()?.name()?.rsplit_once(" via ")?.0;
        let is_shown = |entry: &&Addr| {
            entry.name() == Some(shown)
                || entry.address().is_some_and(|address| {
                    address.split('@').next() == Some(shown.trim_end_matches('-'))
                })
        };
        message.cc()?.iter().find(is_shown)?.address()?.parse().ok()
    };
    let original = ["x-original-from", "x-original-sender", "x-mailfrom"];
    original.into_iter().find_map(in_header).or_else(in_cc).or_else(|| in_header("reply-to"))
}
