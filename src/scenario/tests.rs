//! Scenarios from text, for the tests of every stage.

use super::{Scenario, ScenarioFile};
use crate::error::{Error, Findings, Problem};
use crate::files::Source;
use crate::rules::Changes;

pub fn try_scenario(text: &str) -> Result<(Scenario, Vec<Problem>), Error> {
    let mut findings = Findings::default();
    let scenario = ScenarioFile::parse(Source::inline("test.toml", text))?.load(&Changes::default(), &mut findings);
    findings.conclude(scenario)
}

pub fn scenario(text: &str) -> Scenario {
    try_scenario(text).unwrap_or_else(|error| panic!("{error}")).0
}
