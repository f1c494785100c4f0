//! The results are what a tuning found, in the form that reports read.

use std::collections::BTreeMap;

use super::{Candidate, Dial, Tune};
use crate::engine::EnginePath;
use crate::error::Problem;
use crate::files::Node;
use crate::rules::{Mechanisms, Value};
use crate::run::RunResults;
use crate::scenario::Scenario;
use crate::tally::Merge;

#[derive(Clone, Debug)]
pub struct TuneResults {
    pub scenario: Scenario,
    /// The scenario names its rules so.
    pub rules_as_named: String,
    pub seed: u64,
    pub dials: Vec<Dial>,
    /// These are all the points that were tried, the best first.
    pub tried: Vec<Candidate>,
    /// These are the best few and the present rules, as they were measured again. The best comes first.
    pub confirmed: Vec<Candidate>,
    /// These are the runs of the confirmation.
    pub runs: Vec<RunResults>,
    pub battles: u64,
    pub mechanisms: Mechanisms,
    pub engines: BTreeMap<EnginePath, u64>,
    pub warnings: Vec<Problem>,
}

impl TuneResults {
    pub(super) fn new(
        tune: &Tune,
        [tried, confirmed]: [Vec<Candidate>; 2],
        runs: &[RunResults],
        warnings: Vec<Problem>,
    ) -> Self {
        let mut engines = BTreeMap::new();
        runs.iter().for_each(|run| engines.absorb(&run.engines));
        Self {
            scenario: tune.scenario.clone(),
            rules_as_named: tune.file.get("rules").and_then(|it| Node::text(it).ok()).unwrap_or_default().to_owned(),
            seed: tune.seed,
            dials: tune.dials.clone(),
            runs: runs[runs.len().saturating_sub(confirmed.len())..].to_vec(),
            battles: runs.iter().map(RunResults::battles).sum(),
            mechanisms: runs.iter().fold(Mechanisms::default(), |all, run| all.and(run.mechanisms)),
            tried,
            confirmed,
            engines,
            warnings,
        }
    }

    pub fn values<'r>(&'r self, candidate: &'r Candidate) -> impl Iterator<Item = &'r Value> {
        self.dials.iter().zip(&candidate.point).map(|(dial, &setting)| &dial.settings[setting].value)
    }

    /// Lists the dials that a candidate moves, each with its new value.
    pub fn changes<'r>(&'r self, candidate: &'r Candidate) -> impl Iterator<Item = (&'r Dial, &'r Value)> {
        let moved = self.dials.iter().zip(&candidate.point).filter(|&(dial, &setting)| setting != dial.present);
        moved.map(|(dial, &setting)| (dial, &dial.settings[setting].value))
    }

    /// Lists the changes that do better than the present rules, which a slate can propose.
    pub fn proposals(&self) -> impl Iterator<Item = &Candidate> {
        let is_solved = self.confirmed[0].meets_every_aim();
        let better = self.confirmed.iter().take_while(|candidate| candidate.size > 0.0);
        better.filter(move |candidate| candidate.meets_every_aim() || !is_solved)
    }

    /// Lists the points that no other outdoes. Where there is only one, the aims do not conflict.
    pub fn trade_offs(&self) -> Vec<&Candidate> {
        self.tried.iter().filter(|own| !self.tried.iter().any(|other| other.outdoes(own))).collect()
    }
}
