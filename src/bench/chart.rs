//! This module draws a history as a page, with a chart for each case.

use indexmap::IndexMap;

use super::record::{Measurement, Record, Speed};
use crate::engine::Engine;
use crate::report::chart::{Axis, Plot, Series, Unit};
use crate::report::document::{Block, Chart, Document, Table};
use crate::report::text::counted;
use crate::stats::Interval;

type Numbered = (u64, Record);

pub fn page(records: &[Numbered]) -> Document {
    // Only records of one platform and the same battles can be compared, so each such group has its own charts.
    let mut groups: IndexMap<String, Vec<&Numbered>> = IndexMap::new();
    for numbered @ (_, Record { conditions: it, .. }) in records.iter().rev() {
        let heading = format!("{}: {} build, suite {} at {} size", it.processor, it.profile, it.suite, it.size);
        groups.entry(heading).or_default().insert(0, numbered);
    }
    let section = |(number, (heading, group)): (usize, (String, Vec<&Numbered>))| {
        [Block::Heading(heading), Block::Charts(charts(number, &group)), Block::Table(legend(&group))]
    };
    Document {
        title: "Throughput".into(),
        answer: "Each line is a case's median speed by record, in a band of its spread. Higher is faster.".into(),
        facts: format!("{}, the latest platform first.", counted(records.len() as u64, "record")),
        page: (1..).zip(groups).flat_map(section).collect(),
        post: Vec::new(),
    }
}

fn charts(section: usize, group: &[&Numbered]) -> Vec<Chart> {
    let mut cases: IndexMap<&str, Vec<(usize, &Measurement)>> = IndexMap::new();
    for (place, (_, record)) in group.iter().enumerate() {
        record.measurements.iter().for_each(|it| cases.entry(&it.case).or_default().push((place, it)));
    }
    let records = Axis::new("Record", Unit::Names(group.iter().map(|(number, _)| number.to_string()).collect()));
    let chart = |(number, (case, rows)): (usize, (&str, Vec<_>))| {
        let (unit, series) = lines(&rows);
        Chart::new(
            format!("{section}-{number}"),
            Plot::new(case, records.clone(), Axis::new(unit, Unit::Number), series).svg(),
        )
    };
    (1..).zip(cases).map(chart).collect()
}

/// Returns the finest unit that all of a case's rows have, and a line for each engine and number of threads.
fn lines(rows: &[(usize, &Measurement)]) -> (&'static str, Vec<Series>) {
    type Rate = fn(&Measurement) -> Option<Speed>;
    let units: [(&str, Rate); 2] = [
        ("Searched matchups a second", Measurement::searched_a_second),
        ("Millions of turns a second", |it| Some(it.turns_a_second()?.times(1e-6))),
    ];
    let finest = units.into_iter().find(|(_, rate)| rows.iter().all(|(_, row)| rate(row).is_some()));
    let (unit, rate) = finest.unwrap_or(("Battles a second", |it| Some(it.speed)));
    let mut lines: IndexMap<String, Vec<(f64, Interval)>> = IndexMap::new();
    for (place, row) in rows {
        let engine = if row.engine == Engine::General { ", general engine" } else { "" };
        let point = rate(row).map(|it| (*place as f64, Interval { estimate: it.median, low: it.low, high: it.high }));
        lines.entry(counted(row.threads as u64, "thread") + engine).or_default().extend(point);
    }
    (unit, lines.into_iter().map(|(name, points)| Series::banded(name, &points)).collect())
}

fn legend(group: &[&Numbered]) -> Table {
    let row = |(number, Record { conditions, .. }): &&Numbered| {
        vec![number.to_string(), conditions.version.clone(), conditions.commit.clone().unwrap_or_default()]
    };
    Table::new(&[">Record", "Version", "Commit"], group.iter().map(row))
}
