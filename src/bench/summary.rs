//! These functions lay out a record and a comparison for the terminal.

use super::compare::{Comparison, Difference, Shift};
use super::record::{Conditions, Measurement, Record, Speed};
use crate::files::count::grouped;
use crate::report::text::{counted, paragraph, table};

pub fn of_conditions(conditions: &Conditions) -> String {
    let Conditions { version, commit, profile, processor, .. } = conditions;
    let commit = commit.as_ref().map(|commit| format!(" ({commit})")).unwrap_or_default();
    format!("asbsim {version}{commit}, {profile} build, on {processor}")
}

pub fn of_record(record: &Record) -> String {
    let row = |measurement: &Measurement| {
        let turns = measurement.turns_a_second().map(|turns| turns.median);
        let figures = [
            grouped(measurement.speed.median.round() as u64),
            turns.map(|turns| format!("{:.*}M", if turns < 1e6 { 2 } else { 1 }, turns / 1e6)).unwrap_or_default(),
            spread(measurement.speed),
        ];
        [&labels(measurement)[..], &figures].concat()
    };
    let headings = ["Case", ">Threads", "Path", ">Battles/s", ">Turns/s", ">Spread"];
    let Conditions { size, rounds, .. } = record.conditions;
    format!(
        "{}\n{}{}{}",
        paragraph(&of_conditions(&record.conditions), ""),
        table(&headings, record.measurements.iter().map(row)),
        of_searches(record),
        paragraph(&format!("Medians of {}, at {size} size. A turn is one Pokémon's.", counted(rounds, "round")), "  "),
    )
}

/// Another column would not fit a terminal, so the cases that search have a table of their own.
fn of_searches(record: &Record) -> String {
    let row = |it: &Measurement| {
        Some(vec![it.case.clone(), it.threads.to_string(), format!("{:.2}", it.searched_a_second()?.median)])
    };
    let rows: Vec<_> = record.measurements.iter().filter_map(row).collect();
    if rows.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", table(&["Case", ">Threads", ">Searched matchups/s"], rows))
    }
}

pub fn of_comparison(comparison: &Comparison, baseline: &str) -> String {
    let row = |difference: &Difference| {
        let Speed { median, low, high } = difference.ratio;
        let verdict = match (difference.has_same_outcome, difference.shift) {
            (false, Shift::Slower) => "SLOWER, CHANGED",
            (false, _) => "CHANGED",
            (true, Shift::Slower) => "SLOWER",
            (true, Shift::WithinNoise) => "within noise",
            (true, Shift::Faster) => "faster",
        };
        [labels(&difference.now), [format!("{median:.2}"), format!("{low:.2} to {high:.2}"), verdict.to_owned()]]
            .concat()
    };
    let mut text = format!(
        "{}\n{}",
        paragraph(&format!("Against {baseline}"), ""),
        table(&["Case", ">Threads", "Path", ">Ratio", ">Range", "Verdict"], comparison.differences.iter().map(row))
    );
    text += &paragraph("A ratio above 1 is faster now.", "  ");
    if comparison.unmatched > 0 {
        text += &paragraph(
            &format!("It has nothing to hold {} against.", counted(comparison.unmatched as u64, "row")),
            "  ",
        );
    }
    text
}

fn labels(measurement: &Measurement) -> [String; 3] {
    [measurement.case.clone(), measurement.threads.to_string(), measurement.path.to_string()]
}

fn spread(speed: Speed) -> String {
    let from_median = |rate: f64| (rate / speed.median - 1.0).abs() * 100.0;
    let shown = format!("-{:.0}% +{:.0}%", from_median(speed.low), from_median(speed.high));
    // One round has no spread, which is not the same as a spread of 0.
    if speed.low < speed.high { shown } else { String::new() }
}
