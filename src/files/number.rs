//! This is the one parser of written numbers, for rule values, table cells and counts alike.
//!
//! A `Style` first rewrites its own conventions in the plain grammar, which has `3`, `-0.67`, `1.2E+02` and `2/3`.

use std::str::FromStr;

use crate::ratio::Ratio;

const MAX_DECIMALS: i64 = 4;
const MAX_DENOMINATOR: u128 = 100;
/// Every ratio that is read stays below this, so that products of a few fit in 64 bits.
const RATIO_LIMIT: u128 = 1_000_000_000;
const SPACES_AND_APOSTROPHES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A style is the set of conventions that a number may use beyond the plain grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// People type large counts as `5_000_000`, `5,000,000`, `5M` or `2.5k`.
    Shorthand,
    /// Spreadsheets show `1,200`, `1.200,5`, `1 200`, `'120` or `="120"`.
    Cell(NumberKind),
}

/// The kind of number that a column holds can settle whether a mark parts thousands or decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Whole,
    Any,
}

/// Each message is a clause that follows the text that was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotANumber {
    #[error("is not a number")]
    Malformed,
    #[error("could mean thousands or decimals")]
    Ambiguous,
    #[error("has more than {MAX_DECIMALS} decimals; write a fraction such as \"2/3\" instead")]
    TooFine,
    #[error("needs a denominator from 1 to {MAX_DENOMINATOR}")]
    Denominator,
    #[error("is too large")]
    TooLarge,
}

/// A number keeps its value as written, before the limits of a ratio or a count apply. Its parts saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    is_negative: bool,
    magnitude: Magnitude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Magnitude {
    /// The value is `significand` times ten to `power`, and the significand has no trailing zero.
    Decimal {
        significand: u128,
        power: i64,
        ends_in_point: bool,
    },
    Fraction {
        numerator: u128,
        denominator: u128,
    },
}

impl Number {
    pub fn parse(text: &str, style: Style) -> Result<Self, NotANumber> {
        let plain = match style {
            Style::Plain => text.to_owned(),
            Style::Shorthand => without_shorthand(text.trim())?,
            Style::Cell(kind) => without_formatting(text, kind)?,
        };
        let plain = plain.trim();
        let magnitude = Magnitude::parse(plain.strip_prefix(['-', '−', '+']).unwrap_or(plain))?;
        Ok(Self { is_negative: plain.starts_with(['-', '−']), magnitude })
    }

    pub fn ratio(self) -> Result<Ratio, NotANumber> {
        let (numerator, denominator) = match self.magnitude {
            Magnitude::Decimal { ends_in_point: true, .. } => Err(NotANumber::Malformed),
            Magnitude::Decimal { power, .. } if power < -MAX_DECIMALS => Err(NotANumber::TooFine),
            Magnitude::Decimal { significand, power, .. } => {
                let (numerator, denominator) = (shifted(significand, power), shifted(1, -power));
                if numerator / denominator < RATIO_LIMIT {
                    Ok((numerator, denominator))
                } else {
                    Err(NotANumber::TooLarge)
                }
            }
            Magnitude::Fraction { denominator: RATIO_LIMIT.., .. } => Err(NotANumber::TooLarge),
            Magnitude::Fraction { denominator, .. } if !(1..=MAX_DENOMINATOR).contains(&denominator) => {
                Err(NotANumber::Denominator)
            }
            Magnitude::Fraction { numerator: RATIO_LIMIT.., .. } => Err(NotANumber::TooLarge),
            Magnitude::Fraction { numerator, denominator } => Ok((numerator, denominator)),
        }?;
        Ok(Ratio::new(if self.is_negative { -(numerator as i64) } else { numerator as i64 }, denominator as i64))
    }

    /// Returns the value if it is whole and not negative, and was not written as a fraction.
    pub fn count(self) -> Option<u128> {
        match self.magnitude {
            Magnitude::Decimal { significand, power: power @ 0.., .. } if !self.is_negative => {
                Some(shifted(significand, power))
            }
            _ => None,
        }
    }
}

impl FromStr for Ratio {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        Number::parse(text, Style::Plain)?.ratio()
    }
}

impl Magnitude {
    fn parse(text: &str) -> Result<Self, NotANumber> {
        if let Some((top, bottom)) = text.split_once('/') {
            return Ok(Self::Fraction { numerator: digits(top.trim())?, denominator: digits(bottom.trim())? });
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| NotANumber::Malformed)?;
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (figures, ends_in_point) = (format!("{whole}{decimals}"), mantissa.ends_with('.'));
        if digits(&figures)? == 0 {
            return Ok(Self::Decimal { significand: 0, power: 0, ends_in_point });
        }
        let significant = figures.trim_end_matches('0');
        let power = whole.len() as i64 + i64::from(exponent) - significant.len() as i64;
        Ok(Self::Decimal { significand: digits(significant)?, power, ends_in_point })
    }
}

fn digits(text: &str) -> Result<u128, NotANumber> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotANumber::Malformed);
    }
    Ok(text.parse().unwrap_or(u128::MAX))
}

/// Multiplies by ten to a power, if the power is above 0.
fn shifted(value: u128, power: i64) -> u128 {
    value.saturating_mul(10_u128.saturating_pow(u32::try_from(power.max(0)).unwrap_or(u32::MAX)))
}

