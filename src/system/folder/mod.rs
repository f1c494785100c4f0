//! An output folder's files are written aside, and take the place of the earlier result only when all are whole.

mod lock;
mod swap;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lock::Lock;
use swap::Swap;

use super::{disk, interrupt};
use crate::error::{Error, Place, Problem};
use crate::files::{Output, OutputFile};
use crate::report::manifest;
use crate::report::text::folder_name;

/// This file names files that may be replaced though no manifest lists them, as in results that are kept in version
/// control.
const REPLACEABLE: &str = ".asbsim-files";
/// No more of a stream than this waits in memory for the disk, so that Ctrl-C need not wait long for it.
const BYTES_BETWEEN_SYNCS: usize = 32 << 20;

pub struct Folder {
    path: PathBuf,
    staging: PathBuf,
    files: Vec<String>,
    _lock: Lock,
    _delay: interrupt::Delay,
}

impl Folder {
    /// Keeps other writers out, and clears away what a killed one left.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (delay, work) = (interrupt::Delay::begin(), path.join(swap::WORK));
        let open = || {
            fs::create_dir_all(path)?;
            let lock = Lock::take(&work)?;
            swap::settle(path)?;
            Ok((lock, tempfile::Builder::new().prefix("new-").make_in(&work, |path| fs::create_dir(path))?.keep()?.1))
        };
        let (lock, staging) = open().map_err(Error::writing(path))?;
        Ok(Self { path: path.to_owned(), staging, files: Vec::new(), _lock: lock, _delay: delay })
    }

    /// Clears away what a killed writer left, if one did.
    pub fn recover(path: &Path) -> Result<(), Error> {
        if path.join(swap::WORK).exists() { Self::open(path).map(drop) } else { Ok(()) }
    }

    /// Finds what would keep these files from being written, and leaves nothing behind.
    pub fn check<'a>(path: &Path, names: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        let _delay = interrupt::Delay::begin();
        let new: Vec<&Path> = path.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()).collect();
        let opened = Self::open(path).map(drop);
        new.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
        opened.and_then(|()| Self::check_room(path, names))
    }

    /// Refuses the names, the manifest's among them, that something of the user's has in that folder, and the earlier
    /// result's files that another program holds.
    pub fn check_room<'a>(path: &Path, names: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        let own = own_files(path);
        let is_taken = |name: &&str| path.join(name).symlink_metadata().is_ok() && !own.iter().any(|own| own == name);
        let taken = names.into_iter().chain([manifest::FILE]).filter(is_taken).map(|name| in_the_way(path, name));
        let held = own.iter().map(|name| path.join(name)).filter(|file| is_held(file)).map(|file| {
            Place::of_path(&file)
                .problem("another program has this file open, so it cannot be replaced")
                .help("close it")
        });
        let taken: Vec<Problem> = taken.chain(held).collect();
        if taken.is_empty() { Ok(()) } else { Err(Error::Input(taken)) }
    }

    /// Returns the file, and the path that it will have.
    pub fn create_file(&mut self, name: &str) -> Result<(File, PathBuf), Error> {
        let destination = self.path.join(name);
        let file = File::create(self.staging.join(name)).map_err(Error::writing(&destination))?;
        self.files.push(name.to_owned());
        Ok((file, destination))
    }

    /// Creates a file that grows for as long as battles are played.
    pub fn create_stream(&mut self, name: &str) -> Result<OutputFile, Error> {
        let (file, path) = self.create_file(name)?;
        Ok(OutputFile { writer: Box::new(SyncingFile { file, unsynced: 0 }), path })
    }

    fn write(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let (mut file, path) = self.create_file(name)?;
        file.write_all(text.as_bytes()).map_err(Error::writing(path))
    }

    /// Lists the new files so far.
    pub fn names(&self) -> &[String] {
        &self.files
    }

    /// Returns where a file is until it is committed.
    pub fn staged(&self, name: &str) -> PathBuf {
        self.staging.join(name)
    }

    /// Adds a file that is already written, without a copy where the file system has hard links.
    pub fn link(&mut self, file: &Path, name: &str) -> Result<(), Error> {
        let staged = self.staged(name);
        let linked = fs::hard_link(file, &staged).or_else(|_| fs::copy(file, &staged).map(drop));
        linked.map_err(Error::writing(self.path.join(name)))?;
        self.files.push(name.to_owned());
        Ok(())
    }

    /// Frees the room of all new files but one, which a full disk may need.
    pub fn discard_all_but(&mut self, kept: &str) {
        for name in self.files.extract_if(.., |name| name != kept) {
            let _ = fs::remove_file(self.staging.join(name));
        }
    }

    /// Adds the manifest, and puts the files in the place of all the earlier result's.
    pub fn commit(&mut self, mut manifest: serde_json::Value) -> Result<(), Error> {
        Self::check_room(&self.path, self.files.iter().map(String::as_str))?;
        manifest["files"] = self.files.clone().into();
        self.write(manifest::FILE, &format!("{manifest:#}\n"))?;
        for name in &self.files {
            // A network disk may say only now that it is full.
            let file = File::options().write(true).open(self.staging.join(name));
            file.and_then(|file| where_offered(file.sync_all())).map_err(Error::writing(self.path.join(name)))?;
        }
        self.swap()
    }

    /// Removes the result in a folder, and the folder too unless more is in it.
    pub fn remove(path: &Path) -> Result<(), Error> {
        Self::open(path)?.swap()?;
        match fs::remove_dir(path) {
            Err(error) if error.kind() != io::ErrorKind::DirectoryNotEmpty => Err(Error::writing(path)(error)),
            _ => Ok(()),
        }
    }

    fn swap(&self) -> Result<(), Error> {
        let old = own_files(&self.path);
        Swap { folder: &self.path, staging: &self.staging, new: &self.files, old: &old }.perform()
    }
}

