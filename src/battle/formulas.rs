//! A battle asks the formulas in the moments that a matchup's tables do not cover.

use super::*;
use crate::dex::{Condition, Conditions, Cover, Room, Stat, Type, Types, Weather};

use crate::matchup::Perks;
use crate::matchup::formula::{DamageRolls, Grade, Odds, Snapshot, Surroundings, Use};

impl<'m, L: Layout, const RARE: bool> Position<'m, L, RARE> {
    #[inline(always)]
    pub(super) fn is_tabled(&self, attempt: Attempt<'_>) -> bool {
        let is_altered = |who, unsettling: Conditions| {
            let fighter = self.fighter(who);
            self.volatiles(who).new_types.is_some()
                || fighter.item_gone
                || fighter.has_any(unsettling | Condition::Roost | Condition::MagnetRise)
        };
        let [on_user, on_target] = attempt.compiled.unsettled_by;
        attempt.compiled.is_steady
            && (self.state.field.running == 0 || self.field_spares(attempt))
            && !attempt.spread
            && !is_altered(attempt.user, on_user)
            && !is_altered(attempt.target, on_target)
    }

    /// Returns whether nothing on the field bears on this move.
    fn field_spares(&self, attempt: Attempt<'_>) -> bool {
        let is_covered = [Cover::Reflect, Cover::LightScreen, Cover::LuckyChant]
            .into_iter()
            .any(|cover| self.has_cover(attempt.target, cover));
        let is_weathered = self
            .state
            .field
            .weather
            .is_some_and(|weather| attempt.compiled.feels_weather || weather == Weather::Sandstorm);
        !is_covered && !is_weathered && !self.has_room(Room::Wonder) && !self.has_room(Room::Magic)
    }

    #[inline(always)]
    pub(super) fn has_tabled_odds(&self, attempt: Attempt<'_>) -> bool {
        let stages = &self.fighter(attempt.user).stages;
        let is_level = stages[Stat::Accuracy] == self.fighter(attempt.target).stages[Stat::Evasion];
        // A d20 roll takes the modifier of the attacking stat.
        is_level
            && (!RARE
                || (self.is_tabled(attempt)
                    && (stages[attempt.compiled.stats.0] == 0
                        || !self.matchup.reach.has(crate::rules::Mechanism::D20))))
    }

    #[inline(always)]
    pub(super) fn is_possible(&self, attempt: Attempt<'_>) -> bool {
        !attempt.compiled.has_predicate || self.moment(attempt).is_possible()
    }

    #[inline(never)]
    pub(super) fn computed_odds(&self, attempt: Attempt<'_>) -> Odds {
        self.moment(attempt).odds()
    }

    #[inline(never)]
    pub(super) fn computed_damage(&self, attempt: Attempt<'_>, rolls: DamageRolls) -> i32 {
        self.moment(attempt).damage(rolls).into()
    }

    pub(super) fn moment<'a>(&self, attempt: Attempt<'a>) -> Use<'a>
    where
        'm: 'a,
    {
        let around = Surroundings {
            weather: self.state.field.weather,
            wonder_room: self.has_room(Room::Wonder),
            magic_room: self.has_room(Room::Magic),
            spread: attempt.spread,
        };
        let (user, target) = (self.snapshot(attempt.user), self.snapshot(attempt.target));
        Use {
            league: &self.matchup.league,
            data: &attempt.compiled.data,
            terms: attempt.compiled.terms,
            user,
            target,
            around,
        }
    }

    fn snapshot(&self, who: Id) -> Snapshot<'m> {
        let (fighter, combatant) = (self.fighter(who), self.combatant(who));
        let order = self.slot(who).order;
        let is_attacking = match order.kind {
            OrderKind::Move => combatant.moves.get(usize::from(order.index)).is_some_and(|compiled| compiled.is_attack),
            // An order that is not known yet may be an attack.
            OrderKind::Idle => true,
            OrderKind::Switch => false,
        };
        Snapshot {
            profile: &combatant.profile,
            types: self.types(who),
            health: fighter.health,
            stages: fighter.stages,
            conditions: fighter.conditions,
            burn: Grade::of_level(fighter.level(Condition::Burn)),
            speed: self.speed(who),
            has_item: fighter.has_item,
            last_hit: self.volatiles(who).last_hit,
            has_moved: !self.state.pending.contains(who),
            about_to_attack: self.state.pending.contains(who) && is_attacking,
            first_turn: self.volatiles(who).turns == 0,
            screens: [Cover::Reflect, Cover::LightScreen].map(|cover| self.has_cover(who, cover)),
            lucky_chant: self.has_cover(who, Cover::LuckyChant),
        }
    }

    #[inline]
    pub(super) fn types(&self, who: Id) -> Types {
        let types = self.volatiles(who).new_types.unwrap_or(self.combatant(who).profile.types);
        if self.fighter(who).has(Condition::Roost) { types - Type::Flying } else { types }
    }

    #[inline(always)]
    pub(super) fn perks(&self, who: Id) -> &'m Perks {
        self.combatant(who).profile.perks(self.fighter(who).has_item && !self.has_room(Room::Magic))
    }
}
