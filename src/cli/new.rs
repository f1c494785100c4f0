//! `asbsim new` writes a commented file to start from.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::console;
use crate::error::{Error, Place, Problem};
use crate::files::Location;
use crate::report::text::shell::quoted;
use crate::rules::BUILT_IN;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Two sides and their orders, for `asbsim run`
    Scenario,
    /// Proposals, for `asbsim vote`
    Slate,
    /// A league's own rule set
    #[value(alias = "rule-set", alias = "ruleset")]
    Rules,
}

impl Kind {
    /// Refuses a built-in's name. Beside such a file the built-in could no longer be named, as the hint and the
    /// templates do.
    fn check_name(self, path: &Path) -> Result<(), Problem> {
        let name = crate::system::disk().location(path).stem();
        let is_taken = match self {
            Self::Scenario | Self::Slate => Location::built_in(&name).is_some(),
            Self::Rules => BUILT_IN.iter().any(|(id, _)| *id == name),
        };
        let problem = Place::of_path(path).problem(format!("`{name}` is a built-in's name"));
        if is_taken { Err(problem.help("give another name")) } else { Ok(()) }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// What to start
    kind: Kind,
    /// The file to write, which must not exist yet [default: scenario.toml, slate.toml or rules.toml]
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (usual_name, text, command) = match self.kind {
            Kind::Scenario => ("scenario", include_str!("templates/scenario.toml"), "run"),
            Kind::Slate => ("slate", include_str!("templates/slate.toml"), "vote"),
            Kind::Rules => ("rules", include_str!("templates/rules.toml"), "rules diff tcod"),
        };
        let path = toml_path(self.file.as_deref().unwrap_or(Path::new(usual_name)), usual_name);
        self.kind.check_name(&path)?;
        create(&path, text)?;
        let shown = path.display().to_string();
        console::print(&format!("Wrote {shown}. Edit it, or try it as it is:\n  asbsim {command} {}\n", quoted(&shown)))
    }
}

/// Folders and rule references find a file by its ending, so it always gets one.
fn toml_path(given: &Path, usual_name: &str) -> PathBuf {
    let names_folder =
        given.as_os_str().to_string_lossy().ends_with(std::path::is_separator) || given.file_name().is_none();
    let mut path = if names_folder { given.join(usual_name) } else { given.to_owned() };
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
        path.as_mut_os_string().push(".toml");
    }
    path
}

pub(super) fn create(path: &Path, text: &str) -> Result<(), Error> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(Error::writing(path))?;
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            let problem = Place::of_path(path).problem("this file exists, and is left as it is");
            problem.help("give another name").into()
        }
        _ => Error::writing(path)(error),
    })?;
    let written = file.write_all(text.as_bytes());
    written.or_else(|error| std::fs::remove_file(path).and(Err(error))).map_err(Error::writing(path))
}
