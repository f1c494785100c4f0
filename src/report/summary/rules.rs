//! These functions list, show and compare rule sets.

use std::sync::Arc;

use crate::error::{Place, Problem};
use crate::files::names;
use crate::report::text::change_words::as_played;
use crate::report::text::{paragraph, table};
use crate::rules::{BUILT_IN, KeyId, League, Origin, RuleSet, Schema};
use crate::vote::EntryChange;

pub fn list() -> Result<String, Problem> {
    let row = |(id, _): (&str, _)| {
        let set = RuleSet::built_in(id, &Place::named(id))?;
        let with_origin = |origin| {
            Schema::get()
                .keys()
                .filter(|&(key, _)| {
                    set.is_in_force(key)
                        && key.key().size().is_none()
                        && !set.is_built_in_formula(key)
                        && set.setting(key).origin == origin
                })
                .count()
                .to_string()
        };
        let counts = [Origin::Stated, Origin::League, Origin::Assumed].map(with_origin);
        Ok([id.to_owned(), set.title.clone(), set.named("generation").value.to_string()]
            .into_iter()
            .chain(counts)
            .collect())
    };
    Ok(table(
        &["Id", "League", ">Generation", ">Stated", ">League", ">Assumed"],
        BUILT_IN.into_iter().map(row).collect::<Result<Vec<_>, Problem>>()?,
    ))
}

pub fn diff(leagues: [&Arc<League>; 2]) -> String {
    let [first, second] = leagues.map(|league| &league.set);
    let shown = |set: &RuleSet, key| {
        if set.is_in_force(key) {
            as_played(key, &set.setting(key).value, set).to_string()
        } else {
            "(not used)".to_owned()
        }
    };
    let is_told =
        |id| !(EntryChange::stands_for(id) || (first.is_built_in_formula(id) && second.is_built_in_formula(id)));
    let keys = Schema::get().keys().filter(|&(id, _)| is_told(id)).filter(|&(id, _)| {
        shown(first, id) != shown(second, id)
            || (first.is_in_force(id) && first.setting(id).value != second.setting(id).value)
    });
    let of_keys = keys.map(|(id, key)| vec![key.name.clone(), shown(first, id), shown(second, id)]);
    let of_entry =
        |EntryChange { entry, what, values: [first, second] }| vec![format!("{entry} {what}"), first, second];
    let rows: Vec<Vec<String>> = of_keys.chain(EntryChange::between(leagues).into_iter().map(of_entry)).collect();
    if rows.is_empty() {
        "The two rule sets have the same values.\n".to_owned()
    } else {
        table(&["Key", first.id.trim_start_matches('>'), second.id.trim_start_matches('>')], rows)
    }
}

/// A selection says which of a rule set's keys to show.
pub struct Selection<'a> {
    /// This is one key or a section. It is shown even where it has no effect.
    pub key: Option<&'a str>,
    pub only_assumed: bool,
    pub with_unused: bool,
}

impl Selection<'_> {
    fn keys(&self, set: &RuleSet) -> Result<Vec<KeyId>, Problem> {
        let is_asked =
            |id: &KeyId| self.key.is_none_or(|asked| id.key().name == asked || id.key().section() == Some(asked));
        let mut keys: Vec<KeyId> = Schema::get().keys().map(|(id, _)| id).filter(is_asked).collect();
        if let Some(unknown) = self.key.filter(|_| keys.is_empty()) {
            let valid = Schema::get().keys().flat_map(|(_, key)| [Some(key.name.as_str()), key.section()]).flatten();
            return Err(names::unknown(&Place::named(unknown), "rule key", unknown, valid));
        }
        keys.retain(|&id| self.with_unused || self.key.is_some() || set.is_in_force(id));
        keys.retain(|&id| {
            !self.only_assumed || (set.setting(id).origin == Origin::Assumed && !set.is_built_in_formula(id))
        });
        Ok(keys)
    }

    pub fn json(&self, set: &RuleSet) -> Result<String, Problem> {
        Ok(format!("{:#}\n", self.keys(set)?.into_iter().map(|id| as_json(set, id)).collect::<serde_json::Value>()))
    }

    pub fn text(&self, set: &RuleSet) -> Result<String, Problem> {
        let keys = self.keys(set)?.into_iter();
        if self.key.is_some() {
            return Ok(keys.map(|id| explained(set, id)).collect::<Vec<_>>().join("\n"));
        }
        let keys = keys.filter(|&id| self.with_unused || !set.is_built_in_formula(id));
        let is_the_games = |id: &KeyId| id.key().size().is_some() && set.setting(*id).value == id.key().default;
        let (hidden, keys): (Vec<_>, Vec<_>) = keys.partition(|id| is_the_games(id) && !self.with_unused);
        let note = format!(
            "{} more values under `moves`, `abilities`, `items` and `conditions` are the games' own. Name one of those \
             sections to see them, or `formulas` for the built-in formulas.",
            hidden.len()
        );
        let note = if hidden.is_empty() { String::new() } else { format!("\n{}", paragraph(&note, "")) };
        let row = |id: KeyId| {
            let (key, setting) = (id.key(), set.setting(id));
            vec![key.name.clone(), setting.value.to_string(), key.unit.clone(), setting.origin.to_string()]
        };
        Ok(format!(
            "{}: {}\n\n{}{note}",
            set.id,
            set.title,
            table(&["Key", "Value", "Unit", "Origin"], keys.into_iter().map(row))
        ))
    }
}

fn explained(set: &RuleSet, id: KeyId) -> String {
    let (key, setting) = (id.key(), set.setting(id));
    let unit = if key.unit.is_empty() { String::new() } else { format!(" Unit: {}.", key.unit) };
    let idle = if set.is_in_force(id) { "" } else { ", and without effect under this rule set" };
    let origin = if set.is_built_in_formula(id) { "built in".to_owned() } else { setting.origin.to_string() };
    let head = paragraph(&format!("{} = {} ({origin}{idle})", key.name, setting.value), "");
    let worked_out = set.worked_out(id).map(|it| it.to_string()).filter(|it| *it != setting.value.to_string());
    let head = head + &worked_out.map(|it| paragraph(&format!("Under {}: {it}", set.id), "  ")).unwrap_or_default();
    head + &paragraph(&format!("{}.{unit} Allowed: {}.", key.about, key.allowed()), "  ")
}

fn as_json(set: &RuleSet, id: KeyId) -> serde_json::Value {
    let (key, setting) = (id.key(), set.setting(id));
    serde_json::json!({
        "key": key.name,
        "value": setting.value.to_json(),
        "origin": setting.origin.to_string(),
        "in_force": set.is_in_force(id),
        "unit": Some(&key.unit).filter(|unit| !unit.is_empty()),
        "range": key.range().map(|(low, high)| [low.to_f64(), high.to_f64()]),
        "allowed": key.allowed(),
        "about": key.about,
    })
}
