//! A sample is one matchup's paired battles in one comparison.
//!
//! The serialised names and the order of a settled sample's row are part of the stored format of shards and partials.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
pub struct SettledSample {
    pub header: SampleHeader,
    pub differences: Differences,
    pub frozen: Differences,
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
impl Serialize for SettledSample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { header, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health } = self;
        let SampleHeader { comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy } = header;
        let header = (comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy);
        (header, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SettledSample {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (header, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health) =
            Deserialize::deserialize(deserializer)?;
        let (comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy) = header;
        let header = SampleHeader { comparison, scenario_pair, pairing, names, key, is_untouched, has_new_policy };
        Ok(Self { header, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health })
    }
}
