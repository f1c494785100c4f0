//! A sensitivity analysis moves each assumed value that can touch an item's matchups, and measures the item again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ballot::Ballot;
use super::counts::{BallotCounts, WorkDone};
use super::measurement::Measurement;
use super::play;
use super::policies::PolicySource;
use super::results::{Dependence, VoteResults};
use super::slate::Slate;
use super::verdict::Verdict;
use crate::error::{Findings, Place};
use crate::ratio::Ratio;
use crate::rules::{Changes, KeyId, Kind, Mechanisms, Origin, RuleSet, Schema, Setting, Value};
use crate::run::{Clash, Counts, Effort, RunControl, Share};
use crate::sorting::SortOnce;
use crate::tally::Merge;

/// Numbers move by this share of themselves, and whole ones by at least 1.
const STEP: Ratio = Ratio::new(1, 4);

/// The baseline is the vote that the trials repeat, with no value moved.
#[derive(Clone, Copy)]
pub struct Baseline<'a> {
    pub slate: &'a Slate,
    pub ballot: &'a Ballot,
    pub effort: Effort,
    /// These are the mechanisms that can come about in each comparison.
    pub mechanisms: &'a [Mechanisms],
}

/// A trial moves one assumed value, and lists the indices of the items that it can touch.
struct Trial {
    key: KeyId,
    assumed: Value,
    moved: Value,
    items: Vec<usize>,
}

impl Trial {
    fn name(&self) -> String {
        format!("{}={}", self.key.key().name, self.moved.to_json())
    }
}

/// Each trial that has begun has its counts here, under its name.
#[derive(Default, Serialize, Deserialize)]
pub struct Trials(BTreeMap<String, TrialCounts>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum TrialCounts {
    Open(BallotCounts),
    /// There are many trials, so a finished one keeps only what is reported, by item.
    Judged {
        items: BTreeMap<String, Judgement>,
        spent: WorkDone,
    },
}

#[derive(Serialize, Deserialize)]
struct Judgement {
    #[serde(with = "StoredVerdict")]
    verdict: Verdict,
    largest_delta: f64,
}

/// This copy keeps serde out of the public type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict", rename_all = "kebab-case")]
enum StoredVerdict {
    Shifts,
    ShiftsSomeMatchups,
    Negligible,
    Inconclusive,
    NotExercised,
    OutsideBattle,
    NotWorthUsing,
}

impl Trials {
    /// Plays the control's share of each trial, and says whether all are judged.
    pub fn advance(&mut self, baseline: Baseline<'_>, control: RunControl<'_>) -> bool {
        let mut trials = trials(baseline);
        let mut is_complete = true;
        if matches!(control.share, Share::Nothing) {
            // Each shard lists every trial. Any other is of a key or a choice that came in after their release.
            trials.retain(|trial| self.0.contains_key(&trial.name()));
            is_complete = trials.len() == self.0.len();
        }
        for (number, trial) in trials.iter().enumerate() {
            is_complete &= control.should_continue() && self.advance_one(baseline, trial, control.rotated(number + 1));
        }
        is_complete
    }

    fn advance_one(&mut self, baseline: Baseline<'_>, trial: &Trial, control: RunControl<'_>) -> bool {
        let counts = self.0.entry(trial.name()).or_insert_with(|| TrialCounts::Open(BallotCounts::default()));
        let TrialCounts::Open(open) = counts else { return true };
        let slate = varied(baseline.slate, &trial.items, trial.key, &trial.moved);
        // A moved value can break a rule set or a scenario, and then there is nothing to compare.
        let Some(ballot) = Ballot::of_items(&slate, baseline.effort, &mut Findings::default()) else {
            self.0.remove(&trial.name());
            return true;
        };
        // The vote's own searcher outlives a pause, and still has the searches that were under way.
        let ballot = Ballot { searcher: baseline.ballot.searcher.clone(), ..ballot };
        if !open.fits(&ballot) {
            return false;
        }
        control.watcher.expects(ballot.most_battles());
        if !play::advance(&ballot, PolicySource::AsGiven, open, control) {
            return false;
        }
        let Ok(measurements) = Measurement::all(open, &ballot, &|| control.cancel.check()) else { return false };
        let judgement = |&comparison: &usize| Judgement {
            verdict: measurements[comparison].verdict,
            largest_delta: measurements[comparison].largest_side().map_or(0.0, |side| side.delta.estimate.abs()),
        };
        let items = slate.items.iter().map(|item| item.id.clone()).zip(ballot.items.iter().map(judgement)).collect();
        *counts = TrialCounts::Judged { items, spent: open.spent.clone() };
        true
    }

    pub fn report(&self, baseline: Baseline<'_>, results: &mut VoteResults) {
        let mut dependences = Vec::new();
        for trial in trials(baseline) {
            let Some(TrialCounts::Judged { items, spent }) = self.0.get(&trial.name()) else { continue };
            results.battles += spent.battles;
            results.engines.absorb(&spent.engines.by_path());
            dependences.extend(trial.items.iter().filter_map(|&item| {
                let Judgement { verdict, largest_delta } = *items.get(&baseline.slate.items[item].id)?;
                let (assumed, moved) = (trial.assumed.clone(), trial.moved.clone());
                Some(Dependence { item, key: trial.key, assumed, moved, verdict, largest_delta })
            }));
        }
        dependences.order_by_key(|dependence| dependence.item);
        results.sensitivity = Some(dependences);
    }
}

impl Counts for Trials {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        use TrialCounts::{Judged, Open};
        for (name, other) in other.0 {
            let joined = match (self.0.remove(&name), other) {
                (None, other) => other,
                (Some(Open(mut own)), Open(other)) => own.join(other).map(|()| Open(own))?,
                (Some(Open(open)), judged) | (Some(judged), Open(open)) => {
                    Clash::unless(open.is_empty()).map(|()| judged)?
                }
                (Some(Judged { .. }), Judged { .. }) => return Err(Clash),
            };
            self.0.insert(name, joined);
        }
        Ok(())
    }
}

