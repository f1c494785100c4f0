//! A measurement turns one comparison's counts into estimates with intervals.
//!
//! Every matchup weighs the same, however long it ran.

use super::averages::Averages;
use super::ballot::{Ballot, Comparison, ScenarioPair};
use super::counts::{BallotCounts, ComparisonCounts};
use super::deltas::{Change, MatchupDelta, MoveUse, SideDelta};
use super::league::LeagueFindings;
use super::means::SampleMeans;
use super::pairs::Occurrences;
use super::sample::SettledSample;
use super::verdict::{self, Exercise, Verdict, Zone};
use crate::rules::Mechanisms;
use crate::sorting::SortOnce;
use crate::stats::{Interval, Schedule};
use crate::tally::Histogram;

/// An unseen change of length is taken to lie this many actions from the rest.
const LENGTH_REACH: f64 = 10.0;

/// An example is a battle that went differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// This is an index into `Measurement::matchups`.
    pub matchup: usize,
    pub battle: u64,
    pub winner_changed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    pub schedule: Schedule,
    pub verdict: Verdict,
    /// Where some derived policy changed, this is the verdict with NO's policies kept.
    pub frozen_verdict: Option<Verdict>,
    /// This many pairs a matchup would settle an inconclusive verdict.
    pub pairs_needed: Option<u64>,
    pub matchups: Vec<MatchupDelta>,
    /// A ban takes some Pokémon out on one side. Its matchups then count in the others' scores, and in nothing else.
    pub is_roster_changed: bool,
    /// The side with the greatest gain comes first.
    pub sides: Vec<SideDelta>,
    /// These are the shares of battles that went differently at all, and whose winner changed.
    pub differed: f64,
    pub flipped: f64,
    pub example: Option<Example>,
    /// The spread is the standard deviation of the sides' scores, where there are three or more.
    pub spread: Option<Change>,
    pub actions: Change,
    /// Upsets are the share of battles won by their matchup's less likely winner.
    pub upsets: Change,
    pub exhaustion: Change,
    /// The winner's health is in percent of full health.
    pub winner_health: Option<Change>,
    /// These give the share of battles at each value, under NO and under YES.
    pub length_shares: [Vec<(usize, f64)>; 2],
    pub health_shares: [Vec<(usize, f64)>; 2],
    /// The same intervals would have taken this many more battles without shared dice.
    pub battles_saved: u64,
    pub moves: Vec<MoveUse>,
    /// These are found where the comparison is of one roster that is described or sampled.
    pub league: Option<LeagueFindings>,
    pub mechanisms: Mechanisms,
}

fn shares(histogram: &Histogram) -> Vec<(usize, f64)> {
    let total = histogram.count() as f64;
    histogram.iter().map(|(value, weight)| (value, weight as f64 / total)).collect()
}

impl Measurement {
    /// Measures every comparison. That takes seconds for a large roster, so `go_on` is asked before each.
    pub fn all<E>(counts: &BallotCounts, ballot: &Ballot, go_on: &dyn Fn() -> Result<(), E>) -> Result<Vec<Self>, E> {
        let both = counts.comparisons.iter().zip(&ballot.comparisons);
        both.map(|(counts, it)| go_on().map(|()| Self::new(counts, it, ballot))).collect()
    }

