//! A swap puts one set of files in the place of another, among other files, so that a kill at any step mixes nothing.
//!
//! No system call renames many files at once, but one link can stand for many. Each name briefly becomes a symbolic link
//! through `current`, which points at the old set. One rename points it at the new set, and the links give way to
//! plain files again. Where there are no links, the old set moves out before the new one moves in.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::lock;
use crate::error::Error;
use crate::report::manifest;
use crate::sorting::SortOnce;

/// The work folder is inside the output folder, so that renames stay on one file system. The names below are inside it.
pub const WORK: &str = ".asbsim-writing";
const OLD: &str = "old";
const CURRENT: &str = "current";
const NEXT_LINK: &str = "link";
const LEAVING: &str = "leaving";
const ARRIVING: &str = "arriving";

/// Each step happens wholly or not at all.
#[derive(Debug)]
pub enum Step {
    MakeFolder(PathBuf),
    HardLink {
        file: PathBuf,
        at: PathBuf,
    },
    #[cfg_attr(not(unix), allow(dead_code, reason = "Windows lets few users make these, so it goes without"))]
    SymbolicLink {
        target: PathBuf,
        at: PathBuf,
    },
    Rename {
        from: PathBuf,
        to: PathBuf,
    },
    Remove(PathBuf),
    /// A sync keeps the steps in order through a loss of power.
    Sync(PathBuf),
}

impl Step {
    pub fn take(&self) -> io::Result<()> {
        match self {
            Self::MakeFolder(path) => fs::create_dir(path),
            Self::HardLink { file, at } => fs::hard_link(file, at),
            #[cfg(unix)]
            Self::SymbolicLink { target, at } => std::os::unix::fs::symlink(target, at),
            #[cfg(not(unix))]
            Self::SymbolicLink { .. } => Err(ErrorKind::Unsupported.into()),
            Self::Rename { from, to } => fs::rename(from, to),
            Self::Remove(path) if path.symlink_metadata()?.is_dir() => fs::remove_dir_all(path),
            Self::Remove(path) => fs::remove_file(path),
            Self::Sync(folder) => {
                // Not every system can sync a folder.
                let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
                Ok(())
            }
        }
    }
}

fn take_all(steps: &[Step]) -> io::Result<()> {
    steps.iter().try_for_each(Step::take)
}

pub struct Swap<'a> {
    pub folder: &'a Path,
    /// This folder in `WORK` holds the new files.
    pub staging: &'a Path,
    pub new: &'a [String],
    /// The old files' names have the manifest's last.
    pub old: &'a [String],
}

impl Swap<'_> {
    pub fn perform(&self) -> Result<(), Error> {
        let has_links = take_all(&self.preparing_links()).is_ok();
        for step in if has_links { self.by_links() } else { self.by_moves() } {
            step.take().map_err(Error::writing(self.file_of(&step)))?;
        }
        settle(self.folder).map_err(Error::writing(self.folder))
    }

    /// Returns the result's file that a step moves, or else the folder.
    fn file_of<'s>(&'s self, step: &'s Step) -> &'s Path {
        let Step::Rename { from, to } = step else { return self.folder };
        [from, to].into_iter().find(|path| path.parent() == Some(self.folder)).map_or(self.folder, PathBuf::as_path)
    }

    fn work(&self, name: &str) -> PathBuf {
        self.folder.join(WORK).join(name)
    }

    /// Returns the steps that come first, which change nothing outside `WORK`.
    pub fn preparing_links(&self) -> Vec<Step> {
        let keep = |name: &String| Step::HardLink { file: self.folder.join(name), at: self.work(OLD).join(name) };
        let mut steps = vec![Step::MakeFolder(self.work(OLD))];
        steps.extend(self.old.iter().map(keep));
        steps.push(Step::SymbolicLink { target: OLD.into(), at: self.work(CURRENT) });
        steps.extend([self.work(OLD), self.staging.to_owned(), self.work("")].map(Step::Sync));
        steps
    }

    pub fn by_links(&self) -> Vec<Step> {
        let relink = |target: PathBuf, to: PathBuf| {
            [Step::SymbolicLink { target, at: self.work(NEXT_LINK) }, Step::Rename { from: self.work(NEXT_LINK), to }]
        };
        let names: BTreeSet<&String> = self.old.iter().chain(self.new).collect();
        let mut steps: Vec<Step> =
            names.into_iter().flat_map(|name| relink(through_current(name), self.folder.join(name))).collect();
        steps.push(Step::Sync(self.folder.to_owned()));
        steps.extend(relink(self.staging.file_name().unwrap_or_default().into(), self.work(CURRENT)));
        steps.push(Step::Sync(self.work("")));
        steps
    }

    /// The manifest leaves first and arrives last, so a folder that has one is whole.
    pub fn by_moves(&self) -> Vec<Step> {
        let leave = |name: &String| Step::Rename { from: self.folder.join(name), to: self.work(LEAVING).join(name) };
        let mut steps = vec![Step::MakeFolder(self.work(LEAVING))];
        steps.extend(self.old.iter().rev().map(leave));
        steps.extend([self.folder, self.staging].map(|folder| Step::Sync(folder.to_owned())));
        steps.push(Step::Rename { from: self.staging.to_owned(), to: self.work(ARRIVING) });
        steps.push(Step::Sync(self.work("")));
        steps
    }
}

fn through_current(name: impl AsRef<Path>) -> PathBuf {
    Path::new(WORK).join(CURRENT).join(name)
}

/// Leaves one whole set as plain files, and nothing in `WORK` but the lock, wherever a swap stopped.
pub fn settle(folder: &Path) -> io::Result<()> {
    take_all(&settling(folder)?)
}

pub fn settling(folder: &Path) -> io::Result<Vec<Step>> {
    let work = folder.join(WORK);
    let mut leftovers = names_in(&work)?;
    leftovers.retain(|name| name != lock::FILE);
    if leftovers.is_empty() {
        return Ok(Vec::new());
    }
    let mut steps = unlinking(folder)?;
    steps.extend(moving_in(folder)?);
    steps.extend((!steps.is_empty()).then(|| Step::Sync(folder.to_owned())));
    // Without `ARRIVING`, the files in `LEAVING` would count as the set to restore.
    leftovers.order_by_key(|name| name == ARRIVING);
    steps.extend(leftovers.iter().map(|name| Step::Remove(work.join(name))));
    Ok(steps)
}

fn unlinking(folder: &Path) -> io::Result<Vec<Step>> {
    let mut steps = Vec::new();
    for name in names_in(folder)? {
        let (link, target) = (folder.join(&name), through_current(&name));
        if link.read_link().is_ok_and(|found| found == target) {
            let file = folder.join(target);
            steps.push(if file.try_exists()? { Step::Rename { from: file, to: link } } else { Step::Remove(link) });
        }
    }
    Ok(steps)
}

fn moving_in(folder: &Path) -> io::Result<Vec<Step>> {
    let work = folder.join(WORK);
    let source = work.join(if work.join(ARRIVING).try_exists()? { ARRIVING } else { LEAVING });
    let mut names = names_in(&source)?;
    // A file that has one of the names now was put there since, by the user.
    names.retain(|name| folder.join(name).symlink_metadata().is_err());
    names.order_by_key(|name| name == manifest::FILE);
    Ok(names.iter().map(|name| Step::Rename { from: source.join(name), to: folder.join(name) }).collect())
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.file_name())).collect(),
    }
}
