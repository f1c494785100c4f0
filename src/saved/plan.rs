//! All that decides a job's battles, so that counts are only ever added to those of the same job.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::RELEASE;
use super::inputs::{self, Input};
use crate::battle::DICE_LAYOUT;
use crate::files::Source;
use crate::report::manifest::{self, Request, quoted};
use crate::rules::{RuleSet, Schema, Value};
use crate::run::Shard;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    /// The scenario's or the slate's.
    pub name: String,
    request: Request,
    is_seed_given: bool,
    pub(super) inputs: Vec<Input>,
    /// Files that must be there for the inputs to be read, though the battles do not depend on them.
    pub(super) neighbours: Vec<Input>,
    /// A built-in rule set is not among the inputs, and a later release may change it.
    rules: BTreeMap<String, serde_json::Value>,
}

impl Plan {
    pub fn new(name: &str, request: Request, files: &[Arc<Source>], rules: &RuleSet) -> Self {
        let values = Schema::get().keys().map(|(id, key)| (key.name.clone(), &rules.setting(id).value));
        let values = values.filter(|(_, value)| !matches!(value, Value::File(_)));
        Self {
            name: name.to_owned(),
            is_seed_given: request.is_seed_given,
            request,
            inputs: files.iter().map(|file| Input::of(file)).collect(),
            neighbours: Vec::new(),
            rules: values.map(|(key, value)| (key, value.to_json())).collect(),
        }
    }

    /// Takes along all else that another machine needs to read the inputs.
    pub fn with_neighbours(self) -> Self {
        let flags = self.request.set.iter().chain(&self.request.flags);
        Self { neighbours: inputs::neighbours(&self.inputs, flags), ..self }
    }

    pub fn request(&self) -> Request {
        Request { is_seed_given: self.is_seed_given, ..self.request.clone() }
    }

    /// How another job differs from this one, in words. Where the input files lie makes no difference.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let words = |words: &[String]| match words {
            [] => "none".to_owned(),
            _ => format!("`{}`", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")),
        };
        let facts = |Self { name, request, .. }: &Self| {
            [
                ("the command", format!("`{}`", request.command)),
                ("the name", format!("`{name}`")),
                ("the seed", request.seed.to_string()),
                ("the flags", words(&request.flags)),
                ("the --set flags", words(&request.set)),
            ]
        };
        let unlike = facts(self).into_iter().zip(facts(other)).find(|(own, other)| own != other);
        let unlike = unlike.map(|((what, own), (_, other))| format!("{what}: {own} against {other}"));
        unlike.or_else(|| self.difference_of_content(other, str::to_owned))
    }

    /// The same for the files and rules alone. `restored` undoes what unpacking did to the other's texts.
    pub fn difference_of_content(&self, other: &Self, restored: impl Fn(&str) -> String) -> Option<String> {
        let changed = self.inputs.iter().zip(&other.inputs).find(|(own, other)| own.text != restored(&other.text));
        if let Some((own, _)) = changed {
            return Some(format!("the text of {}", own.name));
        }
        if self.inputs.len() != other.inputs.len() {
            return Some("the number of files read".to_owned());
        }
        // A key that only one release knows is a mechanism that the other did not have.
        self.rules.iter().find_map(|(key, own)| {
            let other = other.rules.get(key).filter(|other| *other != own)?;
            Some(format!("the rule `{key}`: {own} against {other}"))
        })
    }

    /// The keys of a manifest that say which job it is of.
    pub(super) fn manifest(&self, shard: Option<Shard>) -> serde_json::Value {
        let inputs: Vec<_> = self.inputs.iter().map(|it| json!({ "name": it.name, "text": it.text })).collect();
        json!({
            "format": manifest::FORMAT,
            "asbsim": RELEASE,
            "dice_layout": DICE_LAYOUT,
            "repeat": self.request.command_line(),
            "request": self.request,
            "inputs": inputs,
            "shard": shard,
        })
    }

    /// Whether a folder holds all that this job would write.
    pub fn is_finished_in(&self, folder: &Path, shard: Option<Shard>) -> bool {
        let (Some(found), Some(files)) = (manifest::of_folder(folder), manifest::listed_files(folder)) else {
            return false;
        };
        self.manifest(shard).as_object().into_iter().flatten().all(|(key, value)| found[key] == *value)
            && files.iter().all(|name| folder.join(name).is_file())
    }
}
