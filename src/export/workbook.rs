//! The workbook has a sheet for each CSV file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::WORKBOOK;
use crate::error::{Error, Place, Problem};
use crate::report::sheet::{self, SheetCell};
use crate::system::Folder;
use crate::system::interrupt::CANCEL;

/// A column is as wide as its longest text, within these numbers of letters. The least shows a rate whole.
const WIDTHS: [usize; 2] = [12, 50];

/// Returns the number of sheets.
pub fn write(
    tables: impl Iterator<Item = PathBuf>,
    folder: &mut Folder,
    warnings: &mut Vec<Problem>,
) -> Result<usize, Error> {
    let (file, path) = folder.create_file(WORKBOOK)?;
    let failed = |error: XlsxError| Error::writing(&path)(io::Error::other(error));
    let mut workbook = Workbook::new();
    // The rows wait on disk, beside the results.
    workbook.set_tempdir(folder.staged("")).map_err(failed)?;
    for table in tables {
        let place = Place::of_path(&table);
        match measure(&table, &place) {
            Ok(widths) => {
                let sheet = workbook.add_worksheet_with_constant_memory().map_err(failed)?;
                lay_out(sheet, &table, &widths).map_err(failed)?;
                for (row, cells) in (0..).zip(sheet::rows(open(&table, &place)?, &place)) {
                    CANCEL.check()?;
                    write_row(sheet, row, cells?).map_err(failed)?;
                }
            }
            Err(unfit) => warnings.push(unfit.help("the workbook goes without it, and the zip has it")),
        }
    }
    let sheets = workbook.worksheets().len();
    workbook.save_to_writer(file).map_err(failed).map(|()| sheets)
}

fn open(table: &Path, place: &Place) -> Result<File, Problem> {
    File::open(table).map_err(|error| place.problem(format!("cannot read it: {error}")))
}

/// Returns the width of each column, or else why the table fits no sheet.
fn measure(table: &Path, place: &Place) -> Result<Vec<usize>, Problem> {
    let mut widths = Vec::new();
    for (rows, cells) in (1..).zip(sheet::rows(open(table, place)?, place)) {
        sheet::check_length(rows, place)?;
        let cells = cells?;
        widths.resize(cells.len(), WIDTHS[0]);
        for (width, cell) in widths.iter_mut().zip(cells) {
            if let SheetCell::Text(text) = cell {
                *width = (text.chars().count() + 2).clamp(*width, WIDTHS[1]);
            }
        }
    }
    Ok(widths)
}

fn lay_out(sheet: &mut Worksheet, table: &Path, widths: &[usize]) -> Result<(), XlsxError> {
    sheet.set_name(sheet::name(&table.file_name().unwrap_or_default().to_string_lossy()))?;
    sheet.set_freeze_panes(1, 0)?.set_row_format(0, &Format::new().set_bold())?;
    (0..).zip(widths).try_for_each(|(column, &width)| sheet.set_column_width(column, width as f64).map(drop))
}

fn write_row(sheet: &mut Worksheet, row: u32, cells: Vec<SheetCell>) -> Result<(), XlsxError> {
    (0..).zip(cells).try_for_each(|(column, cell)| match cell {
        SheetCell::Empty(()) => Ok(()),
        SheetCell::Switch(switch) => sheet.write_boolean(row, column, switch).map(drop),
        SheetCell::Number(number) => sheet.write_number(row, column, number).map(drop),
        SheetCell::Text(text) => sheet.write_string(row, column, text).map(drop),
    })
}
