//! An estimate says roughly what a job will take, before any of it is played.

use super::{Job, Study};
use crate::run::Detail;
use crate::scenario::{PlayLevel, Scenario};
use crate::vote::Vote;

/// These are seconds of one core of the machine in docs/performance.md, for a duel of two six-move sets.
const COMPILING: f64 = 0.0005;
const STRONG_SEARCH: f64 = 0.3;
const THOROUGH_SEARCH: f64 = 2.0;
const LISTED_BATTLE: f64 = 1.5e-6;
const SEARCHED_BATTLE: f64 = 15e-6;
/// Whole movepools take this many times as long to compile, and to search.
const POOL_COMPILING: f64 = 20.0;
const POOL_SEARCH: f64 = 3.5;
/// Each Pokémon past a duel's two adds this many duels' worth.
const TEAM_MEMBER: f64 = 3.0;
/// Adapting a solution to other rules costs this share of a search, since many matchups never meet the change.
const ADAPTING: f64 = 0.5;
/// A vote has some dozens of assumed values to move, and is played again for each.
const SENSITIVITY_TRIALS: f64 = 40.0;
/// These are the bytes of memory and of files for one matchup's result, for its histograms, and for one comparison of it.
const RESULT_BYTES: [f64; 2] = [40.0, 130.0];
const HISTOGRAM_BYTES: [f64; 2] = [17_000.0, 13_000.0];
const COMPARISON_BYTES: [f64; 2] = [1300.0, 200.0];
const ROW_BYTES: f64 = 70.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// A matchup counts once at each point of a sweep or a tuning.
    pub matchups: u64,
    /// These are the seconds of one core. Jobs differ from them by as much as threefold.
    pub seconds: f64,
    /// The job holds this many bytes of memory at its end, and its files have this many.
    pub memory: f64,
    pub files: f64,
}

impl Job {
    pub(crate) fn estimate(&self) -> Estimate {
        let level = self.plan.request().play.unwrap_or_default();
        let of_each = |scenario: &Scenario| (scenario.lineups.count(), Costs::of(scenario, level));
        let of_vote = |vote: &Vote, points: usize| {
            vote.ballot.scenarios.iter().filter_map(|all| Some((of_each(all.first()?), all.len() * points))).collect()
        };
        let (inputs, points): (Vec<_>, usize) = match &self.study {
            Study::Run(input, _) => (vec![(of_each(&input.scenario), 1)], 1),
            Study::Vote(vote, _) => (of_vote(vote, 1), 1),
            Study::Sweep(sweep, _) => {
                let points = sweep.grid_size;
                let of_scenario = || sweep.scenarios().into_iter().map(|it| (of_each(it), points)).collect();
                (sweep.first_vote().map_or_else(of_scenario, |vote| of_vote(vote, points)), points)
            }
            Study::Rank(rank, _) => (vec![((rank.planned_matchups(), Costs::of(&rank.scenario, level)), 1)], 1),
            Study::Tune(tune, _) => (vec![(of_each(&tune.scenario), tune.likely_trials())], tune.likely_trials()),
        };
        let points_counted = if let Study::Sweep(sweep, _) = &self.study { sweep.point_count() } else { 1 };
        let battles = self.most_battles() as f64 * points as f64 / points_counted as f64;
        let matchups: usize = inputs.iter().map(|((matchups, _), _)| matchups).sum();
        let seconds = inputs.iter().map(|&((own, costs), rule_sets)| {
            own as f64 * (costs.preparing(rule_sets) + battles / matchups as f64 * costs.battle)
        });
        let matchups = (matchups as u64).saturating_mul(points as u64);
        let [memory, tables] = self.bytes_a_matchup().map(|bytes| bytes * matchups as f64);
        let rows = if self.has_rows() { battles * ROW_BYTES } else { 0.0 };
        let is_repeated = matches!(&self.study, Study::Vote(vote, _) if vote.has_sensitivity());
        let repeats = if is_repeated { SENSITIVITY_TRIALS } else { 1.0 };
        Estimate { matchups, seconds: seconds.sum::<f64>() * repeats, memory, files: tables + rows }
    }

    fn bytes_a_matchup(&self) -> [f64; 2] {
        let of_vote = |vote: &Vote| COMPARISON_BYTES.map(|bytes| bytes * vote.ballot.comparisons.len() as f64);
        match &self.study {
            Study::Run(input, _) if input.settings.detail == Detail::PerMatchup => HISTOGRAM_BYTES,
            Study::Vote(vote, _) => of_vote(vote),
            Study::Sweep(sweep, _) => sweep.first_vote().map_or(RESULT_BYTES, of_vote),
            _ => RESULT_BYTES,
        }
    }
}

/// These are the seconds that one matchup takes.
#[derive(Clone, Copy)]
struct Costs {
    compiling: f64,
    search: f64,
    battle: f64,
}

impl Costs {
    fn of(scenario: &Scenario, level: PlayLevel) -> Self {
        let has_pools = scenario.lineups.builds().iter().any(|build| build.needs_shortlist());
        let pokemon = if scenario.lineups.count() == 1 { scenario.lineups.pairing(0).builds().count() } else { 2 };
        let size = 1.0 + TEAM_MEMBER * (pokemon - 2) as f64;
        let (search, battle) = match level {
            PlayLevel::Strong if scenario.has_own_player() => (STRONG_SEARCH, SEARCHED_BATTLE),
            PlayLevel::Thorough if scenario.has_own_player() => (THOROUGH_SEARCH, SEARCHED_BATTLE),
            _ => (0.0, LISTED_BATTLE),
        };
        let [compiling, searching] = if has_pools { [POOL_COMPILING, POOL_SEARCH] } else { [1.0; 2] };
        Self { compiling: COMPILING * compiling * size, search: search * searching * size, battle: battle * size }
    }

    fn preparing(self, rule_sets: usize) -> f64 {
        let searches = if rule_sets == 0 { 0.0 } else { 1.0 + ADAPTING * (rule_sets - 1) as f64 };
        self.compiling * rule_sets as f64 + self.search * searches
    }
}
