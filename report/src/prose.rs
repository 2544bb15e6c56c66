//! Everything that the game says to people, worded from its state and events.

mod chronicle;
mod digest;
mod events;
mod guide;
mod notices;
mod receipt;
mod report;
mod rules;
mod scene;

use junkbot_mail::Token;

pub use chronicle::{Chronicle, sources};
pub use digest::digest;
pub use events::event_json;
pub use guide::welcome;
pub use notices::{
    change, correction, farewell, game_over, new_deadline, new_key, notice, please_confirm,
    please_confirm_join, reminder, unreadable,
};
pub use receipt::{Aside, Receipt, add_faults, add_forecast, receipt};
pub use report::{add_news, public_report, report};
pub use scene::{Board, Scene};

use crate::page::Page;

/// "1 step", "3 steps".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// "Ada", "Ada and Bo", "Ada, Bo and 7 more".
pub fn listed(
    items: impl IntoIterator<Item = impl ToString, IntoIter: ExactSizeIterator>,
    most: usize,
) -> String {
    let items = items.into_iter();
    let left_out = items.len().saturating_sub(most);
    let mut words: Vec<String> = items.take(most).map(|item| item.to_string()).collect();
    words.extend((left_out > 0).then(|| format!("{left_out} more")));
    match words.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// At most so many lines of a list, and then how many more there are.
fn capped(lines: impl ExactSizeIterator<Item = String>, most: usize) -> Vec<String> {
    let left_out = lines.len().saturating_sub(most);
    lines.take(most).chain((left_out > 0).then(|| format!("And {left_out} more."))).collect()
}

/// Ends a mail with the tokens that a reply must carry.
pub fn sign(page: &mut Page, key: Option<&Token>, ticket: Option<&Token>) {
    let key = key.map(|key| {
        format!("Your key: {key}\nReplying carries it along. Whoever has it can give your orders, so keep this mail to yourself.")
    });
    let lines: Vec<String> =
        ticket.map(|t| format!("Ticket: {t}")).into_iter().chain(key).collect();
    if !lines.is_empty() {
        page.small(lines.join("\n"));
    }
}
