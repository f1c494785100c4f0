//! Fixed blocks of battle numbers, the one unit of work. Which thread plays a block changes nothing.

use std::ops::Range;

use rayon::prelude::*;

use super::RowSink;
use crate::engine::Engine;
use crate::error::Error;
use crate::matchup::Matchup;
use crate::stats::BLOCK;
use crate::tally::{BattleRow, Merge, Tally};

/// The rows that are held in memory between writes.
const ROWS_AT_ONCE: u64 = 64 * BLOCK;

/// Is told of progress, from any thread.
pub trait Watcher: Sync {
    fn played(&self, battles: u64);

    /// Battles that were allowed for and will not be played.
    fn spared(&self, battles: u64);

    /// More battles to allow for.
    fn expects(&self, _battles: u64) {}
}

impl Watcher for () {
    fn played(&self, _: u64) {}

    fn spared(&self, _: u64) {}
}

/// Does work on a pool of its own. `None` is a thread for each core.
pub fn on_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|error| Error::Threads(error.to_string()))?.install(work)
}

pub fn blocks(battles: Range<u64>) -> impl IndexedParallelIterator<Item = Range<u64>> {
    let count = (battles.end - battles.start).div_ceil(BLOCK) as usize;
    let start = move |block: usize| (battles.start + block as u64 * BLOCK).min(battles.end);
    (0..count).into_par_iter().map(move |block| start(block)..start(block + 1))
}

pub struct Batch<'a> {
    pub matchup: &'a Matchup,
    pub engine: Engine,
    pub seed: u64,
    pub watcher: &'a dyn Watcher,
}

impl Batch<'_> {
    fn play(&self, battles: Range<u64>, tally: &mut Tally, rows: Option<&mut Vec<BattleRow>>) {
        self.engine.count(self.matchup, self.seed, battles.clone(), tally, rows);
        self.watcher.played(battles.end - battles.start);
    }

    pub fn count(&self, battles: Range<u64>, total: &mut Tally) {
        if battles.end - battles.start <= BLOCK {
            return self.play(battles, total, None);
        }
        let add_block = |mut tally: Box<Tally>, block| {
            self.play(block, &mut tally, None);
            tally
        };
        let merge = |mut sum: Box<Tally>, other: Box<Tally>| {
            sum.absorb(&other);
            sum
        };
        let sum = blocks(battles).fold(|| Box::new(Tally::new(self.matchup)), add_block).reduce_with(merge);
        sum.into_iter().for_each(|sum| total.absorb(&sum));
    }

    pub fn stream_rows(&self, battles: Range<u64>, total: &mut Tally, sink: &mut RowSink<'_>) -> Result<(), Error> {
        for first in battles.clone().step_by(ROWS_AT_ONCE as usize) {
            let with_rows = |block: Range<u64>| {
                let (mut tally, mut rows) = (Tally::new(self.matchup), Vec::new());
                self.play(block.clone(), &mut tally, Some(&mut rows));
                (block.start, tally, rows)
            };
            for (first, tally, rows) in
                blocks(first..battles.end.min(first + ROWS_AT_ONCE)).map(with_rows).collect::<Vec<_>>()
            {
                total.absorb(&tally);
                sink(self.matchup, first, &rows)?;
            }
        }
        Ok(())
    }
}
