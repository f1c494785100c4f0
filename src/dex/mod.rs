//! The dex holds the games' facts: species, moves, abilities, items, natures and the type chart, by generation.

mod catalog;
mod condition;
mod effect;
mod embedded;
mod entry;
mod hook;
mod kinds;
mod league;
mod marks;
mod mention;
mod modifier;
mod movepools;
mod moves;
mod notation;
mod perks;
mod predicate;
mod size;
mod species;
#[cfg(test)]
mod tests;
mod types;

use std::sync::{Arc, LazyLock, OnceLock};

pub use catalog::Catalog;
pub use condition::{Condition, Conditions};
pub use effect::*;
pub use entry::{Clause, Entry, EntryFlag, ItemFacts, Owner, Value};
pub use hook::{Argument, Hook, Hooks, Role, Scene};
pub use kinds::*;
pub use league::{
    CellChange, ColumnUnit, Layer, Omission, Outcome, Reason, Scales, Standing, TableKind, TableSpec, Unreadable,
};
pub use marks::{MarkData, MarkId, Site};
pub use mention::Mention;
pub use modifier::{FixedDamage, MoveModifier, PowerScale};
pub use moves::{MoveData, MoveFlag, OwnPower, first_generation_of_move};
#[cfg(test)]
pub use notation::Notation;
pub use predicate::{Circumstance, Fact, Party, Predicate, Quality, Setting, Status, Test, Tier};
pub use size::{Overrides, Size, SizeKey, SizeSet, Table, Unit};
pub use species::{Nature, Species};
pub use types::{Effectiveness, Type, TypeChart, Types};

pub const GENERATIONS: std::ops::RangeInclusive<u8> = 5..=9;

type Marks = LazyLock<Vec<MarkData>, Box<dyn FnOnce() -> Vec<MarkData> + Send>>;

/// Each catalog is shared, since a league seldom changes more than one.
#[derive(Clone, Debug)]
pub struct Dex {
    pub species: Arc<Catalog<Species>>,
    pub moves: Arc<Catalog<MoveData>>,
    pub abilities: Arc<Catalog<Entry>>,
    pub items: Arc<Catalog<Entry>>,
    pub types: Arc<Catalog<Entry>>,
    pub natures: Arc<Catalog<Nature>>,
    marks: Arc<Marks>,
    pub chart: TypeChart,
    generation: u8,
    /// The league's own tables of species have rows for these.
    pub tabled_species: Arc<Vec<String>>,
}

impl Dex {
    /// Returns the data of one generation. What is newer comes from the first generation that has it.
    pub fn of_generation(generation: u8) -> Arc<Self> {
        static LOADED: [OnceLock<Arc<Dex>>; 5] = [const { OnceLock::new() }; 5];
        LOADED[usize::from(generation - GENERATIONS.start())].get_or_init(|| Arc::new(Self::load(generation))).clone()
    }

    fn load(generation: u8) -> Self {
        let none = Arc::default();
        Self {
            species: species::built_in(generation).into(),
            moves: moves::built_in(generation, &none).into(),
            abilities: perks::built_in(Table::Abilities, generation, &none).into(),
            items: perks::built_in(Table::Items, generation, &none).into(),
            types: league::type_perks().into(),
            natures: species::natures().into(),
            marks: Self::marks(generation, none),
            chart: TypeChart::built_in(generation),
            generation,
            tabled_species: Arc::default(),
        }
    }

    fn marks(generation: u8, overrides: Arc<Overrides>) -> Arc<Marks> {
        let lines = move || marks::TABLE.lines_in_force(generation).into_iter();
        Arc::new(LazyLock::new(Box::new(move || lines().map(|line| marks::read(line, &overrides)).collect())))
    }

    /// Reads one table afresh, with a rule set's own sizes.
    pub fn resize(&mut self, table: Table, generation: u8, overrides: &Arc<Overrides>) {
        match table {
            Table::Moves => self.moves = moves::built_in(generation, overrides).into(),
            Table::Abilities => self.abilities = perks::built_in(table, generation, overrides).into(),
            Table::Items => self.items = perks::built_in(table, generation, overrides).into(),
            Table::Conditions => self.marks = Self::marks(generation, overrides.clone()),
        }
    }

    pub fn perks_of(&self, types: Types) -> Vec<Arc<Entry>> {
        let perks = types.iter().filter_map(|kind| self.types.get(&kind.to_string()));
        perks.filter(|entry| !entry.clauses.is_empty() || !entry.standing.assumed.is_empty()).cloned().collect()
    }

    pub fn mark(&self, id: MarkId) -> &MarkData {
        &self.marks[usize::from(id.0)]
    }

    /// Shows each size of every generation, with its table and the name of its entry.
    fn each_size(mut see: impl FnMut(Table, &str, &Size)) {
        let none = Overrides::new();
        let mut show = |table, entry: &Entry| entry.sizes.iter().for_each(|size| see(table, &entry.name, size));
        for line in moves::FACTS.lines().filter(embedded::Line::has_size) {
            show(Table::Moves, &moves::read_built_in(line, None, &none).entry);
        }
        for line in moves::EFFECTS.lines().filter(embedded::Line::has_size) {
            let mut data = MoveData::blank(line.name, Type::Normal, Category::Status);
            moves::add_effects(line, &none, &mut data);
            show(Table::Moves, &data.entry);
        }
        for (table, rows) in [(Table::Abilities, &*perks::ABILITIES), (Table::Items, &*perks::ITEMS)] {
            for line in rows.lines().filter(embedded::Line::has_size) {
                let mut entry = Entry::named(line.name);
                perks::add_effects(table, rows, line, &none, &mut entry);
                show(table, &entry);
            }
        }
        for line in marks::TABLE.lines().filter(embedded::Line::has_size) {
            show(Table::Conditions, &marks::read(line, &none).entry);
        }
    }
}
