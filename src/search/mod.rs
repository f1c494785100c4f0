//! The search finds strong play by playing the engine. It is taught no move, ability or rule.
//!
//! Where a Pokémon has many moves, a `scout` first cuts them down to `shortlists`.
//! A `solver` has a `learner` play a matchup against itself in an `arena`, along a `course`. The learner improves its
//! strategies by `probe`s that a `critic` judges. The solver then looks for each side's best reply, and measures it in a
//! `trial`. It can also `adapt` a solution to changed rules. A `Searcher` does all that once for each pair of sets and
//! rules in a job.

mod adapt;
mod arena;
mod cache;
mod course;
mod critic;
mod digest;
mod learner;
mod probe;
mod scout;
mod shortlists;
mod solver;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Arc;

pub use cache::Search;
use cache::{Cache, Key};
pub use digest::Digest;
use serde::{Deserialize, Serialize};
use shortlists::Shortlists;
use solver::{Solution, Solver};

use crate::matchup::{Combatant, Matchup};
use crate::network::Network;
use crate::player::{self, Casting};
use crate::rules::League;
use crate::scenario::policy::Policy;
use crate::scenario::{PlayLevel, Scenario};

/// An overseer is told how many more battles a search has played, and says whether to go on.
#[derive(Clone, Copy)]
pub struct Overseer<'a>(pub &'a dyn Fn(u64) -> bool);

/// This is a share of the score in whole hundredths of a point, which stored counts can compare and keep exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gain(u16);

impl Gain {
    /// A loss counts as no gain.
    fn of(fraction: f32) -> Self {
        Self((fraction.clamp(0.0, 1.0) * 10_000.0 + 0.5) as u16)
    }

    /// Returns the first team's gain and the greatest of the others', as a row of sides a and b has them.
    pub fn of_a_and_b(gains: &[Self]) -> Option<[Self; 2]> {
        Some([*gains.first()?, *gains[1..].iter().max()?])
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 10_000.0
    }
}

/// A quality says how good a search's play is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quality {
    /// A fresh best reply gains this much for each team, while the others keep their strategies.
    pub gains: Vec<Gain>,
    /// Strategies that were adapted to changed rules gain this much under the unchanged ones too.
    pub discovery: Gain,
    /// Some legal order meets the change of rules, whether or not anyone gives it.
    pub is_available: bool,
}

pub struct Prepared {
    pub matchup: Matchup,
    /// A matchup that needed no search has none.
    pub quality: Option<Quality>,
}

impl Prepared {
    /// Returns what each team could still gain. That is known only where all of them play what the search found.
    pub fn gains(&self) -> Vec<Gain> {
        let is_searched = |it: &Combatant| {
            let has_own_substitutions = !it.substitutions.is_empty() && !it.declares_substitutions();
            it.strategy().is_some() && it.replacement.is_none() && !has_own_substitutions
        };
        let are_all_searched = self.matchup.fighters.iter().all(is_searched);
        self.quality.iter().filter(|_| are_all_searched).flat_map(|quality| quality.gains.clone()).collect()
    }
}

/// A subject is one pairing of a scenario.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub scenario: &'a Scenario,
    pub pairing: usize,
    /// The anchor is the same scenario under other rules. Its strategies are kept unless these rules call for others,
    /// so that the two differ by the rules and not by the luck of two searches.
    pub anchor: Option<&'a Scenario>,
}

/// A searcher prepares the matchups of one job. What it finds depends on the sets, the rules and the level alone.
pub struct Searcher {
    pub level: PlayLevel,
    cache: Cache,
}

impl Searcher {
    pub fn new(level: PlayLevel) -> Self {
        Self { level, cache: Cache::default() }
    }

    /// Makes a searcher for a job that comes back to its anchors, as a sweep does at every point.
    pub fn keeping_anchors(level: PlayLevel) -> Self {
        Self { level, cache: Cache::keeping_anchors() }
    }

    /// Compiles a pairing with everyone's orders, or returns `None` if the job was stopped.
    pub fn prepare(&self, subject: Subject<'_>, overseer: Overseer<'_>) -> Option<Prepared> {
        let (league, pairing) = (&subject.scenario.league, subject.scenario.lineups.pairing(subject.pairing));
        if self.level == PlayLevel::Quick || pairing.builds().all(|build| build.play.policy != Policy::BuiltIn) {
            return Some(Prepared { matchup: player::prepare(league, &pairing), quality: None });
        }
        let casting = Casting::of(&pairing);
        let Solution { networks, quality, shortlists, .. } = &*self.solve(&casting, subject, overseer)?;
        let places = || (0..networks.len()).map(|team| casting.place(team));
        let networks: Vec<_> = places().map(|place| Some(networks[place].clone())).collect();
        let quality = Quality { gains: places().map(|place| quality.gains[place]).collect(), ..quality.clone() };
        let matchup = player::prepare_with(league, &shortlists.apply(&pairing, &casting), &networks);
        Some(Prepared { matchup, quality: Some(quality) })
    }

    /// Lists the finished searches that the job may come back to, of those that are under these rules.
    pub fn finished(&self, leagues: &[&Arc<League>]) -> Vec<Search> {
        self.cache.finished(leagues)
    }

    /// Takes in a search that `finished` gave for the same list of rules.
    pub fn restore(&self, search: Search, leagues: &[&Arc<League>]) {
        self.cache.restore(search, leagues);
    }

    fn solve(&self, casting: &Casting, subject: Subject<'_>, overseer: Overseer<'_>) -> Option<Arc<Solution>> {
        let league = &subject.scenario.league;
        let anchor = subject.anchor.filter(|anchor| anchor.league.set.differences(&league.set).next().is_some());
        let anchor = anchor.and_then(|anchor| Some((anchor, same_casting(anchor, casting, subject.pairing)?)));
        let key = Key { rules: league.clone(), anchor: anchor.as_ref().map(|(anchor, _)| anchor.league.clone()) };
        self.cache.get_or_solve(&casting.description, key, || {
            let shortlists = Shortlists::scout(league, casting, overseer)?;
            let Some((anchor, before)) = anchor else {
                let matchup = open_matchup(league, casting, &shortlists);
                return Some(Solution { shortlists, ..Solver::new(&matchup, casting, self.level, overseer).solve()? });
            };
            let found = self.solve(&before, Subject { scenario: anchor, anchor: None, ..subject }, overseer)?;
            let longer = found.shortlists.extended(&shortlists);
            let matchup = open_matchup(league, casting, &longer);
            let solver = Solver::new(&matchup, casting, self.level, overseer);
            solver.adapt(&found, &open_matchup(&anchor.league, &before, &longer), longer)
        })
    }
}

/// Finds the same sets under the anchor's rules. A ban on a species moves them, and a movepool may make them others.
fn same_casting(anchor: &Scenario, casting: &Casting, usual_place: usize) -> Option<Casting> {
    let count = anchor.lineups.count();
    let castings =
        (usual_place..count).chain(0..usual_place.min(count)).map(|it| Casting::of(&anchor.lineups.pairing(it)));
    castings.into_iter().find(|other| other.description == casting.description)
}

/// Compiles a casting with every order that a strategy could give. A coach answers for its empty networks.
fn open_matchup(league: &Arc<League>, casting: &Casting, shortlists: &Shortlists) -> Matchup {
    let pairing = shortlists.apply(&casting.pairing, &Casting::of(&casting.pairing));
    player::prepare_with(league, &pairing, &vec![Some(Arc::<Network>::default()); pairing.team_labels().len()])
}
