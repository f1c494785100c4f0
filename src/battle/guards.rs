//! Guards, hiding places and substitutes stand between a move and its target.

use super::*;
use crate::dex::{Condition, Guard, MoveFlag, MoveModifier, Stages, Stat};
use crate::matchup::formula::Found;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    #[inline(always)]
    pub(super) fn meets_substitute(&self, attempt: Attempt<'_>) -> bool {
        self.fighter(attempt.target()).has(Condition::Substitute)
            && attempt.compiled.is_aimed()
            && !attempt.compiled.data.flags.contains(MoveFlag::PastSubstitute)
            && !self.meets_trait(attempt, Side::User, Hook::PassesSubstitute)
    }
}

impl<'m, D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'m, D, O, L, RARE> {
    #[inline(always)]
    pub(super) fn is_blocked(&mut self, attempt: Attempt<'m>) -> bool {
        let volatiles = self.volatiles(attempt.target());
        (!self.is_one_on_one() || volatiles.guard.is_some() || volatiles.hideout.is_some())
            && (attempt.compiled.is_aimed() || attempt.compiled.data.aim == crate::dex::Aim::Ally)
            && (self.is_out_of_reach(attempt) || self.is_guarded(attempt))
    }

    fn is_out_of_reach(&mut self, attempt: Attempt<'m>) -> bool {
        let is_hidden = self
            .volatiles(attempt.target())
            .hideout
            .is_some_and(|hideout| !attempt.compiled.data.has(MoveModifier::Reaches(hideout)))
            && !self.meets_trait(attempt, Side::User, Hook::FindsHidden)
            && !self.meets_trait(attempt, Side::Target, Hook::Found);
        if is_hidden {
            self.fail(attempt, Failure::OutOfReach);
        }
        is_hidden
    }

    fn is_guarded(&mut self, attempt: Attempt<'m>) -> bool {
        let data = &attempt.compiled.data;
        let priority =
            || if attempt.compiled.is_fixed { attempt.compiled.own_priority } else { self.computed_priority(attempt) };
        let stopping = |holder: Id| {
            let stops = |&guard: &Guard| {
                attempt.compiled.is_stopped_by(guard, holder == attempt.target(), priority(), self.rules.generation)
            };
            Some((holder, self.volatiles(holder).guard.filter(stops)?))
        };
        let Some((holder, guard)) =
            self.on_field().and(self.combatant(attempt.target()).allies).iter().find_map(stopping)
        else {
            return false;
        };
        if data.has(MoveModifier::BreaksGuard) {
            self.volatiles_mut(holder).guard = None;
        }
        if attempt.compiled.passes(guard) || self.meets_trait(attempt, Side::User, Hook::PassesGuards) {
            return false;
        }
        self.fail(attempt, Failure::Guarded);
        self.is_excused = true;
        if attempt.compiled.is_attack {
            self.pay_for_guarding(holder, self.sure_damage(attempt));
        }
        self.answer_with_guard(attempt.at(holder), guard);
        true
    }

    /// The move that raised the guard has a say here, beside its user's other entries.
    fn answer_with_guard(&mut self, attempt: Attempt<'m>, guard: Guard) {
        let (attacker, holder, now) = (attempt.user(), attempt.target(), self.moment(attempt));
        let raised_by = self.volatiles(holder).paid_for.map(|index| &self.move_of(holder, index).data.entry.clauses);
        let clauses = (0..).zip(raised_by.into_iter().flatten());
        let own = clauses.filter(|(_, it)| it.hook == Hook::Guarding && now.meets_as(Side::Target, &it.when));
        let mut finds = now.clauses(Side::Target, Hook::Guarding);
        finds.extend(own.map(|(place, clause)| Found { origin: Origin::Move, clause, place }));
        self.run(&finds, Cue::of(attempt, Side::Target));
        let spike = self.rules.protect.spike_damage;
        match guard {
            _ if !now.touches() => {}
            Guard::SpikyShield if spike > 0.into() => {
                self.hurt(attacker, Cause::SpikyShield, self.combatant(attacker).profile.health_share(spike))
            }
            Guard::KingsShield => {
                self.change_stages(holder, attacker, Stages::of(Stat::Atk, -self.rules.protect.shield_stages), false);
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
    pub(super) fn raise_guard(&mut self, roller: Roller, guard: Guard, attempt: Attempt<'_>) -> bool {
        let running = self.volatiles(roller.who).guards_running;
        let counted = if attempt.compiled.data.has(MoveModifier::Reliable) { 0 } else { running };
        let holds =
            self.chance(roller, Purpose::GuardHolds, Chance::of(self.rules.protect.repeat_factor).repeated(counted));
        if holds {
            let volatiles = self.volatiles_mut(roller.who);
            (volatiles.guard, volatiles.guards_running) = (Some(guard), running.saturating_add(1));
            self.see(Event::Guards(roller.who, guard));
        }
        holds
    }
}
