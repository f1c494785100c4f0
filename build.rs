//! Tells Cargo of the embedded scenarios, which the embedding macro cannot, and gives `asbsim bench` its commit.

use std::path::Path;
use std::process::Command;

/// What the binary is made from. A change anywhere else leaves the commit clean.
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

/// `cargo package` leaves a note of it.
fn packaged_commit() -> Option<String> {
    let note = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    described(note.split_once("\"sha1\"")?.1.split('"').nth(1)?, note.contains("\"dirty\": true"))
}

/// Only from this package's own repository, and not from one that it was unpacked in.
fn checked_out_commit() -> Option<String> {
    if !Path::new(".git").exists() {
        return None;
    }
    for name in ["HEAD".to_owned(), "logs/HEAD".to_owned()].into_iter().chain(git(&["symbolic-ref", "HEAD"])) {
        watch(&git(&["rev-parse", "--git-path", &name])?);
    }
    let changes = git(&[&["status", "--porcelain", "--"], &SOURCES[..]].concat())?;
    described(&git(&["rev-parse", "HEAD"])?, !changes.is_empty())
}

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").arg("--no-optional-locks").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
