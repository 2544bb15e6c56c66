//! A mail that waits for its sender to confirm it.

use chrono::{DateTime, Utc};
use junkbot_mail::Token;
use junkbot_report::moderator::HeldEntry;
use junkbot_rules::{Name, Reading, Request, Step};
use serde::{Deserialize, Serialize};

use super::arrival::Arrival;

/// The text is kept only to be shown, and anyone can send it.
const MOST_TEXT_BYTES: usize = 8 * 1024;

#[derive(Clone, Serialize, Deserialize)]
pub struct Held {
    pub id: u64,
    pub player: Name,
    pub ticket: Token,
    pub received: DateTime<Utc>,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    arrived: Option<DateTime<Utc>>,
    /// Older releases kept only the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    meaning: Option<Meaning>,
}

/// What confirming does, as it was shown, so that no later grammar can change it.
#[derive(Clone, Serialize, Deserialize)]
struct Meaning {
    steps: Vec<Step>,
    standing: Vec<Step>,
    requests: Vec<Request>,
    nweeks: Vec<u32>,
}

impl Held {
    pub fn new(
        player: &Name,
        text: &str,
        reading: &Reading,
        arrival: Arrival,
        ticket: Token,
        now: DateTime<Utc>,
    ) -> Held {
        let Reading { steps, standing, requests, nweeks, .. } = reading.clone();
        Held {
            id: arrival.sequence,
            player: player.clone(),
            ticket,
            received: now,
            text: text[..text.floor_char_boundary(MOST_TEXT_BYTES)].into(),
            arrived: arrival.time,
            meaning: Some(Meaning { steps, standing, requests, nweeks }),
        }
    }

    pub fn arrival(&self) -> Arrival {
        Arrival { sequence: self.id, time: self.arrived }
    }

    pub fn entry(&self, steps: Vec<String>) -> HeldEntry {
        let (player, text) = (self.player.clone(), self.shown_text());
        HeldEntry { id: self.id, player, received: self.received, steps, text }
    }

    /// The text as the moderator sees it unasked, which is without private messages.
    fn shown_text(&self) -> String {
        let Reading { steps, requests, .. } = self.meaning();
        if !requests.iter().any(|request| matches!(request, Request::Tell { .. })) {
            return self.text.clone();
        }
        let steps = steps.iter().map(Step::to_string);
        steps.chain(["(a private message)".into()]).collect::<Vec<_>>().join(", ")
    }

    /// What was shown, and nothing else of the text.
    pub fn meaning(&self) -> Reading {
        self.reading(|_| Reading::default())
    }

    /// `read` reads the text again, for its faults.
    pub fn reading(&self, read: impl FnOnce(&str) -> Reading) -> Reading {
        let mut reading = read(&self.text);
        if let Some(Meaning { steps, standing, requests, nweeks }) = self.meaning.clone() {
            (reading.steps, reading.standing) = (steps, standing);
            (reading.requests, reading.nweeks) = (requests, nweeks);
        }
        reading.offered.clear();
        reading.offered_proposals.clear();
        reading
    }
}
