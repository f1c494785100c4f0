//! Types and the type chart.

use enumset::{EnumSet, EnumSetType};
use strum::EnumCount;

use super::{Condition, Conditions};
use crate::error::Problem;
use crate::files::Column;
use crate::files::names::Named;

#[derive(
    Debug,
    Hash,
    PartialOrd,
    Ord,
    EnumSetType,
    serde::Deserialize,
    strum::Display,
    strum::VariantNames,
    strum::VariantArray,
    strum::EnumCount,
)]
pub enum Type {
    Bug,
    Dark,
    Dragon,
    Electric,
    Fairy,
    Fighting,
    Fire,
    Flying,
    Ghost,
    Grass,
    Ground,
    Ice,
    Normal,
    Poison,
    Psychic,
    Rock,
    Steel,
    Water,
}

pub type Types = EnumSet<Type>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effectiveness {
    Immune,
    /// Weaknesses minus resistances.
    Steps(i8),
}

impl Effectiveness {
    pub const NEUTRAL: Self = Self::Steps(0);

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Steps(a), Self::Steps(b)) => Self::Steps(a + b),
            _ => Self::Immune,
        }
    }
}

/// For each attacking type, the types that are weak to it, resist it and are immune to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeChart {
    weak: [Types; Type::COUNT],
    resistant: [Types; Type::COUNT],
    immune: [Types; Type::COUNT],
    generation: u8,
}

#[rustfmt::skip]
const COLUMNS: &[Column] = &[
    &["attack"], &["generation"], &["Bug"], &["Dark"], &["Dragon"], &["Electric"], &["Fairy"], &["Fighting"], &["Fire"],
    &["Flying"], &["Ghost"], &["Grass"], &["Ground"], &["Ice"], &["Normal"], &["Poison"], &["Psychic"], &["Rock"],
    &["Steel"], &["Water"],
];

impl TypeChart {
    pub(super) fn built_in(generation: u8) -> Result<Self, Problem> {
        let table = super::embedded("type-chart.csv", include_str!("../../data/type-chart.csv"), COLUMNS);
        let mut chart = Self { generation, ..Self::default() };
        for row in super::rows_in_force(&table, "attack", generation) {
            let attack = Type::read(row.require("attack")?, "type", row.place)? as usize;
            let marked = |factor| Type::every().filter(|kind| row.raw(&kind.to_string()) == Some(factor)).collect();
            (chart.weak[attack], chart.resistant[attack], chart.immune[attack]) =
                (marked("2"), marked("0.5"), marked("0"));
        }
        Ok(chart)
    }

    pub fn against(&self, attack: Type, defender: Types) -> Effectiveness {
        let among = |types: &[Types; Type::COUNT]| (types[attack as usize] & defender).len() as i8;
        match among(&self.immune) {
            0 => Effectiveness::Steps(among(&self.weak) - among(&self.resistant)),
            _ => Effectiveness::Immune,
        }
    }

    /// The conditions that cannot take hold of a Pokémon of these types.
    pub fn immunities(&self, types: Types) -> Conditions {
        let of = |kind| match kind {
            Type::Fire => Condition::Burn.into(),
            Type::Ice => Condition::Freeze.into(),
            Type::Poison | Type::Steel => Condition::Poison | Condition::Toxic,
            Type::Grass => Condition::LeechSeed.into(),
            Type::Electric if self.generation >= 6 => Condition::Paralysis.into(),
            Type::Ghost if self.generation >= 6 => Condition::Trap.into(),
            _ => Conditions::empty(),
        };
        types.iter().fold(Conditions::empty(), |all, kind| all | of(kind))
    }

    pub fn shrugs_off_powder(&self, types: Types) -> bool {
        self.generation >= 6 && types.contains(Type::Grass)
    }
}
