//! `battles.csv` is written as the battles are played, with an index by which shards' and partials' rows are joined.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::run::outcome_name;
use super::{Cell, CsvWriter};
use crate::error::{Error, Place};
use crate::files::{Cancel, Files, OutputFile};
use crate::matchup::Matchup;
use crate::run::others;
use crate::tally::BattleRow;

pub const FILE: &str = "battles.csv";
pub const HEADER: &str = "scenario,a,b,battle,outcome,winner,ended_by,actions,a_health,b_health,a_energy,b_energy\n";
const COPIED_AT_ONCE: u64 = 1 << 20;

/// A segment is the rows of consecutive battles of one matchup in a file. It is part of the stored format.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Segment {
    pub matchup: usize,
    pub first_battle: u64,
    offset: u64,
    bytes: u64,
    crc32: u32,
}

/// Writes the rows of consecutive battles, of which the first has the number `first`.
pub fn write_rows(
    out: &mut dyn Write,
    scenario: &str,
    matchup: &Matchup,
    first: u64,
    rows: &[BattleRow],
) -> io::Result<()> {
    let mut out = CsvWriter::new(out);
    let (labels, b) = (&matchup.team_labels, others(&matchup.team_labels, 0));
    let rest = |by_team: &[i32]| by_team[1..].iter().sum::<i32>();
    let energy = |energy: i32| matchup.league.rules.uses_energy().then_some(energy);
    for (number, row) in (first..).zip(rows) {
        let (outcome, winner) = (row.outcome, row.winner().map(|team| &labels[team]));
        let cells: [&dyn Cell; 12] = [
            &scenario,
            &labels[0],
            &b,
            &number,
            &outcome_name(outcome.verdict),
            &winner,
            &outcome.ending,
            &outcome.actions,
            &row.health[0],
            &rest(&row.health),
            &energy(row.energy[0]),
            &energy(rest(&row.energy)),
        ];
        out.row(&cells)?;
    }
    out.finish()
}

pub struct BattleRows {
    file: OutputFile,
    scenario: String,
    length: u64,
    segments: Vec<Segment>,
}

impl BattleRows {
    pub fn new(mut file: OutputFile, scenario: &str) -> Result<Self, Error> {
        file.writer.write_all(HEADER.as_bytes()).map_err(Error::writing(&file.path))?;
        file.writer = Box::new(io::BufWriter::new(file.writer));
        Ok(Self { file, scenario: scenario.to_owned(), length: HEADER.len() as u64, segments: Vec::new() })
    }

    pub fn write(&mut self, index: usize, matchup: &Matchup, first: u64, rows: &[BattleRow]) -> Result<(), Error> {
        let mut bytes = Vec::new();
        let encoded = write_rows(&mut bytes, &self.scenario, matchup, first, rows);
        encoded.and_then(|()| self.append(index, first, &bytes)).map_err(Error::writing(&self.file.path))
    }

    fn append(&mut self, matchup: usize, first_battle: u64, bytes: &[u8]) -> io::Result<()> {
        let mut segment = self.segments.pop_if(|last| last.matchup == matchup).unwrap_or(Segment {
            matchup,
            first_battle,
            offset: self.length,
            bytes: 0,
            crc32: 0,
        });
        let mut checksum = crc32fast::Hasher::new_with_initial(segment.crc32);
        checksum.update(bytes);
        (segment.crc32, segment.bytes) = (checksum.finalize(), segment.bytes + bytes.len() as u64);
        self.segments.push(segment);
        self.length += bytes.len() as u64;
        self.file.writer.write_all(bytes)
    }

    /// Adds rows that were saved in another file.
    pub fn copy(&mut self, files: &Files, path: &Path, segment: Segment, cancel: Cancel<'_>) -> Result<(), Error> {
        let place = || Place::of_path(path);
        let unreadable = |error| place().problem(format!("cannot read the saved rows: {error}"));
        let mut file = files.open(path).map_err(unreadable)?;
        file.seek(SeekFrom::Start(segment.offset)).map_err(unreadable)?;
        let (mut checksum, mut left) = (crc32fast::Hasher::new(), segment.bytes);
        while left > 0 {
            cancel.check()?;
            let mut bytes = vec![0; left.min(COPIED_AT_ONCE) as usize];
            file.read_exact(&mut bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => place().problem("this file is damaged: it is cut short"),
                _ => unreadable(error),
            })?;
            checksum.update(&bytes);
            left -= bytes.len() as u64;
            self.append(segment.matchup, segment.first_battle, &bytes).map_err(Error::writing(&self.file.path))?;
        }
        if checksum.finalize() != segment.crc32 {
            return Err(place().problem("this file is damaged: its checksum is wrong").into());
        }
        Ok(())
    }

    /// Writes out the rows so far, and returns their index.
    pub fn flush(&mut self) -> Result<Vec<Segment>, Error> {
        self.file.writer.flush().map_err(Error::writing(&self.file.path))?;
        Ok(self.segments.clone())
    }
}
