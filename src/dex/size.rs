//! A size is one of the games' fractions or factors, which a league may scale in its own way.
//!
//! The data writes it in braces, as `{1.5}` or `{hustle_accuracy=0.8}`, and that makes it a rule key with an origin.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Dex;
use crate::files::names::named_enum;
use crate::ratio::Ratio;

/// A rule set's own values are kept by key.
pub type Overrides = BTreeMap<String, Ratio>;

named_enum! {
    /// A table is also the section of its sizes' keys.
    pub enum Table { Moves, Abilities, Items, Conditions }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Factor,
    Share,
    Percent,
    PercentARound,
    Stages,
    StageFactor,
    Domains,
    Damage,
    /// A bonus is flat, and may be negative.
    Bonus,
    Priority,
    Actions,
    Times,
}

impl Unit {
    pub fn range(self) -> (i64, i64) {
        match self {
            Self::Factor => (0, 4),
            Self::Share => (0, 1),
            Self::Percent | Self::PercentARound => (0, 100),
            Self::Stages => (0, 6),
            Self::StageFactor => (-2, 2),
            Self::Domains => (0, 9),
            Self::Damage => (0, 50),
            Self::Bonus => (-50, 50),
            Self::Priority => (-7, 7),
            Self::Actions => (1, 250),
            Self::Times => (1, 3),
        }
    }

    pub fn is_whole(self) -> bool {
        !matches!(self, Self::Factor | Self::Share | Self::Bonus)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Factor | Self::StageFactor | Self::Times => "factor",
            Self::Share => "share",
            Self::Percent => "percent",
            Self::PercentARound => "percent of full health a round",
            Self::Stages => "stages",
            Self::Domains => "domains",
            Self::Damage | Self::Bonus => "damage",
            Self::Priority => "priority",
            Self::Actions => "actions",
        }
    }
}

/// A size is one pair of braces in one entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size {
    pub key: String,
    pub unit: Unit,
    /// This is the data's own value, whatever the rule set makes of it.
    pub default: Ratio,
    /// The clause has `N` in the size's place.
    pub clause: String,
}

/// A size key describes a rule key, from every size of that name.
pub struct SizeKey {
    pub table: Table,
    pub size: Size,
    pub entries: Vec<String>,
    /// The generations do not agree on the value.
    pub varies: bool,
}

/// A size set holds places in `SizeKey::all`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SizeSet([u64; 8]);

impl SizeKey {
    /// Lists the keys in the order of their names.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<SizeKey>> = LazyLock::new(SizeKey::gather);
        &ALL
    }

    pub fn place(key: &str) -> Option<usize> {
        Self::all().binary_search_by(|known| known.size.key.as_str().cmp(key)).ok()
    }

    fn gather() -> Vec<Self> {
        let mut keys = BTreeMap::<String, Self>::new();
        Dex::each_size(|table, entry, size| {
            let new = || Self { table, size: size.clone(), entries: Vec::new(), varies: false };
            let key = keys.entry(size.key.clone()).or_insert_with(new);
            key.varies |= key.size.default != size.default;
            if !key.entries.iter().any(|known| known == entry) {
                key.entries.push(entry.to_owned());
            }
        });
        keys.into_values().collect()
    }
}

impl SizeSet {
    pub fn add(&mut self, key: &str) {
        SizeKey::place(key).into_iter().for_each(|place| self.0[place / 64] |= 1 << (place % 64));
    }

    pub fn contains(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static SizeKey> {
        SizeKey::all().iter().enumerate().filter(|(place, _)| self.contains(*place)).map(|(_, key)| key)
    }
}
