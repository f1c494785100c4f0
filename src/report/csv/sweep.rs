//! The CSV files of a sweep have a column for each varied key.

use std::io;

use super::vote::in_battle;
use super::{Cell, CsvWriter};
use crate::report::ReportFile;
use crate::run::RunResults;
use crate::sweep::{PointResults, Sweep, SweepResults};
use crate::vote::{VoteResults, Zone};

/// A row writer takes a row's cells after those of the varied keys.
type Row<'a> = dyn FnMut(&[&dyn Cell]) -> io::Result<()> + 'a;
type Writer<T> = fn(&T, &mut Row<'_>) -> io::Result<()>;

const RUN_FILES: [(&str, &str, Writer<RunResults>); 2] = [
    ("sweep.csv", super::run::WIN_RATE_COLUMNS, win_rates),
    ("sweep_scores.csv", "scenario,side,matchups,score,score_low,score_high", scores),
];

const VOTE_FILES: [(&str, &str, Writer<VoteResults>); 3] = [
    (
        "sweep.csv",
        "item,verdict,matchups_shifted,matchups_inside,matchups_open,differed,winner_changed,most_moved,delta,delta_low,delta_high",
        verdicts,
    ),
    ("sweep_pokemon.csv", "item,pokemon,score_no,score_yes,delta,delta_low,delta_high", pokemon),
    ("sweep_matchups.csv", "item,scenario,a,b,pairs,score_no,score_yes,delta,delta_low,delta_high", matchups),
];

pub fn names(sweep: &Sweep) -> Vec<&'static str> {
    if sweep.is_of_slate() { VOTE_FILES.map(|file| file.0).into() } else { RUN_FILES.map(|file| file.0).into() }
}

pub fn files(results: &SweepResults) -> Vec<ReportFile<'_>> {
    match results.points[0].results {
        PointResults::Run(_) => RUN_FILES.map(|file| with_keys(results, file, PointResults::as_run)).into(),
        PointResults::Vote(_) => VOTE_FILES.map(|file| with_keys(results, file, PointResults::as_vote)).into(),
    }
}

fn with_keys<'a, T: 'a>(
    results: &'a SweepResults,
    (name, header, rows): (&str, &str, Writer<T>),
    select: fn(&PointResults) -> Option<&T>,
) -> ReportFile<'a> {
    let keys: String = results.keys.iter().map(|(name, _)| format!("{},", name.replace(['"', ','], ""))).collect();
    ReportFile::csv(name, keys + header, move |out: &mut CsvWriter<'_>| {
        for point in &results.points {
            let Some(selected) = select(&point.results) else { continue };
            let values: Vec<&dyn Cell> = point.values.iter().map(|value| value as &dyn Cell).collect();
            rows(selected, &mut |cells| out.row(&[&values, cells].concat()))?;
        }
        Ok(())
    })
}

fn win_rates(run: &RunResults, row: &mut Row<'_>) -> io::Result<()> {
    run.matchups.iter().try_for_each(|matchup| super::run::win_rate_row(run, &matchup, row))
}

fn scores(run: &RunResults, row: &mut Row<'_>) -> io::Result<()> {
    run.standings().iter().try_for_each(|side| {
        row(&[&run.scenario.name, &side.label, &side.matchups, &side.score.estimate, &side.score.low, &side.score.high])
    })
}

fn verdicts(vote: &VoteResults, row: &mut Row<'_>) -> io::Result<()> {
    in_battle(vote).try_for_each(|item| {
        let (it, most) = (&item.measurement, item.measurement.largest_side());
        let [shifted, inside, open] = [Zone::Shifted, Zone::Inside, Zone::Open].map(|zone| it.matchups_in(zone));
        let (label, delta) = (most.map(|side| &side.label), most.map(|side| side.delta).unwrap_or_default());
        row(&[
            &item.id,
            &item.verdict,
            &shifted,
            &inside,
            &open,
            &it.differed,
            &it.flipped,
            &label,
            &delta.estimate,
            &delta.low,
            &delta.high,
        ])
    })
}

fn pokemon(vote: &VoteResults, row: &mut Row<'_>) -> io::Result<()> {
    in_battle(vote).flat_map(|item| item.measurement.sides.iter().map(move |side| (item, side))).try_for_each(
        |(item, side)| {
            row(&[
                &item.id,
                &side.label,
                &side.score_no.estimate,
                &side.score_yes,
                &side.delta.estimate,
                &side.delta.low,
                &side.delta.high,
            ])
        },
    )
}

fn matchups(vote: &VoteResults, row: &mut Row<'_>) -> io::Result<()> {
    in_battle(vote).flat_map(|item| item.measurement.matchups.iter().map(move |matchup| (item, matchup))).try_for_each(
        |(item, it)| {
            row(&[
                &item.id,
                &it.scenario,
                &it.a,
                &it.b,
                &it.pairs,
                &it.scores[0],
                &it.scores[1],
                &it.delta.estimate,
                &it.delta.low,
                &it.delta.high,
            ])
        },
    )
}
