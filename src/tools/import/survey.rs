//! A survey tells what kind of table a sheet is, by the names in it and by its headings.

use std::collections::{BTreeMap, BTreeSet};

use csv::StringRecord;

use crate::dex::{Dex, TableKind, TableSpec, Unreadable};
use crate::files::names::{self, Named};
use crate::files::{ROWS_ABOVE_HEADER, Source, first_rows, is_in_pounds, split_unit};

const ROWS_SURVEYED: usize = 10_000;
const COLUMNS_SURVEYED: usize = 60;
/// A column holds a kind's names if one in this many is known. A league may have many of its own.
const ONE_KNOWN_IN: usize = 4;
/// A table without a known name needs this many known headings.
const HEADINGS_OF_A_NEW_TABLE: usize = 4;
/// These headings are too loose to be read unasked, and are good enough to propose.
const PROSE: [&str; 3] = ["effect", "description", "details"];

/// A find is one table in a sheet, with the rows below its header.
pub struct Find {
    pub kind: TableKind,
    pub spec: TableSpec,
    pub headings: StringRecord,
    pub rows: Vec<StringRecord>,
    known_names: usize,
}

/// A sheet is one kind of table, but one of species may have their movepools too.
pub fn survey(source: &Source, dex: &Dex) -> Vec<Find> {
    let rows = first_rows(source, ROWS_SURVEYED);
    let finds = TableKind::every().filter_map(|kind| Find::of(kind, source, &rows, dex));
    let (pools, others): (Vec<_>, Vec<_>) = finds.partition(|find| find.kind == TableKind::Movepools);
    let best = others.into_iter().max_by_key(|find| (find.known_names, find.spec.columns.len()));
    let goes_with = best.as_ref().is_none_or(|best| best.kind == TableKind::Species);
    best.into_iter().chain(pools.into_iter().filter(|_| goes_with)).collect()
}

fn cells(rows: &[StringRecord], position: usize) -> impl Iterator<Item = &str> + Clone {
    rows.iter().map(move |row| row.get(position).unwrap_or_default().trim())
}

/// Finds an ending in brackets that most of a column's cells have.
fn common_suffix<'c>(cells: impl Iterator<Item = &'c str> + Clone) -> Option<&'c str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    let endings =
        cells.clone().filter(|cell| cell.ends_with([')', ']'])).filter_map(|it| Some(&it[it.rfind(['(', '['])?..]));
    endings.for_each(|ending| *counts.entry(ending).or_default() += 1);
    let filled = cells.filter(|cell| !cell.is_empty()).count();
    counts.into_iter().find(|(_, count)| 2 * count > filled).map(|(ending, _)| ending)
}

fn column_of(kind: TableKind, heading: &str) -> Option<&'static str> {
    let is_one_of = |words: &[&str]| words.iter().any(|word| names::same(word, split_unit(heading).0));
    let is_of_perks = kind.columns()[1][0] == "effects";
    let column = kind.columns().iter().find(|column| is_one_of(column) && !is_in_pounds(heading));
    column.map(|column| column[0]).or((is_of_perks && is_one_of(&PROSE)).then_some("effects"))
}

/// A column of names has its position, and the row of the first that is known.
struct Names {
    position: usize,
    known: usize,
    first: usize,
}

impl Names {
    fn of(kind: TableKind, rows: &[StringRecord], position: usize, dex: &Dex) -> Option<Self> {
        let suffix = common_suffix(cells(rows, position)).unwrap_or_default();
        let known = || cells(rows, position).map(|cell| dex.known_name(kind, cell.strip_suffix(suffix)?));
        // Only a movepool has one name on many rows.
        let count = match kind {
            TableKind::Movepools => known().flatten().count(),
            _ => known().flatten().collect::<BTreeSet<_>>().len(),
        };
        let is_enough = count * ONE_KNOWN_IN >= cells(rows, position).filter(|cell| !cell.is_empty()).count();
        Some(Self { position, known: count, first: known().position(|name| name.is_some())? }).filter(|_| is_enough)
    }
}

impl Find {
    fn of(kind: TableKind, source: &Source, rows: &[StringRecord], dex: &Dex) -> Option<Self> {
        let columns = (0..COLUMNS_SURVEYED).filter_map(|position| Names::of(kind, rows, position, dex));
        let names = columns.min_by_key(|names| std::cmp::Reverse(names.known));
        let above = names.as_ref().map_or(rows.len(), |names| names.first).min(ROWS_ABOVE_HEADER + 1);
        let headers = (0..above).filter_map(|row| Some((row, columns_in(kind, &rows[row], names.as_ref())?)));
        let (header, columns) = headers.min_by_key(|(_, columns)| std::cmp::Reverse(columns.len()))?;
        let (headings, rows) = (rows[header].clone(), rows[header + 1..].to_vec());
        let spec = TableSpec {
            suffix: common_suffix(cells(&rows, columns[0].1)).map(str::to_owned),
            columns: columns.iter().map(|&(column, position)| (column, headings[position].trim().to_owned())).collect(),
            unreadable: Unreadable::Assume,
            ..TableSpec::plain(source.clone())
        };
        Some(Self { kind, spec, headings, rows, known_names: names.map_or(0, |names| names.known) })
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        let (_, heading) = self.spec.columns.iter().find(|(own, _)| *own == column)?;
        self.headings.iter().position(|own| own.trim() == heading)
    }

    /// Lists each entry's name as the league writes it, with its cell at a position.
    pub fn named_cells(&self, position: Option<usize>) -> impl Iterator<Item = (&str, &str)> {
        let [names, others] =
            [self.position(self.kind.noun()), position].map(|it| cells(&self.rows, it.unwrap_or(usize::MAX)));
        names
            .zip(others)
            .filter_map(|(name, cell)| Some((self.spec.without_suffix(name)?, cell)))
            .filter(|it| !it.0.is_empty())
    }

    /// Lists the names whose rows have more than dashes. A league may keep such a row above its forms.
    pub fn filled_names(&self) -> BTreeSet<&str> {
        let cells = self.spec.columns[1..].iter().flat_map(|(column, _)| self.named_cells(self.position(column)));
        cells.filter(|(_, cell)| cell.chars().any(char::is_alphanumeric)).map(|(name, _)| name).collect()
    }

    pub fn unused_headings(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_used = |heading: &str| self.spec.columns.iter().any(|(_, used)| used == heading);
        self.headings.iter().map(str::trim).enumerate().filter(move |(_, it)| !it.is_empty() && !is_used(it))
    }
}

/// Returns the position of each column that a row would head, the names first, if those make a table.
fn columns_in(kind: TableKind, row: &StringRecord, names: Option<&Names>) -> Option<Vec<(&'static str, usize)>> {
    let by_heading = || row.iter().position(|heading| column_of(kind, heading) == Some(kind.noun()));
    let first = names.map(|names| names.position).or_else(by_heading)?;
    let mut columns = vec![(kind.noun(), first)];
    for (position, heading) in row.iter().enumerate().filter(|(position, _)| *position != first) {
        let column = column_of(kind, heading).filter(|column| columns.iter().all(|(known, _)| known != column));
        columns.extend(column.map(|column| (column, position)));
    }
    let least = if names.is_some() { 2 } else { HEADINGS_OF_A_NEW_TABLE };
    (columns.len() >= least && !row.get(first)?.trim().is_empty()).then_some(columns)
}
