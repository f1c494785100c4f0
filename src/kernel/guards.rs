//! Guards and hiding places stand between a move and its target.

use super::moments::Moment;
use super::turn::HitCounts;
use super::*;
use crate::battle::{Cause, Expense, Failure};
use crate::dex::{Guard, Hideout, MoveModifier, Stages, Stat};
use crate::files::names::Named;
use crate::matchup::formula::Crits;

impl<'m, S: Simd> Kernel<'m, S> {
    #[simd]
    pub(super) fn blocked(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, hit_counts: &HitCounts<S>) -> Lanes<S> {
        let attempt @ Attempt { target, compiled, .. } = moment.attempt;
        let mut blocked = lanes.none();
        for hideout in Hideout::every() {
            let hidden = lanes & self.volatiles(target).hideouts[hideout as usize];
            if hidden.any() && !compiled.data.has(MoveModifier::Reaches(hideout)) {
                self.fail(hidden, attempt, Failure::OutOfReach);
                blocked |= hidden;
            }
        }
        for guard in Guard::every() {
            let guarding = (lanes - blocked) & self.volatiles(target).guards[guard as usize];
            if guarding.any() && compiled.is_stopped_by(guard, true, compiled.own_priority, self.rules.generation) {
                blocked |= self.guarded(guarding, guard, moment, hit_counts);
            }
        }
        blocked
    }

    #[inline(always)]
    fn guarded(&mut self, lanes: Lanes<S>, guard: Guard, moment: &Moment<'m>, hit_counts: &HitCounts<S>) -> Lanes<S> {
        let attempt @ Attempt { user, target, compiled, .. } = moment.attempt;
        if compiled.data.has(MoveModifier::BreaksGuard) {
            self.volatiles_mut(target).drop_guard(lanes);
        }
        if compiled.passes(guard) {
            return lanes.none();
        }
        self.fail(lanes, attempt, Failure::Guarded);
        for (hits, lanes) in hit_counts.within(lanes.only_if(compiled.is_attack)) {
            let stopped = self.damage(lanes, moment, hits, Crits::NONE);
            self.pay_for_guarding(lanes, target, stopped);
        }
        if compiled.touches {
            self.punish_contact(lanes, user, guard);
        }
        lanes
    }

    #[inline(always)]
    fn punish_contact(&mut self, lanes: Lanes<S>, attacker: Id, guard: Guard) {
        let rules = &self.rules.protect;
        match guard {
            Guard::SpikyShield if rules.spike_damage > 0.into() => {
                let damage = self.combatant(attacker).profile.health_share(rules.spike_damage);
                self.hurt(lanes, attacker, Cause::SpikyShield, damage);
            }
            Guard::KingsShield => {
                let drop = Stages::of(Stat::Atk, -rules.shield_stages);
                self.change_stages(lanes, foe_of(attacker), attacker, drop, false);
            }
            _ => {}
        }
    }

    #[simd]
    pub(super) fn pay_for_guarding(&mut self, lanes: Lanes<S>, holder: Id, damage_stopped: i32) {
        if self.rules.uses_energy() {
            self.pay(lanes, holder, self.rules.costs.for_stopping(damage_stopped), Expense::Guarding);
        }
    }

    /// Returns where the guard holds. Each use in a row is less likely to.
    #[simd]
    pub(super) fn raise_guard(&mut self, lanes: Lanes<S>, roller: Roller, guard: Guard) -> Lanes<S> {
        let (factor, mut rest, mut raised) = (Chance::of(self.rules.protect.repeat_factor), lanes, lanes.none());
        while let Some((running, lanes)) = self.volatiles(roller.who).guards_running.next_group(&mut rest) {
            let holding = self.chance(lanes, roller, Purpose::GuardHolds, factor.repeated(running as u8));
            self.volatiles_mut(roller.who).guards_running.set(holding, (running as u8).saturating_add(1).into());
            raised |= holding;
        }
        self.volatiles_mut(roller.who).drop_guard(raised);
        self.volatiles_mut(roller.who).guards[guard as usize] |= raised;
        self.see(raised, Event::Guards(roller.who, guard));
        raised
    }
}
