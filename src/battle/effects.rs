//! A move's effects are applied after it lands. The common ones are here, and the rest in `rare_effects`.

use super::*;
use crate::dex::{Effect, Recipient};
use crate::matchup::Step;

#[derive(Clone, Copy)]
pub(super) struct HitResult {
    /// The hit removed this much health.
    pub removed: i32,
    /// A hit on a substitute does not reach the target.
    pub reaches_target: bool,
    pub is_first: bool,
    pub is_critical: bool,
}

impl HitResult {
    const PLAIN: Self = Self { removed: 0, reaches_target: true, is_first: true, is_critical: false };
}

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    /// An item can still be taken from a Pokémon that the hit has fainted.
    #[inline(always)]
    fn is_due(&self, attempt: Attempt<'_>, step: &Step, hit: HitResult) -> bool {
        let is_reached = if step.on_target {
            (!self.fighter(attempt.target()).is_out() || (RARE && matches!(step.effect, Effect::Item(_))))
                && (!RARE || hit.reaches_target)
        } else {
            // Up to generation 6 a secondary effect on the user is rolled for each target.
            !RARE || hit.is_first || step.is_share() || (step.percent.is_some() && self.rules.generation < 7)
        };
        is_reached && (!RARE || step.when.is_always() || self.meets_after_hit(attempt, step, hit))
    }

    /// The hit may have broken the substitute that it struck.
    fn meets_after_hit(&self, attempt: Attempt<'_>, step: &Step, hit: HitResult) -> bool {
        let number = attempt.compiled.steps.iter().position(|it| std::ptr::eq(it, step));
        if let Some(number) = number.filter(|_| hit.reaches_target && !hit.is_critical && hit.removed == 0) {
            return self.is_so(attempt, Query::IsDue(number as u8));
        }
        let mut now = self.moment(attempt);
        let occasion = &mut now.around.occasion;
        (occasion.on_substitute, occasion.is_critical, occasion.removed) =
            (!hit.reaches_target, hit.is_critical, hit.removed);
        now.meets(&step.when)
    }

    #[inline(always)]
    fn chance_of(&self, attempt: Attempt<'_>, step: &Step) -> Option<Chance> {
        if !RARE || attempt.compiled.is_fixed {
            return step.chance;
        }
        let (percent, may_have) = (step.percent?, |side, hook| self.may_answer(hook, attempt, side));
        let is_usual = !may_have(Side::User, Hook::NoSecondaries)
            && !may_have(Side::User, Hook::SecondaryOdds)
            && !may_have(Side::Target, Hook::NoSecondariesTaken);
        Some(if is_usual {
            Chance::percent(percent)
        } else {
            self.moment(attempt).secondary_chance(percent, step.on_target)
        })
    }

    /// Returns whether a status move's effects would change anything.
    #[inline(always)]
    pub(super) fn would_take_effect(&self, attempt: Attempt<'m>) -> bool {
        let hit = HitResult { reaches_target: !(RARE && self.meets_substitute(attempt)), ..HitResult::PLAIN };
        match &attempt.compiled.steps[..] {
            [step @ Step { effect: Effect::Inflict(Recipient::Foe, condition), .. }] if step.when.is_always() => {
                self.is_due(attempt, step, hit) && self.is_open_to(attempt.user(), attempt.target(), *condition)
            }
            [step @ Step { effect: Effect::Stages(Recipient::User | Recipient::Foe, change), .. }]
                if L::DUEL && step.when.is_always() =>
            {
                let holder = if step.on_target { attempt.target() } else { attempt.user() };
                self.is_due(attempt, step, hit) && self.would_move(attempt.user(), holder, *change)
            }
            [Step { effect: Effect::Chill, when, .. }] if L::DUEL && when.is_always() => {
                self.fighter(attempt.user()).energy < self.combatant(attempt.user()).profile.full_energy
            }
            _ => self.would_any_step_take_effect(attempt, hit),
        }
    }

    #[inline(never)]
    fn would_any_step_take_effect(&self, attempt: Attempt<'m>, hit: HitResult) -> bool {
        let steps = attempt.compiled.steps.iter();
        steps.filter(|step| self.is_due(attempt, step, hit) && !matches!(step.effect, Effect::LoseHealth(_))).any(
            |step| {
                let act = Act::of_move(attempt, step.strength);
                let recipients = self.recipients(&act, step.effect.subject(), &step.when);
                recipients.iter().any(|who| self.would_change(&act, step.effect, who))
            },
        )
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    /// Returns whether any effect did something.
    #[inline(always)]
    pub(super) fn apply_steps(&mut self, attempt: Attempt<'m>, hit: HitResult) -> bool {
        match &attempt.compiled.steps[..] {
            _ if RARE && attempt.compiled.is_attack && self.matchup.reach.answers_hits() => {
                self.apply_steps_among_events(attempt, hit)
            }
            [] => true,
            [step] if !RARE => self.apply_step(attempt, step, 0, hit),
            _ if !RARE => self.apply_several_steps(attempt.user(), attempt.index(), hit.removed),
            _ => self.apply_each_step(attempt, hit, |_| true),
        }
    }

    /// Taking plain numbers lets a common turn keep its attempt in registers.
    #[inline(never)]
    fn apply_several_steps(&mut self, user: Id, index: MoveIndex, removed: i32) -> bool {
        self.apply_each_step(
            self.attempt(user, index, Id(user.0 ^ 1)),
            HitResult { removed, ..HitResult::PLAIN },
            |_| true,
        )
    }

    /// The target answers a hit after most of its effects, while it still has whatever the move would take from it.
    #[inline(never)]
    fn apply_steps_among_events(&mut self, attempt: Attempt<'m>, hit: HitResult) -> bool {
        let cue = |side| {
            let Cue { occasion, .. } = Cue::of(attempt, side);
            let (removed, is_critical, on_substitute) = (hit.removed, hit.is_critical, !hit.reaches_target);
            Cue { attempt, side, occasion: Occasion { removed, is_critical, on_substitute, ..occasion } }
        };
        let is_stripped = self.meets_trait(attempt, Side::User, Hook::NoSecondaries)
            && attempt.compiled.data.secondary_chance().is_some();
        self.apply_each_step(attempt, hit, |step| !step.is_late());
        self.fire(if hit.reaches_target { Hook::Hit } else { Hook::SubstituteHit }, cue(Side::Target));
        self.apply_each_step(attempt, hit, Step::is_late);
        if self.on_field().contains(attempt.user()) && self.fighter(attempt.user()).health > 0 {
            self.fire(Hook::Hitting, cue(Side::User));
        }
        if hit.reaches_target && !is_stripped && !self.fighter(attempt.target()).is_out() {
            self.fire(Hook::AfterHit, cue(Side::Target));
        }
        true
    }

    #[inline(always)]
    fn apply_each_step(&mut self, attempt: Attempt<'m>, hit: HitResult, is_meant: impl Fn(&Step) -> bool) -> bool {
        let mut has_effect = false;
        for (index, step) in (0..).zip(&attempt.compiled.steps) {
            if is_meant(step) && (has_effect || !attempt.compiled.is_price(index)) {
                has_effect |= self.apply_step(attempt, step, index, hit);
            }
        }
        has_effect
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply_step(&mut self, attempt: Attempt<'m>, step: &Step, index: u8, hit: HitResult) -> bool {
        let roller = attempt.roller().at(index);
        if !self.is_due(attempt, step, hit)
            || self.chance_of(attempt, step).is_some_and(|chance| !self.chance(roller, Purpose::Secondary, chance))
        {
            return false;
        }
        let applied = self.apply(attempt, step, roller, hit);
        if RARE
            && step.chance.is_some()
            && let Some(result) = &mut self.volatiles_mut(attempt.user()).result
        {
            result.effect_succeeded |= applied;
        }
        applied
    }

    #[inline(always)]
    fn apply(&mut self, attempt: Attempt<'m>, step: &Step, roller: Roller, hit: HitResult) -> bool {
        let (user, _, target) = attempt.names();
        let holder = if step.on_target { target } else { user };
        match step.effect {
            _ if RARE && !step.when.is_always() && !step.is_share() => {
                return self.apply_rare(attempt, step, roller, hit);
            }
            Effect::Inflict(Recipient::User | Recipient::Foe, condition) => {
                return self.inflict_by_move(roller, holder, condition, step.strength);
            }
            Effect::Stages(Recipient::User | Recipient::Foe, change) => {
                return self.change_stages(user, holder, change, attempt.compiled.is_attack);
            }
            Effect::Drain(share) if hit.removed > 0 => self.drain(user, target, amounts::share_of(hit.removed, share)),
            Effect::Recoil(share) if hit.removed > 0 => {
                self.hurt(user, Cause::Recoil, amounts::share_of(hit.removed, share))
            }
            Effect::Chill if self.rules.uses_energy() => self.chill(user),
            _ => return RARE && self.apply_rare(attempt, step, roller, hit),
        }
        true
    }

    #[inline(never)]
    fn apply_rare(&mut self, attempt: Attempt<'m>, step: &Step, roller: Roller, hit: HitResult) -> bool {
        let mut act = Act::of_move(attempt, step.strength);
        act.cue.occasion.removed = hit.removed;
        self.apply_effect(&act, step.effect, &step.when, roller)
    }
}
