//! An axis knows what it measures, and where its ticks go.

use std::ops::Range;

use super::canvas::{shortened, text_width};
use super::ticks::round_ticks;

/// The names along an axis share this many columns of text.
const NAME_COLUMNS: usize = 52;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Ticks fall on whole numbers only.
    Whole,
    Number,
    /// A fraction is shown as a percentage.
    Percent,
    /// A difference of fractions is shown in signed percentage points.
    Points,
    /// The values 0, 1, 2 and so on stand for these names.
    Names(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub label: String,
    pub unit: Unit,
}

impl Axis {
    pub fn new(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit }
    }
}

/// Returns the least and the greatest of the finite values.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let widen = |range: Range<f64>, value: f64| range.start.min(value)..range.end.max(value);
    let range = values.into_iter().filter(|value| value.is_finite()).fold(f64::INFINITY..f64::NEG_INFINITY, widen);
    if range.start <= range.end { range } else { 0.0..0.0 }
}

/// A scale is an axis laid over a range of values.
pub struct Scale {
    unit: Unit,
    pub range: Range<f64>,
    pub ticks: Vec<f64>,
}

impl Scale {
    pub fn new(unit: &Unit, range: Range<f64>, most_ticks: usize) -> Self {
        let least = if matches!(unit, Unit::Percent | Unit::Points) { 0.01 } else { 1.0 };
        let range = if range.end - range.start > 1e-9 { range } else { range.start - least..range.end + least };
        let ticks = match unit {
            Unit::Names(names) => (0..names.len()).map(|index| index as f64).collect(),
            _ => round_ticks(&range, most_ticks),
        };
        let is_shown = |tick: &f64| *unit != Unit::Whole || (tick - tick.round()).abs() < 1e-9;
        Self::with_ticks(unit, range, ticks.into_iter().filter(is_shown).collect())
    }

    pub fn with_ticks(unit: &Unit, range: Range<f64>, ticks: Vec<f64>) -> Self {
        Self { unit: unit.clone(), range, ticks }
    }

    pub fn widest_label(&self) -> i32 {
        self.ticks.iter().map(|&tick| text_width(&self.label(tick))).max().unwrap_or_default()
    }

    /// Places a value on an axis whose range runs from the pixel `from` to the pixel `to`.
    pub fn pixel(&self, value: f64, from: i32, to: i32) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        from.saturating_add((share * f64::from(to - from)).round() as i32)
    }

    pub fn label(&self, value: f64) -> String {
        match &self.unit {
            Unit::Whole | Unit::Number => tidy(value).to_string(),
            Unit::Percent => format!("{}%", tidy(value * 100.0)),
            Unit::Points if tidy(value * 100.0) == 0.0 => "0".to_owned(),
            Unit::Points => format!("{:+}", tidy(value * 100.0)),
            Unit::Names(names) => {
                let name = names.get(value.round() as usize);
                name.map(|name| shortened(name, (NAME_COLUMNS / names.len()).max(3))).unwrap_or_default()
            }
        }
    }
}

/// Removes the noise of binary fractions, and the sign of zero.
fn tidy(value: f64) -> f64 {
    (value * 1e8).round() / 1e8 + 0.0
}
