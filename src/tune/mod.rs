//! A tuning looks for the smallest change of some rule values that meets a committee's aims.
//!
//! Each `dial` is a value with its range. The `search` tries points on the same dice, with play adapting to each, and
//! takes a reading of every `aim`. What it picks is then measured again on fresh dice.

mod aim;
mod dial;
mod read;
mod results;
mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

use aim::Aim;
pub use aim::Reading;
pub use dial::Dial;
pub use read::TuneSettings;
pub use results::TuneResults;
pub use search::Candidate;
use search::{Limits, Point};
use serde::{Deserialize, Serialize};

use crate::battle::mix;
use crate::error::{Error, Findings, Problem};
use crate::files::Cancel;
use crate::rules::{League, RuleSet};
use crate::run::{Clash, Counts, Detail, Effort, Portion, Run, RunControl, RunCounts, RunResults};
use crate::scenario::{Forbidden, Scenario, ScenarioFile};
use crate::search::Searcher;
use crate::sorting::SortOnce;

/// A point takes seconds where it needs battles, and a millisecond where guidelines are all that is asked.
const WITH_BATTLES: Limits = Limits { whole_grid: 12, coarse_grid: 9, most: 48 };
const WITHOUT_BATTLES: Limits = Limits { whole_grid: 1000, coarse_grid: 700, most: 1500 };
/// The best so many are measured again, on so many times the battles.
const CONFIRMED: usize = 3;
const CONFIRMING_FACTOR: u64 = 4;

pub struct Tune {
    /// This is the scenario under the rules as they stand. Every point's play starts from its strategies.
    pub scenario: Scenario,
    pub seed: u64,
    pub searcher: Arc<Searcher>,
    file: ScenarioFile,
    rules: RuleSet,
    dials: Vec<Dial>,
    aims: Vec<Aim>,
    effort: Effort,
    /// Each matchup plays this many at each point.
    battles: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
pub enum Stage {
    Search,
    Confirmation,
}

/// A trial is the run of one point in one stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    stage: Stage,
    point: Point,
}

impl Trial {
    fn key(&self) -> String {
        format!("{} {:?}", self.stage, self.point)
    }
}

/// Each run is kept under its stage and point. The names are part of the stored format of partials.
#[derive(Default, Serialize, Deserialize)]
pub struct TuneCounts {
    runs: BTreeMap<String, RunCounts>,
}

impl Counts for TuneCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        other.runs.into_iter().try_for_each(|(key, counts)| self.runs.entry(key).or_default().join(counts))
    }
}

/// Plays or looks up the run of a trial, or returns `None` unless it is complete.
type Source<'s> = dyn FnMut(&Run<'_>, &Trial) -> Option<RunResults> + 's;

impl Tune {
    pub fn needs_battles(&self) -> bool {
        self.aims.iter().any(Aim::needs_battles)
    }

    /// Returns the battles of the present rules. Each further point is announced as it comes.
    pub fn most_battles(&self) -> u64 {
        if self.needs_battles() { self.run(&self.scenario, Stage::Search).most_battles() } else { 0 }
    }

