//! The turn of the nweek: sunshine, income, and perhaps a winner.

use crate::turn::Turn;
use crate::{Player, PlayerId, Square, What};

impl Turn<'_> {
    pub fn recharge_bots(&mut self) {
        let rules = self.rules;
        for id in self.world.ids() {
            let Some(bot) = &mut self.world.players[id.index()].bot else { continue };
            let effects = bot.effects(rules);
            let offered = match self.world.grid.get(bot.at) {
                Some(Square::EMPTY) => {
                    rules.solar_energy.saturating_add_signed(effects.solar_energy)
                }
                _ => 0u32.saturating_add_signed(effects.tunnel_energy),
            };
            let gain = offered.min(bot.max_energy(rules).saturating_sub(bot.energy));
            if gain > 0 {
                bot.energy += gain;
                let energy = bot.energy;
                self.tell(id, What::Recharge { gain, energy });
            }
        }
    }

    pub fn pay_players(&mut self) {
        let rules = self.rules;
        for player in &mut self.world.players {
            let bonus = player.bot.as_ref().map_or(0, |bot| bot.effects(rules).points_per_nweek);
            let points = player.points.saturating_add(rules.points_per_nweek);
            player.points = points.saturating_add_signed(bonus);
            player.bandwidth = player.bandwidth.max(rules.start_bandwidth);
        }
    }

    /// Of those who have reached a goal, or of everyone after the last nweek, the best win.
    pub fn declare_winners(&mut self) {
        let reached = |has: u32, goal: u32| goal > 0 && has >= goal;
        let at_goal = |player: &Player| {
            reached(player.points, self.rules.win_points)
                || reached(player.shiny, self.rules.win_shiny)
        };
        let rank = |player: &Player| (at_goal(player), player.points, player.shiny);
        let best = self.world.players().iter().map(rank).max().unwrap_or_default();
        let is_over = best.0 || reached(self.world.nweek, self.rules.last_nweek);
        self.crown(
            self.world.ids().filter(|&id| is_over && rank(&self.world[id]) == best).collect(),
        );
        if is_over {
            self.world.winners.get_or_insert_default();
        }
    }

    /// Ends the game if anyone has won: these, or those whom a rule has made winners.
    pub fn crown(&mut self, winners: Vec<PlayerId>) {
        self.crowned.extend(winners);
        let ids = std::mem::take(&mut self.crowned);
        if !ids.is_empty() {
            self.world.winners = Some(ids.iter().map(|&id| self.world[id].name.clone()).collect());
            ids.into_iter().for_each(|id| self.tell(id, What::Win));
        }
    }
}
