//! This benchmark times small jobs through the public library, on one thread: `cargo bench --bench micro --features
//! micro-bench [NAME]`. They show where a job's time goes besides its battles, whose record is `asbsim bench`.

use std::path::Path;

use asbsim::{Input, Job, Options};
use divan::Bencher;
use divan::counter::ItemsCount;

const DUEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/duel.toml");
const FORTY_SETS: &str = include_str!("../scenarios/rosters/forty.csv");

fn main() {
    divan::main();
}

fn battles(count: u64) -> Options {
    Options::default().battles(count).threads(1)
}

/// Writes a scenario with a roster of this many sets, going round the forty.
fn roster(folder: &Path, sets: usize) -> std::path::PathBuf {
    let mut lines = FORTY_SETS.lines();
    let rows: Vec<&str> = lines.next().into_iter().chain(lines.cycle().take(sets)).collect();
    std::fs::write(folder.join("roster.csv"), rows.join("\n")).unwrap();
    let path = folder.join("scenario.toml");
    std::fs::write(&path, "rules = 'cap'\nroster = 'roster.csv'").unwrap();
    path
}

/// This times reading, compiling and starting a thread. The embedded data is read once a process, so only the slowest
/// sample has it.
#[divan::bench]
fn one_battle() -> asbsim::RunReport {
    asbsim::run(DUEL, &battles(1)).unwrap()
}

/// An item is a turn.
#[divan::bench(sample_count = 20)]
fn duel(bencher: Bencher<'_, '_>) {
    let play = || asbsim::run(DUEL, &battles(20_000)).unwrap();
    bencher.counter(ItemsCount::new(play().turns)).bench(play);
}

/// This plays ten sets at each number of battles a matchup. An item is a matchup, and at one battle its time is that of
/// compiling.
#[divan::bench(args = [1, 1000], sample_count = 10)]
fn round_robin(bencher: Bencher<'_, '_>, count: u64) {
    let folder = tempfile::tempdir().unwrap();
    let scenario = roster(folder.path(), 10);
    let play = || asbsim::run(&scenario, &battles(count)).unwrap();
    bencher.counter(ItemsCount::new(play().matchups.len())).bench(play);
}

/// An item is a battle.
#[divan::bench(sample_count = 10)]
fn vote(bencher: Bencher<'_, '_>) {
    let measure = || asbsim::vote("multi-hit-vote", &battles(20)).unwrap();
    bencher.counter(ItemsCount::new(measure().battles)).bench(measure);
}

/// An item is a set.
#[divan::bench(args = [40, 400], sample_count = 20)]
fn read_roster(bencher: Bencher<'_, '_>, sets: usize) {
    let folder = tempfile::tempdir().unwrap();
    let scenario = roster(folder.path(), sets);
    let read = || Job::run(&Input::path(&scenario), &battles(1)).unwrap();
    bencher.counter(ItemsCount::new(sets)).bench(read);
}
