//! Plays a scenario's battles in parallel and gathers the results.

mod blocks;
mod results;
#[cfg(test)]
mod tests;
mod warnings;

use std::sync::Mutex;
use std::time::Instant;

pub use blocks::{Watcher, blocks, on_threads};
use rayon::prelude::*;
pub use results::{MatchupResult, RunResults, others};
pub use warnings::before_playing;

use crate::engine::Engine;
use crate::error::Error;
use crate::matchup::Matchup;
use crate::scenario::{DEFAULT_SEED, Lineups, Scenario};
use crate::stats::{Budget, Confidence, DEFAULT_CAP, Schedule};
use crate::tally::{BattleRow, Tally};

/// Half-widths of a win rate's interval, where no count of battles is given.
const MATCHUP_PRECISION: f64 = 0.001;
const ROSTER_PRECISION: f64 = 0.01;

/// What the caller asks for, over what a file says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub battles: Option<u64>,
    /// As a fraction.
    pub precision: Option<f64>,
    pub cap: Option<u64>,
    pub seed: Option<u64>,
    pub engine: Engine,
}

impl Effort {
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

/// How a roster's histograms are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    PerPokemon,
    PerMatchup,
}

/// Takes every battle of a matchup in order, some at a time, with the number of the first.
pub type RowSink<'a> = dyn FnMut(&Matchup, u64, &[BattleRow]) -> Result<(), Error> + Send + 'a;

pub struct Run<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub schedule: Schedule,
    pub detail: Detail,
    pub engine: Engine,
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
            schedule,
            detail,
            engine: effort.engine,
        }
    }

    pub fn most_battles(&self) -> u64 {
        self.schedule.most_battles().saturating_mul(self.scenario.lineups.count() as u64)
    }

    /// Runs on the current rayon pool. With a sink for rows, matchups go one after another to keep the rows in order.
    pub fn play(&self, watcher: &dyn Watcher, rows: Option<&mut RowSink<'_>>) -> Result<RunResults, Error> {
        let (started, results) = (Instant::now(), Mutex::new(RunResults::empty(self)));
        let play = |index: usize, rows: Option<&mut RowSink<'_>>| {
            let matchup = Matchup::compile(&self.scenario.league, &self.scenario.lineups.pairing(index));
            let tally = self.play_matchup(&matchup, watcher, rows)?;
            let part = results::Part::new(&matchup, tally, self.detail, self.engine.path(&matchup));
            results.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).add(index, part);
            Ok::<(), Error>(())
        };
        match rows {
            Some(rows) => (0..self.scenario.lineups.count()).try_for_each(|index| play(index, Some(&mut *rows)))?,
            None => (0..self.scenario.lineups.count()).into_par_iter().try_for_each(|index| play(index, None))?,
        }
        let mut results = results.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        results.seconds = started.elapsed().as_secs_f64();
        results.warnings = warnings::after_playing(&results);
        Ok(results)
    }

    fn play_matchup(
        &self,
        matchup: &Matchup,
        watcher: &dyn Watcher,
        mut rows: Option<&mut RowSink<'_>>,
    ) -> Result<Tally, Error> {
        let mut tally = Tally::new(matchup);
        let batch = blocks::Batch { matchup, engine: self.engine, seed: self.seed, watcher };
        for battles in self.schedule.stretches() {
            match rows.as_deref_mut() {
                Some(rows) => batch.stream_rows(battles, &mut tally, rows)?,
                None => batch.count(battles, &mut tally),
            }
            let outcomes = &tally.outcomes;
            let half_width =
                |team| self.schedule.confidence.wilson(outcomes.wins_of(team), outcomes.battles()).half_width();
            if (0..matchup.team_labels.len()).all(|team| self.schedule.is_enough(half_width(team))) {
                break;
            }
        }
        watcher.spared(self.schedule.most_battles() - tally.outcomes.battles());
        Ok(tally)
    }
}
