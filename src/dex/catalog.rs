//! A catalog finds its entries by a loosely spelled name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::error::{Findings, Place, Problem};
use crate::files::{Column, Row, Source, Table, names};

const MAX_TABLE_ROWS: usize = 5000;

/// An entry is made when it is first asked for, and then shared by every copy of the catalog.
type Entry<T> = Arc<LazyLock<Arc<T>, Box<dyn FnOnce() -> Arc<T> + Send>>>;

#[derive(Clone, Debug)]
pub struct Catalog<T> {
    kind: &'static str,
    entries: Vec<(Cow<'static, str>, Entry<T>)>,
    by_key: FxHashMap<String, usize>,
}

impl<T: Send + 'static> Catalog<T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, entries: Vec::new(), by_key: FxHashMap::default() }
    }

    /// Adds an entry, or replaces the one of that name.
    pub fn insert(&mut self, name: impl Into<Cow<'static, str>>, make: impl FnOnce() -> T + Send + 'static) {
        let (name, entry): (_, Entry<T>) = (name.into(), Arc::new(LazyLock::new(Box::new(|| Arc::new(make())))));
        let position = *self.by_key.entry(names::key(&name)).or_insert(self.entries.len());
        match self.entries.get_mut(position) {
            Some(known) => known.1 = entry,
            None => self.entries.push((name, entry)),
        }
    }

    /// Lets `alias` stand for `name`, unless it already means something.
    pub fn alias(&mut self, alias: &str, name: &str) {
        if let Some(&position) = self.by_key.get(&names::key(name)) {
            self.by_key.entry(names::key(alias)).or_insert(position);
        }
    }

    pub fn get(&self, name: &str) -> Option<&Arc<T>> {
        self.by_key.get(&names::key(name)).map(|&position| &**self.entries[position].1)
    }

    pub fn find(&self, name: &str, place: &Place) -> Result<&Arc<T>, Problem> {
        self.get(name).ok_or_else(|| names::unknown(place, self.kind, name, self.names()))
    }

    /// Returns the entry that a misspelling was most likely meant for. That lets a reading go on, to find the file's
    /// other faults.
    pub fn stand_in(&self, name: &str) -> Option<&Arc<T>> {
        self.get(name).or_else(|| self.get(names::close(name, self.names())?))
    }

    /// Inserts the entry that `read` makes of each row of a league's table, and returns the number of rows.
    pub(super) fn apply_table_with(
        &mut self,
        source: &Source,
        columns: &'static [Column],
        findings: &mut Findings,
        read: impl Fn(&Self, &str, Row<'_>) -> Result<(Arc<str>, T), Problem>,
    ) -> usize {
        let Some(table) = Table::read(source, columns, findings) else { return 0 };
        if findings.keep(self.check_extent(&table, columns[0][0])).is_none() {
            return 0;
        }
        if table.rows().len() == 0 {
            findings.warn(table.header.place.problem(format!("this table has no {} below its header", self.kind)));
        }
        let (built_in, mut first_lines) = (self.keys(), HashMap::new());
        for row in table.rows() {
            if findings.has_had_enough() {
                break;
            }
            let name = row.require(columns[0][0]).and_then(|name| names::check_new(name, row.place).map(|()| name));
            let Some((name, entry)) = findings.keep(name.and_then(|name| read(self, name, row))) else { continue };
            if let Some(first) = first_lines.insert(name.clone(), row.place.line.unwrap_or_default()) {
                findings.error(row.place.problem(format!("{name} is already on line {first}")));
            }
            self.warn_of_likely_typo(&name, &built_in, row.place, findings);
            self.insert(name.to_string(), || entry);
        }
        table.rows().len()
    }

    fn check_extent(&self, table: &Table, name_column: &str) -> Result<(), Problem> {
        let place = &table.header.place;
        match table.rows().len() {
            1.. if table.header.known_columns() < 2 => {
                Err(place.problem(format!("this table has no known column beside `{name_column}`")))
            }
            0..=MAX_TABLE_ROWS => Ok(()),
            rows => Err(place.problem(format!("a league's table has at most {MAX_TABLE_ROWS} rows, not {rows}"))),
        }
    }

    fn keys(&self) -> Vec<String> {
        self.names().map(names::key).collect()
    }

    /// A full row under a misspelled name would add an entry, and leave the intended one as it was.
    fn warn_of_likely_typo(&self, name: &str, built_in: &[String], place: &Place, findings: &mut Findings) {
        let key = names::key(name);
        let is_near = |known: &String| known.len().abs_diff(key.len()) <= 1 && strsim::osa_distance(known, &key) == 1;
        if !self.by_key.contains_key(&key)
            && let Some(near) = built_in.iter().position(is_near)
        {
            let added = place.problem(format!("`{name}` is added as a new {}", self.kind));
            findings.warn(added.help(format!("did you mean `{}`?", self.entries[near].0)));
        }
    }

    pub fn kind(&self) -> &'static str {
        self.kind
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| &**name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.entries.iter().map(|(_, entry)| &***entry)
    }
}
