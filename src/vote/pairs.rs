//! Battles in brief, and the counts of pairs of them.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::battle::{self, Arena, Ending, Event, Fighter, Job, Observer, Stream, Verdict};
use crate::matchup::Matchup;
use crate::stats::Mean;
use crate::tally::{BattleRow, Histogram, Merge, merge_fields};

/// What a comparison needs of one battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub verdict: Verdict,
    pub actions: u16,
    pub is_exhaustion: bool,
    /// In percent of the winning team's full health.
    pub winner_health: Option<u8>,
    /// The first team's health less the others', in points.
    pub health_lead: i32,
    /// A hash of everything that happened.
    pub print: u64,
}

impl Record {
    /// The first side's score, doubled to be whole.
    pub fn halves(self) -> usize {
        match self.verdict {
            Verdict::Won(0) => 2,
            Verdict::Won(_) => 0,
            Verdict::Draw | Verdict::Timeout => 1,
        }
    }
}

#[derive(Default)]
struct Fingerprint(FxHasher);

impl Observer for Fingerprint {
    #[inline(always)]
    fn see(&mut self, event: Event, _: &[Fighter]) {
        // The three events of nearly every turn are spelled out, since the derived hash is too large to inline.
        match event.as_compared() {
            Some(Event::Used { user, target, hits, name, index: _ }) => {
                (name, u32::from_le_bytes([hits, user.0, target.0, 0xf0])).hash(&mut self.0)
            }
            Some(Event::Paid { who, energy, expense }) => {
                (energy, u32::from_le_bytes([0, who.0, expense as u8, 0xf1])).hash(&mut self.0)
            }
            Some(Event::Struck { user, target, damage, crits, on_substitute, index: _ }) => {
                (damage, u32::from_le_bytes([crits, user.0, target.0, 0xf2 + u8::from(on_substitute)]))
                    .hash(&mut self.0);
            }
            Some(other) => other.hash(&mut self.0),
            None => {}
        }
    }
}

struct Recording<'a> {
    matchup: &'a Matchup,
    stream: Stream,
    battles: Range<u64>,
}

impl Job for Recording<'_> {
    type Output = Vec<Record>;

    fn run<const N: usize, const RARE: bool>(self, arena: &Arena<'_, N, RARE>) -> Vec<Record> {
        let mut full_health = [0; crate::scenario::MAX_SLOTS];
        self.matchup
            .fighters
            .iter()
            .for_each(|fighter| full_health[usize::from(fighter.team)] += fighter.profile.full_health);
        let record = |print: Fingerprint, outcome, fighters: &[Fighter]| {
            let row = BattleRow::new(self.matchup, outcome, fighters);
            let mut print = print.0;
            outcome.hash(&mut print);
            Record {
                verdict: outcome.verdict,
                actions: outcome.actions,
                is_exhaustion: matches!(outcome.ending, Ending::Energy | Ending::HealthAndEnergy),
                winner_health: row
                    .winner()
                    .map(|team| ((200 * row.health[team] + full_health[team]) / (2 * full_health[team])) as u8),
                health_lead: row.health[0] - row.health[1..].iter().sum::<i32>(),
                print: print.finish(),
            }
        };
        self.battles
            .clone()
            .map(|number| arena.play(self.stream.dice(number), Fingerprint::default(), record))
            .collect()
    }
}

pub fn record(matchup: &Matchup, seed: u64, battles: Range<u64>) -> Vec<Record> {
    battle::dispatch(matchup, Recording { matchup, stream: Stream::new(seed, matchup.key), battles })
}

/// The count, sum and sum of squares of whole differences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    pub count: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    pub fn add(&mut self, value: i32) {
        (self.count, self.sum, self.squares) =
            (self.count + 1, self.sum + i128::from(value), self.squares + u128::from(value.unsigned_abs()).pow(2));
    }

    pub fn mean(self, reach: f64) -> Mean {
        let n = (self.count as f64).max(1.0);
        let value = self.sum as f64 / n;
        Mean { value, variance: (self.squares as f64 / n - value * value).max(0.0) / n, step: reach / n }
    }
}

impl Merge for Moments {
    fn absorb(&mut self, other: &Self) {
        (self.count, self.sum, self.squares) =
            (self.count + other.count, self.sum + other.sum, self.squares + other.squares);
    }
}

/// How many battles something happened in, and the number of the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sightings {
    pub count: u64,
    pub first: Option<u64>,
}

impl Sightings {
    fn add(&mut self, number: u64) {
        self.absorb(&Self { count: 1, first: Some(number) });
    }
}

impl Merge for Sightings {
    fn absorb(&mut self, other: &Self) {
        (self.count, self.first) = (self.count + other.count, self.first.into_iter().chain(other.first).min());
    }
}

/// The five possible differences of score, from -1 to 1 in halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Differences(pub [u64; 5]);

impl Differences {
    pub fn add(&mut self, no: Record, yes: Record) {
        self.0[2 + yes.halves() - no.halves()] += 1;
    }

    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn mean(self) -> Mean {
        Mean::of([-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(self.0), 1.0)
    }
}

impl Merge for Differences {
    fn absorb(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

/// One matchup's paired battles. What is kept for each side has NO first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PairTally {
    pub differences: Differences,
    /// The same with NO's policies frozen, where the policies differ.
    pub frozen: Differences,
    /// The first side's losses, undecided battles and wins.
    pub scores: [[u64; 3]; 2],
    pub differed: Sightings,
    pub flipped: Sightings,
    pub lengths: [Histogram; 2],
    pub length_change: Moments,
    pub exhaustions: [u64; 2],
    pub exhaustion_change: Moments,
    /// Over the pairs in which both battles had a winner.
    pub winner_health: [Histogram; 2],
    pub health_change: Moments,
}
merge_fields!(PairTally: differences, frozen, scores, differed, flipped, lengths, length_change,
    exhaustions, exhaustion_change, winner_health, health_change);

impl PairTally {
    pub fn add(&mut self, number: u64, no: Record, yes: Record) {
        self.differences.add(no, yes);
        if no.print != yes.print {
            self.differed.add(number);
        }
        if no.verdict != yes.verdict && (no.winner_health.is_some() || yes.winner_health.is_some()) {
            self.flipped.add(number);
        }
        for (side, record) in [no, yes].into_iter().enumerate() {
            self.scores[side][record.halves()] += 1;
            self.lengths[side].record(record.actions.into());
            self.exhaustions[side] += u64::from(record.is_exhaustion);
        }
        self.length_change.add(i32::from(yes.actions) - i32::from(no.actions));
        self.exhaustion_change.add(i32::from(yes.is_exhaustion) - i32::from(no.is_exhaustion));
        if let (Some(before), Some(after)) = (no.winner_health, yes.winner_health) {
            self.winner_health[0].record(before.into());
            self.winner_health[1].record(after.into());
            self.health_change.add(i32::from(after) - i32::from(before));
        }
    }
}
