//! A `Location` says where a file is: among the user's files, among the built-ins, or behind an archive.

use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::archive::{Archive, Archived};
use super::file_system::{Files, normalized};
use crate::error::{Place, Problem};

pub(super) const MAX_FILE_BYTES: u64 = 8 << 20;

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

#[derive(Clone, Debug)]
pub enum Location {
    User(Files, PathBuf),
    /// The path is inside the embedded copy of `scenarios/`.
    BuiltIn(PathBuf),
    Archived(Box<Archived>),
}

/// A job reads from one file system, so paths are enough to tell its files apart.
impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.is_built_in() == other.is_built_in() && self.path() == other.path()
    }
}

impl Eq for Location {}

impl Location {
    /// Returns the file that this one means by `relative`. Where there is none, a built-in's name means that built-in.
    pub fn beside(&self, relative: &str) -> Self {
        let joined = self.joined(relative);
        match self {
            Self::User(files, _) if files.is_file(&joined) => files.location(joined),
            Self::User(files, _) => Self::built_in(relative).unwrap_or_else(|| files.location(joined)),
            Self::BuiltIn(_) => Self::BuiltIn(normalized(&joined)),
            Self::Archived(file) => file.beside(relative),
        }
    }

    pub(super) fn joined(&self, relative: &str) -> PathBuf {
        // Files written on Windows name their neighbours with backslashes.
        self.path().parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::User(_, path) | Self::BuiltIn(path) => path,
            Self::Archived(file) => file.plain.path(),
        }
    }

    pub fn is_built_in(&self) -> bool {
        match self {
            Self::User(..) => false,
            Self::BuiltIn(_) => true,
            Self::Archived(file) => file.plain.is_built_in(),
        }
    }

    pub fn archive(&self) -> Option<&Archive> {
        if let Self::Archived(file) = self { Some(&file.archive) } else { None }
    }

    /// Parts `league.xlsx#Moves` into the workbook and the name of its sheet.
    pub(super) fn split_sheet(&self) -> Option<(Self, String)> {
        let (path, sheet) = super::workbook::split_sheet(self.path().to_str()?)?;
        let file = match self {
            Self::User(files, _) => files.location(path),
            Self::BuiltIn(_) => Self::BuiltIn(path.into()),
            Self::Archived(file) => {
                Self::Archived(Box::new(Archived { archive: file.archive.clone(), plain: file.plain.split_sheet()?.0 }))
            }
        };
        Some((file, sheet.to_owned()))
    }

    /// A sheet goes by its own name.
    pub fn stem(&self) -> String {
        if let Some((_, sheet)) = self.split_sheet() {
            return sheet;
        }
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the same value for every spelling of one file's path. A link is a file of its own, since it has other
    /// neighbours.
    pub fn identity(&self) -> Self {
        match self {
            Self::User(files, path) => {
                let plain = files.canonical_folder(folder_of(path)).ok().zip(path.file_name());
                files.location(plain.map_or_else(|| path.clone(), |(folder, name)| folder.join(name)))
            }
            Self::BuiltIn(_) => self.clone(),
            Self::Archived(file) => file.identity(),
        }
    }

    /// Lists every built-in scenario and slate.
    pub fn built_ins() -> Vec<Self> {
        let files = SCENARIOS.files().chain(SCENARIOS.dirs().flat_map(Dir::files));
        let paths =
            files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
        paths.map(|path| Self::BuiltIn(path.to_owned())).collect()
    }

    pub fn built_in(name: &str) -> Option<Self> {
        Self::built_ins().into_iter().find(|location| location.stem() == name)
    }

    pub(super) fn label(&self) -> String {
        format!("{}{}", if self.is_built_in() { "built-in " } else { "" }, self.path().display())
    }

    /// Reads the file, stopping one byte past the limit. `named_at` is blamed if the file cannot be had.
    pub fn read_bytes(&self, named_at: &Place) -> Result<Vec<u8>, Problem> {
        self.bytes().map_err(|error| unreadable(self, &error, named_at))
    }

    fn bytes(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::User(files, path) => drop(files.open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?),
            Self::BuiltIn(path) => {
                bytes.extend(SCENARIOS.get_file(path).ok_or(std::io::ErrorKind::NotFound)?.contents())
            }
            Self::Archived(file) => return file.plain.bytes(),
        }
        Ok(bytes)
    }

    /// Returns the existing neighbour whose name is most like this missing file's.
    pub fn nearest_neighbour(&self) -> Option<String> {
        let Self::User(files, path) = self else { return None };
        let with_ending = format!("{}.toml", path.display());
        if files.is_file(Path::new(&with_ending)) {
            return Some(with_ending);
        }
        let entries = files.names_in(folder_of(path)).ok()?.flatten().take(10_000);
        let names: Vec<String> = entries.map(|name| name.to_string_lossy().into_owned()).collect();
        let nearest = super::names::close(path.file_name()?.to_str()?, names.iter().map(String::as_str))?;
        Some(path.with_file_name(nearest).display().to_string())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unreadable(location: &Location, error: &std::io::Error, named_at: &Place) -> Problem {
    if location.label().contains(char::is_control) {
        let problem = named_at.problem(format!("there is no file `{}`", location.label().escape_debug()));
        return problem.help("in double quotes a backslash changes the next letter; write the path with `/`");
    }
    if error.kind() != std::io::ErrorKind::NotFound {
        return named_at.problem(format!("cannot read `{}`: {error}", location.label()));
    }
    let problem = named_at.problem(format!("there is no file `{}`", location.label()));
    match location.nearest_neighbour() {
        Some(nearest) => problem.help(format!("did you mean `{nearest}`?")),
        None => problem,
    }
}
