//! The results are what a vote found, in the form that reports read.

use std::collections::BTreeMap;

use super::ballot::{Ballot, Joint};
use super::counts::WorkDone;
use super::deltas::SideDelta;
use super::entry_changes::EntryChange;
use super::measurement::Measurement;
use super::outside::OutsideRow;
use super::slate::{Item, Slate};
use super::verdict::Verdict;
use crate::engine::EnginePath;
use crate::error::Problem;
use crate::rules::{KeyId, RuleSet, Value};
use crate::scenario::{Loss, PlayLevel, Scenario};
use crate::stats::{Interval, Mean};
use crate::tally::Merge;

#[derive(Clone, Debug, PartialEq)]
pub struct RuleChange {
    pub key: KeyId,
    pub no: Value,
    pub yes: Value,
}

impl RuleChange {
    fn between(sets: [&RuleSet; 2]) -> Vec<Self> {
        let change =
            |key| Self { key, no: sets[0].setting(key).value.clone(), yes: sets[1].setting(key).value.clone() };
        sets[0].differences(sets[1]).map(change).collect()
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        kept.extend(Some(item).filter(|item| !kept.contains(item)));
        kept
    })
}

#[derive(Clone, Debug)]
pub struct ItemResult {
    pub id: String,
    pub title: String,
    pub note: Option<String>,
    pub changes: Vec<RuleChange>,
    pub entry_changes: Vec<EntryChange>,
    /// Bans take these from the sets under NO alone, and under YES alone.
    pub losses: [Vec<Loss>; 2],
    pub verdict: Verdict,
    /// When policies were improved by search, this is the verdict without that.
    pub unadapted_verdict: Option<Verdict>,
    /// For an item outside battle, this is the slate's rules against themselves, and gives the scores.
    pub measurement: Measurement,
    pub outside: Vec<OutsideRow>,
    /// These are the rules of NO and of YES, before any scenario's own changes.
    pub rules: [RuleSet; 2],
}

/// A row gives one side's change under several items at once, beside the sum of their single effects.
#[derive(Clone, Debug)]
pub struct JointRow {
    pub label: String,
    pub together: Interval,
    pub sum_of_singles: Interval,
    /// The interaction is `together` less `sum_of_singles`.
    pub interaction: Interval,
}

#[derive(Clone, Debug)]
pub struct JointResult {
    /// The pair holds two items' ids, and is `None` for the whole slate.
    pub pair: Option<[String; 2]>,
    pub measurement: Measurement,
    /// The side with the greatest gain comes first.
    pub rows: Vec<JointRow>,
}

/// A dependence is an item's verdict with one assumed value moved.
#[derive(Clone, Debug)]
pub struct Dependence {
    /// This is an index into `VoteResults::items`.
    pub item: usize,
    pub key: KeyId,
    pub assumed: Value,
    pub moved: Value,
    pub verdict: Verdict,
    /// This is the greatest change of any side's score.
    pub largest_delta: f64,
}

#[derive(Clone, Debug)]
pub struct VoteResults {
    pub name: String,
    pub title: Option<String>,
    /// These are the slate's rules with its `[set]` and the flags.
    pub rules: RuleSet,
    pub margin: f64,
    pub seed: u64,
    /// There is no level where every Pokémon follows orders of its own.
    pub level: Option<PlayLevel>,
    pub items: Vec<ItemResult>,
    pub joints: Vec<JointResult>,
    pub is_adapted: bool,
    /// Sensitivity is measured only when it is asked for.
    pub sensitivity: Option<Vec<Dependence>>,
    pub warnings: Vec<Problem>,
    pub battles: u64,
    /// Each engine played this many compiled variants of matchups.
    pub engines: BTreeMap<EnginePath, u64>,
}

