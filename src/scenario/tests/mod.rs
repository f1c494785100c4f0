//! These helpers make scenarios from text, for the tests of every stage.

mod orders;
mod pastes;
mod reading;

use std::collections::BTreeMap;

use super::{Scenario, ScenarioFile};
use crate::error::{Error, Findings, Problem};
use crate::files::{Files, MemoryFiles, Source};
use crate::rules::Changes;

pub fn try_scenario(text: &str) -> Result<(Scenario, Vec<Problem>), Error> {
    try_changed(text, &[])
}

/// A line such as `# items.csv: name,effects` is a line of a file beside the scenario.
fn files_within(text: &str) -> Files {
    let mut texts = BTreeMap::<&str, String>::new();
    for (name, line) in text.lines().filter_map(|line| line.strip_prefix("# ")?.split_once(".csv: ")) {
        *texts.entry(name).or_default() += &format!("{line}\n");
    }
    let mut files = MemoryFiles::default();
    texts.iter().for_each(|(name, text)| files.insert(format!("{name}.csv").as_ref(), text.as_bytes()));
    if texts.is_empty() { crate::system::disk().clone() } else { Files::new(files) }
}

/// Reads a scenario with `flags` as `--set` takes them.
pub fn try_changed(text: &str, flags: &[String]) -> Result<(Scenario, Vec<Problem>), Error> {
    let (files, mut findings) = (files_within(text), Findings::default());
    let changes = Changes::from_flags_in(flags, &files.working_folder(), &mut findings);
    let source = Source::decode(files.location("test.toml"), text.as_bytes())?;
    let scenario = ScenarioFile::parse(source)?.load(&changes, &mut findings);
    findings.conclude(scenario)
}

pub fn scenario(text: &str) -> Scenario {
    try_scenario(text).unwrap_or_else(|error| panic!("{error}")).0
}

/// Writes a scenario file from a short notation. Rules are `tcod; sleep.decay = 10`. A side is its sets parted by
/// ` / `, and a set is `Gengar: Hypnosis, Chill | health = 50`, whose orders are its script unless it has a `policy`.
pub fn text_of(rules: &str, format: &str, sides: &[&str]) -> String {
    let (id, changes) = rules.split_once("; ").unwrap_or((rules, ""));
    let mut text = format!("rules = '{id}'\nformat = '{format}'\n[set]\n{}\n", changes.replace("; ", "\n"));
    for (key, side) in ["a", "b", "c", "d"].iter().zip(sides) {
        side.split(" / ").for_each(|set| text += &format!("[[{key}.team]]\n{}\n", table_of(set)));
    }
    text
}

fn table_of(set: &str) -> String {
    let (head, keys) = set.split_once(" | ").unwrap_or((set, ""));
    let (species, orders) = head.rsplit_once(": ").expect("a species and its orders");
    let orders: Vec<&str> = orders.split(", ").collect();
    let named = orders.iter().filter(|order| !order.starts_with("switch")).flat_map(|order| order.split(" + "));
    let mut moves: Vec<&str> = Vec::new();
    for name in named.filter_map(|name| name.split(" at ").next()?.split(" as ").next()) {
        moves.extend((!moves.contains(&name)).then_some(name));
    }
    let script = if keys.contains("policy") { String::new() } else { format!("script = {orders:?}\n") };
    let moves = if keys.contains("moves = ") { String::new() } else { format!("moves = {moves:?}\n") };
    format!("species = \"{species}\"\n{moves}{script}{}", keys.replace(" | ", "\n"))
}
