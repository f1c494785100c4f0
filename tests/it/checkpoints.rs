//! These tests kill the real binary, close its terminal and fill its disk, and none of that may cost its battles.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::process::{Running, complaint};
use crate::support::{DUEL, ROSTER_FILES, Sandbox, assert_same};

const ENDLESS: &str = "run duel.toml --battles 1e12 --out out";
const OFTEN: &str = "--checkpoint-every 10ms";

fn sandbox() -> Sandbox {
    let strong = "rules = 'tcod'\nroster = 'three.csv'\n[[item]]\nid = 'crits'\nyes = { crit.bonus_cap = 0 }";
    let three = "species,moves\nMew,Pound\nMuk,Sludge\nOnix,Slam";
    let one = strong.replace("roster = 'three.csv'", "scenarios = ['duel.toml']");
    let own = [("duel.toml", DUEL), ("strong.toml", strong), ("one.toml", &one), ("three.csv", three)];
    Sandbox::with(&[&ROSTER_FILES[..], &own].concat())
}

/// Returns the seconds of play in the last checkpoint, which grow with each.
fn saved_seconds(sandbox: &Sandbox) -> Option<f64> {
    let header = std::fs::read(sandbox.path("out/partial/job.json")).ok()?;
    serde_json::from_slice::<serde_json::Value>(&header).ok()?["seconds"].as_f64()
}

/// Kills the command at a random moment after each new checkpoint, and resumes it, until it ends. Returns the kills.
fn kill_until_done(sandbox: &Sandbox, command: &str, dice: &mut Pcg64) -> u32 {
    for kills in 0.. {
        let before = saved_seconds(sandbox);
        let running = Running::spawn(sandbox, "", &format!("{command} {OFTEN} --out out --resume"), Stdio::piped);
        let running = running.until(|| saved_seconds(sandbox) > before);
        sleep(Duration::from_micros(dice.random_range(0..20_000 << kills.min(12))));
        let output = running.signal("KILL");
        assert!(kills == 0 || !complaint(&output).contains("nothing to resume"), "{command}");
        if let Some(code) = output.status.code() {
            assert_eq!(code, 0, "{command}: {}", complaint(&output));
            return kills;
        }
    }
    unreachable!()
}

fn assert_survives_kills(commands: &[&str]) {
    let (mut dice, mut kills) = (Pcg64::seed_from_u64(1), 0);
    for command in commands {
        let sandbox = sandbox();
        sandbox.output(&format!("{command} --out whole"));
        kills += kill_until_done(&sandbox, command, &mut dice);
        // A kill can leave the empty folder of a partial that was being removed.
        let _ = std::fs::remove_dir(sandbox.path("out/partial"));
        assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
    }
    assert!(kills > 0);
}

#[test]
fn a_run_that_is_killed_at_random_moments_resumes_to_the_bytes_of_an_unbroken_one() {
    assert_survives_kills(&[
        "run duel.toml --precision 0.7 --engine general",
        "run duel.toml --battles 140000 --per-battle",
        "run league.toml --precision 2 --per-battle",
        "sweep duel.toml --vary sleep.decay=0..30:10 --precision 1.5",
    ]);
}

#[test]
fn a_study_that_is_killed_at_random_moments_resumes_to_the_bytes_of_an_unbroken_one() {
    assert_survives_kills(&[
        "vote strong.toml --battles 100",
        "vote slate.toml --battles 50 --item sleep --adapt",
        "vote one.toml --battles 50 --sensitivity",
        "rank league.toml",
        "tune duel.toml --vary sleep.decay=0..30:10 --aim rounds=4",
    ]);
}

