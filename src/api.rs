//! The library's whole public surface: run a scenario, or measure a slate, and read the headline results.

use std::path::Path;

use crate::error::{Error, Findings, Place, Problem};
use crate::files::Source;
use crate::report::vote_words;
use crate::rules::Changes;
use crate::run::{self, Detail, Effort, Run, on_threads};
use crate::scenario::{self, ScenarioFile};
use crate::stats::Interval;
use crate::vote::{ItemResult, MatchupDelta, SideDelta, Slate, Verdict, Vote};

/// What to use in place of a file's own settings. These are the command's flags of the same names.
#[derive(Clone, Debug, Default)]
pub struct Options {
    effort: Effort,
    threads: Option<usize>,
    changes: Vec<String>,
}

impl Options {
    /// Plays exactly this many battles a matchup.
    pub fn battles(mut self, battles: u64) -> Self {
        self.effort.battles = Some(battles);
        self
    }

    /// Seeds the dice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.effort.seed = Some(seed);
        self
    }

    /// Uses this many threads, or one for each core if it is 0. The results do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Changes a rule value, as in `set("sleep.decay", 10)`.
    pub fn set(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.changes.push(format!("{key}={value}"));
        self
    }

    fn read<T>(
        &self,
        path: &Path,
        read: impl FnOnce(Source, &Changes, &mut Findings) -> Option<T>,
    ) -> Result<(T, Vec<Problem>), Error> {
        if self.effort.battles.is_some_and(|battles| !scenario::BATTLES.contains(&battles)) {
            let (least, most) = scenario::BATTLES.into_inner();
            return Err(Place::named("Options::battles").problem(format!("it must be from {least} to {most}")).into());
        }
        let mut findings = Findings::default();
        let changes = Changes::from_flags(&self.changes, &mut findings);
        let value = read(scenario::read_one(path)?, &changes, &mut findings);
        findings.conclude(value)
    }
}

/// What a run found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunReport {
    /// One for a plain scenario, and one for each pair of a roster.
    pub matchups: Vec<WinRate>,
    /// The turns that all Pokémon took in all battles.
    pub turns: u64,
    /// What was asked for and had no effect.
    pub warnings: Vec<Problem>,
}

/// How one matchup came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WinRate {
    /// The first side's label.
    pub a: String,
    /// The second side's, or in a melee all the others'.
    pub b: String,
    /// The battles played, draws and timeouts included.
    pub battles: u64,
    /// The first side's wins.
    pub a_wins: u64,
    /// The other sides' wins.
    pub b_wins: u64,
    /// The battles that ended with no winner.
    pub draws: u64,
    /// The battles that reached the last round undecided.
    pub timeouts: u64,
    /// The first side's share of wins, with its 95% Wilson interval.
    pub a_win_rate: Interval,
    /// The mean number of actions begun.
    pub mean_actions: f64,
}

/// Runs a scenario file, or a built-in scenario by its name. It writes no files.
pub fn run(scenario: impl AsRef<Path>, options: &Options) -> Result<RunReport, Error> {
    let (scenario, mut warnings) = options.read(scenario.as_ref(), |source, changes, findings| {
        let scenario = findings.keep(ScenarioFile::parse(source))?.load(changes, findings)?;
        run::before_playing(&scenario, findings);
        Some(scenario)
    })?;
    let results =
        on_threads(options.threads, || Run::new(&scenario, options.effort, Detail::PerPokemon).play(&(), None))?;
    let win_rate = |matchup: &run::MatchupResult| WinRate {
        a: matchup.a().to_owned(),
        b: matchup.b(),
        battles: matchup.battles,
        a_wins: matchup.sides[0].1,
        b_wins: matchup.b_wins(),
        draws: matchup.draws,
        timeouts: matchup.timeouts,
        a_win_rate: results.win_rate(matchup, 0),
        mean_actions: matchup.mean_actions(),
    };
    warnings.extend_from_slice(&results.warnings);
    Ok(RunReport { matchups: results.matchups.iter().map(win_rate).collect(), turns: results.turns(), warnings })
}

/// What a vote found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoteReport {
    /// In the slate's order.
    pub items: Vec<Proposal>,
    /// The battles played for all of them.
    pub battles: u64,
    /// What was asked for and had no effect.
    pub warnings: Vec<Problem>,
}

/// What one item of a slate would do. Its 95% intervals hold all at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proposal {
    /// The item's `id`.
    pub id: String,
    /// What it does, at the slate's margin.
    pub verdict: Verdict,
    /// The verdict in plain words.
    pub sentence: String,
    /// The change of the first side's score in each matchup.
    pub matchups: Vec<Shift>,
    /// The change of each side's score over all its matchups.
    pub sides: Vec<Shift>,
}

/// A change of score from NO to YES.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shift {
    /// Whose score it is.
    pub side: String,
    /// Against whom, or `None` for all its matchups.
    pub against: Option<String>,
    /// The name of that matchup's scenario, since the same sides may meet in several.
    pub scenario: Option<String>,
    /// As a fraction, where 1 is from losing every battle to winning every one.
    pub delta: Interval,
}

impl Shift {
    fn of_matchup(matchup: &MatchupDelta) -> Self {
        let (against, scenario) = (Some(matchup.b.clone()), Some(matchup.scenario.clone()));
        Self { side: matchup.a.clone(), against, scenario, delta: matchup.delta }
    }

    fn of_side(side: &SideDelta) -> Self {
        Self { side: side.label.clone(), against: None, scenario: None, delta: side.delta }
    }
}

/// Measures each item of a slate file, or of a built-in slate by its name. It writes no files.
pub fn vote(slate: impl AsRef<Path>, options: &Options) -> Result<VoteReport, Error> {
    let prepare = |source, changes: &Changes, findings: &mut Findings| {
        Vote::of_items(Slate::read(source, changes, findings)?, options.effort, findings)
    };
    let (vote, warnings) = options.read(slate.as_ref(), prepare)?;
    let results = on_threads(options.threads, || Ok(vote.measure(warnings, &())))?;
    let proposal = |item: &ItemResult| {
        let (matchups, sides) = (item.measurement.matchups.iter(), item.measurement.sides.iter());
        Proposal {
            id: item.id.clone(),
            verdict: item.verdict,
            sentence: vote_words::item_sentence(item, results.margin),
            matchups: matchups.map(Shift::of_matchup).collect(),
            sides: sides.map(Shift::of_side).collect(),
        }
    };
    Ok(VoteReport {
        items: results.items.iter().map(proposal).collect(),
        battles: results.battles,
        warnings: results.warnings,
    })
}
