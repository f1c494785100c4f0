//! Reads a policy for one order.

use super::*;
use crate::matchup::{Choice, Order, OrderKind, Rule, Tactics};
use crate::rules::SwitchMethod;
use crate::scenario::policy::Test;

/// What a side knows, and may do, when it gives an order.
#[derive(Clone, Copy, Default)]
pub(super) struct Sight {
    /// The Pokémon whose orders for this action it has seen.
    pub known: Ids,
    pub in_switch_phase: bool,
}

impl<D: Dice, O: Observer, const N: usize, const RARE: bool> Battle<'_, D, O, N, RARE> {
    /// This action's order: a forced one, the committed one, or the policy's.
    #[inline(always)]
    pub(super) fn order_for(&mut self, user: Id) -> Order {
        let settled = if RARE { self.forced_order(user).or_else(|| self.committed_order(user)) } else { None };
        let order = match settled {
            Some(order) => order,
            None => self.read_policy(Roller::of(user), Sight::default()),
        };
        if order.line != 0 {
            self.see(Event::LineFired { who: user, line: order.line });
        }
        order
    }

    #[inline(always)]
    pub(super) fn read_policy(&mut self, roller: Roller, sight: Sight) -> Order {
        let (user, combatant) = (roller.who, self.combatant(roller.who));
        match &combatant.tactics {
            Tactics::Random => {
                let index = self.pick(roller, Purpose::Command, combatant.listed_moves.into()) as u8;
                let target =
                    if Self::DUEL { None } else { self.pick_among(roller, Purpose::Target, self.active_foes(user)) };
                Order { kind: OrderKind::Move, index, target: target.unwrap_or(self.first_foe(user)), line: 0 }
            }
            Tactics::Script(choices) => self.aimed(user, choices[usize::from(self.clock()) % choices.len()]),
            Tactics::Listed(rules) => {
                if !RARE {
                    self.state.pending = Ids::FIRST_TWO;
                }
                self.read_list(user, rules, sight)
            }
        }
    }

    #[inline(never)]
    pub(super) fn read_list(&self, user: Id, rules: &[Rule], sight: Sight) -> Order {
        for rule in rules {
            // In a team battle most lines are for foes on the bench.
            if (Self::DUEL || !rule.foes.and(self.state.active).is_empty())
                && let Some(order) = self.try_rule(user, rule, sight)
            {
                return order;
            }
        }
        // Only a list whose last line was left out, or names someone who is not there, gets this far.
        Order { kind: OrderKind::Move, index: self.combatant(user).chill, target: self.first_foe(user), line: 0 }
    }

    /// Of the foes for whom a line holds, it goes at the one with the least health.
    #[inline(always)]
    fn try_rule(&self, user: Id, rule: &Rule, sight: Sight) -> Option<Order> {
        let order = rule.choice.order;
        if Self::DUEL {
            return self.holds(user, Id(user.0 ^ 1), order, rule, sight).then_some(order);
        }
        let is_switch = order.kind == OrderKind::Switch;
        let is_time_to_switch = sight.in_switch_phase == (self.rules.switching.method == SwitchMethod::Phase);
        if is_switch && !(is_time_to_switch && self.can_switch(user, order.target)) {
            return None;
        }
        let (targets, mut least_health, mut found) = (rule.choice.targets.and(self.state.active), i32::MAX, None);
        for foe in rule.foes.and(self.state.active).iter() {
            let target = match targets.contains(foe) {
                _ if is_switch => order.target,
                true => foe,
                false => targets.iter().next()?,
            };
            let (order, health) = (Order { target, ..order }, self.fighter(foe).health);
            if health < least_health && self.holds(user, foe, order, rule, sight) {
                (least_health, found) = (health, Some(order));
            }
        }
        found
    }

    #[inline(always)]
    fn holds(&self, user: Id, foe: Id, order: Order, rule: &Rule, sight: Sight) -> bool {
        rule.foe_health.holds(self.fighter(foe).health)
            && rule.own_energy.holds(self.fighter(user).energy)
            && rule.own_health.holds(self.fighter(user).health)
            && !self.fighter(if Self::DUEL { foe } else { order.target }).has_any(rule.target_lacks)
            && (rule.tests.is_empty() || self.meets_all(user, foe, order, &rule.tests, sight))
    }

    /// Out of line, so that passing over a line by its bands stays a short loop.
    #[inline(never)]
    fn meets_all(&self, user: Id, foe: Id, order: Order, tests: &[Test], sight: Sight) -> bool {
        tests.iter().all(|test| self.meets(user, foe, order, test, sight))
    }

    /// An order with no condition goes at the named target, or else at the foe with the least health.
    #[inline(always)]
    pub(super) fn aimed(&self, user: Id, choice: Choice) -> Order {
        if Self::DUEL || choice.order.kind == OrderKind::Switch {
            return choice.order;
        }
        let weakest = choice.targets.and(self.state.active).iter().min_by_key(|&target| self.fighter(target).health);
        Order { target: weakest.unwrap_or(self.first_foe(user)), ..choice.order }
    }
}
