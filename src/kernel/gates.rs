//! Gates are the statuses that can cost a turn. This module has their rolls, their wear, relief and the self-hit.

use super::moments::Question;
use super::turn::HitCounts;
use super::*;
use crate::battle::{Cause, Expense};
use crate::dex::{Conditions, MoveModifier};
use crate::matchup::formula::Crits;
use crate::rules::{SelfHitCost, Wear};

impl<'m, S: Simd> Kernel<'m, S> {
    /// Meets the gates in order, and returns where none fired.
    #[inline(always)]
    pub(super) fn pass_gates(&mut self, lanes: Lanes<S>, user: Id) -> Lanes<S> {
        let mut passing = lanes;
        for condition in self.side(user).ever_held & Condition::GATES {
            if condition == Condition::Freeze {
                let frozen = self.side(user).has(passing, condition);
                self.end(
                    self.ordered(frozen, user, |index| self.move_of(user, index).defrosts),
                    user,
                    condition,
                    EndedBy::Cured,
                );
            }
            let held = self.side(user).has(passing, condition);
            if condition == Condition::Flinch {
                self.see(passing.take(held), Event::TurnLost(user, condition));
                let cannot_repeat = held.only_if(!self.rules.flinch.twice_running);
                self.side_mut(user).just_flinched |= cannot_repeat;
            } else if held.any() {
                passing -= self.stopped(held, user, condition);
            }
        }
        passing
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn stopped(&mut self, mut lanes: Lanes<S>, user: Id, condition: Condition) -> Lanes<S> {
        let gate = self.mechanics.gate(condition);
        if gate.fixed_chance.is_some() {
            let spent = lanes.take(self.side(user).level(condition).at_most(lanes, 0));
            self.end(spent, user, condition, EndedBy::WoreOff);
        }
        let roller = Roller::of(user).at(condition as u8);
        let mut stopped = match gate.fixed_chance {
            Some(chance) => self.chance(lanes, roller, Purpose::Gate, chance),
            None => self.meter_roll(lanes, roller, self.side(user).level(condition)),
        };
        if gate.ends_on_pass {
            self.end(lanes - stopped, user, condition, EndedBy::Roll);
        } else {
            self.wear(lanes - stopped, user, condition, Wear::PassedRoll);
        }
        if self.coverage.is_rare && condition == Condition::Sleep {
            let moving =
                self.ordered(stopped, user, |index| self.move_of(user, index).data.has(MoveModifier::WhileAsleep));
            self.volatiles_mut(user).moves_asleep |= stopped.take(moving);
        }
        self.see(stopped, Event::TurnLost(user, condition));
        if condition == Condition::Confusion && stopped.any() {
            self.hit_self(stopped, user);
        }
        self.wear(stopped, user, condition, Wear::LostTurn);
        stopped
    }

    #[inline(always)]
    fn wear(&mut self, lanes: Lanes<S>, who: Id, condition: Condition, after: Wear) {
        let mut amount = self.mechanics.gate(condition).wear(after);
        if condition == Condition::Sleep {
            amount = amount.saturating_mul(1 + self.perks(who).extra_waking);
        }
        if amount > 0 && lanes.any() {
            self.lower(lanes, who, condition, amount, EndedBy::WoreOff);
        }
    }

    #[inline(always)]
    pub(super) fn wear_each(&mut self, lanes: Lanes<S>, who: Id, conditions: Conditions, after: Wear) {
        for condition in self.side(who).ever_held & conditions {
            self.wear(self.side(who).has(lanes, condition), who, condition, after);
        }
    }

    #[simd]
    fn lower(&mut self, lanes: Lanes<S>, who: Id, condition: Condition, amount: i16, why: EndedBy) {
        let spent = self.side_mut(who).levels[condition as usize].wear_down(lanes, amount);
        if !self.mechanics.gate(condition).lingers {
            self.end(spent, who, condition, why);
        }
    }

    /// Damage from another Pokémon's move lowers the meters.
    #[inline(always)]
    pub(super) fn relieve(&mut self, lanes: Lanes<S>, who: Id, amount: i16) {
        if amount == 0 {
            return;
        }
        for condition in self.side(who).ever_held & self.mechanics.relieved {
            let held = self.side(who).has(lanes, condition);
            if held.any() {
                self.lower(held, who, condition, amount, EndedBy::Relief);
            }
        }
    }

    #[simd]
    fn hit_self(&mut self, lanes: Lanes<S>, user: Id) {
        let combatant = self.combatant(user);
        let index = MoveIndex::at(combatant.moves.len());
        let self_hit = Attempt { user, target: user, compiled: &combatant.self_hit, index, part: 0 };
        match self.rules.confusion.self_hit_cost {
            SelfHitCost::OrderedMove => self.pay_for_lost_orders(lanes, user),
            SelfHitCost::Formula | SelfHitCost::Fixed => {
                self.pay(lanes, user, self_hit.compiled.costs[1].into(), Expense::SelfHit);
            }
        }
        if let Some(faces) = self.rules.confusion.self_hit_die {
            for (picked, lanes) in self.pick(lanes, Roller::of(user), Purpose::SelfHitDie, faces).iter() {
                self.hurt(lanes, user, Cause::SelfHit, i32::from(picked) + 1);
            }
            return;
        }
        let mut rest = lanes;
        let mut moment = self.moment(self_hit);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            if let Some(damage) = self.damage_without_die(lanes, &moment, 1, Crits::NONE) {
                self.hurt(lanes, user, Cause::SelfHit, damage);
                continue;
            }
            for (picked, lanes) in
                self.pick(lanes, Roller::of(user), Purpose::FloorDie, self.rules.d20.floor_die).iter()
            {
                let damage = self.ask(lanes, &moment, Question::Damage(1, Crits::NONE, picked + 1));
                self.hurt(lanes, user, Cause::SelfHit, damage);
            }
        }
    }

    #[simd]
    fn pay_for_lost_orders(&mut self, lanes: Lanes<S>, user: Id) {
        for index in 0..self.combatant(user).moves.len() {
            let (lanes, ordered) =
                (lanes & self.orders[user.index() % 2][index], self.attempt(user, MoveIndex::at(index)));
            if lanes.any() {
                let mut hit_counts = HitCounts::new();
                self.roll_hits(lanes, ordered, &mut hit_counts);
                self.pay_cost(lanes, ordered, &hit_counts, Expense::SelfHit);
            }
        }
    }
}
