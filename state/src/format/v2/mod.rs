//! Format 2: what format 1 cannot hold. Frozen, as that one is.

mod entry;

pub(crate) use entry::EntryV2;