#[test]
fn a_checkpoint_keeps_its_searches_and_a_damaged_one_is_made_again() {
    let sandbox = sandbox();
    sandbox.write("few.toml", "rules = 'tcod'\nroster = 'three.csv'\nset.battle.max_rounds = 2");
    let command = "sweep few.toml --vary crit.bonus_cap=0,1 --battles 100";
    sandbox.output(&format!("{command} --out whole"));
    let stop_at_the_end = || {
        sandbox.write("out/chart-scores-curve.svg", "mine");
        assert!(sandbox.refusal(&format!("{command} --resume --out out")).contains("saved in out/partial"));
        std::fs::remove_file(sandbox.path("out/chart-scores-curve.svg")).unwrap();
        sandbox.files("out/partial/searches")
    };
    // No battle is left to play, so a search is stored again only if it was read.
    let mut stored = stop_at_the_end();
    assert!(stored.len() > 3);
    assert_same(&stop_at_the_end(), &stored, "searches that were read");

    for (name, bytes) in &mut stored {
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        sandbox.write(&format!("out/partial/searches/{name}"), bytes);
    }
    assert!(stop_at_the_end().iter().all(|(name, bytes)| stored[name] != *bytes));
    sandbox.output(&format!("{command} --resume --out out"));
    assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
}

#[test]
fn ctrl_c_after_a_resume_keeps_the_stored_searches_and_a_file_of_the_users() {
    let sandbox = sandbox();
    sandbox.write("few.toml", "rules = 'tcod'\nroster = 'three.csv'\nset.battle.max_rounds = 2");
    sandbox.write("out/partial/searches/mine.search", "mine");
    let command = "run few.toml --battles 1e12 --out out --resume";
    let first = Running::spawn(&sandbox, "", &format!("{command} {OFTEN}"), Stdio::piped);
    first.until(|| saved_seconds(&sandbox).is_some()).signal("INT");
    let (stored, signature) =
        (sandbox.files("out/partial/searches"), || sandbox.json("out/partial/job.json")["signature"].clone());
    let (signed, seconds) = (signature(), saved_seconds(&sandbox));
    Running::start(&sandbox, command).signal("INT");
    assert!(saved_seconds(&sandbox) > seconds && signature() == signed && signed["searched"].is_u64());
    assert!(stored.len() > 1 && stored.contains_key("mine.search"));
    assert!(stored.keys().all(|name| sandbox.path(&format!("out/partial/searches/{name}")).exists()));
}

#[test]
fn shards_that_pause_for_checkpoints_merge_to_the_same_bytes() {
    let (sandbox, command) = (sandbox(), "vote one.toml --battles 3000 --sensitivity");
    sandbox.output(&format!("{command} --out whole"));
    (1..=2).for_each(|it| drop(sandbox.output(&format!("{command} {OFTEN} --shard {it}/2 --out shards/{it}"))));
    sandbox.output("merge shards --out out");
    assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
}

#[test]
fn a_hang_up_that_is_ignored_stays_ignored() {
    let sandbox = sandbox();
    let running = Running::spawn(&sandbox, "trap '' HUP", &format!("{ENDLESS} {OFTEN}"), Stdio::piped);
    let mut running = running.until(|| saved_seconds(&sandbox).is_some()).send("HUP");
    for _ in 0..3 {
        let before = saved_seconds(&sandbox);
        running = running.until(|| saved_seconds(&sandbox) > before);
    }
    assert_eq!(running.signal("KILL").status.code(), None);
}

#[test]
fn a_forgotten_resume_does_not_cost_a_longer_run() {
    let sandbox = sandbox();
    Running::start(&sandbox, ENDLESS).signal("INT");
    sandbox.rewrite("out/partial", "job.json", |job| job["seconds"] = 86_400.into());
    let before = sandbox.files("out");
    let running = Running::start(&sandbox, &format!("{ENDLESS} {OFTEN}"));
    sleep(Duration::from_millis(100));
    assert!(complaint(&running.signal("INT")).contains("the longer run in out/partial is kept"));
    assert_same(&sandbox.files("out"), &before, ENDLESS);

    let before = sandbox.files("out/partial");
    Running::start(&sandbox, &format!("{ENDLESS} --seed 2")).signal("HUP");
    assert_same(&sandbox.files("out/partial-1"), &before, "another job's partial");
    assert_eq!(sandbox.json("out/partial/manifest.json")["request"]["seed"], 2);
}

