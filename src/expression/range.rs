//! A node's range holds every value that it can take. It proves a formula safe before any battle.

use super::node::{Node, Sign};
use crate::ratio::Ratio;

/// A ratio's numerator has room for a little more than this.
pub const LARGEST: f64 = 1e18;

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub low: Ratio,
    pub high: Ratio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    DivisionByZero,
    Overflow,
}

impl Range {
    const TRUTH: Self = Self { low: Ratio::ZERO, high: Ratio::ONE };

    fn around(values: &[Ratio]) -> Self {
        let widen = |it: Self, &value: &Ratio| Self { low: it.low.min(value), high: it.high.max(value) };
        values.iter().fold(Self { low: values[0], high: values[0] }, widen)
    }

    fn size(self) -> f64 {
        self.low.to_f64().abs().max(self.high.to_f64().abs())
    }

    fn plus(self, other: Self) -> Result<Self, Hazard> {
        fitting(self.size() + other.size()).map(|()| Self { low: self.low + other.low, high: self.high + other.high })
    }

    fn times(self, other: Self) -> Result<Self, Hazard> {
        fitting(self.size() * other.size())?;
        Ok(Self::around(&[self.low * other.low, self.low * other.high, self.high * other.low, self.high * other.high]))
    }

    fn inverse(self) -> Result<Self, Hazard> {
        if self.low <= Ratio::ZERO && Ratio::ZERO <= self.high {
            return Err(Hazard::DivisionByZero);
        }
        Ok(Self::around(&[self.low.inverse(), self.high.inverse()]))
    }

    fn signed(self, sign: Sign) -> Self {
        Self::around(&[sign.of(self.low), sign.of(self.high)])
    }
}

fn fitting(size: f64) -> Result<(), Hazard> {
    if size <= LARGEST { Ok(()) } else { Err(Hazard::Overflow) }
}

impl Node {
    /// Each part is taken to vary alone, and a condition to narrow nothing, so the range errs on the wide side.
    pub fn range(&self) -> Result<Range, Hazard> {
        Ok(match self {
            Self::Constant(value) => Range::around(&[*value]),
            Self::Term(term) => Range { low: term.range().0.into(), high: term.range().1.into() },
            Self::Sum(parts) => {
                let add = |sum: Range, (sign, part): &(Sign, Self)| sum.plus(part.range()?.signed(*sign));
                parts.iter().try_fold(Range::around(&[Ratio::ZERO]), add)?
            }
            Self::Product(parts) => {
                parts.iter().try_fold(Range::around(&[Ratio::ONE]), |product, part| product.times(part.range()?))?
            }
            Self::Quotient(parts) => parts[0].range()?.times(parts[1].range()?.inverse()?)?,
            Self::Extreme(extreme, parts) => parts[1..].iter().try_fold(parts[0].range()?, |best, part| {
                part.range().map(|it| Range { low: extreme.of(best.low, it.low), high: extreme.of(best.high, it.high) })
            })?,
            Self::Rounded(rounding, inner) => {
                inner.range().map(|it| Range { low: rounding.of(it.low), high: rounding.of(it.high) })?
            }
            Self::If(parts) => {
                let (then, otherwise) = (parts[1].range()?, parts[2].range()?);
                Range::around(&[then.low, then.high, otherwise.low, otherwise.high])
            }
            Self::Compare(..) | Self::Logic(..) | Self::Not(_) => Range::TRUTH,
            Self::Lookup(_, bands) => Range::around(&bands.values),
        })
    }
}
