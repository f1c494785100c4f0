//! These warnings name what a scenario asked for that cannot, or did not, happen.

use std::collections::BTreeMap;

use super::RunResults;
use crate::dex::{Condition, Effect, MoveData, Recipient};
use crate::error::{Findings, Problem};
use crate::files::Source;
use crate::files::count::grouped;
use crate::files::names::some_of;
use crate::rules::{Changes, Mechanisms, Origin, Schema};
use crate::scenario::policy::Policy;
use crate::scenario::{Build, Scenario, ScenarioFile};
use crate::stats::Budget;
use crate::tally::{LineCount, Merge};

/// Reads a scenario that is to be played on its own, with the warnings that need no battle.
pub fn read_scenario(source: Source, changes: &Changes, findings: &mut Findings) -> Option<Scenario> {
    let scenario = findings.keep(ScenarioFile::parse(source))?.load(changes, findings)?;
    before_playing(&scenario, findings);
    Some(scenario)
}

pub fn before_playing(scenario: &Scenario, findings: &mut Findings) {
    warn_of_assumed_entries(scenario, findings);
    scenario.warn_of_unplayed(findings);
    let builds = scenario.lineups.builds();
    let is_genderless = |build: &&&std::sync::Arc<Build>| build.gender.is_none();
    for build in builds.iter().filter(|build| !build.has_whole_pool) {
        let warn = |message: String| build.place.problem(message);
        for choice in &build.moves {
            if choice.data.does(|effect| effect == Effect::Inflict(Recipient::Foe, Condition::Attraction))
                && let Some(unset) = builds.iter().find(is_genderless)
            {
                let problem = warn(format!("{} needs opposite genders, and {} has none", choice.name, unset.label));
                findings.warn(problem.help("give each Pokémon a `gender`: \"M\", \"F\" or \"N\""));
            }
            let is_ordered =
                build.play.orders().flat_map(|order| order.command.moves()).any(|ordered| ordered.name == choice.name);
            let is_written = matches!(build.play.policy, Policy::Script(_) | Policy::Listed(_));
            if is_written && !is_ordered && *choice.data.name != *MoveData::CHILL && !calls_moves(build) {
                findings.warn(warn(format!("{} lists {} and is never ordered to use it", build.label, choice.name)));
            }
        }
    }
}

/// One warning names them all, since a league's table may leave hundreds of cells in words.
fn warn_of_assumed_entries(scenario: &Scenario, findings: &mut Findings) {
    let mut entries: Vec<String> = Vec::new();
    for build in scenario.lineups.builds() {
        let others = build.moves.iter().map(|choice| &choice.data.entry).chain(build.perks().map(|entry| &**entry));
        let standings =
            others.map(|it| (&it.name, &it.standing)).chain([(&build.species.name, &build.species.standing)]);
        for (name, standing) in standings.filter(|(_, standing)| !standing.assumed.is_empty()) {
            let entry = format!("{name} ({})", standing.assumed.join(", "));
            entries.extend(Some(entry).filter(|entry| !entries.contains(entry)));
        }
    }
    if !entries.is_empty() {
        let cause = format!("the league's own value is not known, and one is assumed, for {}", some_of(&entries));
        findings.warn(scenario.files[0].place.problem(cause).help("give each its line in the rule file"));
    }
}

fn calls_moves(build: &Build) -> bool {
    build.moves.iter().any(|choice| choice.data.does(|effect| effect == Effect::Call(crate::dex::Pool::Own)))
}

pub(super) fn after_playing(results: &RunResults) -> Vec<Problem> {
    let lines = results.scenario.lineups.builds().into_iter().flat_map(|build| idle_lines(results, build));
    lines
        .chain(unused_changes(&results.scenario, results.mechanisms))
        .chain(timeouts(results))
        .chain(imprecise(results))
        .collect()
}

/// The quick player's spare lines are not the user's concern.
fn idle_lines(results: &RunResults, build: &Build) -> Vec<Problem> {
    let label = build.label.to_string();
    let own = results.pokemon.range((label.clone(), None)..).take_while(|((pokemon, _), _)| *pokemon == label);
    let (mut fired, mut uses) = (BTreeMap::<LineCount, u64>::new(), BTreeMap::new());
    for (_, tally) in own {
        fired.absorb(&tally.lines);
        uses.absorb(&tally.moves);
    }
    let is_written = |line: &LineCount| {
        !build.play.policy.is_derived()
            || (!build.play.substitutions.is_empty() && line.text.starts_with("substitution"))
    };
    let idle = fired.into_iter().filter(|(line, times)| *times == 0 && is_written(line));
    let mut warnings: Vec<Problem> =
        idle.map(|(line, _)| build.place.problem(format!("{label}'s line `{}` never fired", line.text))).collect();
    if let Policy::Script(orders) = &build.play.policy {
        let never_ran = |name: &String| {
            !name.starts_with("switch") && uses.get(name.as_str()).is_none_or(|counts| counts.uses() == 0)
        };
        let names: std::collections::BTreeSet<String> =
            orders.iter().map(|order| order.command.to_string()).filter(never_ran).collect();
        warnings
            .extend(names.iter().map(|name| build.place.problem(format!("{label}'s script never got to use {name}"))));
    }
    warnings
}

/// Warns of changed rules that no battle can meet. Rule files serve many scenarios, so only a scenario's own changes
/// and the flags count.
pub fn unused_changes(scenario: &Scenario, mechanisms: Mechanisms) -> impl Iterator<Item = Problem> {
    let (set, own_file) = (&scenario.league.set, &scenario.files[0].place.source);
    Schema::get().keys().filter_map(move |(id, key)| {
        let setting = set.setting(id);
        let is_own =
            setting.origin == Origin::Custom && (setting.place.source == *own_file || setting.place.line.is_none());
        let is_idle = is_own && set.is_in_force(id) && key.needs.is_some_and(|need| !mechanisms.meets(need));
        is_idle
            .then(|| setting.place.problem(format!("`{}` is set, but nothing in {} uses it", key.name, scenario.name)))
    })
}

fn timeouts(results: &RunResults) -> Option<Problem> {
    let timeouts: u64 = results.matchups.iter().map(|matchup| matchup.timeouts).sum();
    let rounds = results.scenario.league.rules.battle.max_rounds;
    let message = format!(
        "{} of {} battles were stopped undecided after {rounds} rounds",
        grouped(timeouts),
        grouped(results.battles())
    );
    (timeouts * 100 >= results.battles()).then(|| results.scenario.files[0].place.problem(message))
}

fn imprecise(results: &RunResults) -> Option<Problem> {
    let Budget::Until { cap, .. } = results.schedule.budget else { return None };
    let open = results
        .matchups
        .iter()
        .filter(|matchup| !results.schedule.is_enough(results.win_rate(matchup, 0).half_width()))
        .count();
    let message = format!(
        "{open} of {} matchups reached the cap of {} battles short of the precision",
        results.matchups.len(),
        grouped(cap)
    );
    (open > 0).then(|| results.scenario.files[0].place.problem(message).help("raise --max-battles"))
}
