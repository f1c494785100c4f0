//! These strategies write a league's own abilities, items and moves, from pieces of the built-in ones.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::dex::{Dex, Entry, MoveData, Notation};
use crate::error::Place;

/// The drawn tables define these names.
pub const ABILITIES: [&str; 2] = ["First Knack", "Second Gift"];
pub const ITEMS: [&str; 2] = ["Odd Charm", "Sitrus Berry"];
pub const MOVES: [&str; 2] = ["League Blow", "League Ploy"];

pub fn built_in_clauses() -> &'static [String] {
    static CLAUSES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let dex = Dex::of_generation(9);
        let perks = dex.abilities.iter().chain(dex.items.iter()).map(|entry| &**entry);
        let entries = perks.chain(dex.moves.iter().map(|data| &data.entry));
        entries.flat_map(|entry| entry.notation.clone()).collect::<BTreeSet<_>>().into_iter().collect()
    });
    &CLAUSES
}

/// Splits a clause into its event or scope, what it does, and its predicate.
fn pieces(clause: &str) -> [&str; 3] {
    let (head, rest) = clause.split_at(clause.find(": ").map_or(0, |at| at + 2));
    let end = [" if ", " unless "].iter().filter_map(|join| rest.find(join)).min().unwrap_or(rest.len());
    [head, &rest[..end], &rest[end..]]
}

/// Gives a clause that may or may not be one that the notation takes.
pub fn clause() -> impl Strategy<Value = String> + Clone {
    let piece = |place: usize| {
        let distinct: BTreeSet<&str> = built_in_clauses().iter().map(|clause| pieces(clause)[place]).collect();
        let distinct = select(distinct.into_iter().collect::<Vec<_>>());
        prop_oneof![2 => distinct, if place == 1 { 0 } else { 1 } => Just("")]
    };
    (piece(0), piece(1), piece(2)).prop_map(|(head, body, predicate)| [head, body, predicate].concat())
}

/// Keeps the first few of many drawn clauses that are taken.
fn effects(is_taken: fn(&Notation<'_>, &str) -> bool) -> impl Strategy<Value = String> {
    vec(clause(), 0..12).prop_map(move |clauses| {
        let place = Place::named("test");
        let taken = clauses.into_iter().filter(|clause| is_taken(&Notation::of_league(&place), clause));
        Some(taken.take(3).collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty()).unwrap_or("-".to_owned())
    })
}

/// Gives the lines by which `try_changed` takes the three tables.
pub fn tables() -> impl Strategy<Value = String> {
    let perk =
        effects(|notation, text| notation.apply(text, crate::dex::Table::Abilities, &mut Entry::default()).is_ok());
    let of_move = effects(|notation, text| {
        !text.contains("chosen-type") && notation.apply_to_move(text, &mut MoveData::clone(MoveData::chill())).is_ok()
    });
    (vec(perk, 4), vec(of_move, 2)).prop_map(|(perks, moves)| {
        let rows = [
            ("abilities", "name,effects".to_owned()),
            ("abilities", format!("{},{}", ABILITIES[0], perks[0])),
            ("abilities", format!("{},{}", ABILITIES[1], perks[1])),
            ("items", "name,effects".to_owned()),
            ("items", format!("{},{}", ITEMS[0], perks[2])),
            ("items", format!("{},{}", ITEMS[1], perks[3])),
            ("moves", "move,type,category,power,flags,effects".to_owned()),
            ("moves", format!("{},Fire,physical,70,contact,{}", MOVES[0], moves[0])),
            ("moves", format!("{},Dark,status,,reflectable,{}", MOVES[1], moves[1])),
        ];
        rows.map(|(table, row)| format!("# {table}.csv: {row}\n")).concat()
    })
}
