//! The solver finds a duel's odds without sampling.
//! The engine plays each action for every fall of the dice, and equal states merge.

mod branches;
mod frontier;
mod optimal;
mod solution;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, Range};

pub use branches::Branches;
use frontier::Frontier;
pub use frontier::Odds;
pub use optimal::{Matrix, PerfectPlay, TooLarge};
use rayon::prelude::*;
pub use solution::{End, Solution, mean};

use crate::battle::{Canonicalizer, DuelState, Flow};
use crate::matchup::{Extent, Matchup};
use crate::trainer::Stepper;

pub const DEFAULT_MAX_STATES: u64 = 4_000_000;
pub const DEFAULT_MAX_ERROR: f64 = 1e-9;

/// One thread advances this many states at a time.
/// The size is fixed, so that the order of sums ignores the thread count.
const CHUNK: usize = 1024;
/// The results of this many chunks are held at once.
const CHUNKS_AT_ONCE: usize = 16;
/// Each action may spend this share of what is left of the allowed error.
const PRUNED_SHARE: f64 = 1.0 / 8.0;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// At most this many states may be live after one action.
    pub states: usize,
    /// At most this much probability may be dropped in all.
    pub error: f64,
}

/// This error says where a duel outgrew the limit on live states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooManyStates {
    pub action: u32,
    /// The duel gets as far as this action with this probability.
    pub undecided: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct SolverProgress {
    pub action: u32,
    /// This many of the states before this action have been advanced.
    pub advanced: usize,
    pub states: usize,
}

/// The successors are what some states lead to in one action.
struct Successors {
    live: Frontier,
    ends: Odds<End>,
}

pub struct Solver<'m> {
    matchup: &'m Matchup,
    /// `None` merges only identical states and rolls, which is what tests hold the merging to.
    canonicalizer: Option<Canonicalizer>,
    /// Without this, each side follows its policy.
    perfect_play: Option<&'m PerfectPlay<'m>>,
    limits: Limits,
}

impl<'m> Solver<'m> {
    /// Returns `None` for a matchup that needs the layer of teams, such as one of more than two Pokémon.
    pub fn new(matchup: &'m Matchup, limits: Limits) -> Option<Self> {
        (matchup.extent != Extent::Teams).then(|| Self {
            matchup,
            canonicalizer: Some(Canonicalizer::of(matchup)),
            perfect_play: None,
            limits,
        })
    }

    /// Has the open sides play as they were found to do best.
    pub fn following(self, play: &'m PerfectPlay<'m>) -> Self {
        Self { perfect_play: Some(play), ..self }
    }

    /// Solves the duel on the current rayon pool.
    pub fn solve(&self, mut report: impl FnMut(SolverProgress)) -> Result<Solution, TooManyStates> {
        let battle = &self.matchup.league.rules.battle;
        let longest = u32::from(battle.max_rounds) * u32::from(battle.actions_per_round);
        let (mut solution, mut live, mut action) = (Solution { longest, ..Solution::default() }, self.openings(), 0);
        while !live.is_empty() {
            action += 1;
            let on_chunks = |advanced| report(SolverProgress { action, advanced, states: live.len() });
            let next = self.advance(&live, &mut solution.ends, on_chunks);
            live = next.ok_or_else(|| TooManyStates { action, undecided: live.probability() })?;
            solution.peak_states = solution.peak_states.max(live.len());
            solution.pruned += live.prune((self.limits.error - solution.pruned) * PRUNED_SHARE);
        }
        Ok(solution)
    }

    fn dice(&self) -> Branches {
        if self.canonicalizer.is_some() { Branches::new(self.matchup) } else { Branches::unmerged() }
    }

    #[inline(always)]
    fn keep(&self, state: &mut DuelState, probability: f64, live: &mut Frontier) {
        if let Some(canonicalizer) = &self.canonicalizer {
            canonicalizer.canonicalize(state);
        }
        live.add(state, probability);
    }

    /// Begins a duel. Like `play_action`, it uses the same form of the general engine as a run would.
    fn begin(&self, dice: &mut Branches) -> DuelState {
        match self.matchup.extent {
            Extent::CommonDuel if self.perfect_play.is_none() => Stepper::<false>(self.matchup).begin(dice),
            _ => Stepper::<true>(self.matchup).begin(dice),
        }
    }

    #[inline(always)]
    fn play_action(&self, state: &mut DuelState, dice: &mut Branches) -> Flow {
        match self.matchup.extent {
            Extent::CommonDuel => Stepper::<false>(self.matchup).play_action(state, dice, ()),
            _ => Stepper::<true>(self.matchup).play_action(state, dice, ()),
        }
    }

    fn openings(&self) -> Frontier {
        let mut live = Frontier::default();
        self.dice().follow(|dice| self.keep(&mut self.begin(dice), dice.probability(), &mut live));
        live
    }

    /// Plays one action from every state. Returns `None` if the states outgrow the limit.
    fn advance(&self, live: &Frontier, ends: &mut Odds<End>, mut report: impl FnMut(usize)) -> Option<Frontier> {
        let chunks: Vec<_> = (0..live.len()).step_by(CHUNK).map(|first| first..live.len().min(first + CHUNK)).collect();
        let mut next = Frontier::default();
        for chunks in chunks.chunks(CHUNKS_AT_ONCE) {
            report(chunks[0].start);
            let parts: Option<Vec<_>> = chunks.par_iter().map(|chunk| self.successors(live, chunk.clone())).collect();
            for part in parts? {
                next.absorb(&part.live);
                part.ends.into_iter().for_each(|(end, probability)| *ends.entry(end).or_default() += probability);
                if next.len() > self.limits.states {
                    return None;
                }
            }
        }
        Some(next)
    }

    fn successors(&self, live: &Frontier, chunk: Range<usize>) -> Option<Successors> {
        let (mut next, mut dice) = (Successors { live: Frontier::default(), ends: Odds::default() }, self.dice());
        for (before, reached) in chunk.map(|index| live.get(index)) {
            match self.perfect_play {
                None => {
                    self.follow(&before, reached, &mut dice, &mut next, |state, dice| self.play_action(state, dice))
                }
                Some(play) => play.branches(&before).iter().for_each(|branch| {
                    let step = |state: &mut _, dice: &mut _| play.game.play(state, dice, &branch.picks);
                    self.follow(&branch.state, reached * branch.probability, &mut dice, &mut next, step);
                }),
            }
            if next.live.len() > self.limits.states {
                return None;
            }
        }
        Some(next)
    }

    /// Plays one step for every fall of the dice.
    #[inline(always)]
    fn follow(
        &self,
        before: &DuelState,
        reached: f64,
        dice: &mut Branches,
        next: &mut Successors,
        step: impl Fn(&mut DuelState, &mut Branches) -> Flow,
    ) {
        dice.follow(|dice| {
            let mut state = *before;
            let (flow, probability) = (step(&mut state, dice), reached * dice.probability());
            match flow {
                ControlFlow::Continue(()) => self.keep(&mut state, probability, &mut next.live),
                ControlFlow::Break(outcome) => {
                    *next.ends.entry(End::new(outcome, &state.fighters)).or_default() += probability
                }
            }
        });
    }
}
