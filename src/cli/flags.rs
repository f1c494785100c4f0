//! Several commands share these flags.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use clap::Args;

use super::{console, notice};
use crate::engine::Engine;
use crate::error::{Error, Findings, Problem};
use crate::files::{Archive, Files, count};
use crate::job::{Job, JobKind, Settings, parse_battles, parse_points, parse_seed};
use crate::report::text::folder_name;
use crate::run::{Effort, Shard};
use crate::scenario::{Opponents, PlayLevel};
use crate::system::disk;
use crate::tools::Context;

const MAX_THREADS: u64 = 1024;

pub fn threads(text: &str) -> Result<usize, String> {
    count::parse(text, &(1..=MAX_THREADS)).map(|threads| threads as usize).map_err(|cause| format!("it {cause}"))
}

#[derive(Args)]
pub struct SetFlag {
    /// Change a rule value, over whatever the files say; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub changes: Vec<String>,
}

impl SetFlag {
    /// Returns the disk with these changes, which is what the tools read.
    pub fn context(&self) -> Context<'_> {
        static DISK: LazyLock<Files> = LazyLock::new(disk);
        Context { files: &DISK, changes: &self.changes }
    }
}

#[derive(Args)]
pub struct PlayFlags {
    /// Exactly this many battles a matchup: 5000000, 5_000_000, 5M or 5e6
    #[arg(long, value_name = "N", value_parser = parse_battles, conflicts_with_all = ["precision", "max_battles"])]
    pub battles: Option<u64>,
    /// Stop each matchup once its interval is within this many percentage points either way
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    pub precision: Option<f64>,
    /// The most battles that a matchup plays on its way to that precision [default: up to 16,777,216]
    #[arg(long, value_name = "N", value_parser = parse_battles)]
    pub max_battles: Option<u64>,
    /// The seed of the dice [default: the file's, or 1]
    #[arg(long, value_name = "S", value_parser = parse_seed)]
    pub seed: Option<u64>,
    /// How the Pokémon without orders of their own are played [default: the file's, or strong]
    #[arg(long, value_name = "LEVEL", value_enum)]
    pub play: Option<PlayLevel>,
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
    /// Go on from where the same command was stopped, or from its last checkpoint
    #[arg(long)]
    pub resume: bool,
    /// Save the battles so far this often, as in 30s or 10m [default: about once a minute]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub checkpoint_every: Option<Duration>,
    /// Only `rank` and `vote` have this flag, and they fill it in.
    #[arg(skip)]
    pub opponents: Option<Opponents>,
}

impl PlayFlags {
    pub fn settings(&self, kind: JobKind) -> Settings {
        let Self { battles, precision, max_battles: cap, seed, play, engine, opponents, .. } = *self;
        Settings {
            kind,
            effort: Effort { battles, precision, cap, seed, play, opponents, engine },
            changes: self.set.changes.clone(),
        }
    }

    /// Reads the job of a command that takes one input, and says at once if it is large.
    pub fn job(&self, kind: JobKind, input: &Path) -> Result<Job, Error> {
        let read = |kind| Job::read(&self.settings(kind), &Archive::new(disk()), &|files| files.locate_one(input));
        let announce = |job: &Job| notice::of_large_job(job, self);
        match kind.outline().and_then(|outline| read(outline).ok()).inspect(announce) {
            Some(_) => read(kind),
            None => read(kind).inspect(announce),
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
    Findings::gather(read).inspect(|(_, warnings)| console::warn(warnings))
}
