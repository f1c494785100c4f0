//! A finished matchup in one comparison. The order of its row is part of the stored format of shards and partials.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::counts::Heading;
use super::pairs::{Differences, Moments, PairTally, Sightings};

/// A `PairTally` with sums in the place of its histograms.
pub struct Settled {
    pub heading: Heading,
    pub differences: Differences,
    pub frozen: Differences,
    pub scores: [[u64; 3]; 2],
    pub differed: Sightings,
    pub flipped: Sightings,
    /// Each figure's sum under NO, and its changes.
    pub actions: (u128, Moments),
    pub exhaustions: (u128, Moments),
    pub winner_health: (u128, Moments),
}

impl Settled {
    pub fn new(heading: Heading, tally: &PairTally) -> Self {
        Self {
            heading,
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

/// A row without field names. A large vote has a million, which Ctrl-C has to wait for.
impl Serialize for Settled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { heading, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health } =
            self;
        let Heading { comparison, leg, pairing, names, key, is_untouched, has_new_policy } = heading;
        let heading = (comparison, leg, pairing, names, key, is_untouched, has_new_policy);
        (heading, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Settled {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (heading, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health) =
            Deserialize::deserialize(deserializer)?;
        let (comparison, leg, pairing, names, key, is_untouched, has_new_policy) = heading;
        let heading = Heading { comparison, leg, pairing, names, key, is_untouched, has_new_policy };
        Ok(Self { heading, differences, frozen, scores, differed, flipped, actions, exhaustions, winner_health })
    }
}
