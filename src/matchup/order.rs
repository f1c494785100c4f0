//! An order is what a trainer tells a Pokémon to do, with its names resolved to numbers.

use super::Id;

macro_rules! list_index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u16);

        impl $name {
            /// The limits on a scenario keep its lists far shorter than this type allows.
            #[inline(always)]
            pub fn at(place: usize) -> Self {
                debug_assert!(place <= u16::MAX.into());
                Self(place as u16)
            }
        }

        impl From<$name> for usize {
            #[inline(always)]
            fn from(index: $name) -> Self {
                index.0.into()
            }
        }
    };
}

list_index! {
    /// A move index is a move's place in `Combatant::moves`.
    MoveIndex
}

list_index! {
    /// A substitution index is a substitution's place in `Combatant::substitutions`.
    SubstitutionIndex
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OrderKind {
    #[default]
    Idle,
    Move,
    Switch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Order {
    pub kind: OrderKind,
    pub index: MoveIndex,
    /// The target is whom a move is aimed at, or who comes in on a switch.
    pub target: Id,
    /// This policy line gave the order. Lines count from 1, substitutions count on after them, and 0 is none.
    pub line: u16,
}

impl Order {
    #[inline(always)]
    pub fn of_move(index: MoveIndex, target: Id) -> Self {
        Self { kind: OrderKind::Move, index, target, line: 0 }
    }

    pub fn switch_to(newcomer: Id) -> Self {
        Self { kind: OrderKind::Switch, target: newcomer, ..Self::default() }
    }
}
