//! Each block of battles is sent to the engine that plays it.

use std::iter::once;
use std::ops::Range;

use crate::battle::{self, Layout, Position, Stream, Task};
use crate::files::names::named_enum;
use crate::kernel::{self, Counter, Coverage, Observer};
use crate::matchup::Matchup;
use crate::scenario::MAX_FIGHTERS;
use crate::tally::{BattleRow, FighterTally, Fingerprint, Outcomes, RecordMaker, Recorder, Records, Tally, Witness};
use crate::trainer;

/// An `Engine` says which engines may play. The results do not depend on it.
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
    /// An engine path names the engine that plays a matchup.
    pub enum EnginePath { General, Vector }
}

/// Each slice is played whole before the next is asked for, so the caller can stop between two while the engine keeps its memo.
pub type Slices<'a> = &'a mut dyn Iterator<Item = Range<u64>>;

/// With fewer battles than this, most of the kernel's lanes would idle, and the general engine is the quicker.
pub const FEWEST_FOR_THE_KERNEL: u64 = 64;

impl Engine {
    /// Returns the choice of engine for matchups that play at most this many battles each.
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
        self.count_slices(matchup, seed, &mut once(battles), tally, rows);
    }

    pub fn count_slices(
        self,
        matchup: &Matchup,
        seed: u64,
        slices: Slices<'_>,
        tally: &mut Tally,
        mut rows: Option<&mut Vec<BattleRow>>,
    ) {
        let stream = Stream::new(seed, matchup.key);
        let Some(coverage) = &self.coverage(matchup) else {
            return battle::dispatch(matchup, Counting { stream, slices, tally, rows });
        };
        for battles in slices {
            let mut kept = vec![None; if rows.is_some() { length(&battles) } else { 0 }];
            let counter = Counter::new(tally, &mut kept);
            kernel::Block { matchup, coverage, stream, battles }.play(Observer::Counter(counter));
            if let Some(rows) = &mut rows {
                rows.extend(kept.into_iter().flatten());
            }
        }
    }

    /// Adds the battles to `records`, in order.
    pub fn record(self, matchup: &Matchup, seed: u64, battles: Range<u64>, records: &mut Records) {
        self.record_slices(matchup, seed, &mut once(battles), records);
    }

    pub fn record_slices(self, matchup: &Matchup, seed: u64, slices: Slices<'_>, records: &mut Records) {
        let stream = Stream::new(seed, matchup.key);
        let Some(coverage) = &self.coverage(matchup) else {
            return battle::dispatch(matchup, Recording { stream, slices, records });
        };
        for battles in slices {
            let mut recording = kernel::Recording::new(matchup, length(&battles));
            kernel::Block { matchup, coverage, stream, battles }.play(Observer::Recording(&mut recording));
            recording.add_to(records);
        }
    }
}

fn length(battles: &Range<u64>) -> usize {
    (battles.end - battles.start) as usize
}

struct Counting<'a> {
    stream: Stream,
    slices: Slices<'a>,
    tally: &'a mut Tally,
    rows: Option<&'a mut Vec<BattleRow>>,
}

impl Task for Counting<'_> {
    type Output = ();

    fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) {
        let Self { tally: Tally { fighters, outcomes }, stream, slices, mut rows } = self;
        for battles in slices {
            let (fighters, rows) = (fighters.as_mut_slice(), rows.as_deref_mut());
            if const { L::DUEL } {
                let pair: &mut [_; 2] = fighters.try_into().expect("a duel has two Pokémon");
                count::<_, _, 2, RARE>(start, stream, battles, (pair, outcomes), rows);
            } else {
                count::<_, _, MAX_FIGHTERS, RARE>(start, stream, battles, (fighters, outcomes), rows);
            }
        }
    }
}

#[inline(never)]
fn count<F: AsMut<[FighterTally]> + ?Sized, L: Layout, const N: usize, const RARE: bool>(
    start: &Position<'_, L, RARE>,
    stream: Stream,
    battles: Range<u64>,
    (fighters, outcomes): (&mut F, &mut Outcomes),
    mut rows: Option<&mut Vec<BattleRow>>,
) {
    for number in battles {
        let row = start.branch(
            stream.dice(number),
            Recorder::<F, N>::new(fighters, outcomes),
            #[inline(always)]
            |battle| {
                let outcome = trainer::play(battle);
                battle.observer.finish(start.matchup, outcome, battle.position.fighters())
            },
        );
        if let Some(rows) = &mut rows {
            rows.push(row);
        }
    }
}

struct Recording<'a> {
    stream: Stream,
    slices: Slices<'a>,
    records: &'a mut Records,
}

impl Task for Recording<'_> {
    type Output = ();
    /// The kernel plays a vote's common duels.
    const HAS_COMMON_ENGINE: bool = false;

    fn run<L: Layout, const RARE: bool>(self, start: &Position<'_, L, RARE>) {
        let (matchup, record_maker) = (start.matchup, RecordMaker::new(start.matchup));
        for number in self.slices.flatten() {
            let witness = Witness { print: Fingerprint::default(), uses: &mut self.records.uses };
            self.records.battles.push(start.branch(self.stream.dice(number), witness, |battle| {
                let outcome = trainer::play(battle);
                record_maker.record(&BattleRow::new(matchup, outcome, battle.fighters()), battle.observer.print)
            }));
        }
    }
}
