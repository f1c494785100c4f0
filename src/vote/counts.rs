//! What a vote has counted so far. The field names are part of the stored format of shards and partials.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::ballot::{Ballot, Comparison};
use super::measurement::Measurement;
use super::pairs::PairTally;
use super::sensitivity::Trials;
use super::settled::Settled;
use crate::rules::{KeyId, Mechanisms, Value};
use crate::run::{Clash, Counts, EngineCounts, Spans, others};
use crate::tally::{Histogram, Merge, merge_fields};

/// A matchup's whole weight in a pooled distribution. Whole numbers add up to the same in any order.
const WEIGHT: u128 = 1 << 40;

#[derive(Default, Serialize, Deserialize)]
pub struct VoteCounts {
    pub(super) as_given: BallotCounts,
    pub(super) adapted: BallotCounts,
    pub(super) trials: Trials,
}

impl Counts for VoteCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        self.as_given.join(other.as_given)?;
        self.adapted.join(other.adapted)?;
        self.trials.join(other.trials)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spent {
    pub battles: u64,
    /// Of compiled forms.
    pub engines: EngineCounts,
}
merge_fields!(Spent: battles, engines);

/// What compiling tells of one matchup in one comparison. With it, a merge need not compile or search again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub comparison: usize,
    pub leg: usize,
    pub pairing: usize,
    /// The scenario, side a and side b.
    pub names: [String; 3],
    pub key: u64,
    pub is_untouched: bool,
    pub has_new_policy: bool,
}

