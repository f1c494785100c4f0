//! These functions say what a proposal changes, and who loses what to its bans.

use super::counted;
use crate::files::names::some_of;
use crate::rules::{KeyId, RuleSet, Value};
use crate::scenario::Loss;
use crate::vote::{EntryChange, ItemResult, RuleChange};

/// A summary or a post tells this many changes of entries.
const ENTRIES_TOLD: usize = 10;

/// A built-in formula serves four leagues, so it is shown as this one works it out. An unset size is the games'.
pub fn as_played(key: KeyId, value: &Value, rules: &RuleSet) -> Value {
    if let (Value::None, Some(size)) = (value, key.key().size()) {
        return Value::Word(if size.varies { "the games' own".to_owned() } else { size.size.default.to_string() });
    }
    let worked_out = Some(key).filter(|key| *value == key.key().default).and_then(|key| rules.worked_out(key));
    worked_out.map_or(value.clone(), |formula| Value::Word(formula.to_string()))
}

/// Lists the changes of keys, without the tables and bans, whose entries tell them better.
pub fn of_keys(item: &ItemResult) -> Vec<RuleChange> {
    let shown = |RuleChange { key, no, yes }: &RuleChange| RuleChange {
        key: *key,
        no: as_played(*key, no, &item.rules[0]),
        yes: as_played(*key, yes, &item.rules[1]),
    };
    item.changes.iter().filter(|change| !EntryChange::stands_for(change.key)).map(shown).collect()
}

pub fn in_brief(item: &ItemResult) -> Vec<String> {
    let of_key = |it: &RuleChange| format!("{}: {} under NO, {} under YES", it.key.key().name, it.no, it.yes);
    let (told, rest) = item.entry_changes.split_at(item.entry_changes.len().min(ENTRIES_TOLD));
    let more =
        (!rest.is_empty()).then(|| format!("The full report has {}.", counted(rest.len() as u64, "more change")));
    let entries = told.iter().map(EntryChange::to_string).chain(more);
    of_keys(item).iter().map(of_key).chain(entries).chain(losses(item, some_of)).collect()
}

pub fn losses(item: &ItemResult, listed: fn(&[String]) -> String) -> Vec<String> {
    let mut sentences = Vec::new();
    for (losses, [of_set, of_entry]) in item.losses.iter().zip([["join", "regain"], ["leave", "lose"]]) {
        for (entry, sets) in Loss::by_entry(losses.iter().cloned()) {
            let (verb, object) = entry.as_deref().map_or((of_set, "the roster"), |entry| (of_entry, entry));
            sentences.push(format!(
                "Under YES, {} {verb}{} {object}.",
                listed(&sets),
                if sets.len() == 1 { "s" } else { "" }
            ));
        }
    }
    sentences
}
