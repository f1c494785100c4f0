//! Species and natures come from the embedded tables.

use std::sync::{Arc, LazyLock};

use super::embedded::Embedded;
use super::{Catalog, Gender, Standing, Stat, Stats, Type, Types};
use crate::error::Problem;
use crate::files::names::Named;
use crate::files::{Column, Row};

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
    /// These are its ordinary abilities, by name.
    pub abilities: Vec<String>,
    pub hidden_ability: Option<String>,
    pub is_legendary: bool,
    /// An extra is a form, a fan's species or one of a later generation, and is no part of the generation's dex.
    pub is_extra: bool,
    /// A league may give a species its full health in points, and moves in the place of the games'.
    pub max_health: Option<u16>,
    pub own_movepool: Arc<[String]>,
    pub standing: Standing,
}

#[rustfmt::skip]
const COLUMNS: &[Column] = &[
    &["species"], &["type1"], &["type2"], &["hp"], &["atk"], &["def"], &["spa"], &["spd"], &["spe"], &["weight"],
    &["gender"], &["evolves"], &["abilities"], &["hidden_ability"], &["legendary"], &["extra"],
];

impl Species {
    /// Overwrites the value of one column, in the games' units.
    pub(super) fn set(&mut self, column: &str, row: Row<'_>) -> Result<(), Problem> {
        match (column, Stats::NAMES.iter().position(|name| *name == column)) {
            (_, Some(stat)) => {
                let Some(base) = row.whole(column, 1..=999)? else { return Ok(()) };
                (self.base.0[stat], self.max_health) = (base, self.max_health.filter(|_| column != "hp"));
            }
            ("type1" | "type2", _) => {
                self.types = read_types(row)?.unwrap_or(self.types);
                let first = row.text("type1").and_then(|cell| Type::find(cell.split('/').next()?));
                self.first_type = first.or(self.first_type);
            }
            ("weight", _) => {
                self.weight = row.number(column, 0..=9999)?.map_or(self.weight, |kg| (kg * 10).round() as u32)
            }
            ("gender", _) => self.gender = row.choice(column)?.or(self.gender),
            ("evolves", _) => self.can_evolve = row.answer(column)?.unwrap_or(self.can_evolve),
            ("abilities", _) if row.raw(column).is_some() => self.abilities = read_names(row.text(column)),
            ("hidden_ability", _) if row.raw(column).is_some() => {
                self.hidden_ability = row.text(column).map(Into::into)
            }
            ("legendary", _) => self.is_legendary = row.answer(column)?.unwrap_or(self.is_legendary),
            ("extra", _) => self.is_extra = row.answer(column)?.unwrap_or(self.is_extra),
            _ => {}
        }
        Ok(())
    }

    fn from_row(row: Row<'_>) -> Result<Self, Problem> {
        let mut species = Self { name: row.require("species")?.into(), ..Self::default() };
        COLUMNS.iter().try_for_each(|column| species.set(column[0], row)).map(|()| species)
    }
}

fn read_names(cell: Option<&str>) -> Vec<String> {
    let names = cell.unwrap_or_default().split(['/', ',', ';', '|', '\n']).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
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
        catalog.insert(line.name, move || {
            let species = TABLE.read(line, Species::from_row);
            Species { is_extra: species.is_extra || line.generation() > Some(generation), ..species }
        });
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
