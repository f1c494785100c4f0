//! A catalog finds its entries by a loosely spelled name.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::error::{Place, Problem};
use crate::files::names;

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

    /// Returns the catalog's own spelling of a name.
    pub fn own_name(&self, name: &str) -> Option<&str> {
        self.by_key.get(&names::key(name)).map(|&position| &*self.entries[position].0)
    }

    /// Changes a copy of an entry, since other catalogs may share it.
    pub(super) fn amend(&mut self, name: &str, change: impl FnOnce(&mut T))
    where
        T: Clone,
    {
        if let Some(mut entry) = self.get(name).map(|known| T::clone(known)) {
            change(&mut entry);
            self.insert(name.to_owned(), || entry);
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
