//! An action and a round end with residual damage, regeneration and the countdown of durations.

use enumset::enum_set;

use super::*;
use crate::battle::{Cause, amounts};
use crate::dex::Condition::*;
use crate::dex::{Conditions, Hideout, Weather};
use crate::matchup::Strength;
use crate::rules::{FlinchLasts, ResidualTiming, ToxicTiming, Wear};

const SUFFERED: Conditions = enum_set!(Burn | Poison | Toxic | Flinch);

impl<S: Simd> Kernel<'_, S> {
    /// Ends an action, and returns whether anyone may have fainted.
    #[simd]
    pub(super) fn end_action(&mut self, lanes: Lanes<S>, ends_round: bool) -> bool {
        let mut suffers = self.coverage.has_lasting_effects;
        for who in BOTH {
            if self.side(who).has_any(lanes, SUFFERED).any() {
                self.suffer_statuses(lanes, who, ends_round);
                suffers = true;
            }
        }
        if self.coverage.has_lasting_effects {
            self.run_lasting_effects(lanes);
        }
        for who in BOTH.into_iter().filter(|_| self.coverage.is_rare && self.rules.battle.priority) {
            self.volatiles_mut(who).drop_guard(lanes);
            self.volatiles_mut(who).forget_hit(lanes);
        }
        for who in BOTH.into_iter().filter(|_| ends_round) {
            self.wear_each(lanes, who, self.mechanics.worn_each_round, Wear::Round);
            if self.rules.stages.decay {
                self.decay_stages(lanes, who);
            }
        }
        suffers
    }

    #[simd]
    fn suffer_statuses(&mut self, lanes: Lanes<S>, who: Id, ends_round: bool) {
        let rules = self.rules;
        for (condition, cause, graded) in
            [(Burn, Cause::Burn, &rules.burn.graded), (Poison, Cause::Poison, &rules.poison)]
        {
            let mut rest = self.side(who).has(lanes, condition);
            while let Some((level, lanes)) = self.side(who).level(condition).next_group(&mut rest) {
                self.hurt(lanes, who, cause, amounts::graded_damage(rules, graded, level, self.place));
            }
        }
        let mut rest =
            self.side(who).has(lanes, Toxic).only_if(ends_round || rules.toxic.timing == ToxicTiming::PerAction);
        while let Some((level, lanes)) = self.side(who).level(Toxic).next_group(&mut rest) {
            self.hurt(lanes, who, Cause::Toxic, level.into());
            if ends_round {
                self.side_mut(who).levels[Toxic as usize].set(lanes, amounts::next_toxic_level(rules, level).into());
            }
        }
        if rules.flinch.lasts == FlinchLasts::Action {
            self.end(lanes, who, Flinch, EndedBy::WoreOff);
        }
    }

    fn spread_percent(&self, who: Id, percent: u8) -> i32 {
        amounts::spread(self.rules, self.combatant(who).profile.health_percent(percent), self.place)
    }

    /// All damage comes before any healing.
    #[simd]
    fn run_lasting_effects(&mut self, lanes: Lanes<S>) {
        let sapped = [self.suffer_lasting_effects(lanes, Id(0)), self.suffer_lasting_effects(lanes, Id(1))];
        for who in BOTH {
            self.regenerate(lanes, who, sapped[foe_of(who).index()].as_ref());
        }
        for who in BOTH {
            self.count_down(lanes, who);
        }
        self.maintain_field(lanes);
    }

    /// Returns the health that Leech Seed took, if it holds anywhere.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn suffer_lasting_effects(&mut self, lanes: Lanes<S>, who: Id) -> Option<Column> {
        let rules = &self.rules.residual;
        let cursed = self.side(who).has(lanes, Curse);
        if cursed.any() && rules.curse_timing != ResidualTiming::Dice {
            self.hurt(cursed, who, Cause::Curse, self.spread_percent(who, rules.curse));
        }
        let hideouts = &self.volatiles(who).hideouts;
        let sheltered = hideouts[Hideout::Underground as usize] | hideouts[Hideout::Underwater as usize];
        for (weather, cause) in [(Weather::Sandstorm, Cause::Sandstorm), (Weather::Hail, Cause::Hail)] {
            let exposed = self.state.with_weather(lanes - sheltered, Some(weather));
            if exposed.any() && weather.harms(self.combatant(who).profile.types) {
                self.hurt(exposed, who, cause, self.spread_percent(who, rules.weather));
            }
        }
        let seeded = self.side(who).has(lanes, LeechSeed);
        if !seeded.any() {
            return None;
        }
        let mut sapped = self.side(who).health;
        self.hurt(seeded, who, Cause::LeechSeed, self.spread_percent(who, rules.leech_seed));
        sapped.subtract(lanes, &self.side(who).health);
        Some(sapped)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn regenerate(&mut self, lanes: Lanes<S>, who: Id, sapped: Option<&Column>) {
        let percent = self.combatant(who).regeneration.unwrap_or(0);
        let (regained, mut rest) = (if percent > 0 { self.spread_percent(who, percent) } else { 0 }, lanes);
        match sapped {
            None if regained == 0 => {}
            None => self.heal(lanes, who, regained),
            Some(sapped) => {
                while let Some((sapped, lanes)) = sapped.next_group(&mut rest) {
                    self.heal(lanes, who, i32::from(sapped) + regained);
                }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn count_down(&mut self, lanes: Lanes<S>, who: Id) {
        for condition in self.side(who).ever_held & (Taunt | Drowsiness | Roost) {
            let held = self.side(who).has(lanes, condition);
            let expired = self.side_mut(who).levels[condition as usize].wear_down(held, 1);
            self.end(expired, who, condition, EndedBy::WoreOff);
            if condition == Drowsiness && expired.any() {
                self.inflict(expired, Roller::apart(who).at(Sleep as u8), who, Sleep, Strength::Strong);
            }
        }
    }
}
