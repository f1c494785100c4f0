//! The leagues' formulas are written once, in exact integer arithmetic.
//! They fill a matchup's tables, answer `calc`, and serve a battle in the moments that the tables leave out.

mod damage;
mod energy;
mod odds;
mod power;
#[cfg(test)]
mod tests;
mod trace;

pub use damage::{Crits, DamageRolls, type_factor};
pub use odds::Odds;
pub use trace::{Operation, Step};

use super::{Perks, Profile};
use crate::dex::{
    Category, Circumstance, Conditions, Effectiveness, MoveData, MoveFlag, MoveModifier, Predicate, Stages, Stat, Type,
    Types, Weather,
};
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

/// A snapshot is one Pokémon as it stands when a move is used.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    pub profile: &'a Profile,
    pub types: Types,
    pub health: i32,
    pub stages: Stages,
    pub conditions: Conditions,
    pub burn: Option<Grade>,
    /// Speed may be in any unit that both snapshots share.
    pub speed: u64,
    pub has_item: bool,
    /// The last hit is the latest damage from a move in this action.
    pub last_hit: Option<(i32, Category)>,
    pub has_moved: bool,
    pub about_to_attack: bool,
    pub first_turn: bool,
    /// The two flags say whether the Pokémon is behind Reflect, and behind Light Screen.
    pub screens: [bool; 2],
    pub lucky_chant: bool,
}

impl<'a> Snapshot<'a> {
    pub fn fresh(profile: &'a Profile) -> Self {
        Self {
            profile,
            types: profile.types,
            health: profile.full_health,
            stages: Stages::default(),
            conditions: Conditions::empty(),
            burn: None,
            speed: profile.speed.into(),
            has_item: profile.holds_item,
            last_hit: None,
            has_moved: false,
            about_to_attack: true,
            first_turn: true,
            screens: [false; 2],
            lucky_chant: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub weather: Option<Weather>,
    pub wonder_room: bool,
    pub magic_room: bool,
    /// The move is striking several Pokémon.
    pub spread: bool,
}

/// The terms say how this Pokémon's use of a move differs from anyone's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// A combination and its halves have this complexity factor.
    pub factor: Option<Ratio>,
    pub discount: u16,
    /// The move takes its second action, and so pays no surcharge.
    pub spends_action: bool,
    /// A confused Pokémon is hitting itself, which no perk or screen touches.
    pub self_hit: bool,
}

/// A `Use` is one use of a move on one target.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub league: &'a League,
    pub data: &'a MoveData,
    pub terms: Terms,
    pub user: Snapshot<'a>,
    pub target: Snapshot<'a>,
    pub around: Surroundings,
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

