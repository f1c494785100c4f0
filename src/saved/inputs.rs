//! The input files that a shard carries, so that a merge needs nothing but shards.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use super::Plan;
use crate::error::{Error, Place};
use crate::files::{Location, Source};

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Input {
    /// As messages give it. For a file on disk it is the path.
    pub name: String,
    pub text: String,
    is_built_in: bool,
}

impl Input {
    pub fn of(source: &Source) -> Self {
        let is_built_in = matches!(source.location, Location::BuiltIn(_));
        Self { name: source.place.source.to_string(), text: source.text.clone(), is_built_in }
    }

    fn is_here(&self) -> bool {
        Source::read(Location::Disk(self.name.clone().into()), &Place::named("a shard"))
            .is_ok_and(|it| it.text == self.text)
    }

    /// The places that its strings would mean as paths.
    fn mentions(&self) -> Vec<Location> {
        let (own, mut found) = (Location::Disk(self.name.clone().into()), Vec::new());
        let mut values = Vec::from_iter(self.text.parse().ok().filter(|_| !self.is_built_in).map(toml::Value::Table));
        while let Some(value) = values.pop() {
            match value {
                toml::Value::String(text) => found.push(own.beside(&text)),
                toml::Value::Array(items) => values.extend(items),
                toml::Value::Table(table) => {
                    let may_be_path = |key: &str| !["name", "id", "title", "note"].contains(&key);
                    values.extend(table.into_iter().filter(|(key, _)| may_be_path(key)).map(|(_, value)| value));
                }
                _ => {}
            }
        }
        found
    }
}

/// The other files that the inputs and flags name: the scenarios of items left out, or a table that another overrides.
pub fn neighbours<'a>(inputs: &[Input], flags: impl Iterator<Item = &'a String>) -> Vec<Input> {
    let words = flags.flat_map(|flag| flag.split(['=', ',']).skip(1)).map(|word| word.trim_matches([' ', '"', '\'']));
    let mut mentioned: Vec<Location> = words.map(|word| Location::Disk(word.into())).collect();
    mentioned.extend(inputs.iter().flat_map(Input::mentions));
    let identity = |location: &Location| location.identity().path().to_owned();
    let mut names: HashSet<PathBuf> = inputs.iter().map(|input| input.name.clone().into()).collect();
    let (mut found, mut searched) = (Vec::new(), HashSet::new());
    while let Some(location) = mentioned.pop() {
        let is_new = location.path().is_file() && names.insert(location.path().to_owned());
        if is_new && let Ok(source) = Source::read(location, &Place::named("a shard")) {
            let input = Input::of(&source);
            // Files can name each other in a circle, by ever longer paths.
            if searched.insert(identity(&source.location)) {
                mentioned.extend(input.mentions());
            }
            found.push(input);
        }
    }
    found
}

/// A plan's files in a temporary folder, which is the working folder while this lives.
///
/// Relative paths then mean what they did, in messages and reports too. Absolute ones, unless their files are here and
/// unchanged, are moved under a stand-in for the root.
pub struct Unpacked {
    absolute_names: Vec<String>,
    stand_in: String,
    home: PathBuf,
    _folder: tempfile::TempDir,
}

impl Unpacked {
    pub fn enter(plan: &Plan) -> Result<Self, Error> {
        let files: Vec<&Input> = plan.neighbours.iter().chain(&plan.inputs).filter(|it| !it.is_built_in).collect();
        Self::unpack(&files).map_err(Error::writing(env::temp_dir()))
    }

    fn unpack(files: &[&Input]) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("asbsim").tempdir()?;
        // Deep enough that no `..` leads out of the temporary folder.
        let steps_up =
            |file: &&Input| Path::new(&file.name).components().filter(|it| *it == Component::ParentDir).count();
        let depth: PathBuf = std::iter::repeat_n("in", files.iter().map(steps_up).max().unwrap_or(0) + 1).collect();
        let [working, root] = ["working", "root"].map(|name| folder.path().join(name).join(&depth));
        let absolute = || files.iter().filter(|file| Path::new(&file.name).has_root());
        let are_here = absolute().all(|file| file.is_here());
        let unpacked = Self {
            absolute_names: absolute().filter(|_| !are_here).map(|file| file.name.clone()).collect(),
            stand_in: root.display().to_string(),
            home: env::current_dir()?,
            _folder: folder,
        };
        fs::create_dir_all(&working)?;
        for file in files {
            let name = Path::new(&file.name);
            let steps = name.components().filter(|step| !matches!(step, Component::Prefix(_) | Component::RootDir));
            let path = if name.has_root() { &root } else { &working }.join(PathBuf::from_iter(steps));
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, unpacked.redirected(&file.text, &["\"", "'"]))?;
        }
        env::set_current_dir(working)?;
        Ok(unpacked)
    }

    fn redirected(&self, text: &str, openings: &[&str]) -> String {
        let mut text = text.to_owned();
        for (name, opening) in self.absolute_names.iter().flat_map(|name| openings.iter().map(move |it| (name, it))) {
            text = text.replace(&format!("{opening}{name}"), &format!("{opening}{}{name}", self.stand_in));
        }
        text
    }

    /// A word of the command line, with its absolute paths pointing at the unpacked files.
    pub fn argument(&self, word: &str) -> String {
        match self.absolute_names.iter().any(|name| name == word) {
            true => format!("{}{word}", self.stand_in),
            false => self.redirected(word, &["\"", "'", "=", ",", " "]),
        }
    }

    pub fn has_stand_ins(&self) -> bool {
        !self.absolute_names.is_empty()
    }

    /// Text with its paths as they were.
    pub fn restored(&self, text: &str) -> String {
        text.replace(&self.stand_in, "")
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        // If the old working folder is gone, any later relative path fails with a message of its own.
        let _ = env::set_current_dir(&self.home);
    }
}
