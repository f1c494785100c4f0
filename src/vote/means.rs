//! A finished sample's counts become means here, with their variances.

use super::deltas::MatchupDelta;
use super::pairs::{Moments, Occurrences};
use super::sample::SettledSample;
use super::verdict::Zone;
use crate::stats::{Confidence, Mean};

pub struct SampleMeans {
    /// Samples are sorted by their scenario pair and then by their pairing.
    pub order: (usize, usize),
    /// These name the scenario, side a and side b.
    pub names: [String; 3],
    pub key: u64,
    pub is_untouched: bool,
    pub pairs: u64,
    pub scores: [[u64; 3]; 2],
    pub delta: Mean,
    pub frozen: Option<Mean>,
    pub differed: Occurrences,
    pub flipped: Occurrences,
    /// Each of these figures has its mean under NO, and its changes.
    pub actions: (f64, Moments),
    pub exhaustion: (f64, Moments),
    pub health: (f64, Moments),
}

impl SampleMeans {
    pub fn new(settled: &SettledSample) -> Self {
        let (header, pairs) = (&settled.header, settled.differences.pairs());
        let mean = |(sum, changes): (u128, Moments)| (sum as f64 / (changes.count as f64).max(1.0), changes);
        Self {
            order: (header.scenario_pair, header.pairing),
            names: header.names.clone(),
            key: header.key,
            is_untouched: header.is_untouched,
            pairs,
            scores: settled.scores,
            delta: if header.is_untouched { Mean::default() } else { settled.differences.mean() },
            frozen: header.has_new_policy.then(|| settled.frozen.mean()),
            differed: settled.differed,
            flipped: settled.flipped,
            actions: mean(settled.actions),
            exhaustion: mean(settled.exhaustions),
            health: mean(settled.winner_health),
        }
    }

    pub fn score(&self, side: usize) -> Mean {
        Mean::of([0.0, 0.5, 1.0].into_iter().zip(self.scores[side]), 1.0)
    }

    pub fn change(&self, (no, changes): (f64, Moments), reach: f64) -> (f64, Mean) {
        (no, if self.is_untouched { Mean::default() } else { changes.mean(reach) })
    }

    pub fn upsets(&self) -> (f64, Mean) {
        let [no, yes] = self.scores.map(|[losses, _, wins]| losses.min(wins) as f64 / self.pairs as f64);
        let [a_led, a_leads] = self.scores.map(|[losses, _, wins]| wins > losses);
        // Where the favourite changes, the two shares count different sides' wins, and the pairing is no help.
        let variance = if a_led == a_leads {
            self.delta.variance
        } else {
            2.0 * (self.score(0).variance + self.score(1).variance)
        };
        (no, Mean { value: yes - no, variance, ..self.delta })
    }

    /// Returns the pairs that unshared dice would need for an interval as narrow.
    pub fn unpaired_pairs(&self, confidence: Confidence) -> f64 {
        let (half_width, variance) = (
            self.delta.interval(confidence).half_width(),
            (self.score(0).variance + self.score(1).variance) * self.pairs as f64,
        );
        if self.is_untouched {
            self.pairs as f64
        } else {
            confidence.z.powi(2) * (variance + half_width) / half_width.powi(2)
        }
    }

    pub fn row(&self, confidence: Confidence, margin: f64) -> MatchupDelta {
        let ([scenario, a, b], delta) = (self.names.clone(), self.delta.interval(confidence).within(-1.0, 1.0));
        let both = |(no, changes): (f64, Moments)| [no, no + changes.mean(0.0).value];
        MatchupDelta {
            scenario,
            a,
            b,
            pairs: self.pairs,
            scores: [0, 1].map(|side| self.score(side).value),
            delta,
            zone: Zone::of(delta, margin),
            is_untouched: self.is_untouched,
            frozen_delta: self.frozen.map(|frozen| frozen.interval(confidence).within(-1.0, 1.0)),
            differed: self.differed,
            flipped: self.flipped,
            mean_actions: both(self.actions),
            winner_health: (self.health.1.count > 0).then(|| both(self.health)),
        }
    }
}
