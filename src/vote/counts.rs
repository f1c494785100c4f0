//! These are a ballot's counts so far. Their serialised names are part of the stored format of shards and partials.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::ballot::{Ballot, Comparison};
use super::sample::{SampleCounts, SampleHeader, SettledSample};
use crate::dex::Layer;
use crate::rules::{KeyId, Mechanisms, Value};
use crate::run::{Clash, Counts, EngineCounts, Spans};
use crate::tally::{Histogram, Merge, NamedUses, merge_fields};

/// A matchup has this weight in a pooled distribution. Whole numbers add up to the same in any order.
const WEIGHT: u128 = 1 << 40;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WorkDone {
    pub battles: u64,
    /// Each compiled variant of a matchup counts once, under the engine that played it.
    pub engines: EngineCounts,
}
merge_fields!(WorkDone: battles, engines);

/// These are the counts of a matchup that has begun. Its histograms stay its own until its number of pairs is known.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchupCounts {
    #[serde(rename = "seats")]
    pub samples: Vec<SampleCounts>,
    pub played: Spans,
    /// This is the battle count of the last look that was taken, or 0.
    pub looked: u64,
    pub spent: WorkDone,
}

impl MatchupCounts {
    /// Only shards share a matchup, and they take no look before the last.
    fn join(&mut self, other: &Self) -> Result<(), Clash> {
        let is_alike = self.samples.iter().map(|it| &it.header).eq(other.samples.iter().map(|it| &it.header));
        Clash::unless(is_alike && !self.played.overlaps(&other.played))?;
        self.samples.iter_mut().zip(&other.samples).for_each(|(own, other)| own.tally.absorb(&other.tally));
        self.played.absorb(&other.played);
        self.spent.absorb(&other.spent);
        Ok(())
    }
}

/// These are the counts of one comparison's finished matchups.
#[derive(Default, Serialize, Deserialize)]
pub struct ComparisonCounts {
    /// These lines say what is compared, so that counts are never taken for another comparison's.
    about: Vec<String>,
    pub matchups: Vec<SettledSample>,
    /// These mechanisms can come about in at least one of the matchups.
    pub mechanisms: Mechanisms,
    pub lengths: [Histogram; 2],
    pub health: [Histogram; 2],
    #[serde(default)]
    pub uses: [NamedUses; 2],
}

impl ComparisonCounts {
    pub fn clear(&mut self) {
        *self = Self { about: std::mem::take(&mut self.about), ..Self::default() };
    }

    fn add(&mut self, SampleCounts { header, mechanisms, tally, .. }: SampleCounts) {
        pool(&mut self.lengths, &tally.lengths);
        pool(&mut self.health, &tally.winner_health);
        self.uses.iter_mut().zip(&tally.uses).for_each(|(pooled, own)| pooled.pool(own));
        self.mechanisms = self.mechanisms.and(mechanisms);
        self.matchups.push(SettledSample::new(header, &tally));
    }
}

fn pool(pooled: &mut [Histogram; 2], own: &[Histogram; 2]) {
    for (pooled, own) in pooled.iter_mut().zip(own) {
        let total = u128::from(own.count());
        own.iter().for_each(|(value, count)| pooled.add(value, (u128::from(count) * WEIGHT / total) as u64));
    }
}

/// Names each scenario, with the rules in which NO and YES differ from its input's first rule set.
fn about(ballot: &Ballot, comparison: &Comparison) -> Vec<String> {
    let mut lines = Vec::new();
    for &pair in &comparison.scenario_pairs {
        for (side, word) in ["no", "yes"].into_iter().enumerate() {
            let (scenario, first) = (ballot.scenario(pair, side), &ballot.scenarios[pair.input][0]);
            let change = |key: KeyId| match &scenario.league.set.setting(key).value {
                // A file's path may be another on another machine.
                Value::Layers(layers) => format!(" {}={}", key.key().name, last_table_and_cells(layers)),
                value => format!(" {}={}", key.key().name, value.to_json()),
            };
            let changes: BTreeSet<String> = scenario.league.set.differences(&first.league.set).map(change).collect();
            lines.push(format!("{}, {word}:{}", scenario.name, String::from_iter(changes)));
        }
    }
    lines
}

