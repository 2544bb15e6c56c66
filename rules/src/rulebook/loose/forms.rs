//! Repeals, bans, costs and reactions.

use super::conditions::{self, spelt};
use super::effects::{self, Roles};
use super::phrase::Phrase;

const DEEDS: &str =
    "dig|move|hit|struck|scrap|create|wait|vote|propose|attach|detach|discard|pickup|give";

/// A pattern, its opening, and whom "you" and "the victim" then mean.
const TRIGGERS: &[(&str, &str, Roles)] = &[
    ("propose .. pass", "a proposal passes", Roles::AUTHOR),
    ("pass .. propose", "a proposal passes", Roles::AUTHOR),
    ("propose .. fail", "a proposal fails", Roles::AUTHOR),
    ("fail .. propose", "a proposal fails", Roles::AUTHOR),
    ("find|dig .. shiny", "a bot finds a Shiny Thing", Roles::PLAYER),
    ("shiny .. find", "a bot finds a Shiny Thing", Roles::PLAYER),
    ("find .. part", "a bot finds a Part", Roles::PLAYER),
    ("part .. find", "a bot finds a Part", Roles::PLAYER),
    ("give part", "a bot gives a Part", Roles::PLAYER),
    ("gain? destroyed", "a bot is destroyed", Roles::VICTIM),
    ("destroy", "a bot is destroyed", Roles::CULPRIT),
    ("collapse", "a Mound collapses", Roles::CULPRIT),
    ("struck", "a bot is hit", Roles::VICTIM),
    ("hit", "a bot hits", Roles::PLAYER),
    ("gain? scrap", "a bot is scrapped", Roles::PLAYER),
    ("gain? create", "a bot is created", Roles::PLAYER),
    ("dig", "a bot digs", Roles::PLAYER),
    ("move", "a bot moves", Roles::PLAYER),
    ("wait", "a bot waits", Roles::PLAYER),
    ("vote propose?", "a player votes", Roles::PLAYER),
];

