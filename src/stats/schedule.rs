//! A schedule says when a matchup may stop: at a fixed count, or at the first of some doubling counts where its
//! interval is narrow enough.

use super::{Confidence, Mean};

/// The unit of work has this many battles, and so does the first look.
pub const BLOCK: u64 = 1024;
pub const DEFAULT_CAP: u64 = BLOCK << 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    Exactly(u64),
    /// Play goes on until the interval's half-width, as a fraction, is at most `precision`.
    Until {
        precision: f64,
        cap: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Schedule {
    pub budget: Budget,
    pub looks: Vec<u64>,
    /// Each look has this confidence, so that the intervals hold at whichever is the last.
    pub confidence: Confidence,
}

impl Schedule {
    /// Plans the looks. `deviation` is the largest that one battle's value can have.
    pub fn new(budget: Budget, overall: Confidence, deviation: f64) -> Self {
        let (precision, cap) = match budget {
            Budget::Exactly(battles) => return Self { budget, looks: vec![battles], confidence: overall },
            Budget::Until { precision, cap } => (precision, cap),
        };
        let doubling =
            std::iter::successors(Some(BLOCK.min(cap)), |&battles| (battles < cap).then(|| (battles * 2).min(cap)));
        let mut looks: Vec<u64> = doubling.collect();
        // No error is spent on a look at which nothing could stop, or which nothing could reach.
        let suffices = |battles: u64, deviation: f64, confidence| {
            let n = battles as f64;
            Mean { value: 0.0, variance: deviation * deviation / n, step: 1.0 / n }.interval(confidence).half_width()
                <= precision
        };
        let strictest = overall.shared_among(looks.len());
        looks.truncate(
            looks
                .iter()
                .position(|&battles| suffices(battles, deviation, strictest))
                .map_or(looks.len(), |last| last + 1),
        );
        looks.drain(..looks.iter().position(|&battles| suffices(battles, 0.0, overall)).unwrap_or(looks.len() - 1));
        Self { budget, confidence: overall.shared_among(looks.len()), looks }
    }

    pub fn most_battles(&self) -> u64 {
        self.looks.last().copied().unwrap_or_default()
    }

    /// Width alone decides, never whether an effect looks real.
    pub fn is_enough(&self, half_width: f64) -> bool {
        matches!(self.budget, Budget::Until { precision, .. } if half_width <= precision)
    }

    /// Returns the battle numbers, from 1, that each look adds.
    pub fn stretches(&self) -> impl Iterator<Item = std::ops::Range<u64>> {
        [0].iter().chain(&self.looks).zip(&self.looks).map(|(done, next)| done + 1..next + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looks_double_and_share_the_error() {
        let schedule =
            Schedule::new(Budget::Until { precision: 0.01, cap: DEFAULT_CAP }, Confidence::ninety_five(), 0.5);
        assert_eq!(schedule.looks, [1024, 2048, 4096, 8192, 16_384, 32_768]);
        assert!((schedule.confidence.alpha - 0.05 / 6.0).abs() < 1e-12);
        assert_eq!(schedule.stretches().take(2).collect::<Vec<_>>(), [1..1025, 1025..2049]);
    }

    #[test]
    fn the_cap_is_the_last_look_even_when_it_is_not_enough() {
        let schedule = Schedule::new(Budget::Until { precision: 1e-9, cap: 5000 }, Confidence::ninety_five(), 1.0);
        assert_eq!(schedule.looks, [5000]);
    }

    #[test]
    fn a_fixed_count_never_stops_early() {
        let schedule = Schedule::new(Budget::Exactly(7), Confidence::ninety_five(), 1.0);
        assert_eq!((schedule.looks.as_slice(), schedule.is_enough(0.0)), (&[7][..], false));
    }
}