impl Output for Folder {
    fn create(&mut self, name: &str) -> Result<OutputFile, Error> {
        self.create_file(name).map(|(file, path)| OutputFile { writer: Box::new(file), path })
    }
}

struct SyncingFile {
    file: File,
    unsynced: usize,
}

impl Write for SyncingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= BYTES_BETWEEN_SYNCS {
            where_offered(self.file.sync_data())?;
            self.unsynced = 0;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Passes over a sync that the file system does not offer, as an SMB share on macOS does not. A failed one stays an error.
fn where_offered(synced: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    let refusals = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOSYS, libc::ENOTTY, libc::EINVAL];
    // These are `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
    #[cfg(not(unix))]
    let refusals = [1, 50];
    synced.or_else(
        |error| if error.raw_os_error().is_some_and(|it| refusals.contains(&it)) { Ok(()) } else { Err(error) },
    )
}

/// Says whether a program such as Excel has opened the file in a way that forbids renaming it.
#[cfg(windows)]
fn is_held(file: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ACCESS: u32 = 0x0001_0000;
    const SHARING_VIOLATION: i32 = 32;
    File::options().access_mode(DELETE_ACCESS).open(file).is_err_and(|it| it.raw_os_error() == Some(SHARING_VIOLATION))
}

#[cfg(not(windows))]
fn is_held(_: &Path) -> bool {
    false
}

impl Drop for Folder {
    fn drop(&mut self) {
        // What cannot be settled now is left for the next writer.
        let _ = swap::settle(&self.path);
    }
}

/// Lists the plain files of the earlier result that are still there, with the manifest last.
fn own_files(folder: &Path) -> Vec<String> {
    let given = fs::read_to_string(folder.join(REPLACEABLE)).unwrap_or_default();
    let listed = manifest::listed_files(&disk(), folder);
    let mut names: Vec<String> = given.lines().map(str::to_owned).chain(listed.iter().flatten().cloned()).collect();
    names.retain(|name| folder_name(name) == *name && name != manifest::FILE);
    names.sort();
    names.dedup();
    names.extend(listed.map(|_| manifest::FILE.to_owned()));
    names.retain(|name| folder.join(name).symlink_metadata().is_ok_and(|found| found.is_file()));
    names
}

fn in_the_way(folder: &Path, name: &str) -> Problem {
    Place::of_path(&folder.join(name))
        .problem("the results need this name, and no asbsim manifest in this folder lists it as a result")
        .help("move it, or name another folder with --out")
}
