//! Orders that were likely meant, and wait for a `yes`.

use junkbot_rules::Step;
use junkbot_text::excerpt;

use crate::page::Page;
use crate::prose::spell;

/// The question, short enough for a subject.
pub(crate) fn question(steps: &[Step]) -> String {
    format!("Did you mean \"{}\"?", excerpt(&spell(steps).join(", "), 50))
}

pub(crate) fn add_offer(page: &mut Page, steps: &[Step], standing: &[Step]) {
    page.heading("Did you mean this?");
    page.quote(steps);
    if !standing.is_empty() {
        page.paragraph("And in each later nweek:");
        page.quote(standing);
    }
    page.paragraph(
        "It is not filed yet. To file it as all of your orders, reply with the one word:",
    );
    page.quote(["yes"]);
    page.paragraph("If that is not what you meant, reply with your orders in other words.");
}
