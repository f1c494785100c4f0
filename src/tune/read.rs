//! A tuning is read from a scenario, whose `[tune]` table or the flags name the values and the aims.

use std::sync::Arc;

use super::{Aim, Dial, Tune};
use crate::error::{Findings, Place};
use crate::files::{Location, Node, Source};
use crate::rules::Changes;
use crate::run::{Effort, before_playing};
use crate::scenario::{DEFAULT_SEED, Forbidden, ScenarioFile};
use crate::search::Searcher;
use crate::sweep::Axis;

const KEYS: [&str; 2] = ["vary", "aims"];
const MOST_DIALS: usize = 4;
const MOST_AIMS: usize = 6;
/// Unless a count is given, a point plays about the first many battles in all, and a matchup at least the second.
const BATTLES_A_POINT: u64 = 40_000;
const LEAST_BATTLES: u64 = 200;

/// Each list takes the place of the file's, unless it is empty.
#[derive(Clone, Debug, Default)]
pub struct TuneSettings {
    /// Each is written `KEY=VALUES`.
    pub axes: Vec<String>,
    pub aims: Vec<String>,
}

impl Tune {
    /// The paths in flags are relative to `folder`.
    pub fn read(
        source: Source,
        (settings, changes): (&TuneSettings, &Changes),
        (effort, folder): (Effort, &Location),
        findings: &mut Findings,
    ) -> Option<Self> {
        let mut file = findings.keep(ScenarioFile::parse(source))?;
        let rules = file.rule_set(findings)?.with(&file.changes(findings)).with(changes);
        let league = Arc::new(rules.clone().finish(findings)?);
        file.fix_roster(&league, findings);
        let scenario = file.under(league.clone(), Forbidden::Skip, findings)?.without_banned(findings);
        before_playing(&scenario, findings);
        let axes = listed(&file, ("vary", "--vary"), &settings.axes, MOST_DIALS, findings);
        let axes: Vec<Axis> =
            axes.iter().filter_map(|(text, place)| Axis::read_at(text, place, folder, findings)).collect();
        if (1..axes.len()).any(|later| axes[..later].iter().any(|axis| axis.repeats(&axes[later]))) {
            findings.error(file.place().problem("one value is varied twice"));
        }
        if effort.precision.is_some() || effort.cap.is_some() {
            findings.error(
                Place::named("tune")
                    .problem("--precision and --max-battles are not for a tuning")
                    .help("give --battles N"),
            );
        }
        let dials = axes.into_iter().filter_map(|axis| Dial::new(axis, (&rules, &league), findings)).collect();
        let aims = listed(&file, ("aims", "--aim"), &settings.aims, MOST_AIMS, findings);
        let usual = (BATTLES_A_POINT / scenario.lineups.count() as u64).max(LEAST_BATTLES);
        Some(Self {
            aims: aims.iter().filter_map(|(text, place)| findings.keep(Aim::read(text, &scenario, place))).collect(),
            seed: effort.seed.or(scenario.seed).unwrap_or(DEFAULT_SEED),
            searcher: Arc::new(Searcher::keeping_anchors(effort.level(scenario.play))),
            battles: effort.battles.unwrap_or(usual),
            scenario,
            file,
            rules,
            dials,
            effort,
        })
    }
}

/// Returns the flags, or else the file's list, each with its place.
fn listed(
    file: &ScenarioFile,
    (key, flag): (&str, &str),
    flags: &[String],
    most: usize,
    findings: &mut Findings,
) -> Vec<(String, Place)> {
    let own = file.get("tune").and_then(|table| table.fields(&KEYS, findings)?.get(key)).filter(|_| flags.is_empty());
    let own = own.map(Node::list).unwrap_or_default().iter();
    let own = own.filter_map(|node| Some((findings.keep(node.text())?.to_owned(), node.place.clone())));
    let all: Vec<_> = own.chain(flags.iter().map(|it| (it.clone(), Place::named(format!("{flag} {it}"))))).collect();
    if !(1..=most).contains(&all.len()) {
        let problem =
            file.place().problem(format!("a tuning needs {flag} 1 to {most} times, and has it {}", all.len()));
        findings.error(problem.help(format!("or list them as `{key}` under [tune] in the file")));
    }
    all
}
