//! A sweep repeats a scenario or a slate over one or two rule values, on the same dice at every point.

mod axis;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use axis::Axis;

use crate::engine::EnginePath;
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Cancel, Source};
use crate::rules::{Changes, RuleSet, Target, Value};
use crate::run::{
    Clash, Counts, Detail, Effort, Forgotten, IsStale, MoveUses, Portion, Run, RunControl, RunCounts, RunResults,
};
use crate::scenario::{Forbidden, PlayLevel, Scenario, ScenarioFile};
use crate::search::Searcher;
use crate::stats::Budget;
use crate::tally::Merge;
use crate::vote::{OwnValue, Slate, Vote, VoteCounts, VoteResults};

pub const MAX_AXES: usize = 2;
pub const MAX_POINTS: usize = 1000;
pub const KEEP_YES: &str = "--keep-yes";

#[derive(Clone, Debug, Default)]
pub struct SweepSettings {
    /// Each is written `KEY=VALUES`.
    pub axes: Vec<String>,
    /// An empty list means every item of a slate.
    pub items: Vec<String>,
    pub own_value: OwnValue,
    /// An outline is only for an estimate, which need not wait until every point has been read.
    pub is_outline: bool,
}

enum PointInput {
    Run(Box<Scenario>),
    Vote(Box<Vote>),
}

#[derive(Clone, Debug)]
pub enum PointResults {
    Run(Box<RunResults>),
    Vote(Box<VoteResults>),
}

impl PointResults {
    pub fn as_run(&self) -> Option<&RunResults> {
        if let Self::Run(run) = self { Some(run) } else { None }
    }

