//! One CSV file being written.

use std::fmt::Write as _;
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;

use super::Folder;
use crate::error::Error;
use crate::interrupt;

/// Rates have this many decimals, so that one battle in a billion still shows.
const DECIMALS: usize = 9;

/// A value as a CSV file has it.
pub trait Cell {
    fn write(&self, out: &mut String);
}

/// A spreadsheet would run text that starts like a formula, unless an apostrophe leads it.
impl Cell for str {
    fn write(&self, out: &mut String) {
        if self.starts_with(['=', '+', '-', '@', '\t', '\r']) {
            out.push('\'');
        }
        out.push_str(self);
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

pub struct Sheet {
    writer: csv::Writer<BufWriter<File>>,
    path: PathBuf,
    cell: String,
}

impl Sheet {
    /// `header` is the column names, parted by commas.
    pub fn create(folder: &mut Folder, name: &str, header: &str) -> Result<Self, Error> {
        let (file, path) = folder.create(name)?;
        let mut sheet = Self { writer: csv::Writer::from_writer(file), path, cell: String::new() };
        sheet.writer.write_record(header.split(',')).map_err(|error| Error::writing(&sheet.path)(error.into()))?;
        Ok(sheet)
    }

    /// Writes a whole file.
    pub fn fill(
        folder: &mut Folder,
        name: &str,
        header: &str,
        fill: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut sheet = Self::create(folder, name, header)?;
        fill(&mut sheet)?;
        sheet.close()
    }

    pub fn row(&mut self, cells: &[&dyn Cell]) -> Result<(), Error> {
        interrupt::check()?;
        write_row(&mut self.writer, cells, &mut self.cell).map_err(|error| Error::writing(&self.path)(error.into()))
    }

    pub fn close(mut self) -> Result<(), Error> {
        self.writer.flush().map_err(Error::writing(self.path))
    }
}

/// `buffer` only saves allocations.
pub(super) fn write_row(
    writer: &mut csv::Writer<impl std::io::Write>,
    cells: &[&dyn Cell],
    buffer: &mut String,
) -> csv::Result<()> {
    for cell in cells {
        buffer.clear();
        cell.write(buffer);
        writer.write_field(&buffer)?;
    }
    writer.write_record(None::<&[u8]>)
}
