//! A header finds a table's columns, and a row reads its cells by their names.

use std::ops::RangeInclusive;

use super::names::Named;
use super::number::{NotANumber, Number, NumberKind, Style};
use crate::error::{Place, Problem};
use crate::ratio::Ratio;

const EMPTY_MARKS: [&str; 9] = ["-", "--", "---", "–", "—", "−", "n/a", "none", "(none)"];
/// A spreadsheet may save 100% as 1, or 250% as 2.5.
const LEAST_BARE_PERCENT: i32 = 10;
/// A spreadsheet keeps fifteen digits.
const LARGEST_COUNT: u128 = 1_000_000_000_000_000;

/// A column is its name, followed by the other headings that mean it.
pub type Column = &'static [&'static str];

pub fn says_none(text: &str) -> bool {
    text.is_empty() || EMPTY_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text))
}

pub struct Header {
    pub place: Place,
    pub(super) columns: &'static [Column],
    /// Each of `columns` stands at this position in the file, if it is there.
    pub(super) positions: Vec<Option<usize>>,
}

impl Header {
    /// Makes the header of a table of our own, whose headings are the columns' names to the letter.
    pub fn exact<'a>(place: Place, headings: impl Iterator<Item = &'a str>, columns: &'static [Column]) -> Self {
        let headings: Vec<&str> = headings.collect();
        let positions = columns.iter().map(|column| headings.iter().position(|heading| *heading == column[0]));
        Self { place, columns, positions: positions.collect() }
    }

    pub fn row<'a>(&'a self, place: &'a Place, cells: &'a csv::StringRecord) -> Row<'a> {
        Row { header: self, place, cells }
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.positions[self.columns.iter().position(|known| known[0] == column)?]
    }

    pub fn known_columns(&self) -> usize {
        self.positions.iter().flatten().count()
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    header: &'a Header,
    pub place: &'a Place,
    cells: &'a csv::StringRecord,
}

impl<'a> Row<'a> {
    /// Returns the cell as written, or `None` where it is blank or the table has no such column.
    pub fn raw(&self, column: &str) -> Option<&'a str> {
        self.cells.get(self.header.position(column)?).map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// Returns the cell, unless it is blank or says "none" in some way.
    pub fn text(&self, column: &str) -> Option<&'a str> {
        self.raw(column).filter(|cell| !says_none(cell))
    }

    /// Returns whether the cell says "none" rather than nothing.
    pub fn is_struck_out(&self, column: &str) -> bool {
        self.raw(column).is_some_and(says_none)
    }

    pub fn require(&self, column: &str) -> Result<&'a str, Problem> {
        self.text(column).ok_or_else(|| self.missing(column))
    }

    pub fn missing(&self, column: &str) -> Problem {
        self.place.problem(format!("this row needs a value for `{column}`"))
    }

    pub fn fault(&self, column: &str, cause: impl std::fmt::Display) -> Problem {
        self.place.problem(format!("`{column}`: `{}` {cause}", self.raw(column).unwrap_or_default()))
    }

    pub fn choice<T: Named>(&self, column: &str) -> Result<Option<T>, Problem> {
        self.text(column).map(|cell| T::read(cell, column, self.place)).transpose()
    }

    pub fn answer(&self, column: &str) -> Result<Option<bool>, Problem> {
        let read = |cell: &str| match super::names::key(cell).as_str() {
            "yes" | "y" | "true" => Ok(true),
            "no" | "n" | "false" => Ok(false),
            _ => Err(self.fault(column, "must be `yes` or `no`")),
        };
        self.text(column).map(read).transpose()
    }

    fn refusal(&self, column: &str, cause: NotANumber) -> Problem {
        let problem = self.fault(column, &cause);
        if cause == NotANumber::Ambiguous { problem.help("write it without the separator") } else { problem }
    }

    fn within(
        &self,
        column: &str,
        digits: &str,
        kind: NumberKind,
        allowed: RangeInclusive<i32>,
    ) -> Result<Ratio, Problem> {
        let number = Number::parse(digits, Style::Cell(kind)).and_then(Number::ratio);
        let number = number.map_err(|cause| self.refusal(column, cause))?;
        if number < (*allowed.start()).into() || number > (*allowed.end()).into() {
            return Err(self.fault(column, format_args!("must be from {} to {}", allowed.start(), allowed.end())));
        }
        if kind == NumberKind::Whole && number.whole().is_none() {
            return Err(self.fault(column, "must be a whole number"));
        }
        Ok(number)
    }

    pub fn number(&self, column: &str, allowed: RangeInclusive<i32>) -> Result<Option<Ratio>, Problem> {
        self.text(column).map(|cell| self.within(column, cell, NumberKind::Any, allowed)).transpose()
    }

    pub fn whole<T>(&self, column: &str, allowed: RangeInclusive<T>) -> Result<Option<T>, Problem>
    where
        T: TryFrom<i64> + Into<i32> + Copy,
    {
        let allowed = (*allowed.start()).into()..=(*allowed.end()).into();
        let number = self.text(column).map(|cell| self.within(column, cell, NumberKind::Whole, allowed)).transpose()?;
        Ok(number.and_then(|number| T::try_from(number.floor()).ok()))
    }

    /// Reads `30%` or `30`.
    pub fn percent(
        &self,
        column: &str,
        kind: NumberKind,
        allowed: RangeInclusive<i32>,
    ) -> Result<Option<Ratio>, Problem> {
        let Some(cell) = self.text(column) else { return Ok(None) };
        let bare = self.within(column, cell, NumberKind::Any, 0..=LEAST_BARE_PERCENT).ok();
        if let Some(small) = bare.filter(|&small| Ratio::ZERO < small && small < LEAST_BARE_PERCENT.into()) {
            let help = "write it with its % sign, or state the table's `units`";
            return Err(self.fault(column, format_args!("could mean {small}% or {}%", small * 100)).help(help));
        }
        self.within(column, cell.strip_suffix('%').unwrap_or(cell), kind, allowed).map(Some)
    }

    /// Reads a whole number from 1 up, which may be far larger than a rule value.
    pub fn count(&self, column: &str) -> Result<Option<u64>, Problem> {
        let Some(cell) = self.text(column) else { return Ok(None) };
        let count = match Number::parse(cell, Style::Cell(NumberKind::Whole)) {
            Err(NotANumber::Ambiguous) => return Err(self.refusal(column, NotANumber::Ambiguous)),
            number => number.ok().and_then(Number::count).filter(|count| (1..=LARGEST_COUNT).contains(count)),
        };
        count.map(|count| Some(count as u64)).ok_or_else(|| self.fault(column, "is not a count"))
    }
}
