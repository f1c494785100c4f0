//! A recording observes a vote, and keeps a fingerprint for each lane.

use super::*;
use crate::tally::{Fingerprint, Record, RecordMaker};

pub struct Recording {
    record_maker: RecordMaker,
    prints: [Fingerprint; WIDTH],
    records: Vec<Option<Record>>,
}

impl Recording {
    pub fn new(matchup: &Matchup, battles: usize) -> Self {
        Self {
            record_maker: RecordMaker::new(matchup),
            prints: [Fingerprint::default(); WIDTH],
            records: vec![None; battles],
        }
    }

    /// Returns the records in the order of the battles.
    pub fn into_records(self) -> Vec<Record> {
        self.records.into_iter().flatten().collect()
    }

    #[inline(always)]
    pub(super) fn see<S: Simd>(&mut self, lanes: Lanes<S>, event: Event) {
        if let Some(code) = Fingerprint::code(event) {
            self.add(lanes, code);
        }
    }

    #[simd]
    fn add<S: Simd>(&mut self, lanes: Lanes<S>, code: u64) {
        lanes.for_each(|lane| self.prints[lane % WIDTH].add(code));
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, lane: usize, place: usize, row: &BattleRow) {
        self.records[place] = Some(self.record_maker.record(row, std::mem::take(&mut self.prints[lane])));
    }
}
