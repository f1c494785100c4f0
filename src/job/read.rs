//! A job's input is read through an archive, and all its faults are found before the first battle.

use super::{Job, JobKind, RunInput, RunSettings, Settings, Study, VoteSettings};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Archive, Files, Location, Source};
use crate::rank::{self, Rank};
use crate::report::manifest::Request;
use crate::rules::Changes;
use crate::run::{self, Effort};
use crate::saved::Plan;
use crate::scenario::PlayLevel;
use crate::search::Searcher;
use crate::sweep::{Axis, Sweep};
use crate::tune::Tune;
use crate::vote::{Extras, Slate, Vote};

/// A job with this many matchups to search takes long enough for a preview, of this many battles a matchup.
const LONG_SEARCHES: usize = 50;
const PREVIEW_BATTLES: u64 = 1024;
const RANKING_PREVIEW_BATTLES: u64 = 100;

impl Job {
    /// Reads the scenario or slate that `find` locates, or the one that a stored archive already holds.
    pub(crate) fn read(
        settings: &Settings,
        archive: &Archive,
        find: &dyn Fn(&Files) -> Result<Location, Problem>,
    ) -> Result<Self, Error> {
        let ((study, (input, place)), warnings) = Findings::gather(|findings| {
            let source = findings.keep(archive.main_input(find));
            let input = source.as_ref().map(|source| (source.location.clone(), source.place.clone()));
            read_study(settings, source, &archive.working_folder(), findings).zip(input)
        })?;
        let (name, seed, level) = match &study {
            Study::Run(input, _) => (input.scenario.name.as_str(), input.run().seed, input.run().searcher.level),
            Study::Vote(vote, _) => (vote.slate.name.as_str(), vote.ballot.seed, vote.ballot.searcher.level),
            Study::Sweep(sweep, _) => (sweep.name(), sweep.rules_and_seed().1, sweep.level()),
            Study::Rank(rank, _) => (rank.scenario.name.as_str(), rank.seed, rank.searcher.level),
            Study::Tune(tune, _) => (tune.scenario.name.as_str(), tune.seed, tune.searcher.level),
        };
        let plan = Plan::new(name, settings.request(&input, seed, level), archive);
        Ok(Self { study, plan, place, warnings, library: Default::default() })
    }

    /// Reads the job again as release 0.1.0 meant it, with no counts.
    pub(crate) fn as_first_release(&self) -> Result<Self, Error> {
        let plan = self.plan.as_first_release();
        Ok(Self { plan: plan.clone(), ..self.read_again(plan.request(), |_| {})? })
    }

    /// Returns a short job that shows what quick play makes of this one, if the search will take long.
    pub(crate) fn preview(&self) -> Option<Self> {
        let searched = self.scenarios().into_iter().filter(|scenario| scenario.has_own_player());
        let searches: usize = searched.map(|scenario| scenario.lineups.count()).sum();
        let is_long = self.plan.request().play != Some(PlayLevel::Quick) && searches >= LONG_SEARCHES;
        is_long.then(|| self.first_look())?
    }

    /// Returns the same job under quick play and with few battles, if it has any.
    pub(crate) fn first_look(&self) -> Option<Self> {
        let shorten = |Settings { kind, effort, .. }: &mut Settings| {
            let battles = effort.battles.map_or(PREVIEW_BATTLES, |battles| battles.min(PREVIEW_BATTLES));
            *effort = Effort { battles: Some(battles), precision: None, cap: None, ..*effort };
            match kind {
                JobKind::Run(run) => *run = RunSettings::default(),
                JobKind::Vote(vote) => (vote.adapt, vote.sensitivity) = (false, false),
                JobKind::Rank(_) => effort.battles = Some(battles.min(RANKING_PREVIEW_BATTLES)),
                JobKind::VoteOnItems | JobKind::Sweep(_) | JobKind::Tune(_) => {}
            }
        };
        let has_battles = self.most_battles() > 0;
        has_battles.then(|| self.read_again(self.plan.request().at_level(PlayLevel::Quick), shorten).ok())?
    }

    fn read_again(&self, request: Request, change: impl FnOnce(&mut Settings)) -> Result<Self, Error> {
        let mut settings = Settings::of_request(&request).expect("this release wrote the request");
        change(&mut settings);
        Self::read(&settings, &self.plan.archive(), &|_| Err(self.place.problem("the job names no input")))
    }
}

/// The flags are read even without a source, so that one pass reports their faults too.
fn read_study(
    settings: &Settings,
    source: Option<Source>,
    folder: &Location,
    findings: &mut Findings,
) -> Option<Study> {
    let axes: Vec<Option<Axis>> = match &settings.kind {
        JobKind::Sweep(sweep) => sweep.axes.iter().map(|axis| Axis::read(axis, folder, findings)).collect(),
        _ => Vec::new(),
    };
    let changes = Changes::from_flags_in(&settings.changes, folder, findings);
    let (source, effort) = (source?, settings.effort);
    let of_vote = |vote: Vote| Study::Vote(Box::new(vote), Box::default());
    match &settings.kind {
        JobKind::Run(run) => read_run(source, &changes, effort, *run, findings),
        JobKind::Vote(vote) => {
            prepare_vote(Slate::read(source, &changes, findings)?, effort, vote, findings).map(of_vote)
        }
        JobKind::VoteOnItems => Vote::of_items(Slate::read(source, &changes, findings)?, effort, findings).map(of_vote),
        JobKind::Sweep(sweep) => {
            let axes: Vec<Axis> = axes.into_iter().collect::<Option<_>>()?;
            Some(Study::Sweep(Sweep::prepare(source, &changes, (&axes, sweep), effort, findings)?, Default::default()))
        }
        JobKind::Rank(rank) => {
            let scenario = rank::read_roster(source, (rank, &changes), folder, findings)?;
            Some(Study::Rank(Box::new(Rank::new(scenario, effort, findings)), Default::default()))
        }
        JobKind::Tune(tune) => {
            let tune = Tune::read(source, (tune, &changes), (effort, folder), findings)?;
            Some(Study::Tune(Box::new(tune), Default::default()))
        }
    }
}

fn read_run(
    source: Source,
    changes: &Changes,
    effort: Effort,
    settings: RunSettings,
    findings: &mut Findings,
) -> Option<Study> {
    let scenario = run::read_scenario(source, changes, findings)?;
    let searcher = Searcher::new(effort.level(scenario.play)).into();
    Some(Study::Run(Box::new(RunInput { scenario, effort, settings, searcher }), Default::default()))
}

fn prepare_vote(mut slate: Slate, effort: Effort, settings: &VoteSettings, findings: &mut Findings) -> Option<Vote> {
    let VoteSettings { items, pairs, adapt, sensitivity } = settings;
    slate.keep_items(items, findings);
    let pairs = pairs.iter().filter_map(|pair| findings.keep(read_pair(pair, &slate))).collect();
    Vote::prepare(slate, effort, Extras { pairs, adapt: *adapt, sensitivity: *sensitivity }, findings)
}

fn read_pair(text: &str, slate: &Slate) -> Result<[usize; 2], Problem> {
    let place = Place::named(format!("--pair {text}"));
    let (first, second) =
        text.split_once(',').ok_or_else(|| place.problem("a pair is two items' ids with a comma between"))?;
    let pair = [slate.find_item(first.trim(), &place)?, slate.find_item(second.trim(), &place)?];
    if pair[0] == pair[1] { Err(place.problem("a pair needs two different items")) } else { Ok(pair) }
}
