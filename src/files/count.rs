//! Large counts are read and shown as people write them.

use std::ops::RangeInclusive;

use super::number::{Number, Style};

/// Reads `5000000`, `5_000_000`, `5,000,000`, `5M`, `2.5k` or `5e6`. The error is a clause that follows the text.
pub fn parse(text: &str, allowed: &RangeInclusive<u64>) -> Result<u64, String> {
    let count = Number::parse(text, Style::Shorthand).ok().and_then(Number::count);
    let count = count.ok_or("is not a whole number such as 5000000, 5_000_000, 5M or 5e6")?;
    let inside = u64::try_from(count).ok().filter(|count| allowed.contains(count));
    inside.ok_or_else(|| format!("must be from {} to {}", grouped(*allowed.start()), grouped(*allowed.end())))
}

/// Writes `1234567` as `1,234,567`.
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
