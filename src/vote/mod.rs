//! A vote measures proposals by playing YES against NO, over the same battles on the same dice.
//!
//! Its files form layers, and each imports only from its own layer and those before it:
//!
//! 1. `slate` and `outside` read the proposals, and `entry_changes` puts them in words.
//! 2. `ballot` resolves them into comparisons between scenarios.
//! 3. `pairs`, `luck`, `sample` and `counts` hold the integer counts, which shards and partials store.
//! 4. `play` fills those counts, through a `matchup_run` for each matchup, whose `policies` may `adapt` by edits.
//! 5. `measurement` turns counts into `means`, `deltas`, `averages` and a `verdict`, with the error of `sampling`
//!    and the findings of a whole `league`.
//! 6. `results` arranges the measurements by item, and `sensitivity` repeats layers 2 to 5 with one value moved.
//!
//! `Vote` drives them all.

mod adapt;
mod averages;
mod ballot;
mod counts;
mod deltas;
mod entry_changes;
mod league;
mod luck;
mod matchup_run;
mod means;
mod measurement;
mod outside;
mod pairs;
mod play;
mod policies;
mod results;
mod sample;
mod sampling;
mod sensitivity;
mod slate;
#[cfg(test)]
mod tests;
mod verdict;

use std::convert::Infallible;
use std::sync::OnceLock;

pub use ballot::{Ballot, ScenarioPair};
use counts::BallotCounts;
pub use deltas::{Change, MatchupDelta, MoveUse, SideDelta};
pub use entry_changes::{EntryChange, facts_of_move, facts_of_species};
pub use league::{Grouping, KindDelta, LeagueFindings};
pub use measurement::Measurement;
pub use outside::OutsideRow;
pub use policies::PolicySource;
pub use results::{Dependence, ItemResult, JointResult, JointRow, RuleChange, VoteResults};
use sensitivity::{Baseline, Trials};
use serde::{Deserialize, Serialize};
pub use slate::{Item, OwnValue, Slate};
pub use verdict::{Verdict, Zone};

use crate::error::{Findings, Problem};
use crate::files::Cancel;
use crate::rules::Mechanisms;
use crate::run::{Clash, Counts, Effort, Forgotten, IsStale, Portion, RunControl, Watcher};
use crate::stats::Budget;

/// Extras are what a vote measures beyond each item.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The interaction of each of these pairs of items is measured. The numbers are indices into the slate's items.
    pub pairs: Vec<[usize; 2]>,
    pub adapt: bool,
    pub sensitivity: bool,
}

/// These are all that a vote has counted so far. The field names are part of the stored format of shards and partials.
#[derive(Default, Serialize, Deserialize)]
pub struct VoteCounts {
    as_given: BallotCounts,
    adapted: BallotCounts,
    trials: Trials,
}

impl Counts for VoteCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        self.as_given.join(other.as_given)?;
        self.adapted.join(other.adapted)?;
        self.trials.join(other.trials)
    }
}

/// A vote is a slate whose every scenario has been read under every rule set that it needs.
pub struct Vote {
    pub slate: Slate,
    pub ballot: Ballot,
    effort: Effort,
    extras: Extras,
    /// A shard's survey takes a search of every matchup, so it is kept over pauses.
    surveyed: OnceLock<Vec<Mechanisms>>,
}

impl Vote {
    pub fn prepare(slate: Slate, effort: Effort, extras: Extras, findings: &mut Findings) -> Option<Self> {
        let ballot = Ballot::new(&slate, effort, &extras.pairs, findings)?;
        Some(Self { slate, ballot, effort, extras, surveyed: OnceLock::new() })
    }

    /// Prepares the items alone, with nothing measured jointly.
    pub fn of_items(slate: Slate, effort: Effort, findings: &mut Findings) -> Option<Self> {
        let ballot = Ballot::of_items(&slate, effort, findings)?;
        Some(Self { slate, ballot, effort, extras: Extras::default(), surveyed: OnceLock::new() })
    }

    /// Returns the battles that `measure` allows for, before sensitivity.
    pub fn most_battles(&self) -> u64 {
        self.ballot.most_battles().saturating_mul(if self.extras.adapt { 2 } else { 1 })
    }

    pub fn has_sensitivity(&self) -> bool {
        self.extras.sensitivity
    }

