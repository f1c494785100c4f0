//! A matchup is stale when an earlier release played it and a correction can reach it. It is played again.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::counts::{MatchupCounts, Versus};
use super::{Detail, MatchupTable, Run, RunCounts};
use crate::scenario::Scenario;

/// Says whether one of a scenario's pairings is stale.
pub type IsStale<'a> = dyn Fn(&Scenario, usize) -> bool + 'a;

/// These count the matchups that were taken out of some counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forgotten {
    pub stale: usize,
    /// These are sound, but they share a table with a stale one, from which no matchup can be taken alone.
    pub pooled: usize,
}

impl Forgotten {
    pub fn and(self, other: Self) -> Self {
        Self { stale: self.stale + other.stale, pooled: self.pooled + other.pooled }
    }
}

/// Adds to a set all that a chain of groups links to it.
pub fn with_linked<T: Ord + Clone>(mut set: BTreeSet<T>, groups: &[Vec<T>]) -> BTreeSet<T> {
    loop {
        let known = set.len();
        for group in groups {
            if group.iter().any(|member| set.contains(member)) {
                set.extend(group.iter().cloned());
            }
        }
        if set.len() == known {
            return set;
        }
    }
}

fn labels(matchup: &MatchupCounts) -> Vec<String> {
    matchup.labels().cloned().collect()
}

impl Run<'_> {
    /// Takes the stale matchups out of the counts, with any that are pooled with them.
    pub fn forget(&self, counts: &mut RunCounts, is_stale: &IsStale<'_>) -> Forgotten {
        let (stale, mut kept): (Vec<_>, Vec<_>) =
            counts.matchups.entries().partition(|it| is_stale(self.scenario, it.0));
        let pairs: BTreeSet<Vec<String>> = stale.iter().map(|(_, matchup)| labels(matchup)).collect();
        let mut spoiled = BTreeSet::new();
        // A sweep keeps no histograms.
        if self.detail == Detail::PerPokemon && !counts.outcomes.is_empty() {
            let links: Vec<_> = kept.iter().map(|(_, matchup)| labels(matchup)).collect();
            spoiled = with_linked(pairs.iter().flatten().cloned().collect(), &links);
        }
        let pooled = kept.extract_if(.., |(_, matchup)| matchup.labels().any(|it| spoiled.contains(it))).count();
        if kept.is_empty() {
            *counts = RunCounts::default();
        }
        let is_sound = |(own, other): &Versus| match other {
            Some(other) => {
                [[own, other], [other, own]].iter().all(|pair| !pairs.contains(&pair.map(String::clone)[..]))
            }
            None => !spoiled.contains(own),
        };
        Arc::make_mut(&mut counts.outcomes).retain(|key, _| is_sound(key));
        Arc::make_mut(&mut counts.pokemon).retain(|key, _| is_sound(key));
        let mut table = MatchupTable::default();
        kept.into_iter().for_each(|(pairing, matchup)| table.add(pairing, matchup));
        counts.matchups = Arc::new(table);
        Forgotten { stale: stale.len(), pooled }
    }

    /// Empties the counts if any matchup is stale. Rows of single battles need that, since they are written in order.
    pub fn forget_all_if_any(&self, counts: &mut RunCounts, is_stale: &IsStale<'_>) -> Forgotten {
        let stale = counts.matchups.entries().filter(|(pairing, _)| is_stale(self.scenario, *pairing)).count();
        let all = if stale == 0 { 0 } else { std::mem::take(counts).matchups.len() };
        Forgotten { stale, pooled: all - stale }
    }
}
