//! Bins are round, equal ranges of whole values, which several histograms can share.

use std::ops::RangeInclusive;

use crate::tally::Histogram;

/// A tail that holds less than one value in this many gets no bins, if it would take most of them.
const TAIL_ODDS: u64 = 50;
/// Values that span no more than this are always binned in full.
const SHORT_SPAN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bins {
    first: usize,
    pub width: usize,
    pub count: usize,
}

impl Bins {
    /// Chooses at most `most` bins, or returns `None` if nothing was counted.
    pub fn over(histograms: &[&Histogram], most: usize) -> Option<Self> {
        let values = || histograms.iter().flat_map(|histogram| histogram.iter().map(|(value, _)| value));
        let (lowest, highest) = (values().min()?, values().max()?);
        let bulk = histograms.iter().filter_map(|histogram| end_of_bulk(histogram)).max()?;
        let last = if highest - lowest > SHORT_SPAN.max(2 * (bulk - lowest)) { bulk } else { highest };
        let widths = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let bins = |width| Self { first: lowest - lowest % width, width, count: last / width - lowest / width + 1 };
        widths.map(bins).find(|bins| bins.count <= most)
    }

    /// Returns the highest value that has a bin.
    pub fn last(self) -> usize {
        self.first + self.count * self.width - 1
    }

    /// Returns every bin in order, with its count.
    pub fn counts(self, histogram: &Histogram) -> Vec<(RangeInclusive<usize>, u64)> {
        let starts = (self.first..=self.last()).step_by(self.width);
        let mut bins: Vec<_> = starts.map(|start| (start..=start + self.width - 1, 0)).collect();
        for (value, count) in histogram.iter().filter(|(value, _)| (self.first..=self.last()).contains(value)) {
            bins[(value - self.first) / self.width].1 += count;
        }
        bins
    }

    pub fn beyond(self, histogram: &Histogram) -> u64 {
        histogram.iter().filter(|(value, _)| *value > self.last()).map(|(_, count)| count).sum()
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_value_is_in_one_bin_or_in_a_thin_tail(counts in prop::collection::vec((0..3000_usize, 0..20_u32), 1..30)) {
            let mut histogram = Histogram::default();
            counts.into_iter().for_each(|(value, power)| histogram.add(value, 1 << power));
            let bins = Bins::over(&[&histogram], 10).unwrap();
            let binned: u64 = bins.counts(&histogram).iter().map(|bin| bin.1).sum();
            prop_assert_eq!(binned + bins.beyond(&histogram), histogram.count());
            prop_assert!(bins.count <= 10 && bins.beyond(&histogram) * TAIL_ODDS <= histogram.count());
        }
    }
}
