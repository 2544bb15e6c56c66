//! The secrets that stand in for accounts.

use std::io;

use ring::digest::{SHA256, digest};
use ring::rand::{SecureRandom, SystemRandom};

/// Whoever shows a key is the player, onlooker or organiser that it was made for.
#[derive(Clone, serde::Serialize)]
pub(crate) struct Key(pub String);

impl Key {
    pub fn random() -> io::Result<Key> {
        Ok(Key(hex(&random::<16>()?)))
    }

    /// A key that a phone has made for itself.
    pub fn chosen(text: String) -> Option<Key> {
        (text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(Key(text))
    }

    /// What is stored and compared, so that neither a log nor a stopwatch gives the key away.
    pub fn hash(&self) -> String {
        sha256(&self.0)
    }

    /// The onlookers' key follows from the organiser's, one way, so it need not be stored.
    pub fn for_onlookers(&self) -> Key {
        Key(sha256(&format!("onlookers of {}", self.0)).chars().take(32).collect())
    }
}

/// A game's name in links and on disk: too long to guess, short enough to type.
pub(super) fn game_id() -> io::Result<String> {
    const UNAMBIGUOUS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
    Ok(random::<10>()?.iter().map(|byte| char::from(UNAMBIGUOUS[usize::from(byte % 32)])).collect())
}

fn random<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).map_err(|_| io::Error::other("no random numbers"))?;
    Ok(bytes)
}

fn sha256(text: &str) -> String {
    hex(digest(&SHA256, text.as_bytes()).as_ref())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
