//! A setting is a rule value, together with where it comes from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Key, Kind};
use crate::dex::{CellChange, Layer, Type};
use crate::error::Place;
use crate::expression::Expression;
use crate::files::names::named_enum;
use crate::ratio::Ratio;

named_enum! {
    pub enum Origin {
        /// The value is in the league's text.
        Stated,
        /// The value is from the league's other published tables.
        League,
        Assumed,
        /// The user set the value without naming an origin.
        Custom,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Switch(bool),
    Whole(i64),
    Number(Ratio),
    Word(String),
    Formula(Arc<Expression>),
    /// Tables and single cells are laid over the games' data in this order.
    Layers(Vec<Layer>),
    List(Vec<Value>),
    ByType(BTreeMap<Type, Value>),
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub value: Value,
    pub origin: Origin,
    pub place: Place,
}

impl Value {
    pub fn number(&self) -> Option<Ratio> {
        match self {
            Self::Whole(whole) => Some((*whole).into()),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    pub fn layers(&self) -> &[Layer] {
        if let Self::Layers(layers) = self { layers } else { &[] }
    }

    /// Returns the change of one cell, if that is all that this is.
    pub fn cell(&self) -> Option<&CellChange> {
        if let [Layer::Cell(cell)] = self.layers() { Some(cell) } else { None }
    }

    /// Returns what a key holds once this is set over its earlier value. Tables, bans and entries by type add to the
    /// earlier ones, and an empty value clears them.
    pub(super) fn over(self, earlier: &Self, key: &Key) -> Self {
        match (earlier, self) {
            (Self::ByType(earlier), Self::ByType(later)) if !later.is_empty() => {
                Self::ByType(earlier.clone().into_iter().chain(later).collect())
            }
            (Self::Layers(earlier), Self::Layers(later)) => Self::Layers([&earlier[..], &later].concat()),
            (Self::List(earlier), Self::List(later)) if matches!(key.kind, Kind::Bans(_)) && !later.is_empty() => {
                Self::List([&earlier[..], &later].concat())
            }
            (_, later) => later,
        }
    }

    /// Returns the form for manifests. A rule file would accept it back, but for tables.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::None => serde_json::Value::Null,
            Self::Switch(switch) => (*switch).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Number(number) => number.to_string().parse().unwrap_or_else(|_| number.to_string().into()),
            Self::Word(word) => word.as_str().into(),
            Self::Formula(expression) => expression.text().into(),
            Self::Layers(layers) if layers.len() == 1 => layers[0].to_string().into(),
            Self::Layers(layers) => layers.iter().map(Layer::to_string).collect(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::ByType(entries) => entries.iter().map(|(kind, value)| (kind.to_string(), value.to_json())).collect(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Switch(switch) => write!(f, "{switch}"),
            Self::Whole(whole) => write!(f, "{whole}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Word(word) => f.write_str(word),
            Self::Formula(expression) => f.write_str(expression.text()),
            Self::Layers(layers) => f.write_str(&layers.iter().map(Layer::to_string).collect::<Vec<_>>().join("; ")),
            Self::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::ByType(entries) => {
                let entries: Vec<String> = entries.iter().map(|(kind, value)| format!("{kind} = {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}
