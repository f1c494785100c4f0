//! These types hold a run's counts, by matchup and by Pokémon.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::counts::{RunCounts, Versus};
use super::{MatchupTable, Run};
use crate::engine::EnginePath;
use crate::error::Problem;
use crate::rules::Mechanisms;
use crate::scenario::{PlayLevel, Scenario};
use crate::search::Gain;
use crate::sorting::SortOnce;
use crate::stats::{Interval, Mean, Schedule};
use crate::tally::{Outcomes, PokemonTally};

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MatchupResult {
    /// Each side has its label and its wins.
    pub sides: Vec<(String, u64)>,
    pub battles: u64,
    pub draws: u64,
    pub timeouts: u64,
    pub actions: u128,
    /// A best reply gains this much for each side, where all were played by a search.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<Gain>,
}

impl MatchupResult {
    pub fn a(&self) -> &str {
        &self.sides[0].0
    }

    /// Returns the second side's label, or in a melee those of all but the first.
    pub fn b(&self) -> String {
        others(self.sides.iter().map(|(label, _)| label), 0)
    }

    pub fn b_wins(&self) -> u64 {
        self.sides[1..].iter().map(|(_, wins)| wins).sum()
    }

    pub fn mean_actions(&self) -> f64 {
        self.actions as f64 / self.battles as f64
    }

    /// A score counts 1 for a win, and an even share of 1 for a draw or timeout.
    pub fn score(&self, side: usize) -> Mean {
        let (wins, undecided) = (self.sides[side].1, self.draws + self.timeouts);
        Mean::of([(1.0, wins), (1.0 / self.sides.len() as f64, undecided), (0.0, self.battles - wins - undecided)], 1.0)
    }
}

pub fn others<'a>(labels: impl IntoIterator<Item = &'a String>, own: usize) -> String {
    labels
        .into_iter()
        .enumerate()
        .filter(|&(side, _)| side != own)
        .map(|(_, label)| label.as_str())
        .collect::<Vec<_>>()
        .join(" and ")
}

/// A standing is a side's score over its matchups, each weighted alike.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub label: String,
    pub matchups: usize,
    pub battles: u64,
    pub wins: u64,
    pub score: Interval,
}

#[derive(Clone, Debug)]
pub struct RunResults {
    pub scenario: Scenario,
    pub seed: u64,
    /// There is no level where every Pokémon follows orders of its own.
    pub level: Option<PlayLevel>,
    pub schedule: Schedule,
    pub matchups: Arc<MatchupTable>,
    /// Outcomes are seen from the first of each pair.
    pub outcomes: Arc<BTreeMap<Versus, Outcomes>>,
    pub pokemon: Arc<BTreeMap<Versus, PokemonTally>>,
    pub mechanisms: Mechanisms,
    /// This says how many matchups each engine played.
    pub engines: BTreeMap<EnginePath, u64>,
    pub warnings: Vec<Problem>,
}

impl RunResults {
    /// Every matchup must be in `counts`.
    pub(super) fn new(run: &Run<'_>, counts: &RunCounts) -> Self {
        Self {
            scenario: run.scenario.clone(),
            seed: run.seed,
            level: run.scenario.has_own_player().then_some(run.searcher.level),
            schedule: run.schedule.clone(),
            matchups: counts.matchups.clone(),
            outcomes: counts.outcomes.clone(),
            pokemon: counts.pokemon.clone(),
            mechanisms: counts.mechanisms,
            engines: counts.engines.by_path(),
            warnings: Vec::new(),
        }
    }

    pub fn battles(&self) -> u64 {
        self.matchups.iter().map(|matchup| matchup.battles).sum()
    }

    pub fn turns(&self) -> u64 {
        self.pokemon.values().map(|tally| tally.turns).sum()
    }

    pub fn win_rate(&self, matchup: &MatchupResult, side: usize) -> Interval {
        self.schedule.confidence.wilson(matchup.sides[side].1, matchup.battles)
    }

    /// Returns each side's standing, the best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut totals: HashMap<String, (Standing, Mean)> = HashMap::new();
        for matchup in self.matchups.iter() {
            for (side, (label, wins)) in matchup.sides.iter().enumerate() {
                let (own, sum) = totals.entry(label.clone()).or_default();
                (own.matchups, own.battles, own.wins) =
                    (own.matchups + 1, own.battles + matchup.battles, own.wins + wins);
                *sum = sum.plus(matchup.score(side));
            }
        }
        let standing = |(label, (own, sum)): (String, (Standing, Mean))| Standing {
            label,
            score: self.mean_score([sum.times(1.0 / own.matchups as f64)]),
            ..own
        };
        let mut standings: Vec<Standing> = totals.into_iter().map(standing).collect();
        standings.order_by(|a, b| b.score.estimate.total_cmp(&a.score.estimate).then_with(|| a.label.cmp(&b.label)));
        standings
    }

    pub fn mean_score(&self, scores: impl IntoIterator<Item = Mean>) -> Interval {
        Mean::average(scores).interval(self.schedule.confidence).within(0.0, 1.0)
    }
}
