//! A policy is read for every lane's order at once.

use super::chances::COUNTING;
use super::*;
use crate::matchup::{CompiledPolicy, Rule};

/// An order group is an order with the lanes in which it is given.
#[derive(Clone, Copy)]
pub(super) struct OrderGroup<S: Simd> {
    pub lanes: Lanes<S>,
    pub index: MoveIndex,
    /// Policy lines count from 1, and 0 is none.
    pub line: u16,
}

/// A sight is what a side knows when it gives an order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sight {
    Blind,
    SeesFoesOrder,
}

impl<'m, S: Simd> Kernel<'m, S> {
    /// Settles this action's orders: forced ones, committed ones, or the policy's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn give_orders(&mut self, lanes: Lanes<S>) {
        if self.matchup.commits_rounds {
            self.prepare_round_orders(lanes);
        }
        self.await_orders(lanes);
        if !self.matchup.commits_rounds {
            for who in BOTH {
                self.round_orders.clear(who, self.place);
                self.read_policy(lanes, Roller::of(who), Sight::Blind);
            }
        }
        for who in BOTH {
            self.lay_out(lanes, who);
            for number in 0..self.round_orders.of(who, self.place).len() {
                let OrderGroup { lanes: group, line, .. } = self.round_orders.of(who, self.place)[number];
                let fired = (lanes & group) - self.side(who).busy();
                self.see(fired.only_if(line != 0), Event::LineFired { who, line });
            }
        }
    }

    #[inline(always)]
    pub(super) fn await_orders(&mut self, lanes: Lanes<S>) {
        for who in BOTH {
            self.side_mut(who).pending = lanes;
            self.orders[who.index()].fill(lanes.none());
        }
    }

    /// Makes what is committed for this action the orders, except where a Pokémon is busy.
    #[inline(always)]
    pub(super) fn lay_out(&mut self, mut lanes: Lanes<S>, who: Id) {
        let (side, orders) = (&self.state.sides[who.index() % 2], &mut self.orders[who.index() % 2]);
        let mut busy = lanes.take(side.busy());
        orders[usize::from(self.combatants[who.index() % 2].chill)] |= busy.take(side.recharging);
        while let Some((index, lanes)) = side.volatiles.busy_with.next_group(&mut busy) {
            orders[index as usize] |= lanes;
        }
        for group in self.round_orders.of(who, self.place) {
            orders[usize::from(group.index)] |= group.lanes & lanes;
        }
    }

    /// Returns where a Pokémon's order for this action is one of some moves.
    #[inline(always)]
    pub(super) fn ordered(&self, lanes: Lanes<S>, who: Id, is_meant: impl Fn(MoveIndex) -> bool) -> Lanes<S> {
        let orders = (0..)
            .map(MoveIndex)
            .zip(&self.orders[who.index() % 2])
            .filter(|&(index, ordered)| ordered.any() && is_meant(index));
        lanes & orders.fold(lanes.none(), |found, (_, &ordered)| found | ordered)
    }

    /// Adds the policy's orders to those committed for this action.
    #[simd]
    pub(super) fn read_policy(&mut self, lanes: Lanes<S>, roller: Roller, sight: Sight) {
        let (user, combatant, mut rest) = (roller.who, self.combatant(roller.who), lanes);
        match &combatant.policy {
            CompiledPolicy::Random => {
                let (listed, picks) = (&COUNTING[..combatant.listed_moves], &mut Groups::new());
                self.group_by_pick(lanes, roller, Purpose::Command, listed, picks);
                for (index, lanes) in picks.iter() {
                    self.round_orders.add(
                        user,
                        self.place,
                        OrderGroup { lanes, index: MoveIndex(index.into()), line: 0 },
                    );
                }
            }
            CompiledPolicy::Searched(_) => self.read_strategy(lanes, roller),
            CompiledPolicy::Script(choices) => {
                while let Some((round, lanes)) = self.next_round_of_script(&mut rest, choices.len()) {
                    let clock = round * usize::from(self.rules.battle.actions_per_round) + usize::from(self.place);
                    let index = choices[clock % choices.len()].order.index;
                    self.round_orders.add(user, self.place, OrderGroup { lanes, index, line: 0 });
                }
            }
            CompiledPolicy::Listed(rules) => {
                for rule in rules.iter() {
                    let (lanes, order) = (rest.take(self.holding(rest, user, rule, sight)), rule.choice.order);
                    self.round_orders.add(user, self.place, OrderGroup { lanes, index: order.index, line: order.line });
                }
                self.round_orders.add(user, self.place, OrderGroup { lanes: rest, index: combatant.chill, line: 0 });
            }
        }
    }

    /// Takes out of `rest` lanes that are as far into a script.
    /// A script that fits a round evenly starts over with each.
    #[inline(always)]
    fn next_round_of_script(&self, rest: &mut Lanes<S>, length: usize) -> Option<(usize, Lanes<S>)> {
        if usize::from(self.rules.battle.actions_per_round).is_multiple_of(length) {
            return rest.any().then_some((0, rest.take(*rest)));
        }
        self.state.round.next_group(rest).map(|(round, lanes)| (round as usize, lanes))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn holding(&mut self, lanes: Lanes<S>, user: Id, rule: &Rule, sight: Sight) -> Lanes<S> {
        let mut lanes = self.side(foe_of(user)).health.within(lanes, rule.foe_health);
        lanes = self.side(user).energy.within(lanes, rule.own_energy);
        lanes = self.side(user).health.within(lanes, rule.own_health);
        for test in &rule.tests {
            if lanes.any() {
                lanes = self.meeting(lanes, self.attempt(user, rule.choice.order.index), test, sight);
            }
        }
        lanes
    }
}
