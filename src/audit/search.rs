//! A search moves one rule value through its whole range, to find where the guidelines hold.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Check, check};
use crate::error::{Findings, Place, Problem};
use crate::files::names;
use crate::ratio::Ratio;
use crate::rules::{Changes, Guidelines, KeyId, Kind, RuleSet, Schema, Value};

/// The first pass crosses the range in this many even strides.
const FIRST_PASS: i64 = 200;
/// A range of no more steps than this is tried in full.
const FEW_STEPS: i64 = 500;
/// A value that need not be whole is searched to this many steps a unit.
const HUNDREDTHS: i64 = 100;

/// A parameter is a number in a rule set, either a key's value or one item of its list. It moves by whole steps.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    key: KeyId,
    item: Option<usize>,
    steps: RangeInclusive<i64>,
    steps_per_unit: i64,
    /// This is the key's value in the rule set that is searched.
    now: Value,
}

impl Parameter {
    /// Reads `sleep.decay`, or `relief.amounts[2]` for a list's second item.
    pub fn read(text: &str, set: &RuleSet, place: &Place) -> Result<Self, Problem> {
        let (name, item) = match text.trim().strip_suffix(']').and_then(|open| open.split_once('[')) {
            Some((name, item)) => (name, Some(item)),
            None => (text.trim(), None),
        };
        let schema = Schema::get();
        let key = schema.find(name);
        let key = key
            .ok_or_else(|| names::unknown(place, "rule key", name, schema.keys().map(|(_, key)| key.name.as_str())))?;
        let Some((low, high)) = key.key().range().filter(|_| !key.key().by_type) else {
            let problem =
                place.problem(format!("only a number can be searched, and `{name}` is {}", key.key().allowed()));
            return Err(problem.help("try each of its values with --set"));
        };
        let now = set.setting(key).value.clone();
        let steps_per_unit = if matches!(key.key().kind, Kind::Whole(..)) { 1 } else { HUNDREDTHS };
        let steps = (low * steps_per_unit).ceil()..=(high * steps_per_unit).floor();
        let item = read_item(item, key, &now).map_err(|cause| place.problem(cause))?;
        Ok(Self { name: text.trim().to_owned(), key, item, steps, steps_per_unit, now })
    }

    pub fn value(&self, step: i64) -> Ratio {
        Ratio::new(step, self.steps_per_unit)
    }

    pub fn now(&self) -> &Value {
        self.item.map_or(&self.now, |item| &self.now.items()[item])
    }

    /// Writes the change to a step as `--set` takes it.
    pub fn change(&self, step: i64) -> String {
        let written = |index: usize, old: &Value| match (Some(index) == self.item, old.to_string()) {
            (true, _) => self.value(step).to_string(),
            (false, fraction) if fraction.contains('/') => format!("\"{fraction}\""),
            (false, decimal) => decimal,
        };
        let items: Vec<String> = self.now.items().iter().enumerate().map(|(index, old)| written(index, old)).collect();
        let value = if self.item.is_some() { format!("[{}]", items.join(",")) } else { self.value(step).to_string() };
        format!("{}={value}", self.key.key().name)
    }

    /// Returns the steps on either side of the present value.
    fn steps_now(&self) -> impl Iterator<Item = i64> {
        self.now().number().map(|now| now * self.steps_per_unit).into_iter().flat_map(|now| [now.floor(), now.ceil()])
    }
}

/// Returns the index of a list's item that the user counts from 1.
fn read_item(text: Option<&str>, key: KeyId, now: &Value) -> Result<Option<usize>, String> {
    let (name, count) = (&key.key().name, now.items().len());
    match text.map(|text| text.trim().parse::<usize>()) {
        None if key.key().length.is_none() => Ok(None),
        Some(_) if key.key().length.is_none() => Err(format!("`{name}` is not a list")),
        Some(Ok(item)) if (1..=count).contains(&item) => Ok(Some(item - 1)),
        _ if count == 0 => Err(format!("`{name}` is a list with no item to search")),
        _ => Err(format!("`{name}` is the list {now}, so name one item, from `{name}[1]` to `{name}[{count}]`")),
    }
}

/// A sample holds the checks at one step, and is `None` for a value that the other rules do not allow.
type Sample<'g> = Option<Vec<Check<'g>>>;

