//! A sweep's summary has a row for each point.

use crate::report::csv::vote::in_battle;
use crate::report::text::vote_words::{points, points_range};
use crate::report::text::{counted, paragraph, percent, percent_range, play_words, table};
use crate::sweep::{Point, PointResults, SweepResults};

const ROWS_SHOWN: usize = 60;

fn summary_rows(point: &Point) -> Vec<Vec<String>> {
    let rows = match &point.results {
        PointResults::Run(run) if run.matchups.len() == 1 => {
            let (matchup, rate) = (&run.matchups.first(), run.win_rate(&run.matchups.first(), 0));
            vec![vec![percent(rate.estimate), percent_range(rate), format!("{:.1}", matchup.mean_actions())]]
        }
        PointResults::Run(run) => {
            let standings = run.standings();
            vec![
                [standings.first(), standings.last()]
                    .into_iter()
                    .flatten()
                    .flat_map(|side| [side.label.clone(), percent(side.score.estimate)])
                    .collect(),
            ]
        }
        PointResults::Vote(vote) => in_battle(vote)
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

pub fn of_sweep(results: &SweepResults) -> String {
    let own: Vec<String> = match &results.points[0].results {
        PointResults::Run(run) if run.matchups.len() == 1 => {
            vec![format!(">{} wins", run.matchups.first().a()), ">95% interval".into(), ">Actions".into()]
        }
        PointResults::Run(_) => ["Best", ">Score", "Worst", ">Score"].map(String::from).to_vec(),
        PointResults::Vote(_) => ["Item", "Verdict", "Most moved, points"].map(String::from).to_vec(),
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
        + &play_words::of_sweep(results).map(|play| format!("\n{}", paragraph(&play, ""))).unwrap_or_default()
}
