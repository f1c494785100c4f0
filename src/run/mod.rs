//! This module plays a scenario's battles in parallel and gathers the results.

mod blocks;
mod counts;
mod portion;
mod results;
mod share;
mod spans;
mod stale;
mod table;
#[cfg(test)]
mod tests;
mod warnings;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

pub use blocks::{Batch, RunControl, Watcher};
pub use counts::{Clash, Counts, EngineCounts, MoveUses, RunCounts};
use counts::{MatchupCounts, MatchupPart};
pub use portion::Portion;
use rayon::prelude::*;
pub use results::{MatchupResult, RunResults, others};
pub use share::{Shard, Share};
pub use spans::Spans;
pub use stale::{Forgotten, IsStale, with_linked};
pub use table::MatchupTable;
pub use warnings::{before_playing, read_scenario, unused_changes};

use crate::engine::Engine;
use crate::error::Error;
use crate::matchup::Matchup;
use crate::scenario::{DEFAULT_SEED, Lineups, Opponents, PlayLevel, Scenario};
use crate::search::{Searcher, Subject};
use crate::stats::{Budget, Confidence, DEFAULT_CAP, Schedule};
use crate::tally::{BattleRow, Merge, Tally};

/// These are the half-widths of a win rate's interval, where no count of battles is given.
const MATCHUP_PRECISION: f64 = 0.001;
const ROSTER_PRECISION: f64 = 0.01;

/// An `Effort` is what the caller asks for, which overrides what a file says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub battles: Option<u64>,
    /// The precision is given as a fraction.
    pub precision: Option<f64>,
    pub cap: Option<u64>,
    pub seed: Option<u64>,
    pub play: Option<PlayLevel>,
    /// Each Pokémon of a ranking or of a vote's roster meets this many others.
    pub opponents: Option<Opponents>,
    pub engine: Engine,
}

impl Effort {
    pub fn level(&self, of_file: Option<PlayLevel>) -> PlayLevel {
        self.play.or(of_file).unwrap_or_default()
    }

    pub fn budget(&self, file_battles: Option<u64>, usual_precision: f64, usual_cap: u64) -> Budget {
        match self.battles.or(file_battles.filter(|_| self.precision.is_none() && self.cap.is_none())) {
            Some(battles) => Budget::Exactly(battles),
            None => Budget::Until {
                precision: self.precision.unwrap_or(usual_precision),
                cap: self.cap.unwrap_or(usual_cap),
            },
        }
    }
}

/// `Detail` says how a roster's histograms are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    PerPokemon,
    PerMatchup,
}

/// A sink takes every battle of a matchup in order, some at a time, with its pairing's number and the number of the
/// first.
pub type RowSink<'a> = dyn FnMut(usize, &Matchup, u64, &[BattleRow]) -> Result<(), Error> + Send + 'a;

pub struct Run<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub schedule: Schedule,
    pub detail: Detail,
    pub engine: Engine,
    pub searcher: Arc<Searcher>,
    /// A sweep's points start from the strategies of this scenario.
    pub anchor: Option<&'a Scenario>,
}

impl<'a> Run<'a> {
    pub fn new(scenario: &'a Scenario, effort: Effort, detail: Detail) -> Self {
        let is_single = matches!(scenario.lineups, Lineups::One(_));
        let budget =
            effort.budget(scenario.battles, if is_single { MATCHUP_PRECISION } else { ROSTER_PRECISION }, DEFAULT_CAP);
        let schedule = Schedule::new(budget, Confidence::ninety_five(), 0.5);
        let detail = if is_single { Detail::PerMatchup } else { detail };
        Self {
            scenario,
            seed: effort.seed.or(scenario.seed).unwrap_or(DEFAULT_SEED),
            engine: effort.engine.for_battles(schedule.most_battles()),
            schedule,
            detail,
            searcher: Arc::new(Searcher::new(effort.level(scenario.play))),
            anchor: None,
        }
    }

    pub fn most_battles(&self) -> u64 {
        self.schedule.most_battles().saturating_mul(self.scenario.lineups.count() as u64)
    }

    /// Plays the whole run on the current rayon pool.
    pub fn play(&self, watcher: &dyn Watcher, rows: Option<&mut RowSink<'_>>) -> Result<RunResults, Error> {
        let mut counts = RunCounts::default();
        self.advance(&mut counts, RunControl::uninterrupted(watcher), rows)?;
        Ok(self.results(&counts))
    }

