//! A sentence as a row of ideas, and patterns that take pieces out of it.
//!
//! A pattern is a row of ideas. `a|b` is either, `a?` may be absent, and `..` passes over a few
//! others and leaves them be. `#` is a number, `$` a balance, `@` a person and `<>` a comparison.

const LONGEST_GAP: usize = 3;
const BALANCES: [&str; 5] = ["points", "energy", "bandwidth", "shiny", "counted"];
const PEOPLE: [&str; 12] = [
    "player", "bot", "all", "others", "other", "anyone", "leader", "loser", "culprit", "victim",
    "author", "named",
];
/// Ideas that join others. A reading that leaves them over has lost nothing.
const WEAK: [&str; 20] = [
    ",",
    "and",
    "if",
    "to",
    "by",
    "for",
    "from",
    "per",
    "have",
    "player",
    "bot",
    "square",
    "mound",
    "can",
    "new",
    "first",
    "only",
    "so",
    "game",
    "aforesaid",
];

#[derive(Clone, Debug)]
pub struct Token {
    pub idea: &'static str,
    /// A number's digits, or a name or phrase in the strict spelling.
    pub text: String,
}

impl Token {
    pub fn of(idea: &'static str) -> Token {
        if idea.starts_with(|c: char| c.is_ascii_digit()) {
            return Token { idea: "#", text: idea.into() };
        }
        let text = match idea {
            "shiny" => "Shiny Things",
            ">=" => "at least",
            "<=" => "at most",
            ">" => "more than",
            "<" => "less than",
            other => other,
        };
        Token { idea, text: text.into() }
    }

    pub fn is(&self, choices: &str) -> bool {
        choices.split('|').any(|choice| match choice {
            "$" => BALANCES.contains(&self.idea),
            "@" => PEOPLE.contains(&self.idea),
            "<>" => [">=", "<=", ">", "<"].contains(&self.idea),
            _ => self.idea == choice || (self.idea == "#" && self.text == choice),
        })
    }

    /// A role or a named player, in the strict spelling.
    pub fn as_person(&self) -> String {
        if self.idea == "named" { self.text.clone() } else { format!("the {}", self.text) }
    }

