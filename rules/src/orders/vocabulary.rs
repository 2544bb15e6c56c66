//! The names that orders can use in one game.

use super::Word;
use crate::{Name, Ruleset};

const PART_VERBS: [&str; 26] = [
    "attach", "attaches", "equip", "equips", "install", "fit", "detach", "detaches", "unequip",
    "remove", "drop", "drops", "discard", "put", "pick", "picks", "pickup", "grab", "grabs",
    "collect", "take", "give", "gives", "hand", "with", "hit",
];
const GIVING: [&str; 3] = ["give", "gives", "hand"];
const HITTING: [&str; 5] = ["hit", "hits", "whack", "shove", "strike"];
const MAX_NAME_WORDS: usize = 12;

type FindPlayer<'a> = &'a (dyn Fn(&Name) -> Option<Name> + Sync);

/// The Parts and players of a game, so that "drop me a line" is not taken for an order.
pub struct Vocabulary<'a> {
    rules: &'a Ruleset,
    find_player: Option<FindPlayer<'a>>,
}

impl<'a> Vocabulary<'a> {
    /// The Parts of a ruleset. Any one capitalised word passes for a player.
    pub fn of(rules: &'a Ruleset) -> Vocabulary<'a> {
        Vocabulary { rules, find_player: None }
    }

    /// Knows only those players whose names `find` gives back, in their own spelling.
    pub fn with_players(self, find: FindPlayer<'a>) -> Vocabulary<'a> {
        Vocabulary { find_player: Some(find), ..self }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &Name> {
        self.rules.parts.keys()
    }

    pub(super) fn is_player(&self, word: &str) -> bool {
        let name = word.parse().ok();
        self.find_player.zip(name).is_some_and(|(find, name)| find(&name).is_some())
    }

    /// A Part by its whole name, or by a last word that no other Part ends in.
    fn part(&self, typed: &str) -> Option<Name> {
        let typed: Name = typed.parse().ok()?;
        if let Some((name, _)) = self.rules.parts.get_key_value(&typed) {
            return Some(name.clone());
        }
        let ends_so = |name: &&Name| name.folded().rsplit(' ').next() == Some(typed.folded());
        let mut matching = self.parts().filter(ends_so);
        matching.next().filter(|_| matching.next().is_none()).cloned()
    }

    fn player(&self, typed: &str) -> Option<Name> {
        let find = |typed: &str| match self.find_player {
            Some(find) => find(&typed.parse().ok()?),
            None if typed.starts_with(char::is_uppercase)
                && typed.chars().all(char::is_alphanumeric) =>
            {
                typed.parse().ok()
            }
            None => None,
        };
        find(typed).or_else(|| find(typed.strip_suffix("'s")?))
    }

    /// Replaces each name of a Part or player by one word that stands for it.
    pub(super) fn mark_names(&self, words: &mut Vec<Word>, shown: &[char]) {
        if self.rules.parts.is_empty() {
            return;
        }
        let mut marked: Vec<Word> = Vec::with_capacity(words.len());
        let mut rest = &words[..];
        while let [first, ..] = rest {
            let recent = |verbs: &[&str], reach: usize| {
                marked.iter().rev().take(reach).any(|word| verbs.contains(&word.text.as_str()))
            };
            let longest = |stand_in: &'static str, find: &dyn Fn(&str) -> Option<Name>| {
                rest.iter().take(MAX_NAME_WORDS).enumerate().rev().find_map(|(index, last)| {
                    let span = first.span.start..last.span.end;
                    let name = find(&String::from_iter(shown.get(span.clone())?))?;
                    let word = Word { text: stand_in.into(), span, name: Some(name), ..*first };
                    Some((word, index + 1))
                })
            };
            let part = || longest("<part>", &|typed| self.part(typed));
            let player = || longest("<player>", &|typed| self.player(typed));
            let found = if recent(&HITTING, 1) || (recent(&["to"], 1) && recent(&GIVING, 4)) {
                player()
            } else if recent(&GIVING, 1) {
                part().or_else(player)
            } else if recent(&PART_VERBS, 3) {
                part()
            } else {
                None
            };
            let (word, used) = found.unwrap_or_else(|| (first.clone(), 1));
            marked.push(word);
            rest = &rest[used..];
        }
        *words = marked;
    }
}