pub struct Search<'g> {
    pub parameter: Parameter,
    samples: BTreeMap<i64, Sample<'g>>,
}

impl<'g> Search<'g> {
    /// Takes even strides, then halves each gap across which a standing changes. It runs on the current rayon pool.
    pub fn new(parameter: Parameter, set: &RuleSet, guidelines: &'g Guidelines) -> Self {
        let (first, last) = (*parameter.steps.start(), *parameter.steps.end());
        let stride = if last - first <= FEW_STEPS { 1 } else { ((last - first) / FIRST_PASS) as usize };
        let mut wanted: Vec<i64> = (first..last).step_by(stride).chain([last]).chain(parameter.steps_now()).collect();
        let mut search = Self { parameter, samples: BTreeMap::new() };
        while !wanted.is_empty() {
            let taken: Vec<_> = wanted.par_iter().map(|&step| (step, search.sample(step, set, guidelines))).collect();
            search.samples.extend(taken);
            wanted = search.unsettled();
        }
        search
    }

    fn sample(&self, step: i64, set: &RuleSet, guidelines: &'g Guidelines) -> Sample<'g> {
        let mut findings = Findings::default();
        let changes = Changes::from_flags(&[self.parameter.change(step)], &mut findings);
        let league = set.with(&changes).finish(&mut findings).filter(|_| findings.error_count() == 0)?;
        Some(check(&Arc::new(league), guidelines))
    }

    /// Returns the middle of each gap whose ends stand differently.
    fn unsettled(&self) -> Vec<i64> {
        let standings = |sample: &Sample<'_>| sample.iter().flatten().map(Check::standing).collect::<Vec<_>>();
        let gaps = self.samples.iter().zip(self.samples.iter().skip(1));
        let open =
            gaps.filter(|((low, below), (high, above))| *high - *low > 1 && standings(below) != standings(above));
        open.map(|((low, _), (high, _))| low + (high - low) / 2).collect()
    }

    /// Returns each allowed value that was tried, in rising order.
    pub fn tried(&self) -> impl Iterator<Item = (i64, &[Check<'g>])> {
        self.samples.iter().filter_map(|(&step, sample)| Some((step, sample.as_deref()?)))
    }

    /// Returns the indices of the checks of each guideline that the value has any effect on.
    pub fn moved(&self) -> Vec<Vec<usize>> {
        let Some((_, first)) = self.tried().next() else { return Vec::new() };
        let moves = |&place: &usize| self.tried().any(|(_, checks)| checks[place].differs_from(&first[place]));
        let places: Vec<usize> = (0..first.len()).collect();
        let guidelines = places.chunk_by(|&a, &b| first[a].guideline.id == first[b].guideline.id);
        guidelines.filter(|places| places.iter().any(moves)).map(<[_]>::to_vec).collect()
    }

    /// Returns the ranges of steps in which all of these checks hold.
    pub fn ranges(&self, places: &[usize]) -> Vec<RangeInclusive<i64>> {
        let holds = |sample: &Sample<'_>| {
            sample.as_ref().is_some_and(|checks| places.iter().all(|&place| checks[place].holds()))
        };
        let marks: Vec<(i64, bool)> = self.samples.iter().map(|(&step, sample)| (step, holds(sample))).collect();
        let stretches = marks.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch[0].1);
        stretches.map(|stretch| stretch[0].0..=stretch[stretch.len() - 1].0).collect()
    }

    /// Finds the tried step nearest to the present value at which all of these checks hold, a whole number if any will
    /// do.
    pub fn mend(&self, places: &[usize]) -> Option<i64> {
        let (now, unit) = (self.parameter.steps_now().next().unwrap_or(0), self.parameter.steps_per_unit);
        let holding = self.tried().filter(|(_, checks)| places.iter().all(|&place| checks[place].holds()));
        holding.map(|(step, _)| step).min_by_key(|step| (step % unit != 0, step.abs_diff(now)))
    }

    /// Finds where a check comes closest to holding.
    pub fn closest(&self, place: usize) -> Option<(i64, Check<'g>)> {
        self.tried().map(|(step, checks)| (step, checks[place])).min_by(|a, b| a.1.miss().total_cmp(&b.1.miss()))
    }
}
