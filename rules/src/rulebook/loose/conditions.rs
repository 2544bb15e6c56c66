//! The conditions of a sentence, wherever they stand in it.

use super::phrase::Phrase;

/// A pattern, and the test that it stands for.
const TESTS: &[(&str, &str)] = &[
    ("square? height <>? #", "the Height is {<>} {#}"),
    ("square? height height <> #", "the Height is {<>} {#}"),
    ("<> # height", "the Height is {<>} {#}"),
    ("square <> #", "the Height is {<>} {#}"),
    ("size <>? #", "the Size is {<>=at least} {#}"),
    ("mound have? <>? # square", "the Size is {<>=at least} {#}"),
    ("not dig square?", "the player has exactly 0 digs"),
    ("idle", "the player is idle"),
    ("2 bot|player .. within 1 other?", "another player is within 1 square"),
    ("have less $ player?", "the target's {$} is less than the player's {$}"),
    ("have more $ player?", "the target's {$} is more than the player's {$}"),
    ("not move", "the player has exactly 0 moves"),
    ("dig <> # square|times", "the player has {<>} {#} digs"),
    ("<> # square", "the Size is {<>} {#}"),
    ("have? nobot", "the player lacks a bot"),
    ("have not|0 $", "the player has exactly 0 {$}"),
    ("have find? <>? # $", "the player has {<>=at least} {#} {$}"),
    ("find|gain|have? <> # $", "the player has {<>} {#} {$}"),
    ("$ <> #", "the player has {<>} {#} {$}"),
    ("$ have #", "the player has at least {#} {$}"),
    ("have <> # part", "the player has {<>} {#} Parts"),
    ("have most|largest $", "the player has the most {$}"),
    ("have least $", "the player has the least {$}"),
    ("dig most square?", "the player has the most digs"),
    ("have partname attach?", "the player has the Part {partname}"),
    ("other .. same tunnel", "another player is in the same tunnel"),
    ("move to tunnel", "the square is a tunnel"),
    ("not tunnel", "the player is not in a tunnel"),
    ("tunnel", "the player is in a tunnel"),
    ("not sun", "the player is not in the sun"),
    ("sun", "the player is in the sun"),
    ("edge", "the square is on the edge"),
    ("before date", "the nweek is less than {date}"),
    ("beyond date", "the nweek is more than {date}"),
    ("from date", "the nweek is at least {date}"),
    ("early", "the nweek is at most {early}"),
];

const OPPOSITES: [(&str, &str); 8] = [
    ("at least", "less than"),
    ("less than", "at least"),
    ("at most", "more than"),
    ("more than", "at most"),
    (" is not ", " is "),
    (" is ", " is not "),
    (" has ", " lacks "),
    (" lacks ", " has "),
];

fn opposite(test: &str) -> String {
    let pair = OPPOSITES.iter().find(|(words, _)| test.contains(words));
    pair.map_or(test.into(), |(words, other)| test.replacen(words, other, 1))
}

/// Takes "the leader" out of "if the leader has no bot". With no event that names a player,
/// it stays, as "they" then means the leader.
fn subject_before(phrase: &mut Phrase, at: usize) -> Option<String> {
    let [.., opener, who] = &phrase.tokens[..at] else { return None };
    if !opener.is("if|unless|and") || !who.is("leader|loser|culprit|author|named") {
        return None;
    }
    let subject = who.as_person();
    if phrase.has("if bot|player") {
        phrase.tokens.remove(at - 1);
    }
    Some(phrase.guess(subject))
}

/// Takes the tests out of a phrase. Those that follow `other_at` are about the target.
pub fn take(phrase: &mut Phrase, other_at: Option<usize>) -> Vec<String> {
    let mut tests = Vec::new();
    for (pattern, template) in TESTS {
        let Some(at) = phrase.place_of(pattern) else { continue };
        let is_denied = phrase.place_of("unless").is_some_and(|unless| unless < at);
        // The deed itself is still needed.
        if *pattern == "move to tunnel" {
            phrase.fold(pattern, "move");
        }
        let mut test = phrase.take(pattern).unwrap_or_default().fill(template);
        if other_at.is_some_and(|other| other < at) && !test.contains("the target") {
            test = test.replace("the player", "the target");
        }
        if let Some(subject) = subject_before(phrase, at) {
            test = test.replace("the player", &subject);
        }
        tests.push(if is_denied { opposite(&test) } else { test });
    }
    if !tests.is_empty() {
        phrase.drop("unless");
    }
    tests
}

/// Such as " if the player is in a tunnel", or nothing.
pub fn spelt(tests: &[String]) -> String {
    if tests.is_empty() { String::new() } else { format!(" if {}", tests.join(" and ")) }
}
