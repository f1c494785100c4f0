//! These are the tasks that sample no battles. Each takes plain values and a file system, and returns text or files.

pub mod audit;
pub mod calc;
pub mod check;
mod counted;
pub mod exact;
pub mod import;
pub mod policy;
pub mod replay;

use crate::error::{Findings, Place, Problem};
use crate::files::{Files, names};
use crate::rules::{Changes, League, RuleSet};
use crate::scenario::{Pairing, Scenario};

/// Every tool reads its input from some files, under the rule changes that `--set` gives.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub files: &'a Files,
    /// Each is written `KEY=VALUE`.
    pub changes: &'a [String],
}

impl Context<'_> {
    pub fn read_changes(self, findings: &mut Findings) -> Changes {
        Changes::from_flags_in(self.changes, &self.files.working_folder(), findings)
    }

    /// Loads a built-in id or a rule file as it is written.
    fn rule_set(self, reference: &str, findings: &mut Findings) -> Option<RuleSet> {
        RuleSet::load(reference, &self.files.working_folder(), &Place::named(reference), findings)
    }

    /// Loads a built-in id or a rule file, with the changes.
    pub fn league(self, reference: &str, findings: &mut Findings) -> Option<League> {
        let changes = self.read_changes(findings);
        self.rule_set(reference, findings)?.with(&changes).finish(findings)
    }
}

/// Finds the pairing that `--matchup` names, in either order, and its number.
fn find_pairing(scenario: &Scenario, wanted: Option<&str>) -> Result<(usize, Pairing), Problem> {
    let (lineups, place) = (&scenario.lineups, Place::named("--matchup"));
    let titles = |index: usize| {
        let mut labels = lineups.pairing(index).team_labels();
        let forward = labels.join(" vs ");
        labels.reverse();
        [forward, labels.join(" vs ")]
    };
    let found = match wanted {
        None if lineups.count() == 1 => Some(0),
        None => {
            return Err(place
                .problem(format!("{} has {} matchups", scenario.name, lineups.count()))
                .help(format!("name one, as in --matchup \"{}\"", titles(0)[0])));
        }
        Some(wanted) => {
            let find = |same: fn(&str, &str) -> bool| {
                (0..lineups.count()).find(|&index| titles(index).iter().any(|title| same(title, wanted)))
            };
            find(str::eq).or_else(|| find(names::same))
        }
    };
    found.map(|index| (index, lineups.pairing(index))).ok_or_else(|| {
        let valid: Vec<String> = (0..lineups.count()).flat_map(titles).collect();
        names::unknown(&place, "matchup", wanted.unwrap_or_default(), valid.iter().map(String::as_str))
    })
}