pub fn repeal(phrase: &mut Phrase) -> Option<String> {
    phrase.take_all("repeal|scrap|destroy|less rule|propose").then_some(())?;
    let numbers =
        std::iter::from_fn(|| phrase.take("#")).map(|found| found.fill("Repeal rule {#}."));
    Some(numbers.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// The tests of a ban or a cost, where "the leader" is one too.
fn tests_on(phrase: &mut Phrase) -> Vec<String> {
    let mut tests = Vec::new();
    phrase.fold("if date", "beyond date");
    let other_at = phrase.place_of("hit @").or(phrase.place_of("struck").map(|_| 0));
    while let Some((at, found)) =
        phrase.place_of("leader|loser|named").zip(phrase.take("leader|loser|named"))
    {
        let who = if other_at.is_some_and(|other| other <= at) { "target" } else { "player" };
        let unless = phrase.place_of("unless").filter(|&unless| unless < at);
        let not = if unless.and_then(|_| phrase.take("unless")).is_some() { "not " } else { "" };
        tests.push(format!("the {who} is {not}{}", found.person()));
    }
    let is_other =
        |at: &usize| !phrase.tokens.get(at + 2).is_some_and(|next| next.is("if|from|unless|,"));
    tests.extend(conditions::take(phrase, other_at.filter(is_other)));
    phrase.drop("all|other|culprit|victim");
    tests
}

pub fn ban(phrase: &mut Phrase) -> Option<String> {
    if phrase.has("only") && phrase.has("can") {
        phrase.fold("only can?", "cannot unless");
    }
    if let Some(limit) = phrase
        .take("<= # dig|move")
        .or_else(|| phrase.take("max|only # dig|move"))
        .or_else(|| phrase.take("dig|move <=|max|> # times|square"))
    {
        phrase.drop("period|cannot|unless|max");
        return Some(
            limit.fill("Nobody may {dig|move} if the player has at least {#} {dig|move}s."),
        );
    }
    if phrase.place_of("not").is_some_and(|at| at < 2) {
        phrase.take("not");
    } else if phrase.has("have <>? # $ to") && !phrase.has("cannot") {
        // "You need 20 points to propose."
        phrase.fold("have <>? # $", "have < # $");
    } else {
        phrase.take("cannot")?;
    }
    let tests = tests_on(phrase);
    let deed = match phrase.take(DEEDS)?.tokens[0].idea {
        "struck" => "hit",
        "discard" => "drop",
        "pickup" => "pick up",
        other => other,
    };
    phrase.drop(if deed == "vote" { "propose" } else { "part" });
    Some(format!("Nobody may {deed}{}.", spelt(&tests)))
}

/// How much more or less something is to cost.
fn price(phrase: &mut Phrase) -> Option<String> {
    if phrase.take("half").is_some() {
        return Some("50 percent of the usual cost".into());
    }
    let amount = match phrase.take("# times") {
        Some(found) if !phrase.has("height") => {
            phrase.drop("more");
            return Some(found.fill("{#} times the usual cost"));
        }
        found => found.or_else(|| phrase.take("#")),
    };
    let sign = phrase
        .take("more|less|gain")
        .map(|found| if found.has("less") { " less" } else { " more" });
    let amount = match (amount, phrase.take("equal? height")) {
        (Some(number), None) => number.fill("{#}"),
        (Some(number), Some(_)) if !number.has("1") => number.fill("{#} times the Height"),
        (_, Some(_)) => "the Height".into(),
        (None, None) => return None,
    };
    Some(amount + sign.unwrap_or_default())
}

pub fn cost(phrase: &mut Phrase) -> Option<String> {
    if !phrase.has("cost|pay|take|energy")
        || phrase.has("# points|bandwidth|counted") && !phrase.has("have|<>")
    {
        return None;
    }
    let tests = tests_on(phrase);
    let (deed, price) = (phrase.take("dig|move|hit")?, price(phrase)?);
    phrase.drop("cost|pay|take|energy|instead|set");
    Some(format!("{}s cost {price}{}.", deed.tokens[0].idea, spelt(&tests)))
}

/// Takes the event that a sentence waits for, and adds what its wording implies to the tests.
fn trigger(phrase: &mut Phrase, tests: &mut Vec<String>) -> Option<(&'static str, Roles)> {
    let is_named = |(pattern, ..): &&(&str, &str, Roles)| phrase.has(pattern);
    // In "when a bot digs, it hits gas", the clause after "if" decides.
    let clause_start = phrase.place_of("if").unwrap_or(0);
    let place = |pattern: &str| {
        let at = phrase.place_of(pattern).unwrap_or(0);
        let between = &phrase.tokens[at.min(clause_start)..at.max(clause_start)];
        between.iter().filter(|token| token.is(",")).count()
    };
    let (pattern, opening, roles) =
        TRIGGERS.iter().filter(is_named).min_by_key(|(pattern, ..)| place(pattern))?;
    let deeds = "dig|move|hit|struck|scrap|find|destroyed|wait";
    if let Some(found) = phrase.clone().take(&format!("leader|loser|named bot? {deeds}")) {
        tests.push(format!("the player is {}", found.person()));
        phrase.take("leader|loser|named");
    }
    if let Some(found) = phrase.clone().take("hit leader|loser") {
        tests.push(found.fill("the target is the {@}"));
        phrase.fold("hit leader|loser", "hit");
    }
    if let Some(found) = phrase.clone().take("destroy leader|loser") {
        tests.push(found.fill("the player is the {@}"));
        phrase.fold("destroy leader|loser", "destroy");
    }
    phrase.fold("from player|other|bot player? hit", "from victim hit");
    if opening.contains("destroyed") {
        let is_by_other = phrase.take("by other").is_some()
            || (phrase.has("destroy") && phrase.take("other").is_some());
        if is_by_other || phrase.has("destroy") {
            tests.push("the culprit is not the player".into());
        }
        phrase.drop("collapse");
    }
    phrase.fold("hit|struck by? other|player|bot bot?", "hit|struck");
    phrase.fold("if player|bot bot?", "if");
    phrase.take(pattern);
    Some((opening, *roles))
}

/// Takes what a sentence or a new order does: its tests, its chance and its effects.
pub fn clause(phrase: &mut Phrase, tests: &[String], roles: Roles) -> Option<String> {
    let chance = phrase.take("odds").map(|found| found.fill(" one time in {odds},"));
    let effects = effects::take(phrase, roles)?;
    let comma = if tests.is_empty() { "" } else { "," };
    Some(
        format!("{}{comma} {} {effects}.", spelt(tests), chance.unwrap_or_default())
            .replace("  ", " "),
    )
}

pub fn reaction(phrase: &mut Phrase) -> Option<String> {
    if let Some(found) = phrase.take("can give|pay $ to other|others") {
        return Some(phrase.guess(found.fill(
            "New order \"tip PLAYER NUMBER\": the player pays the number in {$} to the target.",
        )));
    }
    effects::fold(phrase);
    if phrase.has("win") {
        phrase.fold("gain|find|to? <>? # $", "have <> # $");
    }
    if phrase.has("$|destroy|destroyed") {
        phrase.fold("have? partname", "have partname");
    }
    let spared = phrase.take("allbut for? leader|loser|culprit|author|named");
    let mut tests = conditions::take(phrase, None);
    // With nothing else to happen, destruction is the effect and not the event.
    if !phrase.has("$|#|partname|part|win") && phrase.has("period|date|once|dig|move|hit|wait") {
        phrase.fold("destroy|destroyed", "wrecked");
    }
    let (opening, roles) = if let Some((event, roles)) = trigger(phrase, &mut tests) {
        (format!("When {event},"), roles)
    } else if let Some(period) = phrase.take("period") {
        phrase.drop("end|start");
        match period.text("period") {
            Some("1") => ("When an nweek ends,".into(), Roles::EACH),
            _ => (period.fill("Every {period} nweeks,"), Roles::EACH),
        }
    } else if let Some(date) = phrase.take("end? date end?") {
        (date.fill("When nweek {date} ends,"), Roles::EACH)
    } else if phrase.drop("once|now") {
        phrase.drop("start");
        ("Once:".into(), Roles::EACH)
    } else if phrase.has("win") {
        ("When an nweek ends,".into(), Roles::EACH)
    } else {
        // With no word on when, it may be meant for now or for every nweek.
        phrase.guess((
            if tests.is_empty() { "Once:" } else { "When an nweek ends," }.into(),
            Roles::EACH,
        ))
    };
    phrase.drop("now");
    if let Some(spared) = spared {
        // Tests of the event's player would be taken for tests of each.
        (roles == Roles::EACH || tests.iter().all(|test| !test.contains("the player")))
            .then_some(())?;
        tests.push(format!("the player is not {}", spared.person()));
        return Some(format!(
            "{opening} for each player,{}",
            clause(phrase, &tests, Roles::PLAYER)?
        ));
    }
    let is_about_each = roles == Roles::EACH && tests.iter().any(|test| test.contains(" player"));
    if is_about_each {
        phrase.fold("all", "player");
    }
    Some(opening + &clause(phrase, &tests, if is_about_each { Roles::PLAYER } else { roles })?)
}
