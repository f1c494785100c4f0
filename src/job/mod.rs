//! A job is a run, a vote, a sweep, a ranking or a tuning: counts that grow until they are complete, and then become results.
//!
//! The command, the library, shards, resumed runs and merges all take this one path.

mod estimate;
mod merge;
mod pieces;
mod read;
mod results;
mod settings;

use std::fmt;
use std::sync::Arc;

pub use estimate::Estimate;
pub use merge::ShardSet;
pub use pieces::Piece;
pub use results::{JobResults, StudyResults};
use serde_json::Value;
pub use settings::{JobKind, RunSettings, Settings, VoteSettings, parse_battles, parse_points, parse_seed};

use crate::error::{Error, Place, Problem};
use crate::files::{Cancel, Output};
use crate::rank::{Rank, RankCounts};
use crate::report::manifest::Request;
use crate::report::text::tune_words;
use crate::report::{csv, document};
use crate::rules::League;
use crate::run::{Counts, Effort, Forgotten, RowSink, Run, RunControl, RunCounts};
use crate::saved::{Header, Kind, Plan, Release, Saved, Signature};
use crate::scenario::Scenario;
use crate::search::Searcher;
use crate::stats::Budget;
use crate::sweep::{Sweep, SweepCounts};
use crate::tune::{Tune, TuneCounts};
use crate::vote::{Vote, VoteCounts};

/// A `Job` is a run, a vote, a sweep, a ranking or a tuning whose input has been checked, with the battles that it has
/// played so far.
///
/// ```
/// use asbsim::{Input, Job, Options};
///
/// let mut job = Job::run(&Input::built_in("sleep-decay"), &Options::default().battles(1000))?;
/// let results = job.play()?;
/// assert!(results.summary().contains("Jynx"));
/// # Ok::<(), asbsim::Error>(())
/// ```
pub struct Job {
    study: Study,
    pub(crate) plan: Plan,
    /// Messages name the scenario or slate by this.
    pub(crate) place: Place,
    /// These were found in reading the input.
    pub(crate) warnings: Vec<Problem>,
    pub(crate) library: LibraryState,
}

/// The library keeps these for a job, where the command has its flags and its folder.
#[derive(Default)]
pub struct LibraryState {
    pub threads: Option<usize>,
    /// These are the rows of `battles.csv` so far.
    pub rows: Vec<u8>,
}

/// Each kind of job keeps its input beside its counts.
enum Study {
    Run(Box<RunInput>, RunCounts),
    Vote(Box<Vote>, Box<VoteCounts>),
    Sweep(Sweep, SweepCounts),
    Rank(Box<Rank>, RankCounts),
    Tune(Box<Tune>, TuneCounts),
}

struct RunInput {
    scenario: Scenario,
    effort: Effort,
    settings: RunSettings,
    /// The searcher outlives each run, so that the portions of a matchup share one search.
    searcher: Arc<Searcher>,
}

impl RunInput {
    fn run(&self) -> Run<'_> {
        Run { searcher: self.searcher.clone(), ..Run::new(&self.scenario, self.effort, self.settings.detail) }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("name", &self.plan.name).finish_non_exhaustive()
    }
}

impl Job {
    /// Returns the name of the job's default folder under `results/`.
    pub(crate) fn folder_name(&self) -> String {
        let name = &self.plan.name;
        match &self.study {
            Study::Run(..) | Study::Vote(..) => name.clone(),
            Study::Sweep(..) => format!("{name}-sweep"),
            Study::Rank(rank, _) => format!("{name}-{}-ranking", rank.scenario.league.set.id),
            Study::Tune(..) => format!("{name}-tuning"),
        }
    }

