//! Abilities and held items are perks. Each comes from the generated facts and its row of effects.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::embedded::{Embedded, Line};
use super::mention::Mentioned;
use super::notation::Notation;
use super::{Catalog, Entry, EntryFlag, ItemFacts, Mention, Overrides, Owner, Table};
use crate::error::Problem;
use crate::files::names::Named;
use crate::files::{Column, Row};

#[rustfmt::skip]
const BUILT_IN_COLUMNS: &[Column] = &[
    &["name"], &["generation"], &["effects"], &["missing"], &["flags"], &["owner"], &["fling"], &["gift_type"],
    &["gift_power"],
];

macro_rules! table {
    ($file:literal) => {
        LazyLock::new(|| Embedded::new($file, include_str!(concat!("../../data/", $file)), BUILT_IN_COLUMNS))
    };
}
pub(super) static ABILITY_FACTS: LazyLock<Embedded> = table!("ability-facts.csv");
pub(super) static ABILITIES: LazyLock<Embedded> = table!("abilities.csv");
static ITEM_FACTS: LazyLock<Embedded> = table!("item-facts.csv");
pub(super) static ITEMS: LazyLock<Embedded> = table!("items.csv");

pub fn built_in(table: Table, generation: u8, overrides: &Arc<Overrides>) -> Catalog<Entry> {
    let (label, facts, effects): (_, &'static Embedded, &'static Embedded) = match table {
        Table::Abilities => ("ability", &ABILITY_FACTS, &ABILITIES),
        _ => ("item", &ITEM_FACTS, &ITEMS),
    };
    let rows: FxHashMap<_, _> = effects.lines_in_force(generation).into_iter().map(|line| (line.name, line)).collect();
    let mut catalog = Catalog::new(label);
    for line in facts.lines_in_force(generation) {
        let (row, overrides) = (rows.get(line.name).copied(), overrides.clone());
        catalog.insert(line.name, move || {
            let mut entry = facts.read(line, read_facts);
            row.into_iter().for_each(|row| add_effects(table, effects, row, &overrides, &mut entry));
            entry
        });
    }
    catalog
}

fn read_facts(row: Row<'_>) -> Result<Entry, Problem> {
    let flags = row.text("flags").unwrap_or_default().split_whitespace();
    let flags: enumset::EnumSet<_> =
        flags.map(|it| EntryFlag::read(it, "flag", row.place)).collect::<Result<_, _>>()?;
    let owner = match row.text("owner") {
        None => Owner::Nobody,
        Some("any") => Owner::Anyone,
        Some(species) => Owner::Species(Mention::read(species, Mentioned::Species, row.place)?),
    };
    let (fling, gift) = (row.whole("fling", 0..=999)?, row.choice("gift_type")?.zip(row.whole("gift_power", 1..=999)?));
    Ok(Entry {
        flags,
        item: ItemFacts { owner, fling: fling.unwrap_or(0), gift },
        missing: flags.contains(EntryFlag::Acts).then(|| "its effect".to_owned()),
        ..Entry::named(row.require("name")?)
    })
}

pub(super) fn add_effects(table: Table, rows: &Embedded, line: Line, overrides: &Overrides, entry: &mut Entry) {
    rows.read(line, |row| {
        entry.missing = row.text("missing").map(str::to_owned);
        Notation::built_in(row.place, table, line.name, overrides).apply(
            row.text("effects").unwrap_or_default(),
            table,
            entry,
        )
    });
}
