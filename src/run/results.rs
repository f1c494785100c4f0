//! A run's counts, by matchup and by Pokémon.

use std::collections::{BTreeMap, HashMap};

use super::{Detail, Run};
use crate::engine::EnginePath;
use crate::error::Problem;
use crate::matchup::Matchup;
use crate::rules::Mechanisms;
use crate::scenario::Scenario;
use crate::stats::{Interval, Mean, Schedule};
use crate::tally::{Merge, Outcomes, PokemonTally, Tally};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchupResult {
    /// Each side's label and wins.
    pub sides: Vec<(String, u64)>,
    pub battles: u64,
    pub draws: u64,
    pub timeouts: u64,
    pub actions: u128,
}

impl MatchupResult {
    pub fn a(&self) -> &str {
        &self.sides[0].0
    }

    /// In a melee, everyone but the first.
    pub fn b(&self) -> String {
        others(self.sides.iter().map(|(label, _)| label), 0)
    }

    pub fn b_wins(&self) -> u64 {
        self.sides[1..].iter().map(|(_, wins)| wins).sum()
    }

    pub fn mean_actions(&self) -> f64 {
        self.actions as f64 / self.battles as f64
    }

    /// 1 for a win, and an even share of a draw or timeout.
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

/// Whose counts these are, and against whom. `None` is the whole roster.
pub type Versus = (String, Option<String>);

/// One matchup's contribution, made before the shared results are locked.
pub(super) struct Part {
    result: MatchupResult,
    outcomes: Vec<(Versus, Outcomes)>,
    pokemon: Vec<(Versus, PokemonTally)>,
    mechanisms: Mechanisms,
    engine: EnginePath,
}

impl Part {
    pub fn new(matchup: &Matchup, tally: Tally, detail: Detail, engine: EnginePath) -> Self {
        let (labels, outcomes, is_pooled) = (&matchup.team_labels, &tally.outcomes, detail == Detail::PerPokemon);
        let opponent = |team: usize| (!is_pooled).then(|| others(labels, team));
        let of_pokemon = |who| {
            let fighter = matchup.fighter(who);
            (
                (fighter.label.to_string(), opponent(fighter.team.into())),
                PokemonTally::new(matchup, &tally, who, is_pooled),
            )
        };
        let mut views = vec![((labels[0].clone(), opponent(0)), outcomes.clone())];
        views.extend(is_pooled.then(|| ((labels[1].clone(), None), outcomes.flipped())));
        let result = MatchupResult {
            sides: labels.iter().enumerate().map(|(team, label)| (label.clone(), outcomes.wins_of(team))).collect(),
            battles: outcomes.battles(),
            draws: outcomes.all_draws(),
            timeouts: outcomes.timeouts,
            actions: outcomes.lengths.sum(),
        };
        Self {
            result,
            outcomes: views,
            pokemon: matchup.ids().map(of_pokemon).collect(),
            mechanisms: matchup.reach.all,
            engine,
        }
    }
}

/// A side's score over its matchups, each weighted alike.
#[derive(Clone, Debug, PartialEq)]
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
    pub schedule: Schedule,
    pub matchups: Vec<MatchupResult>,
    /// Seen from the first of each pair.
    pub outcomes: BTreeMap<Versus, Outcomes>,
    pub pokemon: BTreeMap<Versus, PokemonTally>,
    pub mechanisms: Mechanisms,
    /// How many matchups each engine played.
    pub engines: BTreeMap<EnginePath, u64>,
    pub warnings: Vec<Problem>,
    pub seconds: f64,
}

impl RunResults {
    pub(super) fn empty(run: &Run<'_>) -> Self {
        Self {
            scenario: run.scenario.clone(),
            seed: run.seed,
            schedule: run.schedule.clone(),
            matchups: vec![MatchupResult::default(); run.scenario.lineups.count()],
            outcomes: BTreeMap::new(),
            pokemon: BTreeMap::new(),
            mechanisms: Mechanisms::default(),
            engines: BTreeMap::new(),
            warnings: Vec::new(),
            seconds: 0.0,
        }
    }

    pub(super) fn add(&mut self, index: usize, part: Part) {
        self.matchups[index] = part.result;
        part.outcomes
            .into_iter()
            .for_each(|(versus, outcomes)| self.outcomes.entry(versus).or_default().absorb(&outcomes));
        part.pokemon.into_iter().for_each(|(versus, tally)| self.pokemon.entry(versus).or_default().absorb(&tally));
        self.mechanisms = self.mechanisms.and(part.mechanisms);
        *self.engines.entry(part.engine).or_default() += 1;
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

    /// The best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut played: HashMap<&str, Vec<(&MatchupResult, usize)>> = HashMap::new();
        for matchup in &self.matchups {
            matchup
                .sides
                .iter()
                .enumerate()
                .for_each(|(side, (label, _))| played.entry(label).or_default().push((matchup, side)));
        }
        let standing = |(label, played): (&str, Vec<(&MatchupResult, usize)>)| Standing {
            label: label.to_owned(),
            matchups: played.len(),
            battles: played.iter().map(|(matchup, _)| matchup.battles).sum(),
            wins: played.iter().map(|(matchup, side)| matchup.sides[*side].1).sum(),
            score: self.mean_score(played.iter().map(|(matchup, side)| matchup.score(*side))),
        };
        let mut standings: Vec<Standing> = played.into_iter().map(standing).collect();
        standings.sort_by(|a, b| b.score.estimate.total_cmp(&a.score.estimate).then_with(|| a.label.cmp(&b.label)));
        standings
    }

    pub fn mean_score(&self, scores: impl IntoIterator<Item = Mean>) -> Interval {
        Mean::average(scores).interval(self.schedule.confidence).within(0.0, 1.0)
    }
}
