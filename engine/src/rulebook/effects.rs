//! What a rule does to players. Each effect stops short of breaking an invariant.

use junkbot_rules::syntax::{Amount, Effect, Fate, Stock, Who};
use junkbot_rules::{Name, Pos};

use super::Case;
use crate::turn::Turn;
use crate::{Mark, PlayerId, What};

/// What one change counts for against a rule's budget, since each is also told in a report.
pub(super) const WORK_OF_A_CHANGE: usize = 20;

impl Turn<'_> {
    pub(super) fn apply(&mut self, effect: &Effect, case: &Case) {
        case.effort.spend(1);
        match effect {
            Effect::Player(who, fate) => self.befall(&self.people(who, case), fate, case),
            Effect::Square(place, reshaping) => self.reshape(place, reshaping, case),
            Effect::Collapse(which) => self.topple(*which, case),
            Effect::MarkPlayer(mark, who) => {
                let name = self.person(who, case).map(|id| self.world[id].name.clone());
                self.mark_square(mark, name.map(Mark::Player), case);
            }
            Effect::MarkNumber(mark, amount) => {
                if let Some(number) = self.amount(amount, case.context.player, case) {
                    self.mark_square(mark, (number > 0).then_some(Mark::Number(number)), case);
                }
            }
        }
    }

    /// Each player's amount, worked out before any of them is paid.
    fn shares(&self, ids: &[PlayerId], amount: &Amount, case: &Case) -> Vec<(PlayerId, u32)> {
        let ids = ids.iter().take_while(|_| !case.effort.is_spent());
        let shares: Vec<_> =
            ids.filter_map(|&id| Some((id, self.amount(amount, Some(id), case)?))).collect();
        if case.effort.is_spent() { Vec::new() } else { shares }
    }

    fn befall(&mut self, ids: &[PlayerId], fate: &Fate, case: &Case) {
        match fate {
            Fate::Gains(amount, stock)
            | Fate::Loses(amount, stock)
            | Fate::IsSet(stock, amount) => {
                for (id, share) in self.shares(ids, amount, case) {
                    let balance = match fate {
                        Fate::Gains(..) => self.holding(id, stock).saturating_add(share),
                        Fate::Loses(..) => self.holding(id, stock).saturating_sub(share),
                        _ => share,
                    };
                    self.set_balance(id, stock, balance, None, case);
                }
            }
            Fate::Pays(amount, stock, payees) => self.pay(ids, amount, stock, payees, case),
            _ => {
                for &id in ids.iter().take_while(|_| !case.effort.is_spent()) {
                    case.effort.spend(WORK_OF_A_CHANGE);
                    self.befall_one(id, fate, case);
                }
            }
        }
    }

    fn cap(&self, id: PlayerId, stock: &Stock) -> u32 {
        match stock {
            Stock::Energy => {
                self.world[id].bot.as_ref().map_or(0, |bot| bot.max_energy(self.rules))
            }
            _ => u32::MAX,
        }
    }

    /// `other` is whoever pays or is paid the difference.
    pub(super) fn set_balance(
        &mut self,
        id: PlayerId,
        stock: &Stock,
        balance: u32,
        other: Option<PlayerId>,
        case: &Case,
    ) {
        let balance = balance.min(self.cap(id, stock));
        let change = i64::from(balance) - i64::from(self.holding(id, stock));
        if change == 0 {
            return;
        }
        case.effort.spend(WORK_OF_A_CHANGE);
        let player = &mut self.world[id];
        match (stock, &mut player.bot) {
            (Stock::Points, _) => player.points = balance,
            (Stock::Energy, Some(bot)) => bot.energy = balance,
            (Stock::Bandwidth, _) => player.bandwidth = balance,
            (Stock::Shiny, _) => player.shiny = balance,
            (Stock::Counter(name), _) => player.set_counter(name, balance),
            _ => return,
        }
        self.tell(id, What::Ruled { rule: case.rule, change, of: stock.clone(), other });
    }

    fn pay(
        &mut self,
        payers: &[PlayerId],
        amount: &Amount,
        stock: &Stock,
        payees: &Who,
        case: &Case,
    ) {
        let payees = self.people(payees, case);
        for (payer, share) in self.shares(payers, amount, case) {
            case.effort.spend(payees.len());
            for &payee in payees.iter().filter(|&&payee| payee != payer) {
                if case.effort.is_spent() {
                    return;
                }
                let (has, theirs) = (self.holding(payer, stock), self.holding(payee, stock));
                let paid = share.min(has).min(self.cap(payee, stock).saturating_sub(theirs));
                self.set_balance(payer, stock, has - paid, Some(payee), case);
                self.set_balance(payee, stock, theirs + paid, Some(payer), case);
            }
        }
    }

    fn befall_one(&mut self, id: PlayerId, fate: &Fate, case: &Case) -> Option<()> {
        let rule = case.rule;
        if matches!(fate, Fate::Wins) && self.crowned.insert(id) {
            self.tell(id, What::Crowned { rule });
        }
        let bot = self.world[id].bot.as_ref()?;
        let at = bot.at;
        let among = |parts: Vec<&Name>, named: &Option<Name>| match named {
            Some(name) => parts.into_iter().find(|part| *part == name).cloned(),
            None => self.one_of(parts, case).cloned(),
        };
        match fate {
            Fate::GainsPart(named) => {
                let part =
                    among(self.rules.parts.keys().filter(|part| !bot.has(part)).collect(), named)?;
                let carried = self.stow_or_leave(id, at, &part);
                self.tell(id, What::Granted { rule, part, carried });
            }
            Fate::LosesPart(named) => {
                let part = among(bot.parts().collect(), named)?;
                let rules = self.rules;
                self.world[id].bot.as_mut()?.lose(&part, rules);
                self.tell(id, What::Stripped { rule, part });
            }
            Fate::LosesBot => {
                self.world.wreck(id);
                self.tallies[id.index()].destroyed = true;
                self.tell(id, What::Wrecked { rule, at });
            }
            Fate::IsMoved(place) => {
                let to = self.squares(place, true, case).pop()?;
                self.carry(id, at, to, rule);
            }
            Fate::Swaps(who) => {
                let other = self.person(who, case)?;
                let theirs = self.world[other].bot.as_ref()?.at;
                self.carry(id, at, theirs, rule);
                self.carry(other, theirs, at, rule);
            }
            _ => {}
        }
        Some(())
    }

    fn carry(&mut self, id: PlayerId, from: Pos, to: Pos, rule: u32) {
        if from != to {
            self.place(id, to);
            self.tell(id, What::Carried { rule, from, to });
        }
    }

    fn mark_square(&mut self, mark: &Name, value: Option<Mark>, case: &Case) {
        let Some((at, _)) = self.the_square(case) else { return };
        if self.world.mark(at, mark) == value.as_ref() {
            return;
        }
        case.effort.spend(WORK_OF_A_CHANGE);
        self.world.set_mark(at, mark, value);
        // The marks of a square that has collapsed are mere bookkeeping.
        if case.context.size > 0 {
            return;
        }
        // A square that is marked several times at once is told of once, as it ends up.
        self.events.pop_if(|last| matches!(last.what, What::Marked { at: same, .. } if same == at));
        let marks = self.world.marks().get(&at).cloned().unwrap_or_default();
        let what = What::Marked { rule: case.rule, at, marks: Box::new(marks) };
        match case.context.player {
            Some(id) => self.tell(id, what),
            None => self.tell_all(what),
        }
    }
}
