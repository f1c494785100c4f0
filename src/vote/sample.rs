//! A sample is one matchup's paired battles in one comparison.
//!
//! The serialised names and the order of a settled sample's row are part of the stored format of shards and partials.

use serde::{Deserialize, Serialize};

use super::luck::SearchNotes;
use super::pairs::{Differences, Moments, Occurrences, PairTally};
use crate::rules::Mechanisms;
use crate::run::others;

/// A header holds what compiling tells of one matchup in one comparison. With it, a merge need not compile or search
/// again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SampleHeader {
    pub comparison: usize,
    #[serde(rename = "leg")]
    pub scenario_pair: usize,
    pub pairing: usize,
    /// These name the scenario, side a and side b.
    pub names: [String; 3],
    pub key: u64,
    pub is_untouched: bool,
    pub has_new_policy: bool,
    #[serde(default)]
    pub search: Option<SearchNotes>,
}

impl SampleHeader {
    pub fn names(scenario: &str, team_labels: &[String]) -> [String; 3] {
        [scenario.to_owned(), team_labels[0].clone(), others(team_labels, 0)]
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SampleCounts {
    #[serde(rename = "heading")]
    pub header: SampleHeader,
    pub mechanisms: Mechanisms,
    pub tally: PairTally,
    pub is_open: bool,
}

/// A settled sample is a `PairTally` with sums in the place of its histograms.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Row", into = "Row")]
pub struct SettledSample {
    pub header: SampleHeader,
    pub differences: Differences,
    pub frozen: Differences,
    pub frozen_undecided: i64,
    pub scores: [[u64; 3]; 2],
    pub differed: Occurrences,
    pub flipped: Occurrences,
    /// Each of these figures has its sum under NO, and its changes.
    pub actions: (u128, Moments),
    pub exhaustions: (u128, Moments),
    pub winner_health: (u128, Moments),
}

impl SettledSample {
    pub fn new(header: SampleHeader, tally: &PairTally) -> Self {
        Self {
            header,
            differences: tally.differences,
            frozen: tally.frozen,
            frozen_undecided: tally.frozen_undecided,
            scores: tally.scores,
            differed: tally.differed,
            flipped: tally.flipped,
            actions: (tally.lengths[0].sum(), tally.length_change),
            exhaustions: (tally.exhaustions[0].into(), tally.exhaustion_change),
            winner_health: (tally.winner_health[0].sum(), tally.health_change),
        }
    }
}

/// A sample is stored as a row without field names, since a large vote has a million, which Ctrl-C has to wait for.
/// New cells go at the end, with a default for the rows that lack them.
#[derive(Serialize, Deserialize)]
struct Row(
    (usize, usize, usize, [String; 3], u64, bool, bool),
    Differences,
    Differences,
    [[u64; 3]; 2],
    Occurrences,
    Occurrences,
    (u128, Moments),
    (u128, Moments),
    (u128, Moments),
    #[serde(default)] (i64, Option<SearchNotes>),
);

impl From<SettledSample> for Row {
    fn from(it: SettledSample) -> Self {
        let SampleHeader { comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy, search } =
            it.header;
        let header = (comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy);
        let (actions, exhaustions, health, more) =
            (it.actions, it.exhaustions, it.winner_health, (it.frozen_undecided, search));
        Self(header, it.differences, it.frozen, it.scores, it.differed, it.flipped, actions, exhaustions, health, more)
    }
}

impl From<Row> for SettledSample {
    fn from(row: Row) -> Self {
        let Row(header, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health, more) =
            row;
        let (
            (comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy),
            (frozen_undecided, search),
        ) = (header, more);
        let header =
            SampleHeader { comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy, search };
        Self {
            header,
            differences,
            frozen,
            frozen_undecided,
            scores,
            differed,
            flipped,
            actions,
            exhaustions,
            winner_health,
        }
    }
}
