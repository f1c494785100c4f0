//! Entries found by a loosely spelled name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::error::{Findings, Place, Problem};
use crate::files::{Row, Table, names};

/// Made when it is first asked for, and then shared by every copy of the catalog.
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

    /// Inserts the entry that `read` makes of each row of a league's table.
    pub(super) fn apply_rows(
        &mut self,
        table: &Table,
        name_column: &str,
        findings: &mut Findings,
        read: impl Fn(&Self, &str, Row<'_>) -> Result<(Arc<str>, T), Problem>,
    ) {
        if table.rows().next().is_none() {
            findings.warn(table.header.place.problem(format!("this table has no {} below its header", self.kind)));
        }
        let mut first_lines = HashMap::new();
        for row in table.rows() {
            if table.header.known_columns() < 2 {
                return findings
                    .error(row.place.problem(format!("this table has no known column beside `{name_column}`")));
            }
            let Some((name, entry)) = findings.keep(row.require(name_column).and_then(|name| read(self, name, row)))
            else {
                continue;
            };
            if let Some(first) = first_lines.insert(name.clone(), row.place.line.unwrap_or_default()) {
                findings.error(row.place.problem(format!("{name} is already on line {first}")));
            }
            self.insert(name.to_string(), || entry);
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
