//! A trainer picks who leaves the field in the switch phase, and who comes in.

use std::cmp::Reverse;

use super::policy::{self, Sight};
use crate::battle::{Decider, Dice, Event, Layout, Observer, Position};
use crate::matchup::{CompiledPolicy, Id, Ids, Order, OrderKind};
use crate::scenario::{MAX_SLOTS, Replacement};

/// Only a list can order a switch in the switch phase.
pub fn withdrawal<D: Dice, O: Observer, L: Layout, const RARE: bool>(
    decider: &mut Decider<'_, '_, D, O, L, RARE>,
    who: Id,
) -> Order {
    let is_listed = matches!(decider.position.combatant(who).policy, CompiledPolicy::Listed(_));
    let order =
        is_listed.then(|| policy::read(decider.position, who, Sight { in_switch_phase: true, ..Sight::default() }));
    let switch = order.flatten().filter(|order| order.kind == OrderKind::Switch);
    switch.inspect(|order| decider.see(Event::LineFired { who, line: order.line })).unwrap_or_default()
}

pub fn for_empty_slots<L: Layout, const RARE: bool>(position: &Position<'_, L, RARE>) -> [Order; MAX_SLOTS] {
    let (mut orders, mut picked) = ([Order::default(); MAX_SLOTS], Ids::default());
    for slot in position.slots_to_fill() {
        orders[slot] = pick(position, position.bench_of_slot(slot).without(picked));
        picked.insert(orders[slot].target);
    }
    orders
}

/// Calls in the first Pokémon of a bench, or the one that would fare best against the foes on the field.
pub fn pick<L: Layout, const RARE: bool>(position: &Position<'_, L, RARE>, bench: Ids) -> Order {
    let merit = |&who: &Id| {
        let (combatant, foes) = (position.combatant(who), position.active_foes(who));
        match combatant.replacement {
            Replacement::InOrder => 0,
            Replacement::BestMatch => foes.iter().map(|foe| u32::from(combatant.prospects[foe.index()])).sum::<u32>(),
        }
    };
    bench.iter().min_by_key(|who| Reverse(merit(who))).map(Order::switch_to).unwrap_or_default()
}
