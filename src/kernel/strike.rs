//! An attack that has landed: its crits, its damage, and what that damage sets off.

use super::moments::Moment;
use super::turn::Volley;
use super::*;
use crate::battle::{Cause, amounts};
use crate::dex::{Cover, Hits, Quirk};
use crate::matchup::formula::Crits;

/// What the target's meters lose. Many blows give the same, and one pass over a meter serves them all.
type Reliefs<S> = Groups<i16, S>;

impl<'m, S: Simd, O: Observer> Kernel<'m, S, O> {
    /// `odds` are of a crit without Focus Energy, and with it.
    #[inline(always)]
    pub(super) fn strike(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, volley: &Volley<S>, odds: [Chance; 2]) {
        let (critical, reliefs) = (self.roll_crit(lanes, moment.attempt, 0, odds), &mut Reliefs::new());
        for (hits, lanes) in volley.within(lanes) {
            if moment.attempt.compiled.crits_per_hit {
                self.strike_hit_by_hit(lanes, moment, hits, (critical, odds), reliefs);
                continue;
            }
            if (lanes - critical).any() {
                self.deal(lanes - critical, moment, hits, Crits::NONE, reliefs);
            }
            if (lanes & critical).any() {
                self.deal(lanes & critical, moment, hits, Crits::first(1), reliefs);
            }
        }
        for (amount, lanes) in reliefs.iter() {
            self.relieve(lanes, moment.attempt.target, amount);
        }
    }

    #[inline(always)]
    fn roll_crit(&self, lanes: Lanes<S>, attempt: Attempt<'m>, hit: u8, [usual, raised]: [Chance; 2]) -> Lanes<S> {
        let (focused, roller) = (self.side(attempt.user).has(lanes, Condition::FocusEnergy), attempt.roller().at(hit));
        let critical = self.chance(lanes - focused, roller, Purpose::Crit, usual);
        if focused.any() { critical | self.chance(focused, roller, Purpose::Crit, raised) } else { critical }
    }

    #[simd]
    fn strike_hit_by_hit(
        &mut self,
        lanes: Lanes<S>,
        moment: &Moment<'m>,
        hits: u8,
        (first, odds): (Lanes<S>, [Chance; 2]),
        reliefs: &mut Reliefs<S>,
    ) {
        let (mut critical, mut rest) = ([first; Hits::MAX as usize], lanes);
        for hit in 1..hits {
            critical[usize::from(hit)] = self.roll_crit(lanes, moment.attempt, hit, odds);
        }
        while rest.any() {
            let (mut alike, mut crits) = (rest, Crits::NONE);
            for (hit, &critical) in critical[..hits.into()].iter().enumerate() {
                let is_critical = critical.contains(rest.first());
                (alike, crits.0) = (alike.by(critical, is_critical), crits.0 | u16::from(is_critical) << hit);
            }
            self.deal(rest.take(alike), moment, hits, crits, reliefs);
        }
    }

    /// Deals all hits as one total.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deal(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, hits: u8, crits: Crits, reliefs: &mut Reliefs<S>) {
        let Attempt { user, index, target, compiled, .. } = moment.attempt;
        let (damage, full_health) =
            (self.damage(lanes, moment, hits, crits), self.combatant(target).profile.full_health);
        if self.coverage.has_screens && compiled.data.has(Quirk::BreaksScreens) {
            self.end_screen(lanes, target, Cover::Reflect);
            self.end_screen(lanes, target, Cover::LightScreen);
        }
        self.see(lanes, Event::Struck { user, index, target, damage, crits: crits.count(), on_substitute: false });
        let mut spared = lanes.none();
        if damage >= full_health && hits == 1 && self.perks(target).stands_firm {
            spared = self.side(target).health.above(lanes, full_health - 1);
            self.side_mut(target).health.set(spared, 1);
            self.see(spared, Event::Endured(target));
        }
        self.side_mut(target).health.lower(lanes - spared, damage);
        reliefs.add(self.mechanics.relief(damage), lanes);
    }

    #[inline(always)]
    pub(super) fn after_strike(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) {
        if attempt.compiled.thaws {
            self.end(lanes, attempt.target, Condition::Freeze, EndedBy::Cured);
        }
        if let Some(share) = self.perks(attempt.user).backlash {
            let mut rest = self.removed.above(lanes, 0);
            while let Some((removed, lanes)) = self.removed.next_group(&mut rest) {
                self.hurt(lanes, attempt.user, Cause::Item, amounts::share_of(removed.into(), share));
            }
        }
    }
}
