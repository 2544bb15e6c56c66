//! Orders that were likely meant, kept until their player says yes or sends others.

use junkbot_mail::Token;
use junkbot_rules::Name;
use serde::{Deserialize, Serialize};

use super::arrival::Arrival;
use super::held::Held;

const MOST_UNPROVEN: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
struct Offer {
    mail: Held,
    /// Whether the mail was surely the player's.
    is_proven: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Offers(Vec<Offer>);

impl Offers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether there was room. A mail that may be forged pushes out no other.
    pub fn add(&mut self, mail: Held, is_proven: bool) -> bool {
        if is_proven {
            self.drop_before(&mail.player, mail.arrival());
        }
        let has_room = is_proven
            || self.0.iter().filter(|offer| offer.mail.player == mail.player).count()
                < MOST_UNPROVEN;
        self.0.extend(has_room.then_some(Offer { mail, is_proven }));
        has_room
    }

    /// The offer in the mail that had this ticket.
    pub fn by_ticket(&self, name: &Name, ticket: &Token) -> Option<&Held> {
        self.0
            .iter()
            .map(|offer| &offer.mail)
            .find(|mail| mail.player == *name && mail.ticket == *ticket)
    }

    /// The last offer that a player's own mail drew.
    pub fn open(&self, name: &Name) -> Option<&Held> {
        self.0
            .iter()
            .rfind(|offer| offer.is_proven && offer.mail.player == *name)
            .map(|offer| &offer.mail)
    }

    pub fn drop_before(&mut self, name: &Name, arrival: Arrival) {
        self.0
            .retain(|offer| offer.mail.player != *name || arrival.is_before(offer.mail.arrival()));
    }

    pub fn close(&mut self, ticket: &Token) {
        self.0.retain(|offer| offer.mail.ticket != *ticket);
    }

    pub fn drop_all_of(&mut self, name: &Name) {
        self.0.retain(|offer| offer.mail.player != *name);
    }
}
