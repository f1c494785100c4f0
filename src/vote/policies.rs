//! This is the one place where a vote turns a pairing into a matchup, and so chooses the policies that it plays.

use super::adapt;
use super::ballot::Ballot;
use crate::matchup::Matchup;
use crate::player;
use crate::run::RunControl;
use crate::scenario::Scenario;

/// The source says whose policies are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PolicySource {
    AsGiven,
    /// The policies are improved by search under each side's rules.
    Searched,
}

impl PolicySource {
    /// Compiles one pairing with these policies, or returns `None` if the run was stopped.
    pub fn compile(
        self,
        ballot: &Ballot,
        scenario: &Scenario,
        pairing: usize,
        control: RunControl<'_>,
    ) -> Option<Matchup> {
        let pairing = scenario.lineups.pairing(pairing);
        let matchup = control.should_continue().then(|| player::prepare(&scenario.league, &pairing))?;
        match self {
            Self::AsGiven => Some(matchup),
            Self::Searched => adapt::improve(matchup, &pairing, ballot.seed, ballot.engine, control),
        }
    }
}
