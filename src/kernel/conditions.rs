//! Conditions are inflicted, aggravated and ended here.

use super::*;
use crate::battle::amounts;
use crate::dex::{Conditions, Cover, Weather};
use crate::matchup::Strength;
use crate::rules::FlinchLasts;

impl<S: Simd> Kernel<'_, S> {
    /// Returns where a condition would newly take hold.
    #[simd]
    pub(super) fn open_to(&self, lanes: Lanes<S>, source: Id, target: Id, condition: Condition) -> Lanes<S> {
        let condition = amounts::effective_condition(self.rules, condition);
        self.admitting(lanes - self.side(target).has(lanes, condition), source, target, condition)
    }

    /// Returns where a condition could take hold, leaving aside whether the target holds it already.
    #[inline(always)]
    fn admitting(&self, mut lanes: Lanes<S>, source: Id, target: Id, condition: Condition) -> Lanes<S> {
        let (side, holder) = (self.side(target), self.combatant(target));
        if holder.immune.contains(condition) {
            return lanes.none();
        }
        if source != target && Condition::SAFEGUARDED.contains(condition) && !self.perks(source).passes_safeguard {
            lanes -= side.behind(lanes, Cover::Safeguard);
        }
        if self.rules.status.one_major && Condition::MAJOR.contains(condition) {
            lanes -= side.has_any(lanes, Condition::MAJOR - condition);
        }
        match condition {
            Condition::Flinch if self.rules.flinch.lasts == FlinchLasts::NextTurn => lanes - side.just_flinched,
            Condition::Flinch => (lanes & side.pending) - side.just_flinched,
            Condition::Attraction => {
                lanes.only_if(source == target || self.combatant(source).profile.is_opposite_gender(&holder.profile))
            }
            Condition::Freeze => lanes - self.state.with_weather(lanes, Some(Weather::Sun)),
            Condition::Poison => lanes - side.has(lanes, Condition::Toxic),
            Condition::Drowsiness => self.open_to(lanes, source, target, Condition::Sleep),
            _ => lanes,
        }
    }

    /// Inflicts a condition whose source is the roller, and returns where anything changed.
    #[simd]
    pub(super) fn inflict(
        &mut self,
        lanes: Lanes<S>,
        roller: Roller,
        target: Id,
        condition: Condition,
        strength: Strength,
    ) -> Lanes<S> {
        let condition = amounts::effective_condition(self.rules, condition);
        let mut new = self.admitting(lanes, roller.who, target, condition);
        let held = new.take(self.side(target).has(lanes, condition));
        let aggravated = if held.any() { self.aggravate(held, target, condition, strength) } else { held };
        if condition == Condition::Attraction {
            new = self.charmed(new, roller, target);
        }
        if !new.any() {
            return aggravated;
        }
        if condition == Condition::Toxic {
            self.end(new, target, Condition::Poison, EndedBy::Cured);
        }
        let gained = self.take_hold(new, roller, target, condition, strength);
        self.see(gained, Event::Gained(target, condition));
        self.eat_berry(gained, target, condition);
        if self.coverage.is_rare {
            let asleep = self.side(target).has(gained, Condition::Sleep);
            self.volatiles_mut(target).rampaging -= asleep;
        }
        aggravated | gained
    }

    /// Starts a condition, and returns where it holds. A meter or a count can be over before it starts.
    #[inline(always)]
    fn take_hold(
        &mut self,
        lanes: Lanes<S>,
        roller: Roller,
        who: Id,
        condition: Condition,
        strength: Strength,
    ) -> Lanes<S> {
        let Some(gate_rules) = self.rules.gate(condition) else {
            let level = amounts::first_plain_level(self.rules, condition, strength);
            self.side_mut(who).gain(lanes, condition, level);
            self.side_mut(who).unrolled[condition as usize] |= lanes;
            return lanes;
        };
        let gate = self.mechanics.gate(condition);
        if gate.fixed_chance.is_none() {
            let level = gate.start[strength as usize];
            self.side_mut(who).gain(lanes.only_if(level > 0), condition, level);
        } else {
            for (turns, lanes) in self.pick_from(lanes, roller, Purpose::Duration, &gate_rules.turns).iter() {
                self.side_mut(who).gain(lanes.only_if(turns > 0 || gate.lingers), condition, turns.into());
            }
        }
        self.side(who).has(lanes, condition)
    }

    #[inline(always)]
    fn aggravate(&mut self, lanes: Lanes<S>, who: Id, condition: Condition, strength: Strength) -> Lanes<S> {
        let Some(aggravation) = amounts::aggravation(self.rules, self.mechanics, condition, strength) else {
            return lanes.none();
        };
        let level = &mut self.side_mut(who).levels[condition as usize];
        let raised = level.at_most(lanes, i32::from(aggravation.top) - 1);
        match aggravation.is_by_a_grade {
            _ if !raised.any() => {}
            true => level.add(raised, 1),
            false => level.set(raised, aggravation.top.into()),
        }
        raised
    }

    /// Each time that the same Pokémon has charmed this one makes the next less likely.
    #[simd]
    fn charmed(&mut self, lanes: Lanes<S>, roller: Roller, target: Id) -> Lanes<S> {
        let (source, factor) = (roller.who.index(), Chance::of(self.rules.attraction.repeat_factor));
        let (mut rest, mut charmed) = (lanes, lanes.none());
        while let Some((times, lanes)) = self.side(target).charms[source].next_group(&mut rest) {
            let lanes = self.chance(lanes, roller, Purpose::Charm, factor.repeated(times as u8));
            self.side_mut(target).charms[source].set(lanes, (times as u8).saturating_add(1).into());
            charmed |= lanes;
        }
        charmed
    }

    #[inline(always)]
    pub(super) fn eat_berry(&mut self, lanes: Lanes<S>, who: Id, condition: Condition) {
        if self.perks(who).cures_once.contains(condition) {
            let eaten = self.side(who).health.above(lanes - self.side(who).item_gone, 0);
            self.side_mut(who).item_gone |= eaten;
            self.see(eaten, Event::ItemGone(who));
            self.end(eaten, who, condition, EndedBy::Cured);
        }
    }

    /// Ends a condition wherever among these lanes it is held.
    #[inline(always)]
    pub(super) fn end(&mut self, lanes: Lanes<S>, who: Id, condition: Condition, why: EndedBy) {
        let ended = self.side_mut(who).lose(lanes, condition);
        self.see(ended, Event::Ended(who, condition, why));
    }

    #[simd]
    pub(super) fn end_each(&mut self, lanes: Lanes<S>, who: Id, conditions: Conditions, why: EndedBy) {
        for condition in self.side(who).ever_held & conditions {
            self.end(lanes, who, condition, why);
        }
    }
}
