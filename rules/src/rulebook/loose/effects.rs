//! What a sentence does, and to whom.

use super::phrase::{Phrase, Token};

/// Whom "you" and "the victim" mean in a sentence.
#[derive(Clone, Copy, PartialEq)]
pub struct Roles {
    you: &'static str,
    victim: &'static str,
}

impl Roles {
    pub const PLAYER: Roles = Roles { you: "the player", victim: "the target" };
    pub const VICTIM: Roles = Roles { you: "the player", victim: "the player" };
    pub const CULPRIT: Roles = Roles { you: "the culprit", victim: "the player" };
    pub const AUTHOR: Roles = Roles { you: "the author", victim: "the author" };
    pub const EACH: Roles = Roles { you: "each player", victim: "each player" };

    fn spell(self, person: &Token) -> String {
        match person.idea {
            "player" | "bot" => self.you.into(),
            "other" if self == Roles::VICTIM => "the culprit".into(),
            "victim" | "other" => self.victim.into(),
            "all" => "each player".into(),
            "others" => "each other player".into(),
            "anyone" => "a random player".into(),
            "me" => "the author".into(),
            _ => person.as_person(),
        }
    }
}

/// A pattern, and the sum that it stands for.
const SUMS: &[(&str, &str)] = &[
    ("# $ for? per points? height", "{#} times the Height in {$}"),
    ("# $ for? per size", "{#} times the Size in {$}"),
    ("# $ for? per ayes", "{#} times the ayes in {$}"),
    ("# $ for? per part have?", "{#} times their Parts in {$}"),
    ("# times height|size|ayes .. $", "{#} times the {height|size|ayes} in {$}"),
    ("$ equal? # times height|size|ayes", "{#} times the {height|size|ayes} in {$}"),
    (
        "equal? $ equal? square|mound|player? height|size|ayes|number",
        "the {height|size|ayes|number} in {$}",
    ),
    ("height|size|ayes|number .. $", "the {height|size|ayes|number} in {$}"),
    ("half .. $", "50 percent of their {$}"),
    ("# percent .. $", "{#} percent of their {$}"),
    ("# percent", "{#} percent of their points"),
    ("recharge .. full", "1000000 Energy"),
    ("full recharge|energy", "1000000 Energy"),
    ("# more? $", "{#} {$}"),
    ("entire $", "their {$}"),
];
const VERBS: &str = "gain|give|lose|pay|take|cost|set|more|less|win|recharge|worth|find|repeal";
const EFFECTS: &str = "sum|#|win|felled|fill|open|swap|teleport|partname|wrecked|empty";

/// Makes one idea of what would otherwise be taken for an event or a condition.
pub fn fold(phrase: &mut Phrase) {
    if phrase.has("destroy|hit") {
        phrase.fold("pay|to|from player aforesaid", "pay|to|from victim");
    }
    if phrase.has("hit") && !phrase.has("from") {
        phrase.fold("take # $", "take # $ from victim");
    }
    phrase.drop("aforesaid");
    phrase.fold("create start have", "create gain");
    phrase.fold("all|bot start have partname", "create gain partname");
    // In "a dig pays 2 points", the player is paid.
    phrase
        .fold("dig|move|hit|shiny|collapse|square pay", "dig|move|hit|shiny|collapse|square gain");
    phrase.fold("player? have least ,", "loser ,");
    phrase.fold("player? have most ,", "leader ,");
    phrase.fold("random|largest 1? mound collapse", "felled random|largest");
    phrase.fold("collapse 1? random|largest mound", "felled random|largest");
    phrase.fold("1? mound random collapse", "felled random");
    phrase.fold("win #|$|height|size", "gain #|$|height|size");
    phrase.fold("more|less height by? #", "more|less raised #");
    phrase.fold("more height", "more raised");
    phrase.fold("less height", "less raised");
    phrase.fold("all|per|random tunnel", "all|per|random tunnels square");
    phrase.fold("lose|pay|give all $", "lose|pay|give entire $");
    phrase.fold("random sun", "random empty square");
    phrase.fold("ayes propose?", "ayes");
    if phrase.has("collapse") {
        phrase.fold("per square", "per size");
    }
    if phrase.has("pass") {
        phrase.fold("per vote", "per ayes");
    }
}