/// Drops underscores and grouping commas, and turns a suffix into an exponent.
fn without_shorthand(text: &str) -> Result<String, NotANumber> {
    let text = text.to_ascii_lowercase().replace('_', "");
    let suffixed = |(suffix, exponent)| Some((text.strip_suffix::<char>(suffix)?, exponent));
    let scaled = text.split_once('e').or_else(|| [('k', "3"), ('m', "6"), ('b', "9")].into_iter().find_map(suffixed));
    let (mantissa, exponent) = scaled.unwrap_or((&text, "0"));
    // `1.000` and `1,5M` mean different things in different countries.
    let is_scaled = !exponent.trim_start_matches(['+', '-', '0']).is_empty();
    if mantissa.contains(if is_scaled { ',' } else { '.' }) {
        return Err(NotANumber::Ambiguous);
    }
    if mantissa.split(',').skip(1).any(|group| group.len() != 3) {
        return Err(NotANumber::Malformed);
    }
    Ok(format!("{}e{exponent}", mantissa.replace(',', "")))
}

/// Drops a cell's grouping, and puts a point before its decimals. Text that is no number stays none.
fn without_formatting(cell: &str, kind: NumberKind) -> Result<String, NotANumber> {
    let kept_as_text = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).or(cell.strip_prefix('\''));
    let cell = kept_as_text.unwrap_or(cell).trim();
    let (sign, digits) = cell.split_at(cell.len() - cell.trim_start_matches(['-', '−', '+']).len());
    let Some((mark, before, after)) = last_mark(digits).filter(|_| !digits.contains(['e', 'E'])) else {
        return Ok(format!("{sign}{}", ungrouped(digits, &SPACES_AND_APOSTROPHES).unwrap_or(digits.replace(',', "."))));
    };
    if let Some(thousands) = ungrouped(digits, &[mark]) {
        let cannot_be_decimals = before.contains(mark) || (kind == NumberKind::Whole && after != "000");
        return if cannot_be_decimals { Ok(format!("{sign}{thousands}")) } else { Err(NotANumber::Ambiguous) };
    }
    let whole = ungrouped(before, &[if mark == ',' { '.' } else { ',' }]);
    let whole = whole.or_else(|| ungrouped(before, &SPACES_AND_APOSTROPHES));
    Ok(format!("{sign}{}.{after}", whole.as_deref().unwrap_or(before)))
}

fn last_mark(digits: &str) -> Option<(char, &str, &str)> {
    let (before, after) = digits.rsplit_once([',', '.'])?;
    Some((digits[before.len()..].chars().next()?, before, after))
}

/// The digits alone, if `marks` part them into thousands.
fn ungrouped(digits: &str, marks: &[char]) -> Option<String> {
    let (first, rest) = digits.split_once(marks)?;
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    (leads && rest.split(marks).all(|group| group.len() == 3 && is_digits(group))).then(|| digits.replace(marks, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(text: &str) -> Ratio {
        text.parse().unwrap()
    }

    fn read(cell: &str, kind: NumberKind) -> Option<Ratio> {
        Number::parse(cell, Style::Cell(kind)).and_then(Number::ratio).ok()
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
    fn malformed_numbers_are_refused() {
        for text in ["", "-", ".", "1.", "1e", "e3", "1e1.5", "--1", "1/-2", "1.2.3", "nan", "１"] {
            assert_eq!(text.parse::<Ratio>(), Err(NotANumber::Malformed), "{text}");
        }
        assert_eq!("1/0".parse::<Ratio>(), Err(NotANumber::Denominator));
        assert_eq!("0.66667".parse::<Ratio>(), Err(NotANumber::TooFine));
        assert_eq!("99999999999999999999".parse::<Ratio>(), Err(NotANumber::TooLarge));
    }

    #[test]
    fn every_way_of_showing_a_number_reads_as_that_number() {
        let forms = ["1200", "1,200", "1.200", "1 200", "1\u{a0}200", "1'200", "1,200.00", "1.200,00", "1 200,0"];
        for cell in forms.into_iter().chain(["1.2E+03", "1,2E+03", "1.200E+03", "'1200", "=\"1200\"", "+1200"]) {
            assert_eq!(read(cell, NumberKind::Whole), Some(1200.into()), "{cell}");
        }
        for (cell, number) in [("0,125", "1/8"), ("1.234.000", "1234000"), ("−1,5", "-1.5"), ("1234,500", "1234.5")] {
            assert_eq!(read(cell, NumberKind::Any), number.parse().ok(), "{cell}");
        }
    }

    #[test]
    fn a_mark_that_could_part_thousands_or_decimals_is_not_guessed() {
        for cell in ["1,000", "95.000", "-1,000"] {
            assert_eq!(Number::parse(cell, Style::Cell(NumberKind::Whole)), Err(NotANumber::Ambiguous), "{cell}");
        }
        assert_eq!(Number::parse("1,250", Style::Cell(NumberKind::Any)), Err(NotANumber::Ambiguous));
    }

    #[test]
    fn broken_grouping_is_no_number() {
        for cell in ["1,2,3", "12 34", "1.2.3", "1,20.5", "1 2", "1,200,5", "--5", "5 kg"] {
            assert_eq!(read(cell, NumberKind::Any), None, "{cell}");
        }
    }
}
