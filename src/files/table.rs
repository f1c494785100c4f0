//! A table is CSV as spreadsheets save it, or a sheet of a workbook, with a title above the header and columns in any
//! order.

use std::collections::BTreeSet;

use super::grid::{self, Grid, HeaderRow, MAX_COLUMNS, ROWS_ABOVE_HEADER, is_filled, is_heading};
use super::{Column, Header, Row, Source, names};
use crate::error::{Findings, Place, Problem};

const MAX_ROWS: usize = 100_000;
/// These may stand in a heading's brackets without changing its meaning, as in `Accuracy (%)` or `Type(s)`.
const PLAIN_UNITS: [&str; 7] = ["", "percent", "kg", "kgs", "kilograms", "base", "s"];

pub struct Table {
    pub header: Header,
    pub headings: Vec<String>,
    pub separator: u8,
    /// The columns at these positions have values and no heading.
    pub headless: Vec<usize>,
    records: Vec<(Place, csv::StringRecord)>,
}

/// A layout says how a table's columns are found. The first of them must be there.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub columns: &'static [Column],
    /// Where the user has given some columns their headings, no others are read.
    pub stated: &'a [(&'static str, String)],
    /// The caller makes sense of these words in a heading's brackets.
    pub units: &'a [&'a str],
}

/// Splits a heading from its unit in brackets, as in `Accuracy (%)`.
pub fn split_unit(heading: &str) -> (&str, &str) {
    heading.split_once(['(', '[']).unwrap_or((heading, ""))
}

pub fn is_in_pounds(heading: &str) -> bool {
    ["lb", "lbs", "pounds"].iter().any(|unit| names::same(unit, split_unit(heading).1))
}

impl Layout<'_> {
    pub fn of(columns: &'static [Column]) -> Self {
        Self { columns, stated: &[], units: &[] }
    }

    fn column_of(&self, heading: &str) -> Option<usize> {
        if self.stated.is_empty() {
            let heading = names::key(split_unit(heading).0);
            return self.columns.iter().position(|column| column.iter().any(|name| names::same(name, &heading)));
        }
        let (name, _) = self.stated.iter().find(|(_, stated)| is_heading(heading, stated))?;
        self.columns.iter().position(|column| column[0] == *name)
    }

    fn headers<'s>(&self, source: &'s Source) -> Vec<HeaderRow<'s>> {
        grid::best_headers(source, &|row| {
            let known: BTreeSet<usize> = row.iter().take(MAX_COLUMNS).filter_map(|it| self.column_of(it)).collect();
            known.contains(&0).then_some(known.len())
        })
    }

    fn header<'s>(&self, source: &'s Source) -> Result<HeaderRow<'s>, Problem> {
        let first = self.columns[0][0];
        let heading = self.stated.iter().find(|(column, _)| *column == first).map_or(first, |(_, heading)| heading);
        grid::only_header(&self.headers(source), source)?.ok_or_else(|| {
            let problem = source.place.problem(format!("no header row with a `{heading}` column was found"));
            problem.help(format!("at most {ROWS_ABOVE_HEADER} rows may stand above it"))
        })
    }

    fn locate(&self, headings: &[String], place: &Place, findings: &mut Findings) -> Vec<Option<usize>> {
        let mut positions = vec![None; self.columns.len()];
        for (position, heading) in headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty()) {
            match self.column_of(heading).map(|column| (column, self.columns[column][0])) {
                Some((column, name)) if positions[column].is_some() => {
                    findings.error(place.problem(format!("two columns give `{name}`")));
                }
                Some((column, name)) => {
                    self.check_unit(heading, name, place, findings);
                    positions[column] = Some(position);
                }
                None => self.warn_of_unused(heading, place, findings),
            }
        }
        for (_, stated) in self.stated.iter().filter(|(_, it)| !headings.iter().any(|own| is_heading(own, it))) {
            findings.error(names::unknown(place, "heading", stated, headings.iter().map(String::as_str)));
        }
        positions
    }

    /// Under a second header that has other columns, every number would be read as something else.
    fn check_is_no_header(&self, row: &csv::StringRecord, header: &Header, place: &Place) -> Result<(), Problem> {
        let known = || row.iter().take(MAX_COLUMNS).filter_map(|cell| self.column_of(cell));
        let has_moved = |(column, position): (usize, &Option<usize>)| {
            let cell = position.and_then(|position| row.get(position)).filter(|cell| is_filled(cell));
            cell.is_some_and(|cell| self.column_of(cell) != Some(column))
        };
        let names_the_first = row.iter().take(MAX_COLUMNS).any(|cell| self.heads_the_first(cell));
        if names_the_first && known().any(|column| column > 0) && header.positions.iter().enumerate().any(has_moved) {
            let problem = place.problem("this row heads a second table, whose columns are not the first one's");
            return Err(problem.help("give each table a sheet or a file of its own"));
        }
        Ok(())
    }

    /// This is asked of every cell, and so spares the search through all columns.
    fn heads_the_first(&self, cell: &str) -> bool {
        match self.stated.iter().find(|(column, _)| *column == self.columns[0][0]) {
            Some((_, heading)) => is_heading(cell, heading),
            None => self.columns[0].iter().any(|name| names::same(name, cell)),
        }
    }

    fn warn_of_unused(&self, heading: &str, place: &Place, findings: &mut Findings) {
        if self.stated.is_empty() {
            let nearest = names::close(heading, self.columns.iter().map(|column| column[0]));
            let help = nearest.map(|nearest| format!("did you mean `{nearest}`?"));
            findings.warn(Problem { help, ..place.problem(format!("column `{heading}` is not used")) });
        }
    }

    fn check_unit(&self, heading: &str, column: &str, place: &Place, findings: &mut Findings) {
        let is_known = |unit: &&str| names::same(unit, split_unit(heading).1);
        let is_vouched_for = !self.stated.is_empty() && !is_in_pounds(heading);
        if is_vouched_for || PLAIN_UNITS.iter().chain(self.units).any(is_known) {
            return;
        }
        if column == "weight" {
            findings.error(place.problem(format!("column `{heading}` is not in kilograms, as weights must be")));
        } else {
            let problem = place.problem(format!("column `{heading}` is read as `{column}`"));
            findings.warn(problem.help("give it another name if it means something else"));
        }
    }
}