    pub fn as_vote(&self) -> Option<&VoteResults> {
        if let Self::Vote(vote) = self { Some(vote) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Point {
    /// There is a value for each axis.
    pub values: Vec<Value>,
    pub results: PointResults,
}

#[derive(Clone, Debug)]
pub struct SweepResults {
    pub name: String,
    pub title: Option<String>,
    /// These are the varied keys as they were written, such as `sleep.decay` or `arena.damage.fire`, and their
    /// descriptions.
    pub keys: Vec<(String, Target)>,
    /// The first axis changes slowest.
    pub points: Vec<Point>,
    /// These are the first point's rules.
    pub rules: RuleSet,
    pub seed: u64,
    pub warnings: Vec<Problem>,
    /// These uses of moves are of all points, beside those that the points' own results have.
    pub uses: MoveUses,
    pub battles: u64,
    pub engines: BTreeMap<EnginePath, u64>,
}

/// Every point of a sweep has been checked before any is played.
pub struct Sweep {
    keys: Vec<(String, Target)>,
    points: Vec<(Vec<Value>, PointInput)>,
    effort: Effort,
    /// A scenario's points all start from the strategies of its own rules, so its curve is free of the search's luck
    /// wherever those still serve.
    pub anchor: Option<Box<Scenario>>,
    pub searcher: Arc<Searcher>,
    /// The whole sweep has this many points, of which an outline has read only the first.
    pub grid_size: usize,
}

impl Sweep {
    pub fn prepare(
        source: Source,
        flags: &Changes,
        (axes, settings): (&[Axis], &SweepSettings),
        effort: Effort,
        findings: &mut Findings,
    ) -> Option<Self> {
        let grid = findings.keep(grid(axes))?;
        let keys = axes.iter().map(|axis| (axis.name.clone(), axis.target.clone())).collect();
        let anchor;
        let read_point: PointReader = if Slate::is_one(&source) {
            let (mut slate, own_value) = (Slate::read(source, flags, findings)?, settings.own_value);
            slate.keep_items(&settings.items, findings);
            anchor = None;
            Box::new(move |changes, findings| {
                let mut slate = slate.clone();
                changes.iter().for_each(|change| slate.vary(change, own_value));
                Vote::of_items(slate, effort, findings).map(|vote| PointInput::Vote(Box::new(vote)))
            })
        } else {
            if !settings.items.is_empty() {
                findings.error(source.place.problem("--item is for slates, and this is a scenario"));
            }
            let file = findings.keep(ScenarioFile::parse(source))?;
            let base = file.rule_set(findings)?.with(&file.changes(findings)).with(flags);
            anchor = anchor_of(&file, flags).map(Box::new);
            Box::new(move |changes, findings| {
                let league = changes.iter().fold(base.clone(), |set, changes| set.with(changes)).finish(findings)?;
                let scenario = file.under(Arc::new(league), Forbidden::Skip, findings)?.without_banned(findings);
                crate::run::before_playing(&scenario, findings);
                Some(PointInput::Run(Box::new(scenario)))
            })
        };
        let mut points: Vec<(_, PointInput)> = Vec::new();
        let grid_size = grid.len();
        for (values, changes) in grid.into_iter().take(if settings.is_outline { 1 } else { grid_size }) {
            let mut input = read_point(&changes, findings)?;
            if let (PointInput::Run(own), Some((_, PointInput::Run(earlier)))) = (&mut input, points.last()) {
                own.share_with(earlier);
            }
            points.push((values, input));
        }
        let level = match &points[0].1 {
            PointInput::Run(scenario) => effort.level(scenario.play),
            PointInput::Vote(vote) => vote.ballot.searcher.level,
        };
        // A slate's points often have the same NO, which is then searched once.
        let searcher = Arc::new(Searcher::keeping_anchors(level));
        for (_, input) in &mut points {
            if let PointInput::Vote(vote) = input {
                vote.ballot.searcher = searcher.clone();
            }
        }
        Some(Self { keys, points, effort, anchor, searcher, grid_size })
    }

    pub fn level(&self) -> PlayLevel {
        self.searcher.level
    }

    /// Lists the scenarios of the first point, whose Pokémon every point has.
    pub fn scenarios(&self) -> Vec<&Scenario> {
        match &self.points[0].1 {
            PointInput::Run(scenario) => vec![scenario],
            PointInput::Vote(vote) => vote.ballot.all_scenarios().collect(),
        }
    }

    fn run<'a>(&'a self, scenario: &'a Scenario) -> Run<'a> {
        let (searcher, anchor) = (self.searcher.clone(), self.anchor.as_deref());
        Run { searcher, anchor, ..Run::new(scenario, self.effort, Detail::PerPokemon) }
    }

    pub fn name(&self) -> &str {
        match &self.points[0].1 {
            PointInput::Run(scenario) => &scenario.name,
            PointInput::Vote(vote) => &vote.slate.name,
        }
    }

    pub fn most_battles(&self) -> u64 {
        let of_point = |(_, input): &(_, PointInput)| match input {
            PointInput::Run(scenario) => self.run(scenario).most_battles(),
            PointInput::Vote(vote) => vote.most_battles(),
        };
        self.points.iter().map(of_point).fold(0, u64::saturating_add)
    }

    pub fn has_fixed_count(&self) -> bool {
        match &self.points[0].1 {
            PointInput::Run(scenario) => matches!(self.run(scenario).schedule.budget, Budget::Exactly(_)),
            PointInput::Vote(vote) => vote.has_fixed_count(),
        }
    }

    pub fn first_vote(&self) -> Option<&Vote> {
        if let PointInput::Vote(vote) = &self.points[0].1 { Some(vote) } else { None }
    }

    pub fn is_of_slate(&self) -> bool {
        matches!(self.points[0].1, PointInput::Vote(_))
    }

    /// Returns the first point's rules, and the seed.
    pub fn rules_and_seed(&self) -> (RuleSet, u64) {
        match &self.points[0].1 {
            PointInput::Run(scenario) => (scenario.league.set.clone(), self.run(scenario).seed),
            PointInput::Vote(vote) => (vote.slate.rule_set(None, &[]), vote.ballot.seed),
        }
    }

    /// Plays what `counts` lacks of the control's share, and says whether they are now complete.
    pub fn advance(&self, counts: &mut SweepCounts, control: RunControl<'_>) -> Result<bool, Error> {
        let mut is_complete = true;
        for (point, (_, input)) in self.points.iter().enumerate() {
            is_complete &= match input {
                _ if !control.should_continue() => return Ok(false),
                PointInput::Run(scenario) => {
                    let (run, own) = (self.run(scenario), counts.runs.entry(point).or_default());
                    run.advance(own, control.rotated(point), None)?;
                    // A sweep reports no damage or statuses, and a thousand rosters' worth would fill the memory.
                    own.fold_into(&mut counts.uses, scenario);
                    run.is_complete(own)
                }
                PointInput::Vote(vote) => vote.advance(counts.votes.entry(point).or_default(), control.rotated(point)),
            };
        }
        Ok(is_complete)
    }

    /// Takes the stale matchups out of the counts.
    pub fn forget(&self, counts: &mut SweepCounts, is_stale: &IsStale<'_>) -> Forgotten {
        let of_point = |(point, (_, input)): (usize, &(_, PointInput))| match input {
            PointInput::Run(scenario) => counts.runs.get_mut(&point).map(|own| {
                own.fold_into(&mut counts.uses, scenario);
                self.run(scenario).forget(own, is_stale)
            }),
            PointInput::Vote(vote) => counts.votes.get_mut(&point).map(|own| vote.forget(own, is_stale)),
        };
        self.points.iter().enumerate().filter_map(of_point).fold(Forgotten::default(), Forgotten::and)
    }

    /// Lists what the counts lack, each with the number of its point.
    pub fn due(&self, counts: &mut SweepCounts) -> Vec<(usize, Portion)> {
        let of_point = |(point, (_, input)): (usize, &(_, PointInput))| {
            let portions = match input {
                PointInput::Run(scenario) => self.run(scenario).due(counts.runs.entry(point).or_default()),
                PointInput::Vote(vote) => vote.due(counts.votes.entry(point).or_default()),
            };
            portions.into_iter().map(move |portion| (point, portion))
        };
        self.points.iter().enumerate().flat_map(of_point).collect()
    }

    pub fn play_portion(&self, point: usize, portion: &Portion, control: RunControl<'_>) -> SweepCounts {
        let mut counts = SweepCounts::default();
        match &self.points[point].1 {
            PointInput::Run(scenario) => {
                let played = self.run(scenario).play_portion(portion, control);
                counts.runs.entry(point).or_insert(played).fold_into(&mut counts.uses, scenario);
            }
            PointInput::Vote(vote) => drop(counts.votes.insert(point, vote.play_portion(portion, control))),
        }
        counts
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// Says whether counts that were read from a file are of this sweep's points.
    pub fn fits(&self, counts: &SweepCounts) -> bool {
        self.points.iter().enumerate().all(|(point, (_, input))| match input {
            PointInput::Run(scenario) => counts.runs.get(&point).is_none_or(|counts| self.run(scenario).fits(counts)),
            PointInput::Vote(vote) => counts.votes.get(&point).is_none_or(|counts| vote.fits(counts)),
        })
    }

    /// The counts must be complete.
    pub fn results(
        &self,
        counts: &SweepCounts,
        warnings: Vec<Problem>,
        cancel: Cancel<'_>,
    ) -> Result<SweepResults, Error> {
        let point = |(point, (values, input)): (usize, &(Vec<Value>, PointInput))| {
            cancel.check()?;
            let results = match input {
                PointInput::Run(scenario) => {
                    PointResults::Run(Box::new(self.run(scenario).results(&counts.runs[&point])))
                }
                PointInput::Vote(vote) => {
                    PointResults::Vote(Box::new(vote.results(&counts.votes[&point], Vec::new(), &|| cancel.check())?))
                }
            };
            Ok(Point { values: values.clone(), results })
        };
        let points = self.points.iter().enumerate().map(point).collect::<Result<_, Error>>()?;
        Ok(SweepResults::new(self, points, counts.uses.clone(), warnings))
    }
}

/// Reads a scenario without the swept values. One that needs them to be valid has no anchor.
pub fn anchor_of(file: &ScenarioFile, flags: &Changes) -> Option<Scenario> {
    let mut findings = Findings::default();
    file.load_with(flags, Forbidden::Skip, &mut findings).filter(|_| findings.error_count() == 0)
}

/// Counts are keyed by point, from 0. The field names are part of the stored format of shards and partials.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct SweepCounts {
    runs: BTreeMap<usize, RunCounts>,
    votes: BTreeMap<usize, VoteCounts>,
    #[serde(default)]
    uses: MoveUses,
}

impl Counts for SweepCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        self.uses.absorb(&other.uses);
        other.runs.into_iter().try_for_each(|(point, counts)| self.runs.entry(point).or_default().join(counts))?;
        other.votes.into_iter().try_for_each(|(point, counts)| self.votes.entry(point).or_default().join(counts))
    }
}

impl SweepResults {
    fn new(sweep: &Sweep, points: Vec<Point>, uses: MoveUses, mut warnings: Vec<Problem>) -> Self {
        let title = match &points[0].results {
            PointResults::Run(run) => run.scenario.title.clone(),
            PointResults::Vote(vote) => vote.title.clone(),
        };
        let ((rules, seed), mut battles, mut engines) = (sweep.rules_and_seed(), 0, BTreeMap::new());
        for point in &points {
            let (own_warnings, own_battles, own_engines) = match &point.results {
                PointResults::Run(run) => (&run.warnings, run.battles(), &run.engines),
                PointResults::Vote(vote) => (&vote.warnings, vote.battles, &vote.engines),
            };
            add_new(&mut warnings, own_warnings);
            battles += own_battles;
            engines.absorb(own_engines);
        }
        Self {
            name: sweep.name().to_owned(),
            title,
            keys: sweep.keys.clone(),
            points,
            rules,
            seed,
            warnings,
            uses,
            battles,
            engines,
        }
    }
}

fn add_new<T: Clone + PartialEq>(known: &mut Vec<T>, more: &[T]) {
    for item in more {
        if !known.contains(item) {
            known.push(item.clone());
        }
    }
}

type PointReader = Box<dyn Fn(&[Changes], &mut Findings) -> Option<PointInput>>;
type GridPoint = (Vec<Value>, Vec<Changes>);

fn grid(axes: &[Axis]) -> Result<Vec<GridPoint>, Problem> {
    let place = Place::named("--vary");
    if axes.len() > MAX_AXES || axes.iter().skip(1).any(|axis| axis.repeats(&axes[0])) {
        return Err(place.problem("a sweep varies one key, or two different ones"));
    }
    let points: usize = axes.iter().map(|axis| axis.steps.len()).product();
    if points > MAX_POINTS {
        return Err(place.problem(format!("this sweep has {points} points, and the limit is {MAX_POINTS}")));
    }
    let extend = |grid: Vec<GridPoint>, axis: &Axis| {
        let with_step = |(values, changes): &GridPoint, (value, change): &(Value, Changes)| {
            ([&values[..], std::slice::from_ref(value)].concat(), [&changes[..], std::slice::from_ref(change)].concat())
        };
        grid.iter().flat_map(|point| axis.steps.iter().map(move |step| with_step(point, step))).collect()
    };
    Ok(axes.iter().fold(vec![GridPoint::default()], extend))
}
