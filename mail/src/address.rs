//! Mail addresses, which compare without regard to letter case.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use junkbot_text::{excerpt, is_invisible, is_steering};
use serde::{Deserialize, Serialize};

/// An address that is safe in a header and in an SMTP command.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(String);

/// A text that is no address.
#[derive(Debug, thiserror::Error)]
#[error("\"{0}\" is not a mail address: write one such as ada@example.org")]
pub struct AddressError(String);

impl Address {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn domain(&self) -> &str {
        self.0.rsplit('@').next().unwrap_or_default()
    }

    fn folded(&self) -> impl Iterator<Item = char> {
        self.0.chars().flat_map(char::to_lowercase)
    }
}

impl FromStr for Address {
    type Err = AddressError;

    /// Also reads `Name <address>` and `mailto:address`, as people paste them.
    fn from_str(typed: &str) -> Result<Address, AddressError> {
        let text = typed.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let bracketed = text.strip_suffix('>').and_then(|rest| rest.split_once('<'));
        let text = bracketed.map_or(text, |(_, inside)| inside);
        let text = text.strip_prefix("mailto:").unwrap_or(text);
        let odd = |c: char| c.is_whitespace() || is_steering(c) || "\"<>,;[".contains(c);
        if text.len() > 254 || text.contains(odd) || text.parse::<lettre::Address>().is_err() {
            return Err(AddressError(excerpt(typed, 60)));
        }
        Ok(Address(text.into()))
    }
}

impl TryFrom<String> for Address {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Address, AddressError> {
        text.parse()
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Address) -> bool {
        self.folded().eq(other.folded())
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded().collect::<String>().hash(state);
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}
