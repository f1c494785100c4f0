//! The CSV files of an audit.

use super::AuditReport;
use crate::audit::{Audit, Check, EpisodeStats, Figure, Proposal, Search, Shift};
use crate::error::Error;
use crate::ratio::Ratio;
use crate::report::{Cell, Folder, Sheet};
use crate::rules::Measure;

const CASE: &str = "rules,status,source,damage,hit";
/// A smaller probability would show as 0.
const LEAST_SHOWN: f64 = 5e-10;

pub fn write(report: &AuditReport<'_>, folder: &mut Folder) -> Result<(), Error> {
    let audit = report.audit;
    let header = format!("{CASE},mean_turns,mean_turns_lost,first_chance,recovery,outlasts");
    Sheet::fill(folder, "durations.csv", &header, |sheet| {
        each_case(audit, |case, stats| durations(sheet, case, stats))
    })?;
    let header = format!("{CASE},measure,value,probability");
    Sheet::fill(folder, "distributions.csv", &header, |sheet| {
        each_case(audit, |case, stats| distributions(sheet, case, stats))
    })?;
    let header = "rules,guideline,from,status,source,damage,measure,min,max,value,is_floor,verdict,about";
    Sheet::fill(folder, "guidelines.csv", header, |sheet| guidelines(sheet, audit))?;
    if !report.proposals.is_empty() {
        let header = "item,guideline,damage,min,max,value_no,value_yes,verdict_no,verdict_yes,effect";
        Sheet::fill(folder, "proposals.csv", header, |sheet| {
            report.proposals.iter().try_for_each(|item| proposal(sheet, item))
        })?;
    }
    let Some(search) = report.search else { return Ok(()) };
    Sheet::fill(folder, "search.csv", "key,setting,guideline,damage,value,verdict", |sheet| tried(sheet, search))?;
    Sheet::fill(folder, "search_ranges.csv", "key,guideline,damage,low,high", |sheet| {
        ranges(sheet, search, &audit.checks)
    })
}

/// The dice hold a chance to 1 in 2³², which shows in the later decimals of a mean.
struct Rounded(f64);

impl Cell for Rounded {
    fn write(&self, out: &mut String) {
        out.push_str(&format!("{:.6}", self.0));
    }
}

impl Cell for Figure {
    fn write(&self, out: &mut String) {
        Rounded(self.value()).write(out);
    }
}

fn number(ratio: Ratio) -> Rounded {
    Rounded(ratio.to_f64())
}

fn each_case(
    audit: &Audit<'_>,
    mut write: impl FnMut(&[&dyn Cell], &EpisodeStats) -> Result<(), Error>,
) -> Result<(), Error> {
    for episodes in &audit.statuses {
        for (damage, stats) in &episodes.by_damage {
            let (source, hit) = (episodes.source.to_string(), audit.guidelines.hit(*damage));
            write(&[&audit.league.set.id, &episodes.status, &source, &damage.to_string(), &hit], stats)?;
        }
    }
    Ok(())
}

fn durations(sheet: &mut Sheet, case: &[&dyn Cell], stats: &EpisodeStats) -> Result<(), Error> {
    let measures = [Measure::Turns, Measure::TurnsLost, Measure::FirstChance, Measure::Recovery];
    let [turns, lost, first, recovery] = measures.map(|measure| stats.figure(measure));
    sheet.row(&[case, &[&turns, &lost, &first, &recovery, &stats.outlasts()]].concat())
}

fn distributions(sheet: &mut Sheet, case: &[&dyn Cell], stats: &EpisodeStats) -> Result<(), Error> {
    for (measure, distribution) in [(Measure::Turns, &stats.turns), (Measure::TurnsLost, &stats.turns_lost)] {
        for (value, probability) in distribution.iter().filter(|(_, probability)| **probability >= LEAST_SHOWN) {
            sheet.row(&[case, &[&measure.to_string(), value, probability]].concat())?;
        }
    }
    Ok(())
}

fn guidelines(sheet: &mut Sheet, audit: &Audit<'_>) -> Result<(), Error> {
    audit.checks.iter().try_for_each(|check| {
        let (guideline, is_floor) = (check.guideline, matches!(check.figure, Figure::AtLeast(_)));
        let (source, damage, measure) =
            (guideline.source.to_string(), check.damage.to_string(), guideline.measure.to_string());
        let (min, max, verdict) = (guideline.min.map(number), guideline.max.map(number), check.standing().to_string());
        let asked: [&dyn Cell; 9] = [
            &audit.league.set.id,
            &guideline.id,
            &guideline.owner,
            &guideline.status,
            &source,
            &damage,
            &measure,
            &min,
            &max,
        ];
        sheet.row(&[&asked[..], &[&check.figure, &is_floor, &verdict, &guideline.about]].concat())
    })
}

fn proposal(sheet: &mut Sheet, proposal: &Proposal<'_>) -> Result<(), Error> {
    proposal.checks.iter().try_for_each(|[no, yes]| {
        let (guideline, damage, effect) = (no.guideline, no.damage.to_string(), Shift::of(no, yes).to_string());
        let [min, max] = [guideline.min, guideline.max].map(|bound| bound.map(number));
        let [before, after] = [no, yes].map(|check| check.standing().to_string());
        sheet.row(&[
            &proposal.id,
            &guideline.id,
            &damage,
            &min,
            &max,
            &no.figure,
            &yes.figure,
            &before,
            &after,
            &effect,
        ])
    })
}

fn tried(sheet: &mut Sheet, search: &Search<'_>) -> Result<(), Error> {
    let (parameter, moved) = (&search.parameter, search.moved().concat());
    for (step, checks) in search.tried() {
        for check in moved.iter().map(|&place| checks[place]) {
            let (damage, verdict) = (check.damage.to_string(), check.standing().to_string());
            sheet.row(&[
                &parameter.name,
                &number(parameter.value(step)),
                &check.guideline.id,
                &damage,
                &check.figure,
                &verdict,
            ])?;
        }
    }
    Ok(())
}

/// An empty `damage` is all of a guideline's levels, and an empty `guideline` is all that the value touches.
fn ranges(sheet: &mut Sheet, search: &Search<'_>, checks: &[Check<'_>]) -> Result<(), Error> {
    let (parameter, moved) = (&search.parameter, search.moved());
    let mut rows = |guideline: &str, damage: &str, places: &[usize]| {
        search.ranges(places).into_iter().try_for_each(|range| {
            let [low, high] = [*range.start(), *range.end()].map(|step| number(parameter.value(step)));
            sheet.row(&[&parameter.name, &guideline, &damage, &low, &high])
        })
    };
    for places in &moved {
        let id = &checks[places[0]].guideline.id;
        places.iter().try_for_each(|&place| rows(id, &checks[place].damage.to_string(), &[place]))?;
        rows(id, "", places)?;
    }
    if moved.is_empty() { Ok(()) } else { rows("", "", &moved.concat()) }
}
