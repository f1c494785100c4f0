//! An `Input` is a scenario or a slate, with the files that it names.

use std::path::PathBuf;

use crate::error::Problem;
use crate::files::{Files, Location, MemoryFiles};

/// An `Input` is a scenario or a slate, with the rule files, rosters, pastes, tables and scenarios that it names.
///
/// ```
/// use asbsim::{Input, Job, Options};
///
/// let input = Input::text("league.toml", "rules = 'house.toml'\nroster = 'sets/three.csv'")
///     .file("house.toml", "extends = 'tcod'\nsleep.decay = 10")
///     .file("sets/three.csv", "species,moves\nMew,Psychic\nMuk,Sludge\nOnix,Slam");
/// let results = Job::run(&input, &Options::default().battles(100))?.play()?;
///
/// assert_eq!(results.table("win_rates.csv").unwrap().rows.len(), 3);
/// # Ok::<(), asbsim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Input {
    main: PathBuf,
    given: MemoryFiles,
    /// A file that was not given is looked for here.
    fallback: Option<Files>,
}

impl Input {
    /// Takes the text of a scenario or a slate. Messages and reports call it by `name`, as they would a file.
    ///
    /// It can name the built-ins and what [`file`](Self::file) adds, and never reaches the disk.
    pub fn text(name: &str, text: &str) -> Self {
        Self::built_in(&name.replace('\\', "/")).file(name, text)
    }

    /// Takes a built-in scenario or slate by its name, such as `sleep-decay`.
    pub fn built_in(name: &str) -> Self {
        Self { main: name.into(), given: MemoryFiles::default(), fallback: None }
    }

    /// Takes a file on disk, or a built-in's name, as the command does. The files that it names are read from disk too.
    #[cfg(feature = "cli")]
    pub fn path(path: impl AsRef<std::path::Path>) -> Self {
        Self { main: path.as_ref().to_owned(), given: MemoryFiles::default(), fallback: Some(crate::system::disk()) }
    }

    /// Adds a file, in the place of any other at that path. Its bytes are decoded as those of a file on disk are.
    ///
    /// Paths work as in a folder: `rules = "house.toml"` in `cup/final.toml` means the file `cup/house.toml`.
    pub fn file(mut self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.given.insert(path.replace('\\', "/").as_ref(), contents.as_ref());
        self
    }

    pub(super) fn files(&self) -> Files {
        match &self.fallback {
            Some(below) => Files::new(crate::files::Overlay { above: self.given.clone(), below: below.clone() }),
            None => Files::new(self.given.clone()),
        }
    }

    pub(super) fn locate(&self, files: &Files) -> Result<Location, Problem> {
        files.locate_one(&self.main)
    }
}
