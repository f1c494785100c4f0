//! A roster that is too large for a round robin is sampled: each Pokémon meets the same number of others, by lot.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Build, Lineups};
use crate::files::names::stable_hash;
use crate::sorting::SortOnce;

const MOST_OPPONENTS: usize = 1000;

/// A pair has two places in a roster, the lower first.
pub type Pair = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponents {
    All,
    /// The number is even, since each step round the circle gives everyone two.
    Some(usize),
}

impl Opponents {
    pub const USUAL: Self = Self::Some(8);
}

impl FromStr for Opponents {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<usize>() {
            Ok(count @ 4..=MOST_OPPONENTS) if count % 2 == 0 => Ok(Self::Some(count)),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err(format!("it must be `all`, or an even number from 4 to {MOST_OPPONENTS}")),
        }
    }
}

impl fmt::Display for Opponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Some(count) = self { count.fmt(f) } else { f.write_str("all") }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub opponents: Opponents,
    pub seed: u64,
}

impl Draw {
    /// Returns a number that depends on the seed and on these alone.
    pub fn lot(self, address: [usize; 3]) -> u64 {
        let words = [self.seed].into_iter().chain(address.map(|it| it as u64));
        // The hashes of neighbouring addresses are too much alike to be lots themselves.
        Pcg64Mcg::seed_from_u64(stable_hash(&words.flat_map(u64::to_le_bytes).collect::<Vec<u8>>()))
            .random::<u32>()
            .into()
    }

    fn shuffled(self, range: std::ops::Range<usize>, purpose: usize) -> Vec<usize> {
        let mut lots: Vec<(u64, usize)> = range.map(|it| (self.lot([purpose, it, it]), it)).collect();
        lots.order_by(Ord::cmp);
        lots.into_iter().map(|(_, it)| it).collect()
    }

    /// Seats a roster in a circle, and has each meet those who are some numbers of seats away. A draw of more opponents
    /// begins with the pairs of a smaller one.
    pub fn pairs(self, roster: usize) -> Vec<Pair> {
        let (seats, steps) = (self.shuffled(0..roster, 0), self.shuffled(1..roster.div_ceil(2), 1));
        let wanted = if let Opponents::Some(count) = self.opponents { count / 2 } else { roster };
        let across = (roster.is_multiple_of(2) && wanted > steps.len()).then_some((roster / 2, roster / 2));
        let pair = |seat: usize, step: usize| {
            let (a, b) = (seats[seat], seats[(seat + step) % roster]);
            [a.min(b), a.max(b)]
        };
        let rounds = steps.into_iter().take(wanted).map(|step| (step, roster)).chain(across);
        rounds.flat_map(|(step, count)| (0..count).map(move |seat| pair(seat, step))).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub sets: Vec<Arc<Build>>,
    pub pairs: Vec<Pair>,
    pub draw: Draw,
}

impl Sample {
    pub fn opponents(&self) -> usize {
        2 * self.pairs.len() / self.sets.len().max(1)
    }

    /// Returns the share of the round robin that is not played.
    pub fn unplayed_share(&self) -> f64 {
        1.0 - self.opponents() as f64 / (self.sets.len() - 1) as f64
    }
}

impl Lineups {
    /// Only a round robin can be sampled.
    pub fn sampled(self, draw: Draw) -> Self {
        let Self::RoundRobin(sets) = self else { return self };
        Self::Sampled(Sample { pairs: draw.pairs(sets.len()), sets, draw })
    }

    pub fn sample(&self) -> Option<&Sample> {
        if let Self::Sampled(sample) = self { Some(sample) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn everyone_meets_as_many_different_opponents() {
        for (roster, count) in (2..30).flat_map(|roster| [4, 8, 28].map(|count| (roster, count))) {
            let pairs = Draw { opponents: Opponents::Some(count), seed: 1 }.pairs(roster);
            assert_eq!(BTreeSet::from_iter(&pairs).len(), pairs.len());
            for set in 0..roster {
                assert_eq!(pairs.iter().filter(|pair| pair.contains(&set)).count(), count.min(roster - 1));
            }
            assert!(Draw { opponents: Opponents::All, seed: 1 }.pairs(roster).starts_with(&pairs));
        }
    }

    #[test]
    fn every_pair_is_as_likely_as_any_other() {
        let draws = (0..2000).flat_map(|seed| Draw { opponents: Opponents::Some(4), seed }.pairs(11));
        let mut times = [[0; 11]; 11];
        draws.for_each(|[a, b]| times[a][b] += 1);
        assert!((0..11).all(|a| (a + 1..11).all(|b| (710..890).contains(&times[a][b]))), "{times:?}");
    }
}
