//! What a player should know about the mail itself: that it came late, or was not all read.

use junkbot_mail::{Letter, Obstacle, Token};
use junkbot_report::receipt::{Filing, Warning};
use junkbot_rules::Reading;

/// The nweek that the mail being answered was asking orders for.
fn answered_nweek(letter: &Letter) -> Option<u32> {
    let in_subject = || {
        let subject = letter.subject.to_lowercase();
        let after = subject.rsplit_once("nweek ")?.1;
        after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    letter.tokens.first().map(Token::turn).or_else(in_subject)
}

/// The number in a heading such as "Orders for nweek 2:", which pins nothing.
fn headed_nweek(text: &str) -> Option<u32> {
    let lower = text.to_lowercase();
    lower.split("nweek ").skip(1).find_map(|after| after.split_once(':')?.0.parse().ok())
}

/// `read` reads other parts of the letter for orders.
pub fn add(
    warnings: &mut Vec<Warning>,
    letter: &Letter,
    (text, reading): (&str, &Reading),
    filing: &Filing,
    read: impl Fn(&str) -> Reading,
) {
    let (nweek, typed) = (filing.nweek, &letter.typed);
    if filing.filed {
        let late = answered_nweek(letter).filter(|&old| old < nweek && reading.nweeks.is_empty());
        warnings.splice(..0, late.map(Warning::Late));
        warnings.extend(headed_nweek(text).filter(|&named| named != nweek).map(Warning::Headed));
    }
    if reading.is_empty() || !read(&typed.doubtful).steps.is_empty() {
        warnings
            .extend(typed.cut_at.as_deref().map(junkbot_mail::without_tokens).map(Warning::Cut));
    }
    let is_all_quote = typed.text.trim().is_empty() && typed.has_quote && typed.cut_at.is_none();
    match typed.obstacle {
        Some(Obstacle::CutShort) => warnings.push(Warning::CutShort),
        _ if !reading.is_empty() => {}
        Some(Obstacle::Sealed) => warnings.push(Warning::Sealed),
        Some(Obstacle::Winmail) => warnings.push(Warning::Winmail),
        _ if is_all_quote || !read(&typed.beside_own).steps.is_empty() => {
            warnings.push(Warning::InQuote)
        }
        _ => {}
    }
}
