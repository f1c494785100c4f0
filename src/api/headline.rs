//! These types hold the headline figures of a run or a vote.

use crate::error::Problem;
use crate::report::text::vote_words;
use crate::run::{MatchupResult, RunResults};
use crate::stats::Interval;
use crate::vote::{ItemResult, MatchupDelta, SideDelta, Verdict, VoteResults};

/// What a run found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunReport {
    /// One for a plain scenario, and one for each pair of a roster.
    pub matchups: Vec<WinRate>,
    /// The turns that all Pokémon took in all battles.
    pub turns: u64,
    /// What was asked for and had no effect.
    pub warnings: Vec<Problem>,
}

/// How one matchup came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WinRate {
    /// The first side's label.
    pub a: String,
    /// The second side's, or in a melee all the others'.
    pub b: String,
    /// The battles played, draws and timeouts included.
    pub battles: u64,
    /// The first side's wins.
    pub a_wins: u64,
    /// The other sides' wins.
    pub b_wins: u64,
    /// The battles that ended with no winner.
    pub draws: u64,
    /// The battles that reached the last round undecided.
    pub timeouts: u64,
    /// The first side's share of wins, with its 95% Wilson interval.
    pub a_win_rate: Interval,
    /// The mean number of actions begun.
    pub mean_actions: f64,
}

impl RunReport {
    pub(super) fn new(results: &RunResults) -> Self {
        let win_rate = |matchup: &MatchupResult| WinRate {
            a: matchup.a().to_owned(),
            b: matchup.b(),
            battles: matchup.battles,
            a_wins: matchup.sides[0].1,
            b_wins: matchup.b_wins(),
            draws: matchup.draws,
            timeouts: matchup.timeouts,
            a_win_rate: results.win_rate(matchup, 0),
            mean_actions: matchup.mean_actions(),
        };
        Self {
            matchups: results.matchups.iter().map(win_rate).collect(),
            turns: results.turns(),
            warnings: results.warnings.clone(),
        }
    }
}

/// What a vote found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoteReport {
    /// In the slate's order.
    pub items: Vec<Proposal>,
    /// The battles played for all of them.
    pub battles: u64,
    /// What was asked for and had no effect.
    pub warnings: Vec<Problem>,
}

/// What one item of a slate would do. Its 95% intervals hold all at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proposal {
    /// The item's `id`.
    pub id: String,
    /// What it does, at the slate's margin.
    pub verdict: Verdict,
    /// The verdict in plain words.
    pub sentence: String,
    /// The change of the first side's score in each matchup.
    pub matchups: Vec<Shift>,
    /// The change of each side's score over all its matchups.
    pub sides: Vec<Shift>,
}

/// A change of score from NO to YES.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shift {
    /// Whose score it is.
    pub side: String,
    /// Against whom, or `None` for all its matchups.
    pub against: Option<String>,
    /// The name of that matchup's scenario, since the same sides may meet in several.
    pub scenario: Option<String>,
    /// As a fraction, where 1 is from losing every battle to winning every one.
    pub delta: Interval,
}

impl Shift {
    fn of_matchup(matchup: &MatchupDelta) -> Self {
        let (against, scenario) = (Some(matchup.b.clone()), Some(matchup.scenario.clone()));
        Self { side: matchup.a.clone(), against, scenario, delta: matchup.delta }
    }

    fn of_side(side: &SideDelta) -> Self {
        Self { side: side.label.clone(), against: None, scenario: None, delta: side.delta }
    }
}

impl VoteReport {
    pub(super) fn new(results: &VoteResults) -> Self {
        let proposal = |item: &ItemResult| {
            let (matchups, sides) = (item.measurement.matchups.iter(), item.measurement.sides.iter());
            Proposal {
                id: item.id.clone(),
                verdict: item.verdict,
                sentence: vote_words::item_sentence(item, results.margin),
                matchups: matchups.map(Shift::of_matchup).collect(),
                sides: sides.map(Shift::of_side).collect(),
            }
        };
        Self {
            items: results.items.iter().map(proposal).collect(),
            battles: results.battles,
            warnings: results.warnings.clone(),
        }
    }
}
