//! A trace follows a formula from its first term outward, as a referee keeps a running figure.

use super::Reader;
use super::node::{Extreme, Node, Rounding, Sign};
use crate::ratio::Ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Set,
    Add(Ratio),
    Times(Ratio),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub label: String,
    pub operation: Operation,
    pub value: Ratio,
}

impl Operation {
    /// Notes a step from one figure to the next, unless it changes nothing, and returns the next.
    fn note(self, label: impl Into<String>, [from, to]: [Ratio; 2], steps: &mut Vec<Step>) -> Ratio {
        steps.extend((from != to).then(|| Step { label: label.into(), operation: self, value: to }));
        to
    }
}

/// Returns the part that the running figure starts from, which is the first that varies, and then the others.
fn lead_and_others(parts: &[Node]) -> (&Node, impl Iterator<Item = &Node>) {
    let lead = parts.iter().position(|part| part.constant().is_none()).unwrap_or(0);
    (&parts[lead], parts[..lead].iter().chain(&parts[lead + 1..]))
}

impl Node {
    /// A step is known by the terms that it reads.
    fn label(&self) -> String {
        let terms: Vec<String> = self.reads().iter().map(|term| term.to_string()).collect();
        if terms.is_empty() { "a constant".to_owned() } else { terms.join(", ") }
    }

    pub fn traced(&self, read: Reader<'_>, steps: &mut Vec<Step>) -> Ratio {
        let value = self.value(read);
        let (lead, label) = match self {
            Self::Sum(parts) if parts[0].0 == Sign::Plus => {
                return parts[1..].iter().fold(parts[0].1.traced(read, steps), |sum, (sign, part)| {
                    let amount = sign.of(part.value(read));
                    Operation::Add(amount).note(part.label(), [sum, sum + amount], steps)
                });
            }
            Self::Product(parts) => {
                let (lead, others) = lead_and_others(parts);
                return others.fold(lead.traced(read, steps), |product, part| {
                    let factor = part.value(read);
                    Operation::Times(factor).note(part.label(), [product, product * factor], steps)
                });
            }
            Self::Quotient(parts) => {
                let (from, factor) = (parts[0].traced(read, steps), parts[1].value(read).inverse());
                return Operation::Times(factor).note(parts[1].label(), [from, value], steps);
            }
            Self::If(parts) => return parts[if parts[0].holds(read) { 1 } else { 2 }].traced(read, steps),
            Self::Extreme(Extreme::Min, parts) => (lead_and_others(parts).0, "the maximum"),
            Self::Extreme(Extreme::Max, parts) => (lead_and_others(parts).0, "the minimum"),
            Self::Rounded(Rounding::Floor, inner) => (&**inner, "rounded down"),
            Self::Rounded(Rounding::Ceil, inner) => (&**inner, "rounded up"),
            Self::Rounded(Rounding::Round, inner) => (&**inner, "rounded"),
            Self::Lookup(inner, _) => (&**inner, "its band's value"),
            _ => {
                steps.push(Step { label: self.label(), operation: Operation::Set, value });
                return value;
            }
        };
        let from = lead.traced(read, steps);
        Operation::Set.note(label, [from, value], steps)
    }
}
