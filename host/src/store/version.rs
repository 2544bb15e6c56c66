//! The `format` key with which every private file begins.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Format(i64);

impl Default for Format {
    fn default() -> Format {
        // They have only gained optional keys since.
        Format(1)
    }
}
