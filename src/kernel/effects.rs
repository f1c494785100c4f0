//! A move's effects are applied after it lands.

use super::moments::Question;
use super::*;
use crate::battle::{Cause, amounts};
use crate::dex::{Conditions, Effect, Hook};
use crate::matchup::Strength;
use crate::rules::GateModel;

impl<'m, S: Simd> Kernel<'m, S> {
    /// Returns where any effect did something.
    #[inline(always)]
    pub(super) fn apply_steps(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        if attempt.compiled.is_attack && self.matchup.reach.answers_hits() {
            return self.apply_steps_around_answers(lanes, attempt);
        }
        let mut has_effect = lanes.none();
        for (index, step) in (0..).zip(&attempt.compiled.steps) {
            let lanes = if attempt.compiled.is_price(index) { has_effect } else { lanes };
            has_effect |= self.apply_step(lanes, attempt, step, index);
        }
        has_effect
    }

    /// Where an entry can answer a hit, some of the move's effects wait for that.
    #[simd]
    fn apply_steps_around_answers(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut has_effect = lanes.none();
        for is_late in [false, true] {
            if is_late {
                self.react(lanes - self.sheltered, attempt, Hook::Hit);
            }
            for (index, step) in (0..).zip(&attempt.compiled.steps) {
                if is_late == step.is_late() {
                    let lanes = if attempt.compiled.is_price(index) { has_effect } else { lanes };
                    has_effect |= self.apply_step(lanes, attempt, step, index);
                }
            }
        }
        has_effect
    }

    #[inline(always)]
    fn apply_step(&mut self, mut lanes: Lanes<S>, attempt: Attempt<'m>, step: &Step, index: u8) -> Lanes<S> {
        let roller = attempt.roller().at(index);
        if let Some(chance) = step.chance {
            lanes = self.chance(lanes, roller, Purpose::Secondary, chance);
        }
        if !lanes.any() {
            return lanes;
        }
        let due = self.due(lanes, attempt, index);
        let applied = self.apply(due, attempt, step, roller);
        self.side_mut(attempt.user).effect_succeeded |= applied.only_if(step.chance.is_some());
        applied
    }

    #[inline(always)]
    fn due(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, index: u8) -> Lanes<S> {
        let step = &attempt.compiled.steps[usize::from(index)];
        let reached = if step.on_target { self.side(attempt.target).standing(lanes - self.sheltered) } else { lanes };
        if step.when.is_always() { reached } else { self.where_holding(reached, attempt, index) }
    }

