//! CSV as spreadsheets save it: any common separator, a title above the header, columns in any order.

use std::ops::RangeInclusive;

use super::Source;
use super::names::{self, Named};
use crate::error::{Findings, Place, Problem};
use crate::ratio::Ratio;

const SEPARATORS: [u8; 4] = *b",;\t|";
const ROWS_ABOVE_HEADER: usize = 20;
const EMPTY_MARKS: [&str; 8] = ["", "-", "--", "---", "–", "—", "n/a", "none"];

/// A column's name, followed by the other headings that mean it.
pub type Column = &'static [&'static str];

pub struct Header {
    pub place: Place,
    columns: &'static [Column],
    /// Where each of `columns` stands in the file.
    positions: Vec<Option<usize>>,
}

impl Header {
    /// For a table of our own, whose headings are the columns' names to the letter.
    pub fn exact<'a>(place: Place, headings: impl Iterator<Item = &'a str>, columns: &'static [Column]) -> Self {
        let headings: Vec<&str> = headings.collect();
        let positions = columns.iter().map(|column| headings.iter().position(|heading| *heading == column[0]));
        Self { place, columns, positions: positions.collect() }
    }

    pub fn row<'a>(&'a self, place: &'a Place, cells: &'a csv::StringRecord) -> Row<'a> {
        Row { header: self, place, cells }
    }

    pub fn known_columns(&self) -> usize {
        self.positions.iter().flatten().count()
    }
}

pub struct Table {
    pub header: Header,
    records: Vec<(Place, csv::StringRecord)>,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // A flexible reader over valid text has no way to fail. Its own line count skips empty lines.
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.scan((0, 1), move |(offset, line), record| {
        let reported = record.position().map_or(*offset, |position| position.byte() as usize);
        let start = reported + text.as_bytes()[reported..].iter().take_while(|&&byte| byte == b'\n').count();
        *line += text.as_bytes()[*offset..start].iter().filter(|&&byte| byte == b'\n').count();
        *offset = start;
        Some((*line, record))
    })
}

/// A heading without a unit in brackets, as in `Accuracy (%)`.
fn column_of(heading: &str, columns: &[Column]) -> Option<usize> {
    let heading = heading.split(['(', '[']).next().unwrap_or_default();
    columns.iter().position(|column| column.iter().any(|name| names::same(name, heading)))
}

/// The separator and record number of the row that names the most columns, the first column among them.
fn find_header(text: &str, columns: &[Column]) -> Option<(u8, usize)> {
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        records(text, separator).take(ROWS_ABOVE_HEADER).enumerate().filter_map(move |(number, (_, record))| {
            let known: Vec<usize> = record.iter().filter_map(|heading| column_of(heading, columns)).collect();
            known.contains(&0).then_some((known.len(), separator, number))
        })
    });
    candidates.min_by_key(|&(known, ..)| std::cmp::Reverse(known)).map(|(_, separator, number)| (separator, number))
}

impl Table {
    /// Reads a table that must have the first of `columns` and may have the others.
    pub fn read(source: &Source, columns: &'static [Column], findings: &mut Findings) -> Option<Self> {
        let no_header = || source.place.problem(format!("no header row with a `{}` column was found", columns[0][0]));
        let (separator, above) = findings.keep(find_header(&source.text, columns).ok_or_else(no_header))?;
        let mut rows =
            records(&source.text, separator).skip(above).map(|(line, row)| (source.place.at_line(line), row));
        let (place, header) = rows.next()?;
        let positions = locate_columns(&header, &place, columns, findings);
        let is_data = |row: &csv::StringRecord| *row != header && row.iter().any(|cell| !cell.trim().is_empty());
        let records: Vec<_> = rows.filter(|(_, row)| is_data(row)).collect();
        for (place, row) in &records {
            if row.iter().skip(header.len()).any(|cell| !cell.trim().is_empty()) {
                let problem =
                    place.problem(format!("this row has {} cells and the header has {}", row.len(), header.len()));
                findings.error(problem.help(format!("put quotes around a cell that holds a `{}`", separator as char)));
            } else if row
                .iter()
                .any(|cell| cell.trim().contains('\n') && cell.matches(separator as char).count() >= header.len())
            {
                findings.error(place.problem("a quote opens on this row and swallows the rows below it"));
            }
        }
        Some(Self { header: Header { place, columns, positions }, records })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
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
            Some(column) => positions[column] = Some(position),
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

#[derive(Clone, Copy)]
pub struct Row<'a> {
    header: &'a Header,
    pub place: &'a Place,
    cells: &'a csv::StringRecord,
}

impl<'a> Row<'a> {
    /// The cell as written, or `None` where it is blank or the table has no such column.
    pub fn raw(&self, column: &str) -> Option<&'a str> {
        let index = self.header.columns.iter().position(|known| known[0] == column)?;
        self.cells.get(self.header.positions[index]?).map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// The cell, unless it is blank or says "none" in some way.
    pub fn text(&self, column: &str) -> Option<&'a str> {
        self.raw(column).filter(|cell| !EMPTY_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(cell)))
    }

    pub fn require(&self, column: &str) -> Result<&'a str, Problem> {
        self.text(column).ok_or_else(|| self.missing(column))
    }

    pub fn missing(&self, column: &str) -> Problem {
        self.place.problem(format!("this row needs a value for `{column}`"))
    }

    pub fn choice<T: Named>(&self, column: &str) -> Result<Option<T>, Problem> {
        self.text(column).map(|cell| T::read(cell, column, self.place)).transpose()
    }

    /// A number, which may have a `%` sign or a decimal comma.
    pub fn number(&self, column: &str, allowed: RangeInclusive<i32>) -> Result<Option<Ratio>, Problem> {
        let Some(cell) = self.text(column) else { return Ok(None) };
        let problem = |cause: String| self.place.problem(format!("`{column}`: `{cell}` {cause}"));
        let digits = cell.trim_start_matches('\'').trim_end_matches('%').trim();
        let could_be_thousands = |(whole, rest): (&str, &str)| rest.len() == 3 && !matches!(whole, "0" | "");
        if digits.split_once([',', '.']).is_some_and(could_be_thousands) {
            return Err(problem("could mean thousands or decimals".to_owned()).help("write it without the separator"));
        }
        let number: Ratio = digits.replace(',', ".").parse().map_err(|error| problem(format!("{error}")))?;
        if number < (*allowed.start()).into() || number > (*allowed.end()).into() {
            return Err(problem(format!("must be from {} to {}", allowed.start(), allowed.end())));
        }
        Ok(Some(number))
    }

    pub fn whole<T: TryFrom<i64> + Into<i32> + Copy>(
        &self,
        column: &str,
        allowed: RangeInclusive<T>,
    ) -> Result<Option<T>, Problem> {
        let Some(number) = self.number(column, (*allowed.start()).into()..=(*allowed.end()).into())? else {
            return Ok(None);
        };
        let whole = number.whole().and_then(|whole| T::try_from(whole).ok());
        whole.map(Some).ok_or_else(|| self.place.problem(format!("`{column}` must be a whole number, not {number}")))
    }
}
