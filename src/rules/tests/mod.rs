//! These tests cover rule sets and their keys.

mod every_key;
mod loading;

use super::schema::Kind;
use super::{Key, KeyId, RuleSet, Schema};
use crate::error::Place;
use crate::files::{Location, Node};
use crate::ratio::Ratio;

/// These go by what tables have no room for, or have it only as a difference.
const FORMULAS: [&str; 5] = [
    "0",
    "2 + health / 50",
    "3 + attack_stage / 2",
    "2 + defence_stage * stage_difference / 8",
    "weight_class + speed_ratio",
];

/// Returns `KEY=VALUE` flags for a key's extreme values and a few between. A ladder keeps its length in `rules`.
pub fn variations(rules: &RuleSet, id: KeyId) -> Vec<String> {
    let (key, current) = (id.key(), &rules.setting(id).value);
    let is_ladder =
        key.rungs_of.is_some() || Schema::get().keys().any(|(_, other)| other.rungs_of.as_ref() == Some(&key.name));
    let mut values = match key.length {
        None => single_values(key),
        Some(_) if is_ladder => lists(key, current.items().len()),
        Some((least, most)) => [least, most].into_iter().flat_map(|length| lists(key, length)).collect(),
    };
    if key.by_type {
        values = values.iter().map(|value| format!("{{ normal = {value}, water = {value}, ice = {value} }}")).collect();
    }
    values.extend(key.optional.then(|| "'none'".to_owned()));
    let read =
        |text: &str| key.read(&Node::from_flag(&key.name, text, &Place::named("test")), &Location::BuiltIn("".into()));
    // No hits at all is the one allowed list that a rule set as a whole refuses.
    values.retain(|text| {
        read(text).is_ok_and(|value| value != *current) && !(key.name == "multi_hit.weights" && text.starts_with("[0"))
    });
    values.iter().map(|value| format!("{}={value}", key.name)).collect()
}

fn single_values(key: &Key) -> Vec<String> {
    match (&key.kind, key.range()) {
        (_, Some((low, high))) => {
            let between = [2, 3, 17].map(Ratio::from).into_iter().chain([Ratio::new(2, 3)]);
            [low, high].into_iter().chain(between).map(|number| format!("'{number}'").replace("'0'", "0")).collect()
        }
        (Kind::Choice(words), _) => words.iter().map(|word| format!("'{word}'")).collect(),
        (Kind::Switch, _) => vec!["true".into(), "false".into()],
        (Kind::Formula, _) if key.name.starts_with("formulas.combination") => {
            vec!["'0'".into(), "'3 * first_bap'".into()]
        }
        (Kind::Formula, _) => FORMULAS.map(|text| format!("'{text}'")).into(),
        (Kind::MoveName, _) => vec!["'Thunderbolt'".into()],
        _ => Vec::new(),
    }
}

/// Returns lists of one value throughout, and rising ones at either end of the range.
fn lists(key: &Key, length: usize) -> Vec<String> {
    let rising = |first: i64| (first..).take(length).map(|item| item.to_string()).collect::<Vec<_>>();
    let ends = key.range().into_iter().flat_map(|(low, high)| [low.ceil(), high.floor() + 1 - length as i64]);
    let level = single_values(key).into_iter().map(|value| vec![value; length]);
    level.chain(ends.map(rising)).map(|items| format!("[{}]", items.join(", "))).collect()
}
