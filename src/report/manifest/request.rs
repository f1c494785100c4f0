//! A `Request` is a command as manifests store it. Its field names are part of the stored format.

use crate::report::text::shell::{quoted, quoted_setting};
use crate::scenario::PlayLevel;
use crate::sweep::KEEP_YES;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Request {
    pub command: String,
    /// The input is the path of the scenario or slate, or a built-in's name.
    pub input: String,
    pub seed: u64,
    /// A given seed came from a flag, and not from the input.
    #[serde(skip)]
    pub is_seed_given: bool,
    /// This is the level that was played, wherever it came from. Release 0.1.0 stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<PlayLevel>,
    pub set: Vec<String>,
    /// These are the flags that the other fields do not cover.
    pub flags: Vec<String>,
    /// In a merge, this is the version of asbsim that played the shards.
    #[serde(skip)]
    pub played_by: Option<String>,
}

impl Request {
    /// Returns the same request with a flag for another level.
    pub fn at_level(mut self, level: PlayLevel) -> Self {
        self.flags.retain(|flag| !is_level(flag));
        self.flags.push(format!("--play={level}"));
        Self { play: Some(level), ..self }
    }

    /// Brings a stored job's request up to date. One without a level is of release 0.1.0.
    pub fn with_level(self) -> Self {
        if self.play.is_some() { self } else { self.into_first_release() }
    }

    /// Adds the flags for what release 0.1.0 always did.
    pub fn into_first_release(mut self) -> Self {
        if self.command == "sweep" && !self.flags.iter().any(|flag| flag == KEEP_YES) {
            self.flags.push(KEEP_YES.to_owned());
        }
        self.at_level(PlayLevel::Quick)
    }

    pub fn flags_but_level(&self) -> Vec<String> {
        self.flags.iter().filter(|flag| !is_level(flag)).cloned().collect()
    }

    fn seed_flag(&self) -> Option<String> {
        self.is_seed_given.then(|| format!("--seed={}", self.seed))
    }

    /// Returns the words with which `replay` finds the same battles.
    pub fn replay_base(&self) -> String {
        let of_play = self.flags.iter().filter(|flag| *flag == "--adapt" || is_level(flag)).cloned();
        self.input_with(self.seed_flag().into_iter().chain(of_play))
    }

    /// Returns a shell command that gives the same files again.
    pub fn command_line(&self) -> String {
        format!("asbsim {} {}", self.command, self.input_with(self.seed_flag().into_iter().chain(self.flags.clone())))
    }

    fn input_with(&self, flags: impl Iterator<Item = String>) -> String {
        let flags = flags.chain(self.set.iter().map(|change| format!("--set={change}")));
        let is_setting = |flag: &str| ["--set=", "--vary=", "--aim="].iter().any(|it| flag.starts_with(it));
        let flags = flags.map(|flag| if is_setting(&flag) { quoted_setting(&flag) } else { quoted(&flag) });
        [quoted(&self.input)].into_iter().chain(flags).collect::<Vec<_>>().join(" ")
    }
}

fn is_level(flag: &str) -> bool {
    flag.starts_with("--play=")
}