    /// Lists the result files whose names are known before any battle, which is all but the charts.
    pub(crate) fn file_names(&self) -> Vec<&'static str> {
        let tables = match &self.study {
            Study::Run(..) => csv::run::names(),
            Study::Vote(..) => csv::vote::names(),
            Study::Sweep(sweep, _) => csv::sweep::names(sweep),
            Study::Rank(..) => csv::rank::names(),
            Study::Tune(..) => vec![csv::tune::FILE, tune_words::SLATE],
        };
        tables.into_iter().chain(document::FILES).chain(self.has_rows().then_some(csv::battles::FILE)).collect()
    }

    pub(crate) fn most_battles(&self) -> u64 {
        match &self.study {
            Study::Run(input, _) => input.run().most_battles(),
            Study::Vote(vote, _) => vote.most_battles(),
            Study::Sweep(sweep, _) => sweep.most_battles(),
            Study::Rank(rank, _) => rank.most_battles(),
            Study::Tune(tune, _) => tune.most_battles(),
        }
    }

    pub(crate) fn scenarios(&self) -> Vec<&Scenario> {
        match &self.study {
            Study::Run(input, _) => vec![&input.scenario],
            Study::Vote(vote, _) => vote.ballot.all_scenarios().collect(),
            Study::Sweep(sweep, _) => sweep.scenarios(),
            Study::Rank(rank, _) => vec![&rank.scenario],
            Study::Tune(tune, _) => vec![&tune.scenario],
        }
    }

    /// Says how an earlier release played this job's battles otherwise, if a correction can reach them.
    pub(crate) fn correction_since(&self, release: &Release) -> Option<String> {
        release.correction_for(self.scenarios())
    }

    /// Takes the matchups that a correction since that release can reach out of the counts.
    pub(crate) fn forget_corrected(&mut self, release: &Release) -> Forgotten {
        let is_stale = |scenario: &Scenario, pairing| release.correction_in(scenario, pairing).is_some();
        match &mut self.study {
            Study::Run(input, counts) if input.settings.per_battle => input.run().forget_all_if_any(counts, &is_stale),
            Study::Run(input, counts) => input.run().forget(counts, &is_stale),
            Study::Vote(vote, counts) => vote.forget(counts, &is_stale),
            Study::Sweep(sweep, counts) => sweep.forget(counts, &is_stale),
            // These came after every correction.
            Study::Rank(..) | Study::Tune(..) => Forgotten::default(),
        }
    }

    /// Plays a sample of the job's matchups. Cancelling leaves out only the search.
    pub(crate) fn signature(&self, cancel: Cancel<'_>) -> Signature {
        Signature::of(&self.scenarios(), self.searcher(), cancel)
    }

    pub(crate) fn searcher(&self) -> &Searcher {
        match &self.study {
            Study::Run(input, _) => &input.searcher,
            Study::Vote(vote, _) => &vote.ballot.searcher,
            Study::Sweep(sweep, _) => &sweep.searcher,
            Study::Rank(rank, _) => &rank.searcher,
            Study::Tune(tune, _) => &tune.searcher,
        }
    }

    /// Lists the rules whose searches a checkpoint stores. A sweep or a tuning comes back only to its anchor's.
    pub(crate) fn leagues(&self) -> Vec<&Arc<League>> {
        let anchor = if let Study::Sweep(sweep, _) = &self.study { sweep.anchor.as_deref() } else { None };
        anchor.into_iter().chain(self.scenarios()).map(|scenario| &scenario.league).collect()
    }

    /// Says whether the job writes a row for each battle.
    pub(crate) fn has_rows(&self) -> bool {
        matches!(&self.study, Study::Run(input, _) if input.settings.per_battle)
    }

    /// Shards need a fixed count, since where a matchup stops depends on all its battles, which no one shard has.
    pub(crate) fn check_shardable(&self) -> Result<(), Problem> {
        let has_fixed_count = match &self.study {
            Study::Run(input, _) => matches!(input.run().schedule.budget, Budget::Exactly(_)),
            Study::Vote(vote, _) => vote.has_fixed_count(),
            Study::Sweep(sweep, _) => sweep.has_fixed_count(),
            Study::Rank(rank, _) if rank.has_fixed_opponents() => true,
            Study::Rank(..) => {
                let problem = Place::named("--shard").problem("shards need the same number of opponents for everyone");
                return Err(problem.help("give --opponents N"));
            }
            Study::Tune(..) => {
                let problem = Place::named("--shard").problem("each step of a tuning depends on the last");
                return Err(problem.help("a sweep can be sharded"));
            }
        };
        if has_fixed_count {
            return Ok(());
        }
        let message = format!("shards need a fixed count of battles, and {} would stop at a precision", self.plan.name);
        Err(Place::named("--shard").problem(message).help("give --battles N"))
    }

    /// Plays the battles of the control's share that the counts lack, and says whether the job is now complete.
    pub(crate) fn advance(&mut self, control: RunControl<'_>, rows: Option<&mut RowSink<'_>>) -> Result<bool, Error> {
        match &mut self.study {
            Study::Run(input, counts) => {
                let run = input.run();
                run.advance(counts, control, rows)?;
                Ok(run.is_complete(counts))
            }
            Study::Vote(vote, counts) => Ok(vote.advance(counts, control)),
            Study::Sweep(sweep, counts) => sweep.advance(counts, control),
            Study::Rank(rank, counts) => Ok(rank.advance(counts, control)),
            Study::Tune(tune, counts) => Ok(tune.advance(counts, control)),
        }
    }

    /// Writes the counts so far, and returns the manifest that goes with them.
    pub(crate) fn save(&self, header: &Header, kind: Kind, output: &mut dyn Output) -> Result<Value, Error> {
        match &self.study {
            Study::Run(_, counts) => header.save(kind, counts, output),
            Study::Vote(_, counts) => header.save(kind, counts, output),
            Study::Sweep(_, counts) => header.save(kind, counts, output),
            Study::Rank(_, counts) => header.save(kind, counts, output),
            Study::Tune(_, counts) => header.save(kind, counts, output),
        }
    }

    /// Takes a partial's counts in the place of the job's own.
    pub(crate) fn restore(&mut self, saved: &Saved) -> Result<(), Problem> {
        self.load(saved, Loading::Replace)
    }

    fn load(&mut self, saved: &Saved, loading: Loading) -> Result<(), Problem> {
        match &mut self.study {
            Study::Run(input, counts) => loading.apply(counts, saved, &|found| input.run().fits(found)),
            Study::Vote(vote, counts) => loading.apply(&mut **counts, saved, &|found| vote.fits(found)),
            Study::Sweep(sweep, counts) => loading.apply(counts, saved, &|found| sweep.fits(found)),
            Study::Rank(rank, counts) => loading.apply(counts, saved, &|found| rank.fits(found)),
            // A tuning checks each of its runs as it comes to it.
            Study::Tune(_, counts) => loading.apply(counts, saved, &|_| true),
        }
    }

    /// Turns complete counts into results.
    pub(crate) fn results(&self, cancel: Cancel<'_>) -> Result<JobResults, Error> {
        self.results_as(self.plan.request(), self.warnings.clone(), cancel)
    }

    fn results_as(&self, request: Request, warnings: Vec<Problem>, cancel: Cancel<'_>) -> Result<JobResults, Error> {
        let known_warnings = warnings.len();
        let study = match &self.study {
            Study::Run(input, counts) => {
                let mut results = input.run().results(counts);
                results.warnings.splice(..0, warnings);
                StudyResults::Run(results)
            }
            Study::Vote(vote, counts) => StudyResults::Vote(vote.results(counts, warnings, &|| cancel.check())?),
            Study::Sweep(sweep, counts) => StudyResults::Sweep(sweep.results(counts, warnings, cancel)?),
            Study::Rank(rank, counts) => StudyResults::Rank(rank.results(counts, warnings, cancel)?),
            Study::Tune(tune, counts) => StudyResults::Tune(tune.results(counts, warnings, cancel)?),
        };
        Ok(JobResults { study, request, known_warnings, way_back: Default::default() })
    }
}

#[derive(Clone, Copy)]
enum Loading {
    Replace,
    Add,
}

impl Loading {
    fn apply<C: Counts>(self, counts: &mut C, saved: &Saved, fits: &dyn Fn(&C) -> bool) -> Result<(), Problem> {
        let found = saved.counts()?;
        if !fits(&found) {
            return Err(mismatched_counts(saved.place()));
        }
        match self {
            Self::Replace => *counts = found,
            Self::Add => counts
                .join(found)
                .map_err(|_| saved.place().problem("its battles clash with those of an earlier shard"))?,
        }
        Ok(())
    }
}

pub fn mismatched_counts(place: &Place) -> Problem {
    place.problem("the saved counts are not of the matchups that this asbsim finds in the input")
}
