//! A substitute takes the hits that are aimed at its maker, and keeps their effects off.

use super::*;
use crate::battle::Cause;
use crate::dex::MoveFlag;
use crate::matchup::formula::Use;

impl<'m, S: Simd> Kernel<'m, S> {
    /// Returns where a move would meet its target's substitute.
    #[inline(always)]
    pub(super) fn meeting_substitute(
        &self,
        lanes: Lanes<S>,
        Attempt { target, compiled, .. }: Attempt<'m>,
    ) -> Lanes<S> {
        let can_meet = compiled.is_aimed() && !compiled.data.flags.contains(MoveFlag::PastSubstitute);
        self.side(target).has(lanes.only_if(can_meet), Condition::Substitute)
    }

    #[simd]
    pub(super) fn with_room_for_substitute(&self, lanes: Lanes<S>, attempt: Attempt<'m>) -> Lanes<S> {
        let side = self.side(attempt.user);
        side.health.above(lanes - side.has(lanes, Condition::Substitute), self.substitute_health(attempt))
    }

    #[simd]
    pub(super) fn make_substitute(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) {
        let (who, health) = (attempt.user, self.substitute_health(attempt));
        self.hurt(lanes, who, Cause::OwnMove, health);
        self.side_mut(who).gain(lanes, Condition::Substitute, health as i16);
        self.see(lanes, Event::Gained(who, Condition::Substitute));
    }

    /// The size is the same in every moment, since `coverage` lets in no substitute with a predicate.
    fn substitute_health(&self, Attempt { user, target, compiled, .. }: Attempt<'m>) -> i32 {
        let (user, target) = (&self.combatant(user).profile, &self.combatant(target).profile);
        Use::fresh(&self.matchup.league, &compiled.data, compiled.terms, user, target).substitute_health()
    }

    #[simd]
    pub(super) fn strike_substitute(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, crits: u8, damage: i32) {
        let Attempt { user, index, target, .. } = attempt;
        self.see(lanes, Event::Struck { user, index, target, damage, crits, on_substitute: true });
        if let Some(counter) = self.observer.counter().filter(|_| !self.is_forecast) {
            counter.add_damage(lanes, target, damage);
        }
        let health = &mut self.side_mut(target).levels[Condition::Substitute as usize];
        health.lower(lanes, damage);
        let broken = health.at_most(lanes, 0);
        self.end(broken, target, Condition::Substitute, EndedBy::Cured);
    }
}
