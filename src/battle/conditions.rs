//! Conditions are inflicted, aggravated and ended here.

use super::*;
use crate::dex::{Condition, Conditions, Cover, MoveFlag};
use crate::matchup::Strength;
use crate::rules::FlinchLasts;

impl<L: Layout, const RARE: bool> Position<'_, L, RARE> {
    /// Returns whether a condition would newly take hold.
    pub(super) fn is_open_to(&self, source: Id, target: Id, condition: Condition) -> bool {
        let condition = amounts::effective_condition(self.rules, condition);
        !self.fighter(target).has(condition) && self.admits(source, target, condition)
    }

    /// Says whether a type or an entry keeps a condition off.
    #[inline(always)]
    pub(super) fn is_immune(&self, source: Id, target: Id, condition: Condition) -> bool {
        let is_as_brought =
            !RARE || (self.volatiles(target).new_types.is_none() && !self.matchup.reach.bends_immunities());
        if is_as_brought {
            self.combatant(target).immune.contains(condition)
        } else {
            self.is_now_immune(source, target, condition)
        }
    }

    #[inline(never)]
    fn is_now_immune(&self, source: Id, target: Id, condition: Condition) -> bool {
        let is_poison = matches!(condition, Condition::Poison | Condition::Toxic);
        let by_type = self.matchup.league.dex.chart.immunities(self.types(target)).contains(condition);
        let by_entry = || {
            self.answers(Hook::Immune, self.idle_cue(target, source))
                .iter()
                .any(|it| it.clause.conditions().contains(condition))
        };
        (by_type && !(is_poison && self.has_trait(source, Hook::PoisonsAny)))
            || (self.hears(Hook::Immune) && by_entry())
    }

    /// Returns whether a condition could take hold, leaving aside whether the target holds it already.
    #[inline(always)]
    pub(super) fn admits(&self, source: Id, target: Id, condition: Condition) -> bool {
        let fighter = self.fighter(target);
        if self.is_immune(source, target, condition)
            || (RARE
                && source != target
                && self.is_safeguarded(target, condition)
                && !self.has_trait(source, Hook::Infiltrates))
        {
            return false;
        }
        if self.rules.status.one_major
            && Condition::MAJOR.contains(condition)
            && fighter.has_any(Condition::MAJOR - condition)
        {
            return false;
        }
        match condition {
            Condition::Flinch if RARE && self.volatiles(target).just_flinched => false,
            Condition::Flinch => {
                self.state.pending.contains(target) || (RARE && self.rules.flinch.lasts == FlinchLasts::NextTurn)
            }
            Condition::Attraction => {
                source == target || self.combatant(source).profile.is_opposite_gender(&self.combatant(target).profile)
            }
            Condition::Freeze if RARE => self.weather(target) != Some(crate::dex::Weather::Sun),
            Condition::Poison => !fighter.has(Condition::Toxic),
            Condition::Encore | Condition::Disable if RARE => self.has_move_for(target, condition),
            Condition::Drowsiness if RARE => self.is_open_to(source, target, Condition::Sleep),
            _ => true,
        }
    }

    fn is_safeguarded(&self, who: Id, condition: Condition) -> bool {
        Condition::SAFEGUARDED.contains(condition) && self.has_cover(who, Cover::Safeguard)
    }

    fn has_move_for(&self, who: Id, condition: Condition) -> bool {
        let suits = |last: &Move| condition == Condition::Disable || !last.data.flags.contains(MoveFlag::NoEncore);
        self.volatiles(who)
            .last_move
            .map(|index| self.move_of(who, index))
            .is_some_and(|it| it.parts.is_none() && suits(it))
    }
}

