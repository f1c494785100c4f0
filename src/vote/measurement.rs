//! One comparison's paired counts, as estimates with intervals. Every matchup weighs the same, however long it ran.

use super::counts::Gathering;
use super::field::Field;
use super::pairs::Sightings;
use super::played::Played;
use super::verdict::{self, Verdict, Zone};
use crate::rules::Mechanisms;
use crate::stats::{Interval, Mean, Schedule};
use crate::tally::Histogram;

/// How far from the rest an unseen change of length, in actions, is taken to lie.
const LENGTH_REACH: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub struct MatchupDelta {
    pub scenario: String,
    pub a: String,
    pub b: String,
    pub pairs: u64,
    /// Side a's score under NO and under YES.
    pub scores: [f64; 2],
    pub delta: Interval,
    pub zone: Zone,
    /// The rules cannot differ in it, so its delta is exactly 0.
    pub is_untouched: bool,
    /// Set where a derived policy changed: the delta with NO's policies kept.
    pub frozen_delta: Option<Interval>,
    pub differed: Sightings,
    pub flipped: Sightings,
    pub mean_actions: [f64; 2],
    pub winner_health: Option<[f64; 2]>,
}

/// A Pokémon's or a team's score over its matchups.
#[derive(Clone, Debug, PartialEq)]
pub struct SideDelta {
    pub label: String,
    pub matchups: usize,
    pub score_no: Interval,
    pub score_yes: f64,
    pub delta: Interval,
    pub zone: Zone,
    pub frozen_delta: Interval,
    pub(super) mean: Mean,
}

/// A figure under NO and under YES, and the change with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub no: f64,
    pub yes: f64,
    pub delta: Interval,
}

/// A battle that went differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// Its place in `matchups`.
    pub matchup: usize,
    pub battle: u64,
    pub winner_changed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    pub schedule: Schedule,
    pub verdict: Verdict,
    /// Set where some derived policy changed: the verdict with NO's policies kept.
    pub frozen_verdict: Option<Verdict>,
    /// For an inconclusive verdict: the pairs a matchup that would settle it.
    pub pairs_needed: Option<u64>,
    pub matchups: Vec<MatchupDelta>,
    /// The greatest gain first.
    pub sides: Vec<SideDelta>,
    /// The shares of battles that went differently at all, and whose winner changed.
    pub differed: f64,
    pub flipped: f64,
    pub example: Option<Example>,
    /// The standard deviation of the sides' scores, where there are three or more.
    pub spread: Option<Change>,
    pub actions: Change,
    /// The share of battles won by their matchup's less likely winner.
    pub upsets: Change,
    pub exhaustion: Change,
    /// In percent of full health.
    pub winner_health: Option<Change>,
    /// The share of battles at each value, under NO and under YES.
    pub length_shares: [Vec<(usize, f64)>; 2],
    pub health_shares: [Vec<(usize, f64)>; 2],
    /// How many more battles the same intervals would have taken without shared dice.
    pub battles_saved: u64,
    pub mechanisms: Mechanisms,
}

fn shares(histogram: &Histogram) -> Vec<(usize, f64)> {
    let total = histogram.count() as f64;
    histogram.iter().map(|(value, weight)| (value, weight as f64 / total)).collect()
}

impl Gathering {
    pub fn measurement(&self, schedule: &Schedule, margin: f64) -> Measurement {
        let mut played: Vec<Played> = self.matchups.iter().map(Played::new).collect();
        played.sort_by_key(|played| played.order);
        let field = Field::new(&played, schedule);
        let matchups: Vec<MatchupDelta> = played.iter().map(|played| played.row(schedule.confidence, margin)).collect();
        let sides = field.sides(margin);
        let any_differed = played.iter().any(|played| played.differed.count > 0);
        let judge = |of_side: fn(&SideDelta) -> Interval, of_matchup: fn(&MatchupDelta) -> Interval| {
            let zones =
                |deltas: Vec<Interval>| deltas.into_iter().map(|delta| Zone::of(delta, margin)).collect::<Vec<_>>();
            Verdict::of(
                &zones(sides.iter().map(of_side).collect()),
                &zones(matchups.iter().map(of_matchup).collect()),
                any_differed,
            )
        };
        let verdict = judge(|side| side.delta, |matchup| matchup.delta);
        let has_frozen = matchups.iter().any(|matchup| matchup.frozen_delta.is_some());
        let open =
            matchups.iter().filter(|matchup| matchup.zone == Zone::Open).map(|matchup| (matchup.delta, matchup.pairs));
        let extra_pairs: f64 =
            played.iter().map(|played| played.unpaired_pairs(schedule.confidence) - played.pairs as f64).sum();
        Measurement {
            schedule: schedule.clone(),
            verdict,
            frozen_verdict: has_frozen
                .then(|| judge(|side| side.frozen_delta, |matchup| matchup.frozen_delta.unwrap_or(matchup.delta))),
            pairs_needed: verdict::pairs_needed(open, margin).filter(|_| verdict == Verdict::Inconclusive),
            differed: field.share(|played| played.differed),
            flipped: field.share(|played| played.flipped),
            example: example(&matchups),
            spread: field.spread(&sides),
            actions: field.change(|played| Some(played.change(played.actions, LENGTH_REACH))).unwrap_or(NO_CHANGE),
            upsets: field.change(|played| Some(played.upsets())).unwrap_or(NO_CHANGE),
            exhaustion: field.change(|played| Some(played.change(played.exhaustion, 1.0))).unwrap_or(NO_CHANGE),
            winner_health: field
                .change(|played| (played.health.1.count > 0).then(|| played.change(played.health, 100.0))),
            length_shares: self.lengths.each_ref().map(shares),
            health_shares: self.health.each_ref().map(shares),
            battles_saved: (2.0 * extra_pairs).round().max(0.0) as u64,
            mechanisms: self.mechanisms,
            matchups,
            sides,
        }
    }
}

const NO_CHANGE: Change = Change { no: 0.0, yes: 0.0, delta: Interval { estimate: 0.0, low: 0.0, high: 0.0 } };

/// The first changed battle of the matchup that moved most, by preference one whose winner changed.
fn example(matchups: &[MatchupDelta]) -> Option<Example> {
    let pick = |sightings: fn(&MatchupDelta) -> Sightings, winner_changed| {
        let seen = matchups
            .iter()
            .enumerate()
            .filter_map(|(index, matchup)| Some((index, matchup.delta.estimate.abs(), sightings(matchup).first?)));
        seen.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(matchup, _, battle)| Example { matchup, battle, winner_changed })
    };
    pick(|matchup| matchup.flipped, true).or_else(|| pick(|matchup| matchup.differed, false))
}
