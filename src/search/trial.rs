//! A trial plays finished networks against each other. Trials share their dice, so their differences are precise.

use std::sync::Arc;

use super::arena::{Arena, Reserves};
use crate::battle::{Stream, Verdict, mix};
use crate::matchup::Matchup;
use crate::network::Network;
use crate::scenario::MAX_SLOTS;
use crate::trainer::searched::{Answer, Asking, Coach, Question, Scratch};

/// Trials grow by this many battles at a time.
const STEP: usize = 32;

/// A lot is the luck with which an order is drawn from a mix. Each has an address, so none shifts when another is skipped.
#[derive(Clone, Copy, Default)]
pub struct Lots {
    stretch: u64,
    /// This many questions have been asked in the stretch.
    pub asked: usize,
}

impl Lots {
    pub fn of(battle: u64, actions: u16) -> Self {
        Self { stretch: mix(battle << 16 | u64::from(actions)), asked: 0 }
    }

    /// Returns the present question's lot, from 0 up to 1.
    pub fn draw(self) -> f32 {
        (mix(self.stretch.wrapping_add(self.asked as u64)) >> 48) as f32 / 65_536.0
    }
}

/// Returns the place at which the running sum of the shares passes `rest`.
#[inline(always)]
pub fn place_in(shares: impl Iterator<Item = f32>, mut rest: f32) -> usize {
    let mut last = 0;
    for (place, share) in shares.enumerate().filter(|&(_, share)| share > 0.0) {
        (rest, last) = (rest - share, place);
        if rest < 0.0 {
            break;
        }
    }
    last
}

/// Picks an answer as a finished strategy does.
pub fn pick(question: &Question, network: &Network, lot: f32, scratch: &mut Scratch) -> usize {
    let mix = question.mix(network, scratch);
    place_in(mix.iter().map(|&share| share as f32), lot * mix.iter().sum::<u32>() as f32)
}

/// Two battles with the same ending went alike in all that matters to a search.
#[derive(Clone, Copy, PartialEq)]
pub struct Ending {
    verdict: Verdict,
    actions: u16,
    reserves: [Reserves; MAX_SLOTS],
}

pub struct Trial<'m> {
    matchup: &'m Matchup,
    /// Each team has its network.
    networks: Vec<Arc<Network>>,
    seed: u64,
    /// This share of the answers is given at random.
    wandering: f32,
    question: Question,
    scratch: Scratch,
    lots: Lots,
    pub endings: Vec<Ending>,
    pub actions: u64,
}

impl<'m> Trial<'m> {
    pub fn new(matchup: &'m Matchup, networks: &[Arc<Network>], seed: u64) -> Self {
        let (networks, question, lots) = (networks.to_vec(), Question::default(), Lots::default());
        Self {
            matchup,
            networks,
            seed,
            wandering: 0.0,
            question,
            scratch: Scratch::default(),
            lots,
            endings: Vec::new(),
            actions: 0,
        }
    }

    pub fn wandering(self, wandering: f32) -> Self {
        Self { wandering, ..self }
    }

    /// Begins a trial on the same dice in which one team has another network.
    pub fn with(&self, team: usize, network: &Arc<Network>) -> Self {
        let mut trial = Self::new(self.matchup, &self.networks, self.seed);
        trial.networks[team] = network.clone();
        trial
    }

    /// Plays on until the trial has this many battles.
    pub fn extend_to(&mut self, arena: &mut dyn Arena, battles: usize) {
        for number in self.endings.len() as u64..battles as u64 {
            arena.begin(Stream::new(self.seed, 0).dice(number), &mut Reserves::default);
            let verdict = loop {
                self.lots = Lots::of(number, arena.actions());
                if let Some(verdict) = arena.play_stretch(self) {
                    break verdict;
                }
            };
            self.endings.push(Ending { verdict, actions: arena.actions(), reserves: arena.reserves() });
            self.actions += u64::from(arena.actions());
        }
    }

    /// Plays this many battles, or fewer if they take more actions than are allowed.
    pub fn sample(mut self, arena: &mut dyn Arena, battles: usize, most_actions: u64) -> Self {
        while self.endings.len() < battles && self.actions < most_actions {
            self.extend_to(arena, self.endings.len() + STEP);
        }
        self
    }

    pub fn scores(&self, team: usize) -> impl Iterator<Item = f32> {
        self.endings.iter().map(move |ending| ending.verdict.score(team, self.networks.len()))
    }

    pub fn mean(&self, team: usize) -> f32 {
        Estimate::of(self.scores(team)).mean
    }

    /// Lists what a team gains over another trial, battle by battle.
    pub fn gains_over(&self, base: &Self, team: usize) -> impl Iterator<Item = f32> {
        self.scores(team).zip(base.scores(team)).map(|(after, before)| after - before)
    }

    /// Plays both trials until a team's gain has this standard error, or this one has played so many actions.
    pub fn measure_gain(
        &mut self,
        base: &mut Self,
        team: usize,
        arena: &mut dyn Arena,
        (error, most_actions): (f32, u64),
    ) -> Estimate {
        loop {
            self.extend_to(arena, self.endings.len() + STEP);
            base.extend_to(arena, self.endings.len());
            let gain = Estimate::of(self.gains_over(base, team));
            if gain.error <= error || self.actions >= most_actions {
                return gain;
            }
        }
    }
}

impl Coach for Trial<'_> {
    fn answer(&mut self, asking: &Asking<'_>) -> Option<Answer> {
        asking.write(&mut self.question);
        let (network, lot) = (&self.networks[usize::from(self.matchup.fighter(asking.user).team)], self.lots.draw());
        let picked = match lot < self.wandering {
            true => (lot / self.wandering * self.question.answers.len() as f32) as usize,
            false => pick(&self.question, network, (lot - self.wandering) / (1.0 - self.wandering), &mut self.scratch),
        };
        self.lots.asked += 1;
        Some(self.question.answers[picked.min(self.question.answers.len() - 1)])
    }
}

/// An estimate is a mean with its standard error.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f32,
    error: f32,
}

impl Estimate {
    pub fn of(values: impl Iterator<Item = f32>) -> Self {
        let add = |(count, sum, squares), value| (count + 1.0, sum + value, squares + value * value);
        let (count, sum, squares) = values.fold((0.0f32, 0.0f32, 0.0f32), add);
        // The 1 allows for a difference that has not been seen yet.
        Self { mean: sum / count, error: (squares - sum * sum / count + 1.0).sqrt() / count }
    }

    pub fn is_clearly_positive(self) -> bool {
        self.mean > 2.0 * self.error
    }
}
