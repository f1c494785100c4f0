//! A share says which of a job's battles one process plays.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::stats::BLOCK;

const MAX_SHARDS: u64 = 10_000;
/// Matchups are cut until each shard has about this many pieces, which evens out their costs.
const PIECES_A_SHARD: u64 = 16;

/// A shard is one of a job's parts, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub number: u64,
    pub of: u64,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
        match numbers.ok_or("it must be two whole numbers, as in 2/8 for the second shard of eight")? {
            (_, of) if !(1..=MAX_SHARDS).contains(&of) => Err(format!("a job has from 1 to {MAX_SHARDS} shards")),
            (number, of) if !(1..=of).contains(&number) => Err(format!("shards are numbered from 1 to {of}")),
            (number, of) => Ok(Self { number, of }),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    All,
    Of(Shard),
    /// A merge plays nothing, and only adds up.
    Nothing,
}

impl Share {
    /// Returns the share of the shard that many places on, so that the first pieces of a job's parts go to different
    /// shards.
    pub fn rotated(self, places: usize) -> Self {
        match self {
            Self::Of(Shard { number, of }) => Self::Of(Shard { number: (number - 1 + places as u64) % of + 1, of }),
            same => same,
        }
    }

    /// Returns the share's battle numbers in one of several matchups. Many matchups are dealt out whole, and few are
    /// cut between blocks.
    pub fn battles(self, matchup: usize, matchups: usize, battles: u64) -> Range<u64> {
        let Shard { number, of } = match self {
            Self::All => return 1..battles + 1,
            Self::Nothing => return 1..1,
            Self::Of(shard) => shard,
        };
        let blocks = battles.div_ceil(BLOCK);
        let pieces = (PIECES_A_SHARD * of).div_ceil(matchups as u64).min(of).min(blocks);
        let piece = (number - 1 + of - matchup as u64 * pieces % of) % of;
        let start = |piece: u64| (blocks * piece.min(pieces) / pieces * BLOCK).min(battles) + 1;
        start(piece)..start(piece + 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::run::Spans;

    proptest! {
        #[test]
        fn every_battle_goes_to_one_shard(
            of in 1..40u64,
            matchups in 1..900usize,
            turn in 0..50usize,
            battles in prop_oneof![1..9000u64, Just(*crate::scenario::BATTLES.end())],
        ) {
            for matchup in [0, matchups / 2, matchups - 1] {
                let share = |number| Share::Of(Shard { number, of }).rotated(turn).battles(matchup, matchups, battles);
                let mut all = Spans::default();
                (1..=of).for_each(|number| all.add(share(number)));
                let dealt: u64 = (1..=of).map(share).map(|it| it.end - it.start).sum();
                prop_assert_eq!((all.count(), all.last(), dealt), (battles, battles, battles));
            }
        }
    }

    #[test]
    fn shards_get_nearly_equal_numbers_of_battles() {
        for (matchups, battles) in [(1, 1_000_000), (10, 100_000), (100, 4000), (780, 4000), (780, 10)] {
            let load = |number| {
                let share = |matchup| Share::Of(Shard { number, of: 8 }).battles(matchup, matchups, battles);
                (0..matchups).map(share).map(|it| it.end - it.start).sum::<u64>()
            };
            assert!((1..=8).all(|number| load(number) * 8 * 10 < matchups as u64 * battles * 11), "{matchups}");
        }
    }
}
