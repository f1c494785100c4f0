//! An entry is an ability, an item, a mark or the standing part of a move: on which hook, if what holds, do what.

use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};

use super::{
    Cause, Conditions, Effect, Hook, Hooks, Mention, Predicate, Recipient, Size, Stages, Standing, Type, Types,
};
use crate::ratio::Ratio;

/// A value is a hook's argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Nothing,
    Number(Ratio),
    Conditions(Conditions),
    Types(Types),
    /// The stats meant are those that are not 0.
    Stats(Stages),
    Causes(EnumSet<Cause>),
    /// Moves of these types take that one.
    Retyping(Types, Type),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub hook: Hook,
    pub value: Value,
    /// A trait is the holder's own, unless this gives it to others.
    pub scope: Recipient,
    pub when: Predicate,
    pub chance: Option<u8>,
    /// These follow an event, or a trait that has worked.
    pub effects: Vec<Effect>,
}

/// Each accessor of the value is for the hooks that take such an argument.
impl Clause {
    /// Says whether the formulas alone take care of the clause.
    pub fn is_of_formulas(&self) -> bool {
        self.hook.role() == super::Role::Formula && self.effects.is_empty()
    }

    pub fn number(&self) -> Ratio {
        if let Value::Number(number) = self.value { number } else { Ratio::ZERO }
    }

    pub fn conditions(&self) -> Conditions {
        if let Value::Conditions(conditions) = self.value { conditions } else { Conditions::empty() }
    }

    pub fn types(&self) -> Types {
        if let Value::Types(types) = self.value { types } else { Types::empty() }
    }

    pub fn stats(&self) -> Stages {
        if let Value::Stats(stats) = self.value { stats } else { Stages::default() }
    }

    pub fn causes(&self) -> EnumSet<Cause> {
        if let Value::Causes(causes) = self.value { causes } else { EnumSet::empty() }
    }
}

#[derive(Debug, EnumSetType, strum::Display, strum::VariantNames, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum EntryFlag {
    /// A move that ignores abilities ignores this one.
    Breakable,
    /// Nothing suppresses or replaces this ability, and no ability keeps this item from working.
    Fixed,
    NoCopy,
    NoTrace,
    NoSwap,
    NoEntrain,
    Berry,
    Gem,
    /// The item does something in the games' battles.
    Acts,
}

/// An owner is whom an item cannot be taken from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    #[default]
    Nobody,
    Species(Mention),
    Anyone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemFacts {
    pub owner: Owner,
    /// These are the power of Fling, and the type and power of Natural Gift.
    pub fling: u16,
    pub gift: Option<(Type, u16)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub name: Arc<str>,
    pub clauses: Vec<Clause>,
    /// The clauses have these hooks among them.
    pub hooks: Hooks,
    pub flags: EnumSet<EntryFlag>,
    pub item: ItemFacts,
    /// The entry was read from these clauses, with their sizes filled in.
    pub notation: Vec<String>,
    pub sizes: Vec<Size>,
    /// This says what the games' entry does that this one does not.
    pub missing: Option<String>,
    pub standing: Standing,
}

impl Entry {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn add(&mut self, clause: Clause) {
        self.hooks |= clause.hook;
        self.clauses.push(clause);
    }

    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.clauses.iter().flat_map(|clause| &clause.effects).copied()
    }
}
