//! Each field of `Rules` is filled from the setting whose key is the field's path, such as `sleep.decay`.

use std::collections::BTreeMap;

use crate::dex::{CostClass, Type};
use crate::files::names::Named;
use crate::ratio::Ratio;
use crate::rules::{Schema, Setting, Value};

/// A cursor names one key or section among a rule set's settings.
pub struct Cursor<'a> {
    settings: &'a [Setting],
    name: String,
}

impl<'a> Cursor<'a> {
    pub fn root(settings: &'a [Setting]) -> Self {
        Self { settings, name: String::new() }
    }

    pub fn member(&self, field: &str) -> Self {
        let name = if self.name.is_empty() { field.to_owned() } else { format!("{}.{field}", self.name) };
        Self { name, ..*self }
    }

    /// Goes back to the section, for a field whose own fields are keys of that section.
    pub fn flatten(&self) -> Self {
        Self { name: self.name.rsplit_once('.').unwrap_or_default().0.to_owned(), ..*self }
    }

    /// Goes to another key of the section, if the section lacks this one.
    pub fn alias(self, field: &str) -> Self {
        if self.value().is_some() { self } else { self.flatten().member(field) }
    }

    fn value(&self) -> Option<&'a Value> {
        Schema::get().find(&self.name).map(|key| &self.settings[key.0].value)
    }
}

/// A typed section or field can be read from the settings.
pub trait Typed {
    fn read(cursor: &Cursor<'_>) -> Self;
}

/// A field's type is made from one value, or gives `None` where `keys.toml` allows a value that it cannot hold.
pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

impl<T: FromValue> Typed for T {
    fn read(cursor: &Cursor<'_>) -> Self {
        T::from_value(cursor.value().unwrap_or(&Value::None)).unwrap_or_else(|| {
            panic!("keys.toml and `Rules` agree on {}; a test tries every key's limits", cursor.name)
        })
    }
}

/// Declares structs whose fields are rule keys. A field may be marked `#[flatten]` or `#[alias = "key"]`.
///
/// Serde's derives would do the same, but for some 250 fields they are slow to compile.
macro_rules! sections {
    ($(pub struct $name:ident { $($(#[$step:ident $(= $key:literal)?])? pub $field:ident: $type:ty,)* })*) => {$(
        #[derive(Debug)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        impl $crate::rules::sections::typed::Typed for $name {
            fn read(section: &$crate::rules::sections::typed::Cursor<'_>) -> Self {
                Self { $($field: <$type>::read(&section.member(stringify!($field))$(.$step($($key)?))?),)* }
            }
        }
    )*};
}
pub(super) use sections;

/// Declares enums whose variants are the words that a key chooses between.
macro_rules! choices {
    ($($name:ident $body:tt)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantNames, strum::VariantArray)]
        pub enum $name $body

        impl super::typed::FromValue for $name {
            fn from_value(value: &$crate::rules::Value) -> Option<Self> {
                super::typed::variant(value)
            }
        }
    )*};
}
pub(super) use choices;

pub fn variant<T: Named>(value: &Value) -> Option<T> {
    T::find(&String::from_value(value)?)
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl FromValue for $integer {
            fn from_value(value: &Value) -> Option<Self> {
                value.number()?.whole()?.try_into().ok()
            }
        }
    )*};
}
integers!(i8, u8, i16, u16, u32, i64);

impl FromValue for bool {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Switch(switch) = value { Some(*switch) } else { None }
    }
}

impl FromValue for String {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Word(word) = value { Some(word.clone()) } else { None }
    }
}

/// Lowest terms keep the arithmetic of battles small.
impl FromValue for Ratio {
    fn from_value(value: &Value) -> Option<Self> {
        let (numerator, denominator) = value.number()?.lowest_terms();
        Some(Self::new(numerator, denominator))
    }
}

impl FromValue for CostClass {
    fn from_value(value: &Value) -> Option<Self> {
        variant(value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::None = value { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::List(items) = value { items.iter().map(T::from_value).collect() } else { None }
    }
}

impl<T: FromValue, const N: usize> FromValue for [T; N] {
    fn from_value(value: &Value) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}

impl<T: FromValue> FromValue for BTreeMap<Type, T> {
    fn from_value(value: &Value) -> Option<Self> {
        let Value::ByType(entries) = value else { return None };
        entries.iter().map(|(&kind, value)| Some((kind, T::from_value(value)?))).collect()
    }
}
