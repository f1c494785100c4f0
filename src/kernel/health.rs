//! Pokémon lose and regain health and energy here.

use super::*;
use crate::battle::{Cause, Expense};
use crate::scenario::policy::Band;

impl<S: Simd> Kernel<'_, S> {
    #[inline(always)]
    pub(super) fn pay(&mut self, lanes: Lanes<S>, who: Id, energy: i32, expense: Expense) {
        if lanes.any() {
            self.side_mut(who).energy.lower(lanes, energy);
            self.see(lanes, Event::Paid { who, energy, expense });
        }
    }

    #[simd]
    pub(super) fn chill(&mut self, lanes: Lanes<S>, who: Id) {
        let (restores, full, mut rest) =
            (self.rules.chill.restores.into(), self.combatant(who).profile.full_energy, lanes);
        while let Some((energy, lanes)) = next_gain(&mut self.side_mut(who).energy, &mut rest, restores, full) {
            self.see(lanes, Event::Chilled { who, energy });
        }
    }

    /// Deals damage from anything but an attack.
    #[simd]
    pub(super) fn hurt(&mut self, lanes: Lanes<S>, who: Id, cause: Cause, damage: i32) {
        if damage > 0 && lanes.any() && !self.perks(who).harmless.contains(cause) {
            self.side_mut(who).health.lower(lanes, damage);
            self.see(lanes, Event::Hurt { who, cause, damage });
        }
    }

    #[inline(always)]
    pub(super) fn can_heal(&self, lanes: Lanes<S>, who: Id) -> Lanes<S> {
        self.side(who).health.within(lanes, Band { low: 1, high: self.combatant(who).profile.full_health - 1 })
    }

    #[simd]
    pub(super) fn heal(&mut self, lanes: Lanes<S>, who: Id, amount: i32) {
        let (full, mut rest) = (self.combatant(who).profile.full_health, self.can_heal(lanes.only_if(amount > 0), who));
        while let Some((health, lanes)) = next_gain(&mut self.side_mut(who).health, &mut rest, amount, full) {
            self.see(lanes, Event::Healed { who, health });
        }
    }

    /// Sets both Pokémon's health to their mean, rounded down.
    #[simd]
    pub(super) fn split_pain(&mut self, mut rest: Lanes<S>, user: Id) {
        while let Some((own, mut alike)) = self.side(user).health.next_group(&mut rest) {
            while let Some((other, lanes)) = self.side(foe_of(user)).health.next_group(&mut alike) {
                let mean = (i32::from(own) + i32::from(other)) / 2;
                for (who, health) in [(foe_of(user), other), (user, own)] {
                    self.heal(lanes, who, mean - i32::from(health));
                    self.hurt(lanes, who, Cause::PainSplit, i32::from(health) - mean);
                }
            }
        }
    }
}

/// Raises by `amount`, up to `full`, some lanes that gain the same, and takes them out of `rest`.
#[inline(always)]
fn next_gain<S: Simd>(column: &mut Column, rest: &mut Lanes<S>, amount: i32, full: i32) -> Option<(i32, Lanes<S>)> {
    if !rest.any() {
        return None;
    }
    let value = column.get(rest.first());
    let gain = amount.min(full - i32::from(value));
    let lanes =
        rest.take(if gain == amount { column.at_most(*rest, full - amount) } else { column.equal(*rest, value) });
    column.add(lanes, gain as i16);
    Some((gain, lanes))
}
