//! These sentences and tables tell what a tuning found, and write its proposals as a slate.

use std::path::Path;

use super::{counted, one_line};
use crate::files::{Item, Node};
use crate::report::document::Table;
use crate::report::manifest::Request;
use crate::rules::{BUILT_IN, Value};
use crate::stats::Interval;
use crate::tune::{Candidate, Reading, TuneResults};

pub const SLATE: &str = "tuned.toml";
const TRADE_OFFS_SHOWN: usize = 5;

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
        .map(|(dial, value)| format!("{} {} → {value}", dial.label, dial.settings[dial.present].value));
    Some(moved.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty()).unwrap_or("as it is".to_owned())
}

fn bare_figure(reading: &Reading) -> String {
    format!("{:.2}", reading.value)
}

/// Rounds outward, so that what is shown covers the interval.
fn figure(reading: &Reading) -> String {
    let range =
        |it: Interval| format!(" ({:.2} to {:.2})", (it.low * 100.0).floor() / 100.0, (it.high * 100.0).ceil() / 100.0);
    bare_figure(reading) + &reading.interval.map(range).unwrap_or_default()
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

/// Lists what a table says of each candidate: the dials, the aims, and whether those are met.
fn names(results: &TuneResults) -> Vec<&str> {
    let aims = results.tried[0].readings.iter().map(|reading| &*reading.name);
    let met = results.tried[0].readings.iter().any(|it| it.is_met.is_some()).then_some("Every aim met");
    results.dials.iter().map(|dial| &*dial.label).chain(aims).chain(met).collect()
}

fn cells(results: &TuneResults, candidate: &Candidate, figure: fn(&Reading) -> String) -> Vec<String> {
    let met = if candidate.meets_every_aim() { "yes" } else { "no" }.to_owned();
    let values = results.values(candidate).map(Value::to_string);
    values.chain(candidate.readings.iter().map(figure)).chain([met]).collect()
}

pub fn all_points(results: &TuneResults) -> Table {
    let headings: Vec<String> = names(results).iter().map(|name| format!(">{name}")).collect();
    let rows = results.tried.iter().map(|candidate| cells(results, candidate, bare_figure));
    Table::new(&headings.iter().map(String::as_str).collect::<Vec<_>>(), rows)
}

fn side_by_side(results: &TuneResults, candidates: &[&Candidate], figure: fn(&Reading) -> String) -> Table {
    let mut numbers = 1..;
    let heading = |it: &&Candidate| {
        if it.size == 0.0 { "Now".to_owned() } else { format!("Change {}", numbers.next().unwrap_or(0)) }
    };
    let headings: Vec<String> = [String::new()].into_iter().chain(candidates.iter().map(heading)).collect();
    let columns: Vec<Vec<String>> = candidates.iter().map(|it| cells(results, it, figure)).collect();
    let row = |(place, name): (usize, &str)| {
        [name.to_owned()].into_iter().chain(columns.iter().map(|it| it[place].clone())).collect()
    };
    Table::new(
        &headings.iter().map(String::as_str).collect::<Vec<_>>(),
        names(results).into_iter().enumerate().map(row),
    )
}

pub fn confirmed(results: &TuneResults) -> Table {
    side_by_side(results, &results.confirmed.iter().collect::<Vec<_>>(), figure)
}

/// Returns a sentence and a table, where the aims conflict. Each aim's own best point is among those shown.
pub fn trade_off(results: &TuneResults) -> Option<(&'static str, Table)> {
    let front = Some(results.trade_offs()).filter(|front| front.len() > 1 && results.tried[0].readings.len() > 1)?;
    let best_at =
        |aim: usize| front.iter().min_by(|a, b| a.readings[aim].shortfall().total_cmp(&b.readings[aim].shortfall()));
    let mut shown: Vec<&Candidate> = Vec::new();
    for &candidate in front.first().into_iter().chain((0..front[0].readings.len()).filter_map(best_at)).chain(&front) {
        shown.extend(
            Some(candidate)
                .filter(|it| shown.len() < TRADE_OFFS_SHOWN && shown.iter().all(|other| other.point != it.point)),
        );
    }
    let sentence = "The aims pull apart. In the search, each of these gave up on one to gain on another:";
    Some((sentence, side_by_side(results, &shown, bare_figure)))
}

pub fn method(results: &TuneResults) -> &'static str {
    match results.battles {
        0 => {
            "Guidelines are worked out exactly, so nothing here is luck. A point that was not tried may do better. \
             The slate's vote shows what the change does to battles."
        }
        _ => {
            "The best few were measured again on fresh dice, and those are the figures given. \
             Their intervals cover the dice only."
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
    let mut lines =
        vec![format!("# `asbsim tune` wrote this slate, for `asbsim vote`.\ntitle = {title}\nrules = {rules}")];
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
        // The items are alternatives. With scenarios of their own, they are not also measured all at once.
        lines.push(format!(
            "\n[[item]]\nid = \"tuned-{number}\"\ntitle = {title}\nnote = {note}\nscenarios = [{scenario}]"
        ));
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
