//! Stage 3: what the words around a phrase say of it. Is it meant, for now, for this bot?

use super::lexicon::{ING_FORM, LOOSE_FORM, Role, S_FORM, Token};
use super::phrase::{Meaning, Order, Phrase, Verb};
use super::sentence::Sentence;

/// Why words are no order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Veto {
    Question,
    Denial,
    Past,
    Later,
    /// Someone else's bot, advice, or reported words.
    Other,
    /// It hangs on a condition that the game cannot test.
    Unknown,
    Reason,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Placing {
    #[default]
    InTurn,
    /// "Before X, Y" and "after X, Y", or "Y after X".
    Before,
    After,
    /// "But first X."
    First,
}

#[derive(Clone, Debug, Default)]
pub struct Stance {
    pub veto: Option<Veto>,
    /// Something nearby speaks against it, without ruling it out.
    pub is_doubted: bool,
    /// How many words that are no part of an order stand before it in its clause, and after it.
    pub talk_before: usize,
    pub talk_after: usize,
    /// Whether "I'll", "please" or the like leads up to it.
    pub is_anchored: bool,
    /// Whether "and", "then" or a comma ties it to the phrase before.
    pub is_joined: bool,
    pub is_tried: bool,
    pub is_kept_up: bool,
    pub is_added: bool,
    /// `Some(true)` after "no" or "I mean", and `Some(false)` after "actually" or "sorry".
    pub correction: Option<bool>,
    pub placing: Placing,
    /// The token of an "or" or "unless" after it.
    pub hedge: Option<usize>,
}

/// What one sentence passes on to the next.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// What the heading of a list says of its items.
    pub veto: Option<Veto>,
    pub is_doubted: bool,
    pub correction: Option<bool>,
    /// Whether the writer's bot has come up, so that "he" is that bot.
    pub knows_bot: bool,
    /// Whether there has been talk, which may have been of someone else.
    pub has_talk: bool,
}

struct Walk<'a> {
    sentence: &'a Sentence,
    context: &'a mut Context,
    /// For the next phrase.
    stance: Stance,
    /// Whether the veto began in an earlier clause, and whether it has struck an order.
    is_veto_old: bool,
    has_veto_struck: bool,
    has_order: bool,
}

fn is_question(sentence: &Sentence) -> bool {
    sentence.end == Some('?')
        && (!sentence.has(Role::Ask) || sentence.has(Role::Or))
        && !(sentence.has(Role::Please) && sentence.has(Role::Can) && !sentence.has(Role::Wh))
}

/// The stance of each phrase of a sentence. `context` is brought up to date.
pub fn judge(
    sentence: &Sentence,
    phrases: &[Phrase],
    context: &mut Context,
) -> (Vec<Stance>, Stance) {
    let stance = Stance {
        veto: context.veto,
        is_doubted: context.is_doubted,
        correction: context.correction.take(),
        ..Stance::default()
    };
    let mut walk = Walk {
        sentence,
        context,
        stance,
        is_veto_old: false,
        has_veto_struck: false,
        has_order: false,
    };
    let (mut stances, mut at) = (Vec::new(), 0);
    for (index, phrase) in phrases.iter().enumerate() {
        (at..phrase.tokens.start).for_each(|at| walk.pass(at));
        at = phrase.tokens.end;
        let next = phrases.get(index + 1).map_or(sentence.tokens.len(), |next| next.tokens.start);
        stances.push(walk.take(phrase, next));
    }
    (at..sentence.tokens.len()).for_each(|at| walk.pass(at));
    if is_question(sentence) {
        // "Dig east, and is it raining there?" asks only at its end.
        let last_clause = sentence
            .tokens
            .iter()
            .rposition(|token| matches!(token.role, Role::Wh | Role::Is | Role::Can));
        let is_apart = |phrase: &Phrase| {
            last_clause.is_some_and(|at| {
                at > phrase.tokens.end && sentence.tokens[at - 1].role.is_boundary()
            })
        };
        // "I'd like to dig east?" is only shy.
        let is_shy = sentence
            .tokens
            .iter()
            .find(|token| token.role != Role::Filler)
            .is_some_and(|first| first.role == Role::I)
            && !sentence.has(Role::Wh)
            && !sentence.has(Role::Or);
        for (stance, phrase) in stances.iter_mut().zip(phrases) {
            stance.is_doubted = true;
            stance.veto = stance.veto.or((!is_shy && !is_apart(phrase)).then_some(Veto::Question));
        }
    }
    (stances, walk.stance)
}

