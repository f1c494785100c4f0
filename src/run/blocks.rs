//! A fixed block of battle numbers is the one unit of work. Which thread plays a block changes nothing.

use std::ops::{Range, RangeInclusive};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Share, Spans};
use crate::engine::{Engine, EnginePath, Slices};
use crate::error::Error;
use crate::files::Cancel;
use crate::matchup::Matchup;
use crate::search::{Overseer, Prepared, Searcher, Subject};
use crate::stats::BLOCK;
use crate::tally::{BattleRow, Merge, Records, Tally};

/// This many rows are held in memory between writes.
const ROWS_AT_ONCE: u64 = 64 * BLOCK;
/// A block of duels this short takes a fraction of a second. One of teams, or of longer duels, can take several.
const ROUNDS_OF_A_QUICK_DUEL: u16 = 100;
const SLOW_SLICE: u64 = 32;
/// The vector kernel's lanes empty toward the end of a task, so a task has several blocks: some milliseconds' worth.
const KERNEL_BLOCKS: RangeInclusive<u64> = 4..=32;
/// The kernel plays at most this many actions, over all its battles, between two checks of whether to stop.
const KERNEL_ACTIONS: u64 = 10_000_000;
const SEARCHED_KERNEL_ACTIONS: u64 = 1_000_000;
/// Each thread after the first adds this many tasks, so that the threads finish close together.
const TASKS_A_THREAD: u64 = 64;

/// A watcher is told of progress, from any thread.
pub trait Watcher: Sync {
    fn played(&self, battles: u64);

    /// This many battles were allowed for and will not be played.
    fn skipped(&self, battles: u64);

    /// This many more battles are to be allowed for.
    fn expects(&self, _battles: u64) {}

    /// A search has played this many battles of its own, which count toward no result.
    fn searched(&self, _battles: u64) {}
}

impl Watcher for () {
    fn played(&self, _: u64) {}

    fn skipped(&self, _: u64) {}
}

/// A `RunControl` says which of a job's battles to play, whom to tell of progress, and when to stop.
#[derive(Clone, Copy)]
pub struct RunControl<'a> {
    pub share: Share,
    pub watcher: &'a dyn Watcher,
    pub cancel: Cancel<'a>,
    /// A pause only keeps new work from beginning. A search or a block that is under way ends, so none of it is lost.
    pub pause: Cancel<'a>,
}

impl<'a> RunControl<'a> {
    pub fn uninterrupted(watcher: &'a dyn Watcher) -> Self {
        Self { share: Share::All, watcher, cancel: Cancel::NEVER, pause: Cancel::NEVER }
    }

    pub fn rotated(self, places: usize) -> Self {
        Self { share: self.share.rotated(places), ..self }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.check().is_err()
    }

    /// Says whether new work may begin.
    pub fn should_continue(&self) -> bool {
        !self.is_cancelled() && self.pause.check().is_ok()
    }

    /// Compiles a pairing with everyone's orders, or returns `None` if the job is stopped first.
    pub fn prepare(&self, searcher: &Searcher, subject: Subject<'_>) -> Option<Prepared> {
        let goes_on = |battles| {
            self.watcher.searched(battles);
            !self.is_cancelled()
        };
        self.should_continue().then(|| searcher.prepare(subject, Overseer(&goes_on)))?
    }

