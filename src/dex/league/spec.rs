//! A table's spec says where it is and how it is read, so that the league's file needs no editing.

use std::sync::Arc;

use super::{ColumnUnit, TableKind, Units};
use crate::error::{Findings, Problem};
use crate::files::names::{self, Named, named_enum};
use crate::files::{Fields, Item, Location, Node, Source};

const KEYS: [&str; 8] = ["file", "sheet", "columns", "units", "suffix", "words", "names", "unreadable"];
/// In `units`, this stands for the four stats that have ranks.
const STATS: &str = "stats";

named_enum! {
    /// This says what becomes of a row or a cell that cannot be read.
    #[derive(Default)]
    pub enum Unreadable {
        #[default]
        Refuse,
        /// A row is left out, and a cell's entry keeps the value that it had.
        Assume,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableSpec {
    pub source: Arc<Source>,
    /// Each of these columns has this heading.
    pub columns: Vec<(&'static str, String)>,
    pub units: Units,
    /// Only a row whose name ends so is an entry.
    pub suffix: Option<String>,
    /// In each of these columns, the league's word means ours.
    pub words: Vec<(&'static str, [String; 2])>,
    pub names: Vec<[String; 2]>,
    pub unreadable: Unreadable,
}

impl TableSpec {
    pub fn plain(source: Source) -> Self {
        let (columns, units, suffix, words, names, unreadable) = Default::default();
        Self { source: Arc::new(source), columns, units, suffix, words, names, unreadable }
    }

    /// Reads a path, or a table of keys. Paths are relative to `file`.
    pub fn read(kind: TableKind, node: &Node, file: &Location) -> Result<Self, Problem> {
        if !matches!(node.item, Item::Table(_)) {
            return Source::read(file.beside(node.text()?), &node.place).map(Self::plain);
        }
        let mut findings = Findings::default();
        let fields = node.fields(&KEYS, &mut findings).expect("the node is a table");
        findings.first_error().map_or(Ok(()), Err)?;
        let entries = |key: &str| fields.get(key).map_or(Ok(&[][..]), Node::entries);
        let words = entries("words")?.iter().map(|words| {
            let column = column_named(kind, words)?;
            Ok(pairs(words.entries()?)?.into_iter().map(move |pair| (column, pair)))
        });
        Ok(Self {
            source: Arc::new(source(fields, file)?),
            columns: columns(kind, fields.get("columns"))?,
            units: units(kind, entries("units")?)?,
            suffix: fields.get("suffix").map(Node::text).transpose()?.map(str::to_owned),
            words: words.collect::<Result<Vec<_>, Problem>>()?.into_iter().flatten().collect(),
            names: pairs(entries("names")?)?,
            unreadable: fields.get("unreadable").map(Node::choice).transpose()?.unwrap_or_default(),
        })
    }

    /// Returns a name without the suffix, or `None` if it lacks it.
    pub fn without_suffix<'n>(&self, name: &'n str) -> Option<&'n str> {
        let suffix = self.suffix.as_deref().unwrap_or_default();
        let (bare, ending) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        ending.eq_ignore_ascii_case(suffix).then(|| bare.trim())
    }

    /// Returns the name that `names` gives for the league's, or else that one.
    pub fn renamed<'a>(&'a self, name: &'a str) -> &'a str {
        self.names.iter().find(|[own, _]| names::same(own, name)).map_or(name, |[_, meant]| meant)
    }

    pub(super) fn reworded<'a>(&'a self, column: &str, cell: &'a str) -> &'a str {
        let is_meant =
            |(of, [own, _]): &&(&str, [String; 2])| *of == column && own.to_lowercase() == cell.to_lowercase();
        self.words.iter().find(is_meant).map_or(cell, |(_, [_, meant])| meant)
    }
}

fn source(fields: Fields<'_>, file: &Location) -> Result<Source, Problem> {
    let path = fields.require("file")?;
    let source = Source::read(file.beside(path.text()?), &path.place)?;
    fields.get("sheet").map_or(Ok(source.clone()), |sheet| source.at_sheet(sheet.text()?, &sheet.place))
}

fn pairs(entries: &[Node]) -> Result<Vec<[String; 2]>, Problem> {
    entries.iter().map(|entry| Ok([entry.key.trim().to_owned(), entry.text()?.to_owned()])).collect()
}

fn column_named(kind: TableKind, node: &Node) -> Result<&'static str, Problem> {
    let found = kind.columns().iter().find(|column| column.iter().any(|name| names::same(name, &node.key)));
    let own_names = kind.columns().iter().map(|column| column[0]);
    found.map(|column| column[0]).ok_or_else(|| names::unknown(&node.place, "column", &node.key, own_names))
}

fn columns(kind: TableKind, table: Option<&Node>) -> Result<Vec<(&'static str, String)>, Problem> {
    let Some(table) = table else { return Ok(Vec::new()) };
    let mut columns: Vec<(&str, String)> = Vec::new();
    for node in table.entries()? {
        let (column, heading) = (column_named(kind, node)?, node.text()?);
        if columns.iter().any(|(known, its)| *known == column || its.eq_ignore_ascii_case(heading)) {
            return Err(node.place.problem(format!("`columns` has `{column}` or the heading `{heading}` twice")));
        }
        columns.push((column, heading.to_owned()));
    }
    let has_names = columns.iter().any(|(column, _)| *column == kind.noun());
    let lacking = || table.place.problem(format!("`columns` needs `{}`, the heading of the names", kind.noun()));
    if has_names { Ok(columns) } else { Err(lacking()) }
}

fn units(kind: TableKind, entries: &[Node]) -> Result<Units, Problem> {
    let mut units = Units::default();
    for node in entries {
        let is_of_stats = kind == TableKind::Species && node.key == STATS;
        let columns = if is_of_stats { vec!["atk", "def", "spa", "spd"] } else { vec![column_named(kind, node)?] };
        let allowed: Vec<String> = ColumnUnit::of_column(columns[0]).iter().map(ToString::to_string).collect();
        let unit = ColumnUnit::find(node.text()?).filter(|unit| allowed.contains(&unit.to_string()));
        let unit = unit.ok_or_else(|| match allowed.is_empty() {
            true => node.place.problem(format!("`{}` has no choice of unit", node.key)),
            false => node.must_be(&format!("\"{}\"", allowed.join("\" or \""))),
        })?;
        units.0.extend(columns.into_iter().map(|column| (column, unit)));
    }
    Ok(units)
}
