//! Stage 1, continued: settles a word's role where only its neighbours can tell.

use super::lexicon::{ING_FORM, LOOSE_FORM, PLAIN_FORM, Role, S_FORM, Token, look_up};
use super::slips::{Wanted, guess, token_for};
use super::words::Text;

const PARTICIPLES: [(&str, &str); 7] = [
    ("gone", "go"),
    ("created", "create"),
    ("built", "build"),
    ("scrapped", "scrap"),
    ("dug", "dig"),
    ("moved", "move"),
    ("tunnelled", "tunnel"),
];
/// How many small words can part a verb from its direction.
const REACH: usize = 4;

/// Whether capitalised words lead from the first token to one that the game does not know.
fn is_in_name(tokens: &[Token], text: &Text) -> bool {
    let line = text.words[tokens[0].words.start].line;
    let is_titled = |token: &&Token| {
        let word = &text.words[token.words.start];
        word.line == line
            && text.is_capitalised(token.words.start)
            && text.lines[line].shown.get(word.span.start + 1).is_some_and(|c| c.is_lowercase())
    };
    tokens.iter().take(3).take_while(is_titled).any(|token| token.role == Role::Word)
}

/// The tokens of one sentence, with their roles settled.
pub fn mend(tokens: &[Token], source: &Text) -> Vec<Token> {
    use Role::*;
    let words = &source.words;
    let mut mended: Vec<Token> = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let text = words[token.words.start].text.as_str();
        let next = |skip: usize| tokens.get(at + 1 + skip).map_or(End, |token| token.role);
        let previous = mended.last().map_or(End, |token| token.role);
        let before = mended
            .iter()
            .rev()
            .take(REACH)
            .map(|token| token.role)
            .find(|role| !role.is_small() && *role != New);
        let after = (0..REACH).map(next).find(|role| !role.is_small()).unwrap_or(End);
        let follows_verb = before.is_some_and(Role::is_aimed);
        let leads_target = matches!(after, Compass | Screen | Letter) || after == Left;
        let leads_bot =
            (0..3).map(next).find(|role| !matches!(role, Article | New | Prep)) == Some(Bot);
        let (role, value) = match token.role {
            // After a direction in words, an arrow is decoration.
            Compass
                if !text.is_ascii()
                    && mended
                        .iter()
                        .rev()
                        .take(3)
                        .take_while(|token| !token.role.is_boundary())
                        .any(|token| {
                            token.role == Compass && words[token.words.start].text.is_ascii()
                        }) =>
            {
                continue;
            }
            // So is one that opens a line, before a verb or the same direction in words.
            Compass
                if !text.is_ascii()
                    && at == 0
                    && (text == "➡" && next(0).is_aimed()
                        || tokens.iter().take(4).any(|other| {
                            (other.role, other.value) == (Compass, token.value)
                                && words[other.words.start].text.is_ascii()
                        })) =>
            {
                continue;
            }
            // "The west region."
            Compass
                if previous == Article
                    && next(0) == Word
                    && !mended.iter().rev().take(2).any(|token| token.role == To) =>
            {
                (Common, 0)
            }
            // "My order to dig north" was given before.
            Heading if previous == Article && next(0) == To => (Said, 0),
            Tunnel | Move
                if ["tunnels", "moves"].contains(&text) && previous == Number && leads_target =>
            {
                mended.push(Token { role: Times, ..token.clone() });
                (token.role, PLAIN_FORM)
            }
            // "The bot is to be scrapped."
            Past if ["created", "built", "scrapped"].contains(&text)
                && (previous == Intent && words[token.words.start - 1].text == "be"
                    || previous == Bot
                        && mended
                            .iter()
                            .rev()
                            .take(4)
                            .any(|token| matches!(token.role, Has | Send | Intent | Ask))) =>
            {
                (if text == "scrapped" { Scrap } else { Create }, PLAIN_FORM)
            }
            // "12 North Parade" and "Move Right Removals".
            Compass | Screen
                if (!follows_verb || token.role == Screen || previous == In)
                    && is_in_name(&tokens[at..], source) =>
            {
                (Common, 0)
            }
            // "In March", "a run".
            Move if token.value == LOOSE_FORM
                && matches!(previous, In | Article)
                && !leads_target =>
            {
                (Common, 0)
            }
            Dig if ["shovel", "mine", "opening", "clearing"].contains(&text)
                && !leads_target
                && !(previous == End && next(0) == Article) =>
            {
                (Common, 0)
            }
            Because if text == "as" && next(0).is_aimed() && tokens[at + 1].value == PLAIN_FORM => {
                (Colon, 0)
            }
            // "Create n then dig."
            Letter
                if text == "n"
                    && previous != End
                    && !follows_verb
                    && !previous.is_boundary()
                    && (next(0).is_aimed()
                        || matches!(next(0), Make | Create | Wait | Then | Filler | I | Word))
                    || text == "n" && previous == Unit && next(0) == Filler =>
            {
                (And, 0)
            }
            Unit if text == "steps"
                && matches!(previous, Then | And | Third | Bot)
                && leads_target =>
            {
                (Move, S_FORM)
            }
            // "One careful step", "my battered bot."
            Word | Common
                if matches!(previous, Article | Number) && matches!(next(0), Step | Bot) =>
            {
                continue;
            }
            // "Dig south and tumble in", "then in we go."
            Word | Drop | Send
                if matches!(previous, And | Then | Comma)
                    && next(0) == In
                    && (matches!(next(1), There | End | It) || next(1).is_boundary()) =>
            {
                (Move, LOOSE_FORM)
            }
            In if matches!(previous, And | Then | Comma) && next(0) == I && next(1) == Go => {
                mended.push(Token { role: Move, value: LOOSE_FORM, ..token.clone() });
                (In, 0)
            }
            Number if text == "2" && previous == Go && next(0) == Left => (To, 0),
            Intent if text == "got" && matches!(previous, End | Please) && next(0) == Left => {
                (Travel, PLAIN_FORM)
            }
            // "The southwest one" counts nothing.
            Number
                if text == "one"
                    && matches!(
                        &mended[..],
                        [.., Token { role: Article, .. }, Token { role: Compass, .. }]
                    ) =>
            {
                (Place, 0)
            }
            Fraction
                if matches!(previous, Left | To)
                    && let Some((Ok(x), Ok(y))) =
                        text.split_once('.').map(|(x, y)| (x.parse(), y.parse())) =>
            {
                mended.push(Token { role: Number, value: x, ..token.clone() });
                (Number, y)
            }
            Can if text == "could"
                && previous == I
                && !tokens[..at].iter().rev().take(3).any(|token| token.role == If) =>
            {
                (Later, 0)
            }
            No if tokens
                .get(at + 1)
                .is_some_and(|next| next.role.is_aimed() && next.value == ING_FORM) =>
            {
                (Not, 0)
            }
            Filler
                if text == "first"
                    && mended.iter().rev().take(8).any(|token| token.role == But)
                    && next(0) == End =>
            {
                (First, 0)
            }
            // "After you've dug north, …"
            Past if (previous == After
                || (previous == Intent
                    && words[token.words.start - 1].text == "be"
                    && leads_target))
                && let Some((role, _)) = PARTICIPLES
                    .iter()
                    .find(|(done, _)| *done == text)
                    .and_then(|(_, verb)| look_up(verb)) =>
            {
                (role, PLAIN_FORM)
            }
            // "No energy lol just wait."
            Filler
                if text == "just"
                    && matches!(previous, Word | Common | Currency | Polite)
                    && tokens.get(at + 1).is_some_and(|next| {
                        next.value == PLAIN_FORM
                            && (next.role.is_aimed() || matches!(next.role, Wait | Create | Scrap))
                    }) =>
            {
                (So, 0)
            }
            // "One bot, please."
            Bot if matches!(
                &mended[..],
                [
                    ..,
                    Token { role: Comma | Colon | So, .. },
                    Token { role: Article | Number, value: 1, .. }
                ] | [Token { role: Article | Number, value: 1, .. }]
            ) && (next(0) == Please || next(1) == Please) =>
            {
                mended.pop();
                mended.push(Token { role: New, ..token.clone() });
                (Bot, 0)
            }
            More if text == "another" && matches!(next(0), Unit | Step) => (Number, 1),
            // "The one east of me" is a square, and no count.
            Number
                if text == "one"
                    && previous == Article
                    && matches!(next(0), Compass | Screen | To | Prep) =>
            {
                (Place, 0)
            }
            // "Junk the old bot and build another."
            Word | Place
                if (previous == End || previous.is_boundary())
                    && next(0) == Article
                    && tokens[at + 1].value == 0
                    && (1..3).any(|skip| {
                        next(skip) == Bot
                            && matches!(next(skip + 1), And | Comma)
                            && (2..5).any(|later| matches!(next(skip + later), Create | Make))
                    }) =>
            {
                mended.push(token_for("scrap", token));
                continue;
            }
            Open if matches!(previous, Number | Article) => continue,
            // "I am right beside it."
            Screen if text == "right" && matches!(previous, I | Is | Intent) && next(0) == Prep => {
                continue;
            }
            Prep if ["ahead", "forward"].contains(&text)
                && before == Some(Dig)
                && !leads_target =>
            {
                (Same, 0)
            }
            // "Stay where you are and dig" asks for no round of waiting.
            Wait if token.words.len() > 2 && next(0) == And && next(1) == Dig => (Filler, 0),
            // "Move to squares east" was dictated.
            To if text == "to"
                && next(0) == Unit
                && next(1).is_direction()
                && words[tokens[at + 1].words.start].text.ends_with('s') =>
            {
                (Number, 2)
            }
            // "Make one step."
            Create if text == "make" && matches!(next(0), Step | Unit) => (Number, 1),
            Send if previous == Article => (Place, 0),
            Word | Hello | So if previous == Go && text.len() == 2 && next(0) == Left => (To, 0),
            Common if text == "wait" && next(0) == ThisTurn => (Wait, 0),
            Word if matches!(previous, I | Third) && text.len() > 4 && text.ends_with("ed") => {
                (Past, 0)
            }
            Word if text.starts_with("pl")
                && strsim::osa_distance(text, "please")
                    <= 1 + usize::from(text.contains("ee")) * 3 =>
            {
                (Please, 0)
            }
            Past if ["did", "dug"].contains(&text) && next(0) == Compass && previous == Please => {
                mended.push(token_for("dig", token));
                continue;
            }
            Common if text == "crate" && leads_bot => {
                mended.push(token_for("create", token));
                continue;
            }
            SoundsDig if leads_target && previous != Article => (Dig, 0),
            SoundsMove if leads_target && previous != Article => (Move, 0),
            SoundsTunnel if leads_target && previous != Article => (Tunnel, 0),
            SoundsEast if follows_verb && previous != Go => (Compass, 1),
            SoundsBot if matches!(before, Some(Create | Scrap)) => (Bot, 0),
            SoundsDig | SoundsMove | SoundsTunnel | SoundsEast | SoundsBot => (Common, 0),
            Filler if text == "too" && previous.is_aimed() => (To, 0),
            To | Filler
                if ["to", "too"].contains(&text)
                    && previous.is_direction()
                    && next(0) == Unit
                    && next(1) != Left
                    && next(1) != Number =>
            {
                (Number, 2)
            }
            Prep if text == "for"
                && next(0) == Unit
                && words[tokens[at + 1].words.start].text.ends_with('s') =>
            {
                (Number, 4)
            }
            Then if text == "then"
                && previous.is_aimed()
                && words[token.words.start].span.len() == 2 =>
            {
                (Compass, 1)
            }
            Then if text == ">" && (previous == Currency || previous == Is) => (Above, 0),
            Prep if text == "over"
                && matches!(previous, Is | Has | Currency)
                && next(0) == Number =>
            {
                (Above, 0)
            }
            // "The square above me."
            Above | Below if next(0) != Number && follows_verb => {
                (Screen, if token.role == Above { 0 } else { 2 })
            }
            // "I'm going to (3,4)" goes, and "I'm going to dig" only means to.
            Intent
                if words[token.words.clone()].iter().any(|word| word.text == "going")
                    && (matches!(next(0), Left | Number | Player)
                        || (next(0).is_small() && leads_target)) =>
            {
                mended.push(Token { role: Go, value: 2, ..token.clone() });
                (To, 0)
            }
            Because if text == "to" && next(0) == To && next(1) == Left => (Travel, 0),
            // "w3" is three to the west, but "to E5" is a square as in chess.
            Cell if previous != To
                && previous != Dig
                && let Some((Letter, way)) = look_up(&text[..1]) =>
            {
                mended.push(Token { role: Letter, value: way, ..token.clone() });
                (Number, token.value)
            }
            Word | Wait if token.role == Word || (previous.is_aimed() && text == "rest") => {
                let is_alone = tokens.len() <= 3
                    && tokens.iter().filter(|token| !token.role.is_quiet()).count() == 1;
                let may_be_name = text.len() <= 3 && source.is_capitalised(token.words.start);
                let wanted = match () {
                    () if follows_verb && !may_be_name => Wanted::Direction,
                    () if leads_target => Wanted::Verb,
                    () if leads_bot => Wanted::BotVerb,
                    () if is_alone
                        || (at == 0
                            && matches!((next(0), next(1)), (And | Then, _) | (Comma, Then))) =>
                    {
                        Wanted::WholeOrder
                    }
                    () => Wanted::Nothing,
                };
                match &guess(text, wanted)[..] {
                    [] => mended.push(token.clone()),
                    meant => mended.extend(meant.iter().map(|word| token_for(word, token))),
                }
                continue;
            }
            role => (role, token.value),
        };
        mended.push(Token { role, value, ..token.clone() });
    }
    mended
}