    /// Plays what `counts` lacks of the control's share. With a sink, matchups go one by one to keep the rows in order.
    pub fn advance(
        &self,
        counts: &mut RunCounts,
        control: RunControl<'_>,
        rows: Option<&mut RowSink<'_>>,
    ) -> Result<(), Error> {
        let (added, matchups) = (Mutex::new(RunCounts::default()), 0..self.scenario.lineups.count());
        let play = |index: usize, rows: Option<&mut RowSink<'_>>| {
            let share = control.share.battles(index, self.scenario.lineups.count(), self.schedule.most_battles());
            if let Some(part) = self.play_matchup((index, share), counts.matchups.get(index), control, rows)? {
                added.lock().unwrap_or_else(PoisonError::into_inner).add(index, part);
            }
            Ok::<(), Error>(())
        };
        match rows {
            Some(rows) => {
                matchups.take_while(|_| control.should_continue()).try_for_each(|it| play(it, Some(&mut *rows)))?
            }
            None => {
                // Matchups differ a hundredfold in cost, so each is a task of its own.
                let tasks = matchups.into_par_iter().with_max_len(1);
                tasks.take_any_while(|_| control.should_continue()).try_for_each(|it| play(it, None))?;
            }
        }
        counts.extend(added.into_inner().unwrap_or_else(PoisonError::into_inner));
        Ok(())
    }

    /// Says whether counts that were read from a file are of this run's matchups and battles.
    pub fn fits(&self, counts: &RunCounts) -> bool {
        let lineups = &self.scenario.lineups;
        counts.matchups.entries().all(|(index, matchup)| {
            index < lineups.count()
                && matchup.labels().eq(&lineups.pairing(index).team_labels())
                && matchup.played.count() == matchup.result.battles
                && matchup.played.last() <= self.schedule.most_battles()
        })
    }

    pub fn is_complete(&self, counts: &RunCounts) -> bool {
        let all = 1..self.schedule.most_battles() + 1;
        counts.matchups.len() == self.scenario.lineups.count()
            && counts.matchups.entries().all(|(_, matchup)| self.next_battles(&matchup, &all).is_empty())
    }

    /// The counts must be complete.
    pub fn results(&self, counts: &RunCounts) -> RunResults {
        let mut results = RunResults::new(self, counts);
        results.warnings = warnings::after_playing(&results);
        results
    }

    /// Returns the battles that are missing before the next look. A look counts only when all the battles before it are
    /// in.
    fn next_battles(&self, so_far: &MatchupCounts, share: &Range<u64>) -> Spans {
        let MatchupResult { sides, battles, .. } = &so_far.result;
        let is_precise = |&(_, wins): &(_, u64)| {
            self.schedule.is_enough(self.schedule.confidence.wilson(wins, *battles).half_width())
        };
        for stretch in self.schedule.stretches() {
            let missing = so_far.played.missing(&stretch, share);
            if !missing.is_empty() || (*battles == stretch.end - 1 && sides.iter().all(is_precise)) {
                return missing;
            }
        }
        Spans::default()
    }

    fn play_matchup(
        &self,
        (index, share): (usize, Range<u64>),
        earlier: Option<MatchupCounts>,
        control: RunControl<'_>,
        mut rows: Option<&mut RowSink<'_>>,
    ) -> Result<Option<MatchupPart>, Error> {
        let (most, earlier) = (self.schedule.most_battles(), &earlier.unwrap_or_default());
        let mut next = self.next_battles(earlier, &share);
        let allowed = if next.is_empty() { 0 } else { earlier.played.missing(&share, &share).count() };
        control.watcher.skipped(most - allowed);
        if next.is_empty() {
            return Ok(None);
        }
        let subject = Subject { scenario: self.scenario, pairing: index, anchor: self.anchor };
        let Some(prepared) = &control.prepare(&self.searcher, subject) else { return Ok(None) };
        let matchup = &prepared.matchup;
        let batch = Batch::new(matchup, self.engine, self.seed, control);
        let (mut tally, mut played) = (Tally::new(matchup), Spans::default());
        while !next.is_empty() && control.should_continue() {
            for battles in next.iter() {
                match rows.as_deref_mut() {
                    Some(sink) => batch.stream_rows(battles, &mut tally, &mut played, |first, rows| {
                        sink(index, matchup, first, rows)
                    })?,
                    None => batch.count(battles, &mut tally, &mut played),
                }
            }
            let mut so_far = MatchupCounts::new(prepared, &tally.outcomes, played.clone());
            so_far.absorb(earlier);
            next = self.next_battles(&so_far, &share);
        }
        control.watcher.skipped(allowed - played.count());
        Ok((!played.is_empty()).then(|| MatchupPart::new(prepared, tally, played, self.detail, batch.path)))
    }
}
