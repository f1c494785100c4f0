//! An archive is a copy of all that reading one job's input took from the disk and from the built-ins.
//!
//! The job is read through its archive, which keeps each answer. Stored and opened again, it gives the same answers,
//! whatever has become of the files or of the built-ins since.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize, Serializer};

use super::{Files, Location, Source};
use crate::error::{Place, Problem};

/// The field names are part of the stored format of manifests, shards and partials. Files go by their names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    /// This is the scenario or slate.
    main_input: Option<Target>,
    /// The inputs are in the order in which they were read.
    pub inputs: Vec<StoredFile>,
    /// These record what each file meant by each path in it. The flags are the file without a name.
    references: BTreeMap<String, BTreeMap<String, Target>>,
    /// These give the first name of each file that has several.
    aliases: BTreeMap<String, String>,
    /// Each built-in rule set is kept under its id, as a rule file that gives every key.
    pub built_in_rules: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    Disk(#[serde(serialize_with = "serialize_path")] PathBuf),
    BuiltIn(#[serde(serialize_with = "serialize_path")] PathBuf),
}

impl Target {
    fn of(location: &Location) -> Self {
        let path = location.path().to_owned();
        if location.is_built_in() { Self::BuiltIn(path) } else { Self::Disk(path) }
    }

    fn location(&self, files: &Files) -> Location {
        match self {
            Self::Disk(path) => files.location(path),
            Self::BuiltIn(path) => Location::BuiltIn(path.clone()),
        }
    }
}

/// Spells a path with forward slashes, so that what Windows stored opens elsewhere.
fn portable(path: &str) -> String {
    path.replace(MAIN_SEPARATOR, "/")
}

fn serialize_path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&portable(&path.to_string_lossy()))
}

fn name_of(location: &Location) -> String {
    portable(&location.label())
}

impl Contents {
    fn position(&self, name: &str) -> Option<usize> {
        let find = |name: &str| self.inputs.iter().position(|input| input.name == name);
        find(name).or_else(|| find(self.aliases.get(name)?))
    }

    /// Says which input means which by each path, in terms that do not depend on where the files lay.
    pub fn reference_graph(&self) -> Vec<(Option<usize>, &str, Option<usize>)> {
        let mut edges = Vec::new();
        for (from, targets) in &self.references {
            let to = |target: &Target| self.position(&name_of(&target.location(&Files::default())));
            edges.extend(targets.iter().map(|(path, target)| (self.position(from), path.as_str(), to(target))));
        }
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Returns the stored built-in scenarios, slates and rosters that this release has changed or dropped.
    pub fn changed_built_ins(&self) -> impl Iterator<Item = &StoredFile> {
        let targets = || self.main_input.iter().chain(self.references.values().flat_map(BTreeMap::values));
        self.inputs.iter().filter(move |input| {
            let own = targets()
                .map(|target| target.location(&Files::default()))
                .find(|it| it.is_built_in() && name_of(it) == input.name);
            own.is_some_and(|it| Source::read(it, &Place::named("")).map_or(true, |today| today.text != input.text))
        })
    }
}

#[derive(Debug, Default)]
struct State {
    contents: Contents,
    /// A sealed archive was stored, and so answers from its contents alone.
    is_sealed: bool,
    /// This maps each file's canonical path to the first name that it was read by.
    first_names: BTreeMap<PathBuf, String>,
}

#[derive(Clone, Debug)]
pub struct Archive {
    files: Files,
    state: Arc<Mutex<State>>,
}

impl Archive {
    /// Starts an empty archive, which fills as these files are read through it.
    pub fn new(files: Files) -> Self {
        Self { files, state: Arc::default() }
    }

    /// Opens a stored archive. It has no file system, so nothing that is on the disk now can reach its job.
    pub fn sealed(contents: Contents) -> Self {
        let state = State { contents, is_sealed: true, ..State::default() };
        Self { files: Files::default(), state: Arc::new(Mutex::new(state)) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn contents(&self) -> Contents {
        self.state().contents.clone()
    }

    fn holding(&self, plain: Location) -> Location {
        Location::Archived(Box::new(Archived { archive: self.clone(), plain }))
    }

    /// The paths in flags are relative to this location.
    pub fn working_folder(&self) -> Location {
        self.holding(self.files.working_folder())
    }

    /// Reads the scenario or slate. Only an empty archive has to `find` it.
    pub fn main_input(&self, find: &dyn Fn(&Files) -> Result<Location, Problem>) -> Result<Source, Problem> {
        let known = self.state().contents.main_input.as_ref().map(|target| target.location(&self.files));
        let plain = known.map_or_else(|| find(&self.files), Ok)?;
        self.state().contents.main_input = Some(Target::of(&plain));
        let place = Place::named(plain.path().display().to_string());
        Source::read(self.holding(plain), &place)
    }

    /// Returns the stored text of a built-in rule set, if this archive was stored with one. Otherwise it keeps
    /// `today`'s.
    pub fn built_in_rules(&self, id: &str, today: impl FnOnce() -> String) -> Option<String> {
        let mut state = self.state();
        let is_sealed = state.is_sealed;
        let text = state.contents.built_in_rules.entry(id.to_owned()).or_insert_with(today);
        is_sealed.then(|| text.clone())
    }
}

/// An `Archived` is a location on disk or among the built-ins, with the archive through which it and all that it names
/// are read.
#[derive(Clone, Debug)]
pub struct Archived {
    pub(super) archive: Archive,
    pub(super) plain: Location,
}

impl Archived {
    pub(super) fn beside(&self, relative: &str) -> Location {
        let mut state = self.archive.state();
        let (is_sealed, files) = (state.is_sealed, &self.archive.files);
        let find = || if is_sealed { files.location(self.plain.joined(relative)) } else { self.plain.beside(relative) };
        let targets = state.contents.references.entry(name_of(&self.plain)).or_default();
        self.archive.holding(targets.entry(relative.to_owned()).or_insert_with(|| Target::of(&find())).location(files))
    }

    pub(super) fn identity(&self) -> Location {
        let (mut state, name) = (self.archive.state(), name_of(&self.plain));
        if !state.is_sealed && !self.plain.is_built_in() {
            let own = self.plain.identity().path().to_owned();
            let first = state.first_names.entry(own).or_insert_with(|| name.clone()).clone();
            state.contents.aliases.extend((first != name).then(|| (name.clone(), first)));
        }
        self.archive.files.location(state.contents.aliases.get(&name).unwrap_or(&name))
    }

    /// A file is read once, so one that is edited while its job runs changes nothing.
    pub(super) fn text(&self, named_at: &Place) -> Result<String, Problem> {
        let first_name = name_of(&self.identity());
        let (mut state, name) = (self.archive.state(), name_of(&self.plain));
        if let Some(known) = state.contents.position(&name) {
            return Ok(state.contents.inputs[known].text.clone());
        }
        if state.is_sealed {
            return Err(named_at.problem(format!("the run did not read `{name}`, and so kept no copy of it")));
        }
        let text = Source::read(self.plain.clone(), named_at)?.text;
        state.contents.inputs.push(StoredFile { name: first_name, text: text.clone() });
        Ok(text)
    }
}
