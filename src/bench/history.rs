//! Every release must read the history file that any earlier one wrote, so columns are found by name and only ever
//! added.
//!
//! Its bytes are never rewritten. New rows go on its end, in the columns, separator and encoding that it has by then.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::ValueEnum;

use super::checksum::Checksum;
use super::record::{Conditions, Measurement, Outcome, Record, Speed};
use crate::engine::Engine;
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Column, Row, Source, Table};
use crate::sorting::SortOnce;
use crate::system::disk;

#[rustfmt::skip]
const COLUMNS: &[Column] = &[
    &["record"], &["date"], &["version"], &["commit"], &["build"], &["processor"], &["suite"], &["size"], &["rounds"],
    &["case"], &["threads"], &["engine"], &["path"], &["battles"], &["turns"],
    &["battles_per_second"], &["battles_per_second_low"], &["battles_per_second_high"],
    &["turns_per_second"], &["turns_per_second_low"], &["turns_per_second_high"], &["checksum"],
    &["searched"], &["searched_per_hour"],
];
/// These columns are only for people to read, so a history may lack them.
const OPTIONAL: [&str; 8] = [
    "date",
    "commit",
    "turns",
    "turns_per_second",
    "turns_per_second_low",
    "turns_per_second_high",
    "searched",
    "searched_per_hour",
];

#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    Number(u64),
    Last,
    /// This picks the last record of the same suite, size, build and processor.
    LastLike(&'a Conditions),
}

pub struct History {
    path: PathBuf,
    bytes: Vec<u8>,
    table: Table,
}

impl History {
    /// A file that is missing or empty is a history without records.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let location = disk().location(path);
        let bytes = if path.exists() { location.read_bytes(&Place::of_path(path))? } else { Vec::new() };
        Self::parse(path, bytes)
    }

    fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let names = || COLUMNS.iter().map(|column| column[0]);
        let bytes = if bytes.is_empty() { (names().collect::<Vec<_>>().join(",") + "\n").into() } else { bytes };
        let (source, mut findings) = (Source::decode(disk().location(path), &bytes)?, Findings::default());
        let table = Table::read(&source, COLUMNS, &mut findings);
        let (table, _) = findings.conclude(table)?;
        if let Some(lost) = names().find(|name| !OPTIONAL.contains(name) && table.header.position(name).is_none()) {
            let problem = table.header.place.problem(format!("this history has no `{lost}` column"));
            return Err(problem.help("put it back, or name another file with --history").into());
        }
        let history = Self { path: path.to_owned(), bytes, table };
        history.numbered_rows()?;
        Ok(history)
    }

    /// A row with neither a record nor a case is someone's note.
    fn numbered_rows(&self) -> Result<Vec<(u64, Row<'_>)>, Problem> {
        let rows = self.table.rows().filter(|row| row.text("record").or(row.text("case")).is_some());
        rows.map(|row| Ok((count(row, "record")?, row))).collect()
    }

    /// Lists every record with its number, in order.
    pub fn records(&self) -> Result<Vec<(u64, Record)>, Problem> {
        let mut rows = self.numbered_rows()?;
        rows.order_by_key(|(number, _)| *number);
        rows.chunk_by(|one, other| one.0 == other.0).map(record).collect()
    }

    /// Returns a record, with its number.
    pub fn find(&self, wanted: Wanted<'_>) -> Result<(u64, Record), Problem> {
        let mut rows = self.numbered_rows()?;
        let is_wanted = |&&(number, row): &&(u64, Row<'_>)| match wanted {
            Wanted::Number(wanted) => number == wanted,
            Wanted::Last => true,
            Wanted::LastLike(own) => {
                conditions(row).is_ok_and(|theirs| own.has_same_battles(&theirs) && own.has_same_platform(&theirs))
            }
        };
        let &(number, _) = rows.iter().filter(is_wanted).max_by_key(|(number, _)| *number).ok_or_else(|| {
            Place::of_path(&self.path).problem(match wanted {
                Wanted::Number(number) => format!("there is no record {number} here"),
                Wanted::Last => "there is no record here".to_owned(),
                Wanted::LastLike(own) => {
                    format!("there is no {} record of a {} build on {} here", own.size, own.profile, own.processor)
                }
            })
        })?;
        rows.retain(|(other, _)| *other == number);
        record(&rows)
    }

    /// Adds a record to the file as it is now, whole or not at all, and returns its number.
    pub fn append(path: &Path, record: &Record) -> Result<u64, Error> {
        let mut file = locked(path).map_err(Error::writing(path))?;
        let mut bytes = Vec::new();
        let length = file.read_to_end(&mut bytes).map_err(Error::writing(path))?;
        let history = Self::parse(path, bytes)?;
        let number = history.numbered_rows()?.iter().map(|(number, _)| number + 1).max().unwrap_or(1);
        let longer = history.with(number, record).map_err(Error::writing(path))?;
        // An open quote on the last line would swallow the new rows.
        let read_back = Self::parse(path, longer.clone())?.find(Wanted::Number(number));
        if !read_back.is_ok_and(|(_, found)| found.measurements.len() == record.measurements.len()) {
            let problem = Place::of_path(path).problem("rows added to this file would not read back");
            return Err(problem.help("look for a quote that is never closed").into());
        }
        let written = file.write_all(&longer[length..]).and_then(|()| file.sync_all());
        written.or_else(|error| file.set_len(length as u64).and(Err(error))).map_err(Error::writing(path))?;
        Ok(number)
    }

    fn with(&self, number: u64, record: &Record) -> std::io::Result<Vec<u8>> {
        let ending = if self.bytes.contains(&b'\r') { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.table.separator).terminator(ending).from_writer(Vec::new());
        let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        for measurement in &record.measurements {
            let mut row = vec![String::new(); self.table.headings.len()];
            for (column, cell) in COLUMNS.iter().zip(cells(number, &date, &record.conditions, measurement)) {
                self.table.header.position(column[0]).into_iter().for_each(|position| row[position] = cell.clone());
            }
            writer.write_record(row)?;
        }
        let rows = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        let mut bytes = self.bytes.clone();
        if ![b"\n", b"\r"].iter().any(|end| bytes.ends_with(&self.encoded(*end))) {
            bytes.extend(self.encoded(if self.bytes.contains(&b'\r') { b"\r\n" } else { b"\n" }));
        }
        bytes.extend(self.encoded(&rows));
        Ok(bytes)
    }

    fn encoded(&self, ascii: &[u8]) -> Vec<u8> {
        match self.bytes[..] {
            [0xff, 0xfe, ..] => ascii.iter().flat_map(|&byte| [byte, 0]).collect(),
            [0xfe, 0xff, ..] => ascii.iter().flat_map(|&byte| [0, byte]).collect(),
            _ => ascii.to_vec(),
        }
    }
}

