//! These are the cells of a move, a species, an ability, an item or a type that the page offers to change.

use std::sync::Arc;

use super::topics::{RuleValue, capitalized};
use crate::dex::{Category, CellChange, Dex, Entry, Standing, TableKind, Type};
use crate::files::names::Named;
use crate::rules::League;
use crate::vote::{facts_of_move, facts_of_species};

pub const GAMES: &str = "the games' data";
pub const TABLES: &str = "the league's tables";
pub const ASSUMED: &str = "an assumption, where the league's text is silent";

/// A test holds each range to what the reader of cells takes.
#[derive(Clone, Copy)]
pub enum Allowed {
    Whole(i32, i32),
    Steps(&'static str),
    Words(&'static str),
    Types,
    Categories,
}

/// Each cell has the word that reports call it by, its column, what it may hold, and what it means.
type Cell = (&'static str, &'static str, Allowed, &'static str);

/// A fact has the word that reports call it by, and its value.
type Fact = (String, String);

const RANKS: Allowed = Allowed::Steps("ranks.cutoffs");
const BASE: Allowed = Allowed::Whole(1, 999);
const EFFECTS: Cell = (
    "effects",
    "effects",
    Allowed::Words("a list of effects like the present one, which it replaces"),
    "What it does in battle",
);

#[rustfmt::skip]
pub const OF_MOVES: [Cell; 8] = [
    ("energy", "energy", Allowed::Whole(0, 999), "What one use costs, before STAB and the like. It may be a formula"),
    ("power", "power", Allowed::Whole(0, 999), "Its power, on the games' scale. It may be a formula"),
    ("BAP", "bap", Allowed::Words("a number, or a formula"), "Its base attack power"),
    ("accuracy", "accuracy", Allowed::Whole(1, 100), "Its chance to hit, in percent. With none it never misses"),
    ("priority", "priority", Allowed::Whole(-7, 7), "A move of higher priority goes first"),
    ("type", "type", Allowed::Types, "Its type"),
    ("category", "category", Allowed::Categories, "Which stats it goes by"),
    EFFECTS,
];

#[rustfmt::skip]
pub const OF_SPECIES: [Cell; 13] = [
    ("health", "max_health", Allowed::Whole(1, 5000), "Its full health, in points"),
    ("attack rank", "atk_rank", RANKS, "Its rank in attack"),
    ("defence rank", "def_rank", RANKS, "Its rank in defence"),
    ("special attack rank", "spa_rank", RANKS, "Its rank in special attack"),
    ("special defence rank", "spd_rank", RANKS, "Its rank in special defence"),
    ("base attack", "atk", BASE, "Its base stat in attack"),
    ("base defence", "def", BASE, "Its base stat in defence"),
    ("base special attack", "spa", BASE, "Its base stat in special attack"),
    ("base special defence", "spd", BASE, "Its base stat in special defence"),
    ("base speed", "spe", BASE, "Its base stat in speed"),
    ("weight class", "weight_class", Allowed::Steps("weights.cutoffs"), "Its weight class"),
    ("type", "type1", Allowed::Words("one type, or two with a slash between"), "Its types"),
    ("abilities", "abilities", Allowed::Words("names with slashes between"), "Its own abilities, in a roster of the whole dex"),
];

pub fn names(kind: TableKind, league: &League) -> Vec<&str> {
    let dex = &league.dex;
    match kind {
        TableKind::Moves => dex.moves.names().collect(),
        TableKind::Species | TableKind::Movepools => dex.species.names().collect(),
        TableKind::Abilities => dex.abilities.names().collect(),
        TableKind::Items => dex.items.names().collect(),
        TableKind::Types => dex.types.names().collect(),
    }
}

pub fn entry<'l>(kind: TableKind, name: &str, league: &'l League) -> Option<&'l Entry> {
    entry_in(kind, name, &league.dex)
}

fn entry_in<'d>(kind: TableKind, name: &str, dex: &'d Dex) -> Option<&'d Entry> {
    match kind {
        TableKind::Moves => dex.moves.get(name).map(|data| &data.entry),
        TableKind::Abilities => dex.abilities.get(name).map(|it| &**it),
        TableKind::Items => dex.items.get(name).map(|it| &**it),
        TableKind::Types => dex.types.get(name).map(|it| &**it),
        TableKind::Species | TableKind::Movepools => None,
    }
}

/// Returns an entry's own name, standing and facts in a dex, as the league's rules would play them.
fn facts(kind: TableKind, name: &str, dex: &Dex, league: &Arc<League>) -> Option<(String, Standing, Vec<Fact>)> {
    if kind == TableKind::Species {
        let species = dex.species.get(name)?;
        return Some((species.name.to_string(), species.standing.clone(), facts_of_species(species, league)));
    }
    let entry = entry_in(kind, name, dex)?;
    let effects = || {
        vec![(
            EFFECTS.0.to_owned(),
            Some(entry.notation.join("; ")).filter(|it| !it.is_empty()).unwrap_or("none".into()),
        )]
    };
    let facts =
        dex.moves.get(name).filter(|_| kind == TableKind::Moves).map_or_else(effects, |it| facts_of_move(it, league));
    Some((entry.name.to_string(), entry.standing.clone(), facts))
}

pub fn values(kind: TableKind, name: &str, league: &Arc<League>) -> Vec<RuleValue> {
    let Some((name, standing, own)) = facts(kind, name, &league.dex, league) else { return Vec::new() };
    let of_games =
        facts(kind, &name, &Dex::of_generation(league.rules.generation), league).map(|it| it.2).unwrap_or_default();
    let cells: &[Cell] = match kind {
        TableKind::Moves => &OF_MOVES,
        TableKind::Species => &OF_SPECIES,
        _ => &[EFFECTS],
    };
    // Under ranks a base stat counts only through its rank, and a league's table may have that column in ranks.
    let is_offered = |cell: &&Cell| !(league.rules.ranks.enabled && ["atk", "def", "spa", "spd"].contains(&cell.1));
    let value = |&(what, column, allowed, meaning): &Cell| {
        let fact = own.iter().find(|fact| fact.0 == what)?;
        let origin = match () {
            () if standing.assumed.iter().any(|it| **it == *column) => ASSUMED,
            () if !of_games.contains(fact) => TABLES,
            () if column == "energy" || column == "max_health" => "the league's rules",
            () => GAMES,
        };
        let (allowed, choices, is_number) = allowed.in_words(league);
        Some(RuleValue {
            key: format!("{}.{}.{column}", kind.noun(), CellChange::spelled(&name)),
            name: format!("{name}: {what}"),
            aspect: capitalized(what),
            meaning: meaning.to_owned(),
            present: fact.1.clone(),
            unit: String::new(),
            origin: origin.to_owned(),
            allowed,
            choices,
            is_number,
        })
    };
    cells.iter().filter(is_offered).filter_map(value).collect()
}

impl Allowed {
    /// Returns the words, the choices if there is a list of them, and whether the cell is a number.
    fn in_words(self, league: &League) -> (String, Vec<String>, bool) {
        let among = |choices: Vec<String>| ("one of the list".to_owned(), choices, false);
        match self {
            Self::Whole(low, high) => (format!("a whole number from {low} to {high}"), Vec::new(), true),
            Self::Steps(bounds) => {
                Self::Whole(1, league.set.named(bounds).value.items().len() as i32 + 1).in_words(league)
            }
            Self::Words(words) => (words.to_owned(), Vec::new(), words.starts_with("a number")),
            Self::Types => among(Type::every().map(|it| it.to_string()).collect()),
            Self::Categories => among(Category::every().map(|it| it.to_string()).collect()),
        }
    }
}