fn fold_sums(phrase: &mut Phrase) {
    let put = |phrase: &mut Phrase, at: usize, text: String| {
        phrase
            .tokens
            .insert(at, Token { idea: "sum", text: text.trim_start_matches("1 times ").into() })
    };
    while let Some((at, found)) =
        phrase.place_of("# $ for? per $").zip(phrase.take("# $ for? per $"))
    {
        let per = found.tokens.last().map_or("", |last| &last.text);
        put(phrase, at, found.fill(&format!("{{#}} times their {per} in {{$}}")));
    }
    for (pattern, template) in SUMS {
        while let Some((at, found)) = phrase.place_of(pattern).zip(phrase.take(pattern)) {
            put(phrase, at, found.fill(template));
            if found.has("half") && !phrase.has(VERBS) {
                phrase.tokens.insert(at, Token::of("lose"));
            }
        }
    }
}

fn square_effect(phrase: &mut Phrase) -> Option<String> {
    if let Some(found) = phrase.take("felled random|largest") {
        return Some(format!(
            "{} Mound collapses",
            if found.has("random") { "a random" } else { "the largest" }
        ));
    }
    if phrase.has("teleport") {
        return None;
    }
    if phrase.take("square set empty").is_some() {
        return Some("the square sinks by 99".into());
    }
    let is_filling = phrase.has("fill") || phrase.has("square set? filled");
    let is_reshaping = phrase.has("square") && phrase.has("more|less|height") && !phrase.has("sum");
    if !(is_filling || is_reshaping || phrase.has("open") && !phrase.has("sum")) {
        return None;
    }
    phrase
        .take("1 random|filled|square")
        .inspect(|found| phrase.tokens.extend(found.tokens[1..].iter().cloned()));
    let change = match phrase.take("#").filter(|_| is_reshaping) {
        Some(by) => by.fill(if phrase.has("less|lose") { "sinks by {#}" } else { "rises by {#}" }),
        None if is_filling => "becomes Filled".into(),
        None => phrase.take("open").map(|_| "becomes Open".into())?,
    };
    let kinds =
        [("tunnels", "tunnel "), ("open", "Open "), ("empty", "Empty "), ("filled", "Filled ")];
    let kind = kinds
        .iter()
        .find(|(idea, _)| phrase.drop(idea) && !(is_filling && *idea == "filled"))
        .map_or("", |(_, kind)| kind);
    let place = match phrase
        .take("random|all|per square?")
        .filter(|found| !found.has("per") || found.has("square"))
    {
        Some(found) => {
            format!("{} {kind}square", if found.has("random") { "a random" } else { "each" })
        }
        None => "the square".into(),
    };
    phrase.drop("more|less|raised|height|gain|lose|set|fill|victim");
    Some(format!("{place} {change}"))
}

/// Who is named in a piece of a sentence, by where they stand.
#[derive(Default)]
struct People {
    before: Option<String>,
    after: Option<String>,
    to: Option<String>,
    from: Option<String>,
}

fn people(phrase: &mut Phrase, roles: Roles) -> People {
    let group =
        [("within # square?", " within {#} squares"), ("ayes", " in favour"), ("noes", " opposed")];
    let traits: String = group
        .iter()
        .filter_map(|(pattern, words)| Some(format!(" {}", phrase.take(pattern)?.fill(words))))
        .collect();
    let (verb_at, mut people) =
        (phrase.place_of(VERBS).or(phrase.place_of(EFFECTS)).unwrap_or(0), People::default());
    for (at, person) in phrase.tokens.iter().enumerate().filter(|(_, token)| token.is("@|me")) {
        let place = match at.checked_sub(1).map(|before| phrase.tokens[before].idea) {
            Some("to") if at > verb_at => &mut people.to,
            Some("from") => &mut people.from,
            _ if at < verb_at => &mut people.before,
            _ => &mut people.after,
        };
        if place.as_ref().is_none_or(|who| who == roles.victim && phrase.has("other"))
            || !person.is("player|bot")
        {
            *place = Some(roles.spell(person));
        }
    }
    if !traits.is_empty() {
        let traits = traits.replace(" 1 squares", " 1 square");
        let is_others = phrase.has("others|other");
        people.before =
            Some(format!("each {}player{traits}", if is_others { "other " } else { "" }));
        people.after = None;
    }
    phrase.drop("@|me");
    people
}

/// The sum of a piece, where it does not have the usual shape.
fn odd_sum(phrase: &mut Phrase) -> Option<String> {
    let (number, balance) = (phrase.take("#"), phrase.take("$"));
    match (number, balance) {
        (Some(number), Some(balance)) => {
            Some(format!("{} {}", number.fill("{#}"), balance.fill("{$}")))
        }
        (None, Some(balance)) if !balance.has("energy|points") => Some(balance.fill("1 {$}")),
        (Some(number), None) => Some(phrase.guess(number.fill(if phrase.has("recharge") {
            "{#} Energy"
        } else {
            "{#} points"
        }))),
        _ => phrase
            .take("height|size")
            .map(|found| phrase.guess(found.fill("the {height|size} in points"))),
    }
}

