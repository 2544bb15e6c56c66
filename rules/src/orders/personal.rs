//! Lifts private messages, and requests about the player's seat, out of a text before it is read for
//! orders. So nothing in a message can be an order, or a public remark.

use junkbot_text::{excerpt, is_invisible, unix_lines};
use pest::Parser;
use pest::iterators::Pair;

use super::lexicon::{Role, look_up};
use super::{Request, Vocabulary};

#[derive(pest_derive::Parser)]
#[grammar = "orders/personal.pest"]
struct Grammar;

/// One of these is in every such request, which spares most sentences the grammar.
const CLUES: [&str; 15] = [
    "tell", "ask", "say", "message", "pm ", "dm ", "whisper", "private", "mute", "@", "away",
    "for me", "back", "holiday", "vacation",
];
/// How much of a sentence is looked at for its opening.
const OPENING_BYTES: usize = 400;
/// Each costs time, and anyone can send them.
pub const MOST_OPENINGS: usize = 2000;
const MODERATOR: [&str; 6] =
    ["moderator", "the moderator", "mod", "the mod", "the gm", "the game master"];

pub struct Lifted {
    /// The text with those requests blanked, so that its lines keep their numbers.
    pub rest: String,
    pub requests: Vec<Request>,
}

/// Whether a message's recipient, as typed, is the moderator.
pub fn is_moderator(typed: &str) -> bool {
    MODERATOR.iter().any(|known| known.eq_ignore_ascii_case(typed))
}

/// Returns `None` past the limit of `MOST_OPENINGS`.
pub fn lift(text: &str, vocabulary: &Vocabulary) -> Option<Lifted> {
    let text = unix_lines(text).replace('\u{a0}', " ").replace('\t', " ");
    let mut lines = text.split('\n').peekable();
    let mut lifted = Lifted { rest: String::with_capacity(text.len()), requests: Vec::new() };
    let (mut openings, mut is_signature, mut is_in_sentence) = (0, false, false);
    while let Some(line) = lines.next() {
        is_signature |= line.trim_end() == "--";
        let mut copied = 0;
        for start in sentence_starts(line).take_while(|_| !is_signature) {
            let rest = &line[start..];
            let opening = &rest[..rest.floor_char_boundary(OPENING_BYTES)];
            if start < copied || !has_clue(opening) {
                continue;
            }
            openings += 1;
            if openings > MOST_OPENINGS {
                return None;
            }
            let Some(node) =
                Grammar::parse(Rule::opening, opening).ok().and_then(|mut all| all.next())
            else {
                continue;
            };
            let end = node.as_span().end();
            let Some(request) = node.into_inner().next() else { continue };
            if let Some((to, said)) = message(&request, rest, vocabulary) {
                let mut text = said.to_string();
                lifted.rest += &line[copied..start];
                // A message may begin under its names, even after a gap.
                while text.is_empty() && lines.next_if(|next| is_blank(next)).is_some() {
                    lifted.rest.push('\n');
                }
                while let Some(next) = lines.next_if(|next| continues(next, vocabulary)) {
                    text.extend(["\n", next.trim()]);
                    lifted.rest.push('\n');
                }
                lifted.requests.push(Request::Tell { to, text: text.trim().into() });
                copied = line.len();
                break;
            }
            // "… if I am / away for 3 nweeks" is the end of a wrapped sentence.
            if let Some(request) = about_seat(&request).filter(|_| start > 0 || !is_in_sentence) {
                let end = rest.len() - rest[end..].trim_start_matches(['.', '!', '?', ';']).len();
                lifted.rest += &line[copied..start];
                lifted.rest.extend(rest[..end].chars().map(|_| ' '));
                lifted.requests.push(request);
                copied = start + end;
            }
        }
        lifted.rest.extend([&line[copied..], if lines.peek().is_some() { "\n" } else { "" }]);
        is_in_sentence =
            (60..=80).contains(&line.len()) && !line.trim_end().ends_with(['.', '!', '?', ':']);
    }
    Some(lifted)
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || is_invisible(c))
}

fn has_clue(opening: &str) -> bool {
    let start = opening[..opening.floor_char_boundary(80)].to_ascii_lowercase();
    CLUES.iter().any(|clue| start.contains(clue))
}

/// Where a request can begin: at the start, after a full stop, or after "dig east, then".
fn sentence_starts(line: &str) -> impl Iterator<Item = usize> {
    let is_message_at = |at: usize| {
        let rest = ["and ", "then "]
            .iter()
            .fold(&line[at..], |rest, word| rest.strip_prefix(word).unwrap_or(rest));
        ["tell ", "say p", "say to ", "whisper "].iter().any(|verb| rest.starts_with(verb))
    };
    let spaces = line.match_indices(' ').filter(move |(at, _)| {
        let before = &line[..*at];
        let is_joined = ["and ", "then "].iter().any(|word| line[at + 1..].starts_with(word));
        before.ends_with(['.', '!', '?', ';'])
            || ((is_joined || before.ends_with(',')) && is_message_at(at + 1))
    });
    let is_quoted = line.trim_start().starts_with(['>', '|', '#']);
    std::iter::once(0).chain(spaces.map(|(at, _)| at + 1)).filter(move |_| !is_quoted)
}

