//! Stage 1: gives each word or idiom its role, from `lexicon.txt`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::words::Word;

/// The grammar knows a role by its name in snake case. `lexicon.txt` explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Role {
    Move, Go, Travel, Send, Dig, Tunnel, Create, Make, Scrap, Destroy, Wait, Idle,
    Attach, Detach, Drop, Pick, Take, Give, Hit, Open,
    Compass, Letter, Screen, Around, Same, Opposite, Back, There, In,
    Number, Tens, Multiple, Times, X, Unit, Step, Period, More, Again, Far, Keep,
    To, Prep, From, Article, Place, Bot, It, New,
    I, Intent, Ask, Please, Polite, Hello, Filler, Oh, Column, Row, Also, Now, ThisTurn, Heading, Every,
    And, Then, Comma, Colon, Dash, Hyphen, Left, Right, Or, Before, After, First, So, But, Because,
    Instead, Fix, Retract, No,
    If, Otherwise, Possible, Try, Can, Has, Is, Not, AtLeast, AtMost, Above, Below, Look, Unless,
    Currency, Pay,
    Past, Said, Later, Other, Third, Wh,
    Help, Rules, Status, Cancel, Confirm, Quit, Yes, Repeat, Join, All,
    Common, SoundsDig, SoundsMove, SoundsTunnel, SoundsEast, SoundsBot,
    // The rest are not in the lexicon. A cell is a letter and a number, as in "c4".
    Part, Player, Cell, Fraction, End, Word,
}

/// The values of a verb's forms.
pub const PLAIN_FORM: u32 = 0;
pub const S_FORM: u32 = 1;
pub const ING_FORM: u32 = 2;
pub const LOOSE_FORM: u32 = 3;

/// A word or an idiom.
#[derive(Clone, Debug)]
pub struct Token {
    pub role: Role,
    pub value: u32,
    pub words: Range<usize>,
    /// What it was taken for, if it is mistyped.
    pub mended: Option<&'static str>,
}

struct Entry {
    words: Vec<&'static str>,
    role: Role,
    value: u32,
}

/// The entries by their first word, longest first.
static LEXICON: LazyLock<HashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut lexicon: HashMap<_, Vec<Entry>> = HashMap::new();
    let (mut role, mut value) = (Role::Word, 0);
    for mut line in include_str!("lexicon.txt").lines().filter(|line| !line.starts_with('#')) {
        if !line.starts_with(' ')
            && let Some((head, rest)) = line.split_once(':')
        {
            let (name, number) = head.split_once('=').unwrap_or((head, "0"));
            (role, value) =
                name.parse().ok().zip(number.parse().ok()).expect("the lexicon is tested");
            line = rest;
        }
        for text in line.split(',') {
            let words: Vec<_> = text
                .split_whitespace()
                .map(|word| if word == "COMMA" { "," } else { word })
                .collect();
            if let Some(&first) = words.first() {
                lexicon.entry(first).or_default().push(Entry { words, role, value });
            }
        }
    }
    lexicon
        .values_mut()
        .for_each(|entries| entries.sort_by_key(|entry| std::cmp::Reverse(entry.words.len())));
    lexicon
});

/// The role and value of one word.
pub fn look_up(word: &str) -> Option<(Role, u32)> {
    let entry = LEXICON.get(word)?.last().filter(|entry| entry.words.len() == 1)?;
    Some((entry.role, entry.value))
}

/// The tokens of a run of words.
pub fn tokens(words: &[Word], run: Range<usize>) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), run.start);
    while at < run.end {
        let rest = &words[at..run.end];
        let fits = |entry: &&Entry| {
            entry.words.len() <= rest.len()
                && entry.words.iter().zip(rest).all(|(known, word)| *known == word.text)
        };
        let entry =
            LEXICON.get(rest[0].text.as_str()).and_then(|entries| entries.iter().find(fits));
        let (length, (role, value)) = entry
            .map_or_else(|| (1, by_shape(&rest[0].text)), |e| (e.words.len(), (e.role, e.value)));
        tokens.push(Token { role, value, words: at..at + length, mended: None });
        at += length;
    }
    tokens
}

/// A number too large to hold is the largest there is.
fn by_shape(text: &str) -> (Role, u32) {
    match text.as_bytes() {
        b"<part>" => (Role::Part, 0),
        b"<player>" => (Role::Player, 0),
        b"." | b"!" | b"?" | b";" => (Role::End, text.as_bytes()[0].into()),
        [b'0'..=b'9', ..] if text.contains('.') => (Role::Fraction, 0),
        [b'0'..=b'9', ..] => (Role::Number, text.parse().unwrap_or(u32::MAX)),
        [b'a'..=b'z', b'0'..=b'9', ..] => (Role::Cell, text[1..].parse().unwrap_or(u32::MAX)),
        _ => (Role::Word, 0),
    }
}

impl Role {
    /// Whether it is a verb that takes a direction or a square.
    pub fn is_aimed(self) -> bool {
        matches!(self, Role::Move | Role::Go | Role::Travel | Role::Dig | Role::Tunnel)
    }

    pub fn is_direction(self) -> bool {
        matches!(self, Role::Compass | Role::Letter | Role::Screen)
    }

    /// Whether it can stand between a verb and its direction.
    pub fn is_small(self) -> bool {
        use Role::*;
        matches!(
            self,
            To | Prep
                | In
                | Article
                | Place
                | Bot
                | It
                | Unit
                | Step
                | Number
                | Tens
                | Multiple
                | More
        )
    }

    /// Whether it ends one clause and begins another.
    pub fn is_boundary(self) -> bool {
        use Role::*;
        matches!(self, And | Then | Comma | Colon | Dash | So | But | First | Before | Otherwise)
    }

    /// Whether it can stand around an order without making it talk.
    pub fn is_quiet(self) -> bool {
        use Role::*;
        self.is_boundary()
            || matches!(
                self,
                To | Prep
                    | In
                    | From
                    | Article
                    | Place
                    | Bot
                    | It
                    | New
                    | Unit
                    | Period
                    | More
                    | Again
                    | Keep
                    | Back
                    | There
                    | I
                    | Intent
                    | Ask
                    | Please
                    | Polite
                    | Hello
                    | Filler
                    | Oh
                    | Also
                    | Now
                    | ThisTurn
                    | Heading
                    | Every
                    | Left
                    | Right
                    | Hyphen
                    | After
                    | Instead
                    | Fix
                    | No
                    | Try
                    | Has
                    | Make
                    | Can
                    | Yes
                    | X
            )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_stands_twice() {
        let mut twice = Vec::new();
        for entries in LEXICON.values() {
            for (index, entry) in entries.iter().enumerate() {
                if entries[..index].iter().any(|other| other.words == entry.words) {
                    twice.push(entry.words.join(" "));
                }
            }
        }
        assert_eq!(twice, [""; 0]);
    }
}
