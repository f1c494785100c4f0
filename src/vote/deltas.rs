//! A delta is the change from NO to YES in a matchup's score, a side's score or another figure.

use super::pairs::Occurrences;
use super::verdict::Zone;
use crate::stats::{Interval, Mean};

#[derive(Clone, Debug, PartialEq)]
pub struct MatchupDelta {
    pub scenario: String,
    pub a: String,
    pub b: String,
    pub pairs: u64,
    /// These are side a's scores under NO and under YES.
    pub scores: [f64; 2],
    pub delta: Interval,
    pub zone: Zone,
    /// The rules cannot differ in an untouched matchup, so its delta is exactly 0.
    pub is_untouched: bool,
    /// Where a derived policy changed, this is the delta with NO's policies kept.
    pub frozen_delta: Option<Interval>,
    pub differed: Occurrences,
    pub flipped: Occurrences,
    pub mean_actions: [f64; 2],
    pub winner_health: Option<[f64; 2]>,
}

/// A side's delta is the change in a Pokémon's or a team's score over its matchups.
#[derive(Clone, Debug, PartialEq)]
pub struct SideDelta {
    pub label: String,
    pub matchups: usize,
    pub score_no: Interval,
    pub score_yes: f64,
    pub delta: Interval,
    pub zone: Zone,
    pub frozen_delta: Interval,
    pub(super) mean: Mean,
}

/// A change gives a figure under NO and under YES, and their difference with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub no: f64,
    pub yes: f64,
    pub delta: Interval,
}
