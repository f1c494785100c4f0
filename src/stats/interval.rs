//! These confidence intervals are for a rate, and for the mean of bounded values.

use statrs::distribution::{ContinuousCDF, Normal};

/// An interval is an estimate and the range that sampling noise leaves around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate is the measured value.
    pub estimate: f64,
    /// This is the lower bound.
    pub low: f64,
    /// This is the upper bound.
    pub high: f64,
}

impl Interval {
    pub(crate) fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Converts the interval to another unit. The factor must be positive.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { estimate: self.estimate * factor, low: self.low * factor, high: self.high * factor }
    }

    pub(crate) fn within(self, low: f64, high: f64) -> Self {
        Self { low: self.low.max(low), high: self.high.min(high), ..self }
    }
}

/// A confidence is the chance that an interval misses, with its two-sided normal quantile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    pub alpha: f64,
    pub z: f64,
}

impl Confidence {
    fn missing(alpha: f64) -> Self {
        Self { alpha, z: -Normal::standard().inverse_cdf(alpha / 2.0) }
    }

    pub fn ninety_five() -> Self {
        Self::missing(0.05)
    }

    /// Returns the confidence that each of several intervals needs for all to hold together (Bonferroni).
    pub fn shared_among(self, intervals: usize) -> Self {
        Self::missing(self.alpha / intervals.max(1) as f64)
    }

    /// Returns Wilson's score interval (Wilson, 1927).
    pub fn wilson(self, successes: u64, trials: u64) -> Interval {
        let (n, z2) = (trials as f64, self.z * self.z);
        let rate = successes as f64 / n;
        let centre = (rate + z2 / (2.0 * n)) / (1.0 + z2 / n);
        let half = self.z * (rate * (1.0 - rate) / n + z2 / (4.0 * n * n)).sqrt() / (1.0 + z2 / n);
        Interval { estimate: rate, low: (centre - half).clamp(0.0, rate), high: (centre + half).clamp(rate, 1.0) }
    }
}

/// This is a sample mean, or a weighted sum of independent ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    pub value: f64,
    /// The variance is that of the mean, and not of one value.
    pub variance: f64,
    /// One more extreme observation could move the mean at most this far.
    pub step: f64,
}

impl Mean {
    /// Takes the mean of values with their counts. `reach` is how far from the usual an unseen value could lie.
    pub fn of(counts: impl IntoIterator<Item = (f64, u64)> + Clone, reach: f64) -> Self {
        let total = |weigh: &dyn Fn(f64) -> f64| {
            counts.clone().into_iter().map(|(value, count)| weigh(value) * count as f64).sum::<f64>()
        };
        let n = total(&|_| 1.0).max(1.0);
        let value = total(&|value| value) / n;
        Self { value, variance: total(&|each| (each - value).powi(2)) / n / n, step: reach / n }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, variance: self.variance * factor * factor, step: self.step * factor.abs() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            variance: self.variance + other.variance,
            step: self.step.max(other.step),
        }
    }

    /// Adds terms that may be correlated in any way, so that their errors add up in full.
    pub fn plus_dependent(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            variance: (self.variance.sqrt() + other.variance.sqrt()).powi(2),
            step: self.step + other.step,
        }
    }

    pub fn average(means: impl IntoIterator<Item = Self>) -> Self {
        let (sum, count) =
            means.into_iter().fold((Self::default(), 0_u32), |(sum, count), mean| (sum.plus(mean), count + 1));
        sum.times(1.0 / f64::from(count.max(1)))
    }

    /// Returns a score interval in Wilson's manner. Were the truth `d` away, unseen extreme values would make up the
    /// difference and add `d × step` to the variance. So it keeps its coverage when values almost never differ, and has
    /// width even when none did.
    pub fn interval(self, confidence: Confidence) -> Interval {
        let unseen = confidence.z * confidence.z * self.step / 2.0;
        let half = unseen + (unseen * unseen + confidence.z * confidence.z * self.variance).sqrt();
        Interval { estimate: self.value, low: self.value - half, high: self.value + half }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_the_published_ones() {
        // The figures are from Newcombe (1998), table II.
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let interval = Confidence::ninety_five().wilson(successes, trials);
            assert!((interval.low - low).abs() < 5e-5 && (interval.high - high).abs() < 5e-5, "{interval:?}");
        }
    }

    #[test]
    fn pairs_that_never_differ_still_leave_the_width_of_an_unseen_rate() {
        let interval = Mean::of([(0.0, 1000)], 1.0).interval(Confidence::ninety_five());
        assert!((interval.high - 0.003_841).abs() < 1e-6 && interval.low == -interval.high);
    }

    #[test]
    fn a_large_sample_gives_the_normal_interval() {
        let interval =
            Mean::of([(-1.0, 1_000_000), (0.0, 7_000_000), (1.0, 2_000_000)], 1.0).interval(Confidence::ninety_five());
        assert!((interval.estimate - 0.1).abs() < 1e-12);
        assert!((interval.half_width() / (1.959_964 * (0.29_f64 / 1e7).sqrt()) - 1.0).abs() < 1e-3);
    }
}
