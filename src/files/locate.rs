//! This module finds the files that a command's argument stands for.

use std::path::Path;

use super::{Files, Location, Source, names};
use crate::error::{Place, Problem};
use crate::sorting::SortOnce;

impl Files {
    /// Returns the files that an argument stands for: itself, the TOML files right in a folder, or a built-in of that
    /// name.
    pub fn locate(&self, argument: &Path) -> Result<Vec<Location>, Problem> {
        let place = Place::of_path(argument);
        if self.is_folder(argument) {
            return self.files_in(argument, &place);
        }
        let (name, built_ins) = (argument.to_string_lossy(), Location::built_ins());
        if self.exists(argument) || self.location(argument).split_sheet().is_some() {
            return Ok(vec![self.location(argument)]);
        }
        if let Some(built_in) = Location::built_in(&name) {
            self.working_folder().check_bare_name(&name, &place)?;
            return Ok(vec![built_in]);
        }
        let stems: Vec<String> = built_ins.iter().map(Location::stem).collect();
        let nearest = self.location(argument).nearest_neighbour();
        let problem = place.problem("there is no such file, folder or built-in");
        Err(match nearest.as_deref().or_else(|| names::close(&name, stems.iter().map(String::as_str))) {
            Some(nearest) => problem.help(format!("did you mean `{nearest}`?")),
            None => problem.help(format!("the built-ins are {}", stems.join(", "))),
        })
    }

    /// Returns the one file that an argument stands for.
    pub fn locate_one(&self, argument: &Path) -> Result<Location, Problem> {
        if self.is_folder(argument) {
            return Err(Place::of_path(argument).problem("this is a folder, and one file is needed"));
        }
        Ok(self.locate(argument)?.remove(0))
    }

    pub fn read_one(&self, argument: &Path) -> Result<Source, Problem> {
        Source::read(self.locate_one(argument)?, &Place::of_path(argument))
    }

    fn files_in(&self, folder: &Path, place: &Place) -> Result<Vec<Location>, Problem> {
        let entries = self.names_in(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|error| place.problem(format!("cannot read this folder: {error}")))?;
        let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_toml = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let mut paths: Vec<_> = entries
            .iter()
            .map(|name| folder.join(name))
            .filter(|path| is_toml(path) && !is_hidden(path) && !self.is_folder(path))
            .collect();
        paths.order_by(|a, b| a.file_stem().cmp(&b.file_stem()));
        if paths.is_empty() {
            return Err(place.problem("this folder holds no .toml file"));
        }
        Ok(paths.into_iter().map(|path| self.location(path)).collect())
    }
}
