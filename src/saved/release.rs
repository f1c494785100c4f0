//! A release says which asbsim played some battles, and whether this one would play them the same.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::corrections::since_first_release;
use crate::battle::DICE_LAYOUT;
use crate::scenario::{Build, Scenario};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// These versions play every battle as this one does, given the same files, rule values and level of play, but for what
/// `correction_for` names. A release that changes the engines' results, the search or the games' data in any other way
/// starts the list afresh.
const PLAYING_ALIKE: &[&str] = &["0.1.0", "0.2.0"];

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    pub version: String,
    pub dice_layout: u32,
}

impl Release {
    pub fn this() -> Self {
        Self { version: VERSION.to_owned(), dice_layout: DICE_LAYOUT }
    }

    pub fn plays_like_this(&self) -> bool {
        self.dice_layout == DICE_LAYOUT && (self.version == VERSION || PLAYING_ALIKE.contains(&self.version.as_str()))
    }

    /// Names the corrected mechanism that can reach one of these scenarios, if this release played it uncorrected.
    pub fn correction_for<'a>(&self, scenarios: impl IntoIterator<Item = &'a Scenario>) -> Option<String> {
        scenarios.into_iter().find_map(|scenario| self.correction_among(scenario, &scenario.lineups.builds()))
    }

    /// Does the same for one of a scenario's pairings.
    pub fn correction_in(&self, scenario: &Scenario, pairing: usize) -> Option<String> {
        self.correction_among(scenario, &scenario.lineups.pairing(pairing).builds().collect::<Vec<_>>())
    }

    fn correction_among(&self, scenario: &Scenario, builds: &[&Arc<Build>]) -> Option<String> {
        let fault = (self.version == "0.1.0").then(|| since_first_release(scenario, builds))??;
        Some(format!("asbsim 0.1.0 played these battles and {fault}"))
    }

    /// These words are for battles whose signature is not this build's.
    pub fn describe_other_build(&self) -> String {
        format!("a build of asbsim {} played these battles, and this build plays some of them otherwise", self.version)
    }

    /// Says why this release may not play those battles alike.
    pub fn describe_difference(&self) -> String {
        let Self { version, dice_layout } = self;
        match *dice_layout == DICE_LAYOUT {
            true => {
                format!("asbsim {version} played these battles, and this is {VERSION}, which may play them otherwise")
            }
            false => format!(
                "asbsim {version} played these battles with dice layout {dice_layout}, and this one has {DICE_LAYOUT}"
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_release_says_whether_it_plays_like_the_last() {
        let advice = "add this version to the list if it plays every battle as those do, or else put it in their place";
        assert_eq!(PLAYING_ALIKE.last(), Some(&VERSION), "{advice}");
    }
}
