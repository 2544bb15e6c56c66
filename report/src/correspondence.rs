//! What a player wrote and was sent, for settling a dispute.

use chrono::{DateTime, Utc};
use junkbot_rules::Name;
use serde::Serialize;

use crate::page::Page;

/// The keys of each mail in `mails --json`.
#[derive(Serialize)]
pub struct Item {
    /// When the game read it, or wrote it.
    pub time: DateTime<Utc>,
    pub nweek: u32,
    /// "in" or "out".
    pub direction: &'static str,
    pub subject: String,
    /// What became of it.
    pub outcome: String,
    pub file: String,
    pub text: String,
    /// Whether its text is worth showing unasked, as a report's is not.
    #[serde(skip)]
    pub is_brief: bool,
}

pub fn page(name: &Name, items: &[Item], is_full: bool) -> Page {
    let mut page = Page::default();
    if items.is_empty() {
        page.paragraph(format!("No mail from or to {name} is on record."));
    }
    for item in items {
        let who = if item.direction == "in" { "From" } else { "To" };
        page.paragraph(format!(
            "{}, nweek {}. {who} {name}: {}\n{}. ({})",
            item.time.format("%F %T UTC"),
            item.nweek,
            item.subject,
            item.outcome.trim_end_matches('.'),
            item.file
        ));
        if (is_full || item.is_brief) && !item.text.is_empty() {
            page.quote(item.text.lines());
        }
    }
    page
}
