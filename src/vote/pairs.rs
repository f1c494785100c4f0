//! A pair is one battle under NO and under YES, and these types count pairs. The field names are part of the stored
//! format of shards and partials.

use serde::{Deserialize, Serialize};

use crate::stats::Mean;
use crate::tally::{Histogram, Merge, NamedUses, Record, merge_fields};

/// Moments are the count, sum and sum of squares of whole differences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, i128, u128)", into = "(u64, i128, u128)")]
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

impl From<(u64, i128, u128)> for Moments {
    fn from((count, sum, squares): (u64, i128, u128)) -> Self {
        Self { count, sum, squares }
    }
}

impl From<Moments> for (u64, i128, u128) {
    fn from(Moments { count, sum, squares }: Moments) -> Self {
        (count, sum, squares)
    }
}

impl Merge for Moments {
    fn absorb(&mut self, other: &Self) {
        (self.count, self.sum, self.squares) =
            (self.count + other.count, self.sum + other.sum, self.squares + other.squares);
    }
}

/// Occurrences count the battles in which something happened, and keep the number of the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, Option<u64>)", into = "(u64, Option<u64>)")]
pub struct Occurrences {
    pub count: u64,
    pub first: Option<u64>,
}

impl Occurrences {
    fn add(&mut self, number: u64) {
        self.absorb(&Self { count: 1, first: Some(number) });
    }
}

impl From<(u64, Option<u64>)> for Occurrences {
    fn from((count, first): (u64, Option<u64>)) -> Self {
        Self { count, first }
    }
}

impl From<Occurrences> for (u64, Option<u64>) {
    fn from(Occurrences { count, first }: Occurrences) -> Self {
        (count, first)
    }
}

impl Merge for Occurrences {
    fn absorb(&mut self, other: &Self) {
        (self.count, self.first) = (self.count + other.count, self.first.into_iter().chain(other.first).min());
    }
}

/// These count the five changes of the first side's result, from two steps down to two steps up. A battle that nobody
/// wins is the step between a loss and a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Differences(pub [u64; 5]);

impl Differences {
    pub fn add(&mut self, no: Record, yes: Record) {
        self.0[2 + yes.result() - no.result()] += 1;
    }

    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// Returns the change of score among so many sides, given how many more battles nobody won.
    ///
    /// Such a battle scores an even share. Beyond two sides its two steps differ, and the variance takes the longer.
    pub fn mean(self, sides: usize, more_undecided: i64) -> Mean {
        let share = 1.0 / sides as f64;
        let with_step = |step: f64| Mean::of([-1.0, -step, 0.0, step, 1.0].into_iter().zip(self.0), 1.0);
        let beyond_halves = (share - 0.5) * more_undecided as f64 / self.pairs().max(1) as f64;
        Mean { value: with_step(0.5).value + beyond_halves, ..with_step(1.0 - share) }
    }
}

impl Merge for Differences {
    fn absorb(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

/// This tally counts one matchup's paired battles. What is kept for each side has NO first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairTally {
    pub differences: Differences,
    /// These are the differences with NO's policies frozen, where the policies differ.
    pub frozen: Differences,
    /// Nobody won this many more battles with frozen policies than under NO.
    #[serde(default)]
    pub frozen_undecided: i64,
    /// A score counts the first side's losses, undecided battles and wins.
    pub scores: [[u64; 3]; 2],
    pub differed: Occurrences,
    pub flipped: Occurrences,
    pub lengths: [Histogram; 2],
    pub length_change: Moments,
    pub exhaustions: [u64; 2],
    pub exhaustion_change: Moments,
    /// Health is counted only over the pairs in which both battles had a winner.
    pub winner_health: [Histogram; 2],
    pub health_change: Moments,
    #[serde(default)]
    pub uses: [NamedUses; 2],
}
merge_fields!(PairTally: differences, frozen, frozen_undecided, scores, differed, flipped, lengths, length_change,
    exhaustions, exhaustion_change, winner_health, health_change, uses);

impl PairTally {
    pub fn add_frozen(&mut self, no: Record, frozen: Record) {
        self.frozen.add(no, frozen);
        self.frozen_undecided += i64::from(frozen.winner_health.is_none()) - i64::from(no.winner_health.is_none());
    }

    pub fn add(&mut self, number: u64, no: Record, yes: Record) {
        self.differences.add(no, yes);
        if no.print != yes.print {
            self.differed.add(number);
        }
        if no.verdict != yes.verdict && (no.winner_health.is_some() || yes.winner_health.is_some()) {
            self.flipped.add(number);
        }
        for (side, record) in [no, yes].into_iter().enumerate() {
            self.scores[side][record.result()] += 1;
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
