//! Finds each player's map letter in the history.

use junkbot_report::Letters;
use junkbot_state::Folder;

/// An entry that cannot be read is passed over: a letter is no reason to stop a game, and `verify`
/// names the damage.
pub fn read(folder: &Folder) -> Letters {
    let mut letters = Letters::default();
    for name in folder.history().unwrap_or_default() {
        let has_newcomer = name.ends_with("-join.json") || name.ends_with("-rename.json");
        if has_newcomer
            && !letters.is_full()
            && let Ok(entry) = folder.entry(&name)
        {
            letters.see(&entry.change);
        }
    }
    letters
}
