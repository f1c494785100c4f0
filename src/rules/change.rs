//! Changes to rule values come from a file's table or from `--set`, and are checked as they are read.

use super::{KeyId, Origin, RuleSet, Schema, Setting};
use crate::error::{Findings, Place};
use crate::files::names::{self, Named};
use crate::files::{Item, Location, Node};

/// `sleep.like = "tcod"` takes a whole section from a built-in rule set.
const BORROW: &str = "like";

#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// These are applied before `written`, so that a borrowed section can be adjusted in any order.
    pub(super) borrowed: Vec<(KeyId, Setting)>,
    pub(super) written: Vec<(KeyId, Setting)>,
}

impl Changes {
    /// Reads entries such as `sleep.decay = 10`. Paths are relative to `file`.
    pub fn read<'a>(entries: impl IntoIterator<Item = &'a Node>, file: &Location, findings: &mut Findings) -> Self {
        let mut changes = Self::default();
        for entry in entries {
            changes.add(&entry.key, entry, file, findings);
        }
        changes
    }

    /// Reads an optional table, such as a scenario's `[set]`.
    pub fn from_table(table: Option<&Node>, file: &Location, findings: &mut Findings) -> Self {
        Self::read(table.and_then(|table| findings.keep(table.entries())).unwrap_or_default(), file, findings)
    }

    /// Reads `KEY=VALUE` flags.
    pub fn from_flags(flags: &[String], findings: &mut Findings) -> Self {
        Self::from_flags_in(flags, &crate::files::Files::default().working_folder(), findings)
    }

    pub fn from_flags_in(flags: &[String], folder: &Location, findings: &mut Findings) -> Self {
        let mut nodes = Vec::new();
        for flag in flags {
            let place = Place::named(format!("--set {flag}"));
            match flag.split_once('=') {
                Some((key, value)) => nodes.push(Node::from_flag(key.trim(), value, &place)),
                None => findings.error(
                    place.problem("a rule change is written KEY=VALUE").help("for example --set sleep.decay=10"),
                ),
            }
        }
        Self::read(&nodes, folder, findings)
    }

    /// Joins two lists as if both had been written together, these first.
    pub fn followed_by(mut self, later: Self) -> Self {
        self.borrowed.extend(later.borrowed);
        self.written.extend(later.written);
        self
    }

    pub fn keys(&self) -> impl Iterator<Item = KeyId> {
        self.borrowed.iter().chain(&self.written).map(|(key, _)| *key)
    }

    /// Returns the key and value of the one change that a `KEY=VALUE` flag makes.
    pub fn only(&self) -> Option<(KeyId, &super::Value)> {
        if let ([(key, setting)], []) = (&self.written[..], &self.borrowed[..]) {
            Some((*key, &setting.value))
        } else {
            None
        }
    }

    pub fn single(key: KeyId, setting: Setting) -> Self {
        Self { borrowed: Vec::new(), written: vec![(key, setting)] }
    }

    fn add(&mut self, name: &str, node: &Node, file: &Location, findings: &mut Findings) {
        if findings.has_had_enough() {
            return;
        }
        let schema = Schema::get();
        let (parent, last) = name.rsplit_once('.').unwrap_or_default();
        if let Some(id) = schema.find(name) {
            self.set(id, node, file, findings);
        } else if let Some(id) = schema.find(parent).filter(|id| id.key().by_type) {
            let table = Node { item: Item::Table(vec![Node { key: last.to_owned(), ..node.clone() }]), ..node.clone() };
            self.set(id, &table, file, findings);
        } else if last == BORROW && schema.section(parent).next().is_some() {
            self.borrow(parent, node, file, findings);
        } else if let Item::Table(entries) = &node.item
            && !entries.is_empty()
        {
            for entry in entries {
                self.add(&format!("{name}.{}", entry.key), entry, file, findings);
            }
        } else if !matches!(node.item, Item::Table(_)) || schema.section(name).next().is_none() {
            findings.error(names::unknown(
                &node.place,
                "rule key",
                name,
                schema.keys().map(|(_, key)| key.name.as_str()),
            ));
        }
    }

    fn set(&mut self, id: KeyId, node: &Node, file: &Location, findings: &mut Findings) {
        let (origin, written) = match node.entries() {
            Ok([only]) => Origin::find(&only.key).map_or((Origin::Custom, node), |origin| (origin, only)),
            _ => (Origin::Custom, node),
        };
        if let Some(value) = findings.keep(id.key().read(written, file)) {
            self.written.push((id, Setting { value, origin, place: node.place.clone() }));
        }
    }

    fn borrow(&mut self, section: &str, node: &Node, file: &Location, findings: &mut Findings) {
        let lender = node.text().and_then(|id| RuleSet::built_in_for(id, file, &node.place));
        let Some(lender) = findings.keep(lender) else { return };
        let borrowed = |id| (id, Setting { place: node.place.clone(), ..lender.setting(id).clone() });
        self.borrowed.extend(Schema::get().section(section).map(borrowed));
    }
}
