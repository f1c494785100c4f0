//! Perfect play in a small duel is found by backward induction.
//!
//! A first pass finds every state that any orders can reach, action by action. A second goes back through them, and gives
//! each the first side's score from there on. An action is a matrix game. A round is the best orders of the side that
//! gives them first, against the other's best answer.

mod game;
mod matrix;
mod merging;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

pub use game::{Game, Pick};
pub use matrix::{Equilibrium, Matrix};
use merging::Merger;
use rayon::prelude::*;

use super::{Branches, CHUNKS_AT_ONCE, Frontier, SolverProgress};
use crate::battle::{DuelState, Outcome};
use crate::matchup::{Id, Matchup};
use crate::trainer::Stepper;

/// One thread takes this many states at a time. Each is played for every pair of orders, so a few are enough.
const CHUNK: usize = 64;
/// The scores that are kept may number this many for each state that is allowed.
const SCORES_A_STATE: usize = 32;

/// The duel has more states than are allowed by this action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLarge {
    pub action: u32,
}

/// A layer has the states before one action.
struct Layer {
    states: Frontier,
    /// Each state has one score, or within a round of deferred orders one for each pair of ways to finish it.
    scores: Vec<f64>,
}

pub struct PerfectPlay<'m> {
    pub game: Game<'m>,
    merger: Merger,
    layers: Vec<Layer>,
}

/// A branch is one way in which perfect play goes on from a state, with its probability.
pub struct Branch {
    pub state: DuelState,
    pub picks: [Pick; 2],
    pub probability: f64,
}

fn score(outcome: Outcome) -> f64 {
    outcome.verdict.score(0, 2).into()
}

fn chunks(states: usize) -> Vec<Range<usize>> {
    (0..states).step_by(CHUNK).map(|first| first..states.min(first + CHUNK)).collect()
}

impl<'m> PerfectPlay<'m> {
    /// Solves for the open sides of a duel, on the current rayon pool. Any other side follows its own orders.
    pub fn solve(matchup: &'m Matchup, most_states: usize, report: &dyn Fn(SolverProgress)) -> Result<Self, TooLarge> {
        let mut play = Self { game: Game::new(matchup), merger: Merger::of(matchup), layers: Vec::new() };
        play.find_states(most_states, report)?;
        for action in (0..play.layers.len()).rev() {
            play.layers[action].scores = play.score_layer(action, report);
        }
        Ok(play)
    }

    /// Returns how many states any orders can reach.
    fn states(&self) -> usize {
        self.layers.iter().map(|layer| layer.states.len()).sum()
    }

    fn dice(&self) -> Branches {
        Branches::new(self.game.matchup)
    }

    /// Returns the rows and columns of a state's scores. A duel's place in its round follows from its action.
    fn shape(&self, action: usize) -> [usize; 2] {
        let place = action % usize::from(self.game.matchup.league.rules.battle.actions_per_round);
        if self.game.defers_orders() && place > 0 { self.game.sequences_from(place as u8) } else { [1, 1] }
    }

    fn find_states(&mut self, most: usize, report: &dyn Fn(SolverProgress)) -> Result<(), TooLarge> {
        let mut states = Frontier::default();
        self.dice().follow(|dice| self.keep(Stepper::<true>(self.game.matchup).begin(dice), &mut states));
        let cells = |[rows, columns]: [usize; 2]| rows.saturating_mul(columns);
        let mut scores = if self.game.matchup.commits_rounds { cells(self.game.sequences_from(0)) } else { 0 };
        while !states.is_empty() {
            let action = self.layers.len();
            let too_large = TooLarge { action: action as u32 + 1 };
            scores = scores.saturating_add(states.len().saturating_mul(cells(self.shape(action))));
            let room = most.checked_sub(self.states() + states.len()).filter(|_| scores / SCORES_A_STATE <= most);
            let next = self.advance(action, &states, room.ok_or(too_large)?, report).ok_or(too_large)?;
            self.layers.push(Layer { states: std::mem::replace(&mut states, next), scores: Vec::new() });
        }
        Ok(())
    }

    fn keep(&self, mut state: DuelState, states: &mut Frontier) {
        self.merger.merge(&mut state);
        states.add(&mut state, 0.0);
    }

    /// Returns `None` if the next layer has more states than there is room for.
    fn advance(
        &self,
        action: usize,
        from: &Frontier,
        room: usize,
        report: &dyn Fn(SolverProgress),
    ) -> Option<Frontier> {
        let mut next = Frontier::default();
        for chunks in chunks(from.len()).chunks(CHUNKS_AT_ONCE) {
            report(SolverProgress { action: action as u32 + 1, advanced: chunks[0].start, states: from.len() });
            let parts: Vec<_> = chunks.par_iter().map(|chunk| self.successors(from, chunk.clone())).collect();
            parts.iter().for_each(|part| next.absorb(part));
            if next.len() > room {
                return None;
            }
        }
        Some(next)
    }

