//! A recording observes a vote, and keeps a fingerprint for each lane.

use super::*;
use crate::tally::{Fingerprint, Merge, Record, RecordMaker, Records, Uses};

pub struct Recording {
    record_maker: RecordMaker,
    prints: [Fingerprint; WIDTH],
    records: Vec<Option<Record>>,
    uses: Uses,
}

impl Recording {
    pub fn new(matchup: &Matchup, battles: usize) -> Self {
        Self {
            record_maker: RecordMaker::new(matchup),
            prints: [Fingerprint::default(); WIDTH],
            records: vec![None; battles],
            uses: Uses::new(matchup),
        }
    }

    /// Hands over the records in the order of the battles.
    pub fn add_to(self, records: &mut Records) {
        records.battles.extend(self.records.into_iter().flatten());
        records.uses.absorb(&self.uses);
    }

    #[inline(always)]
    pub(super) fn see<S: Simd>(&mut self, lanes: Lanes<S>, event: Event) {
        self.uses.see(event, || lanes.count());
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
