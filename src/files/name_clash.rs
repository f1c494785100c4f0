//! A user's file with the name of a built-in, such as a copy of one that they have edited.

use super::{Location, Source};
use crate::error::{Place, Problem};

impl Location {
    /// The other file `name.toml` beside this one.
    pub fn namesake(&self, name: &str) -> Option<Source> {
        match self {
            Self::Disk(_) => {
                let other = Self::Disk(self.joined(&format!("{name}.toml")));
                let is_other = other.path().is_file() && other.identity() != self.identity();
                is_other.then(|| Source::read(other, &Place::named(name)).ok())?
            }
            Self::BuiltIn(_) => None,
            Self::Archived(file) => file.on_this_machine()?.namesake(name),
        }
    }

    /// Refuses the bare `name` of a built-in scenario or slate where this file may as well mean a neighbour by it.
    pub fn check_bare_name(&self, name: &str, place: &Place) -> Result<(), Problem> {
        let (Some(built_in), Some(namesake)) = (Self::built_in(name), self.namesake(name)) else { return Ok(()) };
        namesake.check_is_copy(&Source::read(built_in, place)?.text, place)
    }
}

impl Source {
    /// Refuses a namesake that differs from its built-in, since the wrong one would give results that look right.
    pub fn check_is_copy(&self, built_in_text: &str, named_at: &Place) -> Result<(), Problem> {
        if self.text == built_in_text {
            return Ok(());
        }
        let (name, file) = (self.location.stem(), &self.place);
        let problem = named_at.problem(format!("`{name}` may mean the built-in of that name or the file {file}"));
        Err(problem.help(format!("write `{name}.toml` for the file, or rename the file to use the built-in")))
    }
}
