//! This tool reads a duel and solves it without sampling.

use std::path::Path;

use serde_json::Value;

use super::Context;
use crate::error::{Findings, Problem};
use crate::exact::{Limits, PerfectPlay, Solution, Solver, SolverProgress, TooLarge, TooManyStates};
use crate::files::count::grouped;
use crate::matchup::Matchup;
use crate::player;
use crate::report::csv::exact::ExactReport;
use crate::report::manifest::{Request, Timing, UnsampledManifest};
use crate::report::text::shell::{quoted, quoted_setting};
use crate::report::text::{counted, percent};
use crate::rules::OrderTiming;
use crate::run::{self, RunControl};
use crate::scenario::policy::Policy;
use crate::scenario::{Lineups, Pairing, PlayLevel, Scenario};
use crate::search::{Searcher, Subject};

const TOO_MUCH_PP: &str = "these two count the PP of more than 66 moves between them";
/// Perfect play tries every pair of orders in every state, so a side with more moves than this is out of reach.
const MOST_MOVES: usize = 32;

/// This says how the sides without orders of their own are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExactPlay {
    /// They play as in a run, at the file's level if none is given.
    AsInRun(Option<PlayLevel>),
    Optimal,
}

pub struct ExactQuery<'a> {
    pub context: Context<'a>,
    pub scenario: &'a Path,
    pub play: ExactPlay,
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
        let perfect =
            self.matchup.fighters.iter().filter(|fighter| fighter.is_open).map(|it| it.label.as_str()).collect();
        ExactReport { scenario: &self.scenario, labels: &self.matchup.team_labels, perfect, solution }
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
        let matchup = match self.play {
            ExactPlay::AsInRun(level) => {
                let searcher = Searcher::new(level.or(scenario.play).unwrap_or_default());
                let subject = Subject { scenario: &scenario, pairing: 0, anchor: None };
                RunControl::uninterrupted(&()).prepare(&searcher, subject)?.matchup
            }
            ExactPlay::Optimal => {
                let checked = check_solvable(&scenario, pairing, findings);
                findings.keep(checked)?;
                player::leave_open(&scenario.league, pairing)
            }
        };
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
        let solver = Solver::new(matchup, limits).ok_or_else(|| self.refusal(scenario, TOO_MUCH_PP))?;
        let is_open = matchup.fighters.iter().any(|fighter| fighter.is_open);
        let perfect = is_open.then(|| PerfectPlay::solve(matchup, limits.states, show)).transpose();
        let perfect = perfect.map_err(|cause| self.too_large(scenario, cause))?;
        let solver = if let Some(play) = &perfect { solver.following(play) } else { solver };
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

    fn too_large(&self, scenario: &Scenario, TooLarge { action }: TooLarge) -> Problem {
        let most = grouped(self.max_states);
        let cause =
            format!("this duel is too large for perfect play: by action {action} it needs room for over {most} states");
        let remedy = "give it fewer moves, less `health` or a lower `battle.max_rounds`, or raise --max-states";
        scenario.files[0].place.problem(cause).help(remedy)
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
        let limits = [format!("--max-states={}", self.max_states), format!("--max-error={}", self.max_error)];
        let play = match self.play {
            ExactPlay::AsInRun(level) => level.map(|level| level.to_string()),
            ExactPlay::Optimal => Some("optimal".to_owned()),
        };
        Request {
            command: "exact".to_owned(),
            input: self.scenario.display().to_string(),
            set: self.context.changes.to_vec(),
            flags: limits.into_iter().chain(play.map(|level| format!("--play={level}"))).collect(),
            ..Request::default()
        }
    }
}

/// Refuses a duel in which the solver would not try every order that the rules allow.
fn check_solvable(scenario: &Scenario, pairing: &Pairing, findings: &mut Findings) -> Result<(), Problem> {
    let (place, orders) = (&scenario.files[0].place, &scenario.league.rules.orders);
    let open: Vec<_> = pairing.builds().filter(|build| build.play.policy == Policy::BuiltIn).collect();
    if open.is_empty() {
        findings.warn(place.problem("`--play optimal` has no effect, since both sides have orders of their own"));
    } else if orders.substitutions && orders.timing == OrderTiming::Round {
        let problem = place.problem("perfect play is not solved where substitutions are allowed");
        return Err(problem.help("add `--set orders.substitutions=false`"));
    }
    match open.iter().find(|build| build.moves.len() > MOST_MOVES) {
        Some(build) => Err(build.place.problem(format!("perfect play takes at most {MOST_MOVES} moves a side"))),
        None => Ok(()),
    }
}
