//! The letter that stands for each player on every map of a game.

use junkbot_rules::Name;
use junkbot_state::Change;

/// The first 26 to play each have a letter of their own. Later ones go by their initial.
#[derive(Default)]
pub struct Letters(Vec<(Name, u8)>);

/// The letters of a name, and then the alphabet from a place that depends on the name.
fn choices(name: &Name) -> impl Iterator<Item = u8> {
    let bytes = || name.as_str().bytes();
    let start = bytes().map(usize::from).sum::<usize>() % 26;
    let own = bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
    own.chain((b'A'..=b'Z').cycle().skip(start).take(26))
}

impl Letters {
    pub fn is_full(&self) -> bool {
        self.0.len() == 26
    }

    /// Takes the history's changes in order.
    pub fn see(&mut self, change: &Change) {
        let names = match change {
            Change::Join { players } => &players[..],
            Change::Rename { to, .. } => std::slice::from_ref(to),
            _ => &[],
        };
        for name in names {
            if !self.is_full() && self.0.iter().all(|(known, _)| known != name) {
                let free = choices(name).find(|free| self.0.iter().all(|(_, taken)| taken != free));
                self.0.extend(free.map(|letter| (name.clone(), letter)));
            }
        }
    }

    pub(crate) fn of(&self, name: &Name) -> u8 {
        let own = self.0.iter().find(|(known, _)| known.as_str() == name.as_str());
        own.map(|(_, letter)| *letter).or_else(|| choices(name).next()).unwrap_or(b'A')
    }
}
