//! Histograms drawn as shares, over bins that they have in common.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Axis, Mark, Plot, Series, Svg, Unit};
use crate::tally::Histogram;

const MOST_STEPS: usize = 110;
const MOST_BARS: usize = 30;
/// A tail that holds less than one value in this many may be left off.
const TAIL_ODDS: u64 = 1000;

/// Equal ranges of whole values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bins {
    first: usize,
    last: usize,
    width: usize,
}

impl Bins {
    pub fn over(values: RangeInclusive<usize>, most: usize) -> Self {
        let (first, last) = values.into_inner();
        Self { first, last, width: (last - first + 1).div_ceil(most) }
    }

    /// Every bin in order, with its count.
    pub fn counts(self, histogram: &Histogram) -> Vec<(RangeInclusive<usize>, u64)> {
        let mut counts: BTreeMap<usize, u64> =
            (self.first..=self.last).step_by(self.width).map(|start| (start, 0)).collect();
        for (value, count) in histogram.iter().filter(|(value, _)| *value >= self.first) {
            counts.entry(value - (value - self.first) % self.width).and_modify(|sum| *sum += count);
        }
        counts.into_iter().map(|(start, count)| (start..=start + self.width - 1, count)).collect()
    }
}

pub struct Distribution<'a> {
    pub title: String,
    /// What the values measure.
    pub value: &'a str,
    /// What is counted, in the plural.
    pub counted: &'a str,
    pub series: Vec<(String, &'a Histogram)>,
}

impl Distribution<'_> {
    /// Each series sums to 100%. `None` if nothing was counted.
    pub fn overlaid(&self) -> Option<Svg> {
        self.draw(Histogram::count, self.series.len() == 1)
    }

    /// The series are parts of one whole, which sums to 100%.
    pub fn in_parts(&self) -> Option<Svg> {
        self.draw(|_| self.series.iter().map(|(_, histogram)| histogram.count()).sum(), true)
    }

    fn draw(&self, whole: impl Fn(&Histogram) -> u64, prefers_bars: bool) -> Option<Svg> {
        let values = || self.series.iter().flat_map(|(_, histogram)| histogram.iter().map(|(value, _)| value));
        let (first, highest) = (values().min()?, values().max()?);
        let bulk = self.series.iter().filter_map(|(_, histogram)| end_of_bulk(histogram)).max()?;
        let last = if highest - first > MOST_BARS.max(2 * (bulk - first)) { bulk } else { highest };
        let bins = Bins::over(first..=last, MOST_STEPS);
        let mark = if prefers_bars && last - first < MOST_BARS { Mark::Bars } else { Mark::Steps };
        let series = self.series.iter().map(|(name, histogram)| {
            let (whole, counts) = (whole(histogram) as f64, bins.counts(histogram).into_iter().filter(|bin| bin.1 > 0));
            Series::new(
                name,
                mark,
                counts.map(|(bin, count)| ((bin.start() + bin.end()) as f64 / 2.0, count as f64 / whole)),
            )
        });
        let steps = if bins.width > 1 { format!(", in steps of {}", bins.width) } else { String::new() };
        let tail = if last < highest { " (top 0.1% left off)" } else { "" };
        let x = Axis::new(format!("{}{steps}{tail}", self.value), Unit::Whole);
        let y = Axis::new(format!("Share of {}", self.counted), Unit::Percent);
        Some(Plot::new(&self.title, x, y, series).with_bar_width(bins.width as f64).svg())
    }
}

fn end_of_bulk(histogram: &Histogram) -> Option<usize> {
    let (tail, mut above) = (histogram.count() / TAIL_ODDS, 0);
    let is_in_bulk = |&(_, count): &(usize, u64)| {
        above += count;
        above > tail
    };
    histogram.iter().rev().find(is_in_bulk).map(|(value, _)| value)
}
