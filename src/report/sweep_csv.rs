//! The CSV files of a sweep, which have a column for each varied key, and its terminal summary.

use super::text::{counted, paragraph, percent, percent_range, table};
use super::vote_words::{points, points_range};
use super::{Cell, Folder, Sheet};
use crate::error::Error;
use crate::run::RunResults;
use crate::sweep::{Finding, Point, SweepResults};
use crate::vote::{Verdict, VoteResults, Zone};

const ROWS_SHOWN: usize = 60;

/// Takes a row's cells after those of the varied keys.
type Row<'a> = dyn FnMut(&[&dyn Cell]) -> Result<(), Error> + 'a;
type Writer<T> = fn(&T, &mut Row<'_>) -> Result<(), Error>;

pub const RUN_FILES: [(&str, &str, Writer<RunResults>); 2] = [
    (
        "sweep.csv",
        "scenario,a,b,battles,a_wins,b_wins,draws,timeouts,a_win_rate,a_win_low,a_win_high,mean_actions,a_score",
        win_rates,
    ),
    ("sweep_scores.csv", "scenario,side,matchups,score,score_low,score_high", scores),
];

pub const VOTE_FILES: [(&str, &str, Writer<VoteResults>); 3] = [
    (
        "sweep.csv",
        "item,verdict,matchups_shifted,matchups_inside,matchups_open,differed,winner_changed,most_moved,delta,delta_low,delta_high",
        verdicts,
    ),
    ("sweep_pokemon.csv", "item,pokemon,score_no,score_yes,delta,delta_low,delta_high", pokemon),
    ("sweep_matchups.csv", "item,scenario,a,b,pairs,score_no,score_yes,delta,delta_low,delta_high", matchups),
];

pub fn write_sweep(results: &SweepResults, folder: &mut Folder) -> Result<(), Error> {
    match results.points[0].finding {
        Finding::Run(_) => {
            write_files(
                results,
                folder,
                &RUN_FILES,
                |finding| if let Finding::Run(run) = finding { Some(run) } else { None },
            )
        }
        Finding::Vote(_) => {
            write_files(
                results,
                folder,
                &VOTE_FILES,
                |finding| if let Finding::Vote(vote) = finding { Some(vote) } else { None },
            )
        }
    }
}

fn write_files<T>(
    results: &SweepResults,
    folder: &mut Folder,
    files: &[(&str, &str, Writer<T>)],
    of: fn(&Finding) -> Option<&T>,
) -> Result<(), Error> {
    let keys: String = results.keys.iter().map(|(name, _)| format!("{name},")).collect();
    files.iter().try_for_each(|(name, header, write)| {
        Sheet::fill(folder, name, &format!("{keys}{header}"), |sheet| {
            results.points.iter().filter_map(|point| Some((point, of(&point.finding)?))).try_for_each(
                |(point, finding)| {
                    write(finding, &mut |cells| {
                        let values: Vec<&dyn Cell> = point.values.iter().map(|value| value as &dyn Cell).collect();
                        sheet.row(&[&values, cells].concat())
                    })
                },
            )
        })
    })
}

fn win_rates(run: &RunResults, row: &mut Row<'_>) -> Result<(), Error> {
    run.matchups.iter().try_for_each(|matchup| super::run_csv::win_rate_row(run, matchup, row))
}

fn scores(run: &RunResults, row: &mut Row<'_>) -> Result<(), Error> {
    run.standings().iter().try_for_each(|side| {
        row(&[&run.scenario.name, &side.label, &side.matchups, &side.score.estimate, &side.score.low, &side.score.high])
    })
}

fn in_battle(vote: &VoteResults) -> impl Iterator<Item = &crate::vote::ItemResult> {
    vote.items.iter().filter(|item| item.verdict != Verdict::OutsideBattle)
}

fn verdicts(vote: &VoteResults, row: &mut Row<'_>) -> Result<(), Error> {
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

fn pokemon(vote: &VoteResults, row: &mut Row<'_>) -> Result<(), Error> {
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

fn matchups(vote: &VoteResults, row: &mut Row<'_>) -> Result<(), Error> {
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

fn summary_rows(point: &Point) -> Vec<Vec<String>> {
    let rows = match &point.finding {
        Finding::Run(run) if run.matchups.len() == 1 => {
            let (matchup, rate) = (&run.matchups[0], run.win_rate(&run.matchups[0], 0));
            vec![vec![percent(rate.estimate), percent_range(rate), format!("{:.1}", matchup.mean_actions())]]
        }
        Finding::Run(run) => {
            let standings = run.standings();
            vec![
                [standings.first(), standings.last()]
                    .into_iter()
                    .flatten()
                    .flat_map(|side| [side.label.clone(), percent(side.score.estimate)])
                    .collect(),
            ]
        }
        Finding::Vote(vote) => in_battle(vote)
            .filter_map(|item| Some((item, item.measurement.largest_side()?)))
            .map(|(item, side)| {
                vec![
                    item.id.clone(),
                    item.verdict.to_string(),
                    format!("{} {} ({})", side.label, points(side.delta.estimate), points_range(side.delta)),
                ]
            })
            .collect(),
    };
    rows.into_iter().map(|row| point.values.iter().map(ToString::to_string).chain(row).collect()).collect()
}

pub fn sweep_summary(results: &SweepResults) -> String {
    let own: Vec<String> = match &results.points[0].finding {
        Finding::Run(run) if run.matchups.len() == 1 => {
            vec![format!(">{} wins", run.matchups[0].a()), ">95% interval".into(), ">Actions".into()]
        }
        Finding::Run(_) => ["Best", ">Score", "Worst", ">Score"].map(String::from).to_vec(),
        Finding::Vote(_) => ["Item", "Verdict", "Most moved, points"].map(String::from).to_vec(),
    };
    let headings: Vec<&str> = results.keys.iter().map(|(name, _)| name).chain(&own).map(String::as_str).collect();
    let rows: Vec<Vec<String>> = results.points.iter().flat_map(summary_rows).collect();
    let more = rows
        .len()
        .checked_sub(ROWS_SHOWN)
        .filter(|&more| more > 0)
        .map(|more| format!("  ({more} more in sweep.csv)\n"));
    let effort = format!(
        "{} at {} under {}, seed {}",
        counted(results.battles, "battle"),
        counted(results.points.len() as u64, "point"),
        results.rules.id,
        results.seed
    );
    paragraph(&results.name, "")
        + &paragraph(&effort, "")
        + "\n"
        + &table(&headings, rows.into_iter().take(ROWS_SHOWN))
        + &more.unwrap_or_default()
}
