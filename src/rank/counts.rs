//! These are a ranking's counts so far. Their serialised names are part of the stored format of shards and partials.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::EnginePath;
use crate::rules::Mechanisms;
use crate::run::{Clash, Counts, EngineCounts};
use crate::scenario::{Build, Pair};
use crate::search::Gain;
use crate::stats::Mean;
use crate::tally::{Merge, NamedUses, stored};

/// Even a search that a best reply cannot beat is taken to be this far from perfect.
const LEAST_SLACK: f64 = 0.01;

/// An asset is something that a Pokémon can be made to do without.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asset {
    Move(String),
    Ability(String),
}

impl Asset {
    pub fn name(&self) -> &str {
        let (Self::Move(name) | Self::Ability(name)) = self;
        name
    }

    pub(super) fn taken_from(&self, build: &Build) -> Build {
        let mut left = Build { as_written: None, ..build.clone() };
        match self {
            Self::Move(label) => left.moves.retain(|choice| *choice.label != **label),
            Self::Ability(name) => left.abilities.retain(|entry| *entry.name != **name),
        }
        left
    }
}

/// A fixture is a matchup to be played, in which one of the two may lack an asset.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fixture {
    pub pair: Pair,
    pub without: Option<(usize, Asset)>,
}

impl Fixture {
    pub fn plain(pair: Pair) -> Self {
        Self { pair, without: None }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Played {
    /// These count the battles that the pair's first lost, that nobody won, and that it won.
    pub results: [u64; 3],
    /// A best reply gains this much for each side, where both were played by a search.
    pub gains: Vec<Gain>,
    pub uses: NamedUses,
}

impl Played {
    pub fn battles(&self) -> u64 {
        self.results.iter().sum()
    }

    /// Returns the first's score. Its variance has the dice, and the search as far as a best reply shows it to err.
    pub fn score(&self) -> Mean {
        let score = Mean::of([0.0, 0.5, 1.0].into_iter().zip(self.results), 1.0);
        let slack = self.gains.iter().max().map_or(0.0, |gain| LEAST_SLACK + gain.fraction());
        Mean { variance: score.variance + slack * slack, ..score }
    }

    /// Returns the score of one of the pair.
    pub fn score_of(&self, set: usize, pair: Pair) -> Mean {
        let score = self.score();
        if set == pair[0] { score } else { Mean { value: 1.0 - score.value, ..score } }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct RankCounts {
    #[serde(with = "stored::entries")]
    pub(super) matchups: Arc<BTreeMap<Fixture, Played>>,
    pub(super) mechanisms: Mechanisms,
    pub(super) engines: EngineCounts,
}

impl RankCounts {
    pub(super) fn has(&self, fixture: &Fixture) -> bool {
        self.matchups.contains_key(fixture)
    }

    pub(super) fn find(&self, fixtures: &[Fixture]) -> Option<Vec<Played>> {
        fixtures.iter().map(|fixture| self.matchups.get(fixture).cloned()).collect()
    }

    pub(super) fn add(&mut self, fixture: Fixture, played: Played, mechanisms: Mechanisms, path: EnginePath) {
        if Arc::make_mut(&mut self.matchups).insert(fixture, played).is_none() {
            self.mechanisms = self.mechanisms.and(mechanisms);
            self.engines.add(path);
        }
    }

    pub(super) fn fits(&self, sets: &[&Arc<Build>], battles: u64) -> bool {
        self.matchups.iter().all(|(Fixture { pair: [a, b], .. }, played)| {
            let is_of_pair = |label: &str| [a, b].iter().any(|&&set| sets[set].label.as_str() == label);
            a < b && *b < sets.len() && played.battles() == battles && played.uses.means().all(|it| is_of_pair(it.0))
        })
    }
}

impl Counts for RankCounts {
    fn join(&mut self, other: Self) -> Result<(), Clash> {
        Clash::unless(other.matchups.keys().all(|fixture| !self.has(fixture)))?;
        Arc::make_mut(&mut self.matchups).extend(Arc::unwrap_or_clone(other.matchups));
        self.mechanisms = self.mechanisms.and(other.mechanisms);
        self.engines.absorb(&other.engines);
        Ok(())
    }
}
