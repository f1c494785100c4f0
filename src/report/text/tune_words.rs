//! These sentences and tables tell what a tuning found, and write its proposals as a slate.

use std::path::Path;

use super::{counted, one_line};
use crate::files::{Item, Node};
use crate::report::document::Table;
use crate::report::manifest::Request;
use crate::rules::{BUILT_IN, Value};
use crate::tune::{Candidate, Reading, TuneResults};

pub const SLATE: &str = "tuned.toml";

pub fn facts(results: &TuneResults) -> String {
    let points = counted(results.tried.len() as u64, "point");
    match results.battles {
        0 => format!("{points}, worked out exactly"),
        battles => format!("{} at {points}", counted(battles, "battle")),
    }
}

pub fn change(results: &TuneResults, candidate: &Candidate) -> String {
    let moved = results
        .changes(candidate)
        .map(|(dial, value)| format!("{} {} → {value}", dial.name, dial.settings[dial.present].value));
    Some(moved.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty()).unwrap_or("as it is".to_owned())
}

fn figure(reading: &Reading) -> String {
    let interval = reading.interval.map(|it| format!(" ({:.2} to {:.2})", it.low, it.high)).unwrap_or_default();
    format!("{:.2}{interval}", reading.value)
}

fn figures(candidate: &Candidate) -> String {
    candidate.readings.iter().map(|it| format!("{}: {}", it.name, figure(it))).collect::<Vec<_>>().join("; ")
}

pub fn answer(results: &TuneResults) -> String {
    let best = &results.confirmed[0];
    let (change, figures) = (change(results, best), figures(best));
    let aims = if results.tried[0].readings.len() == 1 { "the aim" } else { "every aim" };
    let wants_even = best.readings.iter().any(|reading| reading.is_met.is_none());
    match (best.meets_every_aim(), best.size > 0.0) {
        (true, false) if wants_even => {
            format!("No change that was tried evens the field enough to be worth making. {figures}.")
        }
        (true, false) => format!("The rules meet {aims} as they are. {figures}."),
        (true, true) if wants_even => format!("The most even field for the least change is at {change}. {figures}."),
        (true, true) => format!("The smallest change found that meets {aims} is {change}. {figures}."),
        (false, false) => {
            format!("No value that was tried in range meets {aims}, or comes nearer than the present rules. {figures}.")
        }
        (false, true) => format!("No value that was tried in range meets {aims}. The nearest is {change}. {figures}."),
    }
}

pub fn aims(results: &TuneResults) -> Vec<String> {
    results.tried[0].readings.iter().map(|reading| format!("{}: {}", reading.name, reading.wanted)).collect()
}

/// A table of intervals has room for few aims, so the others leave them out.
pub fn table<'r>(
    results: &TuneResults,
    candidates: impl IntoIterator<Item = &'r Candidate>,
    has_intervals: bool,
) -> Table {
    let names = results.tried[0].readings.iter().map(|reading| &*reading.name);
    let headings: Vec<&str> = ["Change"].into_iter().chain(names).chain(["Met"]).collect();
    let row = |candidate: &Candidate| {
        let figures =
            candidate.readings.iter().map(|it| if has_intervals { figure(it) } else { format!("{:.2}", it.value) });
        let is_judged = candidate.readings.iter().any(|it| it.is_met.is_some());
        let met = is_judged.then(|| if candidate.meets_every_aim() { "yes" } else { "no" });
        [change(results, candidate)].into_iter().chain(figures).chain(met.map(String::from)).collect()
    };
    Table::new(&headings, candidates.into_iter().map(row)).trimmed()
}

pub fn method(results: &TuneResults) -> &'static str {
    match results.battles {
        0 => {
            "Guidelines are worked out exactly, so nothing here is luck. The slate's vote shows what the change does to battles."
        }
        _ => {
            "The best few were measured again on fresh dice, and those are the figures given. Their intervals cover the dice only."
        }
    }
}

/// Writes a slate for a folder from which `way_back` leads to where the tuning was asked for.
pub fn slate(results: &TuneResults, request: &Request, way_back: &Path) -> String {
    let text = |text: &str| serde_json::Value::from(one_line(text)).to_string();
    let path = |path: &Path| text(&way_back.join(path).display().to_string().replace(std::path::MAIN_SEPARATOR, "/"));
    let (location, rules) = (&results.scenario.files[0].location, &results.rules_as_named);
    let scenario = if location.is_built_in() { text(&request.input) } else { path(location.path()) };
    let is_built_in = BUILT_IN.iter().any(|(id, _)| id.eq_ignore_ascii_case(rules));
    let rules = if is_built_in { text(rules) } else { path(&location.path().with_file_name("").join(rules)) };
    let title = text(&format!("Tuned: {}", results.scenario.name));
    let mut lines = vec![format!(
        "# `asbsim tune` wrote this slate, for `asbsim vote`.\ntitle = {title}\nrules = {rules}\nscenarios = [{scenario}]"
    )];
    lines.extend(request.play.map(|level| format!("play = \"{level}\"")));
    lines.extend((!request.set.is_empty()).then(|| "\n[set]".to_owned()));
    for (key, value) in request.set.iter().filter_map(|flag| flag.split_once('=')) {
        lines.push(match Node::from_flag(key, value, &results.scenario.files[0].place).item {
            Item::Text(file) if key.trim().starts_with("tables.") && file != "none" => {
                format!("{} = {}", text(key.trim()), path(file.as_ref()))
            }
            Item::Text(word) => format!("{} = {}", text(key.trim()), text(&word)),
            _ => format!("{} = {}", text(key.trim()), value.trim()),
        });
    }
    for (number, candidate) in (1..).zip(results.proposals()) {
        let (title, note) = (text(&change(results, candidate)), text(&figures(candidate)));
        lines.push(format!("\n[[item]]\nid = \"tuned-{number}\"\ntitle = {title}\nnote = {note}"));
        lines.extend(results.changes(candidate).map(|(dial, value)| format!("yes.{} = {}", dial.name, in_toml(value))));
    }
    lines.join("\n") + "\n"
}

fn in_toml(value: &Value) -> String {
    match value {
        Value::None => "\"none\"".to_owned(),
        Value::ByType(_) => value.to_string(),
        _ => value.to_json().to_string(),
    }
}
