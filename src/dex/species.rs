//! Species and natures come from the embedded tables, and a league's table may change or add species.

use std::sync::{Arc, LazyLock};

use super::embedded::Embedded;
use super::{Catalog, Gender, Stat, Stats, Type, Types};
use crate::error::{Findings, Problem};
use crate::files::names::{self, Named, named_enum};
use crate::files::{Column, Row, Source};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Species {
    pub name: Arc<str>,
    pub types: Types,
    pub base: Stats,
    /// The weight is in tenths of a kilogram.
    pub weight: u32,
    /// The gender is set where the species has only one.
    pub gender: Option<Gender>,
    pub first_type: Option<Type>,
    pub can_evolve: bool,
}

#[rustfmt::skip]
pub const COLUMNS: &[Column] = &[
    &["species", "name", "pokemon"], &["generation"], &["type1", "type"], &["type2"], &["hp", "health"],
    &["atk", "attack"], &["def", "defence", "defense"], &["spa", "sp atk", "special attack"],
    &["spd", "sp def", "special defence", "special defense"], &["spe", "speed"], &["weight"], &["gender"],
    &["evolves"],
];

named_enum! {
    enum Answer { Yes, No }
}

impl Species {
    /// Overwrites whatever the row gives.
    fn update(&mut self, row: Row<'_>) -> Result<(), Problem> {
        self.types = read_types(row)?.unwrap_or(self.types);
        self.first_type = row.text("type1").and_then(|cell| Type::find(cell.split('/').next()?)).or(self.first_type);
        self.can_evolve = row.choice::<Answer>("evolves")?.map_or(self.can_evolve, |answer| answer == Answer::Yes);
        for (name, stat) in Stats::NAMES.iter().zip(&mut self.base.0) {
            *stat = row.whole(name, 1..=999)?.unwrap_or(*stat);
        }
        self.weight = row.number("weight", 0..=9999)?.map_or(self.weight, |kilograms| (kilograms * 10).round() as u32);
        self.gender = row.choice("gender")?.or(self.gender);
        Ok(())
    }

    fn from_row(row: Row<'_>) -> Result<Self, Problem> {
        for column in ["type1"].iter().chain(&Stats::NAMES) {
            row.require(column)?;
        }
        let mut species = Self { name: row.require("species")?.into(), ..Self::default() };
        species.update(row)?;
        Ok(species)
    }
}

/// A first type replaces both. One cell may hold the two, as in `Grass/Poison`.
fn read_types(row: Row<'_>) -> Result<Option<Types>, Problem> {
    let Some(first) = row.text("type1") else {
        let is_blank = row.raw("type2").is_none() || (row.is_struck_out("type1") && row.is_struck_out("type2"));
        return if is_blank { Ok(None) } else { Err(row.missing("type1")) };
    };
    let names = first.split('/').chain(row.text("type2"));
    let types: Types = names.map(|name| Type::read(name.trim(), "type", row.place)).collect::<Result<_, _>>()?;
    if types.len() > 2 { Err(row.place.problem("a species has at most two types")) } else { Ok(Some(types)) }
}

pub(super) static TABLE: LazyLock<Embedded> =
    LazyLock::new(|| Embedded::new("species.csv", include_str!("../../data/species.csv"), COLUMNS));

pub fn built_in(generation: u8) -> Catalog<Species> {
    let mut catalog = Catalog::new("species");
    for line in TABLE.lines_in_force(generation) {
        catalog.insert(line.name, move || TABLE.read(line, Species::from_row));
        if let Some(spoken) = spoken_name(line.name) {
            catalog.alias(&spoken, line.name);
        }
    }
    let looks = include_str!("../../data/cosmetic-forms.csv").lines().skip(1).filter_map(|line| line.split_once(','));
    looks.for_each(|(form, species)| catalog.alias(form, species));
    catalog
}

/// Gives `Mega Charizard X` for `Charizard-Mega-X`, and `Alolan Raichu` for `Raichu-Alola`.
fn spoken_name(name: &str) -> Option<String> {
    let forms = [
        ("-Mega", "Mega"),
        ("-Alola", "Alolan"),
        ("-Galar", "Galarian"),
        ("-Hisui", "Hisuian"),
        ("-Paldea", "Paldean"),
    ];
    let form = &name[name.find('-')?..];
    let (suffix, prefix) = forms.into_iter().find(|(suffix, _)| form.contains(suffix))?;
    Some(format!("{prefix} {}", name.replace(suffix, "")))
}

impl Catalog<Species> {
    /// Overrides and adds species from a league's table, and counts its rows. A blank cell keeps the built-in value.
    pub fn apply_table(&mut self, source: &Source, findings: &mut Findings) -> usize {
        self.apply_table_with(source, COLUMNS, findings, |catalog, name, row| {
            let species = match catalog.get(name) {
                Some(known) => {
                    let mut species = Species::clone(known);
                    species.update(row)?;
                    species
                }
                None if row.text("type1").is_none() => {
                    return Err(names::unknown(row.place, "species", name, catalog.names()));
                }
                None => Species::from_row(row)?,
            };
            Ok((species.name.clone(), species))
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nature {
    pub plus: Option<Stat>,
    pub minus: Option<Stat>,
}

impl Nature {
    /// Returns 1 for the raised stat, -1 for the lowered one, and 0 for any other.
    pub fn leaning(self, stat: Stat) -> i8 {
        i8::from(self.plus == Some(stat)) - i8::from(self.minus == Some(stat))
    }
}

pub fn natures() -> Catalog<Nature> {
    static TABLE: LazyLock<Embedded> = LazyLock::new(|| {
        Embedded::new("natures.csv", include_str!("../../data/natures.csv"), &[&["nature"], &["plus"], &["minus"]])
    });
    let read = |row: Row<'_>| Ok(Nature { plus: row.choice("plus")?, minus: row.choice("minus")? });
    let mut natures = Catalog::new("nature");
    TABLE.lines().for_each(|line| natures.insert(line.name, move || TABLE.read(line, read)));
    natures
}
