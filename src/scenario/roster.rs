//! A roster, either a spreadsheet or a paste, is read into the tables that a scenario file would hold.

use super::paste;
use super::policy::MAX_SCRIPT;
use crate::error::{Findings, Problem};
use crate::files::{Column, Item, Node, Row, Source, Table, says_none};
use crate::rules::League;

pub const MAX_SETS: usize = 1000;

#[rustfmt::skip]
pub const COLUMNS: &[Column] = &[
    &["species", "pokemon"], &["name", "nickname"], &["gender"], &["nature"], &["exp"], &["ability"], &["item"],
    &["level"], &["max_health"], &["rarity", "tc"], &["policy"], &["substitutions"], &["script"], &["moves", "moveset"],
    &["move1"], &["move2"], &["move3"], &["move4"], &["move5"], &["move6"], &["move7"], &["move8"],
];
const TEXTS: [&str; 8] = ["species", "name", "gender", "nature", "ability", "item", "policy", "substitutions"];
const NUMBERS: [&str; 4] = ["exp", "level", "max_health", "rarity"];

fn move_columns() -> impl Iterator<Item = &'static str> {
    COLUMNS.iter().map(|column| column[0]).filter(|name| name.starts_with("move"))
}

/// A paste is told by its contents, since its file may have any name.
pub fn is_paste(source: &Source) -> bool {
    source.workbook.is_none()
        && paste::resembles(&source.text)
        && Table::columns_named(source, COLUMNS) < 2
        && !is_table_by_name(source)
}

fn is_table_by_name(source: &Source) -> bool {
    source
        .location
        .path()
        .extension()
        .is_some_and(|ending| ["csv", "tsv"].iter().any(|own| ending.eq_ignore_ascii_case(own)))
}

/// Reads the sets, stopping one set past the most that a roster may have.
pub fn read(source: &Source, league: &League, findings: &mut Findings) -> Option<Vec<Node>> {
    if is_paste(source) {
        return Some(paste::read(source, league, findings));
    }
    let table = Table::read(source, COLUMNS, findings)?;
    findings.keep(check_move_columns(&table))?;
    Some(table.rows().take(MAX_SETS + 1).map(|row| set(row, findings)).collect())
}

fn check_move_columns(table: &Table) -> Result<(), Problem> {
    let header = &table.header;
    if move_columns().all(|column| header.position(column).is_none()) {
        return Err(header.place.problem("a roster needs a `moves` column, or `move1`, `move2` and so on"));
    }
    // A heading that was merged over several columns is saved over the first alone.
    if header.position("moves").is_some_and(|moves| table.headless.contains(&(moves + 1))) {
        let problem = header.place.problem("the column after `moves` has no heading, and may hold more moves");
        return Err(problem.help("head such columns `move1`, `move2` and so on, or any other with any word"));
    }
    Ok(())
}

fn set(row: Row<'_>, findings: &mut Findings) -> Node {
    let text = |column| Some(Node::of_text(column, row.place, row.text(column)?));
    let number = |column| {
        let whole = findings.keep(row.whole(column, i32::MIN..=i32::MAX))??;
        Some(Node::new(column, row.place, Item::Number(whole.to_string())))
    };
    let lists = [list("script", row, ["script"]), list("moves", row, move_columns())];
    let entries = TEXTS.map(text).into_iter().chain(NUMBERS.map(number)).chain(lists);
    Node::new("this set", row.place, Item::Table(entries.flatten().collect()))
}

fn list(key: &str, row: Row<'_>, columns: impl IntoIterator<Item = &'static str>) -> Option<Node> {
    let cells = columns.into_iter().filter_map(|column| row.text(column));
    let names = cells.flat_map(|cell| cell.split(['/', ',', ';', '|', '\n'])).filter(|name| !says_none(name.trim()));
    // One more than the longest list allowed is enough to be refused.
    let items: Vec<Node> = names.take(MAX_SCRIPT + 1).map(|name| Node::of_text(key, row.place, name)).collect();
    (!items.is_empty()).then(|| Node::new(key, row.place, Item::List(items)))
}
