//! This tool reads a duel and solves it without sampling.

use std::path::Path;

use serde_json::Value;

use super::Context;
use crate::error::{Findings, Problem};
use crate::exact::{Limits, Solution, Solver, SolverProgress, TooManyStates};
use crate::files::count::grouped;
use crate::matchup::Matchup;
use crate::player;
use crate::report::csv::exact::ExactReport;
use crate::report::manifest::{Request, Timing, UnsampledManifest};
use crate::report::text::shell::{quoted, quoted_setting};
use crate::report::text::{counted, percent};
use crate::run;
use crate::scenario::{Lineups, Scenario};

pub struct ExactQuery<'a> {
    pub context: Context<'a>,
    pub scenario: &'a Path,
    pub max_states: u64,
    pub max_error: f64,
}

/// A duel is a scenario of one Pokémon against one, compiled.
pub struct Duel {
    pub scenario: Scenario,
    matchup: Matchup,
}

impl Duel {
    pub fn report<'a>(&'a self, solution: &'a Solution) -> ExactReport<'a> {
        ExactReport { scenario: &self.scenario, labels: &self.matchup.team_labels, solution }
    }
}

impl ExactQuery<'_> {
    pub fn read(&self, findings: &mut Findings) -> Option<Duel> {
        let changes = self.context.read_changes(findings);
        let scenario =
            run::read_scenario(findings.keep(self.context.files.read_one(self.scenario))?, &changes, findings)?;
        let pairing = match &scenario.lineups {
            Lineups::One(pairing) => Ok(pairing),
            many => Err(format!("this is a roster of {}", counted(many.count() as u64, "matchup"))),
        };
        let pairing = pairing.and_then(|pairing| match pairing.builds().count() {
            2 => Ok(pairing),
            pokemon => Err(format!("this battle has {pokemon} Pokémon")),
        });
        let pairing = findings.keep(pairing.map_err(|cause| self.refusal(&scenario, &cause)))?;
        let matchup = player::prepare(&scenario.league, pairing);
        run::unused_changes(&scenario, matchup.reach.all).for_each(|warning| findings.warn(warning));
        Some(Duel { scenario, matchup })
    }

    fn run_command(&self) -> String {
        let changes = self.context.changes.iter().map(|change| format!(" --set {}", quoted_setting(change)));
        format!("asbsim run {}{}", quoted(&self.scenario.to_string_lossy()), changes.collect::<String>())
    }

    fn refusal(&self, scenario: &Scenario, cause: &str) -> Problem {
        let problem = scenario.files[0].place.problem(format!("`exact` solves one Pokémon against one, and {cause}"));
        problem.help(format!("sample it with `{}`", self.run_command()))
    }

    pub fn solve(
        &self,
        Duel { scenario, matchup }: &Duel,
        show: &(dyn Fn(SolverProgress) + Sync),
    ) -> Result<Solution, Problem> {
        let limits = Limits { states: self.max_states as usize, error: self.max_error };
        let solver = Solver::new(matchup, limits).ok_or_else(|| self.refusal(scenario, "this battle has teams"))?;
        solver.solve(show).map_err(|TooManyStates { action, undecided }| {
            let cause = format!(
                "this duel is too large to solve: action {action}, which {} of battles reach, has over {} live states",
                percent(undecided.min(1.0)),
                grouped(self.max_states)
            );
            let remedy = format!("sample it with `{}`, or raise --max-states or --max-error", self.run_command());
            scenario.files[0].place.problem(cause).help(remedy)
        })
    }

    pub fn manifest(&self, duel: &Duel, solution: &Solution, warnings: &[Problem], timing: Timing) -> Value {
        let Scenario { name, files, league, .. } = &duel.scenario;
        let mut manifest =
            UnsampledManifest { request: self.request(), files, warnings, rules: &league.set, timing }.to_json();
        manifest["scenario"] = name.as_str().into();
        manifest["pruned"] = solution.pruned.into();
        manifest["peak_states"] = solution.peak_states.into();
        manifest
    }

    fn request(&self) -> Request {
        Request {
            command: "exact".to_owned(),
            input: self.scenario.display().to_string(),
            set: self.context.changes.to_vec(),
            flags: vec![format!("--max-states={}", self.max_states), format!("--max-error={}", self.max_error)],
            ..Request::default()
        }
    }
}
