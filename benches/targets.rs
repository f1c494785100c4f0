//! This benchmark measures the real command against its targets: `cargo bench --bench targets [NAME...]`.
//! `instructions` needs Valgrind, and `memory`, `growth` and `sweep` need Linux. `docs/performance.md` has the figures.

#[path = "targets/league.rs"]
mod league;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;

const ASBSIM: &str = env!("CARGO_BIN_EXE_asbsim");
const DUEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/duel.toml");
const FORTY_SETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/rosters/forty.csv");
type Benchmark = fn(&Path);
const BENCHMARKS: [(&str, Benchmark); 14] = [
    ("instructions", instructions),
    ("threads", threads),
    ("start", start),
    ("memory", memory),
    ("growth", growth),
    ("sweep", sweep),
    ("compiling", compiling),
    ("slate", slate),
    ("player", player),
    ("search", search),
    ("teams", teams),
    ("ranking", league::ranking),
    ("planted", league::planted),
    ("movepools", league::movepools),
];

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

fn run(scenario: &str, battles: &str, threads: &str, out: &Path) -> Command {
    with_arguments(
        Command::new(ASBSIM),
        &["run", scenario, "--play", "quick", "--battles", battles, "--threads", threads],
        out,
    )
}

/// Writes a round robin of this many sets, going round the forty, and returns its path.
fn round_robin(sets: usize, folder: &Path) -> String {
    let forty = std::fs::read_to_string(FORTY_SETS).unwrap();
    let mut lines = forty.lines();
    let rows: Vec<&str> = lines.next().into_iter().chain(lines.cycle().take(sets)).collect();
    std::fs::write(folder.join("roster.csv"), rows.join("\n")).unwrap();
    std::fs::write(folder.join("roster.toml"), "rules = 'tcod'\nroster = 'roster.csv'").unwrap();
    folder.join("roster.toml").display().to_string()
}

fn seconds(command: Command) -> f64 {
    let started = Instant::now();
    finish(command);
    started.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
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
fn instructions_a_turn(scenario: &str, engine: &str, battles: [&str; 2], out: &Path) -> f64 {
    let [short, long] = battles.map(|battles| {
        let mut valgrind = Command::new("valgrind");
        valgrind.arg("--tool=callgrind").arg(format!("--callgrind-out-file={}", out.join("callgrind").display()));
        let arguments =
            [ASBSIM, "run", scenario, "--battles", battles, "--threads=1", "--play=quick", "--engine", engine];
        let report = finish(with_arguments(valgrind, &arguments, out));
        let count =
            report.split("Collected :").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok());
        (count.expect("Valgrind's count"), from_manifest(out, "turns"))
    });
    (long.0 - short.0) / (long.1 - short.1)
}

fn instructions(out: &Path) {
    let [by_player, under_d20] = [("random", "quick"), ("tcod", "d20")].map(|(old, new)| {
        let path = out.join(format!("{new}.toml"));
        std::fs::write(&path, std::fs::read_to_string(DUEL).unwrap().replace(old, new)).unwrap();
        path.display().to_string()
    });
    for (engine, target) in [("general", 180), ("auto", 70)] {
        let [random, player, d20] =
            [DUEL, &by_player, &under_d20].map(|duel| instructions_a_turn(duel, engine, ["32768", "131072"], out));
        println!("instructions a turn, {engine}: {random:.1} (target: at most {target})");
        println!("  {player:.1} by the quick player, and {d20:.1} under d20");
    }
    let teams = instructions_a_turn("teams", "auto", ["2048", "4096"], out);
    println!("instructions a turn, teams: {teams:.0} (target: at most 1,000)");
}

/// The runs take turns, since a shared machine's speed drifts. Two runs of one thread at once show what it can give at best.
fn threads(out: &Path) {
    let (many, beside) = (round_robin(80, out), out.join("beside"));
    for (job, scenario, battles) in [("one duel", DUEL, "5M"), ("3,160 matchups", &many, "1000")] {
        let round = |_| {
            let [one, two] = ["1", "2"].map(|threads| seconds(run(scenario, battles, threads, out)));
            let at_once = std::thread::scope(|scope| {
                let other = scope.spawn(|| seconds(run(scenario, battles, "1", &beside)));
                (seconds(run(scenario, battles, "1", out)) + other.join().unwrap()) / 2.0
            });
            (one / two, 2.0 * one / at_once)
        };
        let (gains, ceilings): (Vec<f64>, Vec<f64>) = (0..9).map(round).unzip();
        println!(
            "two threads on {job}: {:.2} times as fast (target: at least 1.9), of {gains:.2?}",
            median(gains.clone())
        );
        println!("  two separate runs at once: {:.2} times, of {ceilings:.2?}", median(ceilings.clone()));
    }
}

fn start(out: &Path) {
    let replay = || {
        let mut command = Command::new(ASBSIM);
        command.args(["replay", DUEL, "--battle", "1"]);
        command
    };
    let [told, written] = [&replay as &dyn Fn() -> Command, &|| run(DUEL, "1", "1", out)]
        .map(|command| 1e3 * median((0..101).map(|_| seconds(command())).collect()));
    println!(
        "start, one battle and exit: {told:.1} ms (target: under 20), or {written:.1} with a result written and synced"
    );
}

