//! A workbook is an `.xlsx` or `.ods` file, read into the text of its cells.
//!
//! Its JSON stands in for the file's text, so an archive stores it as it does any input.

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Ods, Reader, SheetVisible, Xlsx};
use serde::{Deserialize, Serialize};

use super::count::grouped;
use super::names;
use crate::error::{Place, Problem};

const ENDINGS: [&str; 3] = ["xlsx", "xlsm", "ods"];
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const MAX_FILLED_CELLS: usize = 1_000_000;
/// A sheet's filled rows, times its width, are at most this many cells.
const MAX_AREA: usize = 20_000_000;
/// Further decimals are the error of binary fractions.
const DECIMALS: usize = 10;
/// A program that writes formulas without working them out leaves such cells, which must not pass for empty.
const UNSAVED: &str = "a formula without a saved value";

/// The field names are part of the stored format of manifests, shards and partials.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Workbook {
    pub sheets: Vec<Sheet>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_hidden: bool,
    /// Each filled cell has its row and its column, from 0, in reading order.
    cells: Vec<(u32, u32, String)>,
    /// Each of these columns is one cell from the first row to the last.
    merged: Vec<(u32, [u32; 2])>,
}

/// Says whether a path's ending is a workbook's.
pub fn is_named_as_one(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|own| ending.eq_ignore_ascii_case(own)))
}

/// Splits `league.xlsx#Moves` into the workbook and the sheet.
pub fn split_sheet(path: &str) -> Option<(&str, &str)> {
    let splits = path.match_indices('#').map(|(at, _)| (&path[..at], &path[at + 1..]));
    splits.into_iter().find(|(file, _)| is_named_as_one(Path::new(file)))
}

type Fault = Box<dyn std::error::Error>;

impl Workbook {
    pub fn read(path: &Path, bytes: &[u8], place: &Place) -> Result<Self, Problem> {
        let is_ods = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ods"));
        let mut reader = Gatherer { book: Self::default(), cells: 0, bytes: 0 };
        let read =
            check_unpacked_size(bytes).and_then(|()| if is_ods { reader.ods(bytes) } else { reader.xlsx(bytes) });
        read.map(|()| reader.book).map_err(|cause| {
            let problem = place.problem(format!("this workbook cannot be read: {cause}"));
            problem.help("save its tables again as .xlsx or as CSV, without a password")
        })
    }

    pub fn sheet(&self, name: &str, place: &Place) -> Result<&Sheet, Problem> {
        let find = |same: fn(&str, &str) -> bool| self.sheets.iter().find(|sheet| same(&sheet.name, name));
        let unknown = || names::unknown(place, "sheet", name, self.sheets.iter().map(|sheet| sheet.name.as_str()));
        find(str::eq).or_else(|| find(names::same)).ok_or_else(unknown)
    }
}

/// The sizes that an archive declares may be false, so its parts are unpacked and counted.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Fault> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, MAX_UNPACKED_BYTES);
    for index in 0..archive.len() {
        let unpacked = io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
        room = room.checked_sub(unpacked).ok_or_else(too_large)?;
    }
    Ok(())
}

fn too_large() -> String {
    let cells = grouped(MAX_FILLED_CELLS as u64);
    format!("it is over the limit of {} MB unpacked, or of {cells} filled cells", MAX_UNPACKED_BYTES >> 20)
}

struct Gatherer {
    book: Workbook,
    cells: usize,
    bytes: u64,
}

