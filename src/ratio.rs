//! Exact fractions, so that no damage figure is off by one through floating point.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Sub};
use std::str::FromStr;

const MAX_DECIMALS: usize = 4;
const MAX_WRITTEN_DENOMINATOR: i64 = 100;
const MAX_WRITTEN_DIGITS: usize = 9;

/// A fraction with a positive denominator. It is reduced only when it would overflow, since battles do this arithmetic.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(from = "(i64, i64)")]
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

    /// The nearest whole number, halves up.
    pub fn round(self) -> i64 {
        (self + Self::HALF).floor()
    }

    pub fn whole(self) -> Option<i64> {
        (self.numerator % self.denominator == 0).then(|| self.floor())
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

/// The least common denominator of some fractions.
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
from_integers!(i8, u8, i16, u16, i32, u32, i64);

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
        let other = other.into();
        self + Self::new(-other.numerator, other.denominator)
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

/// Shows a decimal where that is exact, else a fraction.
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

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotANumber {
    #[error("is not a number")]
    Malformed,
    #[error("has more than {MAX_DECIMALS} decimals; write a fraction such as \"2/3\" instead")]
    TooFine,
    #[error("needs a denominator from 1 to {MAX_WRITTEN_DENOMINATOR}")]
    Denominator,
    #[error("is too large")]
    TooLarge,
}

fn digits(text: &str) -> Result<i64, NotANumber> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotANumber::Malformed);
    }
    if text.trim_start_matches('0').len() > MAX_WRITTEN_DIGITS {
        return Err(NotANumber::TooLarge);
    }
    text.parse().map_err(|_| NotANumber::Malformed)
}

fn unsigned(text: &str) -> Result<Ratio, NotANumber> {
    if let Some((top, bottom)) = text.split_once('/') {
        let denominator = digits(bottom.trim())?;
        if !(1..=MAX_WRITTEN_DENOMINATOR).contains(&denominator) {
            return Err(NotANumber::Denominator);
        }
        return Ok(Ratio::new(digits(top.trim())?, denominator));
    }
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i8>().map_err(|_| NotANumber::Malformed)?),
        None => (text, 0),
    };
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let figures = format!("{whole}{decimals}");
    if mantissa.is_empty() || decimals.is_empty() || !figures.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotANumber::Malformed);
    }
    let significant = figures.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(Ratio::ZERO);
    }
    // The number is its significant figures times ten to this power.
    let power = whole.len() as i64 + i64::from(exponent) - significant.len() as i64;
    if power < -(MAX_DECIMALS as i64) {
        return Err(NotANumber::TooFine);
    }
    if significant.trim_start_matches('0').len() as i64 + power > MAX_WRITTEN_DIGITS as i64 {
        return Err(NotANumber::TooLarge);
    }
    let (figures, scale) =
        (significant.parse().map_err(|_| NotANumber::Malformed)?, 10_i64.pow(power.unsigned_abs() as u32));
    Ok(if power < 0 { Ratio::new(figures, scale) } else { Ratio::new(figures * scale, 1) })
}

/// Reads `3`, `-0.67`, `1.2E+02` or `2/3`.
impl FromStr for Ratio {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let text = text.trim();
        match text.strip_prefix(['-', '−']) {
            Some(rest) => unsigned(rest).map(|ratio| Self::ZERO - ratio),
            None => unsigned(text.strip_prefix('+').unwrap_or(text)),
        }
    }
}

impl From<(i64, i64)> for Ratio {
    fn from((numerator, denominator): (i64, i64)) -> Self {
        Self::new(numerator, denominator)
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
    fn an_exponent_moves_the_point_exactly() {
        for (text, plain) in
            [("1.2E+02", "120"), ("1e3", "1000"), ("6.25e-2", "0.0625"), ("-5E-01", "-0.5"), ("0e99", "0")]
        {
            assert_eq!(ratio(text).to_string(), plain);
        }
        assert_eq!("1e-5".parse::<Ratio>(), Err(NotANumber::TooFine));
        assert_eq!("1e9".parse::<Ratio>(), Err(NotANumber::TooLarge));
    }

    #[test]
    fn rounding_follows_the_number_line_below_zero() {
        let value = ratio("-2.5");
        assert_eq!((value.floor(), value.ceil(), value.round()), (-3, -2, -2));
        assert_eq!(ratio("2.5").round(), 3);
    }

    #[test]
    fn malformed_numbers_are_refused() {
        for text in ["", "-", ".", "1.", "1e", "e3", "1e1.5", "--1", "1/-2", "1.2.3", "nan", "１"] {
            assert_eq!(text.parse::<Ratio>(), Err(NotANumber::Malformed), "{text}");
        }
        assert_eq!("1/0".parse::<Ratio>(), Err(NotANumber::Denominator));
        assert_eq!("0.66667".parse::<Ratio>(), Err(NotANumber::TooFine));
        assert_eq!("99999999999999999999".parse::<Ratio>(), Err(NotANumber::TooLarge));
    }

    #[test]
    fn a_long_product_of_odd_factors_does_not_overflow() {
        let product = (0..12).fold(Ratio::from(100), |product, _| product * ratio("1.0007"));
        assert!((product.to_f64() - 100.0 * 1.0007_f64.powi(12)).abs() < 1e-9);
    }
}
