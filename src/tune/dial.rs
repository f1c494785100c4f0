//! A dial is one value that a tuning may move, with its settings in order and how far each is from the present one.

use std::sync::Arc;

use crate::error::Findings;
use crate::ratio::Ratio;
use crate::rules::{Changes, League, RuleSet, Target, Value};
use crate::sorting::SortOnce;
use crate::sweep::Axis;
use crate::vote::EntryChange;

#[derive(Clone, Debug)]
pub struct Dial {
    /// The name is a key that a rule file would take.
    pub name: String,
    /// Sentences call it by this.
    pub label: String,
    pub about: String,
    pub settings: Vec<Setting>,
    /// This setting leaves the value as it is. It is added where the range lacks it.
    pub present: usize,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub value: Value,
    pub changes: Changes,
    /// The size of a change is its share of the whole range, or 1 for what is no number.
    pub size: f64,
}

impl Dial {
    /// The league is the rule set once it is finished.
    pub fn new(axis: Axis, (rules, league): (&RuleSet, &Arc<League>), findings: &mut Findings) -> Option<Self> {
        let now = present_value(&axis, rules, league, findings)?;
        let is_now = |value: &Value| value.to_string() == now.to_string();
        let mut steps: Vec<_> = axis.steps.into_iter().filter(|(value, _)| !is_now(value)).collect();
        steps.push((now.clone(), Changes::default()));
        steps.order_by(|a, b| magnitude(&a.0).partial_cmp(&magnitude(&b.0)).unwrap_or(std::cmp::Ordering::Equal));
        let numbers = || steps.iter().filter_map(|(value, _)| magnitude(value));
        let span = numbers().fold(f64::MIN, f64::max) - numbers().fold(f64::MAX, f64::min);
        let size = |value: &Value| match magnitude(value).zip(magnitude(&now)) {
            _ if is_now(value) => 0.0,
            Some((value, now)) if value != now => (value - now).abs() / span,
            _ => 1.0,
        };
        let setting = |(value, changes): &(Value, Changes)| Setting {
            value: value.clone(),
            changes: changes.clone(),
            size: size(value),
        };
        Some(Self {
            label: axis.target.label(&axis.name),
            name: if matches!(axis.target, Target::Cell(_)) { axis.target.name() } else { axis.name },
            about: axis.target.about(),
            present: steps.iter().position(|(value, _)| is_now(value))?,
            settings: steps.iter().map(setting).collect(),
        })
    }
}

/// Also finds the faults of the range's two ends.
fn present_value(axis: &Axis, rules: &RuleSet, league: &Arc<League>, findings: &mut Findings) -> Option<Value> {
    let ends = [axis.steps.first()?, axis.steps.last()?];
    let ends = ends.map(|(value, changes)| Some((value, Arc::new(rules.with(changes).finish(findings)?))));
    let ends: Vec<_> = ends.into_iter().collect::<Option<_>>()?;
    Some(match &axis.target {
        Target::Key(id) => match &rules.setting(*id).value {
            Value::None => {
                id.key().size().filter(|it| !it.varies).map_or(Value::None, |it| Value::Number(it.size.default))
            }
            Value::ByType(_) if axis.name != axis.target.name() => Value::Word("as now".to_owned()),
            value => value.clone(),
        },
        Target::Cell(_) => {
            let found = ends.iter().rev().find_map(|(value, changed)| present_cell(value, [league, changed]));
            found.unwrap_or(Value::Word("as now".to_owned()))
        }
    })
}

/// A cell has no one place that holds it, so it is read off what a change to it does.
fn present_cell(value: &Value, leagues: [&Arc<League>; 2]) -> Option<Value> {
    let changes = EntryChange::between(leagues);
    let present = |change: &EntryChange| {
        let [before, after] =
            change.values.each_ref().map(|text| text.trim_end_matches(['%', ' ', 'k', 'g']).parse::<Ratio>().ok());
        // A power may be told in BAP, or the other way round. Other changes, as of the cost, only follow from this one.
        let is_own = after == value.number() || ["power", "BAP"].contains(&&*change.what);
        Some(Value::Number(before? * value.number()? / after.filter(|it| !it.is_zero() && is_own)?))
    };
    if changes.is_empty() { Some(value.clone()) } else { changes.iter().find_map(present) }
}

/// A list of numbers is as large as their sum.
fn magnitude(value: &Value) -> Option<f64> {
    let of_list = || value.items().iter().map(magnitude).sum::<Option<f64>>().filter(|_| !value.items().is_empty());
    value.number().map(Ratio::to_f64).or_else(of_list)
}
