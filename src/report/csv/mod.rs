//! These modules write the CSV files. `docs/results.md` and `docs/exact.md` explain each column.

pub mod battles;
mod cell;
pub mod exact;
pub mod rank;
pub mod run;
pub mod sweep;
pub mod tune;
pub mod vote;

use std::io::{self, Write};

pub use cell::{Cell, FORMULA_STARTS};

pub struct CsvWriter<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// Every cell is formatted here, which saves an allocation for each.
    cell: String,
}

impl<'a> CsvWriter<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self { writer: csv::Writer::from_writer(out), cell: String::new() }
    }

    pub(super) fn write_table(
        out: &'a mut dyn Write,
        header: &str,
        rows: &dyn Fn(&mut CsvWriter<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut table = Self::new(out);
        table.writer.write_record(header.split(','))?;
        rows(&mut table)?;
        table.finish()
    }

    pub fn row(&mut self, cells: &[&dyn Cell]) -> io::Result<()> {
        for cell in cells {
            self.cell.clear();
            cell.write(&mut self.cell);
            self.writer.write_field(&self.cell)?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
