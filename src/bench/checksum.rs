//! A checksum hashes a case's counts, so that a faster engine that plays other battles is found out.
//!
//! Histories hold these. What is hashed, and in which order, changes only together with `SUITE`.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::rank::RankResults;
use crate::run::RunResults;
use crate::tally::Histogram;
use crate::vote::VoteResults;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(pub u64);

/// The letter keeps a spreadsheet from taking it for a number.
impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "x{:016x}", self.0)
    }
}

impl Checksum {
    pub fn read(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(['x', 'X']).filter(|digits| digits.len() == 16)?;
        u64::from_str_radix(digits, 16).ok().map(Self)
    }
}

#[derive(Default)]
struct Sum(FnvHasher);

impl Sum {
    fn add(&mut self, counts: impl IntoIterator<Item = u64>) {
        counts.into_iter().for_each(|count| self.0.write(&count.to_le_bytes()));
    }

    fn add_histograms<'a>(&mut self, histograms: impl IntoIterator<Item = &'a Histogram>) {
        for histogram in histograms {
            self.add(histogram.iter().flat_map(|(value, count)| [value as u64, count]).chain([u64::MAX]));
        }
    }
}

pub fn of_run(results: &RunResults) -> Checksum {
    let mut sum = Sum::default();
    for matchup in results.matchups.iter() {
        sum.add(matchup.sides.iter().map(|(_, wins)| *wins).chain([matchup.draws, matchup.timeouts]));
    }
    for outcomes in results.outcomes.values() {
        sum.add(outcomes.wins.iter().flatten().chain(&outcomes.draws).copied());
        sum.add_histograms([&outcomes.lengths].into_iter().chain(&outcomes.winner_health).chain(&outcomes.fainted));
    }
    for pokemon in results.pokemon.values() {
        sum.add([pokemon.turns].into_iter().chain(pokemon.lines.values().copied()));
        for counts in pokemon.moves.values() {
            sum.add([counts.misses, counts.failures].into_iter().chain(counts.by_hits).chain(counts.by_crits));
        }
        sum.add_histograms(pokemon.per_use.values().chain(&pokemon.per_battle).chain(pokemon.episodes.values()));
    }
    Checksum(sum.0.finish())
}

pub fn of_rank(results: &RankResults) -> Checksum {
    let mut sum = Sum::default();
    sum.add(results.matchups.iter().flat_map(|matchup| matchup.results));
    Checksum(sum.0.finish())
}

pub fn of_vote(results: &VoteResults) -> Checksum {
    let mut sum = Sum::default();
    for matchup in results.items.iter().flat_map(|item| &item.measurement.matchups) {
        sum.add([matchup.pairs, matchup.differed.count, matchup.flipped.count]);
        // Means go back to whole half-points and actions, which no change in the floating point can move.
        let total = |mean: f64| (2.0 * mean * matchup.pairs as f64).round() as u64;
        sum.add(matchup.scores.into_iter().chain(matchup.mean_actions).map(total));
    }
    Checksum(sum.0.finish())
}