#[test]
fn results_that_cannot_be_written_leave_their_counts_and_name_the_file() {
    let (sandbox, command) = (sandbox(), "sweep duel.toml --vary sleep.decay=0,30 --out out");
    sandbox.output(&command.replace("out out", "out whole"));
    sandbox.output(&command.replace("out out", "out shard --shard 1/1"));
    let largest = |folder| sandbox.files(folder).values().map(Vec::len).max().unwrap();
    let limit = format!("ulimit -f {}", (largest("shard") + largest("whole")) / 2 / 512);
    let output = Running::spawn(&sandbox, &limit, command, Stdio::piped).wait();
    let said = complaint(&output);
    assert!(said.contains("cannot write out/manifest.json") && said.contains("saved in out/partial"), "{said}");
    assert_eq!(output.status.code(), Some(1));
    let seconds = saved_seconds(&sandbox);
    assert!(seconds.is_some() && sandbox.warnings(&format!("{command} --resume")).is_empty());
    assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
}

#[test]
fn counts_that_find_no_room_in_their_folder_go_to_the_temporary_one() {
    let (sandbox, command) = (sandbox(), "sweep duel.toml --vary sleep.decay=0,30");
    sandbox.output(&format!("{command} --out whole"));
    ["out/partial", "out/chart-win-rate-curve.svg", "spare/other"].iter().for_each(|name| sandbox.write(name, "mine"));
    let output =
        Running::spawn(&sandbox, "export TMPDIR=$PWD/spare", &format!("{command} --out out"), Stdio::piped).wait();
    let said = complaint(&output);
    let spare = said.split("saved in ").nth(1).and_then(|rest| rest.lines().next()).expect(&said);
    std::fs::remove_dir_all(sandbox.path("out")).and_then(|()| std::fs::create_dir(sandbox.path("out"))).unwrap();
    std::fs::rename(spare, sandbox.path("out/partial")).unwrap();
    assert_eq!(sandbox.warnings(&format!("{command} --resume --out out")), "");
    assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
}

#[test]
fn rows_that_cannot_be_written_leave_the_last_checkpoint() {
    let (sandbox, command) = (sandbox(), "run duel.toml --battles 150000 --per-battle");
    sandbox.output(&format!("{command} --out whole"));
    let limit = format!("ulimit -f {}", sandbox.files("whole")["battles.csv"].len() * 2 / 3 / 512);
    let failing = Running::spawn(&sandbox, &limit, &format!("{command} --checkpoint-every 0s --out out"), Stdio::piped);
    assert!(complaint(&failing.wait()).contains("the last checkpoint is in out/partial"));
    assert_eq!(sandbox.warnings(&format!("{command} --resume --out out")), "");
    assert_same(&sandbox.results("out"), &sandbox.results("whole"), command);
}

#[test]
fn a_job_of_hours_or_gigabytes_says_so_before_it_begins() {
    let sandbox = sandbox();
    let said = complaint(&Running::start(&sandbox, &format!("{ENDLESS} --per-battle --threads 1")).signal("INT"));
    assert!(
        said.starts_with("note: duel has 1 matchup") && said.contains("days on 1 thread and 70,000 GB of disk"),
        "{said}"
    );
    let sweep = "sweep slate.toml --vary confusion.decay=1..100 --battles 1e9 --out out";
    assert!(complaint(&Running::start(&sandbox, sweep).signal("INT")).starts_with("note: slate has 600 matchups"));
}

#[test]
fn a_partial_of_the_first_release_resumes_again_after_a_checkpoint() {
    let (sandbox, command) = (sandbox(), "run league.toml --per-matchup --battles 4000");
    sandbox.copy_in(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1.0"), ".");
    std::fs::rename(sandbox.path("apart"), sandbox.path("out")).unwrap();
    let first =
        Running::spawn(&sandbox, "ulimit -f 100", &format!("{command} --resume --out out"), Stdio::piped).wait();
    assert!(complaint(&first).contains("saved in out/partial"), "{}", complaint(&first));
    assert_eq!(sandbox.json("out/partial/job.json")["played_by"]["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(sandbox.warnings(&format!("{command} --resume --out out")), "");
    assert_eq!(sandbox.json("out/manifest.json")["request"]["play"], "quick");
}