    fn successors(&self, from: &Frontier, chunk: Range<usize>) -> Frontier {
        let (mut next, mut dice) = (Frontier::default(), self.dice());
        for (before, _) in chunk.flat_map(|index| self.lead_ins(&from.get(index).0)) {
            let [of_first, of_second] = self.game.picks(&before);
            for picks in of_first.iter().flat_map(|&first| of_second.iter().map(move |&second| [first, second])) {
                dice.follow(|dice| {
                    let mut state = before;
                    if self.game.play(&mut state, dice, &picks).is_continue() {
                        self.keep(state, &mut next);
                    }
                });
            }
        }
        next
    }

    fn lead_ins(&self, before: &DuelState) -> Vec<(DuelState, f64)> {
        let mut found = Vec::new();
        Branches::unmerged().follow(|dice| {
            let mut state = *before;
            self.game.lead_in(&mut state, dice);
            found.push((state, dice.probability()));
        });
        found
    }

    fn score_layer(&self, action: usize, report: &dyn Fn(SolverProgress)) -> Vec<f64> {
        let (states, mut scores) = (&self.layers[action].states, Vec::new());
        let score_chunk = |chunk: &Range<usize>| {
            let mut dice = self.dice();
            chunk.clone().flat_map(|index| self.scores_of(&states.get(index).0, &mut dice)).collect::<Vec<_>>()
        };
        for chunks in chunks(states.len()).chunks(CHUNKS_AT_ONCE) {
            report(SolverProgress { action: action as u32 + 1, advanced: chunks[0].start, states: states.len() });
            scores.extend(chunks.par_iter().map(score_chunk).collect::<Vec<_>>().concat());
        }
        scores
    }

    fn scores_of(&self, before: &DuelState, dice: &mut Branches) -> Vec<f64> {
        let lead_ins = self.lead_ins(before);
        if self.game.defers_orders() && before.place > 0 {
            return self.payoffs(&lead_ins[0].0, dice).0;
        }
        vec![lead_ins.iter().map(|(state, probability)| probability * self.equilibrium(state, dice).value).sum()]
    }

    /// Returns the payoffs of a choice, row by row, and the number of columns.
    ///
    /// With deferred orders each pair of picks fills a block, which has an entry for each pair of ways to go on.
    fn payoffs(&self, before: &DuelState, dice: &mut Branches) -> (Vec<f64>, usize) {
        let ([of_first, of_second], [height, width]) = (self.game.picks(before), self.shape(before.actions.into()));
        let columns = of_second.len() * width;
        let mut payoffs = vec![0.0; of_first.len() * height * columns];
        for (first, rows) in of_first.iter().zip(payoffs.chunks_mut(height * columns)) {
            for (number, second) in of_second.iter().enumerate() {
                let block = self.expected_scores(before, dice, &[*first, *second], height * width);
                for (row, part) in rows.chunks_mut(columns).zip(block.chunks(width)) {
                    row[number * width..][..width].copy_from_slice(part);
                }
            }
        }
        (payoffs, columns)
    }

    fn expected_scores(&self, before: &DuelState, dice: &mut Branches, picks: &[Pick; 2], cells: usize) -> Vec<f64> {
        let mut sums = vec![0.0; cells];
        dice.follow(|dice| {
            let mut state = *before;
            match self.game.play(&mut state, dice, picks) {
                Break(outcome) => sums.iter_mut().for_each(|sum| *sum += dice.probability() * score(outcome)),
                Continue(()) => {
                    self.merger.merge(&mut state);
                    let layer = &self.layers[usize::from(state.actions)];
                    let index = layer.states.find(&state).expect("the first pass has followed every order");
                    let scores = &layer.scores[index * cells..];
                    sums.iter_mut().zip(scores).for_each(|(sum, score)| *sum += dice.probability() * score);
                }
            }
        });
        sums
    }

    fn equilibrium(&self, state: &DuelState, dice: &mut Branches) -> Equilibrium {
        let (payoffs, columns) = self.payoffs(state, dice);
        let matrix = Matrix { payoffs: &payoffs, columns };
        match state.ordering[0] {
            _ if !self.game.defers_orders() => matrix.simultaneous(),
            0 => matrix.rows_first(),
            _ => matrix.columns_first(),
        }
    }

    /// Lists the ways in which perfect play opens the action after this state.
    pub fn branches(&self, before: &DuelState) -> Vec<Branch> {
        let mut branches = Vec::new();
        for (state, reached) in self.lead_ins(before) {
            let [of_first, of_second] = self.mixes(&state);
            for (&(first, one), &(second, other)) in
                of_first.iter().flat_map(|it| of_second.iter().map(move |to| (it, to)))
            {
                branches.push(Branch { state, picks: [first, second], probability: reached * one * other });
            }
        }
        branches
    }

    /// Real play commits each round whole, so within one there is nothing left to choose.
    fn mixes(&self, state: &DuelState) -> [Vec<(Pick, f64)>; 2] {
        if self.game.matchup.commits_rounds && state.place > 0 {
            return [(); 2].map(|()| vec![(Pick::default(), 1.0)]);
        }
        let (mixes, picks) = (self.equilibrium(state, &mut self.dice()).mixes, self.game.picks(state));
        [Id(0), Id(1)].map(|who| {
            let pick = |number| match self.game.defers_orders() {
                true => self.game.sequence(who, number),
                false => picks[who.index()][number],
            };
            mixes[who.index()].iter().map(|&(number, share)| (pick(number), share)).collect()
        })
    }
}
