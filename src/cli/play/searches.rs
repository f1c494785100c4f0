//! A partial keeps the searches that its job would come back to, each in a file that is written once.
//!
//! A search can always be made again to the bit. So these files come after the counts and are not synced, and one that cannot be
//! written or read is passed over.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use fnv::FnvBuildHasher;

use crate::job::Job;
use crate::saved::{Header, Release, Signature};
use crate::search::Search;

const FOLDER: &str = "searches";
const EXTENSION: &str = "search";

/// A file's name begins with a hash of its job and build, so that no other takes it in.
fn prefix(Header { plan, played_by, signature, .. }: &Header) -> Option<String> {
    let is_of_this_build = *played_by == Release::this() && signature.is_some_and(Signature::has_search);
    let owner = is_of_this_build.then(|| serde_json::to_vec(&(plan, played_by, signature)).ok())??;
    Some(format!("{:016x}-", FnvBuildHasher::default().hash_one(owner)))
}

fn files(partial: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(partial.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let are_hashes = |stem: &str| stem.len() == 33 && stem.split('-').all(|it| u64::from_str_radix(it, 16).is_ok());
    paths.filter(move |path| {
        path.extension().is_some_and(|it| it == EXTENSION)
            && path.file_stem().and_then(OsStr::to_str).is_some_and(are_hashes)
    })
}

/// Writes the job's searches that are not yet there, in the place of those that it is done with.
pub fn store(partial: &Path, header: &Header, job: &Job) {
    let Some(prefix) = prefix(header) else { return };
    let (folder, searches) = (partial.join(FOLDER), job.searcher().finished(&job.leagues()));
    let path_of = |search: &Search| {
        folder.join(format!("{prefix}{:016x}.{EXTENSION}", FnvBuildHasher::default().hash_one(&search.name)))
    };
    let wanted: HashSet<PathBuf> = searches.iter().map(path_of).collect();
    files(partial).filter(|path| !wanted.contains(path)).for_each(|path| drop(fs::remove_file(path)));
    for (path, search) in searches.iter().map(|it| (path_of(it), it)).filter(|(path, _)| !path.exists()) {
        if fs::create_dir_all(&folder).and_then(|()| fs::write(path, packed(search))).is_err() {
            // The counts need the room more.
            return remove(partial);
        }
    }
}

/// Gives the job the searches that were stored with this header, whose signature must be the job's.
pub fn restore(partial: &Path, header: &Header, job: &Job) {
    let (Some(prefix), leagues) = (prefix(header), job.leagues()) else { return };
    let is_own = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
    for path in files(partial).filter(is_own) {
        match fs::read(&path).ok().as_deref().and_then(unpacked) {
            Some(search) => job.searcher().restore(search, &leagues),
            None => drop(fs::remove_file(path)),
        }
    }
}

pub fn remove(partial: &Path) {
    files(partial).for_each(|path| drop(fs::remove_file(path)));
    drop(fs::remove_dir(partial.join(FOLDER)));
}

fn packed(search: &Search) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(search).expect("a search is numbers and words");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn unpacked(bytes: &[u8]) -> Option<Search> {
    let (body, &checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_le_bytes(checksum)).then(|| postcard::from_bytes(body).ok())?
}
