//! What the rule values settle is worked out once, so a league pays nothing for the steps that it lacks.

use super::node::{Connective, Extreme, Node, Sign};
use crate::ratio::Ratio;

impl Node {
    /// Returns an equal node that is no longer. Its parts must be simple already, and its range known to be safe.
    pub fn simplified(self) -> Self {
        if !matches!(self, Self::Term(_)) && self.parts().iter().all(|part| part.constant().is_some()) {
            return Self::Constant(self.value(&|_| Ratio::ZERO));
        }
        match self {
            Self::Sum(parts) => sum(parts),
            Self::Product(parts) => product(parts),
            Self::Quotient(parts) if parts[1].constant() == Some(Ratio::ONE) => parts[0].clone(),
            Self::Extreme(extreme, parts) => extreme_of(extreme, parts),
            Self::Rounded(_, inner) if inner.is_whole() => *inner,
            Self::If(parts) => choice(*parts),
            Self::Logic(connective, parts) => logic(connective, parts),
            other => other,
        }
    }

    fn is_whole(&self) -> bool {
        match self {
            Self::Constant(value) => value.whole().is_some(),
            Self::Term(term) => term.is_truth(),
            Self::Rounded(..) | Self::Compare(..) | Self::Logic(..) | Self::Not(_) => true,
            Self::Lookup(_, bands) => bands.values.iter().all(|value| value.whole().is_some()),
            Self::Quotient(_) => false,
            _ => self.parts().into_iter().all(Self::is_whole),
        }
    }
}

/// Joins the constants in the first one's place, and drops them if together they change nothing.
fn with_one_constant(
    parts: impl Iterator<Item = Node>,
    neutral: Option<Ratio>,
    join: impl Fn(Ratio, Ratio) -> Ratio,
) -> Vec<Node> {
    let mut kept: Vec<Node> = Vec::new();
    for part in parts {
        match (kept.iter_mut().find(|it| it.constant().is_some()), part.constant()) {
            (Some(Node::Constant(earlier)), Some(later)) => *earlier = join(*earlier, later),
            _ => kept.push(part),
        }
    }
    kept.retain(|part| neutral.is_none() || part.constant() != neutral);
    kept
}

fn alone_or(mut parts: Vec<Node>, several: impl FnOnce(Vec<Node>) -> Node) -> Node {
    if parts.len() == 1 { parts.remove(0) } else { several(parts) }
}

fn sum(parts: Vec<(Sign, Node)>) -> Node {
    let signed = |(sign, part): (Sign, Node)| match part {
        Node::Sum(inner) => {
            inner.into_iter().map(|(own, part)| (if own == sign { Sign::Plus } else { Sign::Minus }, part)).collect()
        }
        Node::Constant(value) if value.is_zero() => Vec::new(),
        Node::Constant(value) if value < Ratio::ZERO => {
            vec![(if sign == Sign::Plus { Sign::Minus } else { Sign::Plus }, Node::Constant(-value))]
        }
        other => vec![(sign, other)],
    };
    let mut parts: Vec<_> = parts.into_iter().flat_map(signed).collect();
    if let [(Sign::Plus, _)] = parts[..] { parts.remove(0).1 } else { Node::Sum(parts) }
}

fn product(parts: Vec<Node>) -> Node {
    if parts.contains(&Node::Constant(Ratio::ZERO)) {
        return Node::Constant(Ratio::ZERO);
    }
    let flat = parts.into_iter().flat_map(|part| if let Node::Product(inner) = part { inner } else { vec![part] });
    alone_or(flat.filter(|part| part.constant() != Some(Ratio::ONE)).collect(), Node::Product)
}

fn extreme_of(extreme: Extreme, parts: Vec<Node>) -> Node {
    let flat = parts.into_iter().flat_map(|part| match part {
        Node::Extreme(same, inner) if same == extreme => inner,
        other => vec![other],
    });
    let parts = with_one_constant(flat, None, |one, other| extreme.of(one, other));
    alone_or(parts, |parts| Node::Extreme(extreme, parts))
}

fn choice([condition, then, otherwise]: [Node; 3]) -> Node {
    match (&condition, then.constant(), otherwise.constant()) {
        _ if then == otherwise => then,
        (Node::Term(_), Some(_), Some(otherwise)) if otherwise.is_zero() => product(vec![then, condition]),
        _ => Node::If(Box::new([condition, then, otherwise])),
    }
}

fn logic(connective: Connective, parts: Vec<Node>) -> Node {
    let (neutral, decisive) = if connective == Connective::And { (1, 0) } else { (0, 1) };
    if parts.contains(&Node::Constant(decisive.into())) {
        return Node::Constant(decisive.into());
    }
    let parts = with_one_constant(parts.into_iter(), Some(neutral.into()), |same, _| same);
    alone_or(parts, |parts| Node::Logic(connective, parts))
}
