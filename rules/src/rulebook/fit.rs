//! Whether a rule makes sense under the rules in force, and what they are once it is enacted.

use super::strict::{self, Node, Rule as Kind, name_in};
use super::syntax::{Blank, Deed, Sentence, Trigger};
use super::{MAX_COUNTERS, MAX_RULES, Rule};
use crate::keys::wrong;
use crate::orders::is_taken_word;
use crate::{Name, Part, RulesError, Ruleset, suggestion};

/// `word` is the one at fault, as the rule has it.
fn misfit(word: impl ToString, message: String) -> RulesError {
    wrong(&word.to_string(), message)
}

fn parts_of<'t>(node: &Node<'t>) -> impl Iterator<Item = Node<'t>> + use<'t> {
    node.clone().into_inner().flatten()
}

/// Whether a piece of a sentence means something only for one player at a time.
fn needs_player(node: &Node) -> bool {
    let words = node.as_str().trim().to_lowercase();
    matches!(node.as_rule(), Kind::here | Kind::within | Kind::another)
        || matches!(node.as_rule(), Kind::mark_player | Kind::mark_number)
        || ["the player", "height", "in the same tunnel"].contains(&words.as_str())
        || (node.as_rule() == Kind::which_mound && words == "the")
}

/// The words that a sentence can use beyond those that all can.
fn own_words(sentence: &Sentence) -> Vec<&'static str> {
    use Trigger::*;
    match sentence {
        Sentence::When(Hits | IsHit, _) => vec!["the culprit", "the target"],
        Sentence::When(IsDestroyed, _) => vec!["the culprit", "the target", "size", "crushed"],
        Sentence::When(MoundCollapses | SquareCollapses, _) => {
            vec!["the culprit", "size", "crushed"]
        }
        Sentence::When(GivesPart, _) | Sentence::Ban(Deed::Hit | Deed::Give, _) => {
            vec!["the target"]
        }
        Sentence::When(ProposalPasses | ProposalFails | Votes, _) => {
            vec!["the author", "ayes", "noes", "in favour", "opposed"]
        }
        Sentence::Ban(Deed::Vote, _) => vec!["the author"],
        Sentence::Ban(Deed::Use(_), _) => vec!["the target", "number"],
        Sentence::Once(_) => vec!["the author", "in favour", "opposed"],
        Sentence::Cost { deed: Deed::Hit, .. } => vec!["the target", "usual cost"],
        Sentence::Cost { .. } => vec!["usual cost"],
        Sentence::Order(order) => {
            let word = |blank: &Blank| match blank {
                Blank::Player => "the target",
                Blank::Number => "number",
                Blank::Square => "",
            };
            order.blanks.iter().map(word).collect()
        }
        _ => Vec::new(),
    }
}

/// Refuses a word that has nothing to stand for in its sentence, and dice where there are none.
fn check_words(sentence: &Sentence, node: &Node) -> Result<(), RulesError> {
    const MEANINGS: [(&str, &str); 11] = [
        ("the culprit", "a hit, a Collapse or a destroyed bot"),
        ("the target", "a hit, a gift, or an order that names a PLAYER"),
        ("the author", "a proposal, or \"Once:\""),
        ("size", "a Collapse"),
        ("crushed", "a Collapse"),
        ("ayes", "a proposal"),
        ("noes", "a proposal"),
        ("in favour", "a proposal"),
        ("opposed", "a proposal"),
        ("number", "an order that names a NUMBER"),
        ("usual cost", "a cost"),
    ];
    let own = own_words(sentence);
    let is_timed = matches!(
        sentence,
        Sentence::Once(_) | Sentence::When(Trigger::Every(_) | Trigger::EndOf(_), _)
    );
    let has_player = !is_timed || parts_of(node).any(|inner| inner.as_rule() == Kind::for_each);
    for inner in parts_of(node) {
        let (typed, kind) = (inner.as_str().trim(), inner.as_rule());
        let meaning = MEANINGS.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed));
        let is_term = matches!(kind, Kind::role | Kind::figure | Kind::situation);
        if let Some((word, place)) = meaning.filter(|(word, _)| is_term && !own.contains(word)) {
            return Err(misfit(
                word,
                format!("\"{typed}\" means nothing here: only a rule about {place} has it"),
            ));
        }
        if !has_player && needs_player(&inner) {
            let message = format!(
                "\"{typed}\" needs a player: put \"for each player,\" after the sentence's opening"
            );
            return Err(misfit(typed, message));
        }
        let is_foreseen = matches!(kind, Kind::condition | Kind::cost);
        if let Some(roll) =
            parts_of(&inner).find(|part| is_foreseen && part.as_rule() == Kind::roll)
        {
            return Err(misfit(
                "roll",
                format!(
                    "\"{}\" cannot be in a cost or after \"if\": write \"one time in 6,\"",
                    roll.as_str().trim()
                ),
            ));
        }
    }
    Ok(())
}

