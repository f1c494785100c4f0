//! A solver trains a matchup's strategies by self-play, checks them with best replies, and mends what those find.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::arena::{Arena, with_arena};
use super::course::{Budget, Course, MENDING, OPENING, OUTLASTING, OUTPLAYING, SETTLING};
use super::learner::{Learner, Seat};
use super::shortlists::Shortlists;
use super::trial::Trial;
use super::{Gain, Overseer, Quality};
use crate::matchup::Matchup;
use crate::network::{Descent, Network};
use crate::player::Casting;
use crate::scenario::PlayLevel;

/// The search has dice of its own, the same for every job, so that a job's seed changes only its battles.
const SEED: u64 = u64::from_be_bytes(*b"searches");
/// This many battles tell how a matchup stands.
pub const GLANCE: usize = 128;
const LOPSIDED: f32 = 0.97;
/// A battle of fewer actions than this is solved more finely, since it costs so little.
const USUAL_ACTIONS: f32 = 12.0;
/// A reply starts from this share of the merits that the side's own strategy gives.
const SOFTENING: f32 = 0.3;
/// A reply that gains this many times the tolerance becomes a sparring partner. One that gains this share of the score
/// takes the strategy's place.
const PARTNER_TOLERANCES: f32 = 0.5;
const ADOPTION: f32 = 0.2;
/// One action of a trial counts as this much work.
const TRIAL_WORK: u64 = 4;

#[derive(Serialize, Deserialize)]
pub struct Solution {
    /// Each team of the casting has its network.
    pub networks: Vec<Arc<Network>>,
    pub critic: Arc<Network>,
    pub quality: Quality,
    pub shortlists: Shortlists,
}

impl Solution {
    pub fn bytes(&self) -> usize {
        self.networks.iter().chain([&self.critic]).map(|network| network.bytes()).sum()
    }

    fn greatest_gain(&self) -> f32 {
        self.quality.gains.iter().max().map_or(0.0, |gain| gain.fraction() as f32)
    }
}

/// A reply is a team's best answer to the others' strategies that a fresh search has found.
struct Reply {
    team: usize,
    network: Arc<Network>,
    gain: f32,
}

pub struct Solver<'a> {
    pub matchup: &'a Matchup,
    pub budget: Budget,
    pub overseer: Overseer<'a>,
    /// Equal teams share a pupil, which has the number of the first of them.
    pupil_of: Vec<usize>,
    /// The checks have taken this much work.
    checked: u64,
    seeds: u64,
}

impl<'a> Solver<'a> {
    /// The matchup is that of the casting's own pairing.
    pub fn new(matchup: &'a Matchup, casting: &Casting, level: PlayLevel, overseer: Overseer<'a>) -> Self {
        let (budget, pupil_of) = (Budget::of(level, matchup), casting.first_equals().to_vec());
        Self { matchup, budget, overseer, pupil_of, checked: 0, seeds: SEED }
    }

    /// Searches from nothing, or returns `None` if the overseer stops it.
    pub fn solve(mut self) -> Option<Solution> {
        with_arena(self.matchup, |arena| {
            let mut learner = self.learner(&vec![Arc::default(); self.pupil_of.len()], &Network::default());
            learner.train(arena, &OPENING, self.budget.opening, self.overseer)?;
            self.settle(arena, learner, &SETTLING)
        })
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.seeds += 1;
        self.seeds
    }

