//! A CSV file of results becomes a workbook's sheet, in which each cell has its type.

use std::io::Read;

use super::csv::FORMULA_STARTS;
use crate::error::{Place, Problem};
use crate::files::count::grouped;

const MOST_ROWS: usize = 1 << 20;
/// Excel keeps no more digits of a whole number than this.
const MOST_DIGITS: usize = 15;
/// Every table that pads its numbers with zeros has this many decimals or more.
const FEWEST_DECIMALS: usize = 6;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum SheetCell {
    Empty(()),
    Switch(bool),
    Number(f64),
    Text(String),
}

impl SheetCell {
    /// A name that only looks like a number, as `007` or `1e5` does, stays text.
    fn of(text: &str) -> Self {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let is_as_written = |number: &f64| {
            number.to_string() == text
                || (decimals.len() >= FEWEST_DECIMALS && format!("{number:.*}", decimals.len()) == text)
        };
        let number =
            text.parse().ok().filter(|it: &f64| it.is_finite() && whole.len() <= MOST_DIGITS).filter(is_as_written);
        // A sheet's text is never a formula, so it needs no apostrophe to guard it.
        let unguarded = text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text);
        match (number, text.parse()) {
            _ if text.is_empty() => Self::Empty(()),
            (Some(number), _) => Self::Number(number),
            (_, Ok(switch)) => Self::Switch(switch),
            _ => Self::Text(unguarded.to_owned()),
        }
    }
}

pub fn name(file: &str) -> &str {
    file.trim_end_matches(".csv")
}

/// Reads the rows, the header first.
pub fn rows(csv: impl Read, place: &Place) -> impl Iterator<Item = Result<Vec<SheetCell>, Problem>> {
    let records = csv::ReaderBuilder::new().has_headers(false).from_reader(csv).into_records();
    records.zip(1..).map(move |(record, row)| {
        let cause = match record {
            Ok(record) if record.len() > 1 => return Ok(record.iter().map(SheetCell::of).collect()),
            Ok(_) => "its columns are not parted by commas".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(place.at_line(row).problem(format!("this table is no longer as asbsim wrote it: {cause}")))
    })
}

pub fn check_length(rows: usize, place: &Place) -> Result<(), Problem> {
    let problem =
        || place.problem(format!("this table has more than the {} rows of a sheet", grouped(MOST_ROWS as u64)));
    if rows <= MOST_ROWS { Ok(()) } else { Err(problem()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_written_as_a_number_becomes_one() {
        for (text, number) in
            [("12", 12.0), ("-0.250000000", -0.25), ("0.5", 0.5), ("3.472000", 3.472), ("0.000000000001", 1e-12)]
        {
            assert_eq!(SheetCell::of(text), SheetCell::Number(number));
        }
        for text in ["007", "1e5", "1.10", "inf", "NaN", "+1", "1234567890123456", "'tis", "TRUE"] {
            assert_eq!(SheetCell::of(text), SheetCell::Text(text.to_owned()));
        }
        assert_eq!(SheetCell::of("'=1+1"), SheetCell::Text("=1+1".to_owned()));
    }
}
