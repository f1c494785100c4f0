//! Ratios are exact fractions, so that no damage figure is off by one through floating point.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A ratio is a fraction with a positive denominator. It is reduced only when it would overflow, since battles do this
/// arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    numerator: i64,
    denominator: i64,
}

impl Ratio {
    pub const ZERO: Self = Self::new(0, 1);
    pub const ONE: Self = Self::new(1, 1);
    pub const HALF: Self = Self::new(1, 2);

    pub const fn new(numerator: i64, denominator: i64) -> Self {
        debug_assert!(denominator > 0);
        Self { numerator, denominator }
    }

    pub fn floor(self) -> i64 {
        // Most figures are whole, and a division is slow.
        if self.denominator == 1 { self.numerator } else { self.numerator.div_euclid(self.denominator) }
    }

    pub fn ceil(self) -> i64 {
        -Self::new(-self.numerator, self.denominator).floor()
    }

    /// Rounds to the nearest whole number, with halves going up.
    pub fn round(self) -> i64 {
        (self + Self::HALF).floor()
    }

    pub fn whole(self) -> Option<i64> {
        (self.numerator % self.denominator == 0).then(|| self.floor())
    }

    pub fn is_zero(self) -> bool {
        self.numerator == 0
    }

    /// Returns 1 over this. A ratio so small that its bits have all gone gives 0.
    pub fn inverse(self) -> Self {
        Self::new(self.denominator * self.numerator.signum(), self.numerator.abs().max(1))
    }

    /// Holds the ratio between two whole numbers.
    #[inline]
    pub fn within(self, low: i64, high: i64) -> Self {
        // A numerator in a range around 0 is the usual case, and the ratio is then no further out.
        let is_inside = (low..=high).contains(&self.numerator) && (self.denominator == 1 || low <= 0);
        if is_inside { self } else { self.clamp(low.into(), high.into()) }
    }

    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    pub fn lowest_terms(self) -> (i64, i64) {
        let divisor = gcd(self.numerator.into(), self.denominator.into()) as i64;
        (self.numerator / divisor, self.denominator / divisor)
    }

    fn from_wide(numerator: i128, denominator: i128) -> Self {
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(numerator), Ok(denominator)) => Self { numerator, denominator },
            _ => Self::reduced(numerator, denominator),
        }
    }

    /// Many odd factors at once can outgrow 64 bits even in lowest terms. Their lowest bits then go.
    #[cold]
    fn reduced(numerator: i128, denominator: i128) -> Self {
        let divisor = gcd(numerator, denominator);
        let (numerator, denominator) = (numerator / divisor, denominator / divisor);
        let excess = (128 - (numerator.abs() | denominator).leading_zeros()).saturating_sub(62);
        Self { numerator: (numerator >> excess) as i64, denominator: ((denominator >> excess) as i64).max(1) }
    }

    fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Returns the least common denominator of some fractions.
pub fn common_denominator(ratios: &[Ratio]) -> i64 {
    ratios.iter().fold(1, |common, ratio| {
        let denominator = ratio.lowest_terms().1;
        common / gcd(common.into(), denominator.into()) as i64 * denominator
    })
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Ratio {
            fn from(whole: $integer) -> Self {
                Self::new(whole.into(), 1)
            }
        }
    )*};
}
from_integers!(bool, i8, u8, i16, u16, i32, u32, i64);

impl<T: Into<Ratio>> Add<T> for Ratio {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let ((a, b), (c, d)) = (self.wide(), other.into().wide());
        if b == d { Self::from_wide(a + c, b) } else { Self::from_wide(a * d + c * b, b * d) }
    }
}

impl<T: Into<Ratio>> Sub<T> for Ratio {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self + -other.into()
    }
}

impl Neg for Ratio {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.numerator, self.denominator)
    }
}

impl<T: Into<Ratio>> Mul<T> for Ratio {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let ((a, b), (c, d)) = (self.wide(), other.into().wide());
        Self::from_wide(a * c, b * d)
    }
}

/// The divisor must be above 0, which the ranges of rule values see to.
impl<T: Into<Ratio>> Div<T> for Ratio {
    type Output = Self;

    fn div(self, other: T) -> Self {
        let ((a, b), (c, d)) = (self.wide(), other.into().wide());
        Self::from_wide(a * d, b * c)
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

/// A ratio shows as a decimal where that is exact, and otherwise as a fraction.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = self.lowest_terms();
        if 100_000_000 % denominator == 0 {
            f.pad(&self.to_f64().to_string())
        } else {
            f.pad(&format!("{numerator}/{denominator}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(text: &str) -> Ratio {
        text.parse().unwrap()
    }

    #[test]
    fn decimals_and_fractions_are_exact() {
        assert_eq!((ratio("0.67") * 100).floor(), 67);
        assert_eq!((ratio("2/3") * 9).floor(), 6);
        assert_eq!(ratio("0.1") + ratio("0.2"), ratio("0.3"));
        assert_eq!((ratio("25.75") * ratio("0.67")).to_string(), "17.2525");
        assert_eq!(ratio("4/6").to_string(), "2/3");
    }

    #[test]
    fn rounding_follows_the_number_line_below_zero() {
        let value = ratio("-2.5");
        assert_eq!((value.floor(), value.ceil(), value.round()), (-3, -2, -2));
        assert_eq!(ratio("2.5").round(), 3);
    }

    #[test]
    fn a_long_product_of_odd_factors_does_not_overflow() {
        let product = (0..12).fold(Ratio::from(100), |product, _| product * ratio("1.0007"));
        assert!((product.to_f64() - 100.0 * 1.0007_f64.powi(12)).abs() < 1e-9);
    }
}
