//! Stage 5, last: looks the finished plan over against the whole mail, for signs that it is not all
//! that was meant. It trusts none of the reasons for which words were passed over.

use super::lexicon::{ING_FORM, Role, Token};
use super::parsed::{Parsed, has_verb};
use super::phrase::{Meaning, Phrase, Verb};
use super::plan::{Item, Plan};
use super::sentence::Sentence;
use super::stance::{Stance, Veto};
use crate::Action;

struct Audit<'a> {
    plan: &'a Plan,
    sentences: &'a [Sentence],
    parsed: &'a [Parsed],
    /// The orders, as they stand in the text.
    orders: Vec<&'a Item>,
}

pub fn finds_doubt(plan: &Plan, sentences: &[Sentence], parsed: &[Parsed]) -> bool {
    let mut orders: Vec<&Item> = plan.items.iter().filter(|item| item.order().is_some()).collect();
    orders.sort_by_key(|item| (item.sentence, item.tokens.start));
    let audit = Audit { plan, sentences, parsed, orders };
    !audit.orders.is_empty()
        && (audit.lacks_its_start()
            || audit.lacks_its_bot()
            || audit.has_second_thoughts()
            || audit.leaves_out_an_item()
            || audit.leaves_out_a_verb()
            || audit.leaves_out_a_place()
            || audit.goes_on_from_nothing()
            || audit.has_wordy_correction()
            || audit.creates_too_late()
            || audit.has_trailing_slogan()
            || audit.orders.windows(2).any(|pair| {
                audit.may_replace(pair[0], pair[1]) || audit.restates(pair[0], pair[1])
            }))
}

fn is_talk(token: &Token) -> bool {
    !token.role.is_quiet()
}

fn is_story(token: &Token) -> bool {
    matches!(token.role, Role::Is | Role::Past | Role::Not | Role::Said | Role::Other)
}

fn may_be_order(sentence: &Sentence, phrase: &Phrase, stance: &Stance) -> bool {
    let (tokens, own) = (&sentence.tokens, &sentence.tokens[phrase.tokens.clone()]);
    let opens = |token: &&Token| token.role.is_boundary() || token.role == Role::After;
    let mut before = tokens[..phrase.tokens.start].iter().rev().take(8);
    let opener = before.find(|token| opens(token) || is_story(token)).map(|token| token.role);
    let mut after = tokens[phrase.tokens.end..].iter().take(8).take_while(|token| !opens(token));
    let goes_on = match stance.veto {
        None => matches!(opener, Some(Role::And | Role::Then | Role::After)),
        Some(Veto::Reason) => {
            let is_someone = |t: &Token| matches!(t.role, Role::Player | Role::Other | Role::Third);
            let is_news = tokens[..phrase.tokens.start].iter().rev().take(3).any(is_someone);
            has_verb(phrase) && own[0].value != ING_FORM && !is_news
        }
        Some(_) => false,
    };
    goes_on
        && matches!(phrase.meaning, Meaning::Order(_))
        && own.iter().any(|token| matches!(token.role, Role::Compass | Role::Left))
        && !after.any(|token| is_story(token) || token.role == Role::Later)
}