    pub fn learner(&mut self, networks: &[Arc<Network>], critic: &Network) -> Learner<'a> {
        let pupils = networks.iter().map(|network| Network::clone(network)).collect();
        let seats = self.pupil_of.iter().copied().map(Seat::Learning).collect();
        Learner::new(self.matchup, pupils, critic.clone(), seats, self.fresh_seed())
    }

    /// Returns each team's network as it stands.
    pub fn networks(&self, learner: &Learner<'_>) -> Vec<Arc<Network>> {
        self.for_each_team(&learner.pupils.iter().map(|pupil| Arc::new(pupil.network.clone())).collect::<Vec<_>>())
    }

    /// Gives each team what the first of its equals has.
    pub fn for_each_team<T: Clone>(&self, of_firsts: &[T]) -> Vec<T> {
        self.pupil_of.iter().map(|&first| of_firsts[first].clone()).collect()
    }

    pub fn distinct_teams(&self) -> Vec<usize> {
        (0..self.pupil_of.len()).filter(|&team| self.pupil_of[team] == team).collect()
    }

    pub fn glance(&mut self, arena: &mut dyn Arena, networks: &[Arc<Network>]) -> Trial<'a> {
        Trial::new(self.matchup, networks, self.fresh_seed()).sample(arena, GLANCE, self.budget.trial)
    }

    /// Returns the gain that is tolerated in battles as long as a trial's.
    pub fn tolerance(&self, trial: &Trial<'_>) -> f32 {
        self.budget.tolerance * (trial.actions as f32 / trial.endings.len() as f32 / USUAL_ACTIONS).min(1.0)
    }

    /// Returns the standard error to which gains are measured, and the actions that this may take.
    pub fn precision(&self, trial: &Trial<'_>) -> (f32, u64) {
        (self.tolerance(trial) / 8.0, self.budget.trial)
    }

    /// Finishes the training, and then mends and checks in turn. The strategies that checked best are the solution.
    pub fn settle(&mut self, arena: &mut dyn Arena, mut learner: Learner<'_>, course: &Course) -> Option<Solution> {
        let (budget, glance) = (self.budget, self.glance(arena, &self.networks(&learner)));
        let is_lopsided = (0..self.pupil_of.len()).any(|team| glance.mean(team) >= LOPSIDED);
        learner.train(
            arena,
            course,
            if is_lopsided { budget.settling_lopsided } else { budget.settling },
            self.overseer,
        )?;
        let mut best: Option<Solution> = None;
        loop {
            let checked_before = self.checked;
            let (solution, tolerance) = self.check(arena, &mut learner)?;
            let is_sound = solution.greatest_gain() <= tolerance;
            best = best.filter(|best| best.greatest_gain() < solution.greatest_gain()).or(Some(solution));
            let after_another = learner.work + budget.mending + 2 * self.checked - checked_before;
            if is_sound || after_another > budget.most {
                return best;
            }
            learner.train(arena, &MENDING, budget.mending, self.overseer)?;
        }
    }

    /// Measures the learner's strategies against best replies, which it then gives the learner to train with.
    fn check(&mut self, arena: &mut dyn Arena, learner: &mut Learner<'_>) -> Option<(Solution, f32)> {
        let (networks, critic) = (self.networks(learner), Arc::new(learner.critic.network().clone()));
        let mut solution =
            Solution { networks, critic, quality: Quality::default(), shortlists: Shortlists::default() };
        let mut base = self.glance(arena, &solution.networks);
        let (tolerance, mut gains) = (self.tolerance(&base), vec![Gain::default(); self.pupil_of.len()]);
        for team in self.distinct_teams() {
            let Some(Reply { team, network, gain }) = self.best_reply(arena, &solution, &mut base, team)? else {
                continue;
            };
            gains[team] = Gain::of(gain);
            if gain > ADOPTION {
                learner.partners.push((team, Seat::Fixed(solution.networks[team].clone())));
                learner.pupils[team] = Descent::steady(Network::clone(&network));
            }
            learner.partners.extend((gain > PARTNER_TOLERANCES * tolerance).then_some((team, Seat::Fixed(network))));
        }
        self.checked += TRIAL_WORK * base.actions;
        solution.quality.gains = self.for_each_team(&gains);
        Some((solution, tolerance))
    }

    /// A team that wins every battle has nothing to gain, and one that is ahead nothing to hold out for.
    fn best_reply(
        &mut self,
        arena: &mut dyn Arena,
        solution: &Solution,
        base: &mut Trial<'a>,
        team: usize,
    ) -> Option<Option<Reply>> {
        let (score, mut best) = (base.mean(team), None::<Reply>);
        let outplaying = (score < 1.0).then(|| (&OUTPLAYING, solution.networks[team].softened(SOFTENING)));
        let outlasting = (score <= 1.0 / self.pupil_of.len() as f32).then(|| (&OUTLASTING, Network::default()));
        for (course, start) in outplaying.into_iter().chain(outlasting) {
            let mut seats: Vec<Seat> = solution.networks.iter().cloned().map(Seat::Fixed).collect();
            seats[team] = Seat::Learning(0);
            let mut learner =
                Learner::new(self.matchup, vec![start], Network::clone(&solution.critic), seats, self.fresh_seed());
            learner.train(arena, course, self.budget.reply, self.overseer)?;
            let network = Arc::new(learner.pupils.remove(0).network);
            let (mut tried, precision) = (base.with(team, &network), self.precision(base));
            let gain = tried.measure_gain(base, team, arena, precision).mean;
            self.checked += learner.work + TRIAL_WORK * tried.actions;
            best = best.filter(|best| best.gain >= gain).or(Some(Reply { team, network, gain }));
        }
        Some(best)
    }
}
