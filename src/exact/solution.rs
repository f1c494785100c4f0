//! A solution lists the ways in which a duel can end, with their probabilities.

use std::collections::BTreeMap;

use super::Odds;
use crate::battle::{Fighter, Outcome, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct End {
    pub outcome: Outcome,
    /// The winner's health is 0 where nobody won.
    pub winner_health: i32,
}

impl End {
    pub fn new(outcome: Outcome, fighters: &[Fighter; 2]) -> Self {
        let winner_health =
            if let Verdict::Won(side) = outcome.verdict { fighters[usize::from(side)].health } else { 0 };
        Self { outcome, winner_health }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solution {
    pub ends: Odds<End>,
    /// The dropped states had this probability. Any sum over `ends` is short by this at most.
    pub pruned: f64,
    /// At most this many states were live after one action.
    pub peak_states: usize,
    /// The rules allow a battle at most this many actions.
    pub longest: u32,
}

impl Solution {
    pub fn probability(&self, is_counted: impl Fn(&End) -> bool) -> f64 {
        self.ends.iter().filter(|(end, _)| is_counted(end)).fold(0.0, |sum, (_, probability)| sum + probability)
    }

    pub fn of(&self, verdict: Verdict) -> f64 {
        self.probability(|end| end.outcome.verdict == verdict)
    }

    /// Returns the first side's score, which counts 1 for a win and 1/2 for a draw or timeout.
    pub fn score(&self) -> f64 {
        self.of(Verdict::Won(0)) + (self.of(Verdict::Draw) + self.of(Verdict::Timeout)) / 2.0
    }

    /// Returns the distribution of something about the end. A key of `None` leaves an end out.
    pub fn by<K: Ord>(&self, key: impl Fn(&End) -> Option<K>) -> BTreeMap<K, f64> {
        let mut distribution = BTreeMap::new();
        for (key, probability) in self.ends.iter().filter_map(|(end, probability)| Some((key(end)?, probability))) {
            *distribution.entry(key).or_default() += probability;
        }
        distribution
    }

    pub fn lengths(&self) -> BTreeMap<u16, f64> {
        self.by(|end| Some(end.outcome.actions))
    }

    pub fn winner_health(&self, side: u8) -> BTreeMap<i32, f64> {
        self.by(|end| (end.outcome.verdict == Verdict::Won(side)).then_some(end.winner_health))
    }

    pub fn mean_actions(&self) -> f64 {
        mean(&self.lengths()).unwrap_or_default()
    }

    /// Returns a bound on the error of `mean_actions`, since a dropped battle could have had any length.
    pub fn mean_actions_error(&self) -> f64 {
        self.pruned * f64::from(self.longest)
    }
}

/// Returns the mean of a distribution, given that one of its values came up.
pub fn mean<K: Copy + Into<f64>>(distribution: &BTreeMap<K, f64>) -> Option<f64> {
    let total: f64 = distribution.values().sum();
    (total > 0.0)
        .then(|| distribution.iter().map(|(&value, probability)| value.into() * probability).sum::<f64>() / total)
}
