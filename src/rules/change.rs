//! Changes to rule values come from a file's table or from `--set`, and are checked as they are read.

use std::sync::Arc;

use super::{KeyId, Kind, Origin, RuleSet, Schema, Setting, Value};
use crate::dex::{CellChange, Layer, TableKind};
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

/// A target is what one change sets: a rule key, or one cell of an entry.
#[derive(Clone, Debug)]
pub enum Target {
    Key(KeyId),
    Cell(CellChange),
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Key(own), Self::Key(other)) => own == other,
            (Self::Cell(own), Self::Cell(other)) => own.is_of_same_cell(other),
            _ => false,
        }
    }
}

impl Target {
    fn of((id, setting): &(KeyId, Setting)) -> Self {
        setting.value.cell().map_or(Self::Key(*id), |cell| Self::Cell(cell.clone()))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Key(id) => id.key().name.clone(),
            Self::Cell(cell) => cell.key(),
        }
    }

    /// Returns what a report's sentences call it. A cell's key is too much like code, and a rule's stays as written.
    pub fn label(&self, written: &str) -> String {
        let Self::Cell(cell) = self else { return written.to_owned() };
        format!("{}'s {}", cell.name, cell.column.trim_start_matches("max_").replace('_', " "))
    }

    pub fn about(&self) -> String {
        match self {
            Self::Key(id) => id.key().about.replace('`', ""),
            Self::Cell(cell) => format!("The {} of {}", cell.column.replace('_', " "), cell.name),
        }
    }

    pub fn unit(&self) -> &str {
        if let Self::Key(id) = self { &id.key().unit } else { "" }
    }

    /// Says whether two changes of this add up, so that neither takes the other's place.
    pub fn stacks(&self) -> bool {
        matches!(self, Self::Key(id) if matches!(id.key().kind, Kind::Tables(_) | Kind::Bans(_)))
    }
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

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.borrowed.iter().chain(&self.written).map(Target::of)
    }

    /// Returns what a `KEY=VALUE` flag sets, and to what, if that is one value.
    pub fn only(&self) -> Option<(Target, Value)> {
        let ([change], []) = (&self.written[..], &self.borrowed[..]) else { return None };
        let of_cell = |cell: &CellChange| cell.text.parse().map_or(Value::Word(cell.text.clone()), Value::Number);
        Some((Target::of(change), change.1.value.cell().map_or(change.1.value.clone(), of_cell)))
    }

    /// Puts a change of one value in the place of this list's own, and says whether there was one. A table by type
    /// has one only for the same type.
    pub fn replace(&mut self, other: &Self) -> bool {
        let [new] = &other.written[..] else { return false };
        let has_other_types = |own: &Value| match (own, &new.1.value) {
            (Value::ByType(own), Value::ByType(new)) => !new.keys().all(|kind| own.contains_key(kind)),
            _ => false,
        };
        let is_replaced = |own: &(KeyId, Setting)| Target::of(own) == Target::of(new) && !has_other_types(&own.1.value);
        let has_own = self.written.iter().chain(&self.borrowed).any(is_replaced);
        if has_own {
            self.written.retain(|own| !is_replaced(own) || matches!(own.1.value, Value::ByType(_)));
            self.written.push(new.clone());
        }
        has_own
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
        let kind = CellChange::kind_of(name.split('.').next().unwrap_or_default());
        if let Some(id) = schema.find(name) {
            self.set(id, node, file, findings);
        } else if let Some(id) = schema.find(parent).filter(|id| id.key().by_type) {
            let table = Node { item: Item::Table(vec![Node { key: last.to_owned(), ..node.clone() }]), ..node.clone() };
            self.set(id, &table, file, findings);
        } else if last == BORROW && schema.section(parent).next().is_some() {
            self.borrow(parent, node, file, findings);
        } else if let Some(kind) = kind.filter(|_| !matches!(with_origin(node).1.item, Item::Table(_))) {
            self.set_cell(kind, name, node, findings);
        } else if let Item::Table(entries) = &node.item
            && !entries.is_empty()
        {
            for entry in entries {
                self.add(&format!("{name}.{}", entry.key), entry, file, findings);
            }
        } else if !matches!(node.item, Item::Table(_)) || (schema.section(name).next().is_none() && kind.is_none()) {
            findings.error(unknown_key(name, &node.place));
        }
    }

    fn set_cell(&mut self, kind: TableKind, name: &str, node: &Node, findings: &mut Findings) {
        let (origin, written) = with_origin(node);
        let Some(cell) = findings.keep(CellChange::read(kind, name, written)) else { return };
        let value =
            Value::Layers(vec![Layer::Cell(Arc::new(CellChange { is_assumed: origin == Origin::Assumed, ..cell }))]);
        let id = Schema::get().find(&format!("tables.{kind}")).expect("each kind of table has its key");
        self.written.push((id, Setting { value, origin: Origin::Custom, place: node.place.clone() }));
    }

    fn set(&mut self, id: KeyId, node: &Node, file: &Location, findings: &mut Findings) {
        let (origin, written) = with_origin(node);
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

/// Unwraps a value that names its origin, as in `{ assumed = 5 }`.
fn with_origin(node: &Node) -> (Origin, &Node) {
    match node.entries() {
        Ok([only]) => Origin::find(&only.key).map_or((Origin::Custom, node), |origin| (origin, only)),
        _ => (Origin::Custom, node),
    }
}

/// A cell's key begins in the singular, and the section of the games' sizes in the plural.
fn unknown_key(name: &str, place: &Place) -> crate::error::Problem {
    let problem = names::unknown(place, "rule key", name, Schema::get().keys().map(|(_, key)| key.name.as_str()));
    match name.split_once('.').and_then(|(section, rest)| Some((TableKind::find(section)?, rest.rsplit_once('.')?))) {
        Some((kind, (entry, column))) => {
            problem.help(format!("did you mean `{}.\"{}\".{column}`?", kind.noun(), entry.trim_matches('"')))
        }
        None => problem,
    }
}
