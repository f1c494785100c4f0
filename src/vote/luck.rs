//! A search has luck of its own, which must not pass for a rule's effect. This file sizes it for a vote's intervals.
//!
//! The constants are set by `benches/calibration.rs`, which holds votes against perfect play.

use serde::{Deserialize, Serialize};

use crate::search::{Gain, Prepared};

/// Other strategies that are as good would meet the change more or less often, by about this share.
const OF_FLIPS: f64 = 0.15;
/// A best reply misses some of what there is to gain, so the play is taken to be at least this far from perfect.
const LEAST_SLACK: f64 = 0.01;

/// These notes are what the searches under NO and under YES tell of one matchup. Shards and partials store them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchNotes {
    /// Side a and the best of the others could still gain this much, under NO and under YES.
    pub gains: Option<[[Gain; 2]; 2]>,
    /// This is the greatest of those gains, which is known even where a side follows written orders.
    slack: Gain,
    discovery: Gain,
    pub is_available: bool,
}

impl SearchNotes {
    pub fn of(no: &Prepared, yes: &Prepared) -> Option<Self> {
        let qualities = [no.quality.as_ref()?, yes.quality.as_ref()?];
        Some(Self {
            gains: Gain::of_a_and_b(&no.gains()).zip(Gain::of_a_and_b(&yes.gains())).map(Into::into),
            slack: qualities.iter().flat_map(|quality| &quality.gains).copied().max()?,
            discovery: qualities[0].discovery.max(qualities[1].discovery),
            is_available: qualities.iter().any(|quality| quality.is_available),
        })
    }

    /// Returns how far the play is taken to be from perfect.
    pub fn slack(&self) -> f64 {
        LEAST_SLACK + self.slack.fraction()
    }

    /// Returns the standard deviation that the search adds to a change of score.
    ///
    /// It grows with the share of battles whose winner changes, so a hair has none, up to how far the play is from
    /// perfect. A discovery that one side's search made and the other's missed counts as two deviations.
    pub fn luck(&self, flipped: f64) -> f64 {
        let of_play = (OF_FLIPS * flipped).min(self.slack());
        let of_discovery = self.discovery.fraction().min(flipped) / 2.0;
        (of_play * of_play + of_discovery * of_discovery).sqrt()
    }
}
