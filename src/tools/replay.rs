//! This tool finds one battle of a scenario, a slate or a stored result, and narrates it.

use std::path::{Path, PathBuf};

use super::counted::{Counted, Row};
use super::{Context, find_pairing};
use crate::error::{Findings, Place, Problem};
use crate::files::{Location, Source, names};
use crate::job::{JobKind, Settings};
use crate::matchup::Matchup;
use crate::rank::{RankSettings, read_roster};
use crate::report::manifest;
use crate::report::narration::{Line, Story, fork};
use crate::rules::Changes;
use crate::run::{self, Effort, RunControl};
use crate::saved::{Recorded, Release};
use crate::scenario::{DEFAULT_SEED, Forbidden, Opponents, PlayLevel, Scenario, ScenarioFile};
use crate::search::{Searcher, Subject};
use crate::sweep::{KEEP_YES, anchor_of};
use crate::vote::{Ballot, OwnValue, PolicySource, ScenarioPair, Slate};

/// The fields are the flags of `asbsim replay`.
pub struct ReplayQuery<'a> {
    pub context: Context<'a>,
    pub file: &'a Path,
    pub matchup: Option<&'a str>,
    pub item: Option<&'a str>,
    pub scenario: Option<&'a str>,
    pub play: Option<PlayLevel>,
    pub adapt: bool,
    pub seed: Option<u64>,
}

/// A target says what to replay, from the flags and from a manifest if one was named.
struct Target {
    source: Source,
    changes: Changes,
    /// A sweep searched under these changes first, which lack the values of its point.
    before_sweep: Option<Changes>,
    /// These are the values of the point, one for each axis.
    point: Vec<Changes>,
    own_value: OwnValue,
    effort: Effort,
    played_by: Option<Release>,
    policies: PolicySource,
    item: Option<String>,
    /// This applies only to a scenario that is played on its own.
    forbidden: Forbidden,
    /// A ranking reads its roster by these settings, whose paths are relative to this folder.
    ranking: Option<(RankSettings, Location)>,
    /// This is the folder of the results, if those were named.
    results: Option<PathBuf>,
}

impl Target {
    fn scenario_and_anchor(&self, findings: &mut Findings) -> Option<(Scenario, Option<Scenario>)> {
        if let Some((settings, folder)) = &self.ranking {
            return Some((read_roster(self.source.clone(), (settings, &self.changes), folder, findings)?, None));
        }
        let file = findings.keep(ScenarioFile::parse(self.source.clone()))?;
        let scenario = file.load_with(&self.changes, self.forbidden, findings)?;
        run::before_playing(&scenario, findings);
        Some((scenario, self.before_sweep.as_ref().and_then(|changes| anchor_of(&file, changes))))
    }

    fn warn_of_correction(&self, scenario: &Scenario, pairing: usize, findings: &mut Findings) {
        let correction = self.played_by.as_ref().and_then(|release| release.correction_in(scenario, pairing));
        correction.into_iter().for_each(|correction| findings.warn(self.source.place.problem(correction)));
    }
}

/// A replay is a matchup with its orders, ready to tell any of its battles.
pub struct Replay {
    /// A scenario has one, and a slate has NO's and YES's.
    matchups: Vec<Matchup>,
    seed: u64,
    counted: Option<Counted>,
}

impl Replay {
    /// Any number names a battle, but a reader may take it for one of those in the results.
    pub fn warning_of(&self, battle: u64) -> Option<Problem> {
        self.counted.and_then(|counted| counted.warning_of(battle))
    }

    pub fn stories(&self, battle: u64) -> Vec<Story> {
        self.matchups.iter().map(|matchup| Story::tell(matchup, self.seed, battle)).collect()
    }

    pub fn narrate(&self, battle: u64) -> Vec<Line> {
        match &self.stories(battle)[..] {
            [no, yes] => fork::both(no, yes),
            stories => stories[0].lines.clone(),
        }
    }
}

