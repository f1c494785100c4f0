//! Finds a file, on disk or built in, and decodes it.

use std::io::Read;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::archive::{Archive, Archived};
use crate::error::{Place, Problem};

const MAX_FILE_BYTES: u64 = 8 << 20;

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Disk(PathBuf),
    /// A path inside the embedded copy of `scenarios/`.
    BuiltIn(PathBuf),
    Archived(Box<Archived>),
}

impl Location {
    /// What the paths in flags are relative to.
    pub fn working_folder() -> Self {
        Self::Disk(PathBuf::new())
    }

    /// The file that this one means by `relative`. Where there is none, a built-in's name means that built-in.
    pub fn beside(&self, relative: &str) -> Self {
        let joined = self.joined(relative);
        match self {
            Self::Disk(_) if joined.is_file() => Self::Disk(joined),
            Self::Disk(_) => Self::built_in(relative).unwrap_or(Self::Disk(joined)),
            Self::BuiltIn(_) => Self::BuiltIn(without_parent_steps(&joined)),
            Self::Archived(file) => file.beside(relative),
        }
    }

    pub(super) fn joined(&self, relative: &str) -> PathBuf {
        // Files written on Windows name their neighbours with backslashes.
        self.path().parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) | Self::BuiltIn(path) => path,
            Self::Archived(file) => file.plain.path(),
        }
    }

    pub fn is_built_in(&self) -> bool {
        match self {
            Self::Disk(_) => false,
            Self::BuiltIn(_) => true,
            Self::Archived(file) => file.plain.is_built_in(),
        }
    }

    pub fn archive(&self) -> Option<&Archive> {
        if let Self::Archived(file) = self { Some(&file.archive) } else { None }
    }

    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The same for every spelling of one file's path. A link is a file of its own, since it has other neighbours.
    pub fn identity(&self) -> Self {
        match self {
            Self::Disk(path) => {
                let plain = folder_of(path).canonicalize().ok().zip(path.file_name());
                Self::Disk(plain.map_or_else(|| path.clone(), |(folder, name)| folder.join(name)))
            }
            Self::BuiltIn(_) => self.clone(),
            Self::Archived(file) => file.identity(),
        }
    }

    /// Every built-in scenario and slate.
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

    /// It stops one byte past the limit. `named_at` is blamed if the file cannot be had.
    pub fn read_bytes(&self, named_at: &Place) -> Result<Vec<u8>, Problem> {
        self.bytes().map_err(|error| unreadable(self, &error, named_at))
    }

    fn bytes(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.is_built_in() {
            bytes.extend(SCENARIOS.get_file(self.path()).ok_or(std::io::ErrorKind::NotFound)?.contents());
        } else {
            std::fs::File::open(self.path())?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// The existing neighbour whose name is most like this missing file's.
    pub fn nearest_neighbour(&self) -> Option<String> {
        let Self::Disk(path) = self else { return None };
        let with_ending = format!("{}.toml", path.display());
        if Path::new(&with_ending).is_file() {
            return Some(with_ending);
        }
        let entries = std::fs::read_dir(folder_of(path)).ok()?.flatten().take(10_000);
        let names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        let nearest = super::names::close(path.file_name()?.to_str()?, names.iter().map(String::as_str))?;
        Some(path.with_file_name(nearest).display().to_string())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn without_parent_steps(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            std::path::Component::ParentDir => drop(plain.pop()),
            std::path::Component::CurDir => {}
            step => plain.push(step),
        }
    }
    plain
}

#[derive(Clone, Debug)]
pub struct Source {
    pub location: Location,
    pub place: Place,
    pub text: String,
}

/// By the text alone, so that a league's table is the same rule value wherever it lies and however its path is spelled.
impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Source {
    /// Reads a file. `named_at` is blamed if it cannot be had.
    pub fn read(location: Location, named_at: &Place) -> Result<Self, Problem> {
        if let Location::Archived(file) = &location {
            return Ok(Self { text: file.text(named_at)?, place: Place::named(location.label()), location });
        }
        let bytes = location.read_bytes(named_at)?;
        Self::decode(location, &bytes)
    }

    pub fn decode(location: Location, bytes: &[u8]) -> Result<Self, Problem> {
        let place = Place::named(location.label());
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(place.problem(format!("the file is over the limit of {} MB", MAX_FILE_BYTES >> 20)));
        }
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(place.problem("this is not a text file").help("save it as CSV or plain text, in UTF-8"));
        }
        Ok(Self { location, place, text })
    }

    /// Text that is not in a file. Paths in it are relative to the working folder.
    pub fn inline(name: &str, text: &str) -> Self {
        Self {
            location: Location::Disk(name.replace('/', "-").into()),
            place: Place::named(name),
            text: text.to_owned(),
        }
    }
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

/// A byte-order mark decides the encoding. Without one, what is not UTF-8 is what Excel writes on Windows.
fn decode(bytes: &[u8]) -> String {
    let unmarked = if std::str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