/// The text with "for each player," in each sentence that speaks of a player and has none.
pub fn with_each_player(text: &str) -> String {
    let clause_that_lacks_it = |node: &Node| {
        let has = |kinds: &[Kind]| parts_of(node).any(|inner| kinds.contains(&inner.as_rule()));
        let is_timed = has(&[Kind::once, Kind::each_end, Kind::one_end, Kind::every]);
        let clause = parts_of(node).find(|inner| inner.as_rule() == Kind::clause)?;
        (is_timed && !has(&[Kind::for_each]) && parts_of(node).any(|inner| needs_player(&inner)))
            .then(|| clause.as_span().start())
    };
    let mut whole = text.to_string();
    for start in
        strict::nodes(text).unwrap_or_default().iter().rev().filter_map(clause_that_lacks_it)
    {
        whole.insert_str(start, "for each player, ");
    }
    whole
}

impl Rule {
    fn nodes(&self) -> Vec<Node<'_>> {
        strict::nodes(self.as_str()).unwrap_or_default()
    }

    fn names(&self, kinds: &[Kind]) -> Vec<Name> {
        let all = self.nodes().into_iter().flat_map(|node| parts_of(&node));
        all.filter(|node| kinds.contains(&node.as_rule()))
            .filter_map(|node| name_in(&node))
            .collect()
    }

    pub(super) fn check_words(&self) -> Result<(), RulesError> {
        self.sentences()
            .iter()
            .zip(self.nodes())
            .try_for_each(|(sentence, node)| check_words(sentence, &node))
    }

    /// The players whom it names.
    pub fn players(&self) -> Vec<Name> {
        self.names(&[Kind::named])
    }

    /// Whether anything that it does at once is left to the dice.
    pub fn rolls_at_once(&self) -> bool {
        let at_once = self
            .nodes()
            .into_iter()
            .flat_map(|node| parts_of(&node))
            .filter(|node| node.as_rule() == Kind::once);
        at_once.flat_map(|once| parts_of(&once)).any(|node| {
            matches!(node.as_rule(), Kind::random | Kind::roll | Kind::chance)
                || (node.as_rule() == Kind::which_mound && node.as_str() == "a random")
        })
    }

    /// Refuses what only the moderator may do.
    pub fn check_for_vote(&self) -> Result<(), RulesError> {
        let ends_voting = |s: &Sentence| matches!(s, Sentence::Set { key, value } if key == "voting" && value != "true");
        if self.sentences().iter().any(ends_voting) {
            return Err(misfit(
                "voting",
                "no vote can end voting, as no vote could bring it back".into(),
            ));
        }
        Ok(())
    }

    /// The sentences that stay in the rulebook.
    fn lasting(&self) -> Option<Rule> {
        let nodes = self.nodes();
        let kept = nodes.iter().zip(self.sentences()).filter(|(_, sentence)| sentence.lasts());
        strict::parse(&kept.map(|(node, _)| node.as_str()).collect::<Vec<_>>().join(" ")).ok()
    }
}

fn unknown(name: &Name, what: &str, known: &[&Name], otherwise: &str) -> RulesError {
    let advice = match suggestion(name.as_str(), known.iter().map(|name| name.as_str())) {
        Some(likely) => format!("Did you mean {likely}?"),
        None => otherwise.into(),
    };
    misfit(name, format!("there is no {what} called {name}. {advice}"))
}

impl Ruleset {
    /// These rules once a proposal has taken effect. What lasts of it becomes the rule of a number.
    /// What it does once is the engine's to do.
    pub fn enact(&self, number: u32, rule: &Rule) -> Result<Ruleset, RulesError> {
        if rule.lasts() && self.rulebook.get(number).is_some() {
            return Err(misfit(number, format!("another rule has taken the number {number}")));
        }
        rule.check_words()?;
        let mut rules = self.clone();
        for sentence in rule.sentences() {
            match sentence {
                Sentence::Set { key, .. } if key.starts_with("rulebook") => {
                    return Err(misfit(
                        key,
                        "a rule cannot be set: repeal it, and propose another".into(),
                    ));
                }
                Sentence::Set { key, value } => rules = rules.with(&[format!("{key}={value}")])?,
                Sentence::Repeal(repealed) => rules.repeal(*repealed)?,
                Sentence::Part(name, part) => rules.add_part(number, name, part)?,
                _ => {}
            }
        }
        self.check_names(&rules, rule)?;
        rules.rulebook.0.extend(rule.lasting().map(|lasting| (number, lasting)));
        rules.check_orders(rule)?;
        rules.check()?;
        Ok(rules)
    }