    fn new(counts: &ComparisonCounts, Comparison { schedule, scenario_pairs }: &Comparison, ballot: &Ballot) -> Self {
        let (samples, banned): (Vec<_>, Vec<_>) =
            sample_means(counts, scenario_pairs, ballot).into_iter().partition(SampleMeans::is_under_both);
        let (averages, margin, is_roster_changed) =
            (Averages::new(&samples, &banned, schedule), ballot.margin, !banned.is_empty());
        let matchups: Vec<MatchupDelta> = samples.iter().map(|means| means.row(schedule.confidence, margin)).collect();
        let (sides, moves) = (averages.sides(margin), MoveUse::of_each(&counts.uses));
        let sample = ballot.scenario(scenario_pairs[0], 0).lineups.sample();
        let league = sample.filter(|_| scenario_pairs.len() == 1 && !is_roster_changed).map(|sample| {
            let confidence = averages.single_confidence();
            LeagueFindings::new(sample, &averages, &moves, confidence, margin)
        });
        let exercise = samples.iter().map(SampleMeans::exercise).max().unwrap_or(Exercise::None);
        let exercise = if is_roster_changed { Exercise::Met } else { exercise };
        let judge = |of_side: fn(&SideDelta) -> Interval, of_matchup: fn(&MatchupDelta) -> Interval| {
            let zones =
                |deltas: Vec<Interval>| deltas.into_iter().map(|delta| Zone::of(delta, margin)).collect::<Vec<_>>();
            let (sides, matchups) =
                (zones(sides.iter().map(of_side).collect()), zones(matchups.iter().map(of_matchup).collect()));
            // Matchups inside the margin keep the scores there, but only against the same roster.
            let unsettled = sides.iter().filter(|&&zone| is_roster_changed && zone == Zone::Open);
            Verdict::of(&sides, &matchups.iter().chain(unsettled).copied().collect::<Vec<_>>(), exercise)
        };
        let has_shifted_kind = league.iter().flat_map(|it| &it.kinds).any(|kind| kind.zone == Zone::Shifted);
        let verdict =
            if has_shifted_kind { Verdict::Shifts } else { judge(|side| side.delta, |matchup| matchup.delta) };
        // Kinds are not measured with NO's orders kept, so a verdict that may rest on them has no such second reading.
        let has_frozen = !has_shifted_kind && matchups.iter().any(|matchup| matchup.frozen_delta.is_some());
        let open = matchups
            .iter()
            .filter(|matchup| matchup.zone == Zone::Open)
            .map(|matchup| (matchup.delta, matchup.pairs, schedule.confidence.z * matchup.luck.unwrap_or_default()));
        let extra_pairs: f64 =
            samples.iter().map(|means| means.unpaired_pairs(schedule.confidence) - means.pairs as f64).sum();
        Self {
            schedule: schedule.clone(),
            verdict,
            frozen_verdict: has_frozen
                .then(|| judge(|side| side.frozen_delta, |matchup| matchup.frozen_delta.unwrap_or(matchup.delta))),
            pairs_needed: verdict::pairs_needed(open, margin).filter(|_| verdict == Verdict::Inconclusive),
            differed: averages.share(|means| means.differed),
            flipped: averages.share(|means| means.flipped),
            example: example(&matchups),
            spread: if is_roster_changed { None } else { averages.spread(&sides) },
            is_roster_changed,
            actions: averages.change(|means| Some(means.change(means.actions, LENGTH_REACH))).unwrap_or(NO_CHANGE),
            upsets: averages.change(|means| Some(means.upsets())).unwrap_or(NO_CHANGE),
            exhaustion: averages.change(|means| Some(means.change(means.exhaustion, 1.0))).unwrap_or(NO_CHANGE),
            winner_health: averages
                .change(|means| (means.health.1.count > 0).then(|| means.change(means.health, 100.0))),
            length_shares: counts.lengths.each_ref().map(shares),
            health_shares: counts.health.each_ref().map(shares),
            battles_saved: (2.0 * extra_pairs).round().max(0.0) as u64,
            moves,
            league,
            mechanisms: counts.mechanisms,
            matchups,
            sides,
        }
    }

    /// Returns the side whose score moved most, either way.
    pub fn largest_side(&self) -> Option<&SideDelta> {
        self.sides.iter().min_by(|a, b| b.delta.estimate.abs().total_cmp(&a.delta.estimate.abs()))
    }

    pub fn matchups_in(&self, zone: Zone) -> usize {
        self.matchups.iter().filter(|matchup| matchup.zone == zone).count()
    }

    pub fn pairs(&self) -> u64 {
        self.matchups.iter().map(|matchup| matchup.pairs).sum()
    }

    pub fn untouched(&self) -> usize {
        self.matchups.iter().filter(|matchup| matchup.is_untouched).count()
    }

    pub fn policies_changed(&self) -> usize {
        self.matchups.iter().filter(|matchup| matchup.frozen_delta.is_some()).count()
    }
}

/// Lists the matchups in order, without those that are banned under NO and YES alike.
fn sample_means(counts: &ComparisonCounts, scenario_pairs: &[ScenarioPair], ballot: &Ballot) -> Vec<SampleMeans> {
    let means = |settled: &SettledSample| {
        let lineups = [0, 1].map(|side| &ballot.scenario(scenario_pairs[settled.header.scenario_pair], side).lineups);
        let is_under = lineups.map(|it| it.pairing(settled.header.pairing).builds().all(|build| !build.is_banned()));
        SampleMeans::new(settled, lineups[0], is_under)
    };
    let mut samples: Vec<_> = counts.matchups.iter().map(means).filter(|it| it.is_under.contains(&true)).collect();
    samples.order_by_key(|means| means.order);
    samples
}

const NO_CHANGE: Change = Change { no: 0.0, yes: 0.0, delta: Interval { estimate: 0.0, low: 0.0, high: 0.0 } };

/// Picks the first changed battle of the matchup that moved most, by preference one whose winner changed.
fn example(matchups: &[MatchupDelta]) -> Option<Example> {
    let pick = |occurrences: fn(&MatchupDelta) -> Occurrences, winner_changed| {
        let seen = matchups
            .iter()
            .enumerate()
            .filter_map(|(index, matchup)| Some((index, matchup.delta.estimate.abs(), occurrences(matchup).first?)));
        seen.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(matchup, _, battle)| Example { matchup, battle, winner_changed })
    };
    pick(|matchup| matchup.flipped, true).or_else(|| pick(|matchup| matchup.differed, false))
}
