//! Abilities and held items are perks, described over one set of mechanisms. Their sizes are rule values.

use std::sync::Arc;

use super::embedded::Embedded;
use super::notation::Notation;
use super::{Catalog, Category, Conditions, Predicate, Stat, Type};
use crate::error::Problem;
use crate::files::Row;
use crate::files::names::named_enum;

named_enum! {
    pub enum PerkKind { Ability, Item }
}

/// A size names the rule key that holds a perk's strength.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Size(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Perk {
    /// The size is a factor on the holder's attacks, of one category or both.
    Power(Size, Option<Category>, Predicate),
    Accuracy(Size, Predicate),
    /// This much damage is taken off each attack on the holder.
    Armour(Size),
    CritDomains(Size),
    /// The size is a factor on the odds of the holder's secondary effects.
    SecondaryOdds(Size),
    /// Sleep wears off this many times faster.
    WakesEarly(Size),
    /// The holder regains this much health each round.
    Regenerates(Size),
    /// A share of the damage of each attack comes back on the holder.
    Backlash(Size),
    /// The holder lowers a stat of each foe on entering the field.
    LowersOnEntry(Stat, Size),
    Immune(Conditions),
    ImmuneToType(Type),
    /// The perk ends one of these at once, and is used up.
    CuresOnce(Conditions),
    HeavyCrits,
    NoCritsTaken,
    NoSecondaries,
    MostHits,
    IgnoresBurn,
    /// The holder survives any one hit taken at full health.
    SurvivesAtFullHealth,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerkData {
    pub name: Arc<str>,
    pub perks: Vec<Perk>,
    /// The perks were read from this notation.
    pub notation: String,
}

impl Perk {
    pub fn size(&self) -> Option<&Size> {
        use Perk::*;
        match self {
            Power(size, ..) | Accuracy(size, _) | LowersOnEntry(_, size) | Armour(size) | CritDomains(size) => {
                Some(size)
            }
            SecondaryOdds(size) | WakesEarly(size) | Regenerates(size) | Backlash(size) => Some(size),
            _ => None,
        }
    }

    fn read(clause: &str, notation: Notation<'_>) -> Result<Self, Problem> {
        let words: Vec<&str> = clause.split_whitespace().collect();
        let (words, when) = notation.split_predicate(&words)?;
        let size = |key: &str| Size(key.to_owned());
        Ok(match *words {
            ["power", key] => Self::Power(size(key), None, when),
            ["physical-power", key] => Self::Power(size(key), Some(Category::Physical), when),
            ["accuracy", key] => Self::Accuracy(size(key), when),
            ["armour", key] => Self::Armour(size(key)),
            ["crit-domains", key] => Self::CritDomains(size(key)),
            ["secondary-odds", key] => Self::SecondaryOdds(size(key)),
            ["wakes-early", key] => Self::WakesEarly(size(key)),
            ["regenerates", key] => Self::Regenerates(size(key)),
            ["backlash", key] => Self::Backlash(size(key)),
            ["daunts", stat, key] => Self::LowersOnEntry(notation.named(stat, "stat")?, size(key)),
            ["immune", conditions] => Self::Immune(notation.conditions(conditions)?),
            ["immune-to-type", kind] => Self::ImmuneToType(notation.named(kind, "type")?),
            ["cures-once", conditions] => Self::CuresOnce(notation.conditions(conditions)?),
            ["heavy-crits"] => Self::HeavyCrits,
            ["no-crits-taken"] => Self::NoCritsTaken,
            ["no-secondaries"] => Self::NoSecondaries,
            ["most-hits"] => Self::MostHits,
            ["ignores-burn"] => Self::IgnoresBurn,
            ["stands-firm"] => Self::SurvivesAtFullHealth,
            _ => return Err(notation.unreadable(words)),
        })
    }
}

impl PerkData {
    fn from_row(row: Row<'_>) -> Result<Self, Problem> {
        let notation = row.require("effects")?;
        let perks = notation.split(';').map(|clause| Perk::read(clause, Notation { place: row.place }));
        Ok(Self {
            name: row.require("name")?.into(),
            perks: perks.collect::<Result<_, _>>()?,
            notation: notation.into(),
        })
    }
}

pub fn built_in(kind: PerkKind) -> Catalog<PerkData> {
    let (label, text) = match kind {
        PerkKind::Ability => ("ability", include_str!("../../data/abilities.csv")),
        PerkKind::Item => ("item", include_str!("../../data/items.csv")),
    };
    let (table, mut catalog) = (Arc::new(Embedded::new(label, text, &[&["name"], &["effects"]])), Catalog::new(label));
    for line in table.lines() {
        let table = table.clone();
        catalog.insert(line.name, move || table.read(line, PerkData::from_row));
    }
    catalog
}