impl Walk<'_> {
    fn set_veto(&mut self, veto: Veto) {
        if self.stance.veto.is_none()
            || (self.is_veto_old && !self.has_veto_struck && self.stance.veto != Some(Veto::Reason))
        {
            (self.stance.veto, self.is_veto_old, self.has_veto_struck) = (Some(veto), false, false);
        }
        self.stance.talk_before += 1;
    }

    fn lift_veto(&mut self) {
        (self.stance.veto, self.is_veto_old, self.has_veto_struck) =
            (self.context.veto, false, false);
    }

    /// Whether the next words, but for quiet ones, are a verb of an order.
    fn order_follows(&self, at: usize) -> bool {
        let mut roles = self.sentence.tokens[at + 1..].iter().take(5).map(|token| token.role);
        roles.find(|role| !role.is_quiet()).is_some_and(|role| {
            role.is_aimed() || matches!(role, Role::Create | Role::Scrap | Role::Wait | Role::Step)
        })
    }

    fn begin_clause(&mut self, at: usize, role: Role) {
        let after_comma = at > 0
            && matches!(self.sentence.tokens[at - 1].role, Role::Comma | Role::Dash | Role::And);
        let next = self.sentence.tokens.get(at + 1).map(|next| next.role);
        let is_own_subject =
            next == Some(Role::Please) || (next == Some(Role::Third) && self.context.knows_bot);
        match (self.stance.veto, role) {
            (Some(Veto::Reason), _) if !self.has_order && role != Role::And => {
                self.stance.is_doubted |= self.has_veto_struck && role == Role::Then;
                self.lift_veto();
            }
            (Some(Veto::Reason), Role::Then | Role::And)
                if after_comma && self.order_follows(at) =>
            {
                self.stance.is_doubted |= self.has_veto_struck;
                self.lift_veto();
            }
            (Some(Veto::Reason), Role::Then) if !self.has_veto_struck => self.lift_veto(),
            (Some(Veto::Reason), _) => {}
            (None, Role::So)
                if self.has_order
                    && next == Some(Role::I)
                    && self.sentence.tokens[at + 1].value == 1
                    && self.order_follows(at) =>
            {
                self.stance.is_doubted = true
            }
            (None, Role::So) if self.has_order => self.set_veto(Veto::Reason),
            (_, Role::So | Role::But | Role::First) => self.lift_veto(),
            (Some(Veto::Denial), Role::Comma | Role::Dash)
            | (Some(Veto::Past), Role::Comma | Role::Dash | Role::Then)
                if !self.has_veto_struck =>
            {
                self.lift_veto()
            }
            (Some(Veto::Past), Role::Colon) if !self.has_veto_struck => self.lift_veto(),
            // "If it is no trouble, please …" may be only manners.
            (Some(Veto::Unknown), Role::Comma)
                if next == Some(Role::Please)
                    || self.sentence.tokens[..at]
                        .iter()
                        .rev()
                        .take(8)
                        .take_while(|token| token.role != Role::If)
                        .last()
                        .is_some_and(|first| {
                            matches!(first.role, Role::It | Role::Is | Role::Intent)
                        }) =>
            {
                self.lift_veto();
                self.stance.is_doubted = true;
            }
            // "Don't move north, move south" may also deny both.
            (Some(Veto::Denial), Role::Comma)
                if self.has_veto_struck
                    && next.is_some_and(Role::is_aimed)
                    && !self.sentence.has(Role::Or)
                    && !self.sentence.has(Role::And) =>
            {
                self.lift_veto();
                self.stance.is_doubted = true;
            }
            // "Don't dig, just move south."
            (Some(Veto::Denial), Role::Comma | Role::Dash)
                if next.is_some_and(|next| matches!(next, Role::Filler | Role::Instead))
                    && self.order_follows(at) =>
            {
                self.lift_veto()
            }
            (Some(Veto::Denial | Veto::Past | Veto::Other), Role::And)
                if !self.has_veto_struck && is_own_subject =>
            {
                self.lift_veto()
            }
            _ => self.is_veto_old = true,
        }
        self.stance.is_anchored |= role == Role::So && self.stance.veto.is_none();
        self.stance.talk_before = 0;
        self.stance.is_joined |= matches!(role, Role::And | Role::Then | Role::Comma | Role::Dash);
        match role {
            Role::First => self.stance.placing = Placing::First,
            Role::Before => self.stance.placing = Placing::Before,
            _ => {}
        }
    }

    /// Takes in a token that is in no phrase.
    fn pass(&mut self, at: usize) {
        use Role::*;
        let Token { role, value, .. } = self.sentence.tokens[at];
        let next = self.sentence.tokens.get(at + 1).map(|token| token.role);
        let opens_clause = self.stance.talk_before == 0;
        let is_soft = matches!(
            self.stance.veto,
            Some(Veto::Denial | Veto::Past | Veto::Other | Veto::Later | Veto::Question)
        );
        match role {
            _ if role.is_boundary() => self.begin_clause(at, role),
            Because => self.set_veto(Veto::Reason),
            No if next.is_none_or(|next| {
                next.is_boundary()
                    || next.is_direction()
                    || (next.is_aimed() && self.sentence.tokens[at + 1].value != LOOSE_FORM)
                    || matches!(next, Fix | Left | Number | I | Not)
            }) =>
            {
                self.stance.correction = Some(true);
            }
            Not | No => self.set_veto(Veto::Denial),
            Past => self.set_veto(Veto::Past),
            Later => self.set_veto(Veto::Later),
            Wh if opens_clause => self.set_veto(Veto::Question),
            // Someone may be typing for the player.
            Said if value == 1 => (self.stance.is_doubted, self.stance.talk_before) = (true, 0),
            Other | Said | Player => self.set_veto(Veto::Other),
            Third if !self.context.knows_bot && self.context.has_talk => self.set_veto(Veto::Other),
            Third if !self.context.knows_bot => self.stance.is_doubted = true,
            If | Unless => self.set_veto(Veto::Unknown),
            Fix => {
                self.stance.correction = Some(value == 1 || self.stance.correction == Some(true));
                self.stance.talk_before = 0;
            }
            ThisTurn | Now if is_soft && (opens_clause || self.stance.veto == Some(Veto::Past)) => {
                self.lift_veto();
                self.stance.talk_before = 0;
            }
            I | Please | Ask | Heading => {
                let is_own_clause = opens_clause
                    && self.is_veto_old
                    && is_soft
                    && !matches!(self.stance.veto, Some(Veto::Later | Veto::Question));
                let is_order = role != I || value == 1;
                // "Rather than go west I'll dig."
                let is_instead = role == I
                    && self.stance.veto == Some(Veto::Denial)
                    && self.has_veto_struck
                    && opens_clause;
                if is_order
                    && (is_own_clause
                        || is_instead
                        || (self.stance.veto == Some(Veto::Reason)
                            && !self.has_order
                            && role == I
                            && !opens_clause
                            && self.order_follows(at)))
                {
                    self.lift_veto();
                }
                if self.stance.veto.is_none() && (is_order || opens_clause) {
                    (self.stance.is_anchored, self.stance.talk_before) = (true, 0);
                }
            }
            ThisTurn if opens_clause => self.context.knows_bot = true,
            // "Carol's bot" is not the writer's.
            Bot if at == 1 && self.sentence.tokens[0].role == Word => {}
            Bot => {
                (self.context.knows_bot, self.stance.is_anchored) =
                    (true, self.stance.is_anchored || opens_clause)
            }
            Intent if opens_clause => self.stance.is_anchored = true,
            // "Let's try digging" is only a suggestion.
            Try => {
                let is_idea = at > 0
                    && self.sentence.tokens[at - 1].role == I
                    && self.sentence.tokens[at - 1].value == 1
                    && self.sentence.is_exclaimed;
                self.stance.is_tried = !is_idea
                    && self.sentence.tokens.get(at + 1).is_some_and(|next| {
                        next.value != ING_FORM
                            && !matches!(next.role, Word | Before | Article | Colon)
                    });
            }
            Keep => self.stance.is_kept_up = next.is_some_and(Role::is_aimed),
            Also => self.stance.is_added = true,
            After => self.stance.placing = Placing::After,
            Third => {}
            Is if value == 0 && (opens_clause || self.stance.is_anchored) => {}
            _ if role.is_quiet() => {}
            _ => self.stance.talk_before += 1,
        }
    }

    /// The stance of a phrase, whose clause goes on to the token `limit` at most.
    fn take(&mut self, phrase: &Phrase, limit: usize) -> Stance {
        let tokens = &self.sentence.tokens;
        let mut stance = self.stance.clone();
        let is_order = matches!(phrase.meaning, Meaning::Order(Order { verb: Some(_), .. }));
        let first = &tokens[phrase.tokens.start];
        // "That tunnel south" is a thing, unless it is made or done.
        if let [.., maker, Token { role: Role::Article, .. }]
        | [maker @ Token { role: Role::Article, .. }] = &tokens[..phrase.tokens.start]
            && is_order
            && first.role != Role::Step
            && first.role != Role::New
            && !matches!(
                maker.role,
                Role::Make
                    | Role::Intent
                    | Role::And
                    | Role::Then
                    | Role::Filler
                    | Role::Has
                    | Role::Try
                    | Role::Please
            )
        {
            stance.talk_before += 1;
        }
        // "It has only one square left."
        let follows = |role| {
            tokens[..phrase.tokens.start]
                .iter()
                .rev()
                .take(3)
                .take_while(|token| !token.role.is_boundary())
                .any(|token| token.role == role)
        };
        if !is_order
            && (follows(Role::Has)
                || follows(Role::Is)
                    && tokens[phrase.tokens.clone()].iter().any(|token| token.role == Role::Screen))
        {
            stance.talk_before += 2;
        }
        let before = phrase.tokens.start.checked_sub(1).map(|at| tokens[at].role);
        // "She'll be right", and "To move north was a mistake".
        if !is_order
            && first.role == Role::Screen
            && matches!(before, Some(Role::Intent | Role::I | Role::It | Role::Has | Role::Make))
        {
            stance.talk_before += 2;
        }
        stance.is_doubted |= is_order
            && before == Some(Role::To)
            && !stance.is_anchored
            && self.sentence.has(Role::Past);
        // "I would love to dig east, but I can't."
        let rest = || tokens[phrase.tokens.end..limit].iter().take(8).map(|token| token.role);
        let is_wish = tokens[..phrase.tokens.start]
            .iter()
            .rev()
            .take(3)
            .any(|token| token.role == Role::Intent);
        if is_order && is_wish && rest().take(3).any(|role| role == Role::But) {
            let mut objection = rest()
                .skip_while(|role| *role != Role::But)
                .skip(1)
                .take_while(|role| !role.is_boundary());
            stance.is_doubted |= objection.clone().any(|role| !role.is_quiet());
            if objection.any(|role| matches!(role, Role::Not | Role::No))
                && tokens.get(limit).is_none_or(|_| rest().any(|role| role == Role::So))
            {
                stance.veto = Some(Veto::Denial);
            }
        }
        // "Three digs north" is a thing too.
        if first.value == S_FORM
            && first.role.is_aimed()
            && phrase.tokens.start > 0
            && tokens[phrase.tokens.start - 1].role == Role::Number
        {
            stance.veto = Some(Veto::Past);
        }
        let tail = (phrase.tokens.end..limit).take_while(|&at| {
            !tokens[at].role.is_boundary() && !matches!(tokens[at].role, Role::Because | Role::I)
        });
        for at in tail {
            let is_near = stance.talk_after <= 1;
            match tokens[at].role {
                Role::Later if is_near => stance.veto = stance.veto.or(Some(Veto::Later)),
                Role::Past | Role::Is if stance.talk_after == 0 && !stance.is_anchored => {
                    stance.veto = stance.veto.or(Some(Veto::Past))
                }
                Role::Past => stance.is_doubted = true,
                Role::Or | Role::Unless | Role::Fraction if stance.talk_after == 0 => {
                    stance.hedge = Some(at)
                }
                Role::Later | Role::If | Role::Fraction => stance.is_doubted = true,
                // "I'll step south and dig east instead" is one new plan.
                Role::Instead if before != Some(Role::And) => stance.correction = Some(true),
                _ => {}
            }
            stance.talk_after += usize::from(!tokens[at].role.is_quiet());
        }
        self.has_veto_struck |= self.stance.veto == Some(Veto::Denial)
            && matches!(
                phrase.meaning,
                Meaning::Price(_) | Meaning::Order(Order { aim: Some(_), count: Some(_), .. })
            );
        // "Instead of digging, …" denies nothing after its comma.
        let is_brushed = self.stance.veto == Some(Veto::Denial)
            && (first.value == ING_FORM
                || (before == Some(Role::Not) && tokens[phrase.tokens.start - 1].words.len() == 2))
            && tokens.get(phrase.tokens.end).is_some_and(|next| next.role == Role::Comma);
        self.has_veto_struck |= self.stance.veto.is_some()
            && !is_brushed
            && (is_order || matches!(phrase.meaning, Meaning::IfAble | Meaning::If(..)));
        // "But move south first."
        if tokens.get(phrase.tokens.end).is_some_and(|next| next.role == Role::First)
            && phrase.tokens.end + 1 == tokens.len()
        {
            stance.placing = Placing::First;
        }
        if is_order {
            let is_whole = matches!(
                phrase.meaning,
                Meaning::Order(
                    Order { aim: Some(_), .. } | Order { verb: Some(Verb::Whole(_)), .. }
                )
            );
            self.has_order |= is_whole && stance.veto.is_none() && stance.talk_before == 0;
            self.context.knows_bot |= stance.veto.is_none();
        }
        // A price or a stray number takes no cue from the order that it stands before.
        if !matches!(phrase.meaning, Meaning::Price(_)) {
            let (veto, is_doubted) = (self.stance.veto, self.stance.is_doubted);
            let is_talk =
                !is_order && matches!(phrase.meaning, Meaning::Order(_)) && stance.talk_before > 0;
            let talk_before = if is_talk || (is_order && stance.talk_before > 0) {
                stance.talk_before
            } else {
                0
            };
            self.stance = Stance {
                veto,
                is_doubted,
                talk_before,
                is_anchored: stance.is_anchored && !is_talk,
                ..Stance::default()
            };
        }
        stance
    }
}
