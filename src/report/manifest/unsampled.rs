//! Results that are worked out and not sampled have no seed and no intervals, and so have a manifest of their own.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{FORMAT, Request, Timing};
use crate::battle::DICE_LAYOUT;
use crate::error::Problem;
use crate::files::Source;
use crate::report::text::shell::quoted_setting;
use crate::rules::RuleSet;

pub struct UnsampledManifest<'a> {
    /// The request's seed is unused.
    pub request: Request,
    pub files: &'a [Arc<Source>],
    pub warnings: &'a [Problem],
    pub rules: &'a RuleSet,
    pub timing: Timing,
}

impl UnsampledManifest<'_> {
    /// Returns a shell command that gives the same CSV files again.
    fn command_line(&self) -> String {
        let Request { command, input, flags, set, .. } = &self.request;
        let words = ["asbsim", command, input].map(str::to_owned).into_iter().filter(|word| !word.is_empty());
        let words = words.chain(flags.clone()).chain(set.iter().map(|change| format!("--set={change}")));
        words.map(|word| quoted_setting(&word)).collect::<Vec<_>>().join(" ")
    }

    pub fn to_json(&self) -> Value {
        json!({
            "format": FORMAT,
            "asbsim": env!("CARGO_PKG_VERSION"),
            "dice_layout": DICE_LAYOUT,
            "repeat": self.command_line(),
            "request": self.request,
            "inputs": self.files.iter().map(|file| json!({ "name": &*file.place.source, "text": file.text })).collect::<Value>(),
            "warnings": self.warnings.iter().map(Problem::to_string).collect::<Value>(),
            "threads": self.timing.threads,
            "finished_unix": self.timing.finished_unix,
            "seconds": self.timing.seconds,
            "rules": super::rules(self.rules),
        })
    }
}
