//! This module writes the CSV files of an audit.

use std::io;

use super::AuditReport;
use crate::audit::{Audit, Check, EpisodeStats, Figure, Proposal, Search, Shift};
use crate::ratio::Ratio;
use crate::report::ReportFile;
use crate::report::csv::{Cell, CsvWriter};
use crate::rules::Measure;

const CASE: &str = "rules,status,source,damage,hit";
const DURATIONS: &str = "mean_turns,mean_turns_lost,first_chance,recovery,outlasts";
const GUIDELINES: &str = "rules,guideline,from,status,source,damage,measure,min,max,value,is_floor,verdict,about";
const PROPOSALS: &str = "item,guideline,damage,min,max,value_no,value_yes,verdict_no,verdict_yes,effect";
const SEARCH: &str = "key,setting,guideline,damage,value,verdict";
const RANGES: &str = "key,guideline,damage,low,high";
/// A smaller probability would show as 0.
const LEAST_SHOWN: f64 = 5e-10;

pub fn files<'a>(report: &'a AuditReport<'a>) -> Vec<ReportFile<'a>> {
    let audit = report.audit;
    let mut files = vec![
        ReportFile::csv("durations.csv", format!("{CASE},{DURATIONS}"), move |out| {
            each_case(audit, |case, stats| durations(out, case, stats))
        }),
        ReportFile::csv("distributions.csv", format!("{CASE},measure,value,probability"), move |out| {
            each_case(audit, |case, stats| distributions(out, case, stats))
        }),
        ReportFile::csv("guidelines.csv", GUIDELINES, move |out| guidelines(out, audit)),
    ];
    if !report.proposals.is_empty() {
        files.push(ReportFile::csv("proposals.csv", PROPOSALS, move |out| {
            report.proposals.iter().try_for_each(|item| proposal(out, item))
        }));
    }
    if let Some(search) = report.search {
        files.push(ReportFile::csv("search.csv", SEARCH, move |out| tried(out, search)));
        files.push(ReportFile::csv("search_ranges.csv", RANGES, move |out| ranges(out, search, &audit.checks)));
    }
    files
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
    mut write: impl FnMut(&[&dyn Cell], &EpisodeStats) -> io::Result<()>,
) -> io::Result<()> {
    for episodes in &audit.statuses {
        for (damage, stats) in &episodes.by_damage {
            let (source, hit) = (episodes.source.to_string(), audit.guidelines.hit(*damage));
            write(&[&audit.league.set.id, &episodes.status, &source, &damage.to_string(), &hit], stats)?;
        }
    }
    Ok(())
}

fn durations(out: &mut CsvWriter<'_>, case: &[&dyn Cell], stats: &EpisodeStats) -> io::Result<()> {
    let measures = [Measure::Turns, Measure::TurnsLost, Measure::FirstChance, Measure::Recovery];
    let [turns, lost, first, recovery] = measures.map(|measure| stats.figure(measure));
    out.row(&[case, &[&turns, &lost, &first, &recovery, &stats.outlasts()]].concat())
}

fn distributions(out: &mut CsvWriter<'_>, case: &[&dyn Cell], stats: &EpisodeStats) -> io::Result<()> {
    for (measure, distribution) in [(Measure::Turns, &stats.turns), (Measure::TurnsLost, &stats.turns_lost)] {
        for (value, probability) in distribution.iter().filter(|(_, probability)| **probability >= LEAST_SHOWN) {
            out.row(&[case, &[&measure.to_string(), value, probability]].concat())?;
        }
    }
    Ok(())
}

fn guidelines(out: &mut CsvWriter<'_>, audit: &Audit<'_>) -> io::Result<()> {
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
        out.row(&[&asked[..], &[&check.figure, &is_floor, &verdict, &guideline.about]].concat())
    })
}

fn proposal(out: &mut CsvWriter<'_>, proposal: &Proposal<'_>) -> io::Result<()> {
    proposal.checks.iter().try_for_each(|[no, yes]| {
        let (guideline, damage, effect) = (no.guideline, no.damage.to_string(), Shift::of(no, yes).to_string());
        let [min, max] = [guideline.min, guideline.max].map(|bound| bound.map(number));
        let [before, after] = [no, yes].map(|check| check.standing().to_string());
        out.row(&[&proposal.id, &guideline.id, &damage, &min, &max, &no.figure, &yes.figure, &before, &after, &effect])
    })
}

fn tried(out: &mut CsvWriter<'_>, search: &Search<'_>) -> io::Result<()> {
    let (parameter, moved) = (&search.parameter, search.moved().concat());
    for (step, checks) in search.tried() {
        for check in moved.iter().map(|&place| checks[place]) {
            let (damage, verdict) = (check.damage.to_string(), check.standing().to_string());
            out.row(&[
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
fn ranges(out: &mut CsvWriter<'_>, search: &Search<'_>, checks: &[Check<'_>]) -> io::Result<()> {
    let (parameter, moved) = (&search.parameter, search.moved());
    let mut rows = |guideline: &str, damage: &str, places: &[usize]| {
        search.ranges(places).into_iter().try_for_each(|range| {
            let [low, high] = [*range.start(), *range.end()].map(|step| number(parameter.value(step)));
            out.row(&[&parameter.name, &guideline, &damage, &low, &high])
        })
    };
    for places in &moved {
        let id = &checks[places[0]].guideline.id;
        places.iter().try_for_each(|&place| rows(id, &checks[place].damage.to_string(), &[place]))?;
        rows(id, "", places)?;
    }
    if moved.is_empty() { Ok(()) } else { rows("", "", &moved.concat()) }
}
