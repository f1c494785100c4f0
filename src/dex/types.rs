//! The type chart says how each attacking type fares against each defending one.

use enumset::{EnumSet, EnumSetType};
use strum::{EnumCount, VariantNames};

use super::embedded::Embedded;
use super::{Condition, Conditions};
use crate::error::Problem;
use crate::files::names::Named;
use crate::files::{Column, Row};

#[derive(
    Debug,
    Hash,
    PartialOrd,
    Ord,
    EnumSetType,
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
    /// The steps are the weaknesses minus the resistances.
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

/// For each attacking type, the chart has the types that are weak to it, resist it and are immune to it.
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
    pub(super) fn built_in(generation: u8) -> Self {
        let table = Embedded::new("type-chart.csv", include_str!("../../data/type-chart.csv"), COLUMNS);
        let mut chart = Self { generation, ..Self::default() };
        for line in table.lines_in_force(generation) {
            table.read(line, |row| chart.add_attack(row));
        }
        chart
    }

    fn add_attack(&mut self, row: Row<'_>) -> Result<(), Problem> {
        let attack = Type::read(row.require("attack")?, "type", row.place)? as usize;
        for (defender, name) in Type::every().zip(Type::VARIANTS) {
            match row.require(name)? {
                "2" => self.weak[attack] |= defender,
                "0.5" => self.resistant[attack] |= defender,
                "0" => self.immune[attack] |= defender,
                _ => {}
            }
        }
        Ok(())
    }

    pub fn against(&self, attack: Type, defender: Types) -> Effectiveness {
        let among = |types: &[Types; Type::COUNT]| (types[attack as usize] & defender).len() as i8;
        match among(&self.immune) {
            0 => Effectiveness::Steps(among(&self.weak) - among(&self.resistant)),
            _ => Effectiveness::Immune,
        }
    }

    /// Returns the conditions that cannot take hold of a Pokémon of these types.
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

    /// Says whether nothing can keep a Pokémon of these types from switching out.
    pub fn slips_away(&self, types: Types) -> bool {
        self.immunities(types).contains(Condition::Trap)
    }

    pub fn shrugs_off_powder(&self, types: Types) -> bool {
        self.generation >= 6 && types.contains(Type::Grass)
    }
}
