//! A matchup table holds each matchup's counts in some twenty bytes, since a sweep can have millions.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::counts::MatchupCounts;
use super::{MatchupResult, Spans};
use crate::search::Gain;
use crate::tally::Merge;

/// This many pairings share a page, which is unpacked to read or change any of them.
const PAGE: usize = 16;

/// A row has its place in its page, the battles played, each side's label by number with its wins, the counts of
/// battles, draws and timeouts, the actions and the gains.
type Row = (u8, Spans, Vec<(usize, u64)>, [u64; 3], u128, Vec<Gain>);

/// It is stored as a map from the pairing's number.
#[derive(Clone, Debug, Default)]
pub struct MatchupTable {
    labels: IndexSet<String>,
    pages: BTreeMap<usize, Box<[u8]>>,
    count: usize,
}

fn unpack(page: &[u8]) -> Vec<Row> {
    postcard::from_bytes(page).expect("the table packed this page")
}

impl MatchupTable {
    pub fn len(&self) -> usize {
        self.count
    }

    /// Lists the results in the order of the pairings.
    pub fn iter(&self) -> impl Iterator<Item = MatchupResult> + Clone {
        self.entries().map(|(_, counts)| counts.result)
    }

    /// The table must not be empty.
    pub fn first(&self) -> MatchupResult {
        self.iter().next().expect("a run has a matchup")
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (usize, MatchupCounts)> + Clone {
        self.pages.iter().flat_map(move |(&page, bytes)| {
            unpack(bytes).into_iter().map(move |row| (page * PAGE + usize::from(row.0), self.counts_of(row)))
        })
    }

    pub(super) fn get(&self, pairing: usize) -> Option<MatchupCounts> {
        let rows = unpack(self.pages.get(&(pairing / PAGE))?);
        rows.into_iter().find(|row| usize::from(row.0) == pairing % PAGE).map(|row| self.counts_of(row))
    }

    /// Adds to what the table has of a pairing.
    pub(super) fn add(&mut self, pairing: usize, mut counts: MatchupCounts) {
        let (page, place) = (pairing / PAGE, (pairing % PAGE) as u8);
        let mut rows = self.pages.get(&page).map_or_else(Vec::new, |bytes| unpack(bytes));
        let at = rows.partition_point(|row| row.0 < place);
        if rows.get(at).is_some_and(|row| row.0 == place) {
            let more = std::mem::replace(&mut counts, self.counts_of(rows.remove(at)));
            counts.absorb(&more);
        } else {
            self.count += 1;
        }
        rows.insert(at, self.row_of(place, counts));
        self.pages.insert(page, postcard::to_allocvec(&rows).expect("a row is all numbers")[..].into());
    }

    pub(super) fn add_all(&mut self, other: Self) {
        match self.count {
            0 => *self = other,
            _ => other.entries().for_each(|(pairing, counts)| self.add(pairing, counts)),
        }
    }

    fn row_of(&mut self, place: u8, MatchupCounts { played, result }: MatchupCounts) -> Row {
        let MatchupResult { sides, battles, draws, timeouts, actions, gains } = result;
        let sides = sides.into_iter().map(|(label, wins)| (self.labels.insert_full(label).0, wins)).collect();
        (place, played, sides, [battles, draws, timeouts], actions, gains)
    }

    fn counts_of(&self, (_, played, sides, [battles, draws, timeouts], actions, gains): Row) -> MatchupCounts {
        let sides = sides.into_iter().map(|(label, wins)| (self.labels[label].clone(), wins)).collect();
        MatchupCounts { played, result: MatchupResult { sides, battles, draws, timeouts, actions, gains } }
    }
}

impl Serialize for MatchupTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}

impl<'de> Deserialize<'de> for MatchupTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        BTreeMap::deserialize(deserializer)?.into_iter().for_each(|(pairing, counts)| table.add(pairing, counts));
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_table_acts_as_a_map_that_adds(parts in prop::collection::vec((0..40usize, 0..1u64 << 50), 0..60)) {
            let (mut table, mut map) = (MatchupTable::default(), BTreeMap::new());
            for (battle, (pairing, wins)) in (1..).zip(parts) {
                let sides = vec![(format!("é{}", pairing / 7), wins), (format!("é{}", pairing % 7), 1)];
                let result = MatchupResult { sides, battles: 1, draws: 2, timeouts: 3, actions: 1 << 70, gains: Vec::new() };
                let mut counts = MatchupCounts { result, ..MatchupCounts::default() };
                counts.played.add(battle..battle + 1);
                table.add(pairing, counts.clone());
                map.absorb(&BTreeMap::from([(pairing, counts)]));
            }
            prop_assert_eq!(serde_json::to_string(&table).unwrap(), serde_json::to_string(&map).unwrap());
            prop_assert_eq!(table.len(), map.len());
            let result = |counts: MatchupCounts| counts.result;
            prop_assert!((0..50).all(|it| table.get(it).map(result) == map.get(&it).cloned().map(result)));
        }
    }
}
