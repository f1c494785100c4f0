//! This program times the real `asbsim run` against poke-engine, on one thread. They take turns, since a machine's
//! speed drifts.
//!
//! ```sh
//! cargo build --release
//! cargo run --release --manifest-path benches/peer/Cargo.toml --example peer -- target/release/asbsim
//! ```

mod duel;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use clap::{Parser, value_parser};
use duel::Health;

const DUEL: &str = include_str!("../../../duel.toml");
const HEALTHS: [Health; 2] = [Health::Hundred, Health::OfLevel100];
const ENGINES: [&str; 2] = ["general", "auto"];

/// Times asbsim against poke-engine 0.0.48 on the same duel, each under its own rules.
#[derive(Parser)]
struct Arguments {
    /// A release build of asbsim
    asbsim: PathBuf,
    /// How many times each engine is timed
    #[arg(long, default_value_t = 7, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// asbsim's battles a round; its time includes its start and the writing of its files
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    battles: u64,
    /// poke-engine's battles a round
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u64).range(1..))]
    peer_battles: u64,
}

/// A series holds one engine's nanoseconds a turn, by round.
#[derive(Default)]
struct Series {
    label: String,
    times: Vec<f64>,
}

fn main() -> ExitCode {
    match compare(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn compare(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("duel.toml"), DUEL)?;
    // This also builds the peer's table of moves, which is then not timed.
    let mut peers = HEALTHS.map(|health| introduce_peer(health, arguments.peer_battles.min(10_000)));
    let mut ours = ENGINES.map(|_| Series::default());
    for round in 1..=arguments.rounds {
        eprintln!("round {round} of {}", arguments.rounds);
        for (health, series) in HEALTHS.into_iter().zip(&mut peers) {
            let started = Instant::now();
            let turns = duel::play(health, arguments.peer_battles).turns;
            series.times.push(started.elapsed().as_secs_f64() * 1e9 / turns as f64);
        }
        for (engine, series) in ENGINES.iter().zip(&mut ours) {
            let (time, path) = time_asbsim(arguments, engine, folder.path())?;
            series.label = format!("asbsim --engine {engine} ({path})");
            series.times.push(time);
        }
    }
    print_table(&peers, &ours);
    Ok(())
}

fn introduce_peer(health: Health, battles: u64) -> Series {
    let (played, label) = (duel::play(health, battles), format!("poke-engine at {} health", health.points()));
    let [turns, wins] = [played.turns, played.machamp_wins].map(|count| count as f64 / battles as f64);
    println!("On {label} a battle has {turns:.1} turns, and Machamp wins {:.1}%.", wins * 100.0);
    Series { label, times: Vec::new() }
}

/// Returns the whole command's nanoseconds a turn, and the path that its manifest names.
fn time_asbsim(arguments: &Arguments, engine: &str, folder: &Path) -> Result<(f64, String), Box<dyn Error>> {
    let (mut command, out) = (Command::new(&arguments.asbsim), folder.join(engine));
    command.arg("run").arg(folder.join("duel.toml")).arg("--out").arg(&out);
    command.args(["--threads", "1", "--quiet", "--engine", engine, "--battles", &arguments.battles.to_string()]);
    let started = Instant::now();
    let output = command.output().map_err(|error| format!("cannot start {}: {error}", arguments.asbsim.display()))?;
    let seconds = started.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let manifest: serde_json::Value = serde_json::from_slice(&std::fs::read(out.join("manifest.json"))?)?;
    let turns = manifest["turns"].as_f64().ok_or("the manifest has no `turns`")?;
    let path = manifest["engine"].as_str().ok_or("the manifest has no `engine`")?;
    Ok((seconds * 1e9 / turns, path.to_owned()))
}

fn print_table(peers: &[Series], ours: &[Series]) {
    println!("Medians of {} rounds, with the least and the most. A turn is one Pokémon's.", ours[0].times.len());
    println!("\nNanoseconds a turn");
    for series in peers.iter().chain(ours) {
        println!("  {:<36}{}", series.label, spread(series.times.clone()));
    }
    for peer in peers {
        println!("\nTimes as fast as {}, round by round", peer.label);
        for series in ours {
            let ratios = peer.times.iter().zip(&series.times).map(|(theirs, ours)| theirs / ours).collect();
            println!("  {:<36}{}", series.label, spread(ratios));
        }
    }
}

fn spread(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    let median = (values[last / 2] + values[last.div_ceil(2)]) / 2.0;
    format!("{median:.1} ({:.1} to {:.1})", values[0], values[last])
}
