//! This is the one place where a vote turns a pairing into a matchup, and so chooses the policies that it plays.

use super::adapt;
use super::ballot::{Ballot, ScenarioPair};
use crate::run::RunControl;
use crate::search::{Prepared, Subject};

/// The source says whose lists are played. Searched strategies are the same under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolicySource {
    AsGiven,
    /// The lists are improved by small edits under each side's rules.
    Improved,
}

impl PolicySource {
    /// Compiles one pairing under NO or YES with these policies, or returns `None` if the run was stopped.
    pub fn compile(
        self,
        ballot: &Ballot,
        (pair, side): (ScenarioPair, usize),
        pairing: usize,
        control: RunControl<'_>,
    ) -> Option<Prepared> {
        let scenario = ballot.scenario(pair, side);
        let subject = Subject { scenario, pairing, anchor: Some(ballot.scenario(pair, pair.anchor)) };
        let prepared = control.prepare(&ballot.searcher, subject)?;
        if self == Self::AsGiven {
            return Some(prepared);
        }
        let pairing = scenario.lineups.pairing(pairing);
        let matchup = adapt::improve(prepared.matchup, &pairing, ballot.seed, ballot.engine, control)?;
        Some(Prepared { matchup, ..prepared })
    }
}
