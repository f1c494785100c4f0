//! `manifest.json`: all that is needed to repeat a run, and all that varies between runs.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::shell::{quoted, quoted_setting};
use crate::engine::EnginePath;
use crate::error::Problem;
use crate::files::Location;
use crate::files::names::Named;
use crate::rules::{RuleSet, Schema};
use crate::run::{Effort, RunResults};
use crate::stats::Schedule;
use crate::sweep::SweepResults;
use crate::vote::{ItemResult, RuleChange, VoteResults};

pub const FILE: &str = "manifest.json";
/// The version of the manifest and of the CSV files beside it.
pub const FORMAT: u32 = 1;

/// How the results were asked for.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Request {
    pub command: String,
    /// The scenario or slate: a path, or a built-in's name.
    pub input: String,
    pub seed: u64,
    /// It came from a flag, and not from the input.
    #[serde(skip)]
    pub is_seed_given: bool,
    pub set: Vec<String>,
    /// The flags that the other fields do not cover.
    pub flags: Vec<String>,
    /// In a merge, the version of asbsim that played the shards.
    #[serde(skip)]
    pub played_by: Option<String>,
}

impl Request {
    /// What `effort` leaves open comes from the input or the defaults, on a repeat as it did here.
    pub fn new(command: &str, input: &Location, seed: u64, set: &[String], effort: Effort) -> Self {
        let points = effort.precision.map(|precision| (precision * 1e12).round() / 1e10);
        let flags = [
            effort.battles.map(|battles| format!("--battles={battles}")),
            points.map(|points| format!("--precision={points}")),
            effort.cap.map(|cap| format!("--max-battles={cap}")),
        ];
        let flags = flags.into_iter().flatten().collect();
        let input = if input.is_built_in() { input.stem() } else { input.path().display().to_string() };
        Self {
            command: command.to_owned(),
            input,
            seed,
            is_seed_given: effort.seed.is_some(),
            set: set.to_vec(),
            flags,
            played_by: None,
        }
    }

    fn seed_flag(&self) -> Option<String> {
        self.is_seed_given.then(|| format!("--seed={}", self.seed))
    }

    /// The words with which `replay` finds the same battles.
    pub fn replay_base(&self) -> String {
        let adapt = self.flags.iter().filter(|flag| *flag == "--adapt").cloned();
        self.input_with(self.seed_flag().into_iter().chain(adapt))
    }

    /// A shell command that gives the same files again.
    pub fn command_line(&self) -> String {
        format!("asbsim {} {}", self.command, self.input_with(self.seed_flag().into_iter().chain(self.flags.clone())))
    }

    fn input_with(&self, flags: impl Iterator<Item = String>) -> String {
        let flags = flags.chain(self.set.iter().map(|change| format!("--set={change}")));
        let is_setting = |flag: &str| flag.starts_with("--set=") || flag.starts_with("--vary=");
        let flags = flags.map(|flag| if is_setting(&flag) { quoted_setting(&flag) } else { quoted(&flag) });
        [quoted(&self.input)].into_iter().chain(flags).collect::<Vec<_>>().join(" ")
    }
}

pub fn rules(set: &RuleSet) -> Value {
    let entry = |(id, key): (_, &crate::rules::Key)| {
        (
            key.name.clone(),
            json!({ "value": set.setting(id).value.to_json(), "origin": set.setting(id).origin.to_string() }),
        )
    };
    json!({ "id": set.id, "title": set.title, "values": Schema::get().keys().map(entry).collect::<Value>() })
}

/// What every kind of manifest has, but for the keys of `Plan::sign`.
fn common(request: &Request, warnings: &[Problem], engines: &BTreeMap<EnginePath, u64>, seconds: f64) -> Value {
    let finished =
        std::time::SystemTime::now().duration_since(std::time::UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs());
    let matchups = |path: EnginePath| (path.to_string(), engines.get(&path).copied().unwrap_or(0));
    json!({
        "format": FORMAT,
        "asbsim": env!("CARGO_PKG_VERSION"),
        "repeat": request.command_line(),
        "request": request,
        "engine": engine_name(engines),
        "matchups_by_engine": EnginePath::every().map(matchups).collect::<Value>(),
        "warnings": warnings.iter().map(Problem::to_string).collect::<Value>(),
        "threads": rayon::current_num_threads(),
        "finished_unix": finished,
        "seconds": seconds,
    })
}

fn engine_name(engines: &BTreeMap<EnginePath, u64>) -> String {
    match engines.keys().collect::<Vec<_>>()[..] {
        [only] => only.to_string(),
        _ => "mixed".to_owned(),
    }
}

pub fn of_run(results: &RunResults, request: &Request) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, results.seconds);
    manifest["scenario"] = results.scenario.name.as_str().into();
    manifest["battles"] = results.battles().into();
    manifest["turns"] = results.turns().into();
    manifest["stopping"] = stopping(&results.schedule);
    manifest["rules"] = rules(&results.scenario.league.set);
    manifest
}

pub fn of_vote(results: &VoteResults, request: &Request) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, results.seconds);
    let change = |it: &RuleChange| json!({ "key": it.key.key().name, "no": it.no.to_json(), "yes": it.yes.to_json() });
    let item = |item: &ItemResult| {
        let changes: Value = item.changes.iter().map(change).collect();
        json!({ "id": item.id, "changes": changes, "stopping": stopping(&item.measurement.schedule) })
    };
    manifest["slate"] = results.name.as_str().into();
    manifest["margin"] = results.margin.into();
    manifest["battles"] = results.battles.into();
    manifest["items"] = results.items.iter().map(item).collect();
    manifest["rules"] = rules(&results.rules);
    manifest
}

pub fn of_sweep(results: &SweepResults, request: &Request) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, results.seconds);
    manifest["name"] = results.name.as_str().into();
    manifest["points"] = results.points.len().into();
    manifest["battles"] = results.battles.into();
    manifest["rules"] = rules(&results.rules);
    manifest
}

/// The battle counts at which a matchup could stop, and the normal quantile of its intervals.
fn stopping(schedule: &Schedule) -> Value {
    json!({ "looks": schedule.looks, "z": schedule.confidence.z })
}

/// A folder's manifest, if it has one that asbsim wrote.
pub fn of_folder(folder: &Path) -> Option<Value> {
    let manifest: Value = serde_json::from_slice(&std::fs::read(folder.join(FILE)).ok()?).ok()?;
    manifest["dice_layout"].is_u64().then_some(manifest)
}

/// The other files that such a manifest lists as its own.
pub fn listed_files(folder: &Path) -> Option<Vec<String>> {
    serde_json::from_value(of_folder(folder)?["files"].take()).ok()
}