impl Heading {
    fn fits(&self, ballot: &Ballot) -> bool {
        let leg =
            ballot.comparisons.get(self.comparison).and_then(|comparison| comparison.scenario_pairs.get(self.leg));
        let scenario = leg.map(|&leg| ballot.scenario(leg, 0)).filter(|it| self.pairing < it.lineups.count());
        scenario.is_some_and(|scenario| {
            let labels = scenario.lineups.pairing(self.pairing).team_labels();
            self.names.iter().eq([&scenario.name, &labels[0], &others(&labels, 0)])
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SeatCounts {
    pub heading: Heading,
    pub mechanisms: Mechanisms,
    pub tally: PairTally,
    pub is_open: bool,
}

/// A matchup that has begun. Its histograms stay its own until its number of pairs is known.
#[derive(Clone, Serialize, Deserialize)]
pub struct CellCounts {
    pub seats: Vec<SeatCounts>,
    pub played: Spans,
    /// The last look that was taken, or 0.
    pub looked: u64,
    pub spent: Spent,
}

impl CellCounts {
    /// Only shards share a cell, and they take no look before the last.
    fn join(&mut self, other: &Self) -> Result<(), Clash> {
        let is_alike = self.seats.iter().map(|it| &it.heading).eq(other.seats.iter().map(|it| &it.heading));
        Clash::unless(is_alike && !self.played.overlaps(&other.played))?;
        self.seats.iter_mut().zip(&other.seats).for_each(|(own, other)| own.tally.absorb(&other.tally));
        self.played.absorb(&other.played);
        self.spent.absorb(&other.spent);
        Ok(())
    }
}

/// One comparison's finished matchups.
#[derive(Default, Serialize, Deserialize)]
pub struct Gathering {
    /// What is compared, in words, so that counts are never taken for another comparison's.
    about: Vec<String>,
    pub matchups: Vec<Settled>,
    /// Of all of them.
    pub mechanisms: Mechanisms,
    pub lengths: [Histogram; 2],
    pub health: [Histogram; 2],
}

impl Gathering {
    fn add(&mut self, SeatCounts { heading, mechanisms, tally, .. }: SeatCounts) {
        pool(&mut self.lengths, &tally.lengths);
        pool(&mut self.health, &tally.winner_health);
        self.mechanisms = self.mechanisms.and(mechanisms);
        self.matchups.push(Settled::new(heading, &tally));
    }
}

fn pool(pooled: &mut [Histogram; 2], own: &[Histogram; 2]) {
    for (pooled, own) in pooled.iter_mut().zip(own) {
        let total = u128::from(own.count());
        own.iter().for_each(|(value, count)| pooled.add(value, (u128::from(count) * WEIGHT / total) as u64));
    }
}

/// Each leg's scenario, with the rules in which NO and YES differ from that scenario's first reading.
fn about(ballot: &Ballot, comparison: &Comparison) -> Vec<String> {
    let mut lines = Vec::new();
    for &leg in &comparison.scenario_pairs {
        for (side, word) in ["no", "yes"].into_iter().enumerate() {
            let (scenario, first) = (ballot.scenario(leg, side), &ballot.scenarios[leg.input][0]);
            let change = |key: KeyId| match &scenario.league.set.setting(key).value {
                // Its path may be another on another machine.
                Value::File(source) => format!(" {}={}", key.key().name, source.location.stem()),
                value => format!(" {}={}", key.key().name, value.to_json()),
            };
            let changes: BTreeSet<String> = scenario.league.set.differences(&first.league.set).map(change).collect();
            lines.push(format!("{}, {word}:{}", scenario.name, String::from_iter(changes)));
        }
    }
    lines
}

/// Cells are numbered from 0, by input and then by pairing.
#[derive(Default, Serialize, Deserialize)]
pub struct BallotCounts {
    comparisons: Vec<Gathering>,
    pub settled: BTreeSet<usize>,
    pub open: BTreeMap<usize, CellCounts>,
    /// On the settled cells.
    pub spent: Spent,
}

impl BallotCounts {
    /// Makes room for the ballot's comparisons, and settles the cells that shards have finished between them.
    pub fn begin(&mut self, ballot: &Ballot) {
        if self.comparisons.is_empty() {
            let gathering = |comparison| Gathering { about: about(ballot, comparison), ..Gathering::default() };
            self.comparisons = ballot.comparisons.iter().map(gathering).collect();
        }
        for (number, mut cell) in std::mem::take(&mut self.open) {
            for seat in &mut cell.seats {
                seat.is_open &=
                    cell.played.count() < ballot.comparisons[seat.heading.comparison].schedule.most_battles();
            }
            self.put(number, cell);
        }
    }

    /// Takes all that is known of a cell, in the place of what was.
    pub fn put(&mut self, number: usize, cell: CellCounts) {
        if cell.seats.iter().any(|seat| seat.is_open) {
            self.open.insert(number, cell);
            return;
        }
        self.open.remove(&number);
        self.settled.insert(number);
        self.spent.absorb(&cell.spent);
        cell.seats.into_iter().for_each(|seat| self.comparisons[seat.heading.comparison].add(seat));
    }

    pub fn is_empty(&self) -> bool {
        self.settled.is_empty() && self.open.is_empty()
    }

    pub fn fits(&self, ballot: &Ballot) -> bool {
        if self.comparisons.is_empty() {
            return self.is_empty();
        }
        let settled = self.comparisons.iter().flat_map(|it| &it.matchups).map(|it| &it.heading);
        let open = self.open.values().flat_map(|cell| &cell.seats).map(|seat| &seat.heading);
        self.comparisons.iter().map(|it| it.about.clone()).eq(ballot.comparisons.iter().map(|it| about(ballot, it)))
            && settled.chain(open).all(|heading| heading.fits(ballot))
            && self.open.values().all(|cell| cell.played.last() <= ballot.most_battles())
    }

    /// By comparison.
    pub fn mechanisms(&self) -> Vec<Mechanisms> {
        self.comparisons.iter().map(|gathering| gathering.mechanisms).collect()
    }

    /// A large roster's take seconds in all, so `go_on` is asked before each.
    pub fn measurements<E>(&self, ballot: &Ballot, go_on: &impl Fn() -> Result<(), E>) -> Result<Vec<Measurement>, E> {
        let both = self.comparisons.iter().zip(&ballot.comparisons);
        both.map(|(gathering, it)| go_on().map(|()| gathering.measurement(&it.schedule, ballot.margin))).collect()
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
        }
        for number in other.settled {
            Clash::unless(self.settled.insert(number) && !self.open.contains_key(&number))?;
        }
        for (number, cell) in other.open {
            Clash::unless(!self.settled.contains(&number))?;
            match self.open.entry(number) {
                Entry::Occupied(own) => own.into_mut().join(&cell)?,
                Entry::Vacant(room) => drop(room.insert(cell)),
            }
        }
        self.spent.absorb(&other.spent);
        Ok(())
    }
}
