//! A finished sample's counts become means here, with their variances.

use super::deltas::MatchupDelta;
use super::luck::SearchNotes;
use super::pairs::{Differences, Moments, Occurrences};
use super::sample::SettledSample;
use super::verdict::{Exercise, Zone};
use crate::scenario::{Lineups, Sample};
use crate::stats::{Confidence, Mean};

pub struct SampleMeans {
    /// Samples are sorted by their scenario pair and then by their pairing.
    pub order: (usize, usize),
    /// These name the scenario, side a and side b.
    pub names: [String; 3],
    pub key: u64,
    pub is_untouched: bool,
    /// A ban on a species takes its matchups out of NO or out of YES.
    pub is_under: [bool; 2],
    /// This share of its roster's round robin is not played.
    pub unplayed_share: f64,
    pub pairs: u64,
    pub scores: [[u64; 3]; 2],
    /// A draw or timeout scores an even share among this many sides.
    sides: usize,
    /// The variances of the deltas include the search's luck, which is this standard deviation.
    pub luck: f64,
    pub search: Option<SearchNotes>,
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
    pub fn new(settled: &SettledSample, lineups: &Lineups, is_under: [bool; 2]) -> Self {
        let sides = lineups.sides_in_a_battle();
        let (header, pairs) = (&settled.header, settled.differences.pairs());
        let mean = |(sum, changes): (u128, Moments)| (sum as f64 / (changes.count as f64).max(1.0), changes);
        let luck = header.search.as_ref().map_or(0.0, |notes| notes.luck(settled.flipped.count as f64 / pairs as f64));
        let delta = |differences: Differences, more_undecided: i64| {
            let of_dice = differences.mean(sides, more_undecided);
            Mean { variance: of_dice.variance + luck * luck, ..of_dice }
        };
        Self {
            sides,
            is_under,
            unplayed_share: lineups.sample().map_or(0.0, Sample::unplayed_share),
            luck,
            search: header.search.clone(),
            order: (header.scenario_pair, header.pairing),
            names: header.names.clone(),
            key: header.key,
            is_untouched: header.is_untouched,
            pairs,
            scores: settled.scores,
            delta: if header.is_untouched {
                Mean::default()
            } else {
                delta(settled.differences, settled.scores[1][1] as i64 - settled.scores[0][1] as i64)
            },
            frozen: header.has_new_policy.then(|| delta(settled.frozen, settled.frozen_undecided)),
            differed: settled.differed,
            flipped: settled.flipped,
            actions: mean(settled.actions),
            exhaustion: mean(settled.exhaustions),
            health: mean(settled.winner_health),
        }
    }

    pub(super) fn exercise(&self) -> Exercise {
        if self.differed.count > 0 {
            Exercise::Met
        } else if self.search.as_ref().is_some_and(|notes| notes.is_available) {
            Exercise::Available
        } else {
            Exercise::None
        }
    }

    pub fn score(&self, side: usize) -> Mean {
        Mean::of([0.0, 1.0 / self.sides as f64, 1.0].into_iter().zip(self.scores[side]), 1.0)
    }

    pub fn is_under_both(&self) -> bool {
        self.is_under == [true; 2]
    }

    /// Returns NO's score with the search's luck, which cancels only where YES has the matchup too.
    pub fn unpaired_score(&self) -> Mean {
        let (score, luck) = (self.score(0), self.search.as_ref().map_or(0.0, SearchNotes::slack));
        Mean { variance: score.variance + luck * luck, ..score }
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
            Mean { variance: (self.delta.variance - self.luck * self.luck).max(0.0), ..self.delta }
                .interval(confidence)
                .half_width(),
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
            luck: self.search.as_ref().map(|_| self.luck),
            gains: self.search.as_ref().and_then(|notes| notes.gains),
            is_untouched: self.is_untouched,
            frozen_delta: self.frozen.map(|frozen| frozen.interval(confidence).within(-1.0, 1.0)),
            differed: self.differed,
            flipped: self.flipped,
            mean_actions: both(self.actions),
            winner_health: (self.health.1.count > 0).then(|| both(self.health)),
        }
    }
}
