//! A Pokémon is played by a script or by an ordered list of conditions and orders, with any substitutions.

mod display;
mod facts;
mod legality;
mod orders;
mod phrases;
mod read;
mod transplant;

use std::sync::Arc;

pub use facts::{Band, Fact, Gauge, OrderPattern, Subject, Test};
pub use legality::can_combine;
pub use read::{Context, MAX_SCRIPT};

use super::MoveChoice;
use crate::dex::Type;
use crate::files::names::Name;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Play {
    pub policy: Policy,
    pub substitutions: Vec<Substitution>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// The job's level of play says whether a search finds the orders, or the quick player derives them.
    #[default]
    BuiltIn,
    /// The quick player derives a list from each matchup, whatever the job's level.
    Quick,
    /// This policy always takes the attack with the highest expected damage, and is the quick player's yardstick.
    Strongest,
    Random,
    Script(Vec<Order>),
    Listed(Vec<Line>),
}

impl Policy {
    /// Says whether the orders are found for each matchup, and not written down.
    pub fn is_derived(&self) -> bool {
        matches!(self, Self::BuiltIn | Self::Quick | Self::Strongest)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Move(MoveChoice),
    /// A combination is two attacks in one turn, perhaps of a new type.
    Combination(Box<[MoveChoice; 2]>, Option<Type>),
    Switch(Name),
}

impl Command {
    pub fn moves(&self) -> &[MoveChoice] {
        match self {
            Self::Move(choice) => std::slice::from_ref(choice),
            Self::Combination(parts, _) => &**parts,
            Self::Switch(_) => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub command: Command,
    pub target: Option<Name>,
}

impl From<Command> for Order {
    fn from(command: Command) -> Self {
        Self { command, target: None }
    }
}

/// A line gives its order when all the tests of any one alternative are met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub order: Order,
    pub alternatives: Vec<Vec<Test>>,
    /// This is the line as the user wrote it. The quick player's lines are worded when they are shown.
    pub written: Option<Arc<str>>,
}

impl Line {
    pub fn new(order: impl Into<Order>, tests: Vec<Test>) -> Self {
        Self { order: order.into(), alternatives: vec![tests], written: None }
    }

    pub fn is_unconditional(&self) -> bool {
        self.alternatives.iter().any(Vec::is_empty)
    }
}

/// A position is a side's place in the giving of a round's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    First,
    Second,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// An attack substitution fires when a foe has ordered this move for the action.
    FoeOrders(Name),
    /// A chance substitution fires when the user's own move, or its secondary effect, has just succeeded or failed.
    Result { of: Name, effect: bool, succeeds: bool },
    /// A KO substitution fires on any action of the round or a given one.
    Faints(Name, Option<u8>),
}

/// A substitution's orders replace the round's committed ones, from the action of the trigger on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Substitution {
    pub orders: Vec<Order>,
    pub trigger: Trigger,
    pub position: Option<Position>,
    pub against: Option<Name>,
}

impl Substitution {
    /// Only the side that orders first may make an attack substitution.
    pub fn applies_when(&self, position: Position) -> bool {
        self.position.is_none_or(|own| own == position)
            && (position == Position::First || !matches!(self.trigger, Trigger::FoeOrders(_)))
    }
}
