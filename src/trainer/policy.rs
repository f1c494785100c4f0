//! A policy is read for one order at a time.

use super::facts;
use crate::battle::{Decider, Dice, Layout, Observer, Position, Purpose, Roller};
use crate::matchup::{CompiledPolicy, Id, Ids, MoveIndex, Order, OrderKind, Rule};
use crate::rules::SwitchMethod;
use crate::scenario::policy::Test;

/// A sight is what a side knows, and may do, when it gives an order.
#[derive(Clone, Copy, Default)]
pub struct Sight {
    /// The side has seen these Pokémon's orders for this action.
    pub known: Ids,
    pub in_switch_phase: bool,
}

/// Reads a script or a list. A random policy and a strategy give `None`, since they need dice.
#[inline(always)]
pub fn read<L: Layout, const RARE: bool>(position: &Position<'_, L, RARE>, user: Id, sight: Sight) -> Option<Order> {
    match &position.combatant(user).policy {
        CompiledPolicy::Random | CompiledPolicy::Searched(_) => None,
        CompiledPolicy::Script(choices) => {
            Some(position.aimed(user, choices[usize::from(position.clock()) % choices.len()]))
        }
        CompiledPolicy::Listed(rules) => Some(Reader { position, user, sight }.read_list(rules)),
    }
}

#[inline(always)]
pub fn random_order<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    roller: Roller,
) -> Order {
    let (position, user) = (decider.position, roller.who);
    let index = MoveIndex::at(decider.pick(roller, Purpose::Command, position.combatant(user).listed_moves));
    let target = if L::DUEL { None } else { decider.pick_among(roller, Purpose::Target, position.active_foes(user)) };
    Order::of_move(index, target.unwrap_or(position.any_foe(user)))
}

/// A reader tries one Pokémon's lines on a position.
pub struct Reader<'p, 'm, L: Layout, const RARE: bool> {
    pub position: &'p Position<'m, L, RARE>,
    pub user: Id,
    pub sight: Sight,
}

impl<L: Layout, const RARE: bool> Reader<'_, '_, L, RARE> {
    #[inline(never)]
    fn read_list(&self, rules: &[Rule]) -> Order {
        for rule in rules {
            // In a team battle most lines are for foes on the bench.
            if (L::DUEL || !rule.foes.and(self.position.on_field()).is_empty())
                && let Some(order) = self.try_rule(rule)
            {
                return order;
            }
        }
        // Only a list whose last line was left out, or names someone who is not there, gets this far.
        Order::of_move(self.position.combatant(self.user).chill, self.position.any_foe(self.user))
    }

    #[inline(always)]
    fn try_rule(&self, rule: &Rule) -> Option<Order> {
        let (Self { position, user, .. }, order) = (self, rule.choice.order);
        if L::DUEL {
            return self.holds(Id(user.0 ^ 1), order, rule).then_some(order);
        }
        let foes = rule.foes.and(position.on_field());
        // Most lines are moves at the only foe on the field, and need no aiming.
        if !foes.has_several() && order.kind == OrderKind::Move && !rule.choice.targets.and(foes).is_empty() {
            let order = Order { target: foes.iter().next()?, ..order };
            return self.holds(order.target, order, rule).then_some(order);
        }
        self.try_aiming(rule, foes)
    }

    /// Of the foes for whom a line holds, the order goes at the one with the least health.
    #[inline(never)]
    fn try_aiming(&self, rule: &Rule, foes: Ids) -> Option<Order> {
        let (Self { position, user, sight }, order) = (self, rule.choice.order);
        let is_switch = order.kind == OrderKind::Switch;
        let is_time_to_switch = sight.in_switch_phase == (position.rules.switching.method == SwitchMethod::Phase);
        if is_switch && !(is_time_to_switch && position.can_switch(*user, order.target)) {
            return None;
        }
        let targets = rule.choice.targets.and(position.on_field());
        let aimed = |foe: Id| match targets.contains(foe) {
            _ if is_switch => Some(order),
            true => Some(Order { target: foe, ..order }),
            false => Some(Order { target: position.by_lot(*user, targets)?, ..order }),
        };
        if !foes.has_several() {
            let foe = foes.iter().next()?;
            return aimed(foe).filter(|&order| self.holds(foe, order, rule));
        }
        let holds = |&foe: &Id| aimed(foe).is_some_and(|order| self.holds(foe, order, rule));
        aimed(position.weakest(*user, foes.iter().filter(holds).collect())?)
    }

    #[inline(always)]
    fn holds(&self, foe: Id, order: Order, rule: &Rule) -> bool {
        let (position, own) = (self.position, self.position.fighter(self.user));
        rule.foe_health.holds(position.fighter(foe).health)
            && rule.own_energy.holds(own.energy)
            && rule.own_health.holds(own.health)
            && !position.fighter(if L::DUEL { foe } else { order.target }).has_any(rule.target_lacks)
            && (rule.tests.is_empty() || self.meets_all(foe, order, &rule.tests))
    }

    /// This function stays out of line, so that passing over a line by its bands is a short loop.
    #[inline(never)]
    pub fn meets_all(&self, foe: Id, order: Order, tests: &[Test]) -> bool {
        tests.iter().all(|test| facts::meets(self, foe, order, test))
    }
}
