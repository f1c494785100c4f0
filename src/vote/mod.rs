//! Measures proposals: YES against NO, over the same battles on the same dice.
//!
//! A `Slate` is resolved into a `Ballot` of comparisons. Each matchup is then played once under each distinct set of
//! rules that they need (`cell`), the paired counts become intervals (`measurement`), and those a `Verdict`.

mod adapt;
mod ballot;
mod cell;
mod counts;
mod field;
mod measurement;
mod outside;
mod pairs;
mod played;
mod results;
mod sensitivity;
mod settled;
mod slate;
#[cfg(test)]
mod tests;
mod verdict;

use std::convert::Infallible;

pub use ballot::{Ballot, PolicySource, ScenarioPair};
pub use counts::VoteCounts;
pub use measurement::{Change, MatchupDelta, Measurement, SideDelta};
pub use outside::OutsideRow;
pub use results::{Dependence, ItemResult, JointResult, JointRow, RuleChange, VoteResults};
pub use slate::{Item, Slate};
pub use verdict::{Verdict, Zone};

use crate::error::{Findings, Problem};
use crate::run::{Effort, RunControl, Watcher};
use crate::stats::Budget;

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

    /// Every comparison plays the same number of pairs, known beforehand.
    pub fn has_fixed_count(&self) -> bool {
        self.ballot.comparisons.iter().all(|comparison| matches!(comparison.schedule.budget, Budget::Exactly(_)))
    }

    /// Plays the whole vote on the current rayon pool.
    pub fn measure(&self, warnings: Vec<Problem>, watcher: &dyn Watcher) -> VoteResults {
        let mut counts = VoteCounts::default();
        self.advance(&mut counts, RunControl::unbroken(watcher));
        let Ok(results) = self.results(&counts, warnings, &|| Ok::<(), Infallible>(()));
        results
    }

    /// Plays what `counts` lacks of the sitting's share, and says whether they are now complete.
    pub fn advance(&self, counts: &mut VoteCounts, control: RunControl<'_>) -> bool {
        let has_every_matchup = cell::advance(&self.ballot, PolicySource::AsGiven, &mut counts.as_given, control);
        let mut is_complete = has_every_matchup;
        if self.extras.adapt {
            is_complete &= cell::advance(&self.ballot, PolicySource::Searched, &mut counts.adapted, control.turned(1));
        }
        if self.extras.sensitivity {
            // All shards must try the same values, and those depend on the matchups of all.
            let mechanisms = if has_every_matchup {
                Some(counts.as_given.mechanisms())
            } else {
                cell::survey(&self.ballot, control)
            };
            is_complete &= mechanisms.is_some_and(|mechanisms| counts.trials.advance(self, &mechanisms, control));
        }
        is_complete
    }

    /// Whether counts that were read from a file are of this vote's comparisons and matchups.
    pub fn fits(&self, counts: &VoteCounts) -> bool {
        counts.as_given.fits(&self.ballot) && counts.adapted.fits(&self.ballot)
    }

    /// The counts must be complete. It gives up when `go_on` fails.
    pub fn results<E>(
        &self,
        counts: &VoteCounts,
        warnings: Vec<Problem>,
        go_on: &impl Fn() -> Result<(), E>,
    ) -> Result<VoteResults, E> {
        let measurements = counts.as_given.measurements(&self.ballot, go_on)?;
        let mut results = VoteResults::new(self, &measurements, &counts.as_given.spent, warnings);
        if self.extras.adapt {
            let measurements = counts.adapted.measurements(&self.ballot, go_on)?;
            results = VoteResults::new(self, &measurements, &counts.adapted.spent, Vec::new()).adapted_from(results);
        }
        if self.extras.sensitivity {
            counts.trials.report(self, &counts.as_given.mechanisms(), &mut results);
        }
        Ok(results)
    }
}
