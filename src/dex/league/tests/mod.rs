//! These tests cover a league's tables, cells and bans, as rule files give them.

mod cells;
mod plain_tables;
mod stated_tables;

use crate::dex::*;
use crate::error::{Findings, Problem};
use crate::files::{Files, MemoryFiles, Source};
use crate::rules::{League, RuleSet};
use std::sync::Arc;

/// Loads a rule file that extends `cap`, with these files beside it.
fn league(rules: &str, beside: &[(&str, &[u8])]) -> Result<(League, Vec<Problem>), String> {
    let mut files = MemoryFiles::default();
    beside.iter().for_each(|(name, bytes)| files.insert(name.as_ref(), bytes));
    let text = format!("extends = 'cap'\n{rules}");
    let source = Source::decode(Files::new(files).location("rules.toml"), text.as_bytes()).unwrap();
    Findings::gather(|findings| RuleSet::of_file(&source, findings)?.finish(findings)).map_err(|it| it.to_string())
}

fn messages(warnings: &[Problem]) -> String {
    warnings.iter().map(|warning| format!("{warning}\n")).collect()
}
