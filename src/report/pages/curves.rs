//! A figure over the points of a sweep is drawn as a curve for one varied key, and as a heat map for two.

use crate::report::chart::{Axis, Edge, HeatMap, Plot, Series, Shades, Svg, Unit};
use crate::report::document::Chart;
use crate::report::text::vote_words::{self as words, points, points_range};
use crate::report::text::{percent, percent_range};
use crate::rules::Value;
use crate::stats::Interval;
use crate::sweep::SweepResults;

/// A chart has no more curves than there are colours.
const MOST_CURVES: usize = 6;
const MOST_HEAT_MAPS: usize = 2;

#[derive(Clone, Copy)]
pub enum Measure {
    WinRate,
    Score,
    /// The measure is the change of score from NO to YES, under this margin.
    Change(f64),
}

impl Measure {
    pub fn name(self) -> &'static str {
        match self {
            Self::WinRate => "Win rate",
            Self::Score => "Score",
            Self::Change(_) => "Change, in points",
        }
    }

    /// Returns the estimate and its interval.
    pub fn cells(self, value: Interval) -> [String; 2] {
        match self {
            Self::WinRate | Self::Score => [percent(value.estimate), percent_range(value)],
            Self::Change(_) => [points(value.estimate), points_range(value)],
        }
    }

    fn shades(self, values: impl Iterator<Item = f64>) -> Shades {
        match self {
            Self::WinRate | Self::Score => Shades::around(0.5, values, |rate| format!("{:.1}%", rate * 100.0)),
            Self::Change(_) => Shades::around(0.0, values, points),
        }
    }
}

/// A series is one side's figure at each point. A side is missing where the rules forbid its set.
pub struct SideSeries {
    pub label: String,
    pub values: Vec<Option<Interval>>,
}

impl SideSeries {
    /// Gathers a series for each side, in the order in which the sides first appear.
    pub fn of_each(points: &[Vec<(String, Interval)>]) -> Vec<Self> {
        let mut curves: Vec<Self> = Vec::new();
        for (point, (label, value)) in
            points.iter().enumerate().flat_map(|(point, sides)| sides.iter().map(move |side| (point, side)))
        {
            let place = curves.iter().position(|curve| curve.label == *label).unwrap_or_else(|| {
                curves.push(Self { label: label.clone(), values: vec![None; points.len()] });
                curves.len() - 1
            });
            curves[place].values[point] = Some(*value);
        }
        curves
    }

    /// Returns the lowest and the highest estimate, each with its point.
    pub fn extremes(&self) -> [(usize, f64); 2] {
        let known = || self.values.iter().enumerate().filter_map(|(point, value)| Some((point, (*value)?.estimate)));
        [known().min_by(|a, b| a.1.total_cmp(&b.1)), known().max_by(|a, b| a.1.total_cmp(&b.1))]
            .map(Option::unwrap_or_default)
    }
}

/// The steps are the values that one key takes, in the order given.
struct Steps<'a> {
    name: String,
    unit: &'a str,
    values: Vec<&'a Value>,
}

impl<'a> Steps<'a> {
    fn of(results: &'a SweepResults, axis: usize) -> Self {
        let (name, key) = &results.keys[axis];
        let mut steps = Self { name: key.label(name), unit: key.unit(), values: Vec::new() };
        for value in results.points.iter().map(|point| &point.values[axis]) {
            if !steps.values.contains(&value) {
                steps.values.push(value);
            }
        }
        steps
    }

    fn edge(&self) -> Edge {
        Edge { title: self.name.clone(), names: self.values.iter().map(ToString::to_string).collect() }
    }

    /// Returns the axis, and where on it each value lies.
    fn axis(&self) -> (Axis, Vec<f64>) {
        let numbers: Option<Vec<f64>> = self.values.iter().map(|value| Some(value.number()?.to_f64())).collect();
        let Some(numbers) = numbers else {
            return (
                Axis::new(&self.name, Unit::Names(self.edge().names)),
                (0..self.values.len()).map(|place| place as f64).collect(),
            );
        };
        let unit = if numbers.iter().all(|number| number.fract() == 0.0) { Unit::Whole } else { Unit::Number };
        let label = if self.unit.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.unit) };
        (Axis::new(label, unit), numbers)
    }

    fn curves(&self, title: &str, measure: Measure, curves: &[SideSeries]) -> Svg {
        let (x, places) = self.axis();
        let series = curves.iter().map(|curve| {
            let known: Vec<_> = places.iter().zip(&curve.values).filter_map(|(&x, y)| Some((x, (*y)?))).collect();
            Series::banded(&curve.label, &known)
        });
        let y =
            Axis::new(measure.name(), if matches!(measure, Measure::Change(_)) { Unit::Points } else { Unit::Percent });
        let plot = Plot::new(format!("{title}, with 95% bands"), x, y, series);
        match measure {
            Measure::Change(margin) => {
                plot.with_zone(format!("margin of {}", words::margin(margin)), -margin..margin).svg()
            }
            Measure::WinRate | Measure::Score => plot.svg(),
        }
    }
}

/// `name` begins the names of the charts. Of many curves, the first are drawn.
pub fn charts(results: &SweepResults, name: &str, measure: Measure, curves: &[SideSeries]) -> Vec<Chart> {
    let (first, what) = (
        Steps::of(results, 0),
        if matches!(measure, Measure::Change(_)) { "Change under YES" } else { measure.name() },
    );
    if results.keys.len() == 1 {
        let title = if curves.len() > MOST_CURVES {
            format!("{what} of the {MOST_CURVES} most moved")
        } else {
            what.to_owned()
        };
        return vec![Chart::new(
            format!("{name}-curve"),
            first.curves(&title, measure, &curves[..curves.len().min(MOST_CURVES)]),
        )];
    }
    let second = Steps::of(results, 1);
    let of_curve = |(number, curve): (usize, &SideSeries)| {
        let (title, rows) = (format!("{what} for {}", curve.label), curve.values.chunks(second.values.len()));
        let values =
            rows.clone().map(|row| row.iter().map(|value| value.map(|value| value.estimate)).collect()).collect();
        let shades = measure.shades(curve.values.iter().flatten().map(|value| value.estimate));
        let map = HeatMap { title: title.clone(), rows: first.edge(), columns: second.edge(), values, shades };
        let column = |(column, value): (usize, &&Value)| SideSeries {
            label: format!("{} = {value}", second.name),
            values: rows.clone().map(|row| row[column]).collect(),
        };
        let columns: Vec<SideSeries> = second.values.iter().enumerate().map(column).collect();
        let curves = (columns.len() <= MOST_CURVES)
            .then(|| Chart::new(format!("{name}-curve-{number}"), first.curves(&title, measure, &columns)));
        [Chart::new(format!("{name}-map-{number}"), map.svg())].into_iter().chain(curves)
    };
    (1..).zip(curves).take(MOST_HEAT_MAPS).flat_map(of_curve).collect()
}
