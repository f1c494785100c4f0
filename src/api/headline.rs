//! These types hold the headline figures of a run or a vote.

use crate::error::Problem;
use crate::report::text::vote_words;
use crate::run::{MatchupResult, RunResults};
use crate::stats::Interval;
use crate::vote::{ItemResult, MatchupDelta, SideDelta, Verdict, VoteResults};

/// A `RunReport` says what a run found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunReport {
    /// There is one for a plain scenario, and one for each pair of a roster.
    pub matchups: Vec<WinRate>,
    /// All Pokémon took this many turns in all battles.
    pub turns: u64,
    /// The warnings name what was asked for and had no effect.
    pub warnings: Vec<Problem>,
}

/// A `WinRate` says how one matchup came out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WinRate {
    /// This is the first side's label.
    pub a: String,
    /// This is the second side's label, or in a melee all the others'.
    pub b: String,
    /// This many battles were played, draws and timeouts included.
    pub battles: u64,
    /// The first side won this many battles.
    pub a_wins: u64,
    /// The other sides won this many battles.
    pub b_wins: u64,
    /// This many battles ended with no winner.
    pub draws: u64,
    /// This many battles reached the last round undecided.
    pub timeouts: u64,
    /// This is the first side's share of wins, with its 95% Wilson interval.
    pub a_win_rate: Interval,
    /// A battle began this many actions on average.
    pub mean_actions: f64,
    /// A fresh search for a best reply gains this share of the score for each side. It is empty unless all the sides
    /// were played by a search.
    pub could_gain: Vec<f64>,
}

impl RunReport {
    pub(super) fn new(results: &RunResults) -> Self {
        let win_rate = |matchup: MatchupResult| WinRate {
            a: matchup.a().to_owned(),
            b: matchup.b(),
            battles: matchup.battles,
            a_wins: matchup.sides[0].1,
            b_wins: matchup.b_wins(),
            draws: matchup.draws,
            timeouts: matchup.timeouts,
            a_win_rate: results.win_rate(&matchup, 0),
            mean_actions: matchup.mean_actions(),
            could_gain: matchup.gains.iter().map(|gain| gain.fraction()).collect(),
        };
        Self {
            matchups: results.matchups.iter().map(win_rate).collect(),
            turns: results.turns(),
            warnings: results.warnings.clone(),
        }
    }
}

/// A `VoteReport` says what a vote found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VoteReport {
    /// The items are in the slate's order.
    pub items: Vec<Proposal>,
    /// This many battles were played for all the items.
    pub battles: u64,
    /// The warnings name what was asked for and had no effect.
    pub warnings: Vec<Problem>,
}

/// A `Proposal` says what one item of a slate would do. Its 95% intervals hold all at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proposal {
    /// This is the item's `id`.
    pub id: String,
    /// The verdict says what the item does, at the slate's margin.
    pub verdict: Verdict,
    /// This is the verdict in plain words.
    pub sentence: String,
    /// These give the change of the first side's score in each matchup.
    pub matchups: Vec<Shift>,
    /// These give the change of each side's score over all its matchups.
    pub sides: Vec<Shift>,
}

/// A `Shift` is a change of score from NO to YES.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shift {
    /// The score is that of the side with this label.
    pub side: String,
    /// This is the opponent's label, or `None` for a score over all the side's matchups.
    pub against: Option<String>,
    /// This is the name of that matchup's scenario, since the same sides may meet in several.
    pub scenario: Option<String>,
    /// The change is a fraction, where 1 is from losing every battle to winning every one.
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
