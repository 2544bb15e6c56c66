//! Turns a sentence as people write it towards the strict spelling, by the table in
//! `rephrasings.txt`. That table is free to change, since only its results are stored.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::Rule;
use super::strict::capitalised;
use super::syntax::Sentence;
use crate::{Name, Ruleset};

const TABLE: &str = include_str!("rephrasings.txt");
const MOST_NAME_WORDS: usize = 4;

struct Rewrite {
    pattern: Regex,
    replacement: &'static str,
    is_guess: bool,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap_or_else(|error| panic!("{pattern}: {error}"))
}

static SECTIONS: LazyLock<HashMap<&str, Vec<Rewrite>>> = LazyLock::new(|| {
    let (mut sections, mut section) = (HashMap::<_, Vec<_>>::new(), "");
    let mut shorthands: Vec<(&str, String)> = Vec::new();
    for line in TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let expand = |text: &str| {
            shorthands
                .iter()
                .rev()
                .fold(text.to_string(), |text, (name, own)| text.replace(name, own))
        };
        if let Some(name) = line.strip_prefix("== ") {
            section = name;
        } else if let Some((name, pattern)) = line.split_once(" := ") {
            shorthands.push((name, format!("(?:{})", expand(pattern))));
        } else {
            let (pattern, rest) =
                line.split_once(" =>").or(line.split_once(" ~>")).expect("the table is tested");
            let (is_guess, replacement) = (line[pattern.len()..].starts_with(" ~"), rest.trim());
            sections.entry(section).or_default().push(Rewrite {
                pattern: regex(&expand(pattern)),
                replacement,
                is_guess,
            });
        }
    }
    sections
});

/// Every word that the table or the grammar knows.
static WORDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let sources = [TABLE, include_str!("strict.pest")].into_iter().flat_map(str::lines);
    let lines = sources
        .filter(|line| !line.starts_with(['#', '/']))
        .map(|line| line.replace("\\b", " ").replace('?', "").to_lowercase());
    lines
        .flat_map(|line| {
            line.split(|c: char| !c.is_alphabetic()).map(String::from).collect::<Vec<_>>()
        })
        .collect()
});

/// The names that a sentence can use.
pub struct Names<'a> {
    rules: &'a Ruleset,
    find_player: &'a dyn Fn(&Name) -> Option<Name>,
    /// Counters and marks.
    counters: Vec<Name>,
    parts: Vec<Name>,
}

impl<'a> Names<'a> {
    pub fn of(rules: &'a Ruleset, find_player: &'a dyn Fn(&Name) -> Option<Name>) -> Names<'a> {
        let counters = rules.rulebook.counters().into_iter().chain(rules.rulebook.marks());
        Names {
            rules,
            find_player,
            counters: counters.cloned().collect(),
            parts: rules.parts.keys().cloned().collect(),
        }
    }

    /// Takes in what an earlier sentence of the same proposal makes.
    pub fn learn(&mut self, rule: &Rule) {
        for sentence in rule.sentences() {
            match sentence {
                Sentence::Declaration => {
                    self.counters.extend(rule.0.counters.iter().chain(&rule.0.marks).cloned())
                }
                Sentence::Part(name, _) => self.parts.push(name.clone()),
                _ => {}
            }
        }
    }

    /// The grammar takes any word for a counter's name, so a reading counts only if it is one.
    pub fn knows_all_of(&self, rule: &Rule) -> bool {
        matches!(rule.sentences(), [Sentence::Declaration, ..])
            || rule.0.counters.iter().chain(&rule.0.marks).all(|name| self.counters.contains(name))
    }

    fn counter(&self, word: &str) -> Option<&Name> {
        let stem = |word: &str| word.to_lowercase().trim_end_matches('s').to_string();
        self.counters.iter().find(|name| stem(name.as_str()) == stem(word))
    }

    /// A Part or a player, as the strict spelling introduces it. A player who is called "the
    /// leader" or "Dig" does not take that word over.
    fn named(&self, words: &str) -> Option<(&'static str, Name)> {
        let name: Name = words.parse().ok()?;
        if let Some(part) = self.parts.iter().find(|part| **part == name) {
            return Some(("the part", part.clone()));
        }
        let is_everyday = name
            .folded()
            .split(' ')
            .all(|word| WORDS.contains(word) || word.parse::<u64>().is_ok());
        (self.find_player)(&name).filter(|_| !is_everyday).map(|player| ("player", player))
    }
}

