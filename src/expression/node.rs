//! A node is one operation of a bound formula. A truth is the number 1 or 0.

use super::{Reader, Term, TermSet};
use crate::files::names::named_enum;
use crate::ratio::Ratio;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Constant(Ratio),
    Term(Term),
    Sum(Vec<(Sign, Node)>),
    Product(Vec<Node>),
    Quotient(Box<[Node; 2]>),
    Extreme(Extreme, Vec<Node>),
    Rounded(Rounding, Box<Node>),
    /// The parts are the condition, the value where it holds, and the value where it does not.
    If(Box<[Node; 3]>),
    Compare(Relation, Box<[Node; 2]>),
    Logic(Connective, Vec<Node>),
    Not(Box<Node>),
    Lookup(Box<Node>, Box<Bands>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

named_enum! {
    pub enum Extreme { Min, Max }
}

named_enum! {
    pub enum Rounding { Floor, Ceil, Round }
}

named_enum! {
    pub enum Connective { And, Or }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Relation {
    #[strum(serialize = "=")]
    Equal,
    #[strum(serialize = "<>")]
    Unequal,
    #[strum(serialize = "<")]
    Below,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">")]
    Above,
    #[strum(serialize = ">=")]
    AtLeast,
}

/// Each band but the last has an upper bound, and each has a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bands {
    pub bounds: Vec<Ratio>,
    pub values: Vec<Ratio>,
}

impl Bands {
    pub fn value_at(&self, number: Ratio) -> Ratio {
        self.values[self.bounds.iter().take_while(|&&bound| bound < number).count()]
    }
}

impl Sign {
    pub fn of(self, value: Ratio) -> Ratio {
        if self == Self::Plus { value } else { -value }
    }
}

impl Extreme {
    pub fn of(self, one: Ratio, other: Ratio) -> Ratio {
        if self == Self::Min { one.min(other) } else { one.max(other) }
    }
}

impl Rounding {
    pub fn of(self, value: Ratio) -> Ratio {
        Ratio::from(match self {
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => value.round(),
        })
    }
}

impl Relation {
    fn holds(self, one: Ratio, other: Ratio) -> bool {
        let order = one.cmp(&other);
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl Node {
    /// Most nodes are leaves, which then cost no call.
    #[inline(always)]
    pub fn value(&self, read: Reader<'_>) -> Ratio {
        match self {
            Self::Constant(value) => *value,
            Self::Term(term) => term.held(read(*term)),
            _ => self.value_of_parts(read),
        }
    }

    pub fn holds(&self, read: Reader<'_>) -> bool {
        !self.value(read).is_zero()
    }

    fn value_of_parts(&self, read: Reader<'_>) -> Ratio {
        match self {
            Self::Constant(_) | Self::Term(_) => unreachable!("`value` answers for a leaf"),
            Self::Sum(parts) => parts.iter().fold(Ratio::ZERO, |sum, (sign, part)| sum + sign.of(part.value(read))),
            Self::Product(parts) => parts.iter().fold(Ratio::ONE, |product, part| product * part.value(read)),
            Self::Quotient(parts) => parts[0].value(read) * parts[1].value(read).inverse(),
            Self::Extreme(extreme, parts) => {
                parts[1..].iter().fold(parts[0].value(read), |best, part| extreme.of(best, part.value(read)))
            }
            Self::Rounded(rounding, inner) => rounding.of(inner.value(read)),
            Self::If(parts) => parts[if parts[0].holds(read) { 1 } else { 2 }].value(read),
            Self::Compare(relation, parts) => relation.holds(parts[0].value(read), parts[1].value(read)).into(),
            Self::Logic(Connective::And, parts) => parts.iter().all(|part| part.holds(read)).into(),
            Self::Logic(Connective::Or, parts) => parts.iter().any(|part| part.holds(read)).into(),
            Self::Not(inner) => (!inner.holds(read)).into(),
            Self::Lookup(inner, bands) => bands.value_at(inner.value(read)),
        }
    }

    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Constant(_) | Self::Term(_) => Vec::new(),
            Self::Sum(parts) => parts.iter().map(|(_, part)| part).collect(),
            Self::Product(parts) | Self::Extreme(_, parts) | Self::Logic(_, parts) => parts.iter().collect(),
            Self::Quotient(parts) | Self::Compare(_, parts) => parts.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Rounded(_, inner) | Self::Not(inner) | Self::Lookup(inner, _) => vec![inner],
        }
    }

    pub fn reads(&self) -> TermSet {
        if let Self::Term(term) = self { (*term).into() } else { self.parts().into_iter().map(Self::reads).collect() }
    }

    pub fn constant(&self) -> Option<Ratio> {
        if let Self::Constant(value) = self { Some(*value) } else { None }
    }
}
