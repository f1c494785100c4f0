//! A setting is a rule value, together with where it comes from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::dex::Type;
use crate::error::Place;
use crate::files::Source;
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
    File(Arc<Source>),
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

    /// Returns the form for manifests, which a rule file would accept back.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::None => serde_json::Value::Null,
            Self::Switch(switch) => (*switch).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Number(number) => number.to_string().parse().unwrap_or_else(|_| number.to_string().into()),
            Self::Word(word) => word.as_str().into(),
            Self::File(source) => source.place.source.as_ref().into(),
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
            Self::File(source) => f.write_str(&source.place.source),
            Self::List(items) => write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::ByType(entries) => {
                let entries: Vec<String> = entries.iter().map(|(kind, value)| format!("{kind} = {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}
