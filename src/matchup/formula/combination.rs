//! A combination's power and cost are the league's formulas of those of its halves.

use std::sync::Arc;

use crate::expression::{Formula, Term};
use crate::ratio::Ratio;
use crate::rules::Formulas;

/// A joint has what a combination's formulas go by, as its halves stand when a battle begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joint {
    baps: [Ratio; 2],
    is_same_move: bool,
    price: Option<Arc<Formula>>,
}

impl Joint {
    pub fn new(baps: [Ratio; 2], is_same_move: bool, formulas: &Formulas) -> Self {
        Self { baps, is_same_move, price: formulas.prices.as_ref().map(|prices| prices.combination_energy.clone()) }
    }

    fn value(&self, formula: &Formula, costs: [u16; 2]) -> Ratio {
        formula.value(&|term| match term {
            Term::FirstBap => self.baps[0],
            Term::SecondBap => self.baps[1],
            Term::FirstEnergy => costs[0].into(),
            Term::SecondEnergy => costs[1].into(),
            _ => self.is_same_move.into(),
        })
    }

    /// Returns the factor on each half's power that makes the two add up to the formula's, unless it is 1.
    pub fn share(&self, formulas: &Formulas) -> Option<Ratio> {
        let sum = Some(self.baps[0] + self.baps[1]).filter(|sum| !sum.is_zero())?;
        let whole = self.value(&formulas.combination_power, [0; 2]).within(0, 10_000);
        (whole != sum).then(|| whole / sum)
    }

    pub fn cost(&self, costs: [u16; 2]) -> u16 {
        self.price.as_ref().map_or(0, |price| self.value(price, costs).ceil().clamp(0, u16::MAX.into()) as u16)
    }
}
