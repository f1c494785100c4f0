//! `asbsim replay`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Source, names};
use crate::matchup::Matchup;
use crate::report::manifest::{self, Recorded};
use crate::report::narration::{self, Line, Story, fork};
use crate::rules::Changes;
use crate::run::{Effort, Sitting};
use crate::scenario::DEFAULT_SEED;
use crate::vote::{Ballot, Leg, Slate, Tuning};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario, a slate, a built-in's name, or the results folder of a run or vote, whose flags are then used
    file: PathBuf,
    /// The battle's number, from 1, as in battles.csv
    #[arg(long, value_name = "N", value_parser = flags::battles)]
    battle: u64,
    /// Which matchup of a roster, as "A vs B"
    #[arg(long)]
    matchup: Option<String>,
    /// Which item of a slate; the battle is told under its NO and its YES
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// Which of that item's scenarios, by name
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// The vote was run with --adapt
    #[arg(long)]
    adapt: bool,
    /// The seed of the run [default: the file's, or 1]
    #[arg(long, value_name = "S", value_parser = flags::seed)]
    seed: Option<u64>,
    #[command(flatten)]
    set: SetFlag,
    /// How to write the battle
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For a terminal
    #[default]
    Text,
    /// To paste into a forum
    Bbcode,
}

/// What to replay, from the flags and from a manifest if one was named.
struct Setting {
    source: Source,
    set: Vec<String>,
    seed: Option<u64>,
    tuning: Tuning,
    recorded: Option<Recorded>,
}

impl Setting {
    fn check_inputs(&self, files: &[std::sync::Arc<Source>]) -> Result<(), Problem> {
        self.recorded.iter().try_for_each(|recorded| recorded.check_inputs(files))
    }
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let setting = self.setting()?;
        let tell = if Slate::is_one(&setting.source) { Self::of_slate } else { Self::of_scenario };
        let (lines, _) = flags::checked(|findings| tell(self, &setting, findings))?;
        console::print(&match self.format {
            Format::Text => narration::plain_text(&lines),
            Format::Bbcode => narration::bbcode(&lines),
        })
    }

    fn setting(&self) -> Result<Setting, Problem> {
        let path = if self.file.is_dir() { self.file.join(manifest::FILE) } else { self.file.clone() };
        let recorded =
            path.extension().is_some_and(|ending| ending == "json").then(|| Recorded::read(&path)).transpose()?;
        let request = recorded.as_ref().map(|recorded| &recorded.request);
        if let Some(other) = request.filter(|request| !["run", "vote"].contains(&request.command.as_str())) {
            let problem = Place::named(path.display().to_string())
                .problem(format!("these are the results of `{}`", other.command));
            return Err(problem.help("name the scenario or slate itself, with the rule values as --set flags"));
        }
        let adapts = self.adapt || request.is_some_and(|request| request.flags.iter().any(|flag| flag == "--adapt"));
        Ok(Setting {
            source: crate::scenario::read_one(
                &request.map_or(self.file.clone(), |request| request.input.clone().into()),
            )?,
            set: request.iter().flat_map(|request| &request.set).chain(&self.set.changes).cloned().collect(),
            seed: self.seed.or(request.map(|request| request.seed)),
            tuning: if adapts { Tuning::Searched } else { Tuning::AsGiven },
            recorded,
        })
    }

    fn of_scenario(&self, setting: &Setting, findings: &mut Findings) -> Option<Vec<Line>> {
        if self.item.is_some() || self.scenario.is_some() || self.adapt {
            findings.error(
                setting.source.place.problem("--item, --scenario and --adapt are for slates, and this is a scenario"),
            );
        }
        let scenario =
            flags::scenario(setting.source.location.clone(), &Changes::from_flags(&setting.set, findings), findings)?;
        findings.keep(setting.check_inputs(&scenario.files))?;
        let (_, pairing) = findings.keep(flags::find_pairing(&scenario, self.matchup.as_deref()))?;
        let seed = setting.seed.or(scenario.seed).unwrap_or(DEFAULT_SEED);
        Some(Story::tell(&Matchup::compile(&scenario.league, &pairing), seed, self.battle).lines)
    }

    fn of_slate(&self, setting: &Setting, findings: &mut Findings) -> Option<Vec<Line>> {
        let mut slate = Slate::read(setting.source.clone(), &Changes::from_flags(&setting.set, findings), findings)?;
        let ids: Vec<&str> = slate.items.iter().map(|item| item.id.as_str()).collect();
        slate.items = vec![slate.items[findings.keep(choose(&ids, self.item.as_deref(), "item"))?].clone()];
        let ballot = Ballot::of_items(&slate, Effort { seed: setting.seed, ..Effort::default() }, findings)?;
        findings.keep(setting.check_inputs(&ballot.files(&slate)))?;
        let legs: &[Leg] = &ballot.comparisons[0].legs;
        let names: Vec<&str> = legs.iter().map(|&leg| ballot.scenario(leg, 0).name.as_str()).collect();
        let leg = legs[findings.keep(choose(&names, self.scenario.as_deref(), "scenario"))?];
        let (pairing, _) = findings.keep(flags::find_pairing(ballot.scenario(leg, 0), self.matchup.as_deref()))?;
        let [no, yes] = [0, 1].map(|side| {
            let matchup =
                ballot.compile(ballot.scenario(leg, side), pairing, setting.tuning, Sitting::unbroken(&()))?;
            Some(Story::tell(&matchup, ballot.seed, self.battle))
        });
        Some(fork::both(&no?, &yes?))
    }
}

/// The flag of this name may be left out where there is only one choice.
fn choose(choices: &[&str], wanted: Option<&str>, flag: &str) -> Result<usize, Problem> {
    let place = Place::named(format!("--{flag}"));
    match (wanted, choices) {
        (None, [_]) => Ok(0),
        (None, _) => {
            Err(place.problem(format!("name one {flag}")).help(format!("the choices are {}", choices.join(", "))))
        }
        (Some(wanted), _) => choices
            .iter()
            .position(|choice| *choice == wanted)
            .ok_or_else(|| names::unknown(&place, flag, wanted, choices.iter().copied())),
    }
}
