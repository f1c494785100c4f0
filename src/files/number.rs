//! Numbers as spreadsheets show them: `1,200`, `1.200,5`, `1 200`, `1.2E+02`, `'120`, `="120"`.

const SPACES_AND_APOSTROPHES: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// What a column holds, which can settle whether a mark parts thousands or decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Whole,
    Any,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("could mean thousands or decimals")]
pub struct Ambiguous;

/// The cell without grouping, and with a point before its decimals. What is no number stays none.
pub fn plain_number(cell: &str, kind: NumberKind) -> Result<String, Ambiguous> {
    let kept_as_text = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).or(cell.strip_prefix('\''));
    let cell = kept_as_text.unwrap_or(cell).trim();
    let (sign, digits) = cell.split_at(cell.len() - cell.trim_start_matches(['-', '−', '+']).len());
    let Some((mark, before, after)) = last_mark(digits).filter(|_| !digits.contains(['e', 'E'])) else {
        return Ok(format!("{sign}{}", ungrouped(digits, &SPACES_AND_APOSTROPHES).unwrap_or(digits.replace(',', "."))));
    };
    if let Some(thousands) = ungrouped(digits, &[mark]) {
        let cannot_be_decimals = before.contains(mark) || (kind == NumberKind::Whole && after != "000");
        return if cannot_be_decimals { Ok(format!("{sign}{thousands}")) } else { Err(Ambiguous) };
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
    use crate::ratio::Ratio;

    fn read(cell: &str, kind: NumberKind) -> Option<Ratio> {
        plain_number(cell, kind).ok()?.parse().ok()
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
            assert_eq!(plain_number(cell, NumberKind::Whole), Err(Ambiguous), "{cell}");
        }
        assert_eq!(plain_number("1,250", NumberKind::Any), Err(Ambiguous));
    }

    #[test]
    fn broken_grouping_is_no_number() {
        for cell in ["1,2,3", "12 34", "1.2.3", "1,20.5", "1 2", "1,200,5", "--5", "5 kg"] {
            assert_eq!(read(cell, NumberKind::Any), None, "{cell}");
        }
    }
}
