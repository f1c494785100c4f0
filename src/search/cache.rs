//! The cache keeps solutions for the rest of a job, within a limit. One that was dropped is found again to the bit.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::solver::Solution;
use crate::rules::League;

/// This many solutions a thread are at hand for matchups that come close together, as a vote's do, or that a pause broke off.
const RECENT: usize = 32;
/// A checkpoint stores this many of those, beside the anchors.
const MOST_RECENT_STORED: usize = 64;
const MOST_ANCHOR_BYTES: usize = 200 << 20;

/// A key names the rules of a search. The sets are named by their description.
pub struct Key {
    pub rules: Arc<League>,
    pub anchor: Option<Arc<League>>,
}

fn are_alike(a: &Arc<League>, b: &Arc<League>) -> bool {
    Arc::ptr_eq(a, b) || a.set.differences(&b.set).next().is_none()
}

impl Key {
    fn is_same(&self, other: &Self) -> bool {
        self.anchor.is_some() == other.anchor.is_some()
            && are_alike(&self.rules, &other.rules)
            && self.anchor.iter().zip(&other.anchor).all(|(a, b)| are_alike(a, b))
    }
}

/// A finished search is stored in this form.
#[derive(Serialize, Deserialize)]
pub struct Search {
    pub name: Name,
    solution: Arc<Solution>,
}

/// A name gives the rules of a search by their places in a list of the job's.
#[derive(Hash, Serialize, Deserialize)]
pub struct Name {
    description: String,
    rules: usize,
    anchor: Option<usize>,
}

struct Entry {
    description: String,
    key: Key,
    /// The lock is held during the search, so another thread that needs it waits.
    solution: Mutex<Option<Arc<Solution>>>,
}

impl Entry {
    fn search(&self, leagues: &[&Arc<League>]) -> Option<Search> {
        let place = |league| leagues.iter().position(|it| are_alike(it, league));
        let anchor = match &self.key.anchor {
            Some(league) => Some(place(league)?),
            None => None,
        };
        let name = Name { description: self.description.clone(), rules: place(&self.key.rules)?, anchor };
        Some(Search { name, solution: self.solution.try_lock().ok()?.clone()? })
    }
}

#[derive(Default)]
struct Entries {
    recent: VecDeque<Arc<Entry>>,
    anchors: HashMap<String, Vec<Arc<Entry>>>,
    /// Anchors may take this many more bytes.
    room: usize,
}

#[derive(Default)]
pub struct Cache(Mutex<Entries>);

impl Cache {
    pub fn keeping_anchors() -> Self {
        Self(Mutex::new(Entries { room: MOST_ANCHOR_BYTES, ..Entries::default() }))
    }

    pub fn get_or_solve(
        &self,
        description: &str,
        key: Key,
        solve: impl FnOnce() -> Option<Solution>,
    ) -> Option<Arc<Solution>> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = entries().entry(description, key);
        let mut solution = entry.solution.lock().unwrap_or_else(PoisonError::into_inner);
        if solution.is_none() {
            let found = solution.insert(Arc::new(solve()?));
            entries().keep_if_anchor(&entry, found.bytes());
        }
        solution.clone()
    }

    /// A recent anchor is listed twice.
    pub fn finished(&self, leagues: &[&Arc<League>]) -> Vec<Search> {
        let entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let recent = entries.recent.iter().rev().take(MOST_RECENT_STORED);
        entries.anchors.values().flatten().chain(recent).filter_map(|entry| entry.search(leagues)).collect()
    }

    pub fn restore(&self, Search { name, solution }: Search, leagues: &[&Arc<League>]) {
        let key = Key { rules: leagues[name.rules].clone(), anchor: name.anchor.map(|place| leagues[place].clone()) };
        self.get_or_solve(&name.description, key, || Arc::into_inner(solution));
    }
}

impl Entries {
    fn entry(&mut self, description: &str, key: Key) -> Arc<Entry> {
        let mut known = self.anchors.get(description).into_iter().flatten().chain(self.recent.iter().rev());
        if let Some(entry) = known.find(|entry| entry.description == description && entry.key.is_same(&key)) {
            return entry.clone();
        }
        let entry = Arc::new(Entry { description: description.to_owned(), key, solution: Mutex::default() });
        self.recent.push_back(entry.clone());
        self.recent.drain(..self.recent.len().saturating_sub(RECENT * rayon::current_num_threads().max(2)));
        entry
    }

    fn keep_if_anchor(&mut self, entry: &Arc<Entry>, bytes: usize) {
        if let (None, Some(room)) = (&entry.key.anchor, self.room.checked_sub(bytes)) {
            self.room = room;
            self.anchors.entry(entry.description.clone()).or_default().push(entry.clone());
        }
    }
}