impl ReplayQuery<'_> {
    pub fn prepare(&self, findings: &mut Findings) -> Option<Replay> {
        let target = self.target(findings)?;
        let prepare = if Slate::is_one(&target.source) { Self::of_slate } else { Self::of_scenario };
        prepare(self, &target, findings)
    }

    fn target(&self, findings: &mut Findings) -> Option<Target> {
        let files = self.context.files;
        let path = if files.is_folder(self.file) { self.file.join(manifest::FILE) } else { self.file.to_owned() };
        if path.extension().is_some_and(|ending| ending == "json") {
            let recorded = findings.keep(Recorded::read(files, &path))?;
            let results = path.parent().map(Path::to_owned);
            return Some(Target { results, ..self.recorded_target(&recorded, findings)? });
        }
        Some(Target {
            source: findings.keep(files.read_one(&path))?,
            changes: self.context.read_changes(findings),
            before_sweep: None,
            point: Vec::new(),
            own_value: OwnValue::default(),
            effort: Effort { seed: self.seed, play: self.play, ..Effort::default() },
            played_by: None,
            policies: policy_source(self.adapt),
            item: self.item.map(str::to_owned),
            forbidden: Forbidden::Refuse,
            ranking: None,
            results: None,
        })
    }

    fn recorded_target(&self, recorded: &Recorded, findings: &mut Findings) -> Option<Target> {
        let Recorded { place, request, archive, .. } = recorded;
        recorded.warning().into_iter().for_each(|warning| findings.warn(warning));
        let source = findings.keep(archive.main_input(&|_| Err(place.problem("this manifest names no input"))))?;
        let (point, others) = findings.keep(self.point_and_others(recorded))?;
        let read =
            |flag: &String| Changes::from_flags_in(std::slice::from_ref(flag), &archive.working_folder(), findings);
        let values = point.iter().map(read).collect();
        let mut changes_at = |point: &[String]| {
            let own = Changes::from_flags_in(&[&request.set[..], point].concat(), &archive.working_folder(), findings);
            own.followed_by(Context { changes: &others, ..self.context }.read_changes(findings))
        };
        let items: Vec<&str> = request.flags.iter().filter_map(|flag| flag.strip_prefix("--item=")).collect();
        let only_item = if let [only] = items[..] { Some(only.to_owned()) } else { None };
        Some(Target {
            source,
            item: self.item.map(str::to_owned).or(only_item),
            changes: changes_at(&point),
            before_sweep: (!point.is_empty()).then(|| changes_at(&[])),
            point: values,
            own_value: if request.flags.iter().any(|flag| flag == KEEP_YES) {
                OwnValue::Kept
            } else {
                OwnValue::Replaced
            },
            effort: Effort {
                seed: self.seed.or(Some(request.seed)),
                play: self.play.or(request.play),
                ..Effort::default()
            },
            played_by: Some(recorded.release.clone()),
            policies: policy_source(self.adapt || request.flags.iter().any(|flag| flag == "--adapt")),
            forbidden: if point.is_empty() { Forbidden::Refuse } else { Forbidden::Skip },
            ranking: match Settings::of_request(request).map(|settings| settings.kind) {
                Ok(JobKind::Rank(settings)) => Some((settings, archive.working_folder())),
                _ => None,
            },
            results: None,
        })
    }

    /// Parts the `--set` flags that say which point of a sweep is meant from the rest.
    fn point_and_others(&self, recorded: &Recorded) -> Result<(Vec<String>, Vec<String>), Problem> {
        let key = |change: &str| change.split('=').next().unwrap_or_default().trim().replace('"', "");
        let axes: Vec<&str> = recorded.request.flags.iter().filter_map(|flag| flag.strip_prefix("--vary=")).collect();
        if let Some(open) = axes.iter().find(|axis| self.context.changes.iter().all(|change| key(change) != key(axis)))
        {
            let problem = recorded.place.problem(format!("these results are a sweep over {open}"));
            return Err(problem.help(format!("name one value with --set {}=VALUE", key(open))));
        }
        Ok(self.context.changes.iter().cloned().partition(|change| axes.iter().any(|axis| key(axis) == key(change))))
    }

    fn of_scenario(&self, target: &Target, findings: &mut Findings) -> Option<Replay> {
        if self.item.is_some() || self.scenario.is_some() || self.adapt {
            findings.error(
                target.source.place.problem("--item, --scenario and --adapt are for slates, and this is a scenario"),
            );
        }
        let (scenario, anchor) = target.scenario_and_anchor(findings)?;
        let (pairing, _) = findings.keep(find_pairing(&scenario, self.matchup))?;
        target.warn_of_correction(&scenario, pairing, findings);
        let subject = Subject { scenario: &scenario, pairing, anchor: anchor.as_ref() };
        let prepared =
            RunControl::uninterrupted(&()).prepare(&Searcher::new(target.effort.level(scenario.play)), subject)?;
        let seed = target.effort.seed.or(scenario.seed).unwrap_or(DEFAULT_SEED);
        let row = Row { item: None, scenario: &scenario.name, sides: &prepared.matchup.team_labels };
        let counted = self.counted(target, row, scenario.battles);
        Some(Replay { matchups: vec![prepared.matchup], seed, counted })
    }

    fn counted(&self, target: &Target, row: Row<'_>, of_file: Option<u64>) -> Option<Counted> {
        match &target.results {
            Some(folder) => Counted::in_results(self.context.files, folder, row),
            None => of_file.map(Counted::Asked),
        }
    }

    fn of_slate(&self, target: &Target, findings: &mut Findings) -> Option<Replay> {
        let changes = target.before_sweep.as_ref().unwrap_or(&target.changes);
        let mut slate = Slate::read(target.source.clone(), changes, findings)?;
        target.point.iter().for_each(|change| slate.vary(change, target.own_value));
        let ids: Vec<&str> = slate.items.iter().map(|item| item.id.as_str()).collect();
        slate.items = vec![slate.items[findings.keep(choose(&ids, target.item.as_deref(), "item"))?].clone()];
        // A battle's dice go by its Pokémon, so any pair can be told, whether or not it was drawn.
        let is_sampled = slate.opponents.is_some() || slate.inputs.iter().any(|input| input.is_described);
        let effort = Effort { opponents: is_sampled.then_some(Opponents::All), ..target.effort };
        let ballot = Ballot::of_items(&slate, effort, findings)?;
        let scenario_pairs: &[ScenarioPair] = &ballot.comparisons[0].scenario_pairs;
        let names: Vec<&str> = scenario_pairs.iter().map(|&pair| ballot.scenario(pair, 0).name.as_str()).collect();
        let pair = scenario_pairs[findings.keep(choose(&names, self.scenario, "scenario"))?];
        let (pairing, _) = findings.keep(find_pairing(ballot.scenario(pair, 0), self.matchup))?;
        target.warn_of_correction(ballot.scenario(pair, 0), pairing, findings);
        let [no, yes] = [0, 1].map(|side| {
            let prepared = target.policies.compile(&ballot, (pair, side), pairing, RunControl::uninterrupted(&()))?;
            Some(prepared.matchup)
        });
        let matchups = vec![no?, yes?];
        let (item, scenario) = (Some(slate.items[0].id.as_str()), ballot.scenario(pair, 0).name.as_str());
        let counted = self.counted(target, Row { item, scenario, sides: &matchups[0].team_labels }, slate.battles);
        Some(Replay { matchups, seed: ballot.seed, counted })
    }
}

fn policy_source(adapts: bool) -> PolicySource {
    if adapts { PolicySource::Improved } else { PolicySource::AsGiven }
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
