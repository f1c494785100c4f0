//! Clears what cannot matter to the rest of a duel, so that states which differ only in that become equal.
//!
//! Every struct is taken apart without `..`, so that a new field does not compile until someone has judged it here.
//! To keep a field is always safe. To clear one needs the list of its readers.

use super::state::{Rare, RoundOrders, Stay};
use super::*;
use crate::dex::{Condition, Stat};
use crate::files::names::Named;
use crate::rules::Mechanism;
use crate::scenario::policy::{Fact, Gauge, Trigger};

/// Which of a Pokémon's records anything in a matchup can read.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    last_move: bool,
    paid_for: bool,
    chills: bool,
    recoveries: bool,
    last_hit: bool,
    result: bool,
    actions_per_round: u16,
}

impl Memory {
    pub fn of(matchup: &Matchup) -> Self {
        let (rules, reachable) = (&matchup.league.rules, matchup.reach.all.conditions);
        let counts = |wanted| matchup.asks(|fact| matches!(fact, Fact::Gauge(_, gauge, _) if *gauge == wanted));
        let mut moves = matchup.fighters.iter().flat_map(|fighter| &fighter.moves);
        let mut reserves = matchup.fighters.iter().flat_map(|fighter| &fighter.reserves);
        Self {
            last_move: !reachable.is_disjoint(Condition::Encore | Condition::Disable)
                || matchup.asks(|fact| matches!(fact, Fact::LastMove(..))),
            paid_for: matchup.mechanics.repeat_cost > 0 || reachable.contains(Condition::Torment),
            chills: rules.chill.limit.is_some() || counts(Gauge::Chills),
            recoveries: rules.recovery.limit.is_some() || counts(Gauge::Recoveries),
            // Counter and the predicates of moves and perks read it. A plain move has neither.
            last_hit: matchup.reach.has(Mechanism::Perks) || moves.any(|compiled| !compiled.is_plain),
            result: reserves.any(|reserve| matches!(reserve.trigger, Trigger::Result { .. })),
            actions_per_round: rules.battle.actions_per_round.into(),
        }
    }

    /// For a state between two actions.
    #[inline(always)]
    pub fn forget(&self, state: &mut State<2>) {
        #[rustfmt::skip]
        let State {
            fighters, round, place, pending, orders, plans, lot,
            actions: _, charms: _, field: _, ordering: _, first_to_order: _, fight_began: _, slots: _, active: _,
            fainted: _, just_fainted: _,
        } = state;
        // Each action sets these before it reads them.
        (*pending, *orders) = Default::default();
        plans.iter_mut().for_each(|plan| forget_spent_orders(plan, *place));
        rank_initiative(fighters, lot);
        let clock = *round * self.actions_per_round + u16::from(*place);
        fighters.iter_mut().for_each(|fighter| self.forget_of(fighter, clock));
    }

    #[inline(always)]
    fn forget_of(&self, fighter: &mut Fighter, clock: u16) {
        let Fighter { stages, holds, last_move, paid_for, rare, health: _, energy: _, conditions: _, levels: _ } =
            fighter;
        // The clock never goes back, and a stage that leaves 0 gets a new hold.
        for (stat, hold) in Stat::every().zip(holds) {
            clear_unless(stages[stat] != 0 && *hold > clock, hold);
        }
        clear_unless(self.last_move, last_move);
        clear_unless(self.paid_for, paid_for);
        #[rustfmt::skip]
        let Rare {
            chills, recoveries, stay,
            slot: _, has_item: _, item_gone: _, initiative: _, lost_this_round: _, switches: _, pp_used: _, seasoned: _,
        } = rare;
        clear_unless(self.chills, chills);
        clear_unless(self.recoveries, recoveries);
        #[rustfmt::skip]
        let Stay {
            last_hit, result,
            turns: _, new_types: _, guard: _, guards_running: _, busy: _, hideout: _, just_flinched: _, encored: _,
            disabled: _, binder: _, trapper: _, charmer: _, seeder_slot: _, leaving: _, moves_asleep: _,
        } = stay;
        clear_unless(self.last_hit, last_hit);
        clear_unless(self.result, result);
    }
}

#[inline(always)]
fn clear_unless<T: Default>(matters: bool, field: &mut T) {
    if !matters {
        *field = T::default();
    }
}

/// A round opens with new plans, and no action reads an earlier one's order.
#[inline(always)]
fn forget_spent_orders(plan: &mut RoundOrders, place: u8) {
    let RoundOrders { orders, facing: _, substituted: _, ko_substituted: _ } = plan;
    orders[..usize::from(place)].fill(None);
    clear_unless(place > 0, plan);
}

/// A duel rolls initiative once, and then only compares the two. The lot settles a tie.
#[inline(always)]
fn rank_initiative([a, b]: &mut [Fighter; 2], lot: &mut u8) {
    let order = a.rare.initiative.cmp(&b.rare.initiative);
    (a.rare.initiative, b.rare.initiative) = (order.is_gt().into(), order.is_lt().into());
    clear_unless(order.is_eq(), lot);
}
