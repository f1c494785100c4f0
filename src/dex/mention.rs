//! A mention is how one entry names a built-in move, ability or species, in two bytes.

use std::sync::LazyLock;

use super::{moves, perks, species};
use crate::error::{Place, Problem};
use crate::files::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention(u16);

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Mentioned {
    Move,
    Ability,
    Species,
}

static NAMES: LazyLock<Vec<(Mentioned, &'static str)>> = LazyLock::new(|| {
    let tables = [
        (Mentioned::Move, &*moves::FACTS),
        (Mentioned::Ability, &*perks::ABILITY_FACTS),
        (Mentioned::Species, &*species::TABLE),
    ];
    tables.into_iter().flat_map(|(kind, table)| table.lines().map(move |line| (kind, line.name))).collect()
});

impl Mention {
    pub fn read(word: &str, kind: Mentioned, place: &Place) -> Result<Self, Problem> {
        let valid = NAMES.iter().filter(|it| it.0 == kind).map(|it| it.1);
        let found = NAMES.iter().position(|it| it.0 == kind && names::same(it.1, word));
        found.map(|place| Self(place as u16)).ok_or_else(|| names::unknown(place, &kind.to_string(), word, valid))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)].1
    }

    /// Says whether a species is the one mentioned, or a form of it.
    pub fn covers(self, species: &str) -> bool {
        species.strip_prefix(self.name()).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }
}