fn trials(baseline: Baseline<'_>) -> Vec<Trial> {
    let (slate, usual) = (baseline.slate, baseline.slate.rule_set(None, &[]));
    let rules: Vec<[RuleSet; 2]> =
        slate.items.iter().map(|item| [&item.no, &item.yes].map(|side| slate.rule_set(None, &[side]))).collect();
    let mut trials = Vec::new();
    for (key, _) in Schema::get().keys() {
        let can_touch = |&item: &usize| {
            slate.items[item].outside.is_none()
                && is_in_play(key, &rules[item], baseline.mechanisms[baseline.ballot.items[item]])
        };
        let (items, assumed) = ((0..rules.len()).filter(can_touch).collect::<Vec<_>>(), &usual.setting(key).value);
        let trial = |moved| Trial { key, assumed: assumed.clone(), moved, items: items.clone() };
        trials.extend(alternatives(key, assumed).into_iter().filter(|_| !items.is_empty()).map(trial));
    }
    trials
}

/// A value that the item itself sets is the question, and no assumption.
fn is_in_play(key: KeyId, rules: &[RuleSet; 2], mechanisms: Mechanisms) -> bool {
    rules.iter().all(|rules| rules.setting(key).origin == Origin::Assumed)
        && rules.iter().any(|rules| rules.is_in_force(key))
        && key.key().needs.is_none_or(|need| mechanisms.meets(need))
}

fn varied(slate: &Slate, items: &[usize], key: KeyId, value: &Value) -> Slate {
    let mut varied = slate.clone();
    varied.items = items.iter().map(|&item| slate.items[item].clone()).collect();
    varied.overrides.push(Changes::single(
        key,
        Setting { value: value.clone(), origin: Origin::Assumed, place: Place::named("--sensitivity") },
    ));
    varied
}

/// Returns a lower and a higher value, or each other choice.
pub(super) fn alternatives(key: KeyId, value: &Value) -> Vec<Value> {
    let candidates = match (&key.key().kind, value) {
        (_, Value::Switch(switch)) => vec![Value::Switch(!switch)],
        (Kind::Choice(words), Value::Word(_)) => words.iter().cloned().map(Value::Word).collect(),
        (_, Value::Whole(_) | Value::Number(_) | Value::List(_)) => {
            [-1, 1].into_iter().filter_map(|sign| nudged(key, value, sign)).collect()
        }
        _ => Vec::new(),
    };
    candidates.into_iter().filter(|candidate| candidate != value).collect()
}

fn nudged(key: KeyId, value: &Value, sign: i64) -> Option<Value> {
    let (low, high) = key.key().range()?;
    match value {
        Value::Whole(whole) => {
            Some(Value::Whole((whole + sign * (STEP * whole.abs()).round().max(1)).clamp(low.floor(), high.floor())))
        }
        Value::Number(number) => {
            Some(Value::Number(Ratio::new(((*number + *number * STEP * sign) * 100).round(), 100).clamp(low, high)))
        }
        Value::List(items) => {
            let moved: Vec<Value> = items.iter().map(|item| nudged(key, item, sign)).collect::<Option<_>>()?;
            let rises = |items: &[Value]| items.is_sorted_by(|a, b| a.number() < b.number());
            (rises(&moved) || !key.key().rising).then_some(Value::List(moved))
        }
        _ => None,
    }
}
