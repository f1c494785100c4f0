//! The leagues' formulas are worked out in one place, in exact fractions.
//! They fill a matchup's tables, answer `calc`, and serve a battle in the moments that the tables leave out.

mod clauses;
mod combination;
mod damage;
mod energy;
mod moment;
mod odds;
mod power;
mod predicates;
mod terms;
#[cfg(test)]
mod tests;
mod trace;
mod typing;

pub use clauses::{Finds, Found, Origin, Side, gives};
pub use combination::Joint;
pub use damage::{Crits, DamageRolls};
pub use moment::{Occasion, Presence, Reading, Readings, Record, Snapshot, Surroundings};
pub use odds::Odds;
pub use terms::type_factor;
pub use trace::Working;

use super::{Chance, Profile};
use crate::dex::{Category, Condition, Hits, Hook, MoveData, MoveFlag, MoveModifier, PowerScale, Stat, Type};
use crate::expression::{Formula, TermSet};
use crate::files::names::{Named, named_enum};
use crate::ratio::Ratio;
use crate::rules::{League, Rules};

named_enum! {
    /// A grade is the severity of a burn or of poison.
    pub enum Grade { Light, Mild, Moderate, Severe }
}

impl Grade {
    /// A battle stores a grade from 1, and 0 for none.
    pub fn of_level(level: i16) -> Option<Self> {
        Self::every().nth(usize::try_from(level - 1).ok()?)
    }
}

/// The terms say how this Pokémon's use of a move differs from anyone's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// A combination and its halves have this complexity factor.
    pub factor: Option<Ratio>,
    /// A half's power is scaled by this, where the two do not simply add up.
    pub share: Option<Ratio>,
    pub discount: u16,
    /// The move takes its second action, and so pays no surcharge.
    pub spends_action: bool,
    /// A confused Pokémon is hitting itself, which no perk or screen touches.
    pub self_hit: bool,
    /// The move is another Pokémon's, or none's, and only an effect can lead to it.
    pub is_borrowed: bool,
}

/// A `Use` is one use of a move on one target.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub league: &'a League,
    pub data: &'a MoveData,
    pub terms: Terms,
    pub user: Snapshot<'a>,
    pub target: Snapshot<'a>,
    pub around: Surroundings<'a>,
}

impl<'a> Use<'a> {
    pub fn fresh(league: &'a League, data: &'a MoveData, terms: Terms, user: &'a Profile, target: &'a Profile) -> Self {
        Self {
            league,
            data,
            terms,
            user: Snapshot::fresh(user),
            target: Snapshot::fresh(target),
            around: Surroundings::default(),
        }
    }

    fn rules(&self) -> &'a Rules {
        &self.league.rules
    }

    /// Returns the terms that the move's cost and power read, and then those that only its damage does.
    pub fn reads(&self) -> [TermSet; 2] {
        let (formulas, of) = (&self.league.formulas, |formula: &Formula| formula.reads);
        let of_power = self.data.own_power.iter().map(|own| own.formula.reads).collect::<TermSet>();
        let of_damage = match self.data.is_attack() && self.data.fixed_damage().is_none() {
            true => of(&formulas.final_damage) | of(&formulas.crit_bonus),
            false => TermSet::empty(),
        };
        [of_power | self.price().map(of).unwrap_or_default(), of_damage]
    }

    /// Returns whether the move's own predicates let it work.
    pub fn is_possible(&self) -> bool {
        self.data.modifiers.iter().all(|modifier| match modifier {
            MoveModifier::OnlyIf(when) => self.meets(when),
            MoveModifier::WhileAsleep => self.user.conditions.contains(Condition::Sleep),
            MoveModifier::Fixed(_) => self.fixed_damage() != Some(0),
            MoveModifier::PowerBy(scale @ (PowerScale::Item | PowerScale::Berry)) => {
                self.scaled_power(*scale, 0) > 0 && self.can_use_item(&self.user.presence)
            }
            _ => true,
        })
    }

    /// Returns whether the move needs an action to get ready, were it to take two.
    pub fn must_charge(&self) -> bool {
        self.data.modifiers.iter().any(|it| matches!(it, MoveModifier::Charge(_, when) if self.meets(when)))
    }

    pub fn category(&self) -> Category {
        let is_physical = || self.staged_stat(&self.user, Stat::Atk) > self.staged_stat(&self.user, Stat::Spa);
        if self.data.has(MoveModifier::HigherAttack) && is_physical() { Category::Physical } else { self.data.category }
    }

    pub fn staged_stat(&self, snapshot: &Snapshot<'_>, stat: Stat) -> Ratio {
        let stats = snapshot.stats.unwrap_or_else(|| snapshot.profile.own_stats(self.rules()));
        stage_factor(snapshot.stages[stat], 2) * stats.get(stat)
    }

    /// Returns the move's priority, whether or not the rules let it count.
    pub fn priority(&self) -> i8 {
        (self.sum(Side::User, Hook::Priority).floor() + i64::from(self.data.priority)).clamp(-15, 15) as i8
    }

    pub fn hits(&self) -> Hits {
        let has_most = self.data.hits == Hits::TwoToFive && self.has(Side::User, Hook::MostHits);
        if has_most { Hits::Fixed(5) } else { self.data.hits }
    }

    /// Returns the odds of a secondary effect that is listed at this percentage.
    pub fn secondary_chance(&self, percent: u8, on_target: bool) -> Chance {
        let is_lost = self.has(Side::User, Hook::NoSecondaries)
            || (on_target && self.has(Side::Target, Hook::NoSecondariesTaken));
        if is_lost { Chance::NEVER } else { Chance::percent(self.factor(Side::User, Hook::SecondaryOdds) * percent) }
    }

    /// Says whether a hit ends its target's freeze.
    pub fn thaws(&self) -> bool {
        let is_fire = self.kind() == Some(Type::Fire) && self.rules().freeze.thawed_by_fire;
        self.data.is_attack() && (is_fire || self.data.flags.contains(MoveFlag::Thaws))
    }

    /// Returns the share of the health removed that comes back on the user.
    pub fn backlash(&self) -> Option<Ratio> {
        Some(self.sum(Side::User, Hook::Backlash)).filter(|share| *share > Ratio::ZERO)
    }

    /// Returns the stats that attack and defend.
    pub fn stats(&self) -> (Stat, Stat) {
        let usual = if self.category() == Category::Special { (Stat::Spa, Stat::Spd) } else { (Stat::Atk, Stat::Def) };
        self.data.modifiers.iter().fold(usual, |(attack, defence), modifier| match *modifier {
            MoveModifier::UsesStat(stat) => (stat, defence),
            MoveModifier::HitsStat(stat) => (attack, stat),
            _ => (attack, defence),
        })
    }

    fn attacker(&self) -> &Snapshot<'a> {
        if self.data.has(MoveModifier::UsesFoeAttack) { &self.target } else { &self.user }
    }

    fn attack_stage(&self) -> i8 {
        if self.has(Side::Target, Hook::IgnoresAttackStages) { 0 } else { self.attacker().stages[self.stats().0] }
    }

    fn target_stage(&self, stat: Stat) -> i8 {
        let is_ignored = self.data.has(MoveModifier::IgnoresFoeStages) || self.has(Side::User, Hook::IgnoresFoeStages);
        if is_ignored { 0 } else { self.target.stages[stat] }
    }
}

/// Returns the games' factor for a stage: halves for most stats, thirds for accuracy.
pub fn stage_factor(stage: i8, parts: i64) -> Ratio {
    Ratio::new(parts + i64::from(stage.max(0)), parts - i64::from(stage.min(0)))
}
