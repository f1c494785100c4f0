//! A canonical state lacks what cannot matter to the rest of a duel, so that states which differ only in that are
//! equal.
//!
//! Every struct is taken apart without `..`, so that a new field does not compile until someone has judged it here. To
//! keep a field is always safe. To clear one needs the list of its readers.

use super::*;
use crate::dex::{Stages, Stat};
use crate::files::names::Named;
use crate::rules::Mechanism;
use crate::scenario::policy::{Fact, Gauge, Trigger};

/// A canonicalizer knows which of a Pokémon's records anything in a matchup can read.
#[derive(Clone, Copy, Debug)]
pub struct Canonicalizer {
    last_move: bool,
    paid_for: bool,
    chills: bool,
    recoveries: bool,
    last_hit: bool,
    result: bool,
    actions_per_round: u16,
}

impl Canonicalizer {
    pub fn of(matchup: &Matchup) -> Self {
        let rules = &matchup.league.rules;
        let counts = |wanted| matchup.asks(|fact| matches!(fact, Fact::Gauge(_, gauge, _) if *gauge == wanted));
        let mut moves = matchup.fighters.iter().flat_map(|fighter| &fighter.moves);
        let reads_moves = matchup.reach.reads_last_moves;
        let mut substitutions = matchup.fighters.iter().flat_map(|fighter| &fighter.substitutions);
        Self {
            last_move: matchup.reach.shows_last_moves() || matchup.asks(|fact| matches!(fact, Fact::LastMove(..))),
            paid_for: matchup.mechanics.repeat_cost > 0 || reads_moves,
            chills: rules.chill.limit.is_some() || counts(Gauge::Chills),
            recoveries: rules.recovery.limit.is_some() || counts(Gauge::Recoveries),
            // Counter and the predicates of moves and perks read the last hit. A plain move has neither.
            last_hit: matchup.reach.has(Mechanism::Perks) || moves.any(|compiled| !compiled.is_plain),
            result: substitutions.any(|substitution| matches!(substitution.trigger, Trigger::Result { .. })),
            actions_per_round: rules.battle.actions_per_round.into(),
        }
    }

    /// Makes a state canonical. The state must be between two actions.
    #[inline(always)]
    pub fn canonicalize(&self, state: &mut DuelState) {
        #[rustfmt::skip]
        let State {
            slots, fighters, round, place, pending, lot,
            counters: _, phase: _, actions: _, field: _, ordering: _, first_to_order: _, fight_began: _, active: _,
            fainted: _, just_fainted: _, target_lot: _, seating: _,
        } = state;
        // Each action sets `pending` before it reads it.
        *pending = Ids::default();
        rank_initiative(slots, lot);
        let clock = *round * self.actions_per_round + u16::from(*place);
        for (slot, fighter) in slots.iter_mut().zip(fighters) {
            let Slot { volatiles, order, committed, occupant: _, initiative: _ } = slot;
            // Each action sets its order, each round its commitments, and no action reads an earlier one's.
            *order = Order::default();
            committed[..usize::from(*place)].fill(None);
            clear_unless(*place > 0, committed);
            self.clear_volatiles(volatiles, fighter.stages, clock);
            self.clear_counts(fighter);
        }
    }

    #[inline(always)]
    fn clear_counts(&self, fighter: &mut Fighter) {
        #[rustfmt::skip]
        let Fighter {
            chills, recoveries,
            health: _, energy: _, conditions: _, levels: _, stages: _, item: _, spent_item: _,
            ate_berry: _, has_spent: _, hits_taken: _, learned: _,
            lost_this_round: _, switches: _, rolled_before: _,
        } = fighter;
        clear_unless(self.chills, chills);
        clear_unless(self.recoveries, recoveries);
    }

    #[inline(always)]
    fn clear_volatiles(&self, volatiles: &mut Volatiles, stages: Stages, clock: u16) {
        #[rustfmt::skip]
        let Volatiles {
            holds, last_move, paid_for, hits, result,
            shape: _, memory: _, locked: _, queue: _,
            turns: _, new_types: _, guard: _, guards_running: _, busy: _, hideout: _, just_flinched: _, encored: _,
            disabled: _, binder: _, trapper: _, charmer: _, seeder_slot: _, leaving: _, moves_asleep: _,
        } = volatiles;
        // The clock never goes back, and a stage that leaves 0 gets a new hold.
        for (stat, hold) in Stat::every().zip(holds) {
            clear_unless(stages[stat] != 0 && *hold > clock, hold);
        }
        clear_unless(self.last_move, last_move);
        clear_unless(self.paid_for, paid_for);
        clear_unless(self.last_hit, hits);
        clear_unless(self.result, result);
    }
}

#[inline(always)]
fn clear_unless<T: Default>(matters: bool, field: &mut T) {
    if !matters {
        *field = T::default();
    }
}

/// A duel rolls initiative once, and then only compares the two. The lot settles a tie.
#[inline(always)]
fn rank_initiative([a, b]: &mut [Slot; 2], lot: &mut u8) {
    let order = a.initiative.cmp(&b.initiative);
    (a.initiative, b.initiative) = (order.is_gt().into(), order.is_lt().into());
    clear_unless(order.is_eq(), lot);
}