    /// Plays what `counts` lack, and says whether they are now complete.
    pub fn advance(&self, counts: &mut TuneCounts, control: RunControl<'_>) -> bool {
        control.watcher.skipped(self.most_battles());
        let mut source = |run: &Run<'_>, trial: &Trial| {
            let counts = Some(counts.runs.entry(trial.key()).or_default()).filter(|counts| run.fits(counts))?;
            control.watcher.expects(run.most_battles());
            run.advance(counts, control, None).ok()?;
            counts.forget_damage();
            run.is_complete(counts).then(|| run.results(counts))
        };
        self.study(&mut source, control.cancel).is_some()
    }

    /// Lists what the counts lack of the first trial that is not complete.
    pub fn due(&self, counts: &mut TuneCounts) -> Vec<(Trial, Portion)> {
        let mut due = Vec::new();
        let mut source = |run: &Run<'_>, trial: &Trial| {
            let counts = counts.runs.entry(trial.key()).or_default();
            due.extend(run.due(counts).into_iter().map(|portion| (trial.clone(), portion)));
            due.is_empty().then(|| run.results(counts))
        };
        self.study(&mut source, Cancel::NEVER);
        due
    }

    pub fn play_portion(&self, trial: &Trial, portion: &Portion, control: RunControl<'_>) -> TuneCounts {
        let mut counts = TuneCounts::default();
        if let Some((_, Some(scenario))) = self.read_point(&trial.point) {
            let played = self.run(&scenario, trial.stage).play_portion(portion, control);
            counts.runs.entry(trial.key()).or_insert(played).forget_damage();
        }
        counts
    }

    /// Guesses how many points the search will try, counting a confirmation as one.
    pub fn likely_trials(&self) -> usize {
        let grid = self.dials.iter().fold(1_usize, |points, dial| points.saturating_mul(dial.settings.len()));
        let tried = grid.min(WITH_BATTLES.coarse_grid + 2 * CONFIRMED * self.dials.len());
        if self.needs_battles() { tried + CONFIRMED + 1 } else { 0 }
    }

    /// The counts must be complete.
    pub fn results(
        &self,
        counts: &TuneCounts,
        warnings: Vec<Problem>,
        cancel: Cancel<'_>,
    ) -> Result<TuneResults, Error> {
        let mut runs = Vec::new();
        let mut source = |run: &Run<'_>, trial: &Trial| {
            runs.push(run.results(counts.runs.get(&trial.key())?));
            runs.last().cloned()
        };
        let (tried, best) = self.study(&mut source, cancel).ok_or(Error::Interrupted)?;
        Ok(TuneResults::new(self, [tried, best], &runs, warnings))
    }

    /// Returns all that was tried, and the best few beside the present rules. The best of each comes first.
    fn study(&self, source: &mut Source<'_>, cancel: Cancel<'_>) -> Option<(Vec<Candidate>, Vec<Candidate>)> {
        let limits = if self.needs_battles() { WITH_BATTLES } else { WITHOUT_BATTLES };
        let mut measure = |point: &Point, stage| cancel.check().ok().and_then(|()| self.measure(point, stage, source));
        let tried = search::search(&self.dials, limits, &mut |point| measure(point, Stage::Search))?;
        let (present, changes): (Vec<_>, Vec<_>) = tried.iter().partition(|candidate| candidate.size == 0.0);
        let mut best = Vec::new();
        // The smallest change that met the aims at all may have been passed over for a safer one.
        let (leaders, others) = changes.split_at(CONFIRMED.min(changes.len()));
        let is_smaller = |it: &&&Candidate| it.only_just_meets() && it.size < leaders[0].size;
        let smallest = others.iter().filter(is_smaller).min_by(|a, b| a.size.total_cmp(&b.size));
        for candidate in present.iter().chain(leaders).chain(smallest) {
            best.extend(measure(&candidate.point, Stage::Confirmation)?.map(Candidate::confirmed));
        }
        best.order_by(Candidate::compare);
        Some((tried, best))
    }

    fn measure(&self, point: &Point, stage: Stage, source: &mut Source<'_>) -> Option<Option<Candidate>> {
        let Some((league, scenario)) = self.read_point(point) else { return Some(None) };
        let run = match &scenario {
            Some(scenario) => Some(source(&self.run(scenario, stage), &Trial { stage, point: point.clone() })?),
            None => None,
        };
        let readings = self.aims.iter().flat_map(|aim| aim.readings(&league, run.as_ref())).collect();
        let size = self.dials.iter().zip(point).map(|(dial, &setting)| dial.settings[setting].size).sum();
        Some(Some(Candidate { point: point.clone(), size, readings }))
    }

    /// Returns `None` for values that the rules do not allow together, or that ban a Pokémon which an aim is about.
    fn read_point(&self, point: &Point) -> Option<(Arc<League>, Option<Scenario>)> {
        let settings = self.dials.iter().zip(point).map(|(dial, &setting)| &dial.settings[setting]);
        let read = |findings: &mut Findings| {
            let league = Arc::new(settings.fold(self.rules.clone(), |set, it| set.with(&it.changes)).finish(findings)?);
            if !self.needs_battles() {
                return Some((league, None));
            }
            let scenario = self.file.under(league.clone(), Forbidden::Skip, findings)?.without_banned(findings);
            self.aims.iter().all(|aim| aim.can_be_read_of(&scenario)).then_some((league, Some(scenario)))
        };
        Findings::gather(read).ok().map(|(found, _)| found)
    }

    fn run<'a>(&'a self, scenario: &'a Scenario, stage: Stage) -> Run<'a> {
        let (battles, seed) = match stage {
            Stage::Search => (self.battles, self.seed),
            Stage::Confirmation => {
                (self.battles * CONFIRMING_FACTOR, mix(self.seed ^ u64::from_be_bytes(*b"confirms")))
            }
        };
        let effort = Effort { battles: Some(battles), seed: Some(seed), ..self.effort };
        Run {
            searcher: self.searcher.clone(),
            anchor: Some(&self.scenario),
            ..Run::new(scenario, effort, Detail::PerPokemon)
        }
    }
}
