//! A trainer picks who leaves the field in the switch phase, and who comes in.

use std::cmp::Reverse;

use super::policy::{self, Sight};
use super::searched::{self, Coach};
use crate::battle::{Decider, Dice, Event, Layout, Observer};
use crate::matchup::{CompiledPolicy, Id, Ids, Order, OrderKind};
use crate::scenario::{MAX_SLOTS, Replacement};

/// Only a list or a strategy can order a switch in the switch phase.
pub fn withdrawal<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    who: Id,
) -> Order {
    if decider.position.combatant(who).strategy().is_some() {
        return searched::withdrawal(decider, coach, who);
    }
    let is_listed = matches!(decider.position.combatant(who).policy, CompiledPolicy::Listed(_));
    let order =
        is_listed.then(|| policy::read(decider.position, who, Sight { in_switch_phase: true, ..Sight::default() }));
    let switch = order.flatten().filter(|order| order.kind == OrderKind::Switch);
    switch.inspect(|order| decider.see(Event::LineFired { who, line: order.line })).unwrap_or_default()
}

pub fn for_empty_slots<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
) -> [Order; MAX_SLOTS] {
    let position = decider.position;
    let (mut orders, mut picked) = ([Order::default(); MAX_SLOTS], Ids::default());
    for slot in position.slots_to_fill() {
        orders[slot] = pick(decider, coach, position.bench_of_slot(slot).without(picked));
        picked.insert(orders[slot].target);
    }
    orders
}

/// Calls in one of a bench by its side's rule, or where there is none by its strategy or else in order.
pub fn pick<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    coach: &mut dyn Coach,
    bench: Ids,
) -> Order {
    let position = decider.position;
    let is_searched =
        |&who: &Id| position.combatant(who).strategy().is_some() && position.combatant(who).replacement.is_none();
    if let Some(user) = bench.iter().find(is_searched).filter(|_| bench.len() > 1) {
        return searched::replacement(decider, coach, user, bench);
    }
    let merit = |&who: &Id| {
        let (combatant, foes) = (position.combatant(who), position.active_foes(who));
        match combatant.replacement.unwrap_or_default() {
            Replacement::InOrder => 0,
            Replacement::BestMatch => foes.iter().map(|foe| u32::from(combatant.prospects[foe.index()])).sum::<u32>(),
        }
    };
    bench.iter().min_by_key(|who| Reverse(merit(who))).map(Order::switch_to).unwrap_or_default()
}
