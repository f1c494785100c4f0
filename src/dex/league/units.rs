//! A column of numbers has a unit, which the rule set's scales turn into the games' own.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::dex::Species;
use crate::expression::Names;
use crate::files::names::named_enum;

named_enum! {
    pub enum ColumnUnit { Power, Bap, Percent, Fraction, Base, Points, Rank, Kg, Class }
}

/// Each of these names means a plain column in a unit.
const SPELLINGS: [(&str, &str, ColumnUnit); 7] = [
    ("bap", "power", ColumnUnit::Bap),
    ("max_health", "hp", ColumnUnit::Points),
    ("atk_rank", "atk", ColumnUnit::Rank),
    ("def_rank", "def", ColumnUnit::Rank),
    ("spa_rank", "spa", ColumnUnit::Rank),
    ("spd_rank", "spd", ColumnUnit::Rank),
    ("weight_class", "weight", ColumnUnit::Class),
];

impl ColumnUnit {
    /// Lists the units that a column can be in. The first is the games', and holds where none is stated.
    pub fn of_column(column: &str) -> &'static [Self] {
        match column {
            "power" => &[Self::Power, Self::Bap],
            "accuracy" | "chance" | "percentage" => &[Self::Percent, Self::Fraction],
            "hp" => &[Self::Base, Self::Points],
            "atk" | "def" | "spa" | "spd" => &[Self::Base, Self::Rank],
            "spe" => &[Self::Base],
            "weight" => &[Self::Kg, Self::Class],
            _ => &[],
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Power => "the games' power",
            Self::Bap => "BAP",
            Self::Percent => "percentages",
            Self::Fraction => "fractions of 1",
            Self::Base => "base stats",
            Self::Points => "health in points",
            Self::Rank => "ranks",
            Self::Kg => "kilograms",
            Self::Class => "weight classes",
        }
    }

    /// Returns the plain column and the unit that a name such as `bap` stands for.
    pub fn spelled(name: &str) -> Option<(&'static str, Self)> {
        SPELLINGS.into_iter().find(|it| it.0 == name).map(|(_, column, unit)| (column, unit))
    }

    /// Returns the name that means a column in this unit, if one does.
    pub fn spelling(self, column: &str) -> Option<&'static str> {
        SPELLINGS.into_iter().find(|it| (it.1, it.2) == (column, self)).map(|it| it.0)
    }
}

/// These are the units that have been stated, by column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units(pub BTreeMap<&'static str, ColumnUnit>);

impl Units {
    pub fn of(&self, column: &str) -> Option<ColumnUnit> {
        self.0.get(column).or(ColumnUnit::of_column(column).first()).copied()
    }
}

/// The scales are all that a rule set says about the numbers of its tables.
pub struct Scales<'a> {
    pub power_per_bap: u16,
    /// These are the upper bounds of the ranks, and of the weight classes in tenths of a kilogram.
    pub ranks: Vec<u32>,
    pub classes: Vec<u32>,
    /// This gives a species' full health.
    pub health: &'a dyn Fn(&Species) -> u16,
    /// This names the rule that leaves a column in a unit without effect.
    pub obstacle: &'a dyn Fn(&str, Option<ColumnUnit>) -> Option<String>,
    pub names: &'a dyn Names,
}

/// Returns the number, from 1, of the band that a value falls in.
pub fn band_of(bounds: &[u32], value: u32) -> u32 {
    1 + bounds.iter().filter(|&&bound| bound < value).count() as u32
}

fn band(bounds: &[u32], number: u32) -> RangeInclusive<u32> {
    let low = bounds[..number as usize - 1].last().map_or(0, |below| below + 1);
    low..=bounds.get(number as usize - 1).copied().unwrap_or(u32::MAX)
}

/// Returns the value of a band that is nearest to a known one, so that what goes by base stats or kilograms agrees with
/// a rank or a class. A new entry has 0, and gets the band's middle.
pub fn moved_into_band(bounds: &[u32], number: u32, known: u32) -> u32 {
    let (low, high) = band(bounds, number).into_inner();
    match known {
        0 if high == u32::MAX => low,
        0 => (low + high).div_ceil(2),
        _ => known.min(high).max(low),
    }
}
