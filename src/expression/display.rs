//! A formula is shown as text that reads back as the same formula.

use std::fmt::{Display, Formatter, Result};

use super::node::{Connective, Node, Sign};

/// A node is put in brackets where it binds more loosely than its place asks for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Operand,
}

fn joined(parts: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(separator)
}

impl Node {
    fn binding(&self) -> Binding {
        match self {
            Self::Logic(Connective::Or, _) => Binding::Or,
            Self::Logic(Connective::And, _) => Binding::And,
            Self::Not(_) => Binding::Not,
            Self::Compare(..) => Binding::Comparison,
            Self::Sum(_) => Binding::Sum,
            Self::Product(_) | Self::Quotient(_) => Binding::Product,
            Self::Constant(value) if value.to_string().contains('/') => Binding::Product,
            _ => Binding::Operand,
        }
    }

    fn within(&self, place: Binding) -> String {
        if self.binding() < place { format!("({self})") } else { self.to_string() }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let each = |place| self.parts().into_iter().map(move |part| part.within(place));
        match self {
            Self::Constant(value) => write!(f, "{value}"),
            Self::Term(term) => write!(f, "{term}"),
            Self::Sum(parts) => parts.iter().enumerate().try_for_each(|(place, (sign, part))| {
                let signs = if place == 0 { ["", "-"] } else { [" + ", " - "] };
                write!(f, "{}{}", signs[usize::from(*sign == Sign::Minus)], part.within(Binding::Product))
            }),
            Self::Product(_) => f.write_str(&joined(each(Binding::Product), " * ")),
            Self::Quotient(parts) => {
                write!(f, "{} / {}", parts[0].within(Binding::Product), parts[1].within(Binding::Operand))
            }
            Self::Extreme(extreme, parts) => write!(f, "{extreme}({})", joined(parts, ", ")),
            Self::Rounded(rounding, inner) => write!(f, "{rounding}({inner})"),
            Self::If(parts) => write!(f, "if({})", joined(&**parts, ", ")),
            Self::Compare(relation, _) => f.write_str(&joined(each(Binding::Sum), &format!(" {relation} "))),
            Self::Logic(connective, _) => f.write_str(&joined(each(Binding::Not), &format!(" {connective} "))),
            Self::Not(inner) => write!(f, "not {}", inner.within(Binding::Not)),
            Self::Lookup(inner, bands) => {
                write!(f, "lookup({inner}, [{}], [{}])", joined(&bands.bounds, ", "), joined(&bands.values, ", "))
            }
        }
    }
}
