//! `asbsim run` reads all its scenarios, and then plays each into a folder.

use std::path::PathBuf;

use super::flags::PlayFlags;
use super::{console, notice, play};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::Archive;
use crate::job::{Job, JobKind, RunSettings};
use crate::report::text::folder_name;
use crate::run::Detail;
use crate::system::{disk, on_threads};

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
        let (jobs, _) = Findings::gather(|findings| Some(self.read_jobs(findings)))?;
        if self.play.shard.is_some() {
            jobs.iter().try_for_each(Job::check_shardable)?;
        }
        jobs.iter().for_each(|job| notice::of_large_job(job, &self.play));
        on_threads(self.play.threads, || {
            let inputs = jobs.len();
            for (number, job) in jobs.into_iter().enumerate() {
                self.play.say(if number > 0 { "\n" } else { "" })?;
                console::warn(&job.warnings);
                play::one_of(job, &self.play, inputs)?;
            }
            Ok(())
        })
    }

    /// Every input is checked before the first battle.
    fn read_jobs(&self, findings: &mut Findings) -> Vec<Job> {
        let locations: Vec<_> =
            self.scenarios.iter().filter_map(|argument| findings.keep(disk().locate(argument))).flatten().collect();
        if locations.is_empty() {
            self.play.set.context().read_changes(findings);
        }
        let detail = if self.per_matchup { Detail::PerMatchup } else { Detail::PerPokemon };
        let settings = self.play.settings(JobKind::Run(RunSettings { detail, per_battle: self.per_battle }));
        let mut jobs = Vec::new();
        for location in locations {
            match Job::read(&settings, &Archive::new(disk()), &|_| Ok(location.clone())) {
                Ok(job) => {
                    findings.keep(check_own_folder(&job, &jobs));
                    jobs.push(job);
                }
                Err(Error::Input(problems)) => problems.into_iter().for_each(|problem| findings.error(problem)),
                Err(other) => findings.error(Place::of_path(location.path()).problem(other.to_string())),
            }
        }
        jobs
    }
}

fn check_own_folder(job: &Job, earlier: &[Job]) -> Result<(), Problem> {
    let folder = |job: &Job| folder_name(&job.folder_name()).to_lowercase();
    let Some(other) = earlier.iter().find(|other| folder(other) == folder(job)) else { return Ok(()) };
    let (place, name) = (&other.place, &job.plan.name);
    let clash = format!("the results of this scenario and of {place} would share the folder `{name}`");
    Err(job.place.problem(clash).help("give one of them another `name`"))
}
