//! The results are what a ranking found, in the form that reports read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::counts::{Asset, RankCounts};
use super::survey::Survey;
use super::usage::{self, MoveUsage, Shares};
use super::{Rank, Reliance};
use crate::engine::EnginePath;
use crate::error::Problem;
use crate::rules::Mechanisms;
use crate::scenario::{Build, PlayLevel, Scenario};
use crate::search::Gain;
use crate::sorting::SortOnce;
use crate::stats::{Confidence, Interval, Mean};

/// A Pokémon has this many best wins, and worst losses. A matchup counts as won from this score on.
const EXTREMES: usize = 3;
const WON: f64 = 0.6;
/// An asset is blamed when the best who rely on it surely lose more than this without it.
const BLAME: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Standing {
    pub build: Arc<Build>,
    /// A tier has those who are not clearly worse than its first. The best tier is 1.
    pub tier: usize,
    pub score: Interval,
    pub against_strong: Interval,
    pub mix_share: f64,
    /// It is not clearly worse than even against the mix, so other dice could give it a share.
    pub is_contender: bool,
    pub moves: Shares,
    /// Each opponent that it met has its rank, from 0, and the score against it. The best opponent comes first.
    pub matchups: Vec<(usize, f64)>,
}

#[derive(Clone, Debug)]
pub struct RankedMatchup {
    pub labels: [String; 2],
    /// These count the battles that the first lost, that nobody won, and that it won.
    pub results: [u64; 3],
    pub score: f64,
    pub gains: Option<[Gain; 2]>,
    pub sketch: f64,
}

/// A blame is the mean loss of those among the best who rely on one asset.
#[derive(Clone, Debug)]
pub struct Blame {
    pub asset: Asset,
    pub pokemon: Vec<String>,
    pub loss: Interval,
}

#[derive(Clone, Debug)]
pub struct RankResults {
    pub scenario: Scenario,
    pub seed: u64,
    /// There is no level where every Pokémon follows orders of its own.
    pub level: Option<PlayLevel>,
    /// The best comes first, and so many of the first are the strong.
    pub standings: Vec<Standing>,
    pub strong: usize,
    pub matchups: Vec<RankedMatchup>,
    pub moves: Vec<MoveUsage>,
    pub reliances: Vec<Reliance>,
    pub battles_each: u64,
    /// The battles include those that were played without an asset.
    pub battles: u64,
    pub mechanisms: Mechanisms,
    pub engines: BTreeMap<EnginePath, u64>,
    pub warnings: Vec<Problem>,
}

impl Standing {
    pub fn label(&self) -> &str {
        self.build.label.as_str()
    }

    pub fn best_wins(&self) -> Vec<(usize, f64)> {
        self.matchups.iter().copied().filter(|&(_, score)| score >= WON).take(EXTREMES).collect()
    }

    pub fn worst_losses(&self) -> Vec<(usize, f64)> {
        self.matchups.iter().copied().rev().filter(|&(_, score)| score <= 1.0 - WON).take(EXTREMES).collect()
    }
}

impl RankResults {
    pub(super) fn new(
        rank: &Rank,
        counts: &RankCounts,
        survey: &Survey,
        reliances: Vec<Reliance>,
        mut warnings: Vec<Problem>,
    ) -> Self {
        let (sets, scenario) = (rank.sets(), &rank.scenario);
        let shares = usage::shares(&sets, survey);
        let matchups = survey.matchups.iter().map(|(&[a, b], played)| RankedMatchup {
            labels: [a, b].map(|set| sets[set].label.to_string()),
            results: played.results,
            score: played.score().value,
            gains: Gain::of_a_and_b(&played.gains),
            sketch: rank.sketch.get().map_or(0.0, |sketch| sketch.lead(a, b)),
        });
        warnings.extend(crate::run::unused_changes(scenario, counts.mechanisms).filter(|_| !sets[0].has_whole_pool));
        Self {
            scenario: scenario.clone(),
            seed: rank.seed,
            level: scenario.has_own_player().then_some(rank.searcher.level),
            standings: standings(&sets, survey, &shares),
            strong: survey.field.strong_count(),
            matchups: matchups.collect(),
            moves: usage::of_league(&sets, survey, &shares, &scenario.league.dex),
            reliances,
            battles_each: rank.battles,
            battles: rank.battles * counts.matchups.len() as u64,
            mechanisms: counts.mechanisms,
            engines: counts.engines.by_path(),
            warnings,
        }
    }

    pub fn is_sampled(&self) -> bool {
        self.matchups.len() < self.scenario.lineups.count()
    }

    /// Lists what the best surely owe their place to, by the sum of what they lose without it.
    pub fn blames(&self) -> Vec<Blame> {
        let assets: BTreeSet<&Asset> = self.reliances.iter().map(|it| &it.asset).collect();
        let confidence = Confidence::ninety_five().shared_among(assets.len());
        let blame = |asset: &Asset| {
            let own = self.reliances.iter().filter(|it| it.asset == *asset);
            let loss = Mean::average(own.clone().map(|it| it.loss)).interval(confidence).within(-1.0, 1.0);
            Blame { asset: asset.clone(), pokemon: own.map(|it| it.pokemon.clone()).collect(), loss }
        };
        let mut blames: Vec<Blame> = assets.into_iter().map(blame).filter(|it| it.loss.low > BLAME).collect();
        let total = |blame: &Blame| blame.loss.estimate * blame.pokemon.len() as f64;
        blames.order_by(|a, b| total(b).total_cmp(&total(a)));
        blames
    }
}

fn standings(sets: &[&Arc<Build>], survey: &Survey, shares: &[Shares]) -> Vec<Standing> {
    let (mut tier, mut leader) = (1, survey.scores[survey.order[0]]);
    let standing = |&set: &usize| {
        let score = survey.scores[set];
        if leader.estimate - score.estimate
            > ((leader.estimate - leader.low).powi(2) + (score.high - score.estimate).powi(2)).sqrt()
        {
            (tier, leader) = (tier + 1, score);
        }
        let against = |(rank, &other): (usize, &usize)| {
            let pair = super::survey::pair_of(set, other);
            Some((rank, survey.matchups.get(&pair)?.score_of(set, pair).value))
        };
        Standing {
            build: sets[set].clone(),
            tier,
            score,
            against_strong: survey.against_strong[set],
            mix_share: survey.mix.get(&set).copied().unwrap_or(0.0),
            is_contender: survey.contenders.contains(&set),
            moves: shares[set].clone(),
            matchups: survey.order.iter().enumerate().filter_map(against).collect(),
        }
    };
    survey.order.iter().map(standing).collect()
}