/// Release 0.1.0 stored these lines with the one table that it kept, which was the last.
fn last_table_and_cells(layers: &[Layer]) -> String {
    let start = layers.iter().rposition(|layer| matches!(layer, Layer::Table(_))).unwrap_or(0);
    let name =
        |layer: &Layer| if let Layer::Table(spec) = layer { spec.source.location.stem() } else { layer.to_string() };
    layers[start..].iter().map(name).collect::<Vec<_>>().join(";")
}

fn header_fits(header: &SampleHeader, ballot: &Ballot) -> bool {
    let pair = ballot.comparisons.get(header.comparison).and_then(|it| it.scenario_pairs.get(header.scenario_pair));
    let scenario = pair.map(|&pair| ballot.scenario(pair, 0)).filter(|it| header.pairing < it.lineups.count());
    scenario.is_some_and(|scenario| {
        header.names == SampleHeader::names(&scenario.name, &scenario.lineups.pairing(header.pairing).team_labels())
    })
}

/// Matchups are numbered from 0, by input and then by pairing.
#[derive(Default, Serialize, Deserialize)]
pub struct BallotCounts {
    pub comparisons: Vec<ComparisonCounts>,
    pub settled: BTreeSet<usize>,
    pub open: BTreeMap<usize, MatchupCounts>,
    /// This work went into the settled matchups.
    pub spent: WorkDone,
}

impl BallotCounts {
    /// Makes room for the ballot's comparisons, and settles the matchups that shards have finished between them.
    pub fn begin(&mut self, ballot: &Ballot) {
        if self.comparisons.is_empty() {
            let counts =
                |comparison| ComparisonCounts { about: about(ballot, comparison), ..ComparisonCounts::default() };
            self.comparisons = ballot.comparisons.iter().map(counts).collect();
        }
        for (number, mut matchup) in std::mem::take(&mut self.open) {
            for sample in &mut matchup.samples {
                sample.is_open &=
                    matchup.played.count() < ballot.comparisons[sample.header.comparison].schedule.most_battles();
            }
            self.put(number, matchup);
        }
    }

    /// Replaces all that is known of a matchup.
    pub fn put(&mut self, number: usize, matchup: MatchupCounts) {
        if matchup.samples.iter().any(|sample| sample.is_open) {
            self.open.insert(number, matchup);
            return;
        }
        self.open.remove(&number);
        self.settled.insert(number);
        self.spent.absorb(&matchup.spent);
        matchup.samples.into_iter().for_each(|sample| self.comparisons[sample.header.comparison].add(sample));
    }

    pub fn is_empty(&self) -> bool {
        self.settled.is_empty() && self.open.is_empty()
    }

    pub fn fits(&self, ballot: &Ballot) -> bool {
        if self.comparisons.is_empty() {
            return self.is_empty();
        }
        let settled = self.comparisons.iter().flat_map(|it| &it.matchups).map(|it| &it.header);
        let open = self.open.values().flat_map(|matchup| &matchup.samples).map(|sample| &sample.header);
        self.comparisons.iter().map(|it| it.about.clone()).eq(ballot.comparisons.iter().map(|it| about(ballot, it)))
            && settled.chain(open).all(|header| header_fits(header, ballot))
            && self.open.values().all(|matchup| matchup.played.last() <= ballot.most_battles())
    }

    /// Returns the mechanisms that can come about in each comparison.
    pub fn mechanisms(&self) -> Vec<Mechanisms> {
        self.comparisons.iter().map(|counts| counts.mechanisms).collect()
    }
}

impl Counts for BallotCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        if self.comparisons.is_empty() && self.is_empty() {
            *self = other;
            return Ok(());
        }
        Clash::unless(self.comparisons.iter().map(|it| &it.about).eq(other.comparisons.iter().map(|it| &it.about)))?;
        for (own, other) in self.comparisons.iter_mut().zip(other.comparisons) {
            own.matchups.extend(other.matchups);
            own.mechanisms = own.mechanisms.and(other.mechanisms);
            own.lengths.absorb(&other.lengths);
            own.health.absorb(&other.health);
            own.uses.absorb(&other.uses);
        }
        for number in other.settled {
            Clash::unless(self.settled.insert(number) && !self.open.contains_key(&number))?;
        }
        for (number, matchup) in other.open {
            Clash::unless(!self.settled.contains(&number))?;
            match self.open.entry(number) {
                Entry::Occupied(own) => own.into_mut().join(&matchup)?,
                Entry::Vacant(room) => drop(room.insert(matchup)),
            }
        }
        self.spent.absorb(&other.spent);
        Ok(())
    }
}
