//! Gradient descent moves a network's outputs. Each row has its own step size, as in AdaGrad (Duchi and others, 2011),
//! so a feature that is seldom met learns from each meeting.

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::vector::{Vector, WIDTH};
use super::*;

/// New rows start at random within these of 0. Features do so only until the first step: random rows tell the hidden
/// units apart, and once they are, a new feature should start without any effect.
const FEATURE_SPREAD: f32 = 0.3;
const HEAD_SPREAD: f32 = 0.05;
/// A row's sum of squared gradients starts here if it is new or is to move freely, and else higher.
const FREE_SUM: f32 = 0.1;
const STEADY_SUM: f32 = 3.0;
const FADING: f32 = 0.999;
/// These keep every number clear of those so small that processors slow down on them.
const LEAST_PULL: f32 = 1e-5;
const LEAST_SQUARE: f32 = 1e-9;

pub struct Descent {
    pub network: Network,
    /// Each row has a fading sum of its squared gradients.
    of_features: Vec<f32>,
    of_heads: Vec<f32>,
    random: Pcg64Mcg,
    spread: f32,
}

impl Descent {
    pub fn new(network: Network) -> Self {
        Self::from_sum(network, FREE_SUM)
    }

    /// Begins with small steps, which keep what the network has learnt.
    pub fn steady(network: Network) -> Self {
        Self::from_sum(network, STEADY_SUM)
    }

    fn from_sum(network: Network, sum: f32) -> Self {
        let [of_features, of_heads] = [&network.features, &network.heads].map(|table| vec![sum; table.rows.len()]);
        let spread = if network == Network::default() { FEATURE_SPREAD } else { 0.0 };
        Self { network, of_features, of_heads, random: Pcg64Mcg::new(1), spread }
    }

    fn random_row(&mut self, spread: f32) -> Row {
        let mut entry = |_| spread * f32::from(self.random.random::<i16>()) / 32_768.0;
        Row(Row::ZERO.0.map(|part| part.map(&mut entry)))
    }

    /// Gives a row to each of these that has none.
    #[inline(always)]
    pub fn admit(&mut self, inputs: &[Input], heads: &[Head]) {
        for input in inputs {
            if self.network.features.place(input.feature.0) == 0 {
                let row = self.random_row(self.spread);
                self.network.features.add(input.feature.0, row);
                self.of_features.resize(self.network.features.rows.len(), FREE_SUM);
            }
        }
        for head in heads {
            if !self.network.knows(*head) {
                let row = self.random_row(HEAD_SPREAD);
                self.network.heads.add(head.0, row);
                self.of_heads.resize(self.network.heads.rows.len(), FREE_SUM);
            }
        }
    }

    /// Raises each head's output in proportion to its pull, for the inputs that gave this hidden layer.
    pub fn step(&mut self, inputs: &[Input], hidden: &Row, heads: &[Head], pulls: &[f32], rate: f32) {
        self.spread = 0.0;
        let Network { features, heads: outputs } = &mut self.network;
        dispatch!(Level::new(), simd => {
            let (hidden, mut back) = (Vector::load(simd, hidden), Vector::load(simd, &Row::ZERO));
            let size = hidden.dot(hidden) / WIDTH as f32;
            for (head, &pull) in heads.iter().zip(pulls) {
                let place = outputs.place(head.0);
                if place != 0 && pull.abs() > LEAST_PULL {
                    let (row, sum) = (Vector::load(simd, &outputs.rows[place]), &mut self.of_heads[place]);
                    back = back.plus(row.times(pull));
                    *sum = *sum * FADING + pull * pull * size + LEAST_SQUARE;
                    outputs.rows[place] = row.plus(hidden.times(rate * pull / sum.sqrt())).to_row();
                }
            }
            let back = back.gated_by(hidden);
            let size = back.dot(back) / WIDTH as f32;
            for input in inputs {
                let place = features.place(input.feature.0);
                if place != 0 {
                    let (row, sum) = (Vector::load(simd, &features.rows[place]), &mut self.of_features[place]);
                    *sum = *sum * FADING + input.value * input.value * size + LEAST_SQUARE;
                    features.rows[place] = row.plus(back.times(rate * input.value / sum.sqrt())).to_row();
                }
            }
        });
    }
}