impl Table {
    /// Counts how many of `columns` the file's header names, or returns 0 if it lacks the first.
    pub fn columns_named(source: &Source, columns: &'static [Column]) -> usize {
        Layout::of(columns).headers(source).first().map_or(0, |row| row.known_columns)
    }

    /// Reads a table that must have the first of `columns` and may have the others.
    pub fn read(source: &Source, columns: &'static [Column], findings: &mut Findings) -> Option<Self> {
        Self::read_as(source, Layout::of(columns), findings)
    }

    pub fn read_as(source: &Source, layout: Layout<'_>, findings: &mut Findings) -> Option<Self> {
        let HeaderRow { grid, rows_above, .. } = findings.keep(layout.header(source))?;
        let whole = grid.place(source);
        let ((line, top), mut records) = findings.keep(rows_within_limits(grid, rows_above, &whole))?;
        let (place, headings) = (whole.at_line(line), top.iter().map(|it| it.trim().to_owned()).collect::<Vec<_>>());
        let header = Header { positions: layout.locate(&headings, &place, findings), place, columns: layout.columns };
        if let (Grid::Sheet(sheet), Some(names)) = (grid, header.positions[0]) {
            sheet.fill_merged(&mut records, names);
        }
        let separator = if let Grid::Csv(_, separator) = grid { separator } else { b',' };
        let mut table = Self { header, headings, separator, headless: Vec::new(), records: Vec::new() };
        for (place, row) in records.into_iter().map(|(line, row)| (whole.at_line(line), row)) {
            if findings.has_had_enough() {
                return None;
            }
            findings.keep(layout.check_is_no_header(&row, &table.header, &place))?;
            if layout.stated.is_empty() {
                table.note_headless(&row, &place, findings);
            }
            // The cells of a misshapen row are in the wrong columns, and would only add false faults.
            let shape = if matches!(grid, Grid::Csv(..)) { table.check_shape(&row, &place) } else { Ok(()) };
            table.records.extend(findings.keep(shape).map(|()| (place, row)));
        }
        Some(table)
    }

    fn note_headless(&mut self, row: &csv::StringRecord, place: &Place, findings: &mut Findings) {
        for (position, (heading, cell)) in self.headings.iter().zip(row).enumerate().take(MAX_COLUMNS) {
            if heading.is_empty() && is_filled(cell) && !self.headless.contains(&position) {
                findings.warn(place.problem(format!("column {} has no heading, and is not used", position + 1)));
                self.headless.push(position);
            }
        }
    }

    fn check_shape(&self, row: &csv::StringRecord, place: &Place) -> Result<(), Problem> {
        let (separator, width) = (char::from(self.separator), self.headings.len());
        if row.iter().skip(width).any(is_filled) {
            let problem = place.problem(format!("this row has {} cells and the header has {width}", row.len()));
            return Err(problem.help(format!("put quotes around a cell that holds a `{}`", separator.escape_default())));
        }
        let looks_like_row = |line: &str| line.matches(separator).count() + 1 >= width.max(2);
        if row.iter().any(|cell| cell.lines().skip(1).any(looks_like_row)) {
            return Err(place.problem("a quote opens on this row and swallows the rows below it"));
        }
        Ok(())
    }

    pub fn heading_of(&self, column: &str) -> Option<&str> {
        self.header.position(column).map(|position| self.headings[position].as_str())
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.records.iter().map(|(place, cells)| self.header.row(place, cells))
    }
}

/// Returns the header's row, and the rows below it that do not repeat it.
fn rows_within_limits(
    grid: Grid<'_>,
    rows_above: usize,
    place: &Place,
) -> Result<(grid::Record, Vec<grid::Record>), Problem> {
    let over_limits = || {
        let rows = super::count::grouped(MAX_ROWS as u64);
        place.problem(format!("a table has at most {rows} rows and {MAX_COLUMNS} columns"))
    };
    if matches!(grid, Grid::Sheet(sheet) if sheet.is_too_sparse()) {
        return Err(over_limits().help("delete any stray cell far to the right"));
    }
    let mut rows = grid.records().skip(rows_above);
    let header = rows.next().expect("the header was found among these rows");
    let records: Vec<_> = rows.filter(|(_, row)| *row != header.1).take(MAX_ROWS + 1).collect();
    let is_over = records.len() > MAX_ROWS || header.1.iter().skip(MAX_COLUMNS).any(is_filled);
    if is_over { Err(over_limits()) } else { Ok((header, records)) }
}
