//! A check reads a set-up as the command would, and puts each complaint beside its field.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::draft::{Draft, Field, Fingerprint};
use super::open_job::{WASM_SLOWNESS, check_size};
use super::setup::{PASTE_FILE, Setup};
use super::topics::{self, RuleValue, capitalized};
use crate::error::{Error, Place, Problem};
use crate::job::Job;
use crate::report::text::printable;
use crate::rules::{BUILT_IN, League, RuleSet};

/// A broken table can have a complaint for every row.
const MOST_REMARKS: usize = 50;

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
pub struct Checked {
    /// This is the form as a file.
    text: String,
    fingerprint: Fingerprint,
    mistakes: Vec<Remark>,
    warnings: Vec<Remark>,
    /// Each built-in league has its id and its title.
    leagues: Vec<[String; 2]>,
    /// Each key of the set-up that the league knows has its description.
    #[cfg_attr(feature = "page", tsify(type = "Partial<Record<string, RuleValue>>"))]
    values: BTreeMap<String, RuleValue>,
    /// There is a size only if the job can be played.
    size: Option<Size>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
struct Remark {
    field: Field,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
struct Size {
    pokemon: Vec<String>,
    matchups: u64,
    seconds: f64,
}

pub fn check(setup: &Setup, league: Result<Arc<League>, Error>, workers: u32) -> Checked {
    let draft = Draft::of(setup);
    let gaps = draft.gaps.iter().map(|(field, gap)| Remark { field: *field, text: format!("{}.", capitalized(gap)) });
    let mut checked = Checked {
        text: draft.form_text(),
        fingerprint: draft.fingerprint(),
        mistakes: gaps.collect(),
        warnings: signed_values(setup),
        leagues: BUILT_IN.iter().filter_map(|(id, _)| league_and_title(id)).collect(),
        values: league.iter().flat_map(|league| described_keys(setup, league)).collect(),
        size: None,
    };
    match draft.job().and_then(|job| check_size(&job).map(|()| job)) {
        Ok(job) => {
            checked.warnings.extend(remarks(&job.warnings, &draft));
            checked.size = checked.mistakes.is_empty().then(|| Size::of(&job, workers));
        }
        Err(Error::Input(problems)) => {
            // A blank field has its own words, and makes the job as a whole unreadable too.
            let is_told = |it: &Remark| draft.gaps.iter().any(|(field, _)| [*field, Field::Job].contains(&it.field));
            checked.mistakes.extend(remarks(&problems, &draft).into_iter().filter(|it| !is_told(it)));
        }
        Err(error) => checked.mistakes.push(Remark { field: Field::Job, text: error.to_string() }),
    }
    checked
}

/// A player may well mean ten more by `+10`.
fn signed_values(setup: &Setup) -> Vec<Remark> {
    let text = "This is read as the new value itself, and not as an amount to add.";
    let changes = setup.proposals.iter().enumerate().flat_map(|(number, proposal)| {
        proposal.changes.iter().enumerate().map(move |(place, change)| (Field::Change([number, place]), change))
    });
    let signed = changes.filter(|(_, change)| change.value.trim().starts_with('+'));
    signed.map(|(field, _)| Remark { field, text: text.to_owned() }).collect()
}

fn league_and_title(id: &str) -> Option<[String; 2]> {
    RuleSet::built_in(id, &Place::named(id)).ok().map(|set| [id.to_owned(), set.title.clone()])
}

fn described_keys(setup: &Setup, league: &Arc<League>) -> Vec<(String, RuleValue)> {
    let changed = setup.proposals.iter().flat_map(|proposal| &proposal.changes).map(|change| &change.key);
    let keys = changed.chain(setup.sweep.iter().chain(&setup.dials).map(|axis| &axis.key));
    keys.filter_map(|key| Some((key.clone(), topics::describe(key, league)?))).collect()
}

fn remarks(problems: &[Problem], draft: &Draft<'_>) -> Vec<Remark> {
    let remark = |problem: &Problem| {
        let (field, place) = draft.field_of(problem);
        let place = place.map(|place| match (field, place.line) {
            (_, line) if field == Field::Text || &*place.source == PASTE_FILE => {
                line.map(|line| format!("Line {line}: ")).unwrap_or_default()
            }
            (_, Some(line)) => format!("{}, line {line}: ", place.source),
            (_, None) => format!("{}: ", place.source),
        });
        let help = problem.help.as_ref().map(|help| format!(" {}", sentence(help))).unwrap_or_default();
        Remark { field, text: printable(&format!("{}{}{help}", place.unwrap_or_default(), sentence(&problem.message))) }
    };
    problems.iter().take(MOST_REMARKS).map(remark).collect()
}

fn sentence(clause: &str) -> String {
    capitalized(clause) + if clause.ends_with(['.', '?', '^']) { "" } else { "." }
}

impl Size {
    fn of(job: &Job, workers: u32) -> Self {
        let builds = job.scenarios().into_iter().flat_map(|scenario| scenario.lineups.builds());
        let pokemon: indexmap::IndexSet<String> = builds.map(|build| build.label.to_string()).collect();
        let estimate = job.estimate();
        let busy = u64::from(workers).min(estimate.matchups).max(1);
        let seconds = estimate.seconds * WASM_SLOWNESS / busy as f64;
        Self { pokemon: pokemon.into_iter().collect(), matchups: estimate.matchups, seconds }
    }
}
