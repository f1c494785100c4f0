//! A delta is the change from NO to YES in a matchup's score, a side's score or another figure.

use std::collections::BTreeMap;

use super::pairs::Occurrences;
use super::verdict::Zone;
use crate::search::Gain;
use crate::stats::{Interval, Mean};
use crate::tally::NamedUses;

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
    /// The search's luck adds this standard deviation to the interval.
    pub luck: Option<f64>,
    /// A best reply gains this much for sides a and b, under NO and under YES.
    pub gains: Option<[[Gain; 2]; 2]>,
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

/// This gives one Pokémon's mean uses of a move in a battle, under NO and under YES.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveUse {
    pub pokemon: String,
    pub label: String,
    pub means: [f64; 2],
}

impl MoveUse {
    pub(super) fn of_each(uses: &[NamedUses; 2]) -> Vec<Self> {
        let mut both = BTreeMap::<_, [f64; 2]>::new();
        for (side, uses) in uses.iter().enumerate() {
            uses.means().for_each(|(pokemon, label, mean)| both.entry((pokemon, label)).or_default()[side] = mean);
        }
        both.into_iter()
            .map(|((pokemon, label), means)| Self { pokemon: pokemon.into(), label: label.into(), means })
            .collect()
    }
}
