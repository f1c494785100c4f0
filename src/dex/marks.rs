//! A mark is a condition that `data/conditions.csv` defines, on a Pokémon, a slot, a side or the field.
//! The statuses that the leagues write rules for are `Condition`s instead.

use std::sync::LazyLock;

use super::embedded::{Embedded, Line};
use super::notation::Notation;
use super::{Entry, Overrides, Table};
use crate::error::{Place, Problem};
use crate::files::names::{self, named_enum};

named_enum! {
    /// A site is what a mark lies on. The field has one terrain at a time.
    pub enum Site { Pokemon, Slot, Side, Field, Terrain }
}

/// A mark's id is the same in every generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MarkId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkData {
    pub entry: Entry,
    pub site: Site,
    /// The mark lasts this many actions, the first included, or until something ends it.
    pub lasts: Option<u8>,
    /// Each time that it is given again, its level rises, up to this.
    pub stacks: u8,
    /// Giving it again starts its time afresh.
    pub renews: bool,
    /// Baton Pass hands it on.
    pub passes: bool,
    /// It ends when its source leaves the field.
    pub tied: bool,
}

pub(super) static TABLE: LazyLock<Embedded> = LazyLock::new(|| {
    const COLUMNS: &[crate::files::Column] = &[&["name"], &["generation"], &["place"], &["effects"]];
    Embedded::new("conditions.csv", include_str!("../../data/conditions.csv"), COLUMNS)
});
static NAMES: LazyLock<Vec<&'static str>> =
    LazyLock::new(|| TABLE.lines_in_force(0).iter().map(|line| line.name).collect());

impl MarkId {
    pub fn find(word: &str) -> Option<Self> {
        NAMES.iter().position(|name| names::same(name, word)).map(|place| Self(place as u8))
    }

    pub fn read(word: &str, place: &Place) -> Result<Self, Problem> {
        Self::find(word).ok_or_else(|| names::unknown(place, "mark", word, Self::names()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().copied()
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// The engine itself puts this mark on the slot that a delayed attack will strike.
    pub fn of_delayed_attack() -> Self {
        Self::find("future-attack").expect("the table has it")
    }

    /// The engine itself puts this mark on a Pokémon that is pursued as it leaves.
    pub fn of_leaving() -> Self {
        Self::find("leaving").expect("the table has it")
    }
}

pub(super) fn read(line: Line, overrides: &Overrides) -> MarkData {
    TABLE.read(line, |row| {
        let site = row.choice("place")?.ok_or_else(|| row.missing("place"))?;
        let entry = Entry::named(line.name);
        let mut data = MarkData { entry, site, lasts: None, stacks: 1, renews: false, passes: false, tied: false };
        let notation = Notation::built_in(row.place, Table::Conditions, line.name, overrides);
        notation.apply_to_mark(row.text("effects").unwrap_or_default(), &mut data)?;
        Ok(data)
    })
}