/// `subject` is that of the effect before, which this one may share.
fn player_effect(phrase: &mut Phrase, roles: Roles, subject: &mut String) -> Option<String> {
    let is_setting = phrase.has("set") && !phrase.has("@ set sum") && !phrase.has("more|less");
    let People { before, after, to, from } = people(phrase, roles);
    let someone = |people: [&Option<String>; 3]| {
        let mut named = people.into_iter().flatten();
        named.clone().find(|who| *who != roles.you).or(named.next()).unwrap_or(subject).clone()
    };
    let who = someone([&before, &after, &to]);
    let verbs = Phrase::new(phrase.tokens.extract_if(.., |token| token.is(VERBS)).collect());
    phrase.is_guessed |= is_setting && verbs.has("gain|lose");
    let fate = if verbs.has("win") && !phrase.has("sum|#") {
        "wins".into()
    } else if !phrase.has("$") && phrase.drop("swap") {
        let other = if roles == Roles::PLAYER && !who.starts_with("a random") {
            "the target"
        } else {
            "a random other player"
        };
        return Some(format!("{subject} swaps places with {other}"));
    } else if phrase.drop("wrecked") {
        "loses their bot".into()
    } else if phrase.drop("teleport") {
        phrase.drop("empty|open");
        format!(
            "is moved to {}",
            if phrase.drop("random") { "a random Empty square" } else { "the square" }
        )
    } else if let Some(part) = phrase
        .take("partname")
        .or_else(|| phrase.take("random? part"))
        .filter(|_| !phrase.has("sum"))
    {
        phrase.drop("1|random");
        (!verbs.tokens.is_empty()).then_some(())?;
        let verb = if verbs.has("lose|less") { "loses" } else { "gains" };
        part.text("partname")
            .map_or(format!("{verb} a random Part"), |name| format!("{verb} the Part {name}"))
    } else {
        let sum =
            phrase.take("sum").map(|found| found.fill("{sum}")).or_else(|| odd_sum(phrase))?;
        let payment = match (from, to.or(after)) {
            (Some(payer), payee)
                if verbs.has("gain|give|take|pay")
                    && (payee.is_some() || before.is_some() || roles != Roles::EACH) =>
            {
                let payer = if payer == roles.you && verbs.has("take") {
                    roles.victim.into()
                } else {
                    payer
                };
                Some((
                    payer,
                    payee
                        .filter(|who| who != roles.you)
                        .or(before.clone())
                        .unwrap_or(subject.clone()),
                ))
            }
            (Some(payer), _) => return Some(format!("{payer} loses {sum}")),
            (None, Some(payee))
                if verbs.has("pay|lose")
                    || (verbs.has("give")
                        && before
                            .as_ref()
                            .is_some_and(|who| who != roles.you || payee == roles.victim)) =>
            {
                Some((before.unwrap_or(subject.clone()), payee))
            }
            _ => None,
        };
        match (payment.filter(|(payer, payee)| payer != payee), sum.split_once(' ')) {
            (Some((payer, payee)), _) => return Some(format!("{payer} pays {sum} to {payee}")),
            (_, Some((number, balance))) if is_setting => {
                format!("has their {balance} set to {number}")
            }
            _ if verbs.has("lose|pay|cost|less|repeal") => format!("loses {sum}"),
            _ if verbs.has("gain|give|more|recharge|worth|find") || sum.starts_with("1000000") => {
                format!("gains {sum}")
            }
            _ if phrase.is_guessed => return None,
            _ => phrase.guess(format!("gains {sum}")),
        }
    };
    *subject = who;
    Some(format!("{subject} {fate}"))
}

/// Takes the effects out of a phrase, and gives them joined by "and".
pub fn take(phrase: &mut Phrase, roles: Roles) -> Option<String> {
    fold_sums(phrase);
    let (mut effects, mut subject) = (Vec::new(), roles.you.to_string());
    for mut piece in phrase.split(EFFECTS) {
        // "Bo and Cy" is one effect for each.
        while let Some((at, pair)) =
            piece.place_of("named and named").zip(piece.take("named and named"))
        {
            let mut first = piece.clone();
            first.tokens.insert(at, pair.tokens[0].clone());
            effects.push(player_effect(&mut first, roles, &mut subject)?);
            piece.tokens.insert(at, pair.tokens[2].clone());
        }
        effects.push(
            square_effect(&mut piece).or_else(|| player_effect(&mut piece, roles, &mut subject))?,
        );
        phrase.rejoin(piece);
    }
    Some(effects.join(" and "))
}
