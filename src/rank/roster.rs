//! A ranking's Pokémon come from a scenario with a roster, or from a roster's own file.

use crate::dex::Type;
use crate::error::{Findings, Place};
use crate::files::names::Named;
use crate::files::{Location, Node, Source};
use crate::rules::{Changes, RuleSet};
use crate::scenario::{Filter, Forbidden, Lineups, Scenario, ScenarioFile};

/// This built-in is ranked unless another roster is named.
pub const WHOLE_DEX: &str = "whole-dex";
const USUAL_RULES: &str = "tcod";
const FEWEST_SETS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct RankSettings {
    /// These rules take the place of a scenario's own.
    pub rules: Option<String>,
    /// An empty list keeps every type.
    pub types: Vec<String>,
    pub is_without_legendaries: bool,
}

/// Reads the round robin that a ranking samples. The paths in flags are relative to `folder`.
pub fn read_roster(
    source: Source,
    (settings, changes): (&RankSettings, &Changes),
    folder: &Location,
    findings: &mut Findings,
) -> Option<Scenario> {
    let types = settings.types.iter().filter_map(|it| findings.keep(Type::read(it, "type", &Place::named("--type"))));
    let filter = Filter { types: types.collect(), is_without_legendaries: settings.is_without_legendaries };
    let load = |rules: &str, findings: &mut Findings| RuleSet::load(rules, folder, &Place::named("--rules"), findings);
    let is_toml = source.location.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let mut scenario = if is_toml || Node::top_keys(&source).iter().any(|key| key == "rules") {
        let file = findings.keep(ScenarioFile::parse(source))?;
        let set = settings.rules.as_ref().map_or_else(|| file.rule_set(findings), |_| None);
        let set = set.or_else(|| load(settings.rules.as_ref()?, findings))?;
        let league = set.with(&file.changes(findings)).with(changes).finish(findings)?;
        file.under(league.into(), Forbidden::Refuse, findings)?.without_banned(findings)
    } else {
        let set = load(settings.rules.as_deref().unwrap_or(USUAL_RULES), findings)?;
        Scenario::of_roster(source, set.with(changes).finish(findings)?, findings)?
    };
    scenario.lineups = scenario.lineups.without(&|build| !filter.keeps(&build.species));
    if let Some(kinds) = filter.in_words() {
        scenario.title = Some(format!("{} ({kinds})", scenario.title.as_ref().unwrap_or(&scenario.name)));
    }
    if !matches!(&scenario.lineups, Lineups::RoundRobin(sets) if sets.len() >= FEWEST_SETS) {
        let cause = format!("a ranking needs a roster of at least {FEWEST_SETS} Pokémon, each to meet the others");
        findings.error(scenario.files[0].place.problem(cause));
        return None;
    }
    crate::run::before_playing(&scenario, findings);
    Some(scenario)
}
