//! This module writes the CSV file of a tuning, which has a row for each reading at each point.

use std::io;

use super::{Cell, CsvWriter};
use crate::report::ReportFile;
use crate::tune::{Stage, TuneResults};

pub const FILE: &str = "tune.csv";

pub fn file(results: &TuneResults) -> ReportFile<'_> {
    // A heading has no room for a comma, and needs no quotes round a name.
    let keys: String = results.dials.iter().map(|dial| dial.name.replace([',', '"'], "") + ",").collect();
    let header = format!("stage,place,{keys}size,aim,wanted,value,value_low,value_high,met");
    ReportFile::csv(FILE, header, move |out| rows(results, out))
}

fn rows(results: &TuneResults, out: &mut CsvWriter<'_>) -> io::Result<()> {
    for (stage, candidates) in [(Stage::Confirmation, &results.confirmed), (Stage::Search, &results.tried)] {
        for (place, candidate) in (1_usize..).zip(candidates) {
            let values: Vec<&dyn Cell> = results.values(candidate).map(|value| value as &dyn Cell).collect();
            for it in &candidate.readings {
                let (low, high) = (it.interval.map(|it| it.low), it.interval.map(|it| it.high));
                let rest: [&dyn Cell; 7] = [&candidate.size, &it.name, &it.wanted, &it.value, &low, &high, &it.is_met];
                out.row(&[&[&stage.to_string() as &dyn Cell, &place], &values[..], &rest].concat())?;
            }
        }
    }
    Ok(())
}
