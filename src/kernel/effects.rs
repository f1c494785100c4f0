//! What a move does after it lands.

use super::*;
use crate::battle::{Cause, amounts};
use crate::dex::{Conditions, Effect, When};
use crate::matchup::Step;

impl<'m, S: Simd, O: Observer> Kernel<'m, S, O> {
    /// Returns where any effect did something.
    #[inline(always)]
    pub(super) fn apply_steps(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut has_effect = lanes.none();
        for (index, step) in (0..).zip(&attempt.compiled.steps) {
            let (roller, mut lanes) = (attempt.roller().at(index), lanes);
            if let Some(chance) = step.chance {
                lanes = self.chance(lanes, roller, Purpose::Secondary, chance);
            }
            if lanes.any() {
                let due = self.due(lanes, attempt, index);
                let applied = self.apply(due, attempt, step, roller);
                has_effect |= applied;
                self.side_mut(attempt.user).effect_succeeded |= applied.only_if(step.chance.is_some());
            }
        }
        has_effect
    }

    #[inline(always)]
    fn due(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, index: u8) -> Lanes<S> {
        let step = &attempt.compiled.steps[usize::from(index)];
        let may_be_gone = step.on_target && (attempt.compiled.is_attack || self.is_forecast);
        let reached = if may_be_gone { self.side(attempt.target).standing(lanes) } else { lanes };
        if step.when == When::ALWAYS { reached } else { self.meeting_proviso(reached, attempt, index) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, step: &Step, roller: Roller) -> Lanes<S> {
        let holder = if step.on_target { attempt.target } else { attempt.user };
        match step.effect {
            Effect::Inflict(_, condition) => self.inflict(lanes, roller, holder, condition, step.strength),
            Effect::Stages(_, change) => self.change_stages(lanes, holder, change, attempt.compiled.is_attack),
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
        match step.effect {
            Effect::InflictOneOf(conditions) => return self.inflict_one_of(lanes, roller, conditions, step),
            Effect::Heal(_, share) => self.heal(lanes, user, self.combatant(user).profile.healing(share, self.rules)),
            Effect::Weather(weather) => self.set_weather(lanes, weather),
            Effect::Cover(cover) => self.raise_screen(lanes, user, cover),
            _ => return lanes.none(),
        }
        lanes
    }

    #[inline(always)]
    fn inflict_one_of(&mut self, lanes: Lanes<S>, roller: Roller, conditions: Conditions, step: &Step) -> Lanes<S> {
        let mut applied = lanes.none();
        for (picked, lanes) in self.pick(lanes, roller, Purpose::WhichStatus, conditions.len() as u8).iter() {
            if let Some(condition) = conditions.iter().nth(picked.into()) {
                applied |= self.inflict(lanes, roller, foe_of(roller.who), condition, step.strength);
            }
        }
        applied
    }

    /// Where a status move's effects would change anything.
    #[inline(always)]
    pub(super) fn would_take_effect(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let mut changed = lanes.none();
        for (index, step) in (0..).zip(&attempt.compiled.steps) {
            let open = self.would_change(lanes - changed, attempt, step);
            if open.any() {
                changed |= self.due(open, attempt, index);
            }
        }
        changed
    }

    #[simd]
    fn would_change(&self, lanes: Lanes<S>, attempt: Attempt<'m>, step: &Step) -> Lanes<S> {
        let (user, who) = (attempt.user, if step.on_target { attempt.target } else { attempt.user });
        match step.effect {
            Effect::Inflict(_, condition) => self.open_to(lanes, user, who, condition),
            Effect::InflictOneOf(conditions) => {
                conditions.iter().fold(lanes.none(), |open, condition| open | self.open_to(lanes, user, who, condition))
            }
            Effect::Stages(_, change) => self.with_room_for(lanes, who, change),
            Effect::Chill => self.side(who).energy.at_most(lanes, self.combatant(who).profile.full_energy - 1),
            Effect::Heal(..) => self.can_heal(lanes, who),
            Effect::Weather(weather) => lanes - self.state.weathers[weather as usize],
            Effect::Cover(cover) => lanes - self.side(who).behind(lanes, cover),
            // Drain and recoil. `coverage` keeps out every other effect.
            _ => lanes.none(),
        }
    }
}
