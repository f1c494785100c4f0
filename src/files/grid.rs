//! A grid is one way to read a file as rows of cells: as CSV with some separator, or as a sheet of a workbook.

use super::workbook::Sheet;
use super::{Source, names};
use crate::error::{Place, Problem};

const SEPARATORS: [u8; 4] = *b",;\t|";
pub const ROWS_ABOVE_HEADER: usize = 20;
pub const MAX_COLUMNS: usize = 1000;

pub type Record = (usize, csv::StringRecord);

#[derive(Clone, Copy)]
pub enum Grid<'s> {
    Csv(&'s str, u8),
    Sheet(&'s Sheet),
}

/// A header row is where a table was found, and how many of the wanted columns it names.
#[derive(Clone, Copy)]
pub struct HeaderRow<'s> {
    pub grid: Grid<'s>,
    pub rows_above: usize,
    pub known_columns: usize,
}

pub fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}

impl<'s> Grid<'s> {
    fn all_of(source: &'s Source) -> Vec<Self> {
        let Some(workbook) = &source.workbook else { return SEPARATORS.map(|it| Self::Csv(&source.text, it)).into() };
        let is_meant = |sheet: &&Sheet| source.sheet.as_ref().is_none_or(|name| *name == sheet.name);
        workbook.sheets.iter().filter(is_meant).map(Self::Sheet).collect()
    }

    /// Returns the rows that are not empty, with their lines.
    pub fn records(self) -> Box<dyn Iterator<Item = Record> + 's> {
        match self {
            Self::Csv(text, separator) => Box::new(csv_records(text, separator)),
            Self::Sheet(sheet) => Box::new(sheet.records(MAX_COLUMNS + 1)),
        }
    }

    pub fn place(self, source: &Source) -> Place {
        match self {
            Self::Sheet(sheet) if source.sheet.is_none() => {
                Place::named(format!("{}#{}", source.place.source, sheet.name))
            }
            _ => source.place.clone(),
        }
    }

    /// Finds the first of the rows that score best. `score` counts a row's known columns, if it has the first.
    fn header(self, score: &dyn Fn(&csv::StringRecord) -> Option<usize>) -> Option<HeaderRow<'s>> {
        let rows = self.records().take(ROWS_ABOVE_HEADER + 1).enumerate();
        let scored = rows.filter_map(|(rows_above, (_, row))| {
            Some(HeaderRow { grid: self, rows_above, known_columns: score(&row)? })
        });
        scored.min_by_key(|row| std::cmp::Reverse(row.known_columns))
    }
}

/// Returns the first rows of a CSV file or of a named sheet, for a look at what it holds.
pub fn first_rows(source: &Source, most: usize) -> Vec<csv::StringRecord> {
    let grid = Grid::all_of(source).into_iter().min_by_key(|grid| std::cmp::Reverse(evenness(*grid)));
    grid.into_iter().flat_map(Grid::records).take(most).map(|(_, row)| row).collect()
}

/// The right separator gives the most rows of one width. Commas in prose or in numbers give ragged ones.
fn evenness(grid: Grid<'_>) -> Option<(usize, usize)> {
    let widths: Vec<usize> =
        grid.records().take(2 * ROWS_ABOVE_HEADER).map(|(_, row)| row.len()).filter(|&it| it > 1).collect();
    widths.iter().map(|&width| (widths.iter().filter(|&&it| it == width).count(), width)).max()
}

/// Lists the headers that score best, in the order of their grids.
pub fn best_headers<'s>(source: &'s Source, score: &dyn Fn(&csv::StringRecord) -> Option<usize>) -> Vec<HeaderRow<'s>> {
    let mut headers: Vec<_> = Grid::all_of(source).into_iter().filter_map(|grid| grid.header(score)).collect();
    let best = headers.iter().map(|row| row.known_columns).max();
    headers.retain(|row| Some(row.known_columns) == best);
    headers
}

/// Takes the first separator that fits, but never one of several sheets.
pub fn only_header<'s>(headers: &[HeaderRow<'s>], source: &Source) -> Result<Option<HeaderRow<'s>>, Problem> {
    let name = |row: &HeaderRow<'s>| if let Grid::Sheet(sheet) = row.grid { Some(sheet.name.as_str()) } else { None };
    let sheets: Vec<&str> = headers.iter().filter_map(name).collect();
    if let [first, _, ..] = sheets[..] {
        let problem = source.place.problem(format!("several sheets could be meant: `{}`", sheets.join("`, `")));
        let file = source.location.path().file_name().unwrap_or_default().to_string_lossy();
        return Err(problem.help(format!("name one, as in `{file}#{first}`")));
    }
    Ok(headers.first().copied())
}

/// Compares two headings, whose symbols alone may be all that they have.
pub fn is_heading(written: &str, wanted: &str) -> bool {
    if names::key(wanted).is_empty() { written.trim() == wanted.trim() } else { names::same(written, wanted) }
}

fn csv_records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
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
