//! Guards, hiding places and substitutes stand between a move and its target.

use super::*;
use crate::dex::{Condition, Guard, MoveFlag, MoveModifier, Stages, Stat};

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    pub(super) fn meets_substitute(&self, attempt: Attempt<'_>) -> bool {
        self.fighter(attempt.target).has(Condition::Substitute)
            && attempt.compiled.is_aimed()
            && !attempt.compiled.data.flags.contains(MoveFlag::PastSubstitute)
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    #[inline(always)]
    pub(super) fn is_blocked(&mut self, attempt: Attempt<'_>) -> bool {
        let volatiles = self.volatiles(attempt.target);
        (!L::DUEL || volatiles.guard.is_some() || volatiles.hideout.is_some())
            && attempt.compiled.is_aimed()
            && (self.is_out_of_reach(attempt) || self.is_guarded(attempt))
    }

    fn is_out_of_reach(&mut self, attempt: Attempt<'_>) -> bool {
        let is_hidden = self
            .volatiles(attempt.target)
            .hideout
            .is_some_and(|hideout| !attempt.compiled.data.has(MoveModifier::Reaches(hideout)));
        if is_hidden {
            self.fail(attempt, Failure::OutOfReach);
        }
        is_hidden
    }

    fn is_guarded(&mut self, attempt: Attempt<'_>) -> bool {
        let data = &attempt.compiled.data;
        let stopping = |holder: Id| {
            Some((
                holder,
                self.volatiles(holder)
                    .guard
                    .filter(|&guard| attempt.compiled.is_stopped_by(guard, holder == attempt.target))?,
            ))
        };
        let Some((holder, guard)) =
            self.state.active.and(self.combatant(attempt.target).allies).iter().find_map(stopping)
        else {
            return false;
        };
        if data.has(MoveModifier::BreaksGuard) {
            self.volatiles_mut(holder).guard = None;
        }
        if attempt.compiled.passes_guards() {
            return false;
        }
        self.fail(attempt, Failure::Guarded);
        if attempt.compiled.is_attack {
            self.pay_for_guarding(holder, self.sure_damage(attempt));
        }
        if data.flags.contains(MoveFlag::Contact) {
            self.punish_contact(attempt.user, holder, guard);
        }
        true
    }

    fn punish_contact(&mut self, attacker: Id, holder: Id, guard: Guard) {
        let rules = &self.rules.protect;
        match guard {
            Guard::SpikyShield if rules.spike_damage > 0.into() => self.hurt(
                attacker,
                Cause::SpikyShield,
                self.combatant(attacker).profile.health_share(rules.spike_damage),
            ),
            Guard::KingsShield => {
                self.change_stages(holder, attacker, Stages::of(Stat::Atk, -rules.shield_stages), false);
            }
            _ => {}
        }
    }

    pub(super) fn pay_for_guarding(&mut self, holder: Id, damage_stopped: i32) {
        if self.rules.uses_energy() {
            self.pay(holder, self.rules.costs.for_stopping(damage_stopped), Expense::Guarding);
        }
    }

    /// Each use in a row is less likely to hold.
    pub(super) fn raise_guard(&mut self, roller: Roller, guard: Guard) -> bool {
        let running = self.volatiles(roller.who).guards_running;
        let holds =
            self.chance(roller, Purpose::GuardHolds, Chance::of(self.rules.protect.repeat_factor).repeated(running));
        if holds {
            let volatiles = self.volatiles_mut(roller.who);
            (volatiles.guard, volatiles.guards_running) = (Some(guard), running.saturating_add(1));
            self.see(Event::Guards(roller.who, guard));
        }
        holds
    }
}