/// A sentence that may be in the strict spelling.
#[derive(Clone)]
pub struct Rephrased {
    pub text: String,
    pub is_guessed: bool,
}

impl Rephrased {
    pub fn guessed(self) -> Rephrased {
        Rephrased { is_guessed: true, ..self }
    }

    /// Applies a section of the table. What a line puts between `«` and `»` is taken out, to `slots`.
    fn rewrite_into(mut self, section: &str, slots: &mut Vec<String>) -> Rephrased {
        for rewrite in SECTIONS[section].iter() {
            if let std::borrow::Cow::Owned(text) =
                rewrite.pattern.replace_all(&self.text, rewrite.replacement)
            {
                let mut pieces = text.split(['«', '»']).enumerate();
                let mut kept = Vec::new();
                for (at, piece) in &mut pieces {
                    if at % 2 == 1 {
                        slots.push(piece.trim().into())
                    } else {
                        kept.extend(piece.split_whitespace())
                    }
                }
                self.text = kept
                    .join(" ")
                    .replace(" ,", ",")
                    .replace(",,", ",")
                    .trim_matches([',', ' '])
                    .into();
                self.is_guessed |= rewrite.is_guess;
            }
        }
        self
    }

    fn rewrite(self, section: &str) -> Rephrased {
        self.rewrite_into(section, &mut Vec::new())
    }
}

/// Lower case, but for counters. Quotes and names are put aside, and numbered in their place.
fn prepare(typed: &str, names: &Names, aside: &mut Vec<String>) -> String {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#""([^"]+)"|\B'([^']+)'\B"#));
    let mut put_aside = |text: &str| {
        aside.push(text.into());
        format!("\"§{}\"", aside.len() - 1)
    };
    let typed = typed.replace(['§', '«', '»'], "");
    let text = QUOTED.replace_all(&typed, |found: &Captures| {
        let inner = found.get(1).or(found.get(2)).map_or("", |inner| inner.as_str());
        let lead = names.named(inner).map(|(lead, _)| lead).unwrap_or_default();
        format!("{lead} {}", put_aside(inner.trim_end_matches([',', '.'])))
    });
    let (words, mut prepared, mut at): (Vec<&str>, _, _) =
        (text.split_whitespace().collect(), Vec::new(), 0);
    while at < words.len() {
        let split = |length: usize| {
            let phrase = words[at..at + length].join(" ");
            let end = phrase
                .trim_end_matches(['.', ',', ':', ';', '!', '?'])
                .trim_end_matches("'s")
                .len();
            (phrase[..end].to_string(), phrase[end..].to_string())
        };
        let mut lengths = (1..=MOST_NAME_WORDS.min(words.len() - at)).rev();
        let (word, mark) = split(1);
        match lengths.find_map(|length| Some((length, names.named(&split(length).0)?))) {
            Some((length, (lead, name))) => {
                prepared.push(format!(
                    "{lead} {}{}",
                    put_aside(&name.as_str().replace('"', "\"\"")),
                    split(length).1
                ));
                at += length;
            }
            None => {
                prepared.push(
                    names.counter(&word).map_or(word.to_lowercase(), Name::to_string) + &mark,
                );
                at += 1;
            }
        }
    }
    prepared.join(" ")
}

/// Works out "adjust KEY by -5" and "scale KEY by 200", from the value in force.
fn work_out(text: &str, rules: &Ruleset) -> Option<String> {
    let [verb @ ("adjust" | "scale"), key, "by", number] = text.split(' ').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let (now, number) = (rules.number(key)?, i64::from(number.parse::<i32>().ok()?));
    Some(format!(
        "set {key} to {}",
        if verb == "adjust" { now + number } else { now * number / 100 }
    ))
}