impl Gatherer {
    /// Cells are read one by one, since a stray one far out would make a dense sheet of gigabytes.
    fn xlsx(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let mut file = Xlsx::new(Cursor::new(bytes))?;
        for sheet in file.sheets_metadata().to_vec().into_iter().filter(|it| it.typ == calamine::SheetType::WorkSheet) {
            let merged = file.merge_cells_by_sheet_name(&sheet.name)?.into_iter().filter(|it| it.end.0 > it.start.0);
            let merged = merged.map(|it| (it.start.1, [it.start.0, it.end.0])).collect();
            let mut cells = file.worksheet_cells_reader(&sheet.name)?;
            let mut sheet = Sheet { merged, ..Sheet::empty(sheet) };
            while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                let is_unsaved = cell.formula.is_some() && cell.value == DataRef::Empty;
                let value = if is_unsaved { Data::String(UNSAVED.to_owned()) } else { cell.value.into() };
                self.add(&mut sheet, cell.pos, &value)?;
            }
            self.book.sheets.push(sheet);
        }
        Ok(())
    }

    fn ods(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let mut file = Ods::new(Cursor::new(bytes))?;
        for sheet in file.sheets_metadata().to_vec() {
            let (range, mut sheet) = (file.worksheet_range(&sheet.name)?, Sheet::empty(sheet));
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                self.add(&mut sheet, (top + row as u32, left + column as u32), value)?;
            }
            self.book.sheets.push(sheet);
        }
        Ok(())
    }

    fn add(&mut self, sheet: &mut Sheet, (row, column): (u32, u32), value: &Data) -> Result<(), Fault> {
        let text = text_of(value);
        if !text.trim().is_empty() {
            (self.cells, self.bytes) = (self.cells + 1, self.bytes + text.len() as u64);
            sheet.cells.push((row, column, text));
        }
        if self.cells > MAX_FILLED_CELLS || self.bytes > MAX_UNPACKED_BYTES { Err(too_large().into()) } else { Ok(()) }
    }
}

/// A date stays unreadable as a number, since a spreadsheet makes one of `2-5`.
fn text_of(value: &Data) -> String {
    match value {
        Data::Float(number) => format!("{number:.DECIMALS$}").trim_end_matches('0').trim_end_matches('.').to_owned(),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => "a date or a time".to_owned(),
        Data::String(text) => text.replace("\r\n", "\n").replace('\0', ""),
        other => other.to_string(),
    }
}

impl Sheet {
    fn empty(sheet: calamine::Sheet) -> Self {
        Self { name: sheet.name, is_hidden: sheet.visible != SheetVisible::Visible, ..Self::default() }
    }

    fn width(&self) -> usize {
        self.cells.iter().map(|&(_, column, _)| column as usize + 1).max().unwrap_or(0)
    }

    fn filled_rows(&self) -> impl Iterator<Item = &[(u32, u32, String)]> {
        self.cells.chunk_by(|one, next| one.0 == next.0)
    }

    pub fn is_too_sparse(&self) -> bool {
        self.filled_rows().count().saturating_mul(self.width()) > MAX_AREA
    }

    /// Returns the rows that are not empty, with their numbers from 1. All have one width.
    pub fn records(&self, most_columns: usize) -> impl Iterator<Item = (usize, csv::StringRecord)> {
        let width = self.width().min(most_columns);
        self.filled_rows().map(move |cells| {
            let mut row = vec![""; width];
            cells.iter().filter(|cell| (cell.1 as usize) < width).for_each(|cell| row[cell.1 as usize] = &cell.2);
            (cells[0].0 as usize + 1, row.into())
        })
    }

    /// Gives each row the values of the cells that are merged into it from above, but for those of one column.
    pub fn fill_merged(&self, records: &mut [(usize, csv::StringRecord)], but: usize) {
        for &(column, [first, last]) in self.merged.iter().filter(|(column, _)| *column as usize != but) {
            let [start, end] =
                [first, last.saturating_add(1)].map(|row| records.partition_point(|it| it.0 <= row as usize));
            let Some([(number, top), below @ ..]) = records.get_mut(start..end) else { continue };
            let Some(value) = top.get(column as usize).filter(|_| *number == first as usize + 1) else { continue };
            for (_, row) in below {
                *row =
                    row.iter().enumerate().map(|(at, own)| if at == column as usize { value } else { own }).collect();
            }
        }
    }
}
