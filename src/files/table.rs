//! A table is CSV as spreadsheets save it, with any common separator, a title above the header, and columns in any
//! order.

use super::{Column, Header, Row, Source, names};
use crate::error::{Findings, Place, Problem};

const SEPARATORS: [u8; 4] = *b",;\t|";
const ROWS_ABOVE_HEADER: usize = 20;
const MAX_COLUMNS: usize = 1000;
const MAX_ROWS: usize = 100_000;
/// These may stand in a heading's brackets without changing its meaning, as in `Accuracy (%)` or `Type(s)`.
const PLAIN_UNITS: [&str; 7] = ["", "percent", "kg", "kgs", "kilograms", "base", "s"];

pub struct Table {
    pub header: Header,
    pub separator: u8,
    /// The header has this many cells.
    pub width: usize,
    /// The columns at these positions have values and no heading.
    pub headless: Vec<usize>,
    records: Vec<(Place, csv::StringRecord)>,
}

/// Returns the rows that are not empty, with their lines.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // A flexible reader over valid text has no way to fail. Its own line count skips empty lines.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let numbered = records.scan((0, 1), move |(offset, line), record| {
        let reported = record.position().map_or(*offset, |position| position.byte() as usize);
        let start = reported + text.as_bytes()[reported..].iter().take_while(|&&byte| byte == b'\n').count();
        *line += text.as_bytes()[*offset..start].iter().filter(|&&byte| byte == b'\n').count();
        *offset = start;
        Some((*line, record))
    });
    numbered.filter(|(_, record)| record.iter().any(is_filled))
}

fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}

/// Splits a heading from its unit in brackets, as in `Accuracy (%)`.
fn split_unit(heading: &str) -> (&str, &str) {
    heading.split_once(['(', '[']).unwrap_or((heading, ""))
}

fn column_of(heading: &str, columns: &[Column]) -> Option<usize> {
    let heading = names::key(split_unit(heading).0);
    columns.iter().position(|column| column.iter().any(|name| names::same(name, &heading)))
}

#[derive(Clone, Copy)]
struct HeaderRow {
    separator: u8,
    rows_above: usize,
    known_columns: usize,
}

/// Finds the first of the rows that name the most columns, the first column among them.
fn find_header(text: &str, columns: &[Column]) -> Option<HeaderRow> {
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        records(text, separator).take(ROWS_ABOVE_HEADER + 1).enumerate().filter_map(move |(rows_above, (_, row))| {
            let known: std::collections::BTreeSet<usize> =
                row.iter().take(MAX_COLUMNS).filter_map(|heading| column_of(heading, columns)).collect();
            known.contains(&0).then_some(HeaderRow { separator, rows_above, known_columns: known.len() })
        })
    });
    candidates.min_by_key(|row| std::cmp::Reverse(row.known_columns))
}

impl Table {
    /// Counts how many of `columns` the file's header names, or returns 0 if it lacks the first.
    pub fn columns_named(source: &Source, columns: &[Column]) -> usize {
        find_header(&source.text, columns).map_or(0, |row| row.known_columns)
    }

    /// Reads a table that must have the first of `columns` and may have the others.
    pub fn read(source: &Source, columns: &'static [Column], findings: &mut Findings) -> Option<Self> {
        let no_header = || {
            let problem = source.place.problem(format!("no header row with a `{}` column was found", columns[0][0]));
            problem.help(format!("at most {ROWS_ABOVE_HEADER} rows may stand above it"))
        };
        let HeaderRow { separator, rows_above, .. } =
            findings.keep(find_header(&source.text, columns).ok_or_else(no_header))?;
        let mut rows =
            records(&source.text, separator).skip(rows_above).map(|(line, row)| (source.place.at_line(line), row));
        let (place, headings) = rows.next()?;
        let records: Vec<_> = rows.filter(|(_, row)| *row != headings).take(MAX_ROWS + 1).collect();
        if records.len() > MAX_ROWS || headings.iter().skip(MAX_COLUMNS).any(is_filled) {
            let limits = format!(
                "a table has at most {} rows and {MAX_COLUMNS} columns",
                super::count::grouped(MAX_ROWS as u64)
            );
            findings.error(source.place.problem(limits));
            return None;
        }
        let header = Header { positions: locate_columns(&headings, &place, columns, findings), place, columns };
        let headless = headless_columns(&headings, &records, findings);
        let mut table = Self { header, separator, width: headings.len(), headless, records: Vec::new() };
        for (place, row) in records {
            if findings.has_had_enough() {
                return None;
            }
            // The cells of a misshapen row are in the wrong columns, and would only add false faults.
            table.records.extend(findings.keep(table.check_shape(&row, &place)).map(|()| (place, row)));
        }
        Some(table)
    }

    fn check_shape(&self, row: &csv::StringRecord, place: &Place) -> Result<(), Problem> {
        let separator = char::from(self.separator);
        if row.iter().skip(self.width).any(is_filled) {
            let problem = place.problem(format!("this row has {} cells and the header has {}", row.len(), self.width));
            return Err(problem.help(format!("put quotes around a cell that holds a `{}`", separator.escape_default())));
        }
        let looks_like_row = |line: &str| line.matches(separator).count() + 1 >= self.width.max(2);
        if row.iter().any(|cell| cell.lines().skip(1).any(looks_like_row)) {
            return Err(place.problem("a quote opens on this row and swallows the rows below it"));
        }
        Ok(())
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.records.iter().map(|(place, cells)| self.header.row(place, cells))
    }
}

fn locate_columns(
    header: &csv::StringRecord,
    place: &Place,
    columns: &[Column],
    findings: &mut Findings,
) -> Vec<Option<usize>> {
    let mut positions = vec![None; columns.len()];
    for (position, heading) in header.iter().map(str::trim).enumerate().filter(|(_, heading)| !heading.is_empty()) {
        match column_of(heading, columns) {
            Some(column) if positions[column].is_some() => {
                findings.error(place.problem(format!("two columns give `{}`", columns[column][0])));
            }
            Some(column) => {
                check_unit(heading, columns[column][0], place, findings);
                positions[column] = Some(position);
            }
            None => {
                let ignored = place.problem(format!("column `{heading}` is not used"));
                findings.warn(match names::close(heading, columns.iter().map(|column| column[0])) {
                    Some(nearest) => ignored.help(format!("did you mean `{nearest}`?")),
                    None => ignored,
                });
            }
        }
    }
    positions
}

fn check_unit(heading: &str, column: &str, place: &Place, findings: &mut Findings) {
    if PLAIN_UNITS.iter().any(|unit| names::same(unit, split_unit(heading).1)) {
        return;
    }
    if column == "weight" {
        findings.error(place.problem(format!("column `{heading}` is not in kilograms, as weights must be")));
    } else {
        let problem = place.problem(format!("column `{heading}` is read as `{column}`"));
        findings.warn(problem.help("give it another name if it means something else"));
    }
}

fn headless_columns(
    header: &csv::StringRecord,
    records: &[(Place, csv::StringRecord)],
    findings: &mut Findings,
) -> Vec<usize> {
    let mut positions = Vec::new();
    for (place, row) in records {
        for (position, (heading, cell)) in header.iter().zip(row).enumerate().take(MAX_COLUMNS) {
            if !is_filled(heading) && is_filled(cell) && !positions.contains(&position) {
                findings.warn(place.problem(format!("column {} has no heading, and is not used", position + 1)));
                positions.push(position);
            }
        }
    }
    positions
}
