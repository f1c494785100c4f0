//! A rule set is loaded through its chain of `extends`, and takes its changes.

use std::sync::{Arc, OnceLock};

use super::formulas::Usage;
use super::schema::Prerequisite;
use super::{Changes, Guidelines, KeyId, Origin, Schema, Setting, Value};
use crate::dex::Layer;
use crate::error::{Findings, Place, Problem};
use crate::files::{Location, Node, Source, names};

pub const BUILT_IN: [(&str, &str); 4] = [
    ("tcod", include_str!("../../data/rules/tcod.toml")),
    ("refcalc", include_str!("../../data/rules/refcalc.toml")),
    ("cap", include_str!("../../data/rules/cap.toml")),
    ("d20", include_str!("../../data/rules/d20.toml")),
];
const MAX_EXTENDS: usize = 16;
const HEADER: [&str; 4] = ["title", "extends", "inherited", "guidelines"];

#[derive(Clone, Debug)]
pub struct RuleSet {
    pub id: String,
    pub title: String,
    pub guidelines: Arc<Guidelines>,
    files: Vec<Arc<Source>>,
    pub(super) settings: Vec<Setting>,
    /// These keys were set over the values of its rule files.
    overridden: Vec<KeyId>,
    /// This is known once the set is finished.
    pub(super) usage: Usage,
}

impl RuleSet {
    pub(super) fn defaults() -> Self {
        let place = Place::named("keys.toml");
        let setting =
            |key: &super::Key| Setting { value: key.default.clone(), origin: Origin::Assumed, place: place.clone() };
        let settings = Schema::get().keys().map(|(_, key)| setting(key)).collect();
        Self {
            id: String::new(),
            title: String::new(),
            guidelines: Arc::default(),
            files: Vec::new(),
            settings,
            overridden: Vec::new(),
            usage: Usage::default(),
        }
    }

    pub fn built_in(id: &str, place: &Place) -> Result<&'static Self, Problem> {
        static LOADED: [OnceLock<RuleSet>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        let index = BUILT_IN.iter().position(|(known, _)| known.eq_ignore_ascii_case(id));
        let index = index.ok_or_else(|| names::unknown(place, "rule set", id, BUILT_IN.map(|(id, _)| id)))?;
        Ok(LOADED[index].get_or_init(|| {
            let (id, text) = BUILT_IN[index];
            let source =
                Source { location: Location::BuiltIn(id.into()), ..Source::inline(&format!("{id}.toml"), text) };
            let mut findings = Findings::default();
            let set = Self::from_source(&source, &mut Vec::new(), &mut findings);
            findings.conclude(set).expect("built-in rule sets are valid; a test loads each").0
        }))
    }

    /// Loads a built-in id, or a path relative to `file`.
    pub fn load(reference: &str, file: &Location, place: &Place, findings: &mut Findings) -> Option<Self> {
        Self::follow(reference, file, place, &mut Vec::new(), findings)
    }

    /// Loads a rule file that has been read already, whatever its name.
    pub fn of_file(source: &Source, findings: &mut Findings) -> Option<Self> {
        let is_users = !source.location.is_built_in();
        Self::from_source(source, &mut Vec::from_iter(is_users.then(|| source.location.identity())), findings)
    }

    fn follow(
        reference: &str,
        file: &Location,
        place: &Place,
        chain: &mut Vec<Location>,
        findings: &mut Findings,
    ) -> Option<Self> {
        if !reference.contains(['.', '/', '\\']) {
            // The set that a misspelling was meant for stands in, so that the file's other faults are found.
            let stand_in = || Self::built_in(names::close(reference, BUILT_IN.map(|(id, _)| id))?, place).ok().cloned();
            return findings.keep(Self::by_bare_name(reference, file, place)).or_else(stand_in);
        }
        let location = file.beside(reference);
        if let Some(start) = chain.iter().position(|earlier| *earlier == location.identity()) {
            let cycle: Vec<String> = chain[start..].iter().chain([&location]).map(Location::stem).collect();
            findings.error(place.problem(format!("`extends` goes round in a circle: {}", cycle.join(" → "))));
            return None;
        }
        if chain.len() >= MAX_EXTENDS {
            findings.error(place.problem(format!("`extends` may go at most {MAX_EXTENDS} files deep")));
            return None;
        }
        chain.push(location.identity());
        let source = findings.keep(Source::read(location, place))?;
        let mut set = Self::from_source(&source, chain, findings)?;
        set.files.push(Arc::new(source));
        Some(set)
    }

