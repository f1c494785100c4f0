//! `asbsim run`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, PlayFlags};
use super::job::{self, Job, Occasion, Written};
use super::play::play;
use crate::error::{Error, Findings, Problem};
use crate::files::{Archive, Location};
use crate::report::manifest::{self, Request};
use crate::report::{self, Folder, folder_name};
use crate::run::{Detail, RowSink, Run, RunControl, RunCounts, on_threads};
use crate::saved::Plan;
use crate::scenario::{self, Scenario};
use crate::stats::Budget;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, folders of them (without their subfolders), or names of built-in scenarios
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    play: PlayFlags,
    /// Also write battles.csv, with one row for each battle
    #[arg(long)]
    per_battle: bool,
    /// Keep a roster's histograms apart by opponent, instead of pooling them for each Pokémon
    #[arg(long)]
    per_matchup: bool,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let jobs = self.jobs()?;
        jobs.iter().try_for_each(|job| job::check_shardable(job, &self.play))?;
        on_threads(self.play.threads, || {
            for (number, job) in jobs.iter().enumerate() {
                self.play.say(if number > 0 { "\n" } else { "" })?;
                console::warn(&job.warnings);
                play(job, &self.play, jobs.len())?;
            }
            Ok(())
        })
    }

    /// Every input is checked before the first battle.
    fn jobs(&self) -> Result<Vec<RunJob<'_>>, Error> {
        let mut all = Findings::default();
        let locations: Vec<_> =
            self.scenarios.iter().filter_map(|argument| all.keep(scenario::locate(argument))).flatten().collect();
        if locations.is_empty() {
            self.play.set.read(&mut all);
        }
        let mut jobs: Vec<RunJob<'_>> = Vec::new();
        for location in locations {
            let archive = Archive::default();
            if let Some((scenario, warnings)) = all.apart(|findings| self.read(&archive, || Ok(location), findings)) {
                all.keep(check_own_folder(&scenario, &jobs));
                jobs.push(RunJob { arguments: self, archive, scenario, warnings });
            }
        }
        all.conclude(Some(jobs)).map(|(jobs, _)| jobs)
    }

    /// The job of the first scenario.
    pub fn job(&self, archive: Archive) -> Result<RunJob<'_>, Error> {
        let find = || scenario::locate_one(&self.scenarios[0]);
        let (scenario, warnings) = flags::checked_silently(|findings| self.read(&archive, find, findings))?;
        Ok(RunJob { arguments: self, archive, scenario, warnings })
    }

    fn read(
        &self,
        archive: &Archive,
        find: impl FnOnce() -> Result<Location, Problem>,
        findings: &mut Findings,
    ) -> Option<Scenario> {
        let source = findings.keep(archive.main_input(find));
        let changes = self.play.set.read_through(archive, findings);
        flags::scenario(source?, &changes, findings)
    }
}

fn check_own_folder(scenario: &Scenario, earlier: &[RunJob<'_>]) -> Result<(), Problem> {
    let folder = |scenario: &Scenario| folder_name(&scenario.name).to_lowercase();
    let Some(other) = earlier.iter().map(|job| &job.scenario).find(|other| folder(other) == folder(scenario)) else {
        return Ok(());
    };
    let (place, name) = (&other.files[0].place, &scenario.name);
    let clash = format!("the results of this scenario and of {place} would share the folder `{name}`");
    Err(scenario.files[0].place.problem(clash).help("give one of them another `name`"))
}

pub struct RunJob<'a> {
    arguments: &'a Arguments,
    archive: Archive,
    scenario: Scenario,
    warnings: Vec<Problem>,
}

impl RunJob<'_> {
    fn run(&self) -> Run<'_> {
        let detail = if self.arguments.per_matchup { Detail::PerMatchup } else { Detail::PerPokemon };
        Run::new(&self.scenario, self.arguments.play.effort(), detail)
    }
}

impl Job for RunJob<'_> {
    type Counts = RunCounts;

    fn plan(&self) -> Plan {
        let (Arguments { play, per_battle, per_matchup, .. }, scenario) = (self.arguments, &self.scenario);
        let mut request =
            Request::new("run", &scenario.files[0].location, self.run().seed, &play.set.changes, play.effort());
        request.flags.extend(per_battle.then(|| "--per-battle".to_owned()));
        request.flags.extend(per_matchup.then(|| "--per-matchup".to_owned()));
        Plan::new(&scenario.name, request, &self.archive)
    }

    fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    fn folder_name(&self) -> String {
        self.scenario.name.clone()
    }

    fn csv_files(&self) -> Vec<&'static str> {
        report::run_files().collect()
    }

    fn most_battles(&self) -> u64 {
        self.run().most_battles()
    }

    fn has_fixed_count(&self) -> bool {
        matches!(self.run().schedule.budget, Budget::Exactly(_))
    }

    fn has_rows(&self) -> bool {
        self.arguments.per_battle
    }

    fn fits(&self, counts: &RunCounts) -> bool {
        self.run().fits(counts)
    }

    fn advance(
        &self,
        counts: &mut RunCounts,
        control: RunControl<'_>,
        rows: Option<&mut RowSink<'_>>,
    ) -> Result<bool, Error> {
        self.run().advance(counts, control, rows)?;
        Ok(self.run().is_complete(counts))
    }

    fn write(&self, counts: &RunCounts, occasion: Occasion<'_>, folder: &mut Folder) -> Result<Written, Error> {
        let Occasion { request, seconds, path, warnings } = occasion;
        let mut results = self.run().results(counts);
        let new_warnings = results.warnings.clone();
        results.warnings.splice(..0, warnings);
        results.seconds = seconds;
        let (tables, pages) =
            rayon::join(|| report::write_run(&results, folder), || report::pages::of_run(&results, &request));
        tables.and_then(|()| pages.write(folder))?;
        let (summary, path) = (report::run_summary(&results), path.display());
        let summary = format!("{summary}\n  Written to {path}\n  Open report.html there for the charts.\n");
        Ok(Written { manifest: manifest::of_run(&results, &request), summary, new_warnings })
    }
}