    /// Plays blocks in parallel into a sum for each thread, until told to stop. `play` returns the battles it added.
    pub fn sum_blocks<T: Send>(
        &self,
        battles: Range<u64>,
        path: EnginePath,
        zero: impl Fn() -> T + Sync,
        play: impl Fn(Range<u64>, &mut T) -> Range<u64> + Sync,
    ) -> (Vec<T>, Spans) {
        let shared = Mutex::new((Vec::new(), Spans::default()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let at_once = if path == EnginePath::Vector { kernel_blocks(&battles) } else { 1 };
        // A thread cannot hand on part of a task, so long ones would leave the others idle at the end.
        blocks(battles, at_once).with_max_len(1).take_any_while(|_| self.should_continue()).for_each(|block| {
            let idle = lock().0.pop();
            let mut sum = idle.unwrap_or_else(&zero);
            let added = play(block, &mut sum);
            let (idle, played) = &mut *lock();
            idle.push(sum);
            played.add(added);
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

fn kernel_blocks(battles: &Range<u64>) -> u64 {
    let tasks = 1 + TASKS_A_THREAD * (rayon::current_num_threads() as u64 - 1);
    ((battles.end - battles.start).div_ceil(BLOCK) / tasks).clamp(*KERNEL_BLOCKS.start(), *KERNEL_BLOCKS.end())
}

fn blocks(battles: Range<u64>, at_once: u64) -> impl IndexedParallelIterator<Item = Range<u64>> {
    let count = (battles.end - battles.start).div_ceil(at_once * BLOCK) as usize;
    let start = move |task: usize| (battles.start + task as u64 * at_once * BLOCK).min(battles.end);
    (0..count).into_par_iter().map(move |task| start(task)..start(task + 1))
}

pub struct Batch<'a> {
    matchup: &'a Matchup,
    engine: Engine,
    pub path: EnginePath,
    seed: u64,
    control: RunControl<'a>,
}

impl<'a> Batch<'a> {
    pub fn new(matchup: &'a Matchup, engine: Engine, seed: u64, control: RunControl<'a>) -> Self {
        Self { matchup, engine, path: engine.path(matchup), seed, control }
    }

    /// Returns how many battles can be played at once, whatever they do, in a fraction of a second.
    fn slice(&self) -> u64 {
        let rules = &self.matchup.league.rules.battle;
        match self.path {
            EnginePath::Vector => {
                let actions = if self.matchup.has_strategies() { SEARCHED_KERNEL_ACTIONS } else { KERNEL_ACTIONS };
                (actions / (u64::from(rules.max_rounds) * u64::from(rules.actions_per_round))).next_multiple_of(BLOCK)
            }
            EnginePath::General if self.matchup.fighters.len() > 2 || rules.max_rounds > ROUNDS_OF_A_QUICK_DUEL => {
                SLOW_SLICE
            }
            EnginePath::General => BLOCK,
        }
    }

    /// Plays a block until told to stop, and returns the battles played. A slow one goes in slices, to stop in time.
    fn in_slices(&self, block: Range<u64>, play: impl FnOnce(Slices<'_>)) -> Range<u64> {
        let (slice, mut next) = (self.slice(), block.start);
        play(&mut std::iter::from_fn(|| {
            let goes_on = next < block.end && !self.control.is_cancelled();
            let end = block.end.min(next + slice);
            goes_on.then(|| std::mem::replace(&mut next, end)..end)
        }));
        block.start..next
    }

    fn play(&self, block: Range<u64>, tally: &mut Tally, rows: Option<&mut Vec<BattleRow>>) -> Range<u64> {
        let played =
            self.in_slices(block, |slices| self.engine.count_slices(self.matchup, self.seed, slices, tally, rows));
        self.control.watcher.played(played.end - played.start);
        played
    }

    /// Records each battle of a block, or returns `None` if the job was cancelled first.
    pub fn record(&self, block: Range<u64>) -> Option<Records> {
        let mut records = Records::new(self.matchup);
        let played = self.in_slices(block.clone(), |slices| {
            self.engine.record_slices(self.matchup, self.seed, slices, &mut records)
        });
        (played == block).then_some(records)
    }

    pub fn count(&self, battles: Range<u64>, total: &mut Tally, played: &mut Spans) {
        if battles.end - battles.start <= BLOCK {
            return played.add(self.play(battles, total, None));
        }
        let (zero, play) =
            (|| Box::new(Tally::new(self.matchup)), |block, tally: &mut Box<_>| self.play(block, tally, None));
        let (sums, more) = self.control.sum_blocks(battles, self.path, zero, play);
        sums.iter().for_each(|sum| total.absorb(sum));
        played.absorb(&more);
    }

    /// Gives the sink each block's first number and rows, in order. Blocks past one that was cut short are dropped.
    pub fn stream_rows(
        &self,
        battles: Range<u64>,
        total: &mut Tally,
        played: &mut Spans,
        mut sink: impl FnMut(u64, &[BattleRow]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let with_rows = |block: Range<u64>| {
            let (mut tally, mut rows) = (Tally::new(self.matchup), Vec::new());
            let done = self.play(block.clone(), &mut tally, Some(&mut rows));
            (done == block).then_some((block, tally, rows))
        };
        for first in battles.clone().step_by(ROWS_AT_ONCE as usize).take_while(|_| self.control.should_continue()) {
            for block in blocks(first..battles.end.min(first + ROWS_AT_ONCE), 1).map(with_rows).collect::<Vec<_>>() {
                let Some((block, tally, rows)) = block else { return Ok(()) };
                sink(block.start, &rows)?;
                total.absorb(&tally);
                played.add(block);
            }
        }
        Ok(())
    }
}
