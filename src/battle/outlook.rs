//! These questions tell a player what an order would do if it were carried out now.

use super::*;
use crate::dex::{Condition, MarkId, MoveModifier};

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns the damage of a move that lands, with its fewest hits and no crit.
    #[inline(always)]
    pub fn least_damage(&self, user: Id, index: MoveIndex, target: Id) -> i32 {
        let attempt = self.attempt(user, index, target);
        match attempt.compiled.parts {
            Some(parts) if RARE => {
                parts.into_iter().map(|half| self.sure_damage(self.attempt(user, half, target))).sum()
            }
            _ if RARE && attempt.compiled.data.has(MoveModifier::Delayed) => 0,
            _ if attempt.compiled.is_attack => self.sure_damage(attempt),
            _ => 0,
        }
    }

    /// Says whether that damage would faint the target.
    #[inline(always)]
    pub fn knocks_out(&self, user: Id, index: MoveIndex, target: Id) -> bool {
        let (damage, fighter) = (self.least_damage(user, index, target), self.fighter(target));
        damage >= fighter.health
            && (!RARE || (fighter.health <= self.room_under_cap(target) && !fighter.has(Condition::Substitute)))
    }

    /// Says whether energy would be left after the move, with its most hits.
    #[inline(always)]
    pub fn can_afford(&self, user: Id, index: MoveIndex, target: Id) -> bool {
        let attempt = self.attempt(user, index, target);
        self.cost(attempt.with_hits(*attempt.compiled.hits.range().end())) < self.fighter(user).energy
    }

    /// Says whether nothing about two Pokémon can stop a move that is sure against the second.
    #[inline(always)]
    pub fn is_calm(&self, user: Id, target: Id) -> bool {
        !self.may_be_barred_from_attacks(user)
            && !self.rules.pp.enabled
            && self.fighter(user).learned.is_none()
            && self.is_part_tabled(self.attempt(user, self.combatant(user).chill, target), true)
    }

    /// Says whether the move would meet no bar, immunity, held status, full health or the like.
    #[inline]
    pub fn would_work(&self, user: Id, index: MoveIndex, target: Id) -> bool {
        let learned = self.fighter(user).learned.filter(|learned| RARE && learned[0] == index);
        let attempt @ Attempt { compiled, .. } = self.attempt(user, learned.map_or(index, |it| it[1]), target);
        if RARE && (self.may_be_barred(attempt) && self.bar(attempt).is_some() || !self.has_pp(attempt)) {
            return false;
        }
        if RARE && let Some(parts) = compiled.parts {
            return parts.into_iter().all(|half| self.would_work(user, half, target));
        }
        let is_possible = !compiled.has_predicate || compiled.data.answers_a_hit() || self.is_possible(attempt);
        let is_immune = if !RARE || self.is_part_tabled(attempt, compiled.has_steady_odds) {
            compiled.against[target.index()].odds.immune
        } else {
            self.computed_immunity(attempt)
        };
        let is_awaited =
            RARE && compiled.data.has(MoveModifier::Delayed) && !self.can_mark(target, MarkId::of_delayed_attack());
        is_possible && !is_immune && !is_awaited && (compiled.is_attack || self.would_take_effect(attempt))
    }
}