/// Puts a sentence's opening, conditions, chance and effects in their strict order.
fn assemble(sentence: Rephrased) -> Rephrased {
    let mut slots = Vec::new();
    let Rephrased { text: effects, mut is_guessed } =
        sentence.rewrite_into("frames", &mut slots).rewrite("people").rewrite("effects");
    let (mut conditions, mut chance, mut head) = (Vec::new(), String::new(), Vec::new());
    for slot in slots {
        if let Some(condition) = slot.strip_prefix("if ") {
            let condition = Rephrased { text: condition.into(), is_guessed }
                .rewrite("people")
                .rewrite("conditions");
            is_guessed = condition.is_guessed;
            conditions.push(condition.text);
        } else if slot.starts_with("one time in") {
            chance = format!("{slot}, ");
        } else if !head.contains(&slot) {
            head.push(slot);
        }
    }
    let condition = (!conditions.is_empty()).then(|| format!("if {}", conditions.join(" and ")));
    let is_whole = [
        "nobody may ",
        "moves cost ",
        "digs cost ",
        "hits cost ",
        "players have ",
        "squares have ",
    ]
    .iter()
    .any(|start| effects.starts_with(start));
    let text = if is_whole {
        head.into_iter().chain([chance + &effects]).chain(condition).collect::<Vec<_>>().join(" ")
    } else {
        // With no word on when, it may be meant for now or for every nweek.
        is_guessed |= head.is_empty();
        let untimed = if condition.is_some() || effects.ends_with("wins") {
            "when an nweek ends,"
        } else {
            "once:"
        };
        let head = if head.is_empty() { untimed.into() } else { head.join(" ") };
        format!("{head} {}{chance}{effects}", condition.map(|text| text + ", ").unwrap_or_default())
    };
    Rephrased { text, is_guessed }
}

/// What a sentence may stand for, the likeliest first.
pub fn rephrase(typed: &str, names: &Names) -> Vec<Rephrased> {
    let mut aside = Vec::new();
    let start =
        Rephrased { text: prepare(typed, names, &mut aside), is_guessed: false }.rewrite("words");
    let settings = start.clone().rewrite("keys");
    let each_set =
        settings.text.split("; ").map(|text| work_out(text, names.rules).unwrap_or(text.into()));
    let settings = Rephrased { text: each_set.collect::<Vec<_>>().join(". "), ..settings };
    let mut attempts = vec![settings, start.clone().rewrite("parts"), assemble(start.clone())];
    let shortened = start.clone().rewrite("last resort");
    if shortened.text != start.text {
        let settings = shortened.clone().rewrite("keys");
        let text = work_out(&settings.text, names.rules).unwrap_or(settings.text);
        attempts.extend([Rephrased { text, is_guessed: true }, assemble(shortened)]);
    }
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| regex(r"§(\d+)"));
    static NEW_PART: LazyLock<Regex> = LazyLock::new(|| regex(r#"^new part "([a-z -]+)""#));
    for attempt in &mut attempts {
        let text = ASIDE.replace_all(&attempt.text, |found: &Captures| {
            found[1].parse().ok().and_then(|at: usize| aside.get(at)).cloned().unwrap_or_default()
        });
        let titled = |found: &Captures| {
            format!(
                "new part \"{}\"",
                found[1].split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
            )
        };
        attempt.text = format!("{}.", NEW_PART.replace(&text, titled));
    }
    attempts
}

/// The sentence with its slips of the finger mended, if it has any.
pub fn respell(typed: &str, names: &Names) -> Option<String> {
    let mend = |piece: &str| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        let is_known =
            WORDS.contains(&word) || names.counter(&word).is_some() || names.named(&word).is_some();
        if is_known || word.len() < 4 || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return piece.to_string();
        }
        let near = WORDS.iter().filter(|known| {
            known.len() > 3
                && known.len().abs_diff(word.len()) < 2
                && known.get(..1) == word.get(..1)
        });
        let found = near
            .filter(|known| strsim::osa_distance(known, &word) == 1)
            .max_by_key(|known| known.len());
        found.map_or(piece.into(), |known| piece.to_lowercase().replacen(&word, known, 1))
    };
    Some(typed.split(' ').map(mend).collect::<Vec<_>>().join(" ")).filter(|mended| mended != typed)
}
