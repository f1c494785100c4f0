//! `asbsim exact`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console;
use super::flags::{self, SetFlag};
use crate::error::{Error, Findings, Problem};
use crate::exact::{DEFAULT_MAX_ERROR, DEFAULT_MAX_STATES, Headway, Limits, Outgrown, Solution, Solver};
use crate::files::count::{self, grouped};
use crate::matchup::Matchup;
use crate::player;
use crate::report::exact::ExactReport;
use crate::report::manifest::Request;
use crate::report::shell::{quoted, quoted_setting};
use crate::report::text::{counted, percent};
use crate::report::worked_manifest::WorkedManifest;
use crate::report::{Folder, folder_name};
use crate::rules::{Origin, Schema};
use crate::run::on_threads;
use crate::scenario::{Lineups, Scenario};

const MOST_STATES: u64 = 1_000_000_000;
const MOST_ERROR: f64 = 0.01;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario of one Pokémon against one: a file, or the name of a built-in
    scenario: PathBuf,
    #[command(flatten)]
    set: SetFlag,
    /// Stop if more states than this are live after one action
    #[arg(long, value_name = "N", value_parser = states, default_value_t = DEFAULT_MAX_STATES)]
    max_states: u64,
    /// The most probability that may be dropped to save work, as a fraction; 0 follows everything
    #[arg(long, value_name = "P", value_parser = error, default_value_t = DEFAULT_MAX_ERROR)]
    max_error: f64,
    /// Worker threads; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = flags::threads)]
    threads: Option<usize>,
    /// The folder for the results [default: results/<name>-exact]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print neither progress nor a summary; warnings still show
    #[arg(long)]
    quiet: bool,
}

fn states(text: &str) -> Result<u64, String> {
    count::parse(text, &(1..=MOST_STATES)).map_err(|cause| format!("it {cause}"))
}

fn error(text: &str) -> Result<f64, String> {
    let error = text.parse().ok().filter(|error| (0.0..=MOST_ERROR).contains(error));
    error.ok_or_else(|| format!("it must be from 0 to {MOST_ERROR}, such as 0.000001 or 1e-6"))
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let started = Instant::now();
        let ((scenario, matchup), warnings) = flags::checked(|findings| self.read(findings))?;
        on_threads(self.threads, || {
            let solution = self.solve(&scenario, &matchup)?;
            let report = ExactReport { scenario: &scenario, labels: &matchup.team_labels, solution: &solution };
            let usual = || Path::new("results").join(folder_name(&format!("{}-exact", scenario.name)));
            let path = self.out.clone().unwrap_or_else(usual);
            let mut folder = Folder::open(&path)?;
            report.write(&mut folder)?;
            let (request, files, rules) = (self.request(), &scenario.files, &scenario.league.set);
            let mut manifest = WorkedManifest { request, files, warnings: &warnings, rules, started }.to_json();
            manifest["scenario"] = scenario.name.as_str().into();
            manifest["pruned"] = solution.pruned.into();
            manifest["peak_states"] = solution.peak_states.into();
            folder.commit(manifest)?;
            if self.quiet {
                Ok(())
            } else {
                console::print(&format!("{}\n  Written to {}\n", report.summary(), path.display()))
            }
        })
    }

    fn read(&self, findings: &mut Findings) -> Option<(Scenario, Matchup)> {
        let changes = self.set.read(findings);
        let scenario = flags::scenario(findings.keep(crate::scenario::read_one(&self.scenario))?, &changes, findings)?;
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
        warn_of_idle_changes(&scenario, &matchup, findings);
        Some((scenario, matchup))
    }

    fn run_command(&self) -> String {
        let changes = self.set.changes.iter().map(|change| format!(" --set {}", quoted_setting(change)));
        format!("asbsim run {}{}", quoted(&self.scenario.to_string_lossy()), changes.collect::<String>())
    }

    fn refusal(&self, scenario: &Scenario, cause: &str) -> Problem {
        let problem = scenario.files[0].place.problem(format!("`exact` solves one Pokémon against one, and {cause}"));
        problem.help(format!("sample it with `{}`", self.run_command()))
    }

    fn solve(&self, scenario: &Scenario, matchup: &Matchup) -> Result<Solution, Problem> {
        let limits = Limits { states: self.max_states as usize, error: self.max_error };
        let solver = Solver::new(matchup, limits).ok_or_else(|| self.refusal(scenario, "this battle has teams"))?;
        let bar = progress_bar(self.quiet);
        let show = |Headway { action, advanced, states }| {
            bar.set_length(states as u64);
            bar.set_position(advanced as u64);
            bar.set_prefix(format!("action {action}"));
        };
        solver.solve(show).map_err(|Outgrown { action, undecided }| {
            let cause = format!(
                "this duel is too large to solve: action {action}, which {} of battles reach, has over {} live states",
                percent(undecided.min(1.0)),
                grouped(self.max_states)
            );
            let remedy = format!("sample it with `{}`, or raise --max-states or --max-error", self.run_command());
            scenario.files[0].place.problem(cause).help(remedy)
        })
    }

    fn request(&self) -> Request {
        Request {
            command: "exact".to_owned(),
            input: self.scenario.display().to_string(),
            set: self.set.changes.clone(),
            flags: vec![format!("--max-states={}", self.max_states), format!("--max-error={}", self.max_error)],
            ..Request::default()
        }
    }
}

/// Rule files serve many scenarios, so only a scenario's own changes and the flags are held to this.
fn warn_of_idle_changes(scenario: &Scenario, matchup: &Matchup, findings: &mut Findings) {
    let (set, own_file) = (&scenario.league.set, &scenario.files[0].place.source);
    for (id, key) in Schema::get().keys() {
        let (origin, place) = (set.setting(id).origin, &set.setting(id).place);
        let is_own = origin == Origin::Custom && (place.source == *own_file || place.line.is_none());
        if is_own && set.is_in_force(id) && key.needs.is_some_and(|need| !matchup.reach.all.meets(need)) {
            findings.warn(place.problem(format!("`{}` is set, but nothing in {} uses it", key.name, scenario.name)));
        }
    }
}

/// Shown only when standard error is a terminal.
fn progress_bar(quiet: bool) -> ProgressBar {
    let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(1) };
    let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {human_len} states, {elapsed}");
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear)
}
