//! A summary gives the mean, spread and quantiles of a histogram.

use crate::tally::Histogram;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub count: u64,
    pub mean: f64,
    /// The deviation is that of the values themselves, and not of their mean.
    pub deviation: f64,
    pub quantiles: [usize; Self::PERCENTS.len()],
}

impl Summary {
    /// Each quantile is the least value with at least this percentage at or below it.
    pub const PERCENTS: [u8; 7] = [0, 5, 25, 50, 75, 95, 100];

    pub fn of(histogram: &Histogram) -> Option<Self> {
        let count = Some(histogram.count()).filter(|&count| count > 0)?;
        let mean = histogram.sum() as f64 / count as f64;
        let squares: f64 = histogram.iter().map(|(value, times)| (value as f64 - mean).powi(2) * times as f64).sum();
        let quantile = |percent: u8| {
            let mut below = 0;
            let reaches = |&(_, times): &(usize, u64)| {
                below += u128::from(times);
                below * 100 >= u128::from(count) * u128::from(percent)
            };
            histogram.iter().find(reaches).map_or(0, |(value, _)| value)
        };
        Some(Self { count, mean, deviation: (squares / count as f64).sqrt(), quantiles: Self::PERCENTS.map(quantile) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_matches_one_worked_by_hand() {
        let mut histogram = Histogram::default();
        [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| histogram.record(value));
        assert_eq!(
            Summary::of(&histogram),
            Some(Summary { count: 8, mean: 5.0, deviation: 2.0, quantiles: [2, 2, 4, 4, 5, 9, 9] })
        );
        assert_eq!(Summary::of(&Histogram::default()), None);
    }
}
