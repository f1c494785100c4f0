//! A rule set is loaded through its chain of `extends`, takes its changes, and is then checked as a whole.

use std::sync::{Arc, OnceLock};

use super::schema::Prerequisite;
use super::{Changes, Guidelines, KeyId, League, Origin, Rules, Schema, Setting, Value};
use crate::dex::{Dex, Table};
use crate::error::{Findings, Place, Problem};
use crate::files::names::Named;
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
        let table =
            |setting: &Setting| if let Value::File(source) = &setting.value { Some(source.clone()) } else { None };
        self.files.iter().cloned().chain(self.settings.iter().filter_map(table))
    }

    pub fn setting(&self, id: KeyId) -> &Setting {
        &self.settings[id.0]
    }

    pub fn named(&self, name: &str) -> &Setting {
        self.setting(Schema::get().find(name).expect("the code names only keys that exist"))
    }

    /// Later changes win. A table by type is merged, unless the new one is empty.
    pub fn apply(&mut self, changes: &Changes) {
        for (id, setting) in &changes.borrowed {
            self.settings[id.0] = setting.clone();
        }
        for (id, setting) in &changes.written {
            let earlier = std::mem::replace(&mut self.settings[id.0], setting.clone());
            if let (Value::ByType(earlier), Value::ByType(entries)) = (earlier.value, &mut self.settings[id.0].value)
                && !entries.is_empty()
            {
                *entries = earlier.into_iter().chain(std::mem::take(entries)).collect();
            }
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
    fn blocker(&self, id: KeyId) -> Option<KeyId> {
        let key = id.key();
        self.obstacle(key.when.as_ref()?).filter(|_| key.or_when.iter().all(|when| self.obstacle(when).is_some()))
    }

    fn obstacle(&self, when: &Prerequisite) -> Option<KeyId> {
        let other = Schema::get().find(&when.key)?;
        let met = when.values.contains(&self.setting(other).value.to_string()) == when.among;
        if met { self.blocker(other) } else { Some(other) }
    }

    pub fn is_in_force(&self, id: KeyId) -> bool {
        self.blocker(id).is_none()
    }

    /// Returns the keys whose values differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = KeyId> + 'a {
        Schema::get().keys().map(|(id, _)| id).filter(|&id| self.setting(id).value != other.setting(id).value)
    }

    /// Checks the values against each other and reads the league's tables.
    pub fn finish(self, findings: &mut Findings) -> Option<League> {
        let errors = findings.error_count();
        for (id, key) in Schema::get().keys() {
            if let Some(bounds) = &key.rungs_of {
                findings.keep(self.check_ladder(id, bounds));
            }
            self.warn_if_idle(id, findings);
        }
        let weights = self.named("multi_hit.weights");
        if weights.value.items().iter().all(|weight| *weight == Value::Whole(0)) {
            findings.error(weights.place.problem("`multi_hit.weights` needs a weight above 0"));
        }
        let mut rules = Rules::new(&self.settings);
        let dex = self.dex(rules.generation, findings);
        for name in rules.energy.discount_moves.values_mut().flatten() {
            let known = findings.keep(dex.moves.find(name, &self.named("energy.discount_moves").place));
            *name = known.map(|data| data.name.to_string()).unwrap_or_default();
        }
        (findings.error_count() == errors).then(|| League { set: self, rules: Arc::new(rules), dex })
    }

    fn check_ladder(&self, id: KeyId, bounds_key: &str) -> Result<(), Problem> {
        let (rungs, bounds) = (self.setting(id), self.named(bounds_key));
        let (found, wanted) = (rungs.value.items().len(), bounds.value.items().len() + 1);
        if found == wanted || !self.is_in_force(id) {
            return Ok(());
        }
        let blamed = if rungs.origin != Origin::Custom && bounds.origin == Origin::Custom { bounds } else { rungs };
        let cause = format!("`{}` has {found} items, and needs {wanted}: one more than `{bounds_key}`", id.key().name);
        Err(blamed.place.problem(cause))
    }

    fn warn_if_idle(&self, id: KeyId, findings: &mut Findings) {
        let setting = self.setting(id);
        if let Some(other) = self.blocker(id).filter(|_| setting.origin == Origin::Custom) {
            let (name, other_name, value) = (&id.key().name, &other.key().name, &self.setting(other).value);
            findings.warn(setting.place.problem(format!("`{name}` has no effect while `{other_name}` is {value}")));
        }
    }

    /// Returns the games' data with the set's own sizes and tables.
    fn dex(&self, generation: u8, findings: &mut Findings) -> Arc<Dex> {
        let mut dex = Dex::of_generation(generation);
        let changed =
            || Schema::get().keys().filter(|(id, key)| key.size().is_some() && self.setting(*id).value != key.default);
        let sizes = changed().filter_map(|(id, key)| Some((key.name.clone(), self.setting(id).value.number()?)));
        let overrides = Arc::new(sizes.collect());
        for table in
            Table::every().filter(|&it| changed().any(|(_, key)| key.size().is_some_and(|size| size.table == it)))
        {
            Arc::make_mut(&mut dex).resize(table, generation, &overrides);
        }
        let file = |key| if let Value::File(source) = &self.named(key).value { Some(source) } else { None };
        if let Some(source) = file("tables.moves") {
            Arc::make_mut(&mut Arc::make_mut(&mut dex).moves).apply_table(source, findings);
        }
        if let Some(source) = file("tables.species") {
            Arc::make_mut(&mut Arc::make_mut(&mut dex).species).apply_table(source, findings);
        }
        if let Some(source) = file("tables.abilities") {
            Arc::make_mut(&mut Arc::make_mut(&mut dex).abilities).apply_table(Table::Abilities, source, findings);
        }
        if let Some(source) = file("tables.items") {
            Arc::make_mut(&mut Arc::make_mut(&mut dex).items).apply_table(Table::Items, source, findings);
        }
        dex
    }
}