    /// The general engine sends a step with a predicate through `apply_effect`, which asks a little more of it.
    #[simd]
    fn where_holding(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, index: u8) -> Lanes<S> {
        let step = &attempt.compiled.steps[usize::from(index)];
        let holding = self.where_true(lanes, attempt, Question::IsDue(index));
        match step.effect {
            Effect::Inflict(..) | Effect::Stages(..) => self.side(attempt.holder(step)).health.above(holding, 0),
            Effect::Chill => self.would_change(holding, attempt, step),
            _ => holding,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, step: &Step, roller: Roller) -> Lanes<S> {
        let holder = attempt.holder(step);
        match step.effect {
            Effect::Inflict(_, condition) => self.inflict(lanes, roller, holder, condition, step.strength),
            Effect::Stages(_, change) => {
                self.change_stages(lanes, attempt.user, holder, change, attempt.compiled.is_attack)
            }
            Effect::Drain(_) | Effect::Recoil(_) => self.take_share(lanes, holder, step.effect),
            Effect::Chill if self.rules.uses_energy() => {
                self.chill(lanes, holder);
                lanes
            }
            _ => self.apply_rare(lanes, attempt, step, roller),
        }
    }

    #[simd]
    fn take_share(&mut self, lanes: Lanes<S>, user: Id, effect: Effect) -> Lanes<S> {
        let struck = self.removed.above(lanes, 0);
        let mut rest = struck;
        while let Some((removed, lanes)) = self.removed.next_group(&mut rest) {
            match effect {
                Effect::Drain(share) => self.heal(lanes, user, amounts::share_of(removed.into(), share)),
                Effect::Recoil(share) => {
                    self.hurt(lanes, user, Cause::Recoil, amounts::share_of(removed.into(), share))
                }
                _ => {}
            }
        }
        struck
    }

    #[simd]
    fn apply_rare(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, step: &Step, roller: Roller) -> Lanes<S> {
        let (lanes, user) = (self.would_change(lanes, attempt, step), attempt.user);
        let profile = &self.combatant(user).profile;
        match step.effect {
            _ if !lanes.any() => {}
            Effect::Guard(guard) => return self.raise_guard(lanes, roller, guard),
            Effect::InflictOneOf(conditions) => return self.inflict_one_of(lanes, roller, conditions, step),
            Effect::Heal(_, share) => self.heal(lanes, user, profile.healing(share, self.rules)),
            Effect::Cure(_, conditions) => self.end_each(lanes, attempt.holder(step), conditions, EndedBy::Cured),
            Effect::LoseHealth(share) => self.hurt(lanes, user, Cause::OwnMove, profile.health_share(share)),
            Effect::Rest => self.rest(lanes, roller),
            Effect::PainSplit => self.split_pain(lanes, user),
            Effect::Substitute(_) => self.make_substitute(lanes, attempt),
            Effect::Call(_) => self.call_move(lanes, attempt, roller),
            Effect::Weather(weather) => self.set_weather(lanes, weather),
            Effect::Cover(cover) => self.raise_screen(lanes, user, cover),
            _ => return lanes.none(),
        }
        lanes
    }

    #[inline(always)]
    fn rest(&mut self, lanes: Lanes<S>, roller: Roller) {
        let (who, turns) = (roller.who, self.rules.recovery.rest_turns.into());
        self.end_each(lanes, who, Condition::MAJOR, EndedBy::Cured);
        self.heal(lanes, who, i32::MAX);
        if self.rules.sleep.model == GateModel::Counted {
            self.side_mut(who).gain(lanes, Condition::Sleep, turns);
            self.see(lanes, Event::Gained(who, Condition::Sleep));
            self.eat_berry(lanes, who, Condition::Sleep);
        } else {
            self.inflict(lanes, roller, who, Condition::Sleep, Strength::Strong);
        }
    }

    #[inline(always)]
    pub(super) fn inflict_one_of(
        &mut self,
        lanes: Lanes<S>,
        roller: Roller,
        conditions: Conditions,
        step: &Step,
    ) -> Lanes<S> {
        let mut applied = lanes.none();
        for (picked, lanes) in self.pick(lanes, roller, Purpose::WhichStatus, conditions.len() as u8).iter() {
            if let Some(condition) = conditions.iter().nth(picked.into()) {
                applied |= self.inflict(lanes, roller, foe_of(roller.who), condition, step.strength);
            }
        }
        applied
    }

    /// Returns where a status move's effects would change anything.
    #[inline(always)]
    pub(super) fn would_take_effect(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut changed = lanes.none();
        self.sheltered = self.meeting_substitute(lanes, attempt);
        for (index, step) in (0..).zip(&attempt.compiled.steps) {
            let open = self.would_change(lanes - changed, attempt, step);
            if open.any() && !matches!(step.effect, Effect::LoseHealth(_)) {
                changed |= self.due(open, attempt, index);
            }
        }
        changed
    }

    #[simd]
    pub(super) fn would_change(&self, lanes: Lanes<S>, attempt: Attempt<'m>, step: &Step) -> Lanes<S> {
        let (user, who) = (attempt.user, attempt.holder(step));
        match step.effect {
            Effect::Inflict(_, condition) => self.open_to(lanes, user, who, condition),
            Effect::InflictOneOf(conditions) => {
                conditions.iter().fold(lanes.none(), |open, condition| open | self.open_to(lanes, user, who, condition))
            }
            Effect::Stages(_, change) => self.with_room_for(lanes, user, who, change),
            Effect::Chill => self.side(who).energy.at_most(lanes, self.combatant(who).profile.full_energy - 1),
            Effect::Heal(..) => self.can_heal(lanes, who),
            Effect::Cure(_, conditions) => self.side(who).has_any(lanes, conditions),
            Effect::Rest if self.combatant(who).immune.contains(Condition::Sleep) => lanes.none(),
            Effect::Rest => self.can_heal(lanes - self.side(who).has(lanes, Condition::Sleep), who),
            Effect::PainSplit => {
                let mut gap = self.side(user).health;
                gap.subtract(lanes, &self.side(who).health);
                lanes - gap.equal(lanes, 0)
            }
            Effect::Substitute(_) => self.with_room_for_substitute(lanes, attempt),
            Effect::Call(_) => lanes.only_if(self.combatant(user).callable_moves().next().is_some()),
            Effect::LoseHealth(_) | Effect::Guard(_) => lanes,
            Effect::Weather(weather) => lanes - self.state.weathers[weather as usize],
            Effect::Cover(cover) => lanes - self.side(who).behind(lanes, cover),
            // Only drain and recoil come here, since `coverage` keeps out every other effect.
            _ => lanes.none(),
        }
    }
}
