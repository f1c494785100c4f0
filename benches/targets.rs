//! Measures the real command against its targets: `cargo bench --bench targets [NAME...]`.
//! `instructions` needs Valgrind, and `memory` needs Linux. `docs/performance.md` has the figures.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ASBSIM: &str = env!("CARGO_BIN_EXE_asbsim");
const DUEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/duel.toml");
type Benchmark = fn(&Path);
const BENCHMARKS: [(&str, Benchmark); 5] =
    [("instructions", instructions), ("threads", threads), ("memory", memory), ("slate", slate), ("player", player)];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let out = tempfile::tempdir().expect("a temporary folder");
    for (_, measure) in
        BENCHMARKS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        measure(out.path());
    }
}

fn with_arguments(mut command: Command, arguments: &[&str], out: &Path) -> Command {
    command.args(arguments).arg("--quiet").arg("--out").arg(out);
    command
}

fn duel(command: Command, battles: &str, threads: &str, out: &Path) -> Command {
    with_arguments(command, &["run", DUEL, "--battles", battles, "--threads", threads], out)
}

/// Returns what the command wrote to standard error.
fn finish(mut command: Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let complaints = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{command:?} failed: {complaints}");
    complaints
}

fn from_manifest(out: &Path, key: &str) -> f64 {
    let manifest: serde_json::Value =
        serde_json::from_slice(&std::fs::read(out.join("manifest.json")).unwrap()).unwrap();
    manifest[key].as_f64().unwrap()
}

/// The difference between a long run and a short one leaves out the start and the writing of files.
fn instructions(out: &Path) {
    let [short, long] = ["1024", "101024"].map(|battles| {
        let mut valgrind = Command::new("valgrind");
        valgrind
            .arg("--tool=callgrind")
            .arg(format!("--callgrind-out-file={}", out.join("callgrind").display()))
            .arg(ASBSIM);
        let report = finish(duel(valgrind, battles, "1", out));
        let count =
            report.split("Collected :").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
        (count.expect("Valgrind's count"), from_manifest(out, "turns"))
    });
    println!("instructions a turn: {:.1} (target: at most 350)", (long.0 - short.0) / (long.1 - short.1));
}

/// The two counts take turns, since a shared machine's speed drifts.
fn threads(out: &Path) {
    let seconds = |threads| {
        let started = Instant::now();
        finish(duel(Command::new(ASBSIM), "2M", threads, out));
        started.elapsed().as_secs_f64()
    };
    let mut rounds: Vec<(f64, f64)> = (0..5).map(|_| (seconds("1"), seconds("2"))).collect();
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (one, two) = rounds[rounds.len() / 2];
    println!("one thread: {:.0} battles a second, {:.1} ns a turn", 2e6 / one, one * 1e9 / from_manifest(out, "turns"));
    println!(
        "two threads: {:.2} times as fast, the median of {} rounds (target: at least 1.8)",
        one / two,
        rounds.len()
    );
}

fn memory(out: &Path) {
    for battles in ["1M", "100M"] {
        let mut child = duel(Command::new(ASBSIM), battles, "2", out).stderr(Stdio::null()).spawn().unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes =
                status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
            peak = peak.max(kilobytes.unwrap_or(0_u32));
            std::thread::sleep(Duration::from_millis(2));
        }
        println!("peak memory at {battles} battles: {:.1} MB (target: under 50)", f64::from(peak) / 1024.0);
    }
}

fn slate(out: &Path) {
    let started = Instant::now();
    finish(with_arguments(Command::new(ASBSIM), &["vote", "cap-2011", "--threads", "2"], out));
    let (seconds, battles) = (started.elapsed().as_secs_f64(), from_manifest(out, "battles"));
    println!("the CAP slate on two threads: {seconds:.0} s for {battles} battles (target: under 120 s)");
}

fn player(out: &Path) {
    for (yardstick, target) in [("random", 85), ("strongest", 55)] {
        for rules in ["tcod", "refcalc", "cap", "d20"] {
            let roster = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/rosters/forty.csv");
            let scenario =
                format!("rules = '{rules}'\nroster = '{roster}'\npairing = 'mirror'\nb.policy = '{yardstick}'");
            std::fs::write(out.join("mirror.toml"), scenario).unwrap();
            let report = asbsim::run(out.join("mirror.toml"), &asbsim::Options::default().battles(10_000)).unwrap();
            let score = |it: &asbsim::WinRate| (it.battles + it.a_wins - it.b_wins) as f64 / (2 * it.battles) as f64;
            let mean = report.matchups.iter().map(score).sum::<f64>() / report.matchups.len() as f64;
            println!(
                "the built-in player against {yardstick} under {rules}: {:.1}% (target: at least {target})",
                mean * 100.0
            );
        }
    }
}
