//! Any job can be played in pieces, by players that share no memory, as the page's workers are.
//!
//! One copy of the job keeps the counts and says which pieces are due. Any other copy can play a piece, and needs nothing
//! but the piece. The counts add up to those of `Job::advance`, whoever plays what and in whichever order.

use serde::{Deserialize, Serialize};

use super::{Job, JobResults, Study, mismatched_counts};
use crate::error::{Error, Problem};
use crate::files::Cancel;
use crate::rank::Fixture;
use crate::run::{Counts, Portion, RunControl};
use crate::tune::Trial;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    /// A run's or a vote's portion is at point 0, and a sweep's at any.
    Point(usize, Portion),
    Fixture(Fixture),
    Trial(Trial, Portion),
}

impl Piece {
    /// Pieces with the same number start from the same search, so they are best given to the same player.
    pub fn affinity(&self) -> usize {
        match self {
            Self::Point(_, portion) | Self::Trial(_, portion) => portion.matchup,
            Self::Fixture(Fixture { pair: [a, b], .. }) => a + b,
        }
    }

    /// Returns the point and the matchup, where those are the same at every level of play.
    pub fn matchup(&self) -> Option<[usize; 2]> {
        if let Self::Point(point, portion) = self { Some([*point, portion.matchup]) } else { None }
    }
}

impl Job {
    /// Lists the pieces that can be played now. More may follow from their counts, and none means that the job is complete.
    pub(crate) fn due(&mut self) -> Vec<Piece> {
        let alone = |portions: Vec<Portion>| portions.into_iter().map(|it| Piece::Point(0, it)).collect();
        match &mut self.study {
            Study::Run(input, counts) => alone(input.run().due(counts)),
            Study::Vote(vote, counts) => alone(vote.due(counts)),
            Study::Sweep(sweep, counts) => sweep.due(counts).into_iter().map(|it| Piece::Point(it.0, it.1)).collect(),
            Study::Rank(rank, counts) => rank.due(counts).into_iter().map(Piece::Fixture).collect(),
            Study::Tune(tune, counts) => tune.due(counts).into_iter().map(|it| Piece::Trial(it.0, it.1)).collect(),
        }
    }

    /// Returns the piece's counts, in the stored format of a partial's.
    pub(crate) fn play_piece(&self, piece: &Piece) -> Result<String, Problem> {
        let control = RunControl::uninterrupted(&());
        Ok(match (&self.study, piece) {
            (Study::Run(input, _), Piece::Point(_, portion)) => stored(&input.run().play_portion(portion, control)),
            (Study::Vote(vote, _), Piece::Point(_, portion)) => stored(&vote.play_portion(portion, control)),
            (Study::Sweep(sweep, _), Piece::Point(point, it)) => stored(&sweep.play_portion(*point, it, control)),
            (Study::Rank(rank, _), Piece::Fixture(fixture)) => stored(&rank.play_fixture(fixture, control)),
            (Study::Tune(tune, _), Piece::Trial(trial, portion)) => stored(&tune.play_portion(trial, portion, control)),
            _ => return Err(mismatched_counts(&self.place)),
        })
    }

    pub(crate) fn add_piece(&mut self, piece: &str) -> Result<(), Problem> {
        let added = match &mut self.study {
            Study::Run(input, counts) => add(counts, piece, |found| input.run().fits(found)),
            Study::Vote(vote, counts) => add(&mut **counts, piece, |found| vote.fits(found)),
            Study::Sweep(sweep, counts) => add(counts, piece, |found| sweep.fits(found)),
            Study::Rank(rank, counts) => add(counts, piece, |found| rank.fits(found)),
            Study::Tune(_, counts) => add(counts, piece, |_| true),
        };
        added.ok_or_else(|| mismatched_counts(&self.place))
    }

    /// Returns results in which some pieces stand in for those not yet played. Together they must have every matchup.
    pub(crate) fn results_with(&mut self, stand_ins: &[&str]) -> Result<JobResults, Error> {
        let own = self.stored_counts();
        let added = stand_ins.iter().try_for_each(|piece| self.add_piece(piece));
        let results = added.map_err(Error::from).and_then(|()| self.results(Cancel::NEVER));
        match &mut self.study {
            Study::Run(_, counts) => *counts = restored(&own),
            Study::Vote(_, counts) => **counts = restored(&own),
            Study::Sweep(_, counts) => *counts = restored(&own),
            Study::Rank(_, counts) => *counts = restored(&own),
            Study::Tune(_, counts) => *counts = restored(&own),
        }
        results
    }

    fn stored_counts(&self) -> String {
        match &self.study {
            Study::Run(_, counts) => stored(counts),
            Study::Vote(_, counts) => stored(&**counts),
            Study::Sweep(_, counts) => stored(counts),
            Study::Rank(_, counts) => stored(counts),
            Study::Tune(_, counts) => stored(counts),
        }
    }
}

fn stored(counts: &impl Counts) -> String {
    serde_json::to_string(counts).expect("counts have only numbers and strings")
}

fn restored<C: Counts>(text: &str) -> C {
    serde_json::from_str(text).expect("these counts were stored a moment ago")
}

fn add<C: Counts>(counts: &mut C, piece: &str, fits: impl Fn(&C) -> bool) -> Option<()> {
    counts.join(serde_json::from_str(piece).ok().filter(fits)?).ok()
}
