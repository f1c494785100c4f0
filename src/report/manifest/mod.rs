//! `manifest.json` holds all that is needed to repeat a run, and all that varies between runs.

mod request;
mod unsampled;

use std::collections::BTreeMap;
use std::path::Path;

pub use request::Request;
use serde_json::{Value, json};
pub use unsampled::UnsampledManifest;

use crate::engine::EnginePath;
use crate::error::Problem;
use crate::files::Files;
use crate::files::names::Named;
use crate::rank::RankResults;
use crate::rules::{RuleSet, Schema};
use crate::run::RunResults;
use crate::stats::Schedule;
use crate::sweep::SweepResults;
use crate::tune::TuneResults;
use crate::vote::{ItemResult, RuleChange, VoteResults};

pub const FILE: &str = "manifest.json";
/// This is the version of the manifest and of the CSV files beside it.
pub const FORMAT: u32 = 1;

/// The core has no clock, so its caller says how the work went.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub seconds: f64,
    pub finished_unix: u64,
    pub threads: usize,
}

fn rules(set: &RuleSet) -> Value {
    let entry = |(id, key): (_, &crate::rules::Key)| {
        (
            key.name.clone(),
            json!({ "value": set.setting(id).value.to_json(), "origin": set.setting(id).origin.to_string() }),
        )
    };
    json!({ "id": set.id, "title": set.title, "values": Schema::get().keys().map(entry).collect::<Value>() })
}

/// Returns what every kind of manifest has, but for the keys that `Plan::complete_manifest` adds.
fn common(request: &Request, warnings: &[Problem], engines: &BTreeMap<EnginePath, u64>, timing: Timing) -> Value {
    let matchups = |path: EnginePath| (path.to_string(), engines.get(&path).copied().unwrap_or(0));
    json!({
        "format": FORMAT,
        "asbsim": env!("CARGO_PKG_VERSION"),
        "repeat": request.command_line(),
        "request": request,
        "engine": engine_name(engines),
        "matchups_by_engine": EnginePath::every().map(matchups).collect::<Value>(),
        "warnings": warnings.iter().map(Problem::to_string).collect::<Value>(),
        "threads": timing.threads,
        "finished_unix": timing.finished_unix,
        "seconds": timing.seconds,
    })
}

fn engine_name(engines: &BTreeMap<EnginePath, u64>) -> String {
    match engines.keys().collect::<Vec<_>>()[..] {
        [only] => only.to_string(),
        _ => "mixed".to_owned(),
    }
}

pub fn of_run(results: &RunResults, request: &Request, timing: Timing) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, timing);
    manifest["scenario"] = results.scenario.name.as_str().into();
    manifest["battles"] = results.battles().into();
    manifest["turns"] = results.turns().into();
    manifest["stopping"] = stopping(&results.schedule);
    manifest["rules"] = rules(&results.scenario.league.set);
    manifest
}

pub fn of_vote(results: &VoteResults, request: &Request, timing: Timing) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, timing);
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

pub fn of_sweep(results: &SweepResults, request: &Request, timing: Timing) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, timing);
    manifest["name"] = results.name.as_str().into();
    manifest["points"] = results.points.len().into();
    manifest["battles"] = results.battles.into();
    manifest["rules"] = rules(&results.rules);
    manifest
}

pub fn of_rank(results: &RankResults, request: &Request, timing: Timing) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, timing);
    manifest["name"] = results.scenario.name.as_str().into();
    manifest["matchups"] = results.matchups.len().into();
    manifest["battles"] = results.battles.into();
    manifest["rules"] = rules(&results.scenario.league.set);
    manifest
}

pub fn of_tune(results: &TuneResults, request: &Request, timing: Timing) -> Value {
    let mut manifest = common(request, &results.warnings, &results.engines, timing);
    manifest["name"] = results.scenario.name.as_str().into();
    manifest["points"] = results.tried.len().into();
    manifest["battles"] = results.battles.into();
    manifest["rules"] = rules(&results.scenario.league.set);
    manifest
}

/// Returns the battle counts at which a matchup could stop, and the normal quantile of its intervals.
fn stopping(schedule: &Schedule) -> Value {
    json!({ "looks": schedule.looks, "z": schedule.confidence.z })
}

/// Reads a folder's manifest, if it has one that asbsim wrote.
pub fn of_folder(files: &Files, folder: &Path) -> Option<Value> {
    let manifest: Value = serde_json::from_slice(&files.read(&folder.join(FILE)).ok()?).ok()?;
    manifest["dice_layout"].is_u64().then_some(manifest)
}

/// Returns the other files that a folder's manifest lists as its own.
pub fn listed_files(files: &Files, folder: &Path) -> Option<Vec<String>> {
    serde_json::from_value(of_folder(files, folder)?["files"].take()).ok()
}