    fn repeal(&mut self, number: u32) -> Result<(), RulesError> {
        let Some(rule) = self.rulebook.0.remove(&number) else {
            let known: Vec<String> = self.rulebook.0.keys().map(u32::to_string).collect();
            let advice = match known.len() {
                0 => "The rulebook is empty, and a number is changed with \"Set KEY to VALUE\""
                    .into(),
                _ => format!("The rulebook has {}", known.join(", ")),
            };
            return Err(misfit(number, format!("there is no rule {number}. {advice}")));
        };
        for sentence in rule.sentences() {
            if let Sentence::Part(name, _) = sentence {
                self.parts.remove(name);
            }
        }
        Ok(())
    }

    fn add_part(&mut self, number: u32, name: &Name, part: &Part) -> Result<(), RulesError> {
        let is_order = self.rulebook.orders().any(|(_, order)| order.word == *name);
        if self.parts.contains_key(name) || is_order || is_taken_word(name.folded()) {
            return Err(misfit(
                name,
                format!("\"{name}\" means something already: choose another name"),
            ));
        }
        if self.parts.is_empty() && self.part_slots == 0 {
            let Ruleset { part_slots, cargo_slots, hit_cost, .. } = Ruleset::salvage();
            (self.part_slots, self.cargo_slots, self.hit_cost) =
                (part_slots, cargo_slots, hit_cost);
        }
        let description = format!("Made by rule {number}.");
        self.parts.insert(name.clone(), Part { description, ..part.clone() });
        Ok(())
    }

    /// Every counter, mark and Part that a rule uses must be there, or be made by it.
    fn check_names(&self, after: &Ruleset, rule: &Rule) -> Result<(), RulesError> {
        let (new_counters, new_marks) =
            (rule.names(&[Kind::new_counter]), rule.names(&[Kind::new_mark]));
        let counters: Vec<&Name> =
            self.rulebook.counters().into_iter().chain(&new_counters).collect();
        let marks: Vec<&Name> = self.rulebook.marks().into_iter().chain(&new_marks).collect();
        if let Some(name) = rule.0.counters.iter().find(|name| !counters.contains(name)) {
            return Err(unknown(
                name,
                "counter",
                &counters,
                &format!("To make it, begin with \"Players have {name}.\""),
            ));
        }
        if let Some(name) = rule.0.marks.iter().find(|name| !marks.contains(name)) {
            return Err(unknown(
                name,
                "mark",
                &marks,
                &format!("To make it, begin with \"Squares have a {name}.\""),
            ));
        }
        if let Some(name) = counters.iter().find(|name| marks.contains(name)) {
            return Err(misfit(
                name,
                format!("players and squares cannot both have {name}: choose another name"),
            ));
        }
        let parts: Vec<&Name> = after.parts.keys().collect();
        match rule.names(&[Kind::part_name]).iter().find(|name| !parts.contains(name)) {
            Some(name) => Err(unknown(name, "Part", &parts, "\"rules\" lists them")),
            None => Ok(()),
        }
    }

    fn check_orders(&self, rule: &Rule) -> Result<(), RulesError> {
        let words: Vec<&Name> = self.rulebook.orders().map(|(_, order)| &order.word).collect();
        for sentence in rule.sentences() {
            match sentence {
                Sentence::Order(order) => {
                    let word = &order.word;
                    let is_twice = words.iter().filter(|other| **other == word).count() > 1;
                    if is_twice || self.parts.contains_key(word) || is_taken_word(word.folded()) {
                        return Err(misfit(
                            word,
                            format!("\"{word}\" means something already: choose another word"),
                        ));
                    }
                    if order
                        .blanks
                        .iter()
                        .enumerate()
                        .any(|(at, blank)| order.blanks[..at].contains(blank))
                    {
                        return Err(misfit(
                            word,
                            "an order can have one SQUARE, one PLAYER and one NUMBER".into(),
                        ));
                    }
                }
                Sentence::Ban(Deed::Use(word), _) if !words.contains(&word) => {
                    return Err(unknown(word, "new order", &words, "\"help\" lists them"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn check_rulebook(&self) -> Result<(), RulesError> {
        let (book, advice) = (&self.rulebook, "repeal one first");
        if book.0.len() > MAX_RULES {
            return Err(wrong(
                "rulebook",
                format!("a game can have at most {MAX_RULES} rules: {advice}"),
            ));
        }
        if book.counters().len() + book.marks().len() > MAX_COUNTERS {
            return Err(wrong(
                "rulebook",
                format!("a game can have at most {MAX_COUNTERS} counters and marks: {advice}"),
            ));
        }
        Ok(())
    }
}