impl<D: Dice, O: Observer, L: Layout, const RARE: bool> Battle<'_, D, O, L, RARE> {
    /// Inflicts a condition whose source is the roller, and returns whether anything changed.
    #[inline(never)]
    pub(super) fn inflict(&mut self, roller: Roller, target: Id, condition: Condition, strength: Strength) -> bool {
        self.inflict_inline(roller, target, condition, strength)
    }

    /// Inflicts a move's own effect. Naming the commonest conditions strips their code of all that serves the others.
    #[inline(always)]
    pub(super) fn inflict_by_move(
        &mut self,
        roller: Roller,
        target: Id,
        condition: Condition,
        strength: Strength,
    ) -> bool {
        match condition {
            Condition::Sleep if !RARE => self.inflict_inline(roller, target, Condition::Sleep, strength),
            Condition::Confusion if !RARE => self.inflict_inline(roller, target, Condition::Confusion, strength),
            Condition::Paralysis if !RARE => self.inflict_inline(roller, target, Condition::Paralysis, strength),
            _ => self.inflict(roller, target, condition, strength),
        }
    }

    #[inline(always)]
    fn inflict_inline(&mut self, roller: Roller, target: Id, condition: Condition, strength: Strength) -> bool {
        let condition = amounts::effective_condition(self.rules, condition);
        if !self.admits(roller.who, target, condition) {
            return false;
        }
        if self.fighter(target).has(condition) {
            return self.aggravate(target, condition, strength);
        }
        if condition == Condition::Attraction && !self.charms(roller, target) {
            return false;
        }
        let Some(level) = self.first_level(roller, condition, strength) else { return false };
        if condition == Condition::Toxic {
            self.end_if_held(target, Condition::Poison, EndedBy::Cured);
        }
        self.take_hold(target, condition, level);
        if RARE {
            self.after_gaining(roller.who, target, condition);
        }
        true
    }

    fn after_gaining(&mut self, source: Id, target: Id, condition: Condition) {
        self.note_source(source, target, condition);
        if condition == Condition::Binding {
            let actions = self.extended(source, Hook::ExtendsBinding, self.fighter(target).level(condition) as u16);
            self.fighter_mut(target).set_level(condition, actions.try_into().unwrap_or(i16::MAX));
        }
        if self.hears(Hook::Status) {
            let mut cue = self.idle_cue(target, source);
            cue.occasion.gained = Some(condition);
            self.fire(Hook::Status, cue);
        }
        self.update(target);
        if let Busy::Rampaging(order, _) = self.volatiles(target).busy
            && self.fighter(target).has(Condition::Sleep)
            && self.move_of(target, order.index).repeats().is_none()
        {
            self.volatiles_mut(target).busy = Busy::Free;
        }
    }

    #[inline(always)]
    pub(super) fn take_hold(&mut self, who: Id, condition: Condition, level: i16) {
        let fighter = self.fighter_mut(who);
        fighter.conditions.insert(condition);
        fighter.set_level(condition, level);
        self.note_change_of(who, condition);
        self.see(Event::Gained(who, condition));
    }

    /// Returns the level at which a condition takes hold, or `None` for a meter or a count that is over before it
    /// starts.
    #[inline(always)]
    fn first_level(&mut self, roller: Roller, condition: Condition, strength: Strength) -> Option<i16> {
        let rules = self.rules;
        let Some(gate_rules) = rules.gate(condition) else {
            return Some(amounts::first_plain_level(rules, condition, strength));
        };
        let gate = self.mechanics.gate(condition);
        let level = match gate.fixed_chance {
            Some(_) => self.pick_from(roller, Purpose::Duration, &gate_rules.turns).into(),
            None => gate.start[strength as usize],
        };
        (level > 0 || gate.lingers).then_some(level)
    }

    #[inline(always)]
    fn aggravate(&mut self, who: Id, condition: Condition, strength: Strength) -> bool {
        let held = self.fighter(who).level(condition);
        let level = match amounts::aggravation(self.rules, self.mechanics, condition, strength) {
            Some(aggravation) if aggravation.is_by_a_grade => (held + 1).min(aggravation.top),
            Some(aggravation) => aggravation.top,
            None => held,
        };
        if level > held {
            self.fighter_mut(who).set_level(condition, level);
            self.note_change_of(who, condition);
            self.see(Event::LevelChanged(who, condition));
        }
        level > held
    }

    /// Each time that the same Pokémon has charmed this one makes the next less likely.
    fn charms(&mut self, roller: Roller, target: Id) -> bool {
        let counter = target.index() * self.fighters().len() + roller.who.index();
        let times = self.state.counters.as_ref()[counter];
        let takes_hold =
            self.chance(roller, Purpose::Charm, Chance::of(self.rules.attraction.repeat_factor).repeated(times));
        self.state.counters.as_mut()[counter] = times.saturating_add(takes_hold.into());
        takes_hold
    }

    fn note_source(&mut self, source: Id, target: Id, condition: Condition) {
        let (slot, last_move) = (self.slot_of(source) as u8, self.volatiles(target).last_move.unwrap_or_default());
        let volatiles = self.volatiles_mut(target);
        match condition {
            Condition::Attraction => volatiles.charmer = source,
            Condition::Binding => volatiles.binder = source,
            Condition::Trap => volatiles.trapper = source,
            Condition::LeechSeed => volatiles.seeder_slot = slot,
            Condition::Encore => volatiles.encored = last_move,
            Condition::Disable => volatiles.disabled = last_move,
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn end(&mut self, who: Id, condition: Condition, why: EndedBy) {
        self.release_from(who, condition, why);
        if RARE {
            self.fighter_mut(who).rolled_before.remove(condition);
            if condition == Condition::Sleep && self.fighter(who).has(Condition::Nightmare) {
                self.release_from(who, Condition::Nightmare, why);
            }
        }
    }

    #[inline(always)]
    fn release_from(&mut self, who: Id, condition: Condition, why: EndedBy) {
        let fighter = self.fighter_mut(who);
        fighter.conditions.remove(condition);
        fighter.set_level(condition, 0);
        self.note_change_of(who, condition);
        self.see(Event::Ended(who, condition, why));
    }

    #[inline(always)]
    pub(super) fn end_if_held(&mut self, who: Id, condition: Condition, why: EndedBy) {
        if self.fighter(who).has(condition) {
            self.end(who, condition, why);
        }
    }

    pub(super) fn end_each(&mut self, who: Id, conditions: Conditions, why: EndedBy) {
        for condition in self.fighter(who).conditions & conditions {
            self.end_if_held(who, condition, why);
        }
    }
}
