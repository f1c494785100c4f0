//! Sends a block of battles to the engine that plays it.

use std::ops::Range;

use crate::battle::{self, Arena, ArenaTask, Stream};
use crate::files::names::named_enum;
use crate::kernel::{self, Coverage};
use crate::matchup::Matchup;
use crate::tally::{BattleRow, FighterTally, Fingerprint, Outcomes, Record, Recorder, Recordist, Tally};

/// Which engines may play. The results do not depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Engine {
    /// The fastest engine that can play the matchup
    #[default]
    Auto,
    /// The general engine, which plays everything
    General,
}

named_enum! {
    /// The engine that plays a matchup.
    pub enum EnginePath { General, Vector }
}

/// With fewer battles than this, most of the kernel's lanes would idle, and the general engine is the quicker.
const FEWEST_FOR_THE_KERNEL: u64 = 64;

impl Engine {
    /// The choice for a job whose matchups play at most this many battles each.
    pub fn for_battles(self, most: u64) -> Self {
        if most < FEWEST_FOR_THE_KERNEL { Self::General } else { self }
    }

    fn coverage(self, matchup: &Matchup) -> Option<Coverage> {
        if self == Self::Auto { Coverage::of(matchup) } else { None }
    }

    pub fn path(self, matchup: &Matchup) -> EnginePath {
        self.coverage(matchup).map_or(EnginePath::General, |_| EnginePath::Vector)
    }

    /// Adds the battles to `tally`, and to `rows` in order.
    pub fn count(
        self,
        matchup: &Matchup,
        seed: u64,
        battles: Range<u64>,
        tally: &mut Tally,
        rows: Option<&mut Vec<BattleRow>>,
    ) {
        let stream = Stream::new(seed, matchup.key);
        let Some(coverage) = &self.coverage(matchup) else {
            return battle::dispatch(matchup, Counting { stream, battles, tally, rows });
        };
        let counter = kernel::Counter::new(tally, if rows.is_some() { length(&battles) } else { 0 });
        let counter = kernel::Block { matchup, coverage, stream, battles }.play(counter);
        if let Some(rows) = rows {
            rows.extend(counter.into_rows());
        }
    }

    pub fn record(self, matchup: &Matchup, seed: u64, battles: Range<u64>) -> Vec<Record> {
        let stream = Stream::new(seed, matchup.key);
        let Some(coverage) = &self.coverage(matchup) else {
            return battle::dispatch(matchup, Recording { stream, battles });
        };
        let recording = kernel::Recording::new(matchup, length(&battles));
        kernel::Block { matchup, coverage, stream, battles }.play(recording).into_records()
    }
}

fn length(battles: &Range<u64>) -> usize {
    (battles.end - battles.start) as usize
}

struct Counting<'a> {
    stream: Stream,
    battles: Range<u64>,
    tally: &'a mut Tally,
    rows: Option<&'a mut Vec<BattleRow>>,
}

impl ArenaTask for Counting<'_> {
    type Output = ();

    fn run<const N: usize, const RARE: bool>(self, arena: &Arena<'_, N, RARE>) {
        let Self { tally: Tally { fighters, outcomes }, stream, battles, rows } = self;
        if const { N == 2 } {
            let pair: &mut [_; 2] = fighters.as_mut_slice().try_into().expect("a duel has two Pokémon");
            count(arena, stream, battles, (pair, outcomes), rows);
        } else {
            count(arena, stream, battles, (fighters.as_mut_slice(), outcomes), rows);
        }
    }
}

#[inline(never)]
fn count<F: AsMut<[FighterTally]> + ?Sized, const N: usize, const RARE: bool>(
    arena: &Arena<'_, N, RARE>,
    stream: Stream,
    battles: Range<u64>,
    (fighters, outcomes): (&mut F, &mut Outcomes),
    mut rows: Option<&mut Vec<BattleRow>>,
) {
    for number in battles {
        let recorder = Recorder::<F, N>::new(fighters, outcomes);
        let row = arena.play(stream.dice(number), recorder, |recorder, outcome, fighters| {
            recorder.finish(arena.matchup, outcome, fighters)
        });
        if let Some(rows) = &mut rows {
            rows.push(row);
        }
    }
}

struct Recording {
    stream: Stream,
    battles: Range<u64>,
}

impl ArenaTask for Recording {
    type Output = Vec<Record>;

    fn run<const N: usize, const RARE: bool>(self, arena: &Arena<'_, N, RARE>) -> Vec<Record> {
        let (matchup, recordist) = (arena.matchup, Recordist::new(arena.matchup));
        let play = |number| {
            arena.play(self.stream.dice(number), Fingerprint::default(), |print, outcome, fighters| {
                recordist.record(&BattleRow::new(matchup, outcome, fighters), *print)
            })
        };
        self.battles.map(play).collect()
    }
}
