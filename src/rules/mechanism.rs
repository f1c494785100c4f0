//! Mechanisms are the parts of the rules that a given battle may never touch.

use enumset::{EnumSet, EnumSetType};

use crate::dex::{Condition, Conditions, SizeSet};
use crate::error::{Place, Problem};
use crate::files::names::Named;

#[derive(Debug, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mechanism {
    Priority,
    MultiHit,
    Stages,
    Chill,
    Exp,
    Natures,
    Perks,
    Statuses,
    Relief,
    ResidualDice,
    Screens,
    Weather,
    Rooms,
    Guards,
    Healing,
    Hazards,
    FixedDamage,
    TwoActions,
    /// This stands for any move outside the common mechanisms.
    OtherMoves,
    D20,
    Teams,
    MultiBattle,
}

/// A need is what a rule key must find in a battle in order to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Mechanism(Mechanism),
    Condition(Condition),
    /// The key is the size at this place in `SizeKey::all`.
    Size(usize),
}

impl Need {
    pub(super) fn read(name: &str, place: &Place) -> Result<Self, Problem> {
        match Condition::find(name) {
            Some(condition) => Ok(Self::Condition(condition)),
            None => Mechanism::read(name, "mechanism", place).map(Self::Mechanism),
        }
    }
}

/// This set holds everything that can come about in a matchup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mechanisms {
    pub mechanisms: EnumSet<Mechanism>,
    pub conditions: Conditions,
    pub sizes: SizeSet,
}

impl Mechanisms {
    pub fn meets(self, need: Need) -> bool {
        match need {
            Need::Mechanism(mechanism) => self.mechanisms.contains(mechanism),
            Need::Condition(condition) => self.conditions.contains(condition),
            Need::Size(place) => self.sizes.contains(place),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            mechanisms: self.mechanisms | other.mechanisms,
            conditions: self.conditions | other.conditions,
            sizes: self.sizes.and(other.sizes),
        }
    }
}
