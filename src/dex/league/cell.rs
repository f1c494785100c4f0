//! A cell change is one line that changes one entry, such as `move."Giga Drain".energy = 12`.

use super::plausibility;
use super::rows::plain_header;
use super::{ColumnUnit, Reading, Refusal, Scales, TableKind, Tabled, Units, Unreadable};
use crate::dex::Catalog;
use crate::error::{Findings, Place, Problem};
use crate::files::names::{self, Named};
use crate::files::{Item, Node, says_none};

/// These columns serve only a table.
const NOT_CELLS: [&str; 2] = ["number", "form"];
/// In these columns `none` takes away what the entry has.
const CLEARABLE: [&str; 6] = ["accuracy", "flags", "effects", "energy", "abilities", "hidden_ability"];

#[derive(Clone, Debug)]
pub struct CellChange {
    pub kind: TableKind,
    pub name: String,
    pub column: &'static str,
    pub text: String,
    pub is_assumed: bool,
    pub place: Place,
}

/// The same change is the same rule value, wherever it is written.
impl PartialEq for CellChange {
    fn eq(&self, other: &Self) -> bool {
        self.is_of_same_cell(other) && self.column == other.column && self.text == other.text
    }
}

impl CellChange {
    /// Returns the kind whose cells have keys that begin with this word.
    pub fn kind_of(first_word: &str) -> Option<TableKind> {
        TableKind::every().find(|kind| kind.noun() == first_word)
    }

    /// Reads the value of a key whose first word is the kind's. The name may stand in quotes, and may have points.
    pub fn read(kind: TableKind, key: &str, node: &Node) -> Result<Self, Problem> {
        let rest = key.split_once('.').unwrap_or_default().1;
        let Some((name, column)) = rest.rsplit_once('.') else {
            let example = format!("{}.NAME.{}", kind.noun(), kind.columns()[1][0]);
            return Err(node.place.problem(format!("`{key}` needs an entry and a column, as in `{example}`")));
        };
        let text = match &node.item {
            Item::Text(text) | Item::Number(text) if !text.trim().is_empty() => text.trim().to_owned(),
            Item::Switch(switch) => if *switch { "yes" } else { "no" }.to_owned(),
            _ => return Err(Node { key: key.to_owned(), ..node.clone() }.must_be("a number or some text")),
        };
        let (name, place) = (name.trim().trim_matches(['"', '\'']).to_owned(), node.place.clone());
        names::check_new(&name, &place)?;
        Ok(Self { kind, name, column: column_named(kind, column, &place)?, text, is_assumed: false, place })
    }

    pub fn key(&self) -> String {
        format!("{}.{}.{}", self.kind.noun(), Self::spelled(&self.name), self.column)
    }

    /// Puts one part of a key in quotes, if it needs them.
    pub fn spelled(part: &str) -> String {
        let is_bare = part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        if is_bare { part.to_owned() } else { format!("\"{part}\"") }
    }

    pub fn is_of_same_cell(&self, other: &Self) -> bool {
        (self.kind, self.plain_column()) == (other.kind, other.plain_column()) && names::same(&self.name, &other.name)
    }

    fn plain_column(&self) -> &'static str {
        ColumnUnit::spelled(self.column).map_or(self.column, |(column, _)| column)
    }

    /// A plain column is in the unit that the league's table has for it. Odds are always in percent.
    fn units(&self, of_tables: &Units) -> Units {
        let spelled = ColumnUnit::spelled(self.column).map(|(_, unit)| unit);
        let unit = spelled.or(of_tables.0.get(self.column).copied()).filter(|&unit| unit != ColumnUnit::Fraction);
        Units(unit.map(|unit| (self.plain_column(), unit)).into_iter().collect())
    }

    fn give_to<T: Tabled>(&self, entry: &mut T, units: &Units, scales: &Scales<'_>) -> Result<(), Problem> {
        let (header, column) = (plain_header(self.kind, &self.place), self.plain_column());
        if says_none(&self.text) && !CLEARABLE.contains(&column) {
            return Err(self.place.problem(format!("`{}` cannot be `{}`", self.key(), self.text)));
        }
        let cells = self.kind.columns().iter().map(|it| if it[0] == column { &*self.text } else { "" }).collect();
        let row = header.row(&self.place, &cells);
        let taken = entry.take(column, Reading { kind: self.kind, row, units, scales, unreadable: Unreadable::Refuse });
        entry.standing().mark(column, self.is_assumed);
        taken.map_err(|(Refusal::Unreadable(problem) | Refusal::Idle(problem))| problem)
    }
}

/// In a key, `health` is what a committee means by it. As a heading it has always been the base stat.
fn column_named(kind: TableKind, name: &str, place: &Place) -> Result<&'static str, Problem> {
    let name = if kind == TableKind::Species && names::same(name, "health") { "max_health" } else { name };
    let columns = || kind.columns()[1..].iter().filter(|column| !NOT_CELLS.contains(&column[0]));
    let found = columns().find(|column| column.iter().any(|known| names::same(known, name)));
    found.map(|column| column[0]).ok_or_else(|| names::unknown(place, "column", name, columns().map(|it| it[0])))
}

impl<T: Tabled> Catalog<T> {
    /// Applies some cells of one entry, which is new if they give all that a new one needs.
    pub(super) fn change(
        &mut self,
        cells: &[&CellChange],
        of_tables: &Units,
        scales: &Scales<'_>,
        findings: &mut Findings,
    ) {
        let (first, known) = (cells[0], self.get(&cells[0].name).cloned());
        let mut entry = known.as_deref().cloned().unwrap_or_else(|| T::blank(&first.name));
        let taken: Vec<&str> = cells.iter().map(|cell| cell.plain_column()).collect();
        // One line is far likelier a misspelling than a new entry.
        if known.is_none() && (taken.len() == 1 || first.kind == TableKind::Types) {
            let problem = names::unknown(&first.place, self.kind(), &first.name, self.names());
            let is_new_perk = taken == ["effects"] && matches!(first.kind, TableKind::Abilities | TableKind::Items);
            if !is_new_perk || names::close(&first.name, self.names()).is_some() {
                return findings.error(problem);
            }
            findings
                .warn(Problem { message: format!("`{}` is added as a new {}", first.name, self.kind()), ..problem });
        }
        for cell in cells {
            let units = cell.units(of_tables);
            plausibility::warn_of_cell(self, cell, (cell.plain_column(), &units), scales, findings);
            findings.keep(cell.give_to(&mut entry, &units, scales));
        }
        if let (None, Err(lacking)) = (&known, entry.clone().complete(&taken)) {
            let problem = names::unknown(&first.place, self.kind(), &first.name, self.names());
            return findings
                .error(Problem { message: format!("{}; a new one needs `{lacking}`", problem.message), ..problem });
        }
        if known.is_none() {
            _ = entry.complete(&taken);
        }
        self.insert(entry.name().to_string(), || entry);
    }
}
