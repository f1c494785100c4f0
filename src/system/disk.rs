//! The real disk is one `FileSystem` among others.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::files::{EntryKind, FileSystem, Files, SeekableRead};

pub fn disk() -> Files {
    Files::new(Disk)
}

#[derive(Debug)]
struct Disk;

impl FileSystem for Disk {
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        Some(match fs::metadata(path).ok()? {
            found if found.is_file() => EntryKind::File,
            found if found.is_dir() => EntryKind::Folder,
            _ => EntryKind::Other,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn SeekableRead>> {
        Ok(Box::new(fs::File::open(path)?))
    }

    fn names_in(&self, folder: &Path) -> io::Result<Box<dyn Iterator<Item = io::Result<PathBuf>>>> {
        Ok(Box::new(fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into()))))
    }

    fn canonical_folder(&self, folder: &Path) -> io::Result<PathBuf> {
        folder.canonicalize()
    }
}
