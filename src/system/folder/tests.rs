//! A swap is stopped after each of its steps in turn, as a kill would stop it.

use std::collections::BTreeMap;

use super::swap::{Step, WORK, settling};
use super::*;

type Files = BTreeMap<String, String>;

fn set(names: [&str; 3], text: &str) -> (Vec<String>, Files) {
    let files = names.iter().map(|&name| (name, text)).chain([("notes.txt", "mine")]);
    (names.map(str::to_owned).into(), files.map(|(name, text)| (name.to_owned(), text.to_owned())).collect())
}

fn readable(folder: &Path) -> Files {
    let read =
        |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, fs::read_to_string(entry.path()).ok()?));
    fs::read_dir(folder).unwrap().flatten().filter_map(read).collect()
}

/// `check` is given what a reader finds after the kill, and then the old set and the new.
fn kill_at_every_step(steps: fn(&Swap<'_>) -> Vec<Step>, check: fn(&Files, [&Files; 2])) {
    let (old_names, old) = set(["both.csv", "old.csv", manifest::FILE], "old");
    let (new_names, new) = set(["both.csv", "new.csv", manifest::FILE], "new");
    let mut was_new = Vec::new();
    for kill_at in 0.. {
        let temporary = tempfile::tempdir().unwrap();
        let (folder, staging) = (temporary.path(), &temporary.path().join(WORK).join("new-1"));
        fs::create_dir_all(staging).unwrap();
        old.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
        new_names.iter().for_each(|name| fs::write(staging.join(name), "new").unwrap());
        let mut left = kill_at;
        let mut take = |steps: Vec<Step>| {
            steps.iter().take(left).for_each(|step| step.take().unwrap());
            left = left.saturating_sub(steps.len());
        };
        take(steps(&Swap { folder, staging, new: &new_names, old: &old_names }));
        take(settling(folder).unwrap());
        check(&readable(folder), [&old, &new]);

        Folder::recover(folder).unwrap();
        let mended = readable(folder);
        assert!(mended == old || mended == new, "after {kill_at} steps: {mended:?}");
        assert!(fs::read_dir(folder).unwrap().all(|entry| entry.unwrap().file_type().unwrap().is_file()));
        was_new.push(mended == new);
        if left > 0 {
            break;
        }
    }
    assert!(was_new.is_sorted() && !was_new[0] && was_new[was_new.len() - 1]);
}

#[cfg(unix)]
#[test]
fn with_links_a_reader_finds_the_whole_old_set_or_the_whole_new_one_at_every_step() {
    kill_at_every_step(
        |swap| swap.preparing_links().into_iter().chain(swap.by_links()).collect(),
        |found, sets| assert!(sets.contains(&found), "{found:?}"),
    );
}

#[test]
fn without_links_sets_never_mix_and_one_with_a_manifest_is_whole() {
    kill_at_every_step(
        |swap| swap.by_moves(),
        |found, sets| {
            assert!(sets.iter().any(|set| found.iter().all(|(name, text)| set.get(name) == Some(text))), "{found:?}");
            assert!(!found.contains_key(manifest::FILE) || sets.contains(&found), "{found:?}");
        },
    );
}

#[cfg(unix)]
#[test]
fn a_sync_that_is_not_offered_is_no_error_and_one_that_fails_is() {
    let outcome = |code| where_offered(Err(io::Error::from_raw_os_error(code))).is_ok();
    assert_eq!([libc::ENOTSUP, libc::ENOTTY, libc::ENOSPC, libc::EIO].map(outcome), [true, true, false, false]);
}

#[test]
fn a_name_cannot_leave_the_output_folder() {
    assert_eq!(folder_name("../../etc/passwd"), "-..-etc-passwd");
    assert_eq!(folder_name(".."), "results");
    assert_eq!(folder_name("C:\\Flabébé"), "C--Flabébé");
}
