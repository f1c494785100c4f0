//! A Pokémon's turn passes its gates, rolls its hits, pays, and sends the move at its target.

use super::moments::Moment;
use super::state::NO_MOVE;
use super::*;
use crate::battle::{Bar, Expense, Failure};
use crate::dex::{Hits, Hook};
use crate::rules::Wear;

/// Hit counts group lanes by the number of hits that a move has in them.
pub(super) type HitCounts<S> = Groups<u8, S>;

impl<'m, S: Simd> Kernel<'m, S> {
    #[inline(always)]
    pub(super) fn take_turn(&mut self, lanes: Lanes<S>, user: Id) {
        if self.coverage.is_rare {
            self.take_rare_turn(lanes, user)
        } else {
            self.take_common_turn(lanes, user)
        }
        if self.coverage.closes_turns_with_dice {
            self.close_turn_with_dice(lanes, user);
        }
    }

    #[simd]
    pub(super) fn take_common_turn(&mut self, lanes: Lanes<S>, user: Id) {
        self.see(lanes, Event::TurnBegins(user));
        let side = self.side_mut(user);
        side.pending -= lanes;
        side.just_flinched -= lanes;
        side.succeeded -= lanes;
        side.effect_succeeded -= lanes;
        let (recharging, charged) = (side.recharging.take(lanes), side.volatiles.charging.take(lanes));
        self.see(recharging, Event::Recharges(user));
        let mut moving = self.pass_gates(lanes - recharging, user);
        self.wear_each(lanes, user, self.mechanics.worn_each_turn, Wear::Turn);
        for index in 0..self.combatant(user).moves.len() {
            let ordered = moving & self.orders[user.index() % 2][index];
            if (ordered & charged).any() {
                self.release_charge(ordered & charged, self.attempt(user, MoveIndex::at(index)));
            }
            if (ordered - charged).any() {
                moving -= self.use_move(ordered - charged, self.attempt(user, MoveIndex::at(index)));
            }
        }
        self.close_turn(lanes, user, lanes - moving);
    }

    #[inline(always)]
    fn close_turn(&mut self, lanes: Lanes<S>, user: Id, unmoved: Lanes<S>) {
        if self.mechanics.repeat_cost > 0 {
            self.side_mut(user).paid_for.set(unmoved, NO_MOVE);
        }
        if self.coverage.keeps_counts {
            self.side_mut(user).turns.add(lanes, 1);
        }
        self.side_mut(user).had_a_turn |= lanes;
    }

