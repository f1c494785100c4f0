//! The dex holds the games' facts: species, moves, abilities, items, natures and the type chart, by generation.

mod catalog;
mod condition;
mod effect;
mod embedded;
mod kinds;
mod moves;
mod notation;
mod perks;
mod species;
#[cfg(test)]
mod tests;
mod types;

use std::sync::{Arc, OnceLock};

pub use catalog::Catalog;
pub use condition::{Condition, Conditions};
pub use effect::*;
pub use kinds::*;
pub use moves::{COLUMNS as MOVE_COLUMNS, MoveData, MoveFlag};
pub use perks::{Perk, PerkData, PerkKind, Size};
pub use species::{COLUMNS as SPECIES_COLUMNS, Nature, Species};
pub use types::{Effectiveness, Type, TypeChart, Types};

pub const GENERATIONS: std::ops::RangeInclusive<u8> = 5..=9;

#[derive(Clone, Debug)]
pub struct Dex {
    pub species: Catalog<Species>,
    pub moves: Catalog<MoveData>,
    pub abilities: Catalog<PerkData>,
    pub items: Catalog<PerkData>,
    pub natures: Catalog<Nature>,
    pub chart: TypeChart,
}

impl Dex {
    /// Returns the data of one generation. What is newer comes from the first generation that has it.
    pub fn of_generation(generation: u8) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Dex>>; 5] = [const { OnceLock::new() }; 5];
        LOADED[usize::from(generation - GENERATIONS.start())].get_or_init(|| Arc::new(Self::load(generation))).clone()
    }

    fn load(generation: u8) -> Self {
        Self {
            species: species::built_in(generation),
            moves: moves::built_in(generation),
            abilities: perks::built_in(PerkKind::Ability),
            items: perks::built_in(PerkKind::Item),
            natures: species::natures(),
            chart: TypeChart::built_in(generation),
        }
    }
}