/// Whether a line is more of a message. One to someone else must not reach this one's readers.
fn continues(line: &str, vocabulary: &Vocabulary) -> bool {
    let opening = &line[..line.floor_char_boundary(OPENING_BYTES)];
    let opens_another = || {
        let node = Grammar::parse(Rule::opening, opening).ok()?.next()?.into_inner().next()?;
        message(&node, line, vocabulary)
    };
    !is_blank(line)
        && line.trim_end() != "--"
        && !(opening.contains(':') && has_clue(opening) && opens_another().is_some())
}

/// The recipients as typed, and the first line of the text.
fn message<'t>(
    node: &Pair<Rule>,
    sentence: &'t str,
    vocabulary: &Vocabulary,
) -> Option<(Vec<String>, &'t str)> {
    if !matches!(node.as_rule(), Rule::secret | Rule::addressed | Rule::spoken) {
        return None;
    }
    let rest = &sentence[node.as_span().end()..];
    let head = &rest[..rest.floor_char_boundary(OPENING_BYTES)];
    let is_known = |typed: &String| is_moderator(typed) || vocabulary.player(typed).is_some();
    let split_at = |at: usize| {
        let said = rest[at..].trim_start_matches([':', '：', ',', ' ']);
        (recipients(&head[..at], &is_known), said)
    };
    let colons = || head.match_indices([':', '：']).take(3).map(|(at, _)| split_at(at));
    if let Some(found) = colons().find(|(to, _)| !to.is_empty() && to.iter().all(is_known)) {
        return Some(found);
    }
    let has_privately = ["privately", "in private"].iter().any(|word| head.contains(word));
    let is_secret =
        node.as_rule() == Rule::secret || (node.as_rule() == Rule::spoken && has_privately);
    if is_secret {
        // With no colon, the names end where the known ones do.
        let ends = head.match_indices([' ', ',']).take(12).map(|(at, _)| split_at(at));
        let named = ends.filter(|(to, _)| !to.is_empty() && to.iter().all(is_known)).last();
        return named.or(colons().next()).or(Some((Vec::new(), rest)));
    }
    // A mistyped name still hides its message, but "tell my bot: dig" gives an order.
    let is_name = |typed: &String| {
        let first = typed.split(' ').next().unwrap_or_default().to_lowercase();
        let is_ordinary = look_up(&first)
            .is_some_and(|(role, _)| role.is_quiet() || matches!(role, Role::Wh | Role::Third));
        is_known(typed) || (!is_ordinary && typed.split(' ').count() <= 3)
    };
    let is_tell = node.as_str().to_ascii_lowercase().starts_with("tell");
    colons().next().filter(|(to, _)| is_tell && !to.is_empty() && to.iter().all(is_name))
}

/// The names in "Ada, Bo and the moderator, privately".
fn recipients(typed: &str, is_known: &dyn Fn(&String) -> bool) -> Vec<String> {
    let mut typed = typed.trim_matches([' ', '*', '_']);
    for tail in [" that", " this", " from me", " privately", " in private", " only", ","] {
        typed = typed.strip_suffix(tail).unwrap_or(typed);
    }
    let split = |list: &str, marks: &[&str]| {
        let list = marks.iter().fold(list.to_string(), |list, mark| list.replace(mark, "\n"));
        list.lines()
            .map(|name| excerpt(name, 60))
            .filter(|name| !name.is_empty())
            .collect::<Vec<_>>()
    };
    // A name may itself hold a comma or an "and".
    let whole_or = |part: String, marks: &[&str]| {
        if is_known(&part) { vec![part] } else { split(&part, marks) }
    };
    let parts = whole_or(excerpt(typed, OPENING_BYTES), &[","]).into_iter();
    let names = parts.flat_map(|part| {
        whole_or(part.trim_start_matches("and ").into(), &[" and ", " & ", " + "])
    });
    names.collect()
}

fn about_seat(node: &Pair<Rule>) -> Option<Request> {
    let inner = node.clone().into_inner().next();
    let typed = inner.as_ref().map_or("", Pair::as_str).trim().to_string();
    // Outlook writes an address twice.
    let address = || typed.split("<mailto:").next().unwrap_or_default().to_string();
    Some(match (node.as_rule(), inner.as_ref().map(Pair::as_rule)) {
        (Rule::mute, _) => Request::Mute(typed),
        (Rule::unmute, _) => Request::Unmute(typed),
        (Rule::add_address, _) => Request::AddAddress(address()),
        (Rule::drop_address, _) => Request::DropAddress(address()),
        (Rule::new_address, _) => Request::NewAddress(address()),
        (Rule::back, _) => Request::Back,
        (Rule::away, Some(Rule::until)) => Request::AwayUntil(typed.parse().ok()?),
        (Rule::away, Some(_)) => Request::Away(Some(number(&typed.to_lowercase())?)),
        (Rule::away, None) => Request::Away(None),
        _ => return None,
    })
}

fn number(typed: &str) -> Option<u32> {
    match look_up(typed) {
        Some((Role::Number | Role::Article, value @ 1..)) => Some(value),
        _ if typed == "a couple of" => Some(2),
        _ => typed.parse().ok(),
    }
}
