//! `asbsim replay`.

use std::path::PathBuf;

use super::console;
use super::flags::{self, SetFlag};
use crate::error::{Error, Findings, Place, Problem};
use crate::files::{Source, names};
use crate::player;
use crate::report::manifest;
use crate::report::narration::{self, Line, Story, fork};
use crate::rules::Changes;
use crate::run::{self, Effort, RunControl};
use crate::saved::Recorded;
use crate::scenario::{DEFAULT_SEED, Forbidden, ScenarioFile};
use crate::vote::{Ballot, PolicySource, ScenarioPair, Slate};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario, a slate, a built-in's name, or a results folder, whose own copy of the inputs and flags is then used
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
    changes: Changes,
    seed: Option<u64>,
    policies: PolicySource,
    item: Option<String>,
    /// Of a scenario that is played on its own.
    forbidden: Forbidden,
}

impl Arguments {
    pub fn execute(&self) -> Result<(), Error> {
        let (lines, _) = flags::checked(|findings| {
            let setting = self.setting(findings)?;
            let tell = if Slate::is_one(&setting.source) { Self::of_slate } else { Self::of_scenario };
            tell(self, &setting, findings)
        })?;
        console::print(&match self.format {
            Format::Text => narration::plain_text(&lines),
            Format::Bbcode => narration::bbcode(&lines),
        })
    }

    fn setting(&self, findings: &mut Findings) -> Option<Setting> {
        let path = if self.file.is_dir() { self.file.join(manifest::FILE) } else { self.file.clone() };
        if path.extension().is_some_and(|ending| ending == "json") {
            let recorded = findings.keep(Recorded::read(&path))?;
            return self.recorded_setting(&recorded, findings);
        }
        Some(Setting {
            source: findings.keep(crate::scenario::read_one(&path))?,
            changes: self.set.read(findings),
            seed: self.seed,
            policies: policy_source(self.adapt),
            item: self.item.clone(),
            forbidden: Forbidden::Refuse,
        })
    }

    fn recorded_setting(&self, recorded: &Recorded, findings: &mut Findings) -> Option<Setting> {
        let Recorded { place, request, archive, .. } = recorded;
        recorded.warning().into_iter().for_each(|warning| findings.warn(warning));
        let source = findings.keep(archive.main_input(|| Err(place.problem("this manifest names no input"))))?;
        let (point, others) = findings.keep(self.point_and_others(recorded))?;
        let own = Changes::from_flags_in(&[&request.set[..], &point].concat(), &archive.working_folder(), findings);
        let items: Vec<&str> = request.flags.iter().filter_map(|flag| flag.strip_prefix("--item=")).collect();
        let only_item = if let [only] = items[..] { Some(only.to_owned()) } else { None };
        Some(Setting {
            source,
            item: self.item.clone().or(only_item),
            changes: own.followed_by(Changes::from_flags(&others, findings)),
            seed: self.seed.or(Some(request.seed)),
            policies: policy_source(self.adapt || request.flags.iter().any(|flag| flag == "--adapt")),
            forbidden: if point.is_empty() { Forbidden::Refuse } else { Forbidden::Skip },
        })
    }

    /// The `--set` flags that say which point of a sweep is meant, and the rest.
    fn point_and_others(&self, recorded: &Recorded) -> Result<(Vec<String>, Vec<String>), Problem> {
        let key = |change: &str| change.split('=').next().unwrap_or_default().trim().to_owned();
        let axes: Vec<&str> = recorded.request.flags.iter().filter_map(|flag| flag.strip_prefix("--vary=")).collect();
        if let Some(open) = axes.iter().find(|axis| self.set.changes.iter().all(|change| key(change) != key(axis))) {
            let problem = recorded.place.problem(format!("these results are a sweep over {open}"));
            return Err(problem.help(format!("name one value with --set {}=VALUE", key(open))));
        }
        Ok(self.set.changes.iter().cloned().partition(|change| axes.iter().any(|axis| key(axis) == key(change))))
    }

    fn of_scenario(&self, setting: &Setting, findings: &mut Findings) -> Option<Vec<Line>> {
        if self.item.is_some() || self.scenario.is_some() || self.adapt {
            findings.error(
                setting.source.place.problem("--item, --scenario and --adapt are for slates, and this is a scenario"),
            );
        }
        let file = findings.keep(ScenarioFile::parse(setting.source.clone()))?;
        let scenario = file.load_with(&setting.changes, setting.forbidden, findings)?;
        run::before_playing(&scenario, findings);
        let (_, pairing) = findings.keep(flags::find_pairing(&scenario, self.matchup.as_deref()))?;
        let seed = setting.seed.or(scenario.seed).unwrap_or(DEFAULT_SEED);
        Some(Story::tell(&player::prepare(&scenario.league, &pairing), seed, self.battle).lines)
    }

    fn of_slate(&self, setting: &Setting, findings: &mut Findings) -> Option<Vec<Line>> {
        let mut slate = Slate::read(setting.source.clone(), &setting.changes, findings)?;
        let ids: Vec<&str> = slate.items.iter().map(|item| item.id.as_str()).collect();
        slate.items = vec![slate.items[findings.keep(choose(&ids, setting.item.as_deref(), "item"))?].clone()];
        let ballot = Ballot::of_items(&slate, Effort { seed: setting.seed, ..Effort::default() }, findings)?;
        let scenario_pairs: &[ScenarioPair] = &ballot.comparisons[0].scenario_pairs;
        let names: Vec<&str> = scenario_pairs.iter().map(|&pair| ballot.scenario(pair, 0).name.as_str()).collect();
        let pair = scenario_pairs[findings.keep(choose(&names, self.scenario.as_deref(), "scenario"))?];
        let (pairing, _) = findings.keep(flags::find_pairing(ballot.scenario(pair, 0), self.matchup.as_deref()))?;
        let [no, yes] = [0, 1].map(|side| {
            let matchup =
                setting.policies.compile(&ballot, ballot.scenario(pair, side), pairing, RunControl::unbroken(&()))?;
            Some(Story::tell(&matchup, ballot.seed, self.battle))
        });
        Some(fork::both(&no?, &yes?))
    }
}

fn policy_source(adapts: bool) -> PolicySource {
    if adapts { PolicySource::Searched } else { PolicySource::AsGiven }
}

/// The flag of this name may be left out where there is only one choice.
fn choose(choices: &[&str], wanted: Option<&str>, flag: &str) -> Result<usize, Problem> {
    let place = Place::named(format!("--{flag}"));
    match (wanted, choices) {
        (None, [_]) => Ok(0),
        (None, _) => {
            Err(place.problem(format!("name one {flag}")).help(format!("the choices are {}", choices.join(", "))))
        }
        (Some(wanted), _) => {
            let find = |same: fn(&str, &str) -> bool| choices.iter().position(|choice| same(choice, wanted));
            let found = find(str::eq).or_else(|| find(names::same));
            found.ok_or_else(|| names::unknown(&place, flag, wanted, choices.iter().copied()))
        }
    }
}
