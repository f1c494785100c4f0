//! A plan is all that decides a job's battles, so that counts are only ever added to those of the same job.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Release, VERSION};
use crate::error::{Place, Problem};
use crate::files::{Archive, Contents, Files};
use crate::report::manifest::{self, Request};
use crate::report::text::shell::quoted;
use crate::rules::{KeyId, RuleSet};
use crate::run::Shard;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    /// The name is the scenario's or the slate's.
    pub name: String,
    request: Request,
    is_seed_given: bool,
    archive: Contents,
}

impl Plan {
    /// The job must have been read through that archive.
    pub fn new(name: &str, request: Request, archive: &Archive) -> Self {
        Self { name: name.to_owned(), is_seed_given: request.is_seed_given, request, archive: archive.contents() }
    }

    pub fn request(&self) -> Request {
        Request { is_seed_given: self.is_seed_given, ..self.request.clone() }.with_level()
    }

    pub fn as_first_release(&self) -> Self {
        Self { request: self.request.clone().into_first_release(), ..self.clone() }
    }

    /// Says whether the plan was stored before there were levels of play.
    pub fn predates_levels(&self) -> bool {
        self.request.play.is_none()
    }

    pub fn archive(&self) -> Archive {
        Archive::sealed(self.archive.clone())
    }

    /// A later release may have stored rule keys or values that this one does not know.
    pub fn check_rules(&self) -> Result<(), Problem> {
        self.archive.built_in_rules.iter().try_for_each(|(id, text)| RuleSet::restored(id, text).map(drop))
    }

    /// Says in words how another job differs from this one. Where the input files lie makes no difference.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let words = |words: &[String]| match words {
            [] => "none".to_owned(),
            _ => format!("`{}`", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")),
        };
        let facts = |plan: &Self| {
            let (name, request) = (&plan.name, plan.request());
            [
                ("the command", format!("`{}`", request.command)),
                ("the name", format!("`{name}`")),
                ("the seed", request.seed.to_string()),
                ("the flags", words(&request.flags_but_level())),
                ("the level of play", request.play.unwrap_or_default().to_string()),
                ("the --set flags", words(&request.set)),
            ]
        };
        let unlike = facts(self).into_iter().zip(facts(other)).find(|(own, other)| own != other);
        let unlike = unlike.map(|((what, own), (_, other))| format!("{what}: {own} against {other}"));
        unlike.or_else(|| self.difference_of_files(other)).or_else(|| self.difference_of_rules(other))
    }

    fn difference_of_files(&self, other: &Self) -> Option<String> {
        let (own, other) = (&self.archive, &other.archive);
        if let Some((own, _)) = own.inputs.iter().zip(&other.inputs).find(|(own, other)| own.text != other.text) {
            return Some(format!("the text of {}", own.name));
        }
        let is_alike = own.inputs.len() == other.inputs.len() && own.reference_graph() == other.reference_graph();
        (!is_alike).then(|| "the files that its paths lead to".to_owned())
    }

    fn difference_of_rules(&self, other: &Self) -> Option<String> {
        self.archive.built_in_rules.iter().find_map(|(id, text)| {
            let other_text = other.archive.built_in_rules.get(id);
            if other_text == Some(text) {
                return None;
            }
            let sets = [Some(text), other_text].map(|text| RuleSet::restored(id, text?).ok());
            let [Some(own), Some(other)] = sets else { return Some(format!("the built-in rule set {id}")) };
            let key = own.differences(&other).next()?;
            let [own, other] = [&own, &other].map(|set| &set.setting(key).value);
            Some(format!("the rule `{}` of {id}: {own} against {other}", key.key().name))
        })
    }

    /// Warns of the built-ins that this release has changed, under which the same command gives other results.
    pub fn changes_since(&self) -> Vec<Problem> {
        let files = self.archive.changed_built_ins().map(|input| {
            Place::named(&*input.name).problem("these battles were played with another text of this built-in file")
        });
        let rules = self.archive.built_in_rules.iter().filter_map(|(id, text)| changed_rules(id, text));
        rules.chain(files).collect()
    }

    /// Adds what `replay` needs to a manifest.
    pub fn complete_manifest(&self, mut manifest: Value, played_by: &Release) -> Value {
        if let (Value::Object(keys), Value::Object(archive)) = (&mut manifest, json!(self.archive)) {
            keys.extend(archive);
        }
        manifest["played_by"] = played_by.version.as_str().into();
        manifest["dice_layout"] = played_by.dice_layout.into();
        manifest
    }

    /// Returns the keys of a manifest that say which job it is of.
    pub(super) fn manifest(&self, shard: Option<Shard>) -> Value {
        let heading = json!({
            "format": manifest::FORMAT,
            "asbsim": VERSION,
            "repeat": self.request.command_line(),
            "request": self.request,
            "shard": shard,
        });
        self.complete_manifest(heading, &Release::this())
    }

    /// Says whether a folder holds all that this job would write.
    pub fn is_finished_in(&self, files: &Files, folder: &Path, shard: Option<Shard>) -> bool {
        let (Some(found), Some(names)) = (manifest::of_folder(files, folder), manifest::listed_files(files, folder))
        else {
            return false;
        };
        self.manifest(shard).as_object().into_iter().flatten().all(|(key, value)| found[key] == *value)
            && names.iter().all(|name| files.is_file(&folder.join(name)))
    }
}

fn changed_rules(id: &str, stored: &str) -> Option<Problem> {
    let place = Place::named(format!("built-in {id}"));
    let (then, now) = (RuleSet::restored(id, stored).ok()?, RuleSet::built_in(id, &place).ok()?);
    let change = |key: KeyId| {
        format!("`{}` was {} and is now {}", key.key().name, then.setting(key).value, now.setting(key).value)
    };
    let changes: Vec<String> = then.differences(now).map(change).collect();
    let message = format!("these battles were played under {id} as it then was: {}", changes.join(", "));
    (!changes.is_empty()).then(|| place.problem(message))
}
