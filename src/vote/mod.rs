//! Measures proposals: YES against NO, over the same battles on the same dice.
//!
//! A `Slate` is resolved into a `Ballot` of comparisons. Each matchup is then played once under each distinct set of
//! rules that they need (`cell`), the paired counts become intervals (`measurement`), and those a `Verdict`.

mod adapt;
mod ballot;
mod cell;
mod field;
mod measurement;
mod outside;
mod pairs;
mod played;
mod results;
mod sensitivity;
mod slate;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Instant;

pub use ballot::{Ballot, Leg, Tuning};
pub use measurement::{Change, MatchupDelta, Measurement, SideDelta};
pub use outside::OutsideRow;
pub use results::{Dependence, ItemResult, JointResult, JointRow, RuleChange, VoteResults};
pub use slate::{Item, Slate};
pub use verdict::{Verdict, Zone};

use crate::error::{Findings, Problem};
use crate::run::{Effort, Watcher};

/// What to measure beyond each item.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Pairs of items, by their places on the slate, whose interaction is wanted.
    pub pairs: Vec<[usize; 2]>,
    pub adapt: bool,
    pub sensitivity: bool,
}

/// A slate whose every scenario has been read under every rule set that it needs.
pub struct Vote {
    pub slate: Slate,
    pub ballot: Ballot,
    effort: Effort,
    extras: Extras,
}

impl Vote {
    pub fn prepare(slate: Slate, effort: Effort, extras: Extras, findings: &mut Findings) -> Option<Self> {
        let ballot = Ballot::new(&slate, effort, &extras.pairs, findings)?;
        Some(Self { slate, ballot, effort, extras })
    }

    /// The items alone, with nothing measured jointly.
    pub fn of_items(slate: Slate, effort: Effort, findings: &mut Findings) -> Option<Self> {
        let ballot = Ballot::of_items(&slate, effort, findings)?;
        Some(Self { slate, ballot, effort, extras: Extras::default() })
    }

    /// The battles that `measure` allows for, before sensitivity.
    pub fn most_battles(&self) -> u64 {
        self.ballot.most_battles().saturating_mul(if self.extras.adapt { 2 } else { 1 })
    }

    /// Runs on the current rayon pool.
    pub fn measure(&self, warnings: Vec<Problem>, watcher: &dyn Watcher) -> VoteResults {
        let started = Instant::now();
        let as_derived = cell::measure(&self.ballot, Tuning::AsGiven, watcher);
        let mut results = VoteResults::new(self, as_derived, warnings);
        if self.extras.adapt {
            results = VoteResults::new(self, cell::measure(&self.ballot, Tuning::Searched, watcher), Vec::new())
                .adapted_from(results);
        }
        if self.extras.sensitivity {
            results.sensitivity = Some(sensitivity::dependences(self, &mut results, watcher));
        }
        results.seconds = started.elapsed().as_secs_f64();
        results
    }
}
