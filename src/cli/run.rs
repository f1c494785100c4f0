//! `asbsim run`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, PlayFlags};
use super::job::{self, Job, Occasion, Written};
use super::play::play;
use crate::error::{Error, Findings, Problem};
use crate::report::manifest::{self, Request};
use crate::report::{self, Folder, folder_name};
use crate::run::{Detail, RowSink, Run, RunCounts, Sitting, on_threads};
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

    pub fn jobs(&self) -> Result<Vec<RunJob<'_>>, Error> {
        Ok(self
            .read()?
            .into_iter()
            .map(|(scenario, warnings)| RunJob { arguments: self, scenario, warnings })
            .collect())
    }

    /// Every input is checked before the first battle.
    fn read(&self) -> Result<Vec<(Scenario, Vec<Problem>)>, Error> {
        let mut all = Findings::default();
        let changes = self.play.set.read(&mut all);
        let locations: Vec<_> =
            self.scenarios.iter().filter_map(|argument| all.keep(scenario::locate(argument))).flatten().collect();
        let mut scenarios: Vec<(Scenario, Vec<Problem>)> = Vec::new();
        for location in locations {
            let Some((scenario, warnings)) = all.apart(|findings| flags::scenario(location, &changes, findings)) else {
                continue;
            };
            let shares_folder = |other: &&(Scenario, _)| {
                folder_name(&other.0.name).to_lowercase() == folder_name(&scenario.name).to_lowercase()
            };
            if let Some((other, _)) = scenarios.iter().find(shares_folder) {
                let clash = format!(
                    "the results of this scenario and of {} would share the folder `{}`",
                    other.files[0].place, scenario.name
                );
                all.error(scenario.files[0].place.problem(clash).help("give one of them another `name`"));
            }
            scenarios.push((scenario, warnings));
        }
        all.conclude(Some(scenarios)).map(|(scenarios, _)| scenarios)
    }
}

pub struct RunJob<'a> {
    arguments: &'a Arguments,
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
        Plan::new(&scenario.name, request, &scenario.files, &scenario.league.set)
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
        sitting: Sitting<'_>,
        rows: Option<&mut RowSink<'_>>,
    ) -> Result<bool, Error> {
        self.run().advance(counts, sitting, rows)?;
        Ok(self.run().is_complete(counts))
    }

    fn write(&self, counts: &RunCounts, occasion: Occasion<'_>, folder: &mut Folder) -> Result<Written, Error> {
        let Occasion { request, seconds, path, warnings } = occasion;
        let mut results = self.run().results(counts);
        let new_warnings = results.warnings.clone();
        results.warnings.splice(..0, warnings);
        results.seconds = seconds;
        report::write_run(&results, folder)?;
        report::pages::write_run(&results, &request, folder)?;
        let (summary, path) = (report::run_summary(&results), path.display());
        let summary = format!("{summary}\n  Written to {path}\n  Open report.html there for the charts.\n");
        Ok(Written { manifest: manifest::of_run(&results, &request), summary, new_warnings })
    }
}
