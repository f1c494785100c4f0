//! Gates are the statuses that can cost a turn. This module has their rolls, their wear, relief and the self-hit.

use super::*;
use crate::dex::{Condition, Conditions, MoveModifier};
use crate::rules::{SelfHitCost, Wear};

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// Meets the gates in order. The first that fires ends the turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn passes_gates(&mut self, ordered: Attempt<'_>) -> bool {
        use Condition::*;
        // No gate brings on or ends a later one, so one look serves them all.
        let held = self.fighter(ordered.user()).conditions;
        if held.is_disjoint(Condition::GATES) {
            return true;
        }
        let user = ordered.user();
        let is_stopped = (held.contains(Sleep) && self.sleeps(ordered))
            || (!held.is_disjoint(Freeze | Flinch) && self.freezes_or_flinches(user, self.defrosts(ordered)))
            || (held.contains(Confusion) && self.is_stopped_by_confusion(ordered))
            || (held.contains(Paralysis) && self.stops(user, Paralysis))
            || (held.contains(Attraction) && self.is_stopped_by_attraction(user));
        let worn = self.fighter(user).conditions & self.mechanics.worn_each_turn;
        if worn == Confusion {
            self.wear(user, Confusion, Wear::Turn);
        } else if !worn.is_empty() {
            self.wear_each(user, worn, Wear::Turn);
        }
        !is_stopped
    }

    /// Rolls a held status, and does what follows if it lets its holder move.
    #[inline(always)]
    fn fires(&mut self, user: Id, condition: Condition) -> bool {
        let (gate, level) = (self.mechanics.gate(condition), self.fighter(user).level(condition));
        let chance = match gate.fixed_chance {
            None => Chance::of_meter(level),
            Some(chance) if level > 0 => chance,
            Some(_) => {
                self.end(user, condition, EndedBy::WoreOff);
                return false;
            }
        };
        if self.chance(Roller::of(user).at(condition as u8), Purpose::Gate, chance) {
            return true;
        }
        if gate.ends_on_pass {
            self.end(user, condition, EndedBy::Roll);
        } else {
            self.wear(user, condition, Wear::PassedRoll);
        }
        false
    }

    #[inline(always)]
    fn stops(&mut self, user: Id, condition: Condition) -> bool {
        let fires = self.fires(user, condition);
        if fires {
            self.see(Event::TurnLost(user, condition));
            self.wear(user, condition, Wear::LostTurn);
        }
        fires
    }

    #[inline(always)]
    fn sleeps(&mut self, attempt: Attempt<'_>) -> bool {
        let (user, compiled) = (attempt.user(), attempt.compiled);
        if RARE && compiled.data.has(MoveModifier::WhileAsleep) {
            self.volatiles_mut(user).moves_asleep = self.fires(user, Condition::Sleep);
            return false;
        }
        self.stops(user, Condition::Sleep)
    }

    #[inline(always)]
    fn is_stopped_by_confusion(&mut self, ordered: Attempt<'_>) -> bool {
        let fires = self.fires(ordered.user(), Condition::Confusion);
        if fires {
            self.see(Event::TurnLost(ordered.user(), Condition::Confusion));
            self.hit_self(ordered);
            self.wear(ordered.user(), Condition::Confusion, Wear::LostTurn);
        }
        fires
    }

    #[inline(always)]
    fn defrosts(&self, ordered: Attempt<'_>) -> bool {
        ordered.compiled.defrosts && (!RARE || self.is_possible(ordered))
    }

    /// Freeze, flinch and attraction have functions of their own, which keeps the commoner gates' code short.
    #[inline(never)]
    fn freezes_or_flinches(&mut self, user: Id, defrosts: bool) -> bool {
        if defrosts {
            self.end_if_held(user, Condition::Freeze, EndedBy::Cured);
        }
        if self.fighter(user).has(Condition::Freeze) && self.stops(user, Condition::Freeze) {
            return true;
        }
        let flinches = self.fighter(user).has(Condition::Flinch);
        if flinches {
            self.see(Event::TurnLost(user, Condition::Flinch));
            self.volatiles_mut(user).just_flinched = RARE && !self.rules.flinch.twice_running;
            self.fire_for(Hook::Flinching, user);
        }
        flinches
    }

    #[inline(never)]
    fn is_stopped_by_attraction(&mut self, user: Id) -> bool {
        self.stops(user, Condition::Attraction)
    }

    #[inline(always)]
    pub(super) fn wear(&mut self, who: Id, condition: Condition, after: Wear) {
        let mut amount = self.mechanics.gate(condition).wear(after);
        if condition == Condition::Sleep && self.hears(Hook::WakesEarly) {
            amount = amount.saturating_mul(self.factor(who, Hook::WakesEarly).floor() as i16);
        }
        self.lower(who, condition, amount, EndedBy::WoreOff);
    }

    #[inline(never)]
    pub(super) fn wear_each(&mut self, who: Id, conditions: Conditions, after: Wear) {
        for condition in self.fighter(who).conditions & conditions {
            self.wear(who, condition, after);
        }
    }

    #[inline(always)]
    fn lower(&mut self, who: Id, condition: Condition, amount: i16, why: EndedBy) {
        let level = self.fighter(who).level(condition) - amount;
        if level > 0 {
            self.fighter_mut(who).set_level(condition, level);
        } else if self.mechanics.gate(condition).lingers {
            self.fighter_mut(who).set_level(condition, 0);
        } else {
            return self.end(who, condition, why);
        }
        if condition == Condition::Paralysis {
            self.note_lighter_paralysis(who, level);
        }
        if amount > 0 {
            self.see(Event::LevelChanged(who, condition));
        }
    }

    /// Damage from another Pokémon's move lowers the meters.
    #[inline(always)]
    pub fn relieve(&mut self, who: Id, damage: i32) {
        let relieved = self.fighter(who).conditions & self.mechanics.relieved;
        if relieved.is_empty() {
            return;
        }
        let amount = self.mechanics.relief(damage);
        for condition in relieved.iter().filter(|_| amount > 0) {
            self.lower(who, condition, amount, EndedBy::Relief);
        }
    }

    #[inline(always)]
    fn hit_self(&mut self, ordered: Attempt<'_>) {
        let user = ordered.user();
        let self_hit = Attempt::new(user, &self.combatant(user).self_hit, user).in_part(ordered.part());
        let cost = match self.rules.confusion.self_hit_cost {
            SelfHitCost::OrderedMove => {
                let hits = self.roll_hits(ordered);
                self.cost(ordered.with_hits(hits))
            }
            SelfHitCost::Formula | SelfHitCost::Fixed => self_hit.compiled.costs[1].into(),
        };
        self.pay(user, cost, Expense::SelfHit);
        let damage = match self.rules.confusion.self_hit_die {
            Some(faces) => self.die(Roller::of(user), Purpose::SelfHitDie, faces).into(),
            None => self.plain_damage(self_hit),
        };
        self.hurt(user, Cause::SelfHit, damage);
    }
}
