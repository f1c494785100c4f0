//! `asbsim run`.

use std::path::PathBuf;

use super::console::{self, Progress};
use super::flags::{self, PlayFlags};
use crate::error::{Error, Findings, Problem};
use crate::report::manifest::{self, Request};
use crate::report::{self, BattleRows, Folder, folder_name};
use crate::run::{Detail, Run, on_threads};
use crate::scenario::{self, Scenario};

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
        let scenarios = self.read()?;
        on_threads(self.play.threads, || {
            for (number, (scenario, warnings)) in scenarios.iter().enumerate() {
                self.play.say(if number > 0 { "\n" } else { "" })?;
                self.run(scenario, warnings, scenarios.len())?;
            }
            Ok(())
        })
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

    fn run(&self, scenario: &Scenario, warnings: &[Problem], inputs: usize) -> Result<(), Error> {
        console::warn(warnings);
        let run = Run::new(
            scenario,
            self.play.effort(),
            if self.per_matchup { Detail::PerMatchup } else { Detail::PerPokemon },
        );
        let path = self.play.folder(&scenario.name, inputs);
        let mut folder = Folder::open(&path)?;
        let progress = Progress::new(&scenario.name, run.most_battles(), self.play.quiet);
        let mut results = if self.per_battle {
            let mut rows = BattleRows::create(&mut folder, &scenario.name)?;
            let results =
                run.play(&progress, Some(&mut |matchup, first, battles| rows.write(matchup, first, battles)))?;
            rows.close().map(|()| results)?
        } else {
            run.play(&progress, None)?
        };
        drop(progress);
        console::warn(&results.warnings);
        results.warnings.splice(..0, warnings.iter().cloned());
        let mut request =
            Request::new("run", &scenario.files[0].location, run.seed, &self.play.set.changes, self.play.effort());
        request.flags.extend(
            [("--per-battle", self.per_battle), ("--per-matchup", self.per_matchup)]
                .iter()
                .filter(|flag| flag.1)
                .map(|flag| flag.0.to_owned()),
        );
        report::write_run(&results, &mut folder)?;
        report::pages::write_run(&results, &request, &mut folder)?;
        folder.commit(manifest::of_run(&results, &request))?;
        self.play.say(&format!(
            "{}\n  Written to {}\n  Open report.html there for the charts.\n",
            report::run_summary(&results),
            path.display()
        ))
    }
}
