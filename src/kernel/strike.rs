//! An attack that has landed rolls its crits and deals its damage, which can set off further effects.

use super::bit_planes::BitPlanes;
use super::moments::Moment;
use super::turn::HitCounts;
use super::*;
use crate::battle::{Cause, amounts};
use crate::dex::{Cover, Guard, Hits, MoveModifier};
use crate::matchup::formula::Crits;

/// Blows gather what a move does to its target's health and meters, so that one pass over each serves all its groups.
pub(super) struct Blows<S: Simd> {
    damage: BitPlanes<S>,
    /// Lanes are grouped by what the meters lose.
    reliefs: Groups<i16, S>,
}

impl<S: Simd> Blows<S> {
    #[inline(always)]
    pub fn new(none: Lanes<S>) -> Self {
        Self { damage: BitPlanes::new(none), reliefs: Groups::new() }
    }
}

impl<'m, S: Simd> Kernel<'m, S> {
    /// Deals the damage. `critical` has the lanes in which the move, or its first hit, is a crit.
    #[inline(always)]
    pub(super) fn strike(
        &mut self,
        lanes: Lanes<S>,
        moment: &Moment<'m>,
        hit_counts: &HitCounts<S>,
        (critical, odds): (Lanes<S>, [Chance; 2]),
    ) {
        let blows = &mut Blows::new(lanes.none());
        for (hits, lanes) in hit_counts.within(lanes) {
            if moment.attempt.compiled.crits_per_hit {
                self.strike_hit_by_hit(lanes, moment, hits, (critical, odds), blows);
                continue;
            }
            if (lanes - critical).any() {
                self.deal(lanes - critical, moment, hits, Crits::NONE, blows);
            }
            if (lanes & critical).any() {
                self.deal(lanes & critical, moment, hits, Crits::first(1), blows);
            }
        }
        self.settle(lanes, moment.attempt.target, blows);
    }

    #[simd]
    pub(super) fn settle(&mut self, token: Lanes<S>, target: Id, blows: &Blows<S>) {
        if blows.damage.most > 0 {
            blows.damage.write(token, &mut self.damage);
            self.state.sides[target.index() % 2].health.lower_all(token, &self.damage);
            if let Some(counter) = self.observer.counter().filter(|_| !self.is_forecast) {
                counter.add_damages(token, target, &self.damage, blows.damage.most);
            }
        }
        for (amount, lanes) in blows.reliefs.iter() {
            self.relieve(lanes, target, amount);
        }
    }

    /// `usual` is the chance without Focus Energy, and `raised` that with it.
    #[inline(always)]
    pub(super) fn roll_crit(
        &self,
        lanes: Lanes<S>,
        attempt: Attempt<'m>,
        hit: u8,
        [usual, raised]: [Chance; 2],
    ) -> Lanes<S> {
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
        blows: &mut Blows<S>,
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
            self.deal(rest.take(alike), moment, hits, crits, blows);
        }
    }

    /// Deals all hits as one total.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deal(&mut self, lanes: Lanes<S>, moment: &Moment<'m>, hits: u8, crits: Crits, blows: &mut Blows<S>) {
        let Attempt { target, compiled, .. } = moment.attempt;
        let damage = self.damage_without_die(lanes, moment, hits, crits);
        if self.coverage.has_screens && compiled.data.has(MoveModifier::BreaksScreens) {
            self.end_screen(lanes, target, Cover::Reflect);
            self.end_screen(lanes, target, Cover::LightScreen);
        }
        match damage {
            Some(damage) => self.take_blow(lanes, moment.attempt, (hits, crits), damage, blows),
            None => self.deal_by_floor_die(lanes, moment, (hits, crits), blows),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_blow(
        &mut self,
        mut lanes: Lanes<S>,
        attempt: Attempt<'m>,
        (hits, crits): (u8, Crits),
        damage: i32,
        blows: &mut Blows<S>,
    ) {
        let Attempt { user, index, target, .. } = attempt;
        if self.coverage.has_substitutes && (lanes & self.sheltered).any() {
            self.strike_substitute(lanes.take(self.sheltered), attempt, crits.count(), damage);
        }
        self.see(lanes, Event::Struck { user, index, target, damage, crits: crits.count(), on_substitute: false });
        let may_spare = self.coverage.is_rare || self.perks(target).survives_at_full_health;
        let spared = if may_spare { self.spare(lanes, attempt, hits, damage) } else { lanes.none() };
        match u8::try_from(damage) {
            Ok(small) if !may_spare || !spared.any() => blows.damage.set(lanes, small),
            _ => self.take_blow_at_once(lanes, target, damage, spared),
        }
        blows.reliefs.add(self.mechanics.relief(damage), lanes);
    }

    #[simd]
    fn take_blow_at_once(&mut self, lanes: Lanes<S>, target: Id, damage: i32, spared: Lanes<S>) {
        self.side_mut(target).health.lower(lanes - spared, damage);
        if let Some(counter) = self.observer.counter().filter(|_| !self.is_forecast) {
            counter.add_damage(lanes, target, damage);
        }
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
            volatiles.note_hit(lanes - self.sheltered, attempt.compiled.data.category, &self.removed);
        }
        if attempt.compiled.thaws {
            self.end(lanes - self.sheltered, attempt.target, Condition::Freeze, EndedBy::Cured);
        }
        if let Some(share) = attempt.compiled.backlash {
            let mut rest = self.removed.above(lanes, 0);
            while let Some((removed, lanes)) = self.removed.next_group(&mut rest) {
                self.hurt(lanes, attempt.user, Cause::Item, amounts::share_of(removed.into(), share));
            }
        }
    }
}