/// Returns the resident high-water mark, in megabytes.
fn peak_memory(mut command: Command) -> f64 {
    let (mut child, mut peak) = (command.stderr(Stdio::null()).spawn().unwrap(), 0);
    loop {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "{command:?} failed");
            return f64::from(peak) / 1024.0;
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak = peak.max(kilobytes.unwrap_or(0_u32));
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn memory(out: &Path) {
    for battles in ["1M", "100M"] {
        let peak = peak_memory(run(DUEL, battles, "2", out));
        println!("peak memory at {battles} battles: {peak:.1} MB (target: under 50)");
    }
}

fn growth(out: &Path) {
    for sets in [40, 1000] {
        let started = Instant::now();
        let peak = peak_memory(run(&round_robin(sets, out), "100", "2", out));
        let (matchups, seconds) = (sets * (sets - 1) / 2, started.elapsed().as_secs_f64());
        println!(
            "{sets} sets, {matchups} matchups of 100 battles: {seconds:.2} s and {peak:.0} MB (target: under 300)"
        );
    }
}

/// Memory does not go by the battles, so one a matchup shows it soonest.
fn sweep(out: &Path) {
    let (roster, axes) = (round_robin(100, out), ["--vary=sleep.decay=1..40", "--vary=crit.bonus_cap=1..25"]);
    let arguments = [&["sweep", &roster, "--play=quick", "--battles=1", "--threads=2"], &axes[..]].concat();
    let peak = peak_memory(with_arguments(Command::new(ASBSIM), &arguments, &out.join("sweep")));
    println!("a sweep of 1,000 points over 100 sets: {peak:.0} MB (target: under 300)");
}

/// A run of one battle a matchup is little but compiling each and pooling its counts, so it gives an upper bound.
fn compiling(out: &Path) {
    let roster = round_robin(500, out);
    let [one, thousand] = [("1", "general"), ("1000", "auto")].map(|(battles, engine)| {
        let mut command = run(&roster, battles, "2", out);
        command.args(["--engine", engine]);
        finish(command);
        from_manifest(out, "seconds")
    });
    println!("500 sets: {one:.1} s at 1 battle a matchup, and {thousand:.1} s at 1,000");
    println!("so compiling and pooling take {:.1}% (target: under 10 for compiling)", 100.0 * one / thousand);
}

fn slate(out: &Path) {
    let time =
        seconds(with_arguments(Command::new(ASBSIM), &["vote", "cap-2011", "--play", "quick", "--threads", "2"], out));
    println!(
        "the CAP slate under quick play on two threads: {time:.0} s for {} battles (target: under 120 s)",
        from_manifest(out, "battles")
    );
}

fn player(out: &Path) {
    for (yardstick, target) in [("random", 85), ("strongest", 55)] {
        for rules in ["tcod", "refcalc", "cap", "d20"] {
            let scenario = format!(
                "rules = '{rules}'\nroster = '{FORTY_SETS}'\npairing = 'mirror'\nplay = 'quick'\nb.policy = '{yardstick}'"
            );
            std::fs::write(out.join("mirror.toml"), scenario).unwrap();
            let report = asbsim::run(out.join("mirror.toml"), &asbsim::Options::default().battles(10_000)).unwrap();
            let score = |it: &asbsim::WinRate| (it.battles + it.a_wins - it.b_wins) as f64 / (2 * it.battles) as f64;
            let mean = report.matchups.iter().map(score).sum::<f64>() / report.matchups.len() as f64;
            println!(
                "the quick player against {yardstick} under {rules}: {:.1}% (target: at least {target})",
                mean * 100.0
            );
        }
    }
}

fn search(out: &Path) {
    for (slate, target) in [("multi-hit-vote", 60), ("cap-2011", 600)] {
        let time = seconds(with_arguments(Command::new(ASBSIM), &["vote", slate, "--threads", "2"], out));
        println!("{slate} under strong play on two threads: {time:.0} s (target: under {target})");
    }
}

/// Writes one side of a mirror match from some rows of the forty-set roster.
fn side(key: &str, sets: &[csv::StringRecord], policy: &str) -> String {
    let set = |row: &csv::StringRecord| {
        let moves: Vec<&str> = row[6].split(" / ").collect();
        format!(
            "[[{key}.team]]\nspecies = {:?}\ngender = {:?}\nmoves = {moves:?}\npolicy = '{policy}'\n",
            &row[0], &row[1]
        )
    };
    sets.iter().map(set).collect()
}

/// Side a is searched, and meets the same sets under the quick player. In the melee it meets two of them.
fn teams(out: &Path) {
    let sets: Vec<_> = csv::Reader::from_path(FORTY_SETS).unwrap().records().map(Result::unwrap).collect();
    for format in ["singles", "doubles", "tag", "melee"] {
        let score = |(rules, team): (&str, &[csv::StringRecord])| {
            let both = |keys: [&str; 2], sets| side(keys[0], sets, "built-in") + &side(keys[1], sets, "quick");
            let sides = match format {
                "tag" => both(["a", "b"], &team[..1]) + &both(["c", "d"], &team[1..2]),
                "melee" => both(["a", "b"], &team[..1]) + &side("c", &team[..1], "quick"),
                _ => both(["a", "b"], &team[..3]),
            };
            let path = out.join(format!("{rules}.toml"));
            std::fs::write(&path, format!("rules = '{rules}'\nformat = '{format}'\n{sides}")).unwrap();
            let it = &asbsim::run(&path, &asbsim::Options::default().battles(2000)).unwrap().matchups[0];
            let share = if format == "melee" { 1.0 / 3.0 } else { 0.5 };
            100.0 * (it.a_wins as f64 + share * (it.draws + it.timeouts) as f64) / it.battles as f64
        };
        let cases: Vec<_> = ["tcod", "refcalc", "cap", "d20"].into_iter().zip(sets.chunks(10)).collect();
        let scores: Vec<f64> = cases.into_par_iter().map(score).collect();
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        println!("strong against quick in {format}: {mean:.1}% (target: at least 60), of {scores:.1?}");
    }
}
