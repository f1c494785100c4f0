//! Moves each assumed value that can touch an item's matchups, and measures the item again.

use super::{Ballot, Dependence, ItemResult, Slate, Tuning, Verdict, Vote, VoteResults, cell};
use crate::error::{Findings, Place};
use crate::ratio::Ratio;
use crate::rules::{Changes, KeyId, Kind, Origin, Schema, Setting, Value};
use crate::run::Watcher;
use crate::tally::Merge;

/// Numbers move by this share of themselves, and whole ones by at least 1.
const STEP: Ratio = Ratio::new(1, 4);

pub fn dependences(vote: &Vote, results: &mut VoteResults, watcher: &dyn Watcher) -> Vec<Dependence> {
    let mut dependences = Vec::new();
    for (key, _) in Schema::get().keys() {
        let items: Vec<usize> =
            (0..results.items.len()).filter(|&item| is_in_play(key, &results.items[item])).collect();
        let assumed = results.rules.setting(key).value.clone();
        for moved in alternatives(key, &assumed).into_iter().filter(|_| !items.is_empty()) {
            // A moved value can break a rule set or a scenario, and then there is nothing to compare.
            let Some(ballot) =
                Ballot::of_items(&varied(&vote.slate, &items, key, &moved), vote.effort, &mut Findings::default())
            else {
                continue;
            };
            watcher.expects(ballot.most_battles());
            let measured = cell::measure(&ballot, Tuning::AsGiven, watcher);
            results.battles += measured.spent.battles;
            results.engines.absorb(&measured.spent.engines);
            for (&item, &comparison) in items.iter().zip(&ballot.items) {
                let measurement = &measured.measurements[comparison];
                let largest_delta = measurement.largest_side().map_or(0.0, |side| side.delta.estimate.abs());
                dependences.push(Dependence {
                    item,
                    key,
                    assumed: assumed.clone(),
                    moved: moved.clone(),
                    verdict: measurement.verdict,
                    largest_delta,
                });
            }
        }
    }
    dependences.sort_by_key(|dependence| dependence.item);
    dependences
}

/// A value that the item itself sets is the question, and no assumption.
fn is_in_play(key: KeyId, item: &ItemResult) -> bool {
    item.verdict != Verdict::OutsideBattle
        && item.rules.iter().all(|rules| rules.setting(key).origin == Origin::Assumed)
        && item.rules.iter().any(|rules| rules.is_in_force(key))
        && key.key().needs.is_none_or(|need| item.measurement.mechanisms.meets(need))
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

/// A lower and a higher value, or each other choice.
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
