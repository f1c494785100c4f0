//! A league lays its own tables and single cells over the games' data, and then its bans. A later layer wins.

mod bans;
mod cell;
mod movepools;
mod moves;
mod omission;
mod perks;
mod plausibility;
mod rows;
mod spec;
mod species;
#[cfg(test)]
mod tests;
mod units;

use std::sync::Arc;

pub use cell::CellChange;
pub use omission::{Omission, Reason, Standing};
pub use plausibility::Sample;
pub use rows::Outcome;
pub use spec::{TableSpec, Unreadable};
pub use units::{ColumnUnit, Scales, Units};

use super::{Catalog, Dex, Entry, MoveData, Species};
use crate::error::{Findings, Problem};
use crate::files::names::named_enum;
use crate::files::{Column, Row};

named_enum! {
    /// A table's kind is also its key under `tables`.
    pub enum TableKind { Moves, Species, Abilities, Items, Types, Movepools }
}

impl TableKind {
    /// The first column names the entry, and is also the first word of a cell's key, as in `move.Surf.power`.
    pub fn columns(self) -> &'static [Column] {
        match self {
            Self::Moves => moves::COLUMNS,
            Self::Species => species::COLUMNS,
            Self::Abilities => &[&["ability", "name", "item"], &["effects"]],
            Self::Items => &[&["item", "name", "ability"], &["effects"]],
            Self::Types => &[&["type", "name"], &["effects"]],
            Self::Movepools => &[&["species", "name", "pokemon"], &["moves", "move", "movepool", "learnset"]],
        }
    }

    pub fn noun(self) -> &'static str {
        self.columns()[0][0]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Layer {
    Table(Arc<TableSpec>),
    Cell(Arc<CellChange>),
}

impl std::fmt::Display for Layer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Table(spec) => f.write_str(&spec.source.place.source),
            Self::Cell(cell) => write!(f, "{} = {}", cell.key(), cell.text),
        }
    }
}

/// A refusal says why an entry did not take a cell.
pub(crate) enum Refusal {
    Unreadable(Problem),
    /// The cell could be read, and would not be played.
    Idle(Problem),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Unreadable(problem)
    }
}

/// A reading is one row, with all that its cells are read by. Its units have put each cell in its plain column.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    kind: TableKind,
    row: Row<'a>,
    units: &'a Units,
    scales: &'a Scales<'a>,
    unreadable: Unreadable,
}

/// A tabled entry is one that a league's row can change or add.
pub(crate) trait Tabled: Clone + Send + 'static {
    fn name(&self) -> &Arc<str>;

    fn standing(&mut self) -> &mut Standing;

    fn blank(name: &str) -> Self;

    /// Takes one filled cell, or changes nothing.
    fn take(&mut self, column: &str, reading: Reading<'_>) -> Result<(), Refusal>;

    /// Completes a new entry that has taken the cells of these columns, or names a column that it lacks.
    fn complete(&mut self, taken: &[&str]) -> Result<(), &'static str>;

    /// Returns a column's present value in a unit, or the usual one for an entry that is new.
    fn in_unit(_: Option<&Self>, _column: &str, _: ColumnUnit, _: &Scales<'_>) -> Option<f64> {
        None
    }
}

impl Dex {
    /// Applies the layers of one kind in order, and says what became of each table's rows.
    pub fn lay(
        &mut self,
        kind: TableKind,
        layers: &[Layer],
        scales: &Scales<'_>,
        findings: &mut Findings,
    ) -> Vec<Outcome> {
        match kind {
            _ if layers.is_empty() => Vec::new(),
            TableKind::Moves => Arc::make_mut(&mut self.moves).lay(kind, layers, scales, findings),
            TableKind::Species => {
                let outcomes = Arc::make_mut(&mut self.species).lay(kind, layers, scales, findings);
                Arc::make_mut(&mut self.tabled_species).extend(outcomes.iter().flat_map(|it| it.named.clone()));
                outcomes
            }
            TableKind::Abilities => Arc::make_mut(&mut self.abilities).lay(kind, layers, scales, findings),
            TableKind::Items => Arc::make_mut(&mut self.items).lay(kind, layers, scales, findings),
            TableKind::Types => Arc::make_mut(&mut self.types).lay(kind, layers, scales, findings),
            TableKind::Movepools => layers.iter().filter_map(|it| self.lay_movepools(it, findings)).collect(),
        }
    }

    /// Returns the name under which the dex has an entry.
    pub fn known_name(&self, kind: TableKind, name: &str) -> Option<&str> {
        match kind {
            TableKind::Moves => self.moves.own_name(name),
            TableKind::Species | TableKind::Movepools => self.species.own_name(name),
            TableKind::Abilities => self.abilities.own_name(name),
            TableKind::Items => self.items.own_name(name),
            TableKind::Types => self.types.own_name(name),
        }
    }

    /// Pairs each of a column's numbers with what its entry now has there, in every unit that the column can be in.
    pub fn sample<'c>(
        &self,
        kind: TableKind,
        column: &str,
        cells: impl Iterator<Item = (&'c str, &'c str)>,
        scales: &Scales<'_>,
    ) -> Sample {
        match kind {
            TableKind::Moves => Sample::of::<MoveData>(&self.moves, column, cells, scales),
            _ => Sample::of::<Species>(&self.species, column, cells, scales),
        }
    }
}

/// A type's entry is the perk of all Pokémon of that type, which in the games is nothing.
pub(super) fn type_perks() -> Catalog<Entry> {
    use crate::files::names::Named;
    let mut perks = Catalog::new("type");
    for name in super::Type::every().map(|kind| kind.to_string()) {
        perks.insert(name.clone(), move || Entry::named(&name));
    }
    perks
}
