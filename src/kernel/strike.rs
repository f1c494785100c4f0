//! An attack that has landed rolls its crits and deals its damage, which can set off further effects.

use super::moments::Moment;
use super::turn::HitCounts;
use super::*;
use crate::battle::{Cause, amounts};
use crate::dex::{Cover, Guard, Hits, MoveModifier};
use crate::matchup::formula::Crits;

/// Reliefs group lanes by what the target's meters lose.
/// Many hits give the same, and one pass over a meter serves them all.
type Reliefs<S> = Groups<i16, S>;

impl<'m, S: Simd> Kernel<'m, S> {
    /// Rolls crits and deals the damage. `odds` are those of a crit without Focus Energy, and with it.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        lanes: Lanes<S>,
        moment: &Moment<'m>,
        hit_counts: &HitCounts<S>,
        odds: [Chance; 2],
    ) {
        let (critical, reliefs) = (self.roll_crit(lanes, moment.attempt, 0, odds), &mut Reliefs::new());
        for (hits, lanes) in hit_counts.within(lanes) {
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
        let damage = self.damage(lanes, moment, hits, crits);
        if self.coverage.has_screens && compiled.data.has(MoveModifier::BreaksScreens) {
            self.end_screen(lanes, target, Cover::Reflect);
            self.end_screen(lanes, target, Cover::LightScreen);
        }
        self.see(lanes, Event::Struck { user, index, target, damage, crits: crits.count(), on_substitute: false });
        let may_spare = self.coverage.is_rare || self.perks(target).survives_at_full_health;
        let spared = if may_spare { self.spare(lanes, moment.attempt, hits, damage) } else { lanes.none() };
        self.side_mut(target).health.lower(lanes - spared, damage);
        reliefs.add(self.mechanics.relief(damage), lanes);
    }

    /// Returns where a hit that would faint its target has left it 1 health.
    #[simd]
    fn spare(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>, hits: u8, damage: i32) -> Lanes<S> {
        let (target, side) = (attempt.target, self.side(attempt.target));
        let mut enduring = lanes & side.volatiles.guards[Guard::Endure as usize];
        let mut spared = enduring | lanes.only_if(attempt.compiled.data.has(MoveModifier::Spares));
        if hits == 1 && self.perks(target).survives_at_full_health {
            spared |= side.health.above(lanes, self.combatant(target).profile.full_health - 1);
        }
        if !spared.any() {
            return spared;
        }
        spared = side.health.at_most(spared, damage);
        enduring &= spared;
        self.see(spared, Event::Endured(target));
        while let Some((health, lanes)) = self.side(target).health.next_group(&mut enduring) {
            self.pay_for_guarding(lanes, target, damage - (i32::from(health) - 1));
        }
        self.side_mut(target).health.set(spared, 1);
        spared
    }

    #[inline(always)]
    pub(super) fn after_strike(&mut self, lanes: Lanes<S>, attempt: Attempt<'m>) {
        if self.coverage.is_rare {
            let volatiles = &mut self.state.sides[attempt.target.index() % 2].volatiles;
            volatiles.note_hit(lanes, attempt.compiled.data.category, &self.removed);
        }
        if attempt.compiled.thaws {
            self.end(lanes, attempt.target, Condition::Freeze, EndedBy::Cured);
        }
        if let Some(share) = attempt.compiled.backlash {
            let mut rest = self.removed.above(lanes, 0);
            while let Some((removed, lanes)) = self.removed.next_group(&mut rest) {
                self.hurt(lanes, attempt.user, Cause::Item, amounts::share_of(removed.into(), share));
            }
        }
    }
}
