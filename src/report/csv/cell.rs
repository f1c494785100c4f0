//! A `Cell` is a value in the form that CSV files give it.

use std::fmt::Write as _;

/// Rates have this many decimals, so that one battle in a billion still shows.
const DECIMALS: usize = 9;
pub const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub trait Cell {
    fn write(&self, out: &mut String);
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe leads it. A terminal that shows the file
/// would obey an escape sequence.
impl Cell for str {
    fn write(&self, out: &mut String) {
        if self.starts_with(FORMULA_STARTS) {
            out.push('\'');
        }
        let is_harmful = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\r' | '\t');
        out.extend(self.chars().map(|letter| if is_harmful(letter) { '\u{fffd}' } else { letter }));
    }
}

impl Cell for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl Cell for f64 {
    fn write(&self, out: &mut String) {
        let text = format!("{self:.DECIMALS$}");
        let is_zero = text.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.'));
        out.push_str(if !self.is_finite() {
            ""
        } else if is_zero {
            text.trim_start_matches('-')
        } else {
            &text
        });
    }
}

impl Cell for crate::search::Gain {
    fn write(&self, out: &mut String) {
        self.fraction().write(out);
    }
}

impl<T: Cell> Cell for Option<T> {
    fn write(&self, out: &mut String) {
        self.iter().for_each(|value| value.write(out));
    }
}

impl<T: Cell + ?Sized> Cell for &T {
    fn write(&self, out: &mut String) {
        (**self).write(out);
    }
}

macro_rules! displayed_cells {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            fn write(&self, out: &mut String) {
                let _ = write!(out, "{self}");
            }
        }
    )*};
}
displayed_cells!(crate::vote::Verdict, crate::vote::Zone);
displayed_cells!(bool, u8, u16, i32, i64, u64, usize);
displayed_cells!(crate::dex::Condition, crate::battle::EndedBy, crate::battle::Ending, crate::tally::Direction);

/// A number is written as a decimal, so that a column of them loads as numbers.
impl Cell for crate::rules::Value {
    fn write(&self, out: &mut String) {
        match self.number() {
            Some(number) if number.to_string().contains('/') => number.to_f64().write(out),
            Some(number) => out.push_str(&number.to_string()),
            None => self.to_string().write(out),
        }
    }
}
