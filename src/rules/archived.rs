//! An archive keeps its own copy of each built-in rule set, since a later release may change their values.

use super::{Changes, RuleSet, Schema};
use crate::error::{Findings, Place, Problem};
use crate::files::{Location, Node, Source};

impl RuleSet {
    /// Returns the built-in that `file` means by this id, which is the stored one if the file comes from a stored
    /// archive.
    pub(super) fn built_in_for(id: &str, file: &Location, place: &Place) -> Result<Self, Problem> {
        let today = Self::built_in(id, place)?;
        match file.archive().and_then(|archive| archive.built_in_rules(&today.id, || today.spelled_out())) {
            Some(text) => Self::restored(&today.id, &text),
            None => Ok(today.clone()),
        }
    }

    /// Writes a rule file that gives every key with its origin.
    fn spelled_out(&self) -> String {
        let mut text = format!("title = {}\n", in_toml(&self.title.as_str().into()));
        for (id, key) in Schema::get().keys() {
            let setting = self.setting(id);
            text += &format!("{}.{} = {}\n", key.name, setting.origin, in_toml(&setting.value.to_json()));
        }
        text
    }

    /// Reads what `spelled_out` wrote. A key that came in since then has its default, under which battles go as they
    /// did before it.
    pub fn restored(id: &str, text: &str) -> Result<Self, Problem> {
        let source = Source::inline(&format!("the stored rule set {id}"), text);
        let (today, root) = (Self::built_in(id, &source.place)?, Node::parse(&source)?);
        let (titles, values): (Vec<_>, Vec<_>) = root.entries()?.iter().partition(|entry| entry.key == "title");
        let mut findings = Findings::default();
        let changes = Changes::read(values, &Location::BuiltIn(id.into()), &mut findings);
        findings.first_error().map_or(Ok(()), Err)?;
        // Guidelines play no part in battles.
        let mut set = Self::defaults();
        (set.id, set.guidelines) = (today.id.clone(), today.guidelines.clone());
        set.title = titles.first().map_or(Ok(id), |title| title.text())?.to_owned();
        changes.written.into_iter().for_each(|(key, setting)| set.settings[key.0] = setting);
        Ok(set)
    }
}

fn in_toml(value: &serde_json::Value) -> String {
    use serde_json::Value::{Array, Null, Object};
    match value {
        Null => "\"none\"".to_owned(),
        Array(items) => format!("[{}]", items.iter().map(in_toml).collect::<Vec<_>>().join(", ")),
        Object(entries) => {
            let entries: Vec<String> = entries.iter().map(|(key, item)| format!("{key} = {}", in_toml(item))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        plain => plain.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::BUILT_IN;

    #[test]
    fn every_built_in_is_restored_exactly() {
        for (id, _) in BUILT_IN {
            let set = RuleSet::built_in(id, &Place::named(id)).unwrap();
            let restored = RuleSet::restored(id, &set.spelled_out()).unwrap();
            assert_eq!(set.differences(&restored).count(), 0, "{id}");
            assert_eq!(set.spelled_out(), restored.spelled_out(), "{id}");
        }
    }
}
