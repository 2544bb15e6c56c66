//! Rolls that anyone can check with `sha256sum`.

use std::fmt::{self, Write};

use sha2::{Digest, Sha256};

/// The SHA-256 of some bytes, as 64 lower-case hex digits.
pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The dice of one nweek.
#[derive(Clone)]
pub struct Dice {
    seed: String,
    /// The hash of what every label is appended to.
    primed: Sha256,
}

struct Hashing(Sha256);

impl Write for Hashing {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.update(text);
        Ok(())
    }
}

impl Dice {
    /// The dice that a game's secret gives for an nweek.
    pub fn for_nweek(secret: &str, nweek: u32) -> Dice {
        Dice::from_seed(&sha256_hex(format!("{secret}:{nweek}")))
    }

    /// The dice of a revealed seed.
    pub fn from_seed(seed: &str) -> Dice {
        Dice { seed: seed.into(), primed: Sha256::new().chain_update(seed).chain_update(":") }
    }

    /// Secret until the nweek is resolved.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Published before the nweek is resolved, so that the seed cannot be changed.
    pub fn commitment(&self) -> String {
        sha256_hex(&self.seed)
    }

    /// The number that a label always gives.
    pub fn draw(&self, label: fmt::Arguments) -> u64 {
        let mut hashing = Hashing(self.primed.clone());
        hashing.write_fmt(label).expect("hashing cannot fail");
        hashing.0.finalize()[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    /// Whether a roll with so many chances in `one_in` comes up.
    pub(crate) fn chance(&self, label: fmt::Arguments, extra_chances: i32, one_in: u32) -> bool {
        let chances = 1u64.saturating_add_signed(extra_chances.into());
        one_in > 0 && self.draw(label) % u64::from(one_in) < chances
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_in_the_rules_holds() {
        let dice = Dice::for_nweek("example", 1);
        assert!(dice.seed().starts_with("750677e9"));
        assert_eq!(dice.draw(format_args!("spawn:Ada:1:1")), 0x280f_9ce7_5fd8_0fb0);
    }
}