    /// Returns where a limit or a taunt kept the move from even beginning.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn use_move(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut barred = self.at_limit(lanes, attempt);
        self.see(barred, Event::Barred(attempt.user, Bar::Limit));
        barred |= self.bar_taunted(lanes - barred, attempt);
        let lanes = if self.rules.pp.enabled { self.take_pp(lanes - barred, attempt) } else { lanes - barred };
        let mut hit_counts = HitCounts::new();
        self.pay_for(lanes, attempt, &mut hit_counts);
        if self.coverage.keeps_counts {
            self.count_use(lanes, attempt);
        }
        if attempt.compiled.is_plain {
            self.release(lanes, attempt, &hit_counts);
        } else {
            self.use_rare_move(lanes, attempt, &hit_counts);
        }
        barred
    }

    #[inline(always)]
    pub(super) fn bar_taunted(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        if !self.side(attempt.user).ever_held.contains(Condition::Taunt) {
            return lanes.none();
        }
        let taunted = self.taunted(lanes, attempt);
        self.see(taunted, Event::Barred(attempt.user, Bar::Condition(Condition::Taunt)));
        taunted
    }

    /// Only attacks can be combined, so a combination is never taunted.
    #[inline(always)]
    pub(super) fn taunted(&self, lanes: Lanes<S>, Attempt { user, index, compiled, .. }: Attempt<'m>) -> Lanes<S> {
        let is_free = compiled.is_attack || index == self.combatant(user).chill;
        self.side(user).has(lanes.only_if(!is_free), Condition::Taunt)
    }

    #[inline(always)]
    pub(super) fn at_limit(&self, lanes: Lanes<S>, Attempt { user, index, compiled, .. }: Attempt<'m>) -> Lanes<S> {
        let (limit, uses) = match index == self.combatant(user).chill {
            _ if !self.coverage.keeps_counts => return lanes.none(),
            true => (self.rules.chill.limit.filter(|_| self.rules.uses_energy()), &self.side(user).chills),
            false => (self.rules.recovery.limit.filter(|_| compiled.is_recovery()), &self.side(user).recoveries),
        };
        match limit {
            Some(limit) => uses.above(lanes, i32::from(limit) - 1),
            None => lanes.none(),
        }
    }

    #[inline(always)]
    pub(super) fn roll_hits(&self, lanes: Lanes<S>, attempt: Attempt<'m>, hit_counts: &mut HitCounts<S>) {
        match attempt.compiled.hits {
            Hits::Fixed(hits) => hit_counts.add(hits, lanes),
            Hits::TwoToFive => {
                self.group_by_pick(lanes, attempt.roller(), Purpose::Hits, &self.mechanics.hit_counts, hit_counts)
            }
        }
    }

    /// Rolls the hits and pays, even if the move then misses.
    #[inline(always)]
    pub(super) fn pay_for(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, hit_counts: &mut HitCounts<S>) {
        let Attempt { user, index, compiled, .. } = attempt;
        self.roll_hits(lanes, attempt, hit_counts);
        self.announce(attempt, hit_counts);
        self.pay_cost(lanes, attempt, hit_counts, Expense::Move);
        if self.mechanics.repeat_cost > 0 {
            self.side_mut(user).paid_for.set(lanes, compiled.original.0.into());
        }
        if self.coverage.keeps_last_move && attempt.part == 0 {
            self.side_mut(user).last_move.set(lanes, index.0.into());
        }
    }

    #[inline(always)]
    pub(super) fn announce(
        &mut self,
        Attempt { user, index, target, compiled, .. }: Attempt<'m>,
        hit_counts: &HitCounts<S>,
    ) {
        for (hits, lanes) in hit_counts.iter() {
            self.see(lanes, Event::Used { user, index, target, hits, name: compiled.name.id() });
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pay_cost(
        &mut self,
        lanes: Lanes<S>,
        attempt: Attempt<'m>,
        hit_counts: &HitCounts<S>,
        expense: Expense,
    ) {
        let (repeating, mut rest) = (self.repeating(lanes, attempt), lanes);
        let mut moment = self.moment(attempt);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            for (hits, lanes) in hit_counts.within(lanes) {
                let cost = self.cost(lanes, &moment, hits);
                self.pay(lanes - repeating, attempt.user, cost, expense);
                if self.mechanics.repeat_cost > 0 {
                    self.pay(lanes & repeating, attempt.user, cost + self.mechanics.repeat_cost, expense);
                }
            }
        }
    }

    /// Returns where a move costs more because the last turn paid for it too.
    #[inline(always)]
    pub(super) fn repeating(&self, lanes: Lanes<S>, Attempt { user, index, compiled, .. }: Attempt<'m>) -> Lanes<S> {
        if self.mechanics.repeat_cost == 0 || index == self.combatant(user).chill {
            return lanes.none();
        }
        self.side(user).paid_for.equal(lanes, compiled.original.0 as i16)
    }

    #[simd]
    fn count_use(&mut self, lanes: Lanes<S>, Attempt { user, index, compiled, .. }: Attempt<'m>) {
        let is_chill = index == self.combatant(user).chill;
        let side = self.side_mut(user);
        for (count, is_counted) in [(&mut side.chills, is_chill), (&mut side.recoveries, compiled.is_recovery())] {
            count.add(count.at_most(lanes.only_if(is_counted), i32::from(u8::MAX) - 1), 1);
        }
    }

    /// Sends a move that has been paid for at its target, and returns where it landed.
    #[simd]
    pub(super) fn release(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, hit_counts: &HitCounts<S>) -> Lanes<S> {
        let Attempt { target, compiled, .. } = attempt;
        // Only a combination's first half, a calling attack or a forecast's first turn can leave a fainted target.
        let may_be_gone = (attempt.part != 0 || self.is_forecast) && compiled.is_aimed();
        let mut rest = lanes;
        if may_be_gone {
            rest = self.side(target).standing(lanes);
            self.fail(lanes - rest, attempt, Failure::NoTarget);
        }
        let mut landed = lanes.none();
        if self.notes_removed(attempt) {
            self.removed = self.side(target).health;
        }
        if self.coverage.has_substitutes {
            self.sheltered = self.meeting_substitute(lanes, attempt);
            self.removed
                .copy(self.sheltered, &self.state.sides[target.index() % 2].levels[Condition::Substitute as usize]);
        }
        let mut moment = self.moment(attempt);
        while let Some(lanes) = self.next_moment(&mut rest, &mut moment) {
            landed |= self.land(lanes, &moment, hit_counts);
        }
        if landed.any() {
            landed = self.follow_through(landed, attempt);
        }
        if !compiled.is_plain {
            self.after_release(lanes, landed, attempt);
        }
        landed
    }

    /// Rolls to hit, and strikes. Returns where the move landed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, mut lanes: Lanes<S>, moment: &Moment<'m>, hit_counts: &HitCounts<S>) -> Lanes<S> {
        let attempt @ Attempt { user, index, target, compiled, .. } = moment.attempt;
        if !self.is_possible(lanes, moment) {
            self.fail(lanes, attempt, Failure::NoEffect);
            return lanes.none();
        }
        let odds = self.odds(lanes, moment);
        if self.coverage.is_rare && compiled.is_aimed() && (!odds.immune || odds.meets_guards) {
            lanes -= self.blocked(lanes, moment, hit_counts);
        }
        if odds.immune {
            self.fail(lanes, attempt, Failure::Immune);
            if odds.meets_guards {
                self.react(lanes, attempt, Hook::Blocks);
            }
            return lanes.none();
        }
        let [landed, critical] = match odds.faces {
            Some(faces) => self.roll_die_to_hit(lanes, attempt.roller(), faces),
            None => {
                let landed = self.chance(lanes, attempt.roller(), Purpose::Accuracy, odds.accuracy);
                [landed, self.roll_crit(landed.only_if(compiled.is_attack), attempt, 0, odds.crit)]
            }
        };
        self.see(lanes - landed, Event::Missed { user, index, target });
        if compiled.is_attack {
            self.strike(landed, moment, hit_counts, (critical, odds.crit));
        }
        landed
    }

    /// Returns whether anything goes by the health that a move removes.
    /// Drain and recoil are compiled to be its first steps.
    #[inline(always)]
    fn notes_removed(&self, Attempt { compiled, .. }: Attempt<'m>) -> bool {
        self.coverage.is_rare || compiled.backlash.is_some() || compiled.steps.first().is_some_and(Step::is_share)
    }

    /// Returns where the move did something.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_through(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        if self.notes_removed(attempt) {
            let target = &self.state.sides[attempt.target.index() % 2];
            self.removed.subtract(lanes - self.sheltered, &target.health);
            if self.coverage.has_substitutes {
                self.removed.subtract(lanes & self.sheltered, target.level(Condition::Substitute));
            }
        }
        let mut has_effect = lanes;
        if attempt.compiled.is_attack {
            self.after_strike(lanes, attempt);
        }
        if !attempt.compiled.steps.is_empty() || (attempt.compiled.is_attack && self.matchup.reach.answers_hits()) {
            has_effect = self.apply_steps(lanes, attempt) | lanes.only_if(attempt.compiled.is_attack);
        }
        self.fail(lanes - has_effect, attempt, Failure::NoEffect);
        self.side_mut(attempt.user).succeeded |= has_effect;
        has_effect
    }

    #[inline(always)]
    pub(super) fn fail(&mut self, lanes: Lanes<S>, Attempt { user, index, target, .. }: Attempt<'m>, why: Failure) {
        self.see(lanes, Event::Failed { user, index, target, why });
    }
}
