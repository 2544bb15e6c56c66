//! The parts of a game that are kept on disk. Each guards its own fields.

pub mod answers;
pub mod applicants;
pub mod clock;
pub mod ledger;
pub mod notes;
pub mod orders;
pub mod outbox;
pub mod record;
pub mod roster;
mod version;