    /// Returns whether every comparison plays the same number of pairs, known beforehand.
    pub fn has_fixed_count(&self) -> bool {
        self.ballot.comparisons.iter().all(|comparison| matches!(comparison.schedule.budget, Budget::Exactly(_)))
    }

    /// Plays the whole vote on the current rayon pool.
    pub fn measure(&self, warnings: Vec<Problem>, watcher: &dyn Watcher) -> VoteResults {
        let mut counts = VoteCounts::default();
        self.advance(&mut counts, RunControl::uninterrupted(watcher));
        let Ok(results) = self.results(&counts, warnings, &|| Ok::<(), Infallible>(()));
        results
    }

    /// Plays what `counts` lacks of the control's share, and says whether they are now complete.
    pub fn advance(&self, counts: &mut VoteCounts, control: RunControl<'_>) -> bool {
        let has_every_matchup = play::advance(&self.ballot, PolicySource::AsGiven, &mut counts.as_given, control);
        let mut is_complete = has_every_matchup;
        if self.extras.adapt {
            is_complete &= play::advance(&self.ballot, PolicySource::Improved, &mut counts.adapted, control.rotated(1));
        }
        if self.extras.sensitivity {
            // All shards must try the same values, and those depend on the matchups of all.
            let mechanisms = if has_every_matchup { Some(counts.as_given.mechanisms()) } else { self.survey(control) };
            is_complete &=
                mechanisms.is_some_and(|mechanisms| counts.trials.advance(self.baseline(&mechanisms), control));
        }
        is_complete
    }

    fn survey(&self, control: RunControl<'_>) -> Option<Vec<Mechanisms>> {
        if self.surveyed.get().is_none() && control.should_continue() {
            let found = play::survey(&self.ballot, RunControl { pause: Cancel::NEVER, ..control })?;
            self.surveyed.get_or_init(|| found);
        }
        self.surveyed.get().cloned()
    }

    /// Takes the stale matchups out of the counts.
    pub fn forget(&self, counts: &mut VoteCounts, is_stale: &IsStale<'_>) -> Forgotten {
        let stale = play::stale_tasks(&self.ballot, is_stale);
        if !stale.is_empty() {
            // A judged trial keeps nothing of single matchups.
            counts.trials = Trials::default();
        }
        play::forget(&self.ballot, &mut counts.adapted, &stale);
        play::forget(&self.ballot, &mut counts.as_given, &stale)
    }

    /// Lists the matchups that the counts lack, each of which goes whole. Adapted play and sensitivity have no portions.
    pub fn due(&self, counts: &VoteCounts) -> Vec<Portion> {
        play::due(&self.ballot, &counts.as_given).into_iter().map(Portion::whole).collect()
    }

    pub fn play_portion(&self, portion: &Portion, control: RunControl<'_>) -> VoteCounts {
        VoteCounts { as_given: play::one_matchup(&self.ballot, portion.matchup, control), ..VoteCounts::default() }
    }

    /// Returns whether counts that were read from a file are of this vote's comparisons and matchups.
    pub fn fits(&self, counts: &VoteCounts) -> bool {
        counts.as_given.fits(&self.ballot) && counts.adapted.fits(&self.ballot)
    }

    /// Turns complete counts into results, and gives up when `go_on` fails.
    pub fn results<E>(
        &self,
        counts: &VoteCounts,
        warnings: Vec<Problem>,
        go_on: &impl Fn() -> Result<(), E>,
    ) -> Result<VoteResults, E> {
        let measurements = Measurement::all(&counts.as_given, &self.ballot, go_on)?;
        let mut results = VoteResults::new(&self.slate, &self.ballot, &measurements, &counts.as_given.spent, warnings);
        if self.extras.adapt {
            let measurements = Measurement::all(&counts.adapted, &self.ballot, go_on)?;
            results = VoteResults::new(&self.slate, &self.ballot, &measurements, &counts.adapted.spent, Vec::new())
                .adapted_from(results);
        }
        if self.extras.sensitivity {
            counts.trials.report(self.baseline(&counts.as_given.mechanisms()), &mut results);
        }
        Ok(results)
    }

    fn baseline<'a>(&'a self, mechanisms: &'a [Mechanisms]) -> Baseline<'a> {
        Baseline { slate: &self.slate, ballot: &self.ballot, effort: self.effort, mechanisms }
    }
}
