//! Every input comes through a `FileSystem`, so that the same code reads the disk and files that are held in memory.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A pipe or a device can be read, but is never taken for a neighbouring file.
    Other,
}

pub trait SeekableRead: Read + Seek {}

impl<T: Read + Seek> SeekableRead for T {}

pub trait FileSystem: Debug + Send + Sync {
    /// Returns `None` if nothing is at the path.
    fn kind(&self, path: &Path) -> Option<EntryKind>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn SeekableRead>>;

    /// Lists the names in a folder, in no particular order.
    fn names_in(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<PathBuf>>>>;

    /// Returns one path for all the spellings of a folder's path.
    fn canonical_folder(&self, folder: &Path) -> io::Result<PathBuf>;
}

/// A `Files` is a shared handle to a file system. The default has no files.
#[derive(Clone, Debug)]
pub struct Files(Arc<dyn FileSystem>);

impl Default for Files {
    fn default() -> Self {
        Self::new(MemoryFiles::default())
    }
}

impl std::ops::Deref for Files {
    type Target = dyn FileSystem;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Files {
    pub fn new(system: impl FileSystem + 'static) -> Self {
        Self(Arc::new(system))
    }

    pub fn location(&self, path: impl Into<PathBuf>) -> Location {
        Location::User(self.clone(), path.into())
    }

    /// The paths in flags are relative to this location.
    pub fn working_folder(&self) -> Location {
        self.location(PathBuf::new())
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::Folder)
    }

    /// Reads a whole file with no limit of size, as stored counts need.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// A folder exists here wherever a file's path implies one.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: &Path, bytes: &[u8]) {
        self.0.insert(normalized(path), bytes.into());
    }
}

impl FileSystem for MemoryFiles {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        let path = normalized(path);
        if self.0.contains_key(&path) {
            return Some(EntryKind::File);
        }
        self.0.keys().any(|file| file.starts_with(&path)).then_some(EntryKind::Folder)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn SeekableRead>> {
        let bytes = self.0.get(&normalized(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes.clone())))
    }

    fn names_in(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<PathBuf>>>> {
        let folder = normalized(folder);
        let first_step = |file: &PathBuf| file.strip_prefix(&folder).ok()?.iter().next().map(PathBuf::from);
        let mut names: Vec<PathBuf> = self.0.keys().filter_map(first_step).collect();
        names.dedup();
        Ok(Box::new(names.into_iter().map(Ok)))
    }

    fn canonical_folder(&self, folder: &Path) -> io::Result<PathBuf> {
        Ok(normalized(folder))
    }
}

/// Resolves `.` and `..` by the spelling alone. A leading `..` stays, since `../a.csv` is not `a.csv`.
pub(super) fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            Component::CurDir => {}
            step => plain.push(step),
        }
    }
    plain
}

/// An overlay puts files in memory in the place of those at the same paths in another file system.
#[derive(Debug)]
pub struct Overlay {
    pub above: MemoryFiles,
    pub below: Files,
}

impl FileSystem for Overlay {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        self.above.kind(path).or_else(|| self.below.kind(path))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn SeekableRead>> {
        self.above.open(path).or_else(|_| self.below.open(path))
    }

    fn names_in(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<PathBuf>>>> {
        Ok(Box::new(self.above.names_in(folder)?.chain(self.below.names_in(folder).into_iter().flatten())))
    }

    fn canonical_folder(&self, folder: &Path) -> io::Result<PathBuf> {
        self.below.canonical_folder(folder).or_else(|_| self.above.canonical_folder(folder))
    }
}