impl VoteResults {
    pub(super) fn new(
        slate: &Slate,
        ballot: &Ballot,
        measurements: &[Measurement],
        spent: &WorkDone,
        warnings: Vec<Problem>,
    ) -> Self {
        let item = |(item, &comparison): (&Item, &usize)| {
            ItemResult::new(slate, ballot, item, comparison, measurements[comparison].clone())
        };
        Self {
            name: slate.name.clone(),
            title: slate.title.clone(),
            rules: slate.rule_set(None, &[]),
            margin: slate.margin,
            seed: ballot.seed,
            level: ballot.all_scenarios().any(Scenario::has_own_player).then_some(ballot.searcher.level),
            items: slate.items.iter().zip(&ballot.items).map(item).collect(),
            joints: ballot.joints.iter().map(|joint| JointResult::new(slate, joint, measurements)).collect(),
            is_adapted: false,
            sensitivity: None,
            warnings,
            battles: spent.battles,
            engines: spent.engines.by_path(),
        }
    }

    pub(super) fn adapted_from(mut self, plain: Self) -> Self {
        self.items.iter_mut().zip(&plain.items).for_each(|(item, plain)| item.unadapted_verdict = Some(plain.verdict));
        self.engines.absorb(&plain.engines);
        Self { is_adapted: true, warnings: plain.warnings, battles: self.battles + plain.battles, ..self }
    }

    /// Returns the moved values under which an item's verdict is another.
    pub fn decisive(&self, item: usize) -> impl Iterator<Item = &Dependence> {
        let verdict = self.items[item].unadapted_verdict.unwrap_or(self.items[item].verdict);
        self.sensitivity.iter().flatten().filter(move |moved| moved.item == item && moved.verdict != verdict)
    }
}

impl ItemResult {
    fn new(slate: &Slate, ballot: &Ballot, item: &Item, comparison: usize, measurement: Measurement) -> Self {
        let rules = [&item.no, &item.yes].map(|side| slate.rule_set(None, &[side]));
        let scenario_pairs = &ballot.comparisons[comparison].scenario_pairs;
        let builds: Vec<_> =
            scenario_pairs.iter().flat_map(|&pair| ballot.scenario(pair, 0).lineups.builds()).collect();
        // A scenario's own `[set]` can be what NO means, so the changes are read off the scenarios.
        let both = || scenario_pairs.iter().map(|&pair| [0, 1].map(|side| &**ballot.scenario(pair, side)));
        let own_losses = |side: usize| {
            let of_pair = |both: [&Scenario; 2]| {
                let (mut own, other) = (both[side].losses(), both[1 - side].losses());
                own.retain(|loss| !other.contains(loss));
                own
            };
            both().flat_map(of_pair).collect()
        };
        let score_of =
            |label: &str| measurement.sides.iter().find(|side| side.label == label).map(|side| side.score_no);
        Self {
            id: item.id.clone(),
            title: item.title.clone(),
            note: item.note.clone(),
            changes: distinct(both().flat_map(|both| RuleChange::between(both.map(|it| &it.league.set)))),
            entry_changes: distinct(both().flat_map(|both| EntryChange::between(both.map(|it| &it.league)))),
            losses: [0, 1].map(own_losses),
            verdict: if item.outside.is_some() { Verdict::OutsideBattle } else { measurement.verdict },
            unadapted_verdict: None,
            outside: item.outside.as_ref().map(|outside| outside.rows(&builds, &score_of)).unwrap_or_default(),
            measurement,
            rules,
        }
    }
}

impl JointResult {
    /// The single effects were measured on the same dice, so their errors are added in full.
    fn new(slate: &Slate, joint: &Joint, measurements: &[Measurement]) -> Self {
        let measurement = measurements[joint.together].clone();
        let interval = |mean: Mean| mean.interval(measurement.schedule.confidence);
        let row = |side: &SideDelta| {
            let singles = joint
                .singles
                .iter()
                .filter_map(|&single| measurements[single].sides.iter().find(|other| other.label == side.label));
            let sum = singles.fold(Mean::default(), |sum, single| sum.plus_dependent(single.mean));
            JointRow {
                label: side.label.clone(),
                together: side.delta,
                sum_of_singles: interval(sum),
                interaction: interval(side.mean.plus_dependent(sum.times(-1.0))),
            }
        };
        let rows = measurement.sides.iter().map(row).collect();
        Self { pair: joint.pair.map(|pair| pair.map(|item| slate.items[item].id.clone())), measurement, rows }
    }
}
