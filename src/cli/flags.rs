//! The flags that several commands share, and their turning into checked values.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console;
use crate::engine::Engine;
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Archive, Location, Source, count, names};
use crate::report::folder_name;
use crate::rules::{Changes, League, RuleSet};
use crate::run::{Effort, Shard};
use crate::scenario::{self, Pairing, Scenario, ScenarioFile};

const MAX_THREADS: u64 = 1024;

pub fn battles(text: &str) -> Result<u64, String> {
    count::parse(text, &scenario::BATTLES).map_err(|cause| format!("it {cause}"))
}

pub fn seed(text: &str) -> Result<u64, String> {
    count::parse(text, &scenario::SEEDS).map_err(|cause| format!("it {cause}"))
}

pub fn threads(text: &str) -> Result<usize, String> {
    count::parse(text, &(1..=MAX_THREADS)).map(|threads| threads as usize).map_err(|cause| format!("it {cause}"))
}

pub fn points(text: &str) -> Result<f64, String> {
    let points = text.parse().ok().filter(|points| (0.001..=50.0).contains(points));
    points.ok_or_else(|| "it must be from 0.001 to 50 percentage points".to_owned())
}

#[derive(Args)]
pub struct SetFlag {
    /// Change a rule value, over whatever the files say; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub changes: Vec<String>,
}

impl SetFlag {
    pub fn read(&self, findings: &mut Findings) -> Changes {
        Changes::from_flags(&self.changes, findings)
    }

    pub fn read_through(&self, archive: &Archive, findings: &mut Findings) -> Changes {
        Changes::from_flags_in(&self.changes, &archive.working_folder(), findings)
    }

    /// A built-in id or a rule file, with these changes.
    pub fn league(&self, reference: &str, findings: &mut Findings) -> Option<League> {
        let changes = self.read(findings);
        RuleSet::load(reference, &Location::working_folder(), &Place::named(reference), findings)?
            .with(&changes)
            .finish(findings)
    }
}

#[derive(Args)]
pub struct PlayFlags {
    /// Exactly this many battles a matchup: 5000000, 5_000_000, 5M or 5e6
    #[arg(long, value_name = "N", value_parser = battles, conflicts_with_all = ["precision", "max_battles"])]
    pub battles: Option<u64>,
    /// Stop each matchup once its interval is within this many percentage points either way
    #[arg(long, value_name = "POINTS", value_parser = points)]
    pub precision: Option<f64>,
    /// The most battles that a matchup plays on its way to that precision [default: up to 16,777,216]
    #[arg(long, value_name = "N", value_parser = battles)]
    pub max_battles: Option<u64>,
    /// The seed of the dice [default: the file's, or 1]
    #[arg(long, value_name = "S", value_parser = seed)]
    pub seed: Option<u64>,
    /// Worker threads; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = threads)]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub set: SetFlag,
    /// The folder for the results [default: results/<name>]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print neither progress nor a summary; warnings still show
    #[arg(long)]
    pub quiet: bool,
    /// Which engine plays; the results do not depend on it
    #[arg(long, value_enum, default_value_t)]
    pub engine: Engine,
    /// Play only part I of N, from 1, at a fixed count of battles; `asbsim merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Go on from where Ctrl-C stopped the same command
    #[arg(long)]
    pub resume: bool,
}

impl PlayFlags {
    pub fn effort(&self) -> Effort {
        Effort {
            battles: self.battles,
            precision: self.precision.map(|points| points / 100.0),
            cap: self.max_battles,
            seed: self.seed,
            engine: self.engine,
        }
    }

    /// Without `--out`, each shard has a folder of its own inside the usual one.
    pub fn folder(&self, name: &str, inputs: usize) -> PathBuf {
        let folder = results_folder(self.out.as_deref(), name, inputs);
        match self.shard {
            Some(Shard { number, of }) if self.out.is_none() => folder.join(format!("shard-{number}-of-{of}")),
            _ => folder,
        }
    }

    pub fn say(&self, text: &str) -> Result<(), Error> {
        if self.quiet { Ok(()) } else { console::print(text) }
    }
}

/// A lone input's files go straight into `--out`; each of several gets a folder there.
pub fn results_folder(out: Option<&Path>, name: &str, inputs: usize) -> PathBuf {
    match out {
        Some(out) if inputs == 1 => out.to_owned(),
        out => out.unwrap_or(Path::new("results")).join(folder_name(name)),
    }
}

/// Reads what a command needs, printing the warnings. Any error stops the command before it does anything.
pub fn checked<T>(read: impl FnOnce(&mut Findings) -> Option<T>) -> Result<(T, Vec<Problem>), Error> {
    checked_silently(read).inspect(|(_, warnings)| console::warn(warnings))
}

pub fn checked_silently<T>(read: impl FnOnce(&mut Findings) -> Option<T>) -> Result<(T, Vec<Problem>), Error> {
    let mut findings = Findings::default();
    let value = read(&mut findings);
    findings.conclude(value)
}

pub fn scenario(source: Source, changes: &Changes, findings: &mut Findings) -> Option<Scenario> {
    let scenario = findings.keep(ScenarioFile::parse(source))?.load(changes, findings)?;
    crate::run::before_playing(&scenario, findings);
    Some(scenario)
}

/// The number of the pairing that `--matchup` names, in either order.
pub fn find_pairing(scenario: &Scenario, wanted: Option<&str>) -> Result<(usize, Pairing), Problem> {
    let (lineups, place) = (&scenario.lineups, Place::named("--matchup"));
    let titles = |index: usize| {
        let mut labels = lineups.pairing(index).team_labels();
        let forward = labels.join(" vs ");
        labels.reverse();
        [forward, labels.join(" vs ")]
    };
    let found = match wanted {
        None if lineups.count() == 1 => Some(0),
        None => {
            return Err(place
                .problem(format!("{} has {} matchups", scenario.name, lineups.count()))
                .help(format!("name one, as in --matchup \"{}\"", titles(0)[0])));
        }
        Some(wanted) => {
            let find = |same: fn(&str, &str) -> bool| {
                (0..lineups.count()).find(|&index| titles(index).iter().any(|title| same(title, wanted)))
            };
            find(str::eq).or_else(|| find(names::same))
        }
    };
    found.map(|index| (index, lineups.pairing(index))).ok_or_else(|| {
        let valid: Vec<String> = (0..lineups.count()).flat_map(titles).collect();
        names::unknown(&place, "matchup", wanted.unwrap_or_default(), valid.iter().map(String::as_str))
    })
}
