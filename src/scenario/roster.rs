//! Reads a roster, a spreadsheet or a paste, into the tables that a scenario file would hold.

use super::paste;
use crate::error::Findings;
use crate::files::{Column, Item, Node, Row, Source, Table};
use crate::rules::League;

pub const MAX_SETS: usize = 1000;

const PLAIN_COLUMNS: usize = 12;
#[rustfmt::skip]
const COLUMNS: &[Column] = &[
    &["species", "pokemon"], &["name", "nickname"], &["gender"], &["nature"], &["exp"], &["ability"], &["item"],
    &["level"], &["max_health"], &["rarity", "tc"], &["policy"], &["substitutions"], &["script"], &["moves", "moveset"],
    &["move1"], &["move2"], &["move3"], &["move4"], &["move5"], &["move6"], &["move7"], &["move8"],
];

pub fn read(source: &Source, league: &League, findings: &mut Findings) -> Vec<Node> {
    if source.location.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
        && paste::resembles(&source.text)
    {
        return paste::read(source, league, findings);
    }
    Table::read(source, COLUMNS, findings).map(|table| table.rows().map(set).collect()).unwrap_or_default()
}

fn set(row: Row<'_>) -> Node {
    let plain = |column: &Column| Some(Node::of_text(column[0], row.place, row.text(column[0])?));
    let list = |key: &str, columns: &[Column]| {
        let names = columns
            .iter()
            .filter_map(|column| row.text(column[0]))
            .flat_map(|cell| cell.split(['/', ',', ';', '|', '\n']));
        let items: Vec<Node> =
            names.filter(|name| !name.trim().is_empty()).map(|name| Node::of_text(key, row.place, name)).collect();
        (!items.is_empty()).then(|| Node::new(key, row.place, Item::List(items)))
    };
    let (script, moves) = COLUMNS[PLAIN_COLUMNS..].split_at(1);
    let entries =
        COLUMNS[..PLAIN_COLUMNS].iter().filter_map(plain).chain(list("script", script)).chain(list("moves", moves));
    Node::new("this set", row.place, Item::Table(entries.collect()))
}
