//! Separates what a person typed from what their mail program added.

use junkbot_text::{excerpt, is_invisible};

use crate::phrases::{FROM_LABELS, LIST_FOOTER, OTHER_LABELS, RULES, SENT_FROM, WROTE, each};

/// Begins the first line of every mail that the game sends.
pub const OPENING_MARK: &str = ":: junkbot ::";
/// Its last line. Nothing between the marks counts as typed, should the mail come back unquoted.
pub const CLOSING_MARK: &str = ":: end of junkbot mail ::";

/// No mail program writes a longer attribution, label or rule.
const LONGEST_MARK: usize = 300;
/// Far more lines than orders can have. The rest is passed on unexamined, to be refused for size.
const MOST_LINES: usize = 300_000;

/// The sender's own words.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Typed {
    /// Lines that are not the sender's are left blank, so that the others keep their numbers.
    pub text: String,
    /// The line from which the rest was taken for a quote or a signature.
    pub cut_at: Option<String>,
    /// How that rest begins, where the sender may have typed it after all.
    pub doubtful: String,
}

fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

fn is_quoted(line: &str) -> bool {
    line.starts_with(['>', '|', '＞'])
}

/// A line as it is compared with the phrases: its start, in lower case.
fn plain(line: &str) -> String {
    let start = &line[..line.floor_char_boundary(LONGEST_MARK)];
    start.replace('\u{a0}', " ").to_lowercase() + if start.len() < line.len() { "…" } else { "" }
}

/// Whether the line has a header's label, and if so whether it is the sender's.
fn label(line: &str) -> Option<bool> {
    let label = line.split_once([':', '：'])?.0.trim_matches(['*', ' ']);
    let is_from = each(FROM_LABELS).any(|known| known == label);
    (is_from || each(OTHER_LABELS).any(|known| known == label)).then_some(is_from)
}

fn opens_header_block(lines: &[String]) -> bool {
    let block = || lines.iter().take(12).filter(|line| !line.is_empty()).take(6);
    let from = || block().find(|line| label(line) == Some(true));
    let labels = || block().filter_map(|line| label(line)).count();
    let is_dated =
        || block().any(|line| label(line) == Some(false) && line.matches(':').count() > 1);
    label(&lines[0]).is_some()
        && from()
            .is_some_and(|from| labels() >= if from.contains('@') || is_dated() { 2 } else { 3 })
}

fn is_rule(line: &str) -> bool {
    // Some phones run the headers on after the rule.
    let end = line.strip_prefix("--").and_then(|_| line.rfind("--"));
    let line = end.map_or(line, |end| &line[..end + 2]);
    let words = line.trim_matches(['-', '_', '=', '—', '–', '*', ' ', ':']);
    let ruled =
        line.starts_with(['-', '_', '=', '—', '–']) && line.ends_with(['-', '_', '=', '—', '–']);
    let names_a_mail = |rule: &str| {
        // One word alone may be the player's own heading.
        let is_phrase = rule.contains(' ') || rule.len() > 12;
        (words == rule && (ruled || is_phrase))
            || (is_phrase
                && words.contains(rule)
                && (ruled || (line.ends_with(':') && words.len() < rule.len() + 16)))
    };
    each(RULES).any(names_a_mail)
}

fn is_attribution(line: &str) -> bool {
    let is_ruled = line.starts_with("--");
    let line = line.trim_matches(['-', ' ']);
    let Some(words) = line.strip_suffix([':', '：']).or(line.ends_with(" wrote").then_some(line))
    else {
        return false;
    };
    let has_address = words.contains('@');
    let has_time = words.chars().filter(char::is_ascii_digit).count() >= 4;
    let is_bare = words.split(' ').count() <= 6 && !words.split(' ').any(|word| word == "i");
    let has_verb = each(WROTE).any(|verb| words.contains(verb));
    (has_verb && (has_address || has_time || (is_bare && (is_ruled || line != words))))
        || (has_address && has_time)
}

/// How many lines, from the first, make up an "On Friday, Ada wrote:", which may be wrapped.
fn attribution_length(lines: &[String]) -> Option<usize> {
    let openers = ["on ", "le ", "am ", "el ", "il ", "em ", "op ", "den ", "w dniu ", "dne "];
    let may_wrap = openers.iter().any(|opener| lines[0].starts_with(opener))
        && lines[0].chars().filter(char::is_ascii_digit).count() >= 4;
    let unbroken = lines.iter().take(if may_wrap { 3 } else { 1 }).take_while(|l| !l.is_empty());
    (1..=unbroken.count()).find(|&length| is_attribution(&lines[..length].join(" ")))
}

fn opens_list_footer(lines: &[String]) -> bool {
    let is_ruled = lines[0].len() >= 3 && lines[0].chars().all(|c| "_-=~".contains(c));
    let is_footer = |line: &String| each(LIST_FOOTER).any(|phrase| line.contains(phrase));
    is_ruled && lines[1..].iter().take(4).filter(|line| !line.is_empty()).take(2).any(is_footer)
}

/// Takes quotes, signatures, footers and the game's own words out of a mail's text.
pub fn unquote(text: &str) -> Typed {
    let originals: Vec<&str> = text.splitn(MOST_LINES, '\n').collect();
    let lines: Vec<String> = originals.iter().map(|line| plain(trim(line))).collect();
    let closing = originals.iter().rposition(|l| l.contains(CLOSING_MARK) && !is_quoted(trim(l)));
    let opens_own_mail = |at: usize| originals[at].contains(OPENING_MARK) && closing >= Some(at);
    let mut typed = Typed::default();
    let mut at = 0;
    while at < lines.len() {
        let (line, rest) = (&lines[at], &lines[at..]);
        let below = || {
            let own = originals[at + 1..].iter().take(20).take_while(|l| !is_quoted(trim(l)));
            own.copied().collect::<Vec<_>>().join("\n")
        };
        let skipped = if line.is_empty() || is_quoted(trim(originals[at])) {
            Some(1)
        } else if opens_own_mail(at) {
            closing.map(|closing| closing + 1 - at)
        } else if line == "--" || line == "—" {
            typed.doubtful = below();
            None
        } else if let Some(length) = attribution_length(rest).or(is_rule(line).then_some(1)) {
            // Over a marked quote it is only a caption. Over unmarked text, all of that is quoted.
            let next = (at + length..lines.len()).find(|&next| !lines[next].is_empty());
            let is_marked = |next| is_quoted(trim(originals[next])) || opens_own_mail(next);
            let is_caption = next.is_none_or(is_marked);
            if !is_caption && !is_rule(line) {
                typed.doubtful = below();
            }
            is_caption.then_some(length)
        } else if opens_header_block(rest) || opens_list_footer(rest) {
            None
        } else {
            Some(usize::from(line.len() < 60 && each(SENT_FROM).any(|p| line.starts_with(p))))
        };
        match skipped {
            Some(0) => typed.text.extend([originals[at], "\n"]),
            Some(count) => typed.text.extend(std::iter::repeat_n('\n', count)),
            None => {
                typed.cut_at = Some(excerpt(originals[at], 60));
                break;
            }
        }
        at += skipped.unwrap_or(0).max(1);
    }
    typed.text.truncate(typed.text.trim_end().len());
    typed
}