    fn perks(&self, snapshot: &Snapshot<'a>) -> &'a Perks {
        static NONE: std::sync::LazyLock<Perks> = std::sync::LazyLock::new(Perks::default);
        if self.terms.self_hit { &NONE } else { snapshot.profile.perks(snapshot.has_item && !self.around.magic_room) }
    }

    pub fn meets(&self, when: Predicate) -> bool {
        when.is_met(|circumstance| self.is_so(circumstance))
    }

    fn is_so(&self, circumstance: Circumstance) -> bool {
        let (user, target) = (&self.user, &self.target);
        match circumstance {
            Circumstance::Always => true,
            Circumstance::UserUnder(conditions) => !user.conditions.is_disjoint(conditions),
            Circumstance::FoeUnder(conditions) => !target.conditions.is_disjoint(conditions),
            Circumstance::UserIs(kind) => user.types.contains(kind),
            Circumstance::UserAboveHalf => user.health * 2 > user.profile.full_health,
            Circumstance::FoeAboveHalf => target.health * 2 > target.profile.full_health,
            Circumstance::UserHasItem => user.has_item,
            Circumstance::FoeHasItem => target.has_item,
            Circumstance::UserWasHit => user.last_hit.is_some(),
            Circumstance::FoeWasHit => target.last_hit.is_some(),
            Circumstance::FoeHasMoved => target.has_moved,
            Circumstance::FoeAboutToAttack => target.about_to_attack,
            Circumstance::FoeFainted => target.health <= 0,
            Circumstance::FirstTurn => user.first_turn,
            Circumstance::OppositeGender => user.profile.is_opposite_gender(target.profile),
            Circumstance::Weather(weather) => self.around.weather == Some(weather),
            Circumstance::FoulWeather => self.around.weather.is_some_and(|weather| weather != Weather::Sun),
            Circumstance::AnyWeather => self.around.weather.is_some(),
            Circumstance::MoveIs(category) => self.data.category == category,
            Circumstance::MoveOfType(kind) => self.kind() == Some(kind),
            Circumstance::PowerAtMost(power) => self.power() <= power.into(),
            Circumstance::HasSecondary => self.data.secondary_chance().is_some(),
        }
    }

    /// Returns whether the move's own predicates let it work.
    pub fn is_possible(&self) -> bool {
        self.data.modifiers.iter().all(|modifier| match *modifier {
            MoveModifier::OnlyIf(when) => self.meets(when),
            MoveModifier::WhileAsleep => self.user.conditions.contains(crate::dex::Condition::Sleep),
            MoveModifier::Fixed(_) => self.fixed_damage() != Some(0),
            _ => true,
        })
    }

    /// Returns whether the move needs an action to get ready, were it to take two.
    pub fn must_charge(&self) -> bool {
        self.data
            .modifiers
            .iter()
            .any(|modifier| matches!(*modifier, MoveModifier::Charge(_, when) if self.meets(when)))
    }

    /// Returns the move's type now, or `None` if it is typeless.
    pub fn kind(&self) -> Option<Type> {
        match self.around.weather {
            _ if self.data.has(MoveModifier::Typeless) => None,
            Some(weather) if self.data.has(MoveModifier::WeatherType) => Some(match weather {
                Weather::Rain => Type::Water,
                Weather::Sun => Type::Fire,
                Weather::Sandstorm => Type::Rock,
                Weather::Hail => Type::Ice,
            }),
            _ => Some(self.data.kind),
        }
    }

    fn has_stab(&self) -> bool {
        self.kind().is_some_and(|kind| self.user.types.contains(kind))
    }

    pub fn effectiveness(&self) -> Effectiveness {
        let (chart, types, flags) = (&self.league.dex.chart, self.target.types, self.data.flags);
        if flags.contains(MoveFlag::Powder) && chart.shrugs_off_powder(types) {
            return Effectiveness::Immune;
        }
        let Some(kind) = self.kind().filter(|_| self.data.is_attack() || flags.contains(MoveFlag::ObeysTypes)) else {
            return Effectiveness::NEUTRAL;
        };
        let floats = kind == Type::Ground && self.target.conditions.contains(crate::dex::Condition::MagnetRise);
        if floats || self.perks(&self.target).immune_to_types.contains(kind) {
            return Effectiveness::Immune;
        }
        self.data.modifiers.iter().fold(chart.against(kind, types), |sum, modifier| match *modifier {
            MoveModifier::StrongAgainst(weak) if types.contains(weak) => {
                chart.against(kind, types - weak).and(Effectiveness::Steps(1))
            }
            MoveModifier::AlsoType(second) => sum.and(chart.against(second, types)),
            _ => sum,
        })
    }

    /// Returns the stats that attack and defend.
    pub fn stats(&self) -> (Stat, Stat) {
        let (attack, defence) =
            if self.data.category == Category::Special { (Stat::Spa, Stat::Spd) } else { (Stat::Atk, Stat::Def) };
        let other = self
            .data
            .modifiers
            .iter()
            .find_map(|modifier| if let MoveModifier::HitsStat(stat) = modifier { Some(*stat) } else { None });
        (attack, other.unwrap_or(defence))
    }

    fn attacker(&self) -> &Snapshot<'a> {
        if self.data.has(MoveModifier::UsesFoeAttack) { &self.target } else { &self.user }
    }

    fn target_stage(&self, stat: Stat) -> i8 {
        if self.data.has(MoveModifier::IgnoresFoeStages) { 0 } else { self.target.stages[stat] }
    }
}

/// Returns the games' factor for a stage: halves for most stats, thirds for accuracy.
pub fn stage_factor(stage: i8, parts: i64) -> Ratio {
    Ratio::new(parts + i64::from(stage.max(0)), parts - i64::from(stage.min(0)))
}
