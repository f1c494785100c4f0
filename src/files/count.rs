//! Large counts as people write them.

use std::ops::RangeInclusive;

/// Reads `5000000`, `5_000_000`, `5,000,000`, `5M`, `2.5k` or `5e6`. The error is a clause that follows the text.
pub fn parse(text: &str, allowed: &RangeInclusive<u64>) -> Result<u64, String> {
    let count = read(text.trim()).ok_or("is not a whole number such as 5000000, 5_000_000, 5M or 5e6")?;
    let inside = u64::try_from(count).ok().filter(|count| allowed.contains(count));
    inside.ok_or_else(|| format!("must be from {} to {}", grouped(*allowed.start()), grouped(*allowed.end())))
}

fn read(text: &str) -> Option<u128> {
    let text = text.to_ascii_lowercase().replace('_', "");
    let (mantissa, exponent) = match text.split_once('e') {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<u8>().ok()?.into()),
        None => [('k', 3), ('m', 6), ('b', 9)]
            .into_iter()
            .find_map(|(suffix, exponent): (char, u32)| Some((text.strip_suffix(suffix)?, exponent)))
            .unwrap_or((&text, 0)),
    };
    // `1.000` and `1,5M` mean different things in different countries.
    if (exponent == 0 && mantissa.contains('.')) || (exponent > 0 && mantissa.contains(',')) {
        return None;
    }
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let digits = format!("{}{decimals}", ungrouped(whole)?);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let zeros = exponent.checked_sub(u32::try_from(decimals.len()).ok()?)?;
    Some(digits.parse().unwrap_or(u128::MAX).saturating_mul(10_u128.saturating_pow(zeros)))
}

fn ungrouped(text: &str) -> Option<String> {
    text.split(',').skip(1).all(|group| group.len() == 3).then(|| text.replace(',', ""))
}

/// `1234567` as `1,234,567`.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_five_million_is_read() {
        for text in ["5000000", "5_000_000", "5,000,000", "5M", "5m", "5e6", "5000k", "0.005B", "0.5e7", "5.0e6"] {
            assert_eq!(parse(text, &(1..=u64::MAX)), Ok(5_000_000), "{text}");
        }
    }

    #[test]
    fn fractions_negatives_and_ambiguous_forms_are_refused() {
        for text in
            ["", "M", "e6", "-5", "1.5", "1.000", "1,5M", "1,50", "1.2345k", "5e-1", "0", "1e99", "1e999", "five"]
        {
            assert!(parse(text, &(1..=u64::MAX)).is_err(), "{text}");
        }
    }
}