    /// A bare name means a built-in, though the user may have meant a rule file and left out its ending.
    fn by_bare_name(name: &str, file: &Location, place: &Place) -> Result<Self, Problem> {
        let is_rule_file = |source: &Source| Node::top_keys(source).iter().any(|key| key == "extends");
        let set = Self::built_in_for(name, file, place);
        let Some(neighbour) = file.neighbour_named(name).filter(is_rule_file) else { return set };
        let set = set.map_err(|problem| problem.help(format!("did you mean `{name}.toml`?")))?;
        let (_, text) = BUILT_IN.into_iter().find(|(id, _)| *id == set.id).unwrap_or_default();
        neighbour.check_is_copy(text, place).map(|()| set)
    }

    fn from_source(source: &Source, chain: &mut Vec<Location>, findings: &mut Findings) -> Option<Self> {
        let root = findings.keep(Node::parse(source))?;
        let entries = findings.keep(root.entries())?;
        let header = |key: &str| entries.iter().find(|entry| entry.key == key);
        let changes =
            Changes::read(entries.iter().filter(|entry| !HEADER.contains(&&*entry.key)), &source.location, findings);
        let mut set = match header("extends") {
            Some(parent) => {
                Self::follow(findings.keep(parent.text())?, &source.location, &parent.place, chain, findings)?
            }
            None if chain.is_empty() => Self::defaults(),
            None => {
                findings.error(
                    source.place.problem("a rule file needs `extends`").help("start it with, say, extends = \"tcod\""),
                );
                return None;
            }
        };
        if let Some(origin) = header("inherited").and_then(|node| findings.keep(node.choice::<Origin>())) {
            set.settings.iter_mut().for_each(|setting| setting.origin = origin);
        }
        set.id = source.location.stem();
        set.title = header("title").and_then(|node| findings.keep(node.text())).unwrap_or(&set.id).to_owned();
        header("guidelines")
            .into_iter()
            .for_each(|table| Arc::make_mut(&mut set.guidelines).amend(table, &set.id, findings));
        set.apply(&changes);
        Some(set)
    }

    /// Returns the user's files that the set was read from, tables included.
    pub fn sources(&self) -> impl Iterator<Item = Arc<Source>> {
        let table = |layer: &Layer| if let Layer::Table(spec) = layer { Some(spec.source.clone()) } else { None };
        self.files.iter().cloned().chain(self.settings.iter().flat_map(|it| it.value.layers()).filter_map(table))
    }

    pub fn setting(&self, id: KeyId) -> &Setting {
        &self.settings[id.0]
    }

    pub fn named(&self, name: &str) -> &Setting {
        self.setting(Schema::get().find(name).expect("the code names only keys that exist"))
    }

    /// Later changes win. Among one list of changes, single cells come after the tables that they amend.
    pub fn apply(&mut self, changes: &Changes) {
        for (id, setting) in &changes.borrowed {
            self.settings[id.0] = setting.clone();
        }
        let (cells, others): (Vec<_>, Vec<_>) = changes.written.iter().partition(|(_, it)| it.value.cell().is_some());
        for (id, setting) in others.into_iter().chain(cells) {
            let value = setting.value.clone().over(&self.settings[id.0].value, id.key());
            self.settings[id.0] = Setting { value, ..setting.clone() };
        }
    }

    pub fn with(&self, changes: &Changes) -> Self {
        let mut changed = self.clone();
        changed.apply(changes);
        changed.overridden.extend(changes.written.iter().map(|(id, _)| id));
        changed
    }

    /// Returns whether a scenario, a slate or a flag turns this switch off by name, and so needs no warning that it is
    /// off.
    pub fn is_turned_off(&self, name: &str) -> bool {
        self.named(name).value == Value::Switch(false) && self.overridden.iter().any(|id| id.key().name == name)
    }

    /// Finds another key whose setting leaves this one without effect.
    pub(super) fn blocker(&self, id: KeyId) -> Option<KeyId> {
        let key = id.key();
        self.obstacle(key.when.as_ref()?).filter(|_| key.or_when.iter().all(|when| self.obstacle(when).is_some()))
    }

    fn obstacle(&self, when: &Prerequisite) -> Option<KeyId> {
        let other = Schema::get().find(&when.key)?;
        let met = when.values.contains(&self.setting(other).value.to_string()) == when.among;
        if met { self.blocker(other) } else { Some(other) }
    }

    pub fn is_in_force(&self, id: KeyId) -> bool {
        self.is_named_by_a_formula(id) || (self.blocker(id).is_none() && !self.usage.dropped.contains(&id))
    }

    /// Says whether a formula of the user's reads a key, which may then count where it otherwise would not.
    pub fn is_named_by_a_formula(&self, id: KeyId) -> bool {
        self.usage.named.contains(&id)
    }

    /// Returns the keys whose values differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = KeyId> + 'a {
        Schema::get().keys().map(|(id, _)| id).filter(|&id| self.setting(id).value != other.setting(id).value)
    }
}
