//! A probe tries several answers to one question on the same dice, and moves their merits toward what they were worth.
//!
//! The step is that of neural replicator dynamics (Hennes and others, 2020): an answer that is seldom given still moves
//! at full speed, so a strategy can come back to it.

use smallvec::SmallVec;

use super::course::Tuning;
use crate::network::{Descent, Merits, Row, softmax};
use crate::trainer::searched::Question;

/// An answer this many halvings below the best is pushed no lower.
const FLOOR: f32 = 9.0;
/// Even an answer that is never given has this weight, against 1 for one that always is.
const LEAST_WEIGHT: f32 = 0.05;
const PULL: f32 = 10.0;

#[derive(Default)]
pub struct Probe {
    /// This many questions came before it in its stretch.
    pub number: usize,
    pub team: usize,
    pub pupil: usize,
    pub question: Question,
    pub shares: Merits,
    /// The battle went on with this answer.
    pub picked: usize,
    /// Each answer that was tried has its place and its worth.
    pub tried: SmallVec<[(usize, f32); 4]>,
    merits: Merits,
    /// Each panel has its hidden layer.
    hidden: Vec<Row>,
}

impl Probe {
    /// Finds the merits and shares that a pupil now gives the answers.
    pub fn weigh(&mut self, pupil: &mut Descent) {
        let Self { question, merits, hidden, shares, .. } = self;
        merits.clear();
        merits.extend_from_slice(&question.priors);
        hidden.clear();
        for panel in &question.panels {
            let (inputs, heads) = question.of_panel(panel);
            pupil.admit(inputs, heads);
            hidden.push(pupil.network.evaluate(inputs, heads, &mut merits[panel.answers.clone()]));
        }
        shares.clear();
        shares.extend_from_slice(merits);
        softmax(shares);
    }

    /// Answers that are often given are tried most, and count most.
    pub fn weight(&self, answer: usize) -> f32 {
        LEAST_WEIGHT + self.shares[answer].sqrt()
    }

    /// The pupil must be as it was, or nearly, when it was weighed.
    pub fn teach(&self, pupil: &mut Descent, tuning: &Tuning) {
        let cooled = |&(answer, worth): &(usize, f32)| {
            (answer, worth - tuning.temperature * (self.merits[answer] - self.question.priors[answer]))
        };
        let mut tried: SmallVec<[(usize, f32); 4]> = self.tried.iter().map(cooled).collect();
        let (mean, best) = (self.mean(&tried), self.merits.iter().copied().fold(f32::MIN, f32::max));
        tried.retain(|&mut (answer, worth)| self.merits[answer] > best - FLOOR || worth > mean);
        if tried.len() < 2 {
            return;
        }
        let (mean, mut pulls) = (self.mean(&tried), SmallVec::<[f32; 32]>::from_elem(0.0, self.merits.len()));
        tried.iter().for_each(|&(answer, worth)| pulls[answer] = PULL * self.weight(answer) * (worth - mean));
        for (panel, hidden) in self.question.panels.iter().zip(&self.hidden) {
            let (inputs, heads) = self.question.of_panel(panel);
            pupil.step(inputs, hidden, heads, &pulls[panel.answers.clone()], tuning.rate);
        }
    }

    fn mean(&self, tried: &[(usize, f32)]) -> f32 {
        let weights = || tried.iter().map(|&(answer, _)| self.weight(answer));
        weights().zip(tried).map(|(weight, (_, worth))| weight * worth).sum::<f32>() / weights().sum::<f32>()
    }
}
