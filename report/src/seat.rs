//! Holidays, addresses and handovers.

use junkbot_rules::{Name, Reading};

use crate::game_info::GameInfo;
use crate::page::Page;
use crate::prose::listed;

/// What a request about a player's seat did.
pub enum SeatNews {
    Muted(Name),
    Unmuted(Name),
    AddressAdded(String),
    /// These are left.
    AddressDropped(Vec<String>),
    /// The new address has been asked to confirm.
    AddressAsked(String),
    /// The request, and why not.
    Refused(String, String),
}

pub(crate) fn add_news(page: &mut Page, news: &SeatNews) {
    match news {
        SeatNews::Muted(name) => page.paragraph(format!("You will get no more messages from {name}, until you write \"unmute {name}\".")),
        SeatNews::Unmuted(name) => page.paragraph(format!("You will get messages from {name} again.")),
        SeatNews::AddressAdded(address) => page.paragraph(format!("You can now reply from {address} too. Reports still go where they did.")),
        SeatNews::AddressDropped(left) => page.paragraph(format!("That address is removed, which leaves {}.", listed(left, 5))),
        SeatNews::AddressAsked(address) => page.paragraph(format!("A mail is on its way to {address}. Reply \"confirm\" to it from there, and your reports will go there.")),
        SeatNews::Refused(request, why) => page.alert(format!("\"{request}\" changed nothing: {why}.")),
    }
}

/// The answer to a mail that asked for nothing else.
pub fn news_page(news: &SeatNews) -> Page {
    let is_refused = matches!(news, SeatNews::Refused(..));
    let mut page = Page::new(if is_refused { "Nothing has changed" } else { "Done as you asked" });
    add_news(&mut page, news);
    page
}

/// `last` is the last nweek that the house bot plays, if there is one.
pub(crate) fn away_sentence(last: Option<u32>) -> String {
    let end = last.map(|last| format!("through nweek {last}, or ")).unwrap_or_default();
    format!("A house bot plays for you {end}until you send orders or write \"I am back\".")
}

pub fn confirm_address(game: &GameInfo, name: &Name) -> Page {
    let mut page = Page::new("Please confirm your new address");
    page.paragraph(format!("{name} asks that the mail of {}, a game played by mail, come to this address. If that is you, reply to this mail with the one word:", game.title));
    page.quote(["confirm"]);
    page.paragraph("If it is not, ignore this, and you will hear no more.");
    page
}

pub fn address_changed(game: &GameInfo, address: &str, is_for_new: bool) -> Page {
    let mut page = Page::new("Your address is changed");
    page.paragraph(format!("The game's mail now goes to {address}, with a new key."));
    page.paragraph(if is_for_new {
        format!(
            "Send your orders by replying to this mail or a later one. {}",
            game.deadline_sentence()
        )
    } else {
        "If you did not ask for this, let the moderator know at once.".into()
    });
    page
}

/// Asks a player about a mail that had their key, and came from an address that is not theirs.
pub fn confirm_from_elsewhere(game: &GameInfo, name: &Name, reading: &Reading, from: &str) -> Page {
    let mut page =
        Page::new(format!("Please confirm a mail from another address, for nweek {}", game.nweek));
    page.alert(format!("A mail with your key came from {from}, which the game does not know. It is held, and not filed yet."));
    crate::notices::add_held(&mut page, game, name, reading);
    page.paragraph("If you sent it, reply to this mail with the word \"confirm\". To have mail from that address count from now on, reply with both of these lines:");
    page.quote(["confirm".to_string(), format!("add address {from}")]);
    page.paragraph(format!(
        "If you did not, someone has your key: reply \"tell the moderator: I need a new key\". {}",
        game.deadline_sentence()
    ));
    page
}

pub fn handed_over(name: &Name) -> Page {
    let mut page = Page::new("Your seat has passed on");
    page.paragraph(format!("The moderator has handed the seat of {name} to someone else. Thank you for playing. You will get no more mail from this game."));
    page
}