/// Reads the rows that have one number.
fn record(rows: &[(u64, Row<'_>)]) -> Result<(u64, Record), Problem> {
    let (number, first) = rows[0];
    let mut record = Record { conditions: conditions(first)?, measurements: Vec::new() };
    for &(_, row) in rows {
        let measurement = measurement(row)?;
        if conditions(row)? != record.conditions || record.measurements.iter().any(|known| known.repeats(&measurement))
        {
            let problem = row.place.problem(format!("two different runs are numbered {number}"));
            return Err(problem.help("give one of them another `record`"));
        }
        record.measurements.push(measurement);
    }
    Ok((number, record))
}

/// The lock is on the open file, and so ends with the process.
fn locked(path: &Path) -> std::io::Result<File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    file.lock().map(|()| file)
}

/// Returns a row's cells in the order of `COLUMNS`. Every number is whole, so that no locale reads it otherwise.
fn cells(number: u64, date: &str, conditions: &Conditions, measurement: &Measurement) -> Vec<String> {
    let Conditions { version, commit, profile, processor, suite, size, rounds } = conditions;
    let Measurement { case, threads, engine, path, outcome, speed } = measurement;
    let figures = |speed: Speed| [speed.median, speed.low, speed.high].map(|rate| format!("{:.0}", rate.max(1.0)));
    let engine = engine.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
    let mut cells = vec![number.to_string(), date.to_owned(), version.clone(), commit.clone().unwrap_or_default()];
    cells.extend([profile.to_string(), processor.clone(), suite.to_string(), size.to_string(), rounds.to_string()]);
    cells.extend([case.clone(), threads.to_string(), engine, path.to_string(), outcome.battles.to_string()]);
    cells.push(outcome.turns.map(|turns| turns.to_string()).unwrap_or_default());
    cells.extend(figures(*speed).into_iter().chain(measurement.turns_a_second().map(figures).unwrap_or_default()));
    cells.push(outcome.checksum.to_string());
    cells.push(outcome.searched.map(|searched| searched.to_string()).unwrap_or_default());
    cells.push(measurement.searched_a_second().map(|it| format!("{:.0}", 3600.0 * it.median)).unwrap_or_default());
    cells
}

fn count(row: Row<'_>, column: &str) -> Result<u64, Problem> {
    row.count(column)?.ok_or_else(|| row.missing(column))
}

fn conditions(row: Row<'_>) -> Result<Conditions, Problem> {
    Ok(Conditions {
        version: row.require("version")?.to_owned(),
        commit: row.text("commit").map(str::to_owned),
        profile: row.choice("build")?.ok_or_else(|| row.missing("build"))?,
        processor: row.require("processor")?.to_owned(),
        suite: count(row, "suite")?,
        size: row.choice("size")?.ok_or_else(|| row.missing("size"))?,
        rounds: count(row, "rounds")?,
    })
}

fn measurement(row: Row<'_>) -> Result<Measurement, Problem> {
    let rate = |column| count(row, column).map(|rate| rate as f64);
    let speed = Speed {
        median: rate("battles_per_second")?,
        low: rate("battles_per_second_low")?,
        high: rate("battles_per_second_high")?,
    };
    if !(speed.low..=speed.high).contains(&speed.median) {
        return Err(row.place.problem("`battles_per_second` is not between its low and its high"));
    }
    let unreadable = |column: &str| row.place.problem(format!("cannot read this row's `{column}`"));
    Ok(Measurement {
        case: row.require("case")?.to_ascii_lowercase(),
        threads: count(row, "threads")? as usize,
        engine: Engine::from_str(row.require("engine")?, true).map_err(|_| unreadable("engine"))?,
        path: row.choice("path")?.ok_or_else(|| row.missing("path"))?,
        outcome: Outcome {
            battles: count(row, "battles")?,
            // These two are only shown, so a cell that a spreadsheet has made ambiguous stops nothing.
            turns: row.count("turns").unwrap_or_default(),
            searched: row.count("searched").unwrap_or_default(),
            checksum: Checksum::read(row.require("checksum")?).ok_or_else(|| unreadable("checksum"))?,
        },
        speed,
    })
}
