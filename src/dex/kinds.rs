//! Moves, rules and battles share these small vocabularies.

use std::ops::{Index, IndexMut};

use enumset::{EnumSet, EnumSetType, enum_set};
use strum::EnumCount;

use crate::files::names::named_enum;

named_enum! {
    pub enum Category { Physical, Special, Status }
}

named_enum! {
    /// These are the stats that have stages.
    pub enum Stat { Atk, Def, Spa, Spd, Spe, Accuracy, Evasion }
}

impl Stat {
    /// These stats have a number of their own, beside their stages.
    pub const BASE: [Self; 5] = [Self::Atk, Self::Def, Self::Spa, Self::Spd, Self::Spe];

    pub fn full_name(self) -> &'static str {
        ["attack", "defence", "special attack", "special defence", "speed", "accuracy", "evasion"][self as usize]
    }
}

/// Stages hold a stage, or a change of stage, for each stat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stages([i8; Stat::COUNT]);

impl Stages {
    /// This is the games' limit, and the highest that a rule set may choose.
    pub const LIMIT: i8 = 6;

    pub fn of(stat: Stat, by: i8) -> Self {
        let mut stages = Self::default();
        stages[stat] = by;
        stages
    }

    /// Returns the stages as one number, with a byte for each.
    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        self.0.iter().rev().fold(0, |bits, &by| bits << 8 | u64::from(by as u8))
    }

    #[inline(always)]
    pub fn changes(self) -> impl Iterator<Item = (Stat, i8)> {
        let mut rest = self.to_bits();
        std::iter::from_fn(move || {
            let place = std::num::NonZero::new(rest)?.trailing_zeros() / 8;
            let by = (rest >> (8 * place)) as i8;
            rest &= !(0xff << (8 * place));
            Some((<Stat as strum::VariantArray>::VARIANTS[place as usize], by))
        })
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.to_bits() == 0
    }

    pub fn raised(self) -> u16 {
        self.0.iter().map(|&by| by.max(0) as u16).sum()
    }

    pub fn lowered(self) -> u16 {
        self.0.iter().map(|&by| (-by).max(0) as u16).sum()
    }

    pub fn less(self, other: Self) -> Self {
        Self(std::array::from_fn(|stat| self.0[stat] - other.0[stat]))
    }

    pub fn map(self, change: impl Fn(i8) -> i8) -> Self {
        Self(self.0.map(change))
    }
}

impl Index<Stat> for Stages {
    type Output = i8;

    fn index(&self, stat: Stat) -> &i8 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stages {
    fn index_mut(&mut self, stat: Stat) -> &mut i8 {
        &mut self.0[stat as usize]
    }
}

/// The stats are health, then attack, defence, special attack, special defence and speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats(pub [u16; 6]);

impl Stats {
    pub const NAMES: [&str; 6] = ["hp", "atk", "def", "spa", "spd", "spe"];

    pub fn health(self) -> u16 {
        self.0[0]
    }

    /// Returns any stat but accuracy and evasion.
    pub fn get(self, stat: Stat) -> u16 {
        self.0[stat as usize + 1]
    }

    pub fn set(&mut self, stat: Stat, value: u16) {
        self.0[stat as usize + 1] = value;
    }
}

named_enum! {
    pub enum Gender { M, F, N }
}

named_enum! {
    /// The aim says whom a move targets.
    pub enum Aim {
        Foe,
        #[strum(serialize = "self")]
        User,
        Ally,
        Foes,
        /// The move targets everyone but the user.
        Others,
        FoeSide,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hits {
    Fixed(u8),
    TwoToFive,
}

impl Hits {
    pub const MAX: u8 = 10;
    pub const ONE: Self = Self::Fixed(1);

    pub fn range(self) -> std::ops::RangeInclusive<u8> {
        match self {
            Self::Fixed(hits) => hits..=hits,
            Self::TwoToFive => 2..=5,
        }
    }
}

#[derive(Debug, Hash, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray, strum::EnumCount)]
#[strum(serialize_all = "kebab-case")]
pub enum Weather {
    Rain,
    Sun,
    Sandstorm,
    Hail,
    Snow,
}

impl Weather {
    pub fn harms(self, types: super::Types) -> bool {
        use super::Type;
        match self {
            Self::Rain | Self::Sun | Self::Snow => false,
            Self::Sandstorm => types.is_disjoint(Type::Rock | Type::Ground | Type::Steel),
            Self::Hail => !types.contains(Type::Ice),
        }
    }
}

named_enum! {
    pub enum Room {
        #[strum(serialize = "trick-room")]
        Trick,
        #[strum(serialize = "wonder-room")]
        Wonder,
        #[strum(serialize = "magic-room")]
        Magic,
    }
}

named_enum! {
    /// A cover is an effect that shelters a whole side for some actions.
    pub enum Cover { Reflect, LightScreen, Safeguard, Mist, LuckyChant, Tailwind }
}

impl Cover {
    pub const SCREENS: [Self; 2] = [Self::Reflect, Self::LightScreen];
    /// Defog blows these away.
    pub const CLEARED: [Self; 4] = [Self::Reflect, Self::LightScreen, Self::Safeguard, Self::Mist];
}

named_enum! {
    pub enum Hazard { Spikes, ToxicSpikes, StealthRock, StickyWeb }
}

named_enum! {
    /// A guard is a stance that stops moves until the action ends.
    pub enum Guard {
        Protect,
        Endure,
        KingsShield,
        SpikyShield,
        MatBlock,
        #[strum(serialize = "quick-guard")]
        Quick,
        #[strum(serialize = "wide-guard")]
        Wide,
        CraftyShield,
        /// A barrier stops attacks on its holder, and lets status moves through.
        Barrier,
    }
}

named_enum! {
    /// A hideout is where the user of a two-action move waits.
    pub enum Hideout { Sky, Underground, Underwater, Shadows }
}

named_enum! {
    /// These are the kinds of non-damaging move that the leagues price.
    pub enum CostClass {
        Stat, Status, Short, Upkeep, Long, Room, Protect, Endure, Substitute, Healing, Hazard, PainSplit, Focus,
        /// This class has Leech Seed, Curse and the like, which one league counts as statuses and another as long
        /// effects.
        Lingering,
        Free,
    }
}

/// A cause is a source of damage other than an attack.
#[derive(Debug, Hash, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray, strum::EnumCount)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    SelfHit,
    Burn,
    Poison,
    Toxic,
    Recoil,
    Curse,
    LeechSeed,
    Nightmare,
    Binding,
    Sandstorm,
    Hail,
    Spikes,
    StealthRock,
    SpikyShield,
    Crash,
    Item,
    OwnMove,
    PainSplit,
    PerishSong,
    DestinyBond,
    Ability,
    FoeItem,
    /// The damage comes from a mark, or from a side effect of another Pokémon's move.
    Condition,
}

impl Cause {
    /// These causes are neither a blow nor a price that was knowingly paid.
    pub const INDIRECT: EnumSet<Self> = enum_set!(
        Self::Burn
            | Self::Poison
            | Self::Toxic
            | Self::Recoil
            | Self::Curse
            | Self::LeechSeed
            | Self::Nightmare
            | Self::Binding
            | Self::Sandstorm
            | Self::Hail
            | Self::Spikes
            | Self::StealthRock
            | Self::SpikyShield
            | Self::Crash
            | Self::Item
            | Self::Ability
            | Self::FoeItem
            | Self::Condition
    );
}