impl Audit<'_> {
    /// What stands before the first order, in its sentence.
    fn lead(&self) -> &[Token] {
        let first = self.orders[0];
        &self.sentences[first.sentence].tokens[..first.tokens.start]
    }

    /// "Crate bot then dig east" joins its order to something that was not understood.
    fn lacks_its_start(&self) -> bool {
        let lead = self.lead();
        let Some(joiner) = lead.iter().rposition(|t| matches!(t.role, Role::And | Role::Then))
        else {
            return false;
        };
        let (before, after) = (&lead[..joiner], &lead[joiner..]);
        self.plan.items[0].order().is_some()
            && self.plan.corrections == 0
            && !after.iter().any(|t| is_talk(t) || matches!(t.role, Role::I | Role::So))
            && before.iter().any(|token| is_talk(token) && token.role != Role::Number)
            && !before.iter().any(|token| token.role == Role::Currency)
            && !before.iter().any(is_story)
    }

    /// "Start me off with a bot, and dig north" asks for more than a dig.
    fn lacks_its_bot(&self) -> bool {
        let create = Some(Verb::Whole(vec![Action::Create]));
        let asks_for_one = |pair: &[Token]| {
            matches!(
                (pair[0].role, pair[0].value, pair[1].role),
                (Role::Article, 1, Role::Bot)
                    | (Role::New, _, Role::Bot)
                    | (Role::Make, _, Role::More)
            )
        };
        self.lead().windows(2).any(asks_for_one)
            && !self.lead().iter().any(|token| token.role == Role::If)
            && self.plan.items.iter().all(|item| item.order().is_some_and(|o| o.verb != create))
    }

    /// Whether something after an order may take it back, and no correction came of that.
    fn has_second_thoughts(&self) -> bool {
        let (first, last) = (self.orders[0].sentence, self.orders[self.orders.len() - 1].sentence);
        let near = first + 1..self.sentences.len().min(last + 3);
        let takes_back = |at: usize| {
            let tokens = &self.sentences[at].tokens;
            let speaks_of_orders = tokens.iter().any(|token| {
                token.role.is_aimed() || matches!(token.role, Role::Number | Role::Wait)
            });
            match tokens.first().map(|first| first.role) {
                _ if self.parsed[at].is_aside || self.sentences[at].end == Some('?') => false,
                Some(Role::Or) => true,
                Some(Role::No) => tokens.len() == 1,
                Some(Role::Fix) => speaks_of_orders,
                _ => false,
            }
        };
        let retracts =
            |at: usize| self.sentences[at].has(Role::Retract) && !self.parsed[at].is_aside;
        (first..near.end).any(retracts)
            || (self.plan.corrections == 0 && near.into_iter().any(takes_back))
    }

    /// A correction among talk is easily applied to the wrong thing.
    fn has_wordy_correction(&self) -> bool {
        let first = self.orders[0];
        let later = self.sentences.iter().zip(self.parsed).skip(first.sentence).take(6);
        later.enumerate().any(|(index, (sentence, own))| {
            let from = if index == 0 { first.tokens.end } else { 0 };
            let is_firm = |token: &Token| (token.role, token.value) == (Role::Fix, 1);
            let fix = sentence.tokens[from..].iter().position(is_firm).map(|at| from + at);
            fix.is_some_and(|fix| {
                own.phrases.iter().any(|phrase| (fix..=fix + 1).contains(&phrase.tokens.start))
                    && sentence.tokens[from..fix]
                        .iter()
                        .any(|token| token.role == Role::Word || token.role == Role::Wh)
            })
        })
    }

    /// "Dig south. Oh, I need a bot first" builds one for a player who has just used theirs.
    fn creates_too_late(&self) -> bool {
        let is = |item: &Item, action| {
            item.order().is_some_and(|o| o.verb == Some(Verb::Whole(vec![action])))
        };
        self.plan.items.windows(2).any(|pair| {
            pair[0].order().is_some_and(|order| order.aim.is_some())
                && pair[0].sentence != pair[1].sentence
                && self.parsed[pair[1].sentence].talk > 0
                && is(&pair[1], Action::Create)
        })
    }

    /// Whether the last order stands paragraphs below the others, among words of a signature.
    fn has_trailing_slogan(&self) -> bool {
        let [.., earlier, last] = self.orders[..] else { return false };
        let between = &self.sentences[earlier.sentence..last.sentence];
        let gaps = self.sentences[earlier.sentence..=last.sentence]
            .windows(2)
            .filter(|pair| pair[1].first_line > pair[0].last_line + 1);
        gaps.count() > 0 && between.len() > 1 && self.parsed[last.sentence].talk > 0
    }

    /// Whether a bare direction, or a "create", stands unused just above the first order.
    fn leaves_out_an_item(&self) -> bool {
        let Some(above) = self.orders[0].sentence.checked_sub(1) else { return false };
        let sentence = &self.sentences[above];
        let is_item = sentence.tokens.iter().all(|t| t.role == Role::Compass || !is_talk(t))
            && sentence.has(Role::Compass);
        (is_item || sentence.last_role() == Role::Create)
            && self.plan.corrections == 0
            && sentence.end != Some('?')
            && self.parsed[above].end.veto.is_none()
    }

    /// "Tunnel east 3. That is too dear. OK, tunnel east 2" goes on, or begins again.
    fn may_replace(&self, earlier: &Item, later: &Item) -> bool {
        if earlier.sentence == later.sentence {
            return false;
        }
        let lead = &self.sentences[later.sentence].tokens[..later.tokens.start];
        let goes_on = lead
            .iter()
            .any(|token| matches!(token.role, Role::Then | Role::And | Role::Also | Role::After));
        let between = &self.parsed[earlier.sentence + 1..later.sentence];
        let is_alike = earlier.order().map(|order| &order.verb) == later.order().map(|o| &o.verb);
        let is_weak = later.tokens.len() == 1;
        let has_talk = between.iter().any(|own| own.talk > 0)
            || lead.iter().take_while(|token| token.role != Role::If).any(is_talk)
            || (later.order().is_some_and(|order| order.verb == Some(Verb::Travel))
                && self.parsed[earlier.sentence].talk > 0);
        let is_corrected = lead.iter().any(|token| matches!(token.role, Role::Fix | Role::No));
        !goes_on
            && ((has_talk && (is_alike || is_weak)) || (is_corrected && self.corrects_more(later)))
    }

    /// "Dig south. So my orders are …" and "Dig west. Yes, dig west" say one thing twice.
    fn restates(&self, earlier: &Item, later: &Item) -> bool {
        let (tokens, start) = (&self.sentences[later.sentence].tokens, later.tokens.start);
        if earlier.sentence == later.sentence {
            // "Take a breather and wait."
            return matches!(&tokens[earlier.tokens.start.min(start)..=start], [one, joiner, other]
                if [one.role, joiner.role, other.role] == [Role::Wait, Role::And, Role::Wait]
                    && one.words.len() != other.words.len());
        }
        let lead = &tokens[..start];
        let sums_up = lead.iter().any(|token| token.role == Role::Heading)
            && !lead
                .iter()
                .any(|token| matches!(token.role, Role::Then | Role::Filler | Role::Every));
        let gist = |item: &Item| item.order().map(|order| (order.verb.clone(), order.aim.clone()));
        let digs_again = matches!(gist(later), Some((Some(Verb::Dig), _)))
            && gist(earlier) == gist(later)
            && self.sentences[earlier.sentence].last_line
                == self.sentences[later.sentence].first_line;
        sums_up || digs_again
    }

    /// Whether a correction goes on past its first order: "No, south and west".
    fn corrects_more(&self, first: &Item) -> bool {
        self.orders.iter().filter(|item| item.sentence == first.sentence).count() > 1
    }

    /// Whether words that name a place are in no order, and nothing shows them to be talk:
    /// "Make a bot and point it at (7,4)", or "As soon as it is there it should dig east".
    fn leaves_out_a_place(&self) -> bool {
        let (first, last) = (self.orders[0].sentence, self.orders[self.orders.len() - 1].sentence);
        let near = first..self.sentences.len().min(last + 2);
        let is_corrected =
            |at: usize| self.sentences[at].has(Role::Fix) || self.sentences[at].has(Role::No);
        !near.clone().any(is_corrected)
            && near.filter(|&at| !self.parsed[at].is_aside).any(|at| {
                let own = &self.parsed[at];
                own.phrases.iter().zip(&own.stances).any(|(phrase, stance)| {
                    !self.is_order(at, phrase) && may_be_order(&self.sentences[at], phrase, stance)
                })
            })
    }

    fn is_order(&self, sentence: usize, phrase: &Phrase) -> bool {
        let key = |item: &&Item| (item.sentence, item.tokens.start);
        self.orders.binary_search_by_key(&(sentence, phrase.tokens.start), key).is_ok()
    }

    /// "I want the junk to the east removed by digging. Then move south" begins above its orders.
    fn goes_on_from_nothing(&self) -> bool {
        let Some(above) = self.orders[0].sentence.checked_sub(1) else { return false };
        self.lead().first().is_some_and(|first| first.role == Role::Then)
            && self.sentences[above].has(Role::Compass)
            && self.parsed[above].end.veto.is_none()
            && self.plan.corrections == 0
    }

    /// Whether the sentence of the last order goes on to a dig or a move that is in no order.
    fn leaves_out_a_verb(&self) -> bool {
        let last = self.orders[self.orders.len() - 1];
        let rest = &self.sentences[last.sentence].tokens[last.tokens.end..];
        let is_own = |token: &&Token| {
            use Role::*;
            !matches!(token.role, Not | Past | Word | Player | Other)
        };
        self.plan.corrections == 0
            && !self.sentences[last.sentence].has(Role::Later)
            && rest.iter().take_while(is_own).any(|token| {
                matches!(token.role, Role::Dig | Role::Tunnel) && token.value != ING_FORM
            })
    }
}
