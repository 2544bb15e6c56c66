//! Format 1. Frozen: games on disk depend on exactly this reading, so it has structs of its own
//! and a change to the live types cannot reach it unnoticed.

macro_rules! copy_fields {
    ($from:expr => $($to:ident).+: $first:ident $($rest:ident)*) => {
        $($to).+.$first = $from.$first;
        copy_fields!($from => $($to).+: $($rest)*);
    };
    ($from:expr => $($to:ident).+:) => {};
}

mod entry;
mod rules;
mod state;

pub(crate) use entry::EntryV1;
pub(super) use state::read_without;
