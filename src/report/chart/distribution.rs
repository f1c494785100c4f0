//! A distribution draws histograms as shares, over bins that they have in common.

use super::{Axis, Bins, Mark, Plot, Series, Svg, Unit};
use crate::tally::Histogram;

/// With more bins, the spikes of overlaid histograms hide each other.
const MOST_BINS: usize = 45;

pub struct Distribution<'a> {
    pub title: String,
    /// This names what the values measure.
    pub value: &'a str,
    /// This names what is counted, in the plural.
    pub counted: &'a str,
    pub series: Vec<(String, &'a Histogram)>,
}

impl Distribution<'_> {
    /// Draws each series so that it sums to 100%, or returns `None` if nothing was counted.
    pub fn overlaid(&self) -> Option<Svg> {
        self.draw(Histogram::count, if self.series.len() == 1 { Mark::Bars } else { Mark::Steps })
    }

    /// Draws the series as parts of one whole, which sums to 100%.
    pub fn in_parts(&self) -> Option<Svg> {
        self.draw(|_| self.series.iter().map(|(_, histogram)| histogram.count()).sum(), Mark::Bars)
    }

    fn draw(&self, whole: impl Fn(&Histogram) -> u64, mark: Mark) -> Option<Svg> {
        let histograms: Vec<&Histogram> = self.series.iter().map(|(_, histogram)| *histogram).collect();
        let bins = Bins::over(&histograms, MOST_BINS)?;
        let series = self.series.iter().map(|(name, histogram)| {
            let (whole, counts) = (whole(histogram) as f64, bins.counts(histogram).into_iter().filter(|bin| bin.1 > 0));
            Series::new(
                name,
                mark,
                counts.map(|(bin, count)| ((bin.start() + bin.end()) as f64 / 2.0, count as f64 / whole)),
            )
        });
        let x = Axis::new(self.value_label(bins), Unit::Whole);
        let y = Axis::new(format!("Share of {}", self.counted), Unit::Percent);
        Some(Plot::new(&self.title, x, y, series).with_bar_width(bins.width as f64).svg())
    }

    /// The label owns up to a tail that is left off, with the largest share of any series that lies there.
    fn value_label(&self, bins: Bins) -> String {
        let steps = if bins.width > 1 { format!(", in steps of {}", bins.width) } else { String::new() };
        let beyond =
            self.series.iter().map(|(_, histogram)| bins.beyond(histogram) as f64 / histogram.count().max(1) as f64);
        match (beyond.fold(0.0, f64::max) * 1000.0).ceil() / 10.0 {
            0.0 => format!("{}{steps}", self.value),
            percent => format!("{}{steps} (up to {percent}% are over {})", self.value, bins.last()),
        }
    }
}
