//! A user's file may have the name of a built-in, as an edited copy of one does. A bare name could then mean either.

use super::{Location, Source};
use crate::error::{Place, Problem};

impl Location {
    /// Reads the other file `name.toml` beside this one.
    pub fn neighbour_named(&self, name: &str) -> Option<Source> {
        match self {
            Self::User(files, _) => {
                let other = files.location(self.joined(&format!("{name}.toml")));
                let is_other = files.is_file(other.path()) && other.identity() != self.identity();
                is_other.then(|| Source::read(other, &Place::named(name)).ok())?
            }
            Self::BuiltIn(_) => None,
            Self::Archived(file) => file.plain.neighbour_named(name),
        }
    }

    /// Refuses the bare `name` of a built-in scenario or slate where this file may as well mean a neighbour by it.
    pub fn check_bare_name(&self, name: &str, place: &Place) -> Result<(), Problem> {
        let (Some(built_in), Some(neighbour)) = (Self::built_in(name), self.neighbour_named(name)) else {
            return Ok(());
        };
        neighbour.check_is_copy(&Source::read(built_in, place)?.text, place)
    }
}

impl Source {
    /// Refuses a neighbour that differs from its built-in, since the wrong one would give results that look right.
    pub fn check_is_copy(&self, built_in_text: &str, named_at: &Place) -> Result<(), Problem> {
        if self.text == built_in_text {
            return Ok(());
        }
        let (name, file) = (self.location.stem(), &self.place);
        let problem = named_at.problem(format!("`{name}` may mean the built-in of that name or the file {file}"));
        Err(problem.help(format!("write `{name}.toml` for the file, or rename the file to use the built-in")))
    }
}
