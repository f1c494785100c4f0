//! This script tells Cargo of the embedded scenarios, which the embedding macro cannot, and gives `asbsim bench` its
//! commit.
//!
//! It watches the sources and not `.git`, so a commit rebuilds nothing. The commit that it names is the one checked out
//! when the sources last changed, and that stays a true account of the binary.

// The bans of `.ci/clippy.toml` are for the library, and this script runs on the machine that builds it.
#![allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

use std::path::Path;
use std::process::Command;

/// The binary is made from these. A change anywhere else leaves the commit clean.
const SOURCES: [&str; 7] = ["src", "data", "scenarios", "benches/duel.toml", "build.rs", "Cargo.toml", "Cargo.lock"];
const HASH_DIGITS: usize = 10;

fn main() {
    SOURCES.into_iter().for_each(watch);
    // As in `git describe`, a letter leads the hash. It also keeps a spreadsheet from taking it for a number.
    if let Some(commit) = packaged_commit().or_else(checked_out_commit) {
        println!("cargo::rustc-env=ASBSIM_COMMIT=g{commit}");
    }
}

/// Cargo would rebuild every time for a path that does not exist.
fn watch(path: &str) {
    if Path::new(path).exists() {
        println!("cargo::rerun-if-changed={path}");
    }
}

fn described(hash: &str, is_dirty: bool) -> Option<String> {
    Some(format!("{}{}", hash.get(..HASH_DIGITS)?, if is_dirty { "-dirty" } else { "" }))
}

/// `cargo package` leaves a note of the commit.
fn packaged_commit() -> Option<String> {
    let note = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    described(note.split_once("\"sha1\"")?.1.split('"').nth(1)?, note.contains("\"dirty\": true"))
}

/// Only this package's own repository counts, and not one that the package was unpacked in.
fn checked_out_commit() -> Option<String> {
    if !Path::new(".git").exists() {
        return None;
    }
    let changes = git(&[&["status", "--porcelain", "--"], &SOURCES[..]].concat())?;
    described(&git(&["rev-parse", "HEAD"])?, !changes.is_empty())
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").arg("--no-optional-locks").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
