//! Strategies are carried over to changed rules, and give way to others only for a gain that the change has caused.
//!
//! Two searches of one matchup differ by a few points through luck alone. Keeping the strategies takes that out of a
//! comparison of the two rule sets, since both sides then play the same orders on the same dice.

use std::sync::Arc;

use super::arena::{Arena, with_arena};
use super::course::{MENDING, SETTLING};
use super::shortlists::Shortlists;
use super::solver::{GLANCE, Solution, Solver};
use super::trial::{Estimate, Trial};
use super::{Gain, Quality};
use crate::matchup::Matchup;
use crate::network::Network;

/// Battles are compared with these shares of random orders, so that a change to an unused move shows too.
const WANDERING: [f32; 2] = [0.05, 0.5];
/// A change that alters fewer battles than this leaves too little to gain.
const LEAST_DIFFERING: f32 = 0.03;

/// These are the arenas of one casting under the anchor's rules and under the changed ones.
struct Arenas<'a> {
    before: &'a mut dyn Arena,
    after: &'a mut dyn Arena,
    matchup_before: &'a Matchup,
}

impl Solver<'_> {
    /// Solves this matchup from a solution of `before`, or returns `None` if the overseer stops it.
    /// Both matchups have the `shortlists`, which are the anchor's with any moves that these rules bring in.
    pub fn adapt(mut self, anchor: &Solution, matchup_before: &Matchup, shortlists: Shortlists) -> Option<Solution> {
        with_arena(matchup_before, |before| {
            with_arena(self.matchup, |after| {
                self.adapt_in(&mut Arenas { before, after, matchup_before }, anchor, shortlists)
            })
        })
    }

    fn adapt_in(&mut self, arenas: &mut Arenas<'_>, anchor: &Solution, shortlists: Shortlists) -> Option<Solution> {
        let differing = self.differing(arenas, &anchor.networks);
        let is_available = differing > 0.0 || shortlists.had_other_battles_than(&anchor.shortlists);
        let kept = |gains| Solution {
            networks: anchor.networks.clone(),
            critic: anchor.critic.clone(),
            quality: Quality { gains, discovery: Gain::default(), is_available },
            shortlists: anchor.shortlists.clone(),
        };
        if differing < LEAST_DIFFERING {
            return Some(kept(anchor.quality.gains.clone()));
        }
        let mut learner = self.learner(&anchor.networks, &anchor.critic);
        let orders = |matchup: &Matchup| {
            matchup.fighters.iter().map(|it| it.moves.len() + it.substitutions.len()).sum::<usize>()
        };
        let has_new_orders =
            orders(self.matchup) > orders(arenas.matchup_before) || shortlists.has_other_moves_than(&anchor.shortlists);
        let (course, work) =
            if has_new_orders { (&SETTLING, 2 * self.budget.adapting) } else { (&MENDING, self.budget.adapting) };
        learner.train(arenas.after, course, work, self.overseer)?;
        let (gains, is_caused) = self.compare(arenas, &anchor.networks, &self.networks(&learner));
        if !is_caused {
            return Some(kept(gains.into_iter().zip(&anchor.quality.gains).map(|(new, &old)| new.max(old)).collect()));
        }
        let mut solution = self.settle(arenas.after, learner, &MENDING)?;
        solution.quality.discovery = self.discovery(arenas, &anchor.networks, &solution.networks);
        solution.quality.is_available = true;
        Some(Solution { shortlists, ..solution })
    }

    /// Returns the share of battles that end otherwise under the changed rules.
    fn differing(&mut self, arenas: &mut Arenas<'_>, networks: &[Arc<Network>]) -> f32 {
        let share = |wandering| {
            let seed = self.fresh_seed();
            let before = Trial::new(arenas.matchup_before, networks, seed).wandering(wandering);
            let before = before.sample(arenas.before, GLANCE, self.budget.trial);
            let mut after = Trial::new(self.matchup, networks, seed).wandering(wandering);
            after.extend_to(arenas.after, before.endings.len());
            Estimate::of(before.endings.iter().zip(&after.endings).map(|(one, other)| f32::from(one != other))).mean
        };
        WANDERING.map(share).into_iter().fold(0.0, f32::max)
    }

    /// Returns what each team gains by its new network under the changed rules, and whether any gains more than it
    /// would have under the old ones.
    fn compare(&mut self, arenas: &mut Arenas<'_>, old: &[Arc<Network>], new: &[Arc<Network>]) -> (Vec<Gain>, bool) {
        let seed = self.fresh_seed();
        let mut base = Trial::new(self.matchup, old, seed).sample(arenas.after, GLANCE, self.budget.trial);
        let mut base_before = Trial::new(arenas.matchup_before, old, seed);
        let (precision, mut gains, mut is_caused) = (self.precision(&base), vec![Gain::default(); old.len()], false);
        for team in self.distinct_teams() {
            let mut tried = base.with(team, &new[team]);
            let gain = tried.measure_gain(&mut base, team, arenas.after, precision);
            gains[team] = Gain::of(gain.mean);
            if gain.is_clearly_positive() && !is_caused {
                let mut tried_before = base_before.with(team, &new[team]);
                for trial in [&mut base_before, &mut tried_before] {
                    trial.extend_to(arenas.before, tried.endings.len());
                }
                let both = tried.gains_over(&base, team).zip(tried_before.gains_over(&base_before, team));
                is_caused = Estimate::of(both.map(|(after, before)| after - before)).is_clearly_positive();
            }
        }
        (self.for_each_team(&gains), is_caused)
    }

    /// Returns the most that a new network clearly gains under the old rules, which the anchor's search had missed.
    fn discovery(&mut self, arenas: &mut Arenas<'_>, old: &[Arc<Network>], new: &[Arc<Network>]) -> Gain {
        let base = Trial::new(arenas.matchup_before, old, self.fresh_seed());
        let mut base = base.sample(arenas.before, GLANCE, self.budget.trial);
        let precision = self.precision(&base);
        let gain = |team: usize| base.with(team, &new[team]).measure_gain(&mut base, team, arenas.before, precision);
        let clear = self.distinct_teams().into_iter().map(gain).filter(|gain| gain.is_clearly_positive());
        clear.map(|gain| Gain::of(gain.mean)).max().unwrap_or_default()
    }
}
