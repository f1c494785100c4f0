//! An axis is one `--vary KEY=a,b,c` or `--vary KEY=from..to:step`.

use super::MAX_POINTS;
use crate::error::{Findings, Place, Problem};
use crate::files::{Location, Node};
use crate::ratio::Ratio;
use crate::rules::{Changes, Target, Value};

#[derive(Clone, Debug)]
pub struct Axis {
    /// The name is as it was written, which for a table by type names the type too.
    pub name: String,
    pub target: Target,
    pub steps: Vec<(Value, Changes)>,
}

impl Axis {
    /// Paths are relative to `folder`.
    pub fn read(flag: &str, folder: &Location, findings: &mut Findings) -> Option<Self> {
        Self::read_at(flag, &Place::named(format!("--vary {flag}")), folder, findings)
    }

    pub fn read_at(flag: &str, place: &Place, folder: &Location, findings: &mut Findings) -> Option<Self> {
        let malformed =
            || place.problem("write KEY=a,b,c or KEY=from..to").help("for example --vary sleep.decay=0..20:5");
        let (name, list) = findings.keep(flag.split_once('=').ok_or_else(malformed))?;
        let (name, mut axis) = (name.trim(), None);
        for text in findings.keep(values(list, place))? {
            let errors = findings.error_count();
            let changes = Changes::read([&Node::from_flag(name, &text, place)], folder, findings);
            let one_key = || place.problem(format!("`{name}` is not one rule value"));
            let (target, value) = findings
                .keep(Some(&changes).filter(|_| findings.error_count() == errors)?.only().ok_or_else(one_key))?;
            let value = match value {
                Value::ByType(entries) if name != target.name() => entries.values().next()?.clone(),
                whole => whole,
            };
            let axis: &mut Self = axis.get_or_insert_with(|| Self { name: name.to_owned(), target, steps: Vec::new() });
            if axis.steps.iter().any(|(known, _)| *known == value) {
                findings.error(place.problem(format!("the value {value} comes twice")));
            }
            axis.steps.push((value, changes));
        }
        axis
    }

    /// One cell has many spellings, and a table by type has a value for each type.
    pub fn repeats(&self, other: &Self) -> bool {
        self.name == other.name || (matches!(self.target, Target::Cell(_)) && self.target == other.target)
    }
}

/// Splits at the commas outside brackets and quotes, and spells out each range.
fn values(list: &str, place: &Place) -> Result<Vec<String>, Problem> {
    let (mut depth, mut is_quoted) = (0_i32, false);
    let is_separator = |letter: char| {
        depth += i32::from("[{(".contains(letter)) - i32::from("]})".contains(letter));
        is_quoted ^= letter == '"';
        letter == ',' && depth == 0 && !is_quoted
    };
    let mut values = Vec::new();
    for part in list.split(is_separator).map(str::trim) {
        match part.split_once("..").filter(|(from, _)| from.parse::<Ratio>().is_ok()) {
            Some((from, rest)) => values.extend(range(from, rest, place)?),
            None => values.push(part.to_owned()),
        }
        if values.len() > MAX_POINTS {
            return Err(place.problem(format!("a sweep has at most {MAX_POINTS} points")));
        }
    }
    Ok(values)
}

/// Both ends are included. The default step is the finest decimal place of the two ends.
fn range(from: &str, rest: &str, place: &Place) -> Result<Vec<String>, Problem> {
    let (to, step) = rest
        .trim_start_matches('=')
        .split_once(':')
        .map_or((rest.trim_start_matches('='), None), |(to, step)| (to, Some(step)));
    let number = |text: &str| text.parse::<Ratio>().map_err(|error| place.problem(format!("`{text}` {error}")));
    let decimals = |text: &str| text.split_once('.').map_or(0, |(_, decimals)| decimals.trim().len().min(4) as u32);
    let step = step.map_or(Ok(Ratio::new(1, 10_i64.pow(decimals(from).max(decimals(to))))), number)?;
    let (from, to) = (number(from)?, number(to)?);
    if step <= Ratio::ZERO || to < from {
        return Err(place.problem("a range runs upward, by a step above 0"));
    }
    let steps = (0..=MAX_POINTS as i64).map(|count| from + step * count);
    Ok(steps.take_while(|value| *value <= to).map(|value| value.to_string()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(flag: &str) -> Result<Vec<String>, String> {
        let mut findings = Findings::default();
        let axis = Axis::read(flag, &crate::files::Files::default().working_folder(), &mut findings);
        let (axis, _) = findings.conclude(axis).map_err(|error| error.to_string())?;
        Ok(axis.steps.iter().map(|(value, _)| value.to_string()).collect())
    }

    #[test]
    fn lists_and_ranges_are_spelled_out() {
        assert_eq!(read("sleep.decay=0..20:5").unwrap(), ["0", "5", "10", "15", "20"]);
        assert_eq!(read("sleep.decay=3..5,7.5").unwrap(), ["3", "4", "5", "7.5"]);
        assert_eq!(read("damage.stab_factor=1..1.2").unwrap(), ["1", "1.1", "1.2"]);
        assert_eq!(read("crit.multi_hit=once,per-hit").unwrap(), ["once", "per-hit"]);
        assert_eq!(read("crit.domains=[5,10],[10,20]").unwrap(), ["[5, 10]", "[10, 20]"]);
        assert_eq!(read("arena.damage.fire=1,1.5").unwrap(), ["1", "1.5"]);
        assert_eq!(read("move.\"Giga Drain\".energy=10..12").unwrap(), ["10", "11", "12"]);
        assert_eq!(read("formulas.crit_bonus=min(bap, 3),3").unwrap(), ["min(bap, 3)", "3"]);
    }

    #[test]
    fn a_bad_axis_names_its_cause() {
        for (flag, cause) in [
            ("sleep.decay", "KEY=a,b,c"),
            ("sleep.decoy=1,2", "did you mean `sleep.decay`"),
            ("sleep.decay=90..140:25", "from 0 to 100"),
            ("sleep.decay=9..1", "runs upward"),
            ("sleep.decay=0..100:0.01", "at most 1000"),
            ("sleep.decay=5,5", "comes twice"),
            ("sleep.like=cap,tcod", "not one rule value"),
        ] {
            assert!(read(flag).unwrap_err().contains(cause), "{flag}: {:?}", read(flag));
        }
    }
}