    /// What it costs a reading to leave this out.
    pub fn weight(&self) -> i32 {
        match self.idea {
            idea if WEAK.contains(&idea) => 0,
            // Without its exception, a sentence says the opposite.
            "allbut" => 50,
            "cannot" | "not" | "unless" => 5,
            "#" | "sum" | "odds" | "period" => 3,
            _ => 2,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub tokens: Vec<Token>,
    /// Whether something that was not said has been assumed.
    pub is_guessed: bool,
}

impl Phrase {
    pub fn new(tokens: Vec<Token>) -> Phrase {
        Phrase { tokens, is_guessed: false }
    }

    fn fits(&self, items: &[&str], at: usize, taken: &mut Vec<usize>) -> bool {
        let Some((item, rest)) = items.split_first() else { return !taken.is_empty() };
        if *item == ".." {
            return (at..=at + LONGEST_GAP).any(|next| self.fits(rest, next, taken));
        }
        if self.tokens.get(at).is_some_and(|token| token.is(item.trim_end_matches('?'))) {
            taken.push(at);
            if self.fits(rest, at + 1, taken) {
                return true;
            }
            taken.pop();
        }
        item.ends_with('?') && self.fits(rest, at, taken)
    }

    /// The places of the first match that begins at or after one.
    fn find(&self, pattern: &str, from: usize) -> Option<Vec<usize>> {
        let (items, mut taken): (Vec<&str>, _) = (pattern.split(' ').collect(), Vec::new());
        (from..self.tokens.len()).any(|at| self.fits(&items, at, &mut taken)).then_some(taken)
    }

    fn remove(&mut self, places: &[usize]) -> Phrase {
        let mut tokens: Vec<Token> =
            places.iter().rev().map(|&at| self.tokens.remove(at)).collect();
        tokens.reverse();
        Phrase::new(tokens)
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern, 0).is_some()
    }

    pub fn place_of(&self, pattern: &str) -> Option<usize> {
        self.find(pattern, 0).map(|places| places[0])
    }

    pub fn take(&mut self, pattern: &str) -> Option<Phrase> {
        self.find(pattern, 0).map(|places| self.remove(&places))
    }

    /// Takes every one of some ideas. Returns whether there was any.
    pub fn drop(&mut self, choices: &str) -> bool {
        self.tokens.extract_if(.., |token| token.is(choices)).count() > 0
    }

    /// Takes some ideas, in any order, if all of them are there.
    pub fn take_all(&mut self, ideas: &str) -> bool {
        let is_there = |choices: &str| self.has(choices);
        ideas.split(' ').all(is_there)
            && ideas.split(' ').fold(true, |_, choices| self.drop(choices))
    }

    /// Rewrites every match. An item of `replacement` is a token of the match, or else a new one.
    /// `idea=#` is a new one with the text of the match's last number.
    pub fn fold(&mut self, pattern: &str, replacement: &'static str) {
        let mut from = 0;
        while let Some(places) = self.find(pattern, from) {
            let found = self.remove(&places);
            let made = replacement.split_whitespace().filter_map(|item| {
                match item.split_once('=').filter(|(_, kind)| *kind == "#") {
                    Some((idea, _)) => Some(Token {
                        idea,
                        text: found.tokens.iter().rfind(|token| token.is("#"))?.text.clone(),
                    }),
                    None => found
                        .tokens
                        .iter()
                        .find(|token| token.is(item))
                        .cloned()
                        .or((!"$@<>#".contains(item) || item.len() == 1 && "<>".contains(item))
                            .then(|| Token::of(item))),
                }
            });
            let made: Vec<Token> = made.collect();
            from = places[0] + made.len();
            self.tokens.splice(places[0]..places[0], made);
        }
    }

    /// The text of the first token of a kind.
    pub fn text(&self, choices: &str) -> Option<&str> {
        self.tokens.iter().find(|token| token.is(choices)).map(|token| &*token.text)
    }

    /// Its first person, in the strict spelling.
    pub fn person(&self) -> String {
        self.tokens.iter().find(|token| token.is("@")).map(Token::as_person).unwrap_or_default()
    }

    /// Fills each `{KIND}` or `{KIND=DEFAULT}` of a template.
    pub fn fill(&self, template: &str) -> String {
        let piece = |(at, piece): (usize, &str)| {
            let (kind, default) = piece.split_once('=').unwrap_or((piece, ""));
            if at % 2 == 0 { piece.to_string() } else { self.text(kind).unwrap_or(default).into() }
        };
        template
            .split(['{', '}'])
            .enumerate()
            .map(piece)
            .collect::<String>()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Notes that a value was assumed.
    pub fn guess<T>(&mut self, value: T) -> T {
        self.is_guessed = true;
        value
    }

    /// Splits at "and" or a comma, wherever both sides have something of a kind.
    pub fn split(&mut self, kind: &str) -> Vec<Phrase> {
        let mut pieces = vec![Phrase::default()];
        let tokens = std::mem::take(&mut self.tokens);
        for (at, token) in tokens.iter().enumerate() {
            let is_complete = pieces.last().is_some_and(|last| last.has(kind));
            if token.is("and|,") && is_complete && tokens[at..].iter().any(|later| later.is(kind)) {
                pieces.push(Phrase::default());
            }
            pieces.last_mut().into_iter().for_each(|last| last.tokens.push(token.clone()));
        }
        pieces
    }

    /// Takes back what is left of a piece.
    pub fn rejoin(&mut self, piece: Phrase) {
        self.tokens.extend(piece.tokens);
        self.is_guessed |= piece.is_guessed;
    }

    pub fn weight(&self) -> i32 {
        self.tokens.iter().map(Token::weight).sum()
    }
}
